--- The effects and scenes that are loaded, though nothing plays them and they were not preloaded. They are kept within
--- `max_unused_bytes`, and are dropped only where no hook, load or reload is under way.
local Dropped = require("runtime.script.loading.dropped")
local Files = require("runtime.script.loading.files")
local Loader = require("runtime.script.loading.loader")
local collections = require("runtime.base.collections")
local weighing = require("runtime.script.loading.weighing")

local DEFAULT_BYTES = 64 << 20

--- One that has come back this often, each time within these seconds of its last use, is in use for as long as that goes
--- on. Otherwise an effect that does not fit would be loaded for each of its spawns.
local RETURNS, SOON = 2, 10

--- The hooks of a definition with no file may hold any amount of the game's memory, which cannot be counted.
local MOST_WITH_NO_FILE = 32

local NONE = {}

local by_serial = collections.ascending("serial")

---@class mote.Recency
---@field number integer the later that it was used, the greater
---@field time number on the clock of the unused, when that was
---@field level integer how many levels had been cleared by then
---@field returns integer

---@class mote.Asset
---@field recency? mote.Recency
---@field is_unwanted? boolean the game has unloaded it, at a time when it could not be freed

---@class mote.Draft
---@field most_bytes? number with its nested effects, if they shared nothing with any other

---@class mote.Unused
---@field private world mote.World
---@field private most_bytes number
---@field private assets table<mote.Asset, true> some may have been taken up since
---@field private spawned table<mote.Effect, true> the definitions with no file that have had an instance
---@field private counted table<mote.Asset, true> those that the last exact count has found room for
---@field private counted_bytes number what they take
---@field private uses integer
---@field private level integer
---@field private uses_by_clear integer
---@field private time number the seconds that the game has given to `update` and `advance`
---@field private due number the time from which something may have to be dropped
local Unused = { DEFAULT_BYTES = DEFAULT_BYTES }
Unused.__index = Unused

---@param world mote.World
---@param most_bytes number
---@return mote.Unused
function Unused.new(world, most_bytes)
  local self = { world = world, most_bytes = most_bytes, assets = {}, spawned = setmetatable({}, { __mode = "k" }) }
  self.uses, self.uses_by_clear, self.level, self.time, self.due = 0, 0, 0, 0, math.huge
  self.counted, self.counted_bytes = NONE, 0
  return setmetatable(self, Unused)
end

--- Lists an asset and all that are nested in it, but for those that have been seen.
---@param asset? mote.Asset
---@param seen table<mote.Asset, true>
---@param list mote.Asset[]
---@return mote.Asset[] list
local function with_parts(asset, seen, list)
  if not asset or seen[asset] then return list end
  list[#list + 1], seen[asset] = asset, true
  for _, part in ipairs(asset.current.parts or NONE) do
    with_parts(asset.world._assets[part.key], seen, list)
  end
  return list
end

---@param count fun(asset: mote.Asset): number
---@param assets mote.Asset[]
local function bytes_of(count, assets)
  local bytes = 0
  for _, asset in ipairs(assets) do
    bytes = bytes + count(asset)
  end
  return bytes
end

---@param asset mote.Asset
---@return number
local function most_bytes_of(asset)
  local draft = assert(asset.current)
  draft.most_bytes = draft.most_bytes or bytes_of(weighing.counter(asset.world), with_parts(asset, {}, {}))
  return draft.most_bytes
end

--- Call when one has been loaded, or has lost its last user.
---@param asset mote.Asset
function Unused:note(asset)
  local recency = asset.recency or { returns = 0 }
  self.uses, self.due, self.assets[asset] = self.uses + 1, 0, true
  recency.number, recency.time, recency.level = self.uses, self.time, self.level
  asset.recency = recency
end

--- Call when one with a file has been loaded. It is weighed now, since a load takes time in any case.
---@param asset mote.Asset
function Unused:note_load(asset)
  local recency = asset.recency
  if recency then
    recency.returns = recency.level == self.level and self.time - recency.time < SOON and recency.returns + 1 or 0
  end
  if asset.pinned then return end
  self:note(asset)
  most_bytes_of(asset)
end

--- Many a definition with no file is made for one instance. So one is kept only from its second load on.
---@param asset mote.Asset that has lost its last user
---@return boolean
function Unused:keeps(asset)
  local source = asset.source
  if asset.owner or rawget(source, "holds") then return false end
  local has_returned = self.spawned[source]
  self.spawned[source] = true
  return has_returned == true
end

--- Call before an instance is made. One with no file comes last in the order of effects, as if it had just been loaded.
---@param asset mote.Asset
function Unused:take_up(asset)
  asset.is_unwanted = nil
  if not (asset.source and asset.handle and self.assets[asset]) or asset.pinned or next(asset.users) then return end
  local order = self.world._core:list_effects()
  self.world._core:move_effect_after(asset.handle, order[#order])
  Dropped.gather_parts(asset, asset.handle)
end

--- Call before one with no file is spawned or reloaded. If it is unused and its textures or meshes have changed, it is
--- freed, as if it had never been kept.
---@param asset? mote.Asset
function Unused:free_if_outdated(asset)
  if not (asset and asset.source and self.assets[asset]) or asset.pinned or asset.staged or next(asset.users) then
    return
  end
  local versions = asset.versions(asset.current)
  for file in pairs(versions) do
    self.world._files:refresh(file)
  end
  if Files.changed(versions)[1] then asset:unload() end
end

--- Call when one is unloaded. What it shared with the unused may now be theirs alone.
---@param asset mote.Asset
function Unused:remove(asset)
  self.assets[asset], self.counted, self.counted_bytes = nil, NONE, 0
end

--- Whether its files no longer hold the version that it has, which is then the only copy.
---@param asset mote.Asset
local function is_irreplaceable(asset)
  if asset.staged or asset.pending or asset.drafted then return true end
  local changed = Files.changed(asset.versions(asset.current))
  return changed[asset:is_abandoned() and 2 or 1] ~= nil
end

--- Whether it is in steady use, though it has no instance just now. A game that has lowered the limit gets no more.
---@private
---@param asset mote.Asset
---@return boolean
function Unused:keeps_returning(asset)
  local recency = asset.recency
  if not (recency and recency.returns >= RETURNS and self.most_bytes >= DEFAULT_BYTES) then return false end
  if recency.level < self.level or self.time >= recency.time + SOON then return false end
  self.due = math.min(self.due, recency.time + SOON)
  return true
end

--- Frees one that has no instance. What the game still holds of its instances must not hold its plan and its files.
---@param asset mote.Asset
---@param is_for_good? boolean
local function drop(asset, is_for_good)
  if is_for_good then
    asset.world._log:forget_load_errors(asset)
    asset.world._log:forget_run_errors(asset)
  elseif asset.path then
    Dropped.remember(asset)
  end
  asset:unload()
  asset.current, asset.drafted, asset.pending, asset.refused = nil, nil, nil, nil
end

---@param a mote.Asset
---@param b mote.Asset
local function is_more_recent(a, b)
  return a.recency.number > b.recency.number
end

--- Those that must stay, with all that are nested in them.
---@private
---@return table<mote.Asset, true>
function Unused:needed()
  local needed = {}
  for _, asset in pairs(self.world._assets) do
    local is_needed = asset.pinned or next(asset.users)
    if not is_needed and self.assets[asset] and not asset.is_unwanted then
      is_needed = is_irreplaceable(asset) or self:keeps_returning(asset)
    end
    if is_needed then with_parts(asset, needed, {}) end
  end
  return needed
end

--- Adds those that fit, of the ones that this level or the last has used.
---@private
---@param candidates mote.Asset[] from the most recently used on
---@param kept table<mote.Asset, true>
---@return number bytes that they take
function Unused:keep_within_limit(candidates, kept)
  local function count_afresh()
    local count = weighing.counter(self.world)
    bytes_of(count, collections.sorted_keys(kept, by_serial))
    return count
  end
  local count, total, with_no_file = count_afresh(), 0, 0
  for _, asset in ipairs(candidates) do
    local may_stay = not asset.is_unwanted and asset.recency.level >= self.level - 1
    if may_stay and asset.source then
      with_no_file = with_no_file + 1
      may_stay = with_no_file <= MOST_WITH_NO_FILE
    end
    local added = may_stay and with_parts(asset, kept, {}) or NONE
    local bytes = bytes_of(count, added)
    if total + bytes <= self.most_bytes then
      total = total + bytes
    else
      for _, each in ipairs(added) do
        kept[each] = nil
      end
      -- One that is too large by itself pushes no other out. What it shares with those is still to be counted.
      if bytes <= self.most_bytes or self.most_bytes == 0 then break end
      count = count_afresh()
    end
  end
  return total
end

--- Those that are to be dropped, from the least recently used on.
---@private
---@return mote.Asset[]
function Unused:surplus()
  local needed, candidates, surplus = self:needed(), collections.sorted_keys(self.assets, is_more_recent), {}
  local kept = collections.copy(needed)
  self.counted, self.counted_bytes = {}, self:keep_within_limit(candidates, kept)
  for index = #candidates, 1, -1 do
    local asset = candidates[index]
    local recency = assert(asset.recency)
    if needed[asset] or kept[asset] and not asset.is_unwanted then
      asset.is_unwanted, recency.level = nil, needed[asset] and self.level or math.max(recency.level, self.level - 1)
      self.counted[asset] = recency.returns < RETURNS or not needed[asset] or nil
    else
      surplus[#surplus + 1] = asset
    end
  end
  return surplus
end

--- Whether nothing on the stack may be at work on an asset.
---@param world mote.World
local function is_at_rest(world)
  return world._nesting == 0 and not (world._delivery or world._doing.reload or world._running or Loader.active())
end

--- Drops what is to go, or leaves that for the end of an update. An exact count goes through every effect, so it is made
--- only if a bound on the bytes is past the limit.
function Unused:trim()
  if self.world._destroyed or not is_at_rest(self.world) then return end
  local bytes, has_backlog, with_no_file = self.counted_bytes, false, 0
  self.due = math.huge
  for asset in pairs(self.assets) do
    if asset.pinned or next(asset.users) then
      self.assets[asset], asset.is_unwanted = nil, nil
    else
      bytes = bytes + (self.counted[asset] and 0 or most_bytes_of(asset))
      has_backlog = has_backlog or asset.is_unwanted or asset.recency.level < self.level - 1
      with_no_file = with_no_file + (asset.source and 1 or 0)
    end
  end
  if bytes <= self.most_bytes and with_no_file <= MOST_WITH_NO_FILE and not has_backlog then return end
  local surplus = self:surplus()
  for _, asset in ipairs(surplus) do
    if self.assets[asset] then drop(asset, asset.is_unwanted) end
  end
  if surplus[1] then Dropped.limit(self.world) end
end

--- Call at the end of each update.
---@param seconds number that the game gave it
function Unused:end_update(seconds)
  self.time = self.time + seconds
  if self.time >= self.due then self:trim() end
end

--- Makes the next update trim, with every size counted again.
---@private
function Unused:count_afresh()
  self.due, self.counted, self.counted_bytes = 0, NONE, 0
end

--- Call as a reload begins. It may change their sizes, or mend one that had to stay.
function Unused:look_again()
  for _, asset in ipairs(collections.sorted_keys(self.assets, by_serial)) do
    self:free_if_outdated(asset)
  end
  self:count_afresh()
end

--- Call when a texture that effects use has changed its size.
function Unused:forget_sizes()
  for _, asset in pairs(self.world._assets) do
    asset.current.most_bytes = nil
  end
  self:count_afresh()
end

--- Call at the end of a `clear`. One that finds that nothing has played since the last is not the end of a level.
function Unused:end_level()
  if self.uses > self.uses_by_clear then self.level = self.level + 1 end
  self.uses_by_clear, self.due = self.uses, 0
  if not self.world._doing.update then self:trim() end
end

--- Frees one for good, with the nested effects that no other has, unless it is being played or is
--- nested in one that was preloaded.
---@param asset mote.Asset
---@return boolean
function Unused:unload(asset)
  local needed, of_others, own = {}, {}, {}
  local parts = with_parts(asset, own, {})
  for _, each in pairs(self.world._assets) do
    if next(each.users) or each.pinned and each ~= asset then with_parts(each, needed, {}) end
    if not own[each] then with_parts(each, of_others, {}) end
  end
  if needed[asset] then return false end
  asset.pinned = false
  for _, each in ipairs(parts) do
    if each == asset or each.path and not (needed[each] or of_others[each]) then
      each.recency = each.recency or { number = -each.serial, time = self.time, level = self.level, returns = 0 }
      self.assets[each], each.is_unwanted, self.due = true, true, 0
    end
  end
  if not self.world._doing.update then self:trim() end
  return true
end

return Unused
