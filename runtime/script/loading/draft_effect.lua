--- Plans an effect, reads its textures, fields and meshes, and starts to compile it.
local SharedResource = require("runtime.script.loading.shared_resource")
local definition = require("runtime.effect.definition")
local errors = require("runtime.base.errors")
local estimates = require("runtime.effect.estimates")
local functions = require("runtime.effect.glsl.functions")
local host_textures = require("runtime.script.host.textures")
local mounts = require("runtime.script.loading.mounts")
local paths = require("runtime.script.loading.paths")
local plan = require("runtime.effect.plan")
local slices = require("runtime.base.slices")
local textures = require("runtime.effect.textures")

local draft_effect = {}

---@param use mote.TextureUse
local function read_texture(asset, draft, index, use)
  local stored = textures.storage(draft.value.emitters[index], use)
  if use.host then
    stored.host = host_textures.number_of(asset.world, use.host)
      or definition.fail(draft.value, index, use.field, host_textures.TOO_MANY)
    return stored
  end
  local path, reason = mounts.find_file(asset.world, use.path, paths.beside(use.script or asset.path, use.path))
  local file = asset.world._files:get(path or definition.fail(draft.value, index, use.field, "texture " .. reason))
  draft.versions[file] = file.version
  if not file.content then
    local message = ("texture %s cannot be read: %s"):format(errors.show(file.path), file.reason)
    definition.fail(draft.value, index, use.field, message)
  end
  stored.serial, stored.bytes = file.version, file.content
  return stored
end

---@param resource mote.Resource
---@return integer place
local function claim(asset, draft, resource, index)
  local mod = draft.edited and (draft.edited.suspect and draft.edited.suspect.mod or asset.owner)
  local shared_resource = SharedResource.claim(asset.world, resource, asset.path, mod and mod.name)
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
---@param bad_role? integer that of the texture which is to blame
local function check_verdict(draft, reason, index, bad_role)
  if not (reason and index) then return end
  local effect = draft.value --[[@as mote.Effect]]
  for _, use in ipairs(effect.emitters[index].texture_uses) do
    if use.role == bad_role then
      definition.fail(effect, index, use.field, ("texture %s %s"):format(errors.show(use.path), reason))
    end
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
    for _, use in ipairs(emitter.texture_uses) do
      draft.plan.emitters[index].textures[use.role] = read_texture(asset, draft, index, use)
    end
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
