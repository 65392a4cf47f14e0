--- Shows a dragged value at once, without running the script: one field is checked again, and one emitter planned.
--- The ordinary reload follows when the drag ends.
local Document = require("bindings.editor.document")
local SharedResource = require("runtime.script.loading.shared_resource")
local definition = require("runtime.effect.definition")
local mote = require("mote")
local estimates = require("runtime.effect.estimates")
local plan = require("runtime.effect.plan")

local tuning = {}

--- What a constructor was given, as far as its result still shows.
local function arguments_of(name, made)
  if type(made) ~= "table" then return {} end
  if name == "range" then return { made.from, made.to } end
  return name == "param" and { made.name, made } or { made.options or made.written }
end

--- What the script would make of a document's value. Its computed parts are taken from what the script last made.
---@return any
local function evaluate(value, last)
  local kind = Document.kind(value)
  if kind == "code" then return assert(last, "this part has no value yet") end
  if kind == "degrees" then return math.rad(value.degrees) end
  if kind == "call" then
    local registry, name = value.name:match("^(%l+)%.(.*)")
    local constructor = registry and mote[registry][name] or mote[value.name]
    return constructor(table.unpack(evaluate(value.arguments, arguments_of(value.name, last))))
  end
  if kind ~= "table" then return value end
  local made = {}
  for key, part in pairs(value) do
    made[key] = evaluate(part, type(last) == "table" and last[key] or nil)
  end
  return made
end

local function tune_emitter(fx, index, name, value)
  local asset, core = fx._behaviour.asset, fx._core
  local old = asset.current.plan
  local effect = old.definition
  assert(effect.emitters[index].given[name] and not asset.pending)
  local tuned = definition.tuned(effect, index, name, evaluate(value, effect.written[index][name]))
  local made = plan.tuned(old, tuned, index, function(resource)
    local shared_resource = SharedResource.claim(asset.world, resource, asset.path)
    shared_resource:release()
    assert(asset.current.claims[shared_resource] ~= nil)
    return shared_resource.asset_index
  end)
  local planned = made.emitters[index]
  assert(not core:refusal(estimates.peak_count(planned), planned.stride, planned.stateless))
  if core:effect_draft(asset.handle, made) or core:effect_finish(asset.handle) then
    core:effect_discard(asset.handle)
    return false
  end
  core:effect_commit(asset.handle)
  asset.current.plan = made
  fx._behaviour.adapt(fx)
  return true
end

--- Gives false if it takes a reload, which will also say what is wrong.
---@param fx mote.Instance
---@param index integer
---@param name string of one of the emitter's fields
---@param value any the document's
---@return boolean
function tuning.emitter(fx, index, name, value)
  local ok, tuned = pcall(tune_emitter, fx, index, name, value)
  return ok and tuned
end

--- The same for the params' defaults. A reload leaves what this has set, so call it after those too.
---@param fx mote.Instance
---@param params table the document's
---@param names table<string, true> of those to set
---@return boolean
function tuning.params(fx, params, names)
  local all_set = true
  for name in pairs(names) do
    all_set = pcall(function()
      fx:set(name, evaluate(params[name], nil))
    end) and all_set
  end
  return all_set
end

return tuning
