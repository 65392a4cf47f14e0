--- Plans an effect, reads its textures, fields and meshes, and starts to compile it.
local SharedResource = require("runtime.script.loading.shared_resource")
local definition = require("runtime.effect.definition")
local errors = require("runtime.base.errors")
local estimates = require("runtime.effect.estimates")
local functions = require("runtime.effect.glsl.functions")
local paths = require("runtime.script.loading.paths")
local plan = require("runtime.effect.plan")
local slices = require("runtime.base.slices")

local draft_effect = {}

--- What has the `texture` that a field of an emitter names.
local function texture_owner(emitter, name)
  return name == "trail" and emitter.trail or name == "normal_map" and emitter.normals or emitter
end

---@param name "texture"|"trail"|"normal_map" the emitter's field that names it
local function read_texture(asset, draft, index, name)
  local emitter = draft.value.emitters[index]
  local owner = texture_owner(emitter, name)
  local file = asset.world._files:get(paths.beside(owner.texture_script or asset.path, owner.texture))
  draft.versions[file] = file.version
  if not file.content then
    definition.fail(
      draft.value,
      index,
      name,
      ("texture %s cannot be read: %s"):format(errors.show(file.path), file.reason)
    )
  end
  local atlas = owner.atlas or { columns = 1, rows = 1 }
  return {
    serial = file.version,
    bytes = file.content,
    columns = atlas.columns,
    rows = atlas.rows,
    nearest = emitter.filter == "nearest",
    is_data = name == "normal_map",
    repeats = owner.mesh and 2 or (owner.ribbon or owner).tile and 1 or 0,
  }
end

---@param resource mote.Resource
---@return integer place
local function claim(asset, draft, resource, index)
  local shared_resource = SharedResource.claim(asset.world, resource, asset.path)
  if draft.claims[shared_resource] ~= nil then
    shared_resource:release()
    return shared_resource.asset_index
  end
  if shared_resource.file then draft.versions[shared_resource.file] = shared_resource.file.version end
  draft.claims[shared_resource] = false
  local resource_version, failure = shared_resource:read()
  draft.claims[shared_resource] = resource_version or false
  -- A field has cells whatever has become of its file, so only a reload fails for that.
  if shared_resource.grid and not asset.current then failure = nil end
  failure = failure or shared_resource:upload()
  if failure then
    local label = draft.value.emitters[index].label
    errors.raise_at(resource.written_at or draft.value.place, ("%s: %s"):format(label, tostring(failure)))
  end
  return shared_resource.asset_index
end

--- Raises what the C runtime has refused a draft for, if it has.
---@param draft mote.Draft
---@param reason? string
---@param index? integer the emitter's number
---@param bad_texture? string the field whose texture is to blame
local function check_verdict(draft, reason, index, bad_texture)
  if not (reason and index) then return end
  local effect = draft.value --[[@as mote.Effect]]
  if bad_texture then
    local owner = texture_owner(effect.emitters[index], bad_texture)
    definition.fail(effect, index, bad_texture, ("texture %s %s"):format(errors.show(owner.texture), reason))
  end
  local place = functions.blame(draft.plan.emitters[index].parts, reason)
  if place then errors.raise_at(place, effect.emitters[index].label .. ": " .. reason) end
  definition.fail(effect, index, "name", reason)
end

--- It raises if the effect cannot run.
---@param asset mote.Asset
---@param draft mote.Draft with its value
function draft_effect.start(asset, draft)
  local core = asset.world._core
  local effect = draft.value --[[@as mote.Effect]]
  draft.plan = plan.of(effect, draft.saved_layout or asset.current and asset.current.plan, function(resource, index)
    return claim(asset, draft, resource, index)
  end)
  for index, emitter in ipairs(effect.emitters) do
    local particles, name = estimates.peak_count(draft.plan.emitters[index])
    local refusal = core:refusal(particles, draft.plan.emitters[index].stride, emitter.stateless)
    if refusal then definition.fail(effect, index, name, ("%s is too great: %s"):format(name, refusal)) end
    local planned = draft.plan.emitters[index]
    planned.texture = emitter.texture and read_texture(asset, draft, index, "texture")
    planned.normal_map = emitter.normal_map and read_texture(asset, draft, index, "normal_map")
    planned.trail_texture = emitter.trail and emitter.trail.texture and read_texture(asset, draft, index, "trail")
  end

  slices.pause(true)
  asset.handle = asset.handle or core:effect()
  asset:charge(draft)
  check_verdict(draft, core:effect_draft(asset.handle, draft.plan))
end

--- Waits for the draft's textures and programs, and raises if one has failed.
---@param asset mote.Asset
---@param draft mote.Draft
function draft_effect.finish(asset, draft)
  check_verdict(draft, asset.world._core:effect_finish(asset.handle))
end

return draft_effect
