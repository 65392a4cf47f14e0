--- An effect or a scene that a world has loaded. A new version is drafted first, and then committed or discarded.
local Dropped = require("runtime.script.loading.dropped")
local Loader = require("runtime.script.loading.loader")
local StagedCalls = require("runtime.script.loading.staged_calls")
local Timeouts = require("runtime.script.hooks.timeouts")
local definition = require("runtime.effect.definition")
local disposal = require("runtime.script.loading.disposal")
local draft_effect = require("runtime.script.loading.draft_effect")
local errors = require("runtime.base.errors")
local nested_assets = require("runtime.script.loading.nested_assets")
local paths = require("runtime.script.loading.paths")
local protected = require("runtime.script.hooks.protected")
local variants = require("runtime.script.loading.variants")
local weighing = require("runtime.script.loading.weighing")

---@class mote.Draft
---@field value? mote.Effect|mote.SceneDefinition
---@field source? any the value that was passed, if it has no file
---@field script? mote.Script
---@field plan? mote.Plan
---@field saved_layout? mote.Plan of saved particles, which it is for
---@field is_renewal? boolean it is made because its mods have changed
---@field is_as_it_was? boolean it is made from the scripts that its effect had when it was dropped, which have changed
---@field edits? mote.Edit[] to try in place of theirs, with no mod blamed
---@field edited? mote.Edited
---@field versions mote.Versions of its textures, fields and meshes
---@field claims table<mote.SharedResource|mote.Part, mote.ResourceVersion|false> with what to install when it is committed

---@class mote.Asset
---@field world mote.World
---@field path? string nil for one that was passed as a value
---@field key? string that path's identity, once it is in the world
---@field source? any that value
---@field owner? mote.Mod that it came from
---@field current? mote.Draft
---@field drafted? mote.Draft the last, until it is committed or discarded
---@field pending? mote.Pending
---@field staged? mote.Draft one whose hooks are being tried, and which its instances already go by
---@field staged_at? integer the world's serial then
---@field staged_calls? mote.StagedCalls
---@field refused? mote.Versions what the last draft read, if it was not committed
---@field timeouts mote.Timeouts of the current version
---@field event_names table<integer, string> of all its versions, since events may be on their way through a reload
---@field handle? integer of an effect
---@field serial integer in order of loading
---@field users table<mote.Behaviour, true>
---@field is_dropped nil as against the record of one that has been dropped
---@field pinned boolean it has been preloaded, and stays loaded with no users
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
    event_names = {},
    pinned = false,
    serial = world._serial,
  }, Asset)
end

---@param value any
---@return "effect"|"scene"|nil
function Asset.kind_of(value)
  if definition.is_effect(value) then return "effect" end
  return errors.class_of(value) == "mote.scene" and "scene" or nil
end

--- Every file that a draft was made from.
---@param draft mote.Draft
---@return mote.Versions
function Asset.versions(draft)
  local versions = draft.script and Loader.versions(draft.script) or {}
  for file, version in pairs(draft.versions) do
    versions[file] = math.min(version, versions[file] or version)
  end
  for _, part in ipairs(draft.parts or {}) do
    for file, version in pairs(part.draft and Asset.versions(part.draft) or {}) do
      versions[file] = math.min(version, versions[file] or version)
    end
  end
  return versions
end

---@param draft? mote.Draft
local function release_claims(draft)
  if not draft then return end
  for shared_resource in pairs(draft.claims) do
    draft.claims[shared_resource] = nil
    shared_resource:release()
  end
end

local function wrong_result(self, draft)
  local kind, was = Asset.kind_of(draft.value), self.current and Asset.kind_of(self.current.value)
  if kind and (not was or kind == was) then return nil end
  local source = Loader.source(self.path, draft.script.file.content)
  local _, last_line = source:gsub("%s+$", ""):gsub("\n", "")
  local wanted = was and ("mote.%s { ... }"):format(was) or "mote.effect { ... } or mote.scene { ... }"
  return protected.error(
    self.path,
    last_line + 1,
    ("the file must return %s, not %s"):format(wanted, errors.show(draft.value))
  )
end

--- A variant that no script has made is made again from its source's files, as they are now.
---@param draft mote.Draft
---@return mote.Error?
local function remake_variant(self, draft)
  local recipe = definition.is_effect(draft.value) and draft.value.recipe
  if not recipe then return nil end
  local ok, result = protected.call(variants.remake, recipe, self.world._loader, draft.versions)
  draft.value = ok and result or draft.value
  return not ok and result or nil
end

---@param draft mote.Draft
local function start_effect(self, draft)
  draft_effect.start(self, draft)
  nested_assets.start(self, draft)
end

---@param draft mote.Draft
local function finish_effect(self, draft)
  draft_effect.finish(self, draft)
  nested_assets.finish(self, draft)
end

--- A script that is loaded is not read again for saved particles or for other mods.
---@param draft mote.Draft
---@param dropped? mote.Dropped
---@return mote.Error?
local function fill_draft(self, draft, dropped)
  local function read(loader)
    local failure
    if not self.path then return remake_variant(self, draft) end
    if self.current and (draft.saved_layout or draft.is_renewal) then
      draft.script = self.current.script
    elseif dropped and dropped.current.script then
      draft.script = dropped.current.script
    else
      draft.script, failure = loader:load(self.path)
    end
    draft.value = draft.script.value
    return failure or wrong_result(self, draft)
  end
  local mods, failure = self.world._mods, nil
  if dropped and dropped:fill(draft) then
    self.owner = dropped.owner
  else
    failure = mods and mods:fill(self, draft, read) or not mods and read(self.world._loader) or nil
  end
  if failure or Asset.kind_of(draft.value) ~= "effect" then return failure end
  local ok, raised = protected.try(start_effect, self, draft)
  return not ok and raised or nil
end

--- What the world remembers of it, if this is its first draft since it was dropped.
---@return mote.Dropped?
local function find_dropped(self)
  return self.path
      and not self.current
      and next(self.world._dropped)
      and Dropped.find(self.world, Asset.key_of(self.path))
    or nil
end

--- Loads the files as they are now, and starts to compile them. Nothing that is playing changes, but a mod that makes
--- it fail is turned off.
---@param purpose? { saved_layout: mote.Plan?, is_renewal: boolean?, edits: mote.Edit[]?, value: mote.Effect?, group: mote.Group? }
---@return mote.Draft
---@return mote.Error?
function Asset:draft(purpose)
  ---@type mote.Draft
  local draft = { value = self.source, versions = {}, claims = {} }
  for key, value in pairs(purpose or {}) do
    draft[key] = value
  end
  draft.source = draft.value
  -- A background load may be closed while it is paused in here.
  local _ <close> = setmetatable({}, {
    __close = function()
      if self.drafted ~= draft then release_claims(draft) end
    end,
  })
  local dropped, mods = find_dropped(self), self.world._mods
  local function fill()
    return fill_draft(self, draft, dropped)
  end
  local failure = dropped and dropped:as_it_was(draft, fill) or not dropped and fill() or nil
  release_claims(self.drafted)
  self.drafted = draft
  if failure and dropped and dropped:let_go_of_scripts() then return self:draft(purpose) end
  if failure and mods and mods:blame(self, draft, failure) then return self:draft(purpose) end
  return draft, failure
end

--- Charges its particles and textures to the mod that answers for this draft, if any does.
---@param draft? mote.Draft
function Asset:charge(draft)
  local payer = draft and draft.edited and draft.edited.payer
  if self.world._mods then self.world._core:effect_set_budget(self.handle, payer and payer.budget_handle) end
end

--- Whether `finish` has nothing left to wait for.
---@return boolean
function Asset:is_ready()
  return not self.handle or self.world._core:effect_ready(self.handle) and nested_assets.are_ready(self.drafted)
end

--- Waits for a draft's programs. It may be committed only if this gives no error.
---@param draft mote.Draft
---@return mote.Error?
function Asset:finish(draft)
  if not self.handle then return nil end
  local ok, raised = protected.try(finish_effect, self, draft)
  return not ok and raised or nil
end

---@param draft mote.Draft
function Asset:commit(draft)
  if self.handle then self.world._core:effect_commit(self.handle) end
  release_claims(self.current)
  self.current, self.drafted, self.refused, self.timeouts = draft, nil, nil, Timeouts.new()
  if draft.script then weighing.note_variables(self.world, draft.script) end
  for number, name in pairs(draft.plan and draft.plan.events or {}) do
    self.event_names[number] = name
  end
  for shared_resource, resource_version in pairs(draft.claims) do
    draft.claims[shared_resource] = false
    local failure = resource_version and not self.world._destroyed and shared_resource:install(resource_version)
    if failure then self.world._log:add(failure, self, true) end
  end
end

---@param draft mote.Draft
function Asset:discard(draft)
  if self.handle then
    self.world._core:effect_discard(self.handle)
    self:charge(self.current)
  end
  release_claims(draft)
  self.refused, self.drafted = Asset.versions(draft), nil
end

---@param draft mote.Draft that has finished
function Asset:stage(draft)
  self.staged, self.staged_at, self.staged_calls = draft, self.world._serial, StagedCalls.new(self)
  self.timeouts = Timeouts.new()
  if self.source then self.world._assets[draft.source] = self end
end

--- Commits the staged draft, with the calls that waited for it, or else discards both.
---@param commits boolean
function Asset:unstage(commits)
  local draft, calls, timeouts = assert(self.staged), assert(self.staged_calls), self.timeouts
  self.staged, self.staged_calls = nil, nil
  if self.source and self.source ~= draft.source then
    self.world._assets[commits and self.source or draft.source] = nil
    self.source = commits and draft.source or self.source
  end
  if commits then
    self:commit(draft)
    self.timeouts = timeouts
  else
    self:discard(draft)
  end
  for behaviour in pairs(not self.world._destroyed and self.users or {}) do
    if not commits and behaviour.hooks == draft.value.hooks then behaviour.hooks = self.current.value.hooks end
    behaviour.adapt(behaviour.owner)
  end
  if commits then calls:replay() end
  if not self.world._destroyed then self:unload_if_idle() end
end

--- What takes the calls that change one of its instances: the runtime, or while a reload's hooks run, a stand-in.
---@param fx mote.Instance
---@return mote.core.World
function Asset:runtime_for(fx)
  local transaction = self.world._transaction
  return self.staged_calls or transaction and transaction:calls_for(fx) or fx._core
end

--- The version that its instances' hooks and methods go by.
---@return mote.Draft
function Asset:newest()
  return self.staged or self.current --[[@as mote.Draft]]
end

--- Drops a watched reload that is still compiling. The watcher starts it again.
function Asset:abandon_pending()
  if not self.pending then return end
  local refused = self.refused
  self:discard(self.pending.draft)
  self.pending, self.refused = nil, refused
end

--- What a world keeps an asset under.
---@param source string|table
---@return string|table
function Asset.key_of(source)
  return type(source) == "string" and paths.identity(source) or source
end

---@param world mote.World
---@param source string|table
---@return mote.Asset?
function Asset.find(world, source)
  return world._assets[Asset.key_of(source)]
end

function Asset:unload()
  if self.handle then disposal.destroy(self.world, self.handle) end
  self.handle = nil
  self.world._unused:remove(self)
  release_claims(self.drafted)
  release_claims(self.current)
  if self.current then self.world._assets[self.source or self.key or Asset.key_of(self.path)] = nil end
end

--- Finishes its first draft, and enters it in the world. A failure leaves nothing behind.
---@param draft mote.Draft
---@param failure? mote.Error of the draft
---@return mote.Error?
function Asset:install(draft, failure)
  failure = failure or self:finish(draft)
  if failure then
    self:unload()
    return failure
  end
  local world, key, is_new = self.world, Asset.key_of(self.source or self.path), not self.current
  self:commit(draft)
  world._assets[key], self.key = self, self.path and key --[[@as string]]
  world._log:forget_load_errors(key)
  if not (is_new and self.path) or world._destroyed then return end
  local dropped = Dropped.find(world, key)
  if dropped then dropped:hand_over(self) end
  world._unused:note_load(self)
end

--- Finds it in the world, or loads it there. A failure is given back, and leaves nothing behind.
---@param world mote.World
---@param source string|table a path that has been resolved, or a definition
---@return mote.Asset?
---@return mote.Error?
---@return mote.Versions? that a failed try read
function Asset.acquire(world, source)
  local asset = Asset.find(world, source)
  if asset then return asset end
  asset = Asset.new(world, source)
  local draft, failure = asset:draft()
  failure = asset:install(draft, failure)
  if failure then return nil, failure, Asset.versions(draft) end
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
  local clearing = self.world._clearing
  if clearing then
    clearing[self] = true
    return
  end
  local is_held = self.source and (rawget(self.source, "holds") or 0) > 0
  if self.pinned or self.staged or is_held or next(self.users) then return end
  local is_loaded = self.current and self.world._assets[self.source or self.key] == self
  if is_loaded and (self.path or self.world._unused:keeps(self)) then return self.world._unused:note(self) end
  self:unload()
end

return Asset
