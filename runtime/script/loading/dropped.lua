--- What a world remembers of an effect or a scene that it has dropped for want of room, so that it comes back as it was:
--- its place in the order of effects, the text of its scripts, and their variables if hooks have changed those.
local Files = require("runtime.script.loading.files")
local Loader = require("runtime.script.loading.loader")
local collections = require("runtime.base.collections")
local disposal = require("runtime.script.loading.disposal")
local paths = require("runtime.script.loading.paths")
local slices = require("runtime.base.slices")
local weighing = require("runtime.script.loading.weighing")

--- Past this, the oldest of those that have no variables to lose are forgotten.
local MOST_BYTES = 128 << 10

--- About what a record takes for itself, and for each file.
local RECORD_BYTES, FILE_BYTES = 1024, 512

local NONE = {}

---@class mote.World
---@field _dropped table<string, mote.Dropped> by their file's identity

---@class mote.core.World
---@field move_effect_after fun(self, effect: integer, other: integer)

--- To a snapshot it is an asset with no instances.
---@class mote.Dropped
---@field world mote.World
---@field key string
---@field path string
---@field serial integer of its asset
---@field handle? integer of an effect with no emitters, which keeps its place
---@field owner? mote.Mod
---@field users table<mote.Behaviour, true> none
---@field is_dropped true
---@field current { script: mote.Script?, value: any, edited: mote.Edited? } empty if the script can be run again
---@field timeouts? mote.Timeouts of that script's hooks
---@field recency? mote.Recency of its asset
---@field private versions mote.Versions of its scripts
---@field private texts table<mote.File, string> of those versions, where the files were there
---@field private mods_files table<mote.File, true> those among them that its edits brought in
---@field private edits mote.Edit[]
---@field private loader? mote.Loader its owner's
---@field private number integer in order of dropping
local Dropped = {}
Dropped.__index = Dropped

---@param world mote.World
---@return mote.Edit[]
local function edits_of(world, key)
  return world._mods and world._mods:edits_of(key) or NONE
end

---@param world mote.World
---@param key string
---@param path string
---@return mote.Dropped
local function enter(world, key, path)
  world._serial = world._serial + 1
  local self = { world = world, key = key, path = path, serial = world._serial, number = world._serial }
  self.users, self.is_dropped, self.current, self.versions, self.texts = NONE, true, NONE, NONE, NONE
  self.mods_files, self.edits = NONE, NONE
  world._dropped[key] = setmetatable(self, Dropped)
  return self
end

function Dropped:forget()
  if self.handle then disposal.destroy(self.world, self.handle) end
  self.world._dropped[self.key], self.handle = nil, nil
end

--- One of a mod's is good only for as long as that mod stays on.
---@private
---@return boolean
function Dropped:has_lapsed()
  return self.owner ~= nil and not (self.owner.is_on and self.owner.loader == self.loader)
end

---@param world mote.World
---@param key string|table
---@return mote.Dropped?
function Dropped.find(world, key)
  local self = world._dropped[key]
  if not (self and self:has_lapsed()) then return self end
  self:forget()
end

--- Whether a mod's patch or replacement has given it hooks, whose variables are in that mod's state.
---@param draft mote.Draft
local function has_mods_hooks(draft)
  for name, hook in pairs(draft.edited and draft.value.hooks or NONE) do
    if hook ~= draft.script.value.hooks[name] then return true end
  end
  return false
end

--- Call just before an asset with a file is unloaded.
---@param asset mote.Asset
function Dropped.remember(asset)
  local world, draft = asset.world, assert(asset.current)
  local self = enter(world, assert(asset.key), asset.path)
  self.serial, self.recency, self.edits = asset.serial, asset.recency, edits_of(world, self.key)
  self.owner, self.loader = asset.owner, asset.owner and asset.owner.loader
  self.versions, self.texts, self.mods_files = {}, {}, draft.edited and {} or NONE
  local own = Loader.versions(draft.script)
  for file, version in pairs(asset.versions(draft)) do
    if file == draft.script.file or file.path:lower():find("%.lua$") then
      self.versions[file], self.texts[file] = version, file.content
      if draft.edited and not own[file] then self.mods_files[file] = true end
    end
  end
  self.texts[draft.script.file] = draft.script.file.content or draft.script.source
  if has_mods_hooks(draft) or weighing.has_changed(world, draft.script) then
    self.current, self.timeouts = { script = draft.script, value = draft.value, edited = draft.edited }, asset.timeouts
  end
  if not asset.handle then return end
  self.handle = world._core:effect()
  world._core:move_last_effect_after(asset.handle)
end

--- A restore loads no effect that has no instances, if this world or the saved one has dropped it. This gives such an
--- effect the last place in the order so far.
---@param world mote.World
---@param saved { path: string, mod: string?, is_dropped: boolean? }
---@return boolean is_dropped
function Dropped.keep_place(world, saved)
  local key, owner = paths.identity(saved.path), saved.mod and world._mods.named[saved.mod]
  if world._assets[key] or not (saved.is_dropped or world._dropped[key]) then return false end
  local self = Dropped.find(world, key) or enter(world, key, saved.path)
  self.handle, self.owner, self.loader = self.handle or world._core:effect(), owner, owner and owner.loader
  world._core:restore_rows(self.handle, NONE)
  return true
end

--- Forgets those that are past the limit.
---@param world mote.World
function Dropped.limit(world)
  local forgettable, bytes = {}, 0
  for key in pairs(world._dropped) do
    local each = Dropped.find(world, key)
    forgettable[#forgettable + 1] = each and not each.current.script and each or nil
  end
  table.sort(forgettable, collections.ascending("number"))
  for index = #forgettable, 1, -1 do
    local each = forgettable[index]
    bytes = bytes + RECORD_BYTES
    for file in pairs(each.versions) do
      bytes = bytes + FILE_BYTES + #(each.texts[file] or "")
    end
    if bytes > MOST_BYTES then each:forget() end
  end
end

--- The paths of those whose scripts have been saved since, in order of loading. A file that has gone is no change.
---@param world mote.World
---@return string[]
function Dropped.outdated(world)
  local outdated = {}
  for key in pairs(world._dropped) do
    local each = Dropped.find(world, key)
    local is_due = each and Files.changed(each.versions)[1] and world._files:get(each.path).content
    outdated[#outdated + 1] = is_due and each or nil
  end
  table.sort(outdated, collections.ascending("serial"))
  for index, each in ipairs(outdated) do
    outdated[index] = each.path
  end
  return outdated
end

---@private
---@return boolean
function Dropped:has_same_edits()
  local edits = edits_of(self.world, self.key)
  for index = 1, math.max(#edits, #self.edits) do
    if edits[index] ~= self.edits[index] then return false end
  end
  return true
end

--- Gives a draft what the mods had made of its script, if that was kept and they have not changed.
---@param draft mote.Draft
---@return boolean
function Dropped:fill(draft)
  local kept = self.current
  if not (kept.edited and not draft.edits and self:has_same_edits()) then return false end
  draft.script, draft.value, draft.edited = kept.script, kept.value, kept.edited
  for file in pairs(self.mods_files) do
    draft.versions[file] = self.versions[file]
  end
  return true
end

--- Calls `f()` while its scripts read as they did when it was dropped, since only a reload brings in a newer version.
---@param draft mote.Draft that `f` fills
---@param f fun(): mote.Error?
---@return mote.Error?
function Dropped:as_it_was(draft, f)
  local files, old, has_same_edits, failure = self.world._files, {}, self:has_same_edits(), nil
  for file, version in pairs(self.versions) do
    files:refresh(file)
    old[file] = file.version ~= version and (has_same_edits or not self.mods_files[file]) and version or nil
  end
  if not next(old) then return f() end
  draft.is_as_it_was = true
  local thread = coroutine.create(function()
    failure = f()
  end)
  -- A background load must not pause while the files are not themselves.
  Files.turn_back(old, self.texts, slices.resume, thread)
  return failure
end

--- Call when it could not be made again as it was, as when a texture has been renamed in its script too.
---@return boolean has_newer whether its scripts are worth a try as they now are
function Dropped:let_go_of_scripts()
  if not Files.changed(self.versions)[1] then return false end
  self.current, self.timeouts, self.versions, self.texts, self.mods_files = NONE, nil, NONE, NONE, NONE
  return true
end

--- Puts the effects that are written in its entries after it, in the order in which a first load puts them.
---@param asset mote.Asset
---@param last integer the handle of the effect that they come after
---@return integer last
function Dropped.gather_parts(asset, last)
  local core = asset.world._core
  for _, part in ipairs(asset.current.parts or NONE) do
    local inner, follows = asset.world._assets[part.key], type(part.source) == "table"
    local order = not follows and core:list_effects() or NONE
    for index = 2, #order do
      follows = follows or order[index - 1] == last and order[index] == (inner and inner.handle)
    end
    if inner and inner.handle and follows then
      core:move_effect_after(inner.handle, last)
      last = Dropped.gather_parts(inner, inner.handle)
    end
  end
  return last
end

--- Call when it has been loaded again.
---@param asset mote.Asset
function Dropped:hand_over(asset)
  local has_place = asset.handle and self.handle
  asset.serial, asset.recency = self.serial, self.recency
  if asset.current.script == self.current.script then asset.timeouts = self.timeouts end
  if has_place then self.world._core:move_effect_after(asset.handle, self.handle) end
  self:forget()
  if has_place then Dropped.gather_parts(asset, asset.handle) end
end

return Dropped
