--- Hot reload. Assets that share a changed file are reloaded together or not at all.
local Asset = require("bindings.lua.mote.asset")
local Files = require("bindings.lua.mote.files")
local wanted = require("bindings.lua.mote.wanted")

---@class mote.Outdated
---@field asset mote.Asset
---@field changed mote.File[] since its current version
---@field due boolean it has not yet been tried as its files now are
---@field draft? mote.Draft

local function by_serial(a, b)
  return a.serial < b.serial
end

local function sorted_keys(set)
  local list = {}
  for key in pairs(set) do
    list[#list + 1] = key
  end
  table.sort(list, by_serial)
  return list
end

---@return mote.Outdated[]
local function find_outdated(world)
  local outdated = {}
  for _, asset in pairs(world._assets) do
    local changed = Files.changed(Asset.versions(asset.current))
    local due = asset.refused and #Files.changed(asset.refused) > 0 or not asset.refused and #changed > 0
    if (due or #changed > 0) and not asset:is_abandoned() then
      outdated[#outdated + 1] = { asset = asset, changed = changed, due = due, serial = asset.serial }
    end
  end
  table.sort(outdated, by_serial)
  return outdated
end

--- Takes out of the list its first entry, and all that are tied to that by changed files.
---@param outdated mote.Outdated[]
---@return mote.Outdated[]
local function take_tied(outdated)
  local tied, files, next_entry = { table.remove(outdated, 1) }, {}, 1
  while tied[next_entry] do
    for _, file in ipairs(tied[next_entry].changed) do
      files[file] = true
    end
    for index = #outdated, 1, -1 do
      for _, file in ipairs(outdated[index].changed) do
        if files[file] then
          tied[#tied + 1] = table.remove(outdated, index)
          break
        end
      end
    end
    next_entry = next_entry + 1
  end
  table.sort(tied, by_serial)
  return tied
end

---@param tied mote.Outdated[]
---@return boolean committed
local function try(world, tied)
  local failures = {}
  for _, entry in ipairs(tied) do
    entry.draft, failures[entry] = entry.asset:draft()
  end
  local ok = next(failures) == nil
  for _, entry in ipairs(tied) do
    world._log:forget_load_errors(entry.asset)
    if ok then
      entry.asset:commit(entry.draft)
      world._log:forget_run_errors(entry.asset)
      world._log:forget_files(Asset.versions(entry.draft))
    else
      entry.asset:discard(entry.draft)
    end
  end
  for _, entry in ipairs(tied) do
    if failures[entry] then world._log:add(failures[entry], entry.asset, true) end
  end
  return ok
end

--- Hooks run only once every definition is in place, so that none sees half of a reload.
local function tell_users(world, assets)
  local users = {}
  for _, asset in ipairs(assets) do
    for _, behaviour in ipairs(sorted_keys(asset.users)) do
      users[#users + 1] = behaviour
      behaviour.adapt(behaviour.owner)
    end
  end
  for _, behaviour in ipairs(users) do
    if behaviour.alive and not world._destroyed then behaviour:reload() end
  end
end

--- Applies whatever has changed, and gives the paths of the files that it reloaded.
---@param world mote.World
---@param watching? boolean
---@return string[]
return function(world, watching)
  world._files:poll(watching)
  if world._files.latest == world._files_seen then return {} end
  world._files_seen = world._files.latest

  local outdated, assets, reloaded, listed = find_outdated(world), {}, {}, {}
  while outdated[1] and not world._destroyed do
    local tied, due = take_tied(outdated), false
    for _, entry in ipairs(tied) do
      due = due or entry.due
    end
    for _, entry in ipairs(due and try(world, tied) and tied or {}) do
      assets[#assets + 1] = entry.asset
      for _, file in ipairs(entry.changed) do
        if not listed[file] then reloaded[#reloaded + 1] = file.path end
        listed[file] = true
      end
    end
  end
  if not world._destroyed then tell_users(world, assets) end
  for _, path in ipairs(wanted.retry(world)) do
    reloaded[#reloaded + 1] = path
  end
  for _, asset in pairs(world._assets) do
    if asset:is_abandoned() then world._log:forget_load_errors(asset) end
  end
  table.sort(reloaded)
  return reloaded
end
