--- An effect or a scene that a world has loaded. A new version is drafted first, and then committed or discarded.
local Loader = require("bindings.lua.mote.loader")
local Stalls = require("bindings.lua.mote.stalls")
local definition = require("runtime.effect.definition")
local guarded = require("bindings.lua.mote.guarded")
local paths = require("bindings.lua.mote.paths")
local plan = require("runtime.effect.plan")
local problem = require("runtime.effect.problem")

---@class mote.Draft
---@field value? mote.Effect|mote.SceneDefinition
---@field script? mote.Script
---@field plan? mote.Plan
---@field textures mote.Versions

---@class mote.Asset
---@field world mote.World
---@field path? string nil for one that was passed as a value
---@field source? any that value
---@field current? mote.Draft
---@field refused? mote.Versions what the last draft read, if it was not committed
---@field stalls mote.Stalls of the current version
---@field handle? integer of an effect
---@field serial integer in order of loading
---@field users table<mote.Behaviour, true>
---@field pinned boolean it stays loaded with no users
local Asset = {}
Asset.__index = Asset

---@param world mote.World
---@param source string|table
---@return mote.Asset
function Asset.new(world, source)
  local path = type(source) == "string" and source or nil
  world._serial = world._serial + 1
  return setmetatable({
    world = world,
    path = path,
    source = not path and source or nil,
    users = {},
    pinned = path ~= nil,
    serial = world._serial,
  }, Asset)
end

---@param value any
---@return "effect"|"scene"|nil
function Asset.kind_of(value)
  if definition.is_effect(value) then return "effect" end
  return problem.class_of(value) == "mote.scene" and "scene" or nil
end

--- Every file that a draft was made from.
---@param draft mote.Draft
---@return mote.Versions
function Asset.versions(draft)
  local versions = draft.script and Loader.versions(draft.script) or {}
  for file, version in pairs(draft.textures) do
    versions[file] = version
  end
  return versions
end

local function attach_texture(self, draft, index, emitter)
  local file = self.world._files:get(paths.beside(emitter.texture_script or self.path, emitter.texture))
  draft.textures[file] = file.version
  if not file.content then
    definition.fail(
      draft.value,
      index,
      "texture",
      ("texture %s cannot be read: %s"):format(problem.show(file.path), file.reason)
    )
  end
  local atlas = emitter.atlas or { columns = 1, rows = 1 }
  draft.plan.emitters[index].texture = {
    serial = file.version,
    bytes = file.content,
    columns = atlas.columns,
    rows = atlas.rows,
    nearest = emitter.filter == "nearest",
  }
end

local function draft_effect(self, draft)
  local core, effect = self.world._core, draft.value
  draft.plan = plan.of(effect, self.current and self.current.plan)
  for index, emitter in ipairs(effect.emitters) do
    local particles, name = plan.demand(draft.plan.emitters[index])
    local refusal = core:refusal(particles, draft.plan.emitters[index].columns)
    if refusal then definition.fail(effect, index, name, ("%s is too great: %s"):format(name, refusal)) end
    if emitter.texture then attach_texture(self, draft, index, emitter) end
  end

  self.handle = self.handle or core:effect()
  local reason, index, bad_texture = core:effect_draft(self.handle, draft.plan)
  if reason and bad_texture then
    definition.fail(
      effect,
      index,
      "texture",
      ("texture %s %s"):format(problem.show(effect.emitters[index].texture), reason)
    )
  elseif reason then
    definition.fail(effect, index, "name", reason)
  end
end

local function wrong_result(self, draft)
  local kind, was = Asset.kind_of(draft.value), self.current and Asset.kind_of(self.current.value)
  if kind and (not was or kind == was) then return nil end
  local source = Loader.source(self.path, draft.script.file.content)
  local _, last_line = source:gsub("%s+$", ""):gsub("\n", "")
  local wanted = was and ("mote.%s { ... }"):format(was) or "mote.effect { ... } or mote.scene { ... }"
  return guarded.error(
    self.path,
    last_line + 1,
    ("the file must return %s, not %s"):format(wanted, problem.show(draft.value))
  )
end

--- Loads and compiles the files as they are now. Nothing that is playing changes.
---@return mote.Draft
---@return mote.Error?
function Asset:draft()
  ---@type mote.Draft
  local draft = { value = self.source, textures = {} }
  local failure
  if self.path then
    draft.script, failure = self.world._loader:load(self.path)
    draft.value = draft.script.value
    failure = failure or wrong_result(self, draft)
  end
  if failure or Asset.kind_of(draft.value) ~= "effect" then return draft, failure end
  local ok, raised = xpcall(draft_effect, guarded.describe, self, draft)
  return draft, not ok and raised or nil
end

---@param draft mote.Draft
function Asset:commit(draft)
  if self.handle then self.world._core:effect_commit(self.handle) end
  self.current, self.refused, self.stalls = draft, nil, Stalls.new()
end

---@param draft mote.Draft
function Asset:discard(draft)
  if self.handle then self.world._core:effect_discard(self.handle) end
  self.refused = Asset.versions(draft)
end

function Asset:unload()
  if self.handle then self.world._core:effect_destroy(self.handle) end
  self.handle = nil
  self.world._assets[self.source or paths.identity(self.path)] = nil
end

--- Finds it in the world, or loads it there. A failure is given back, and leaves nothing behind.
---@param world mote.World
---@param source string|table a path that has been resolved, or a definition
---@return mote.Asset?
---@return mote.Error?
---@return mote.Versions? that a failed try read
function Asset.acquire(world, source)
  local key = type(source) == "string" and paths.identity(source) or source
  if world._assets[key] then return world._assets[key] end
  local asset = Asset.new(world, source)
  local draft, failure = asset:draft()
  if failure then
    asset:unload()
    return nil, failure, Asset.versions(draft)
  end
  asset:commit(draft)
  world._assets[key] = asset
  return asset
end

--- Its file was removed or renamed, and nothing plays it: that is no error, and must not hold up a reload.
---@return boolean
function Asset:is_abandoned()
  local script = self.current.script
  return script ~= nil and not script.file.content and next(self.users) == nil
end

--- Call when it may have lost its last user.
function Asset:unload_if_idle()
  if not self.pinned and next(self.users) == nil then self:unload() end
end

return Asset
