--- Hot reload. Assets that share a changed file are reloaded together or not at all. A watcher does not wait
--- for the driver: its drafts stay pending, and each update looks at them again until their programs are ready.
local Asset = require("runtime.script.loading.asset")
local Dropped = require("runtime.script.loading.dropped")
local Files = require("runtime.script.loading.files")
local Transaction = require("runtime.script.loading.transaction")
local collections = require("runtime.base.collections")
local missing_files = require("runtime.script.loading.missing_files")
local resources = require("runtime.script.loading.resources")

local reload = {}

---@class mote.Outdated
---@field asset mote.Asset
---@field changed mote.File[] since its current version
---@field due boolean it has not yet been tried as its files now are

--- A draft that is still to be committed or discarded.
---@class mote.Pending
---@field draft mote.Draft
---@field failure? mote.Error
---@field round integer the same for all whose changes were noticed together

local by_serial = collections.ascending("serial")

---@return mote.Outdated[]
local function find_outdated(world)
  local outdated = {}
  for _, asset in pairs(world._assets) do
    local changed = Files.changed(Asset.versions(asset.current))
    local due = asset.refused and #Files.changed(asset.refused) > 0 or not asset.refused and #changed > 0
    due = due or asset.pending ~= nil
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

--- The sets of tied assets in which something is due.
---@return mote.Outdated[][]
local function find_due(world)
  local outdated, sets = find_outdated(world), {}
  while outdated[1] do
    local tied, due = take_tied(outdated), false
    for _, entry in ipairs(tied) do
      due = due or entry.due
    end
    if due then sets[#sets + 1] = tied end
  end
  return sets
end

--- Gives each asset a draft of its files as they are now, so that the driver can work on all of them at once.
---@param sets mote.Outdated[][]
local function draft_all(world, sets)
  local round = world._files.latest
  for _, tied in ipairs(sets) do
    for _, entry in ipairs(tied) do
      local earlier = entry.asset.pending
      if not world._destroyed and (not earlier or Files.changed(Asset.versions(earlier.draft))[1]) then
        local draft, failure = entry.asset:draft()
        entry.asset.pending = { draft = draft, failure = failure, round = earlier and earlier.round or round }
      end
    end
  end
end

--- Finishes each draft, or for a watcher, each that is ready.
---@param tied mote.Outdated[]
---@return boolean failed
---@return mote.Pending[] compiling
local function finish(tied, watching)
  local failed, compiling = false, {}
  for _, entry in ipairs(tied) do
    local pending = assert(entry.asset.pending)
    if not pending.failure and watching and not entry.asset:is_ready() then
      compiling[#compiling + 1] = pending
    else
      pending.failure = pending.failure or entry.asset:finish(pending.draft)
      failed = failed or pending.failure ~= nil
    end
  end
  return failed, compiling
end

---@param asset mote.Asset
---@return mote.Pending
local function take_pending(asset)
  local pending = assert(asset.pending)
  asset.pending = nil
  return pending
end

---@param tied mote.Outdated[]
local function refuse(world, tied)
  local failures = {}
  for _, entry in ipairs(tied) do
    local pending = take_pending(entry.asset)
    world._log:forget_load_errors(entry.asset)
    entry.asset:discard(pending.draft)
    failures[entry] = pending.failure
  end
  for _, entry in ipairs(tied) do
    if failures[entry] then world._log:add(failures[entry], entry.asset, true) end
  end
end

--- Refuses the sets that have failed, and gives those that are ready. Files that were saved together wait for each
--- other, since a scene's new hooks may need an effect's new params.
---@param sets mote.Outdated[][]
---@return mote.Outdated[][] ready
local function settle(world, sets, watching)
  local sound, busy_rounds, ready = {}, {}, {}
  for _, tied in ipairs(sets) do
    if world._destroyed then break end
    local failed, compiling = finish(tied, watching)
    if failed then
      refuse(world, tied)
    else
      sound[#sound + 1] = tied
      for _, pending in ipairs(compiling) do
        busy_rounds[pending.round] = true
      end
    end
  end
  for _, tied in ipairs(world._destroyed and {} or sound) do
    local waits = false
    for _, entry in ipairs(tied) do
      waits = waits or busy_rounds[entry.asset.pending.round]
    end
    ready[#ready + 1] = not waits and tied or nil
  end
  return ready
end

--- Applies the files that have changed to the assets that are made from them. Hooks run only once every draft is
--- staged, so that none sees half of a reload.
---@param list fun(files: mote.File[]) is given those that it has applied
local function apply_changes(world, watching, list)
  local sets, transactions = find_due(world), {}
  draft_all(world, sets)
  sets = settle(world, sets, watching)
  for index, tied in ipairs(sets) do
    transactions[index] = Transaction.new(world)
    for _, entry in ipairs(tied) do
      transactions[index]:stage(entry.asset, take_pending(entry.asset).draft)
    end
  end
  for _, transaction in ipairs(transactions) do
    transaction:run_hooks()
  end
  for index, transaction in ipairs(transactions) do
    transaction:conclude()
    for _, entry in ipairs(not transaction.failed and sets[index] or {}) do
      list(entry.changed)
    end
  end
end

--- Lets go of what abandoned assets hold, and tells whether any other is still pending.
---@return boolean
local function sweep(world)
  local any_pending = false
  for _, asset in pairs(world._assets) do
    if asset:is_abandoned() then
      world._log:forget_load_errors(asset)
      if asset.pending then asset:discard(take_pending(asset).draft) end
    end
    any_pending = any_pending or asset.pending ~= nil
  end
  return any_pending
end

--- Composes these assets again from the scripts that they have, once the mods that edit them have changed.
---@param world mote.World
---@param assets mote.Asset[]
function reload.renew(world, assets)
  local sets, users = {}, {}
  for index, asset in ipairs(assets) do
    if world._destroyed then return end
    asset:abandon_pending()
    local draft, failure = asset:draft { is_renewal = true }
    asset.pending, sets[index] = { draft = draft, failure = failure, round = 0 }, { { asset = asset } }
  end
  for _, tied in ipairs(settle(world, sets)) do
    local asset = tied[1].asset
    world._log:forget_load_errors(asset)
    world._log:forget_run_errors(asset)
    asset:commit(take_pending(asset).draft)
    for _, behaviour in ipairs(collections.sorted_keys(asset.users, by_serial)) do
      users[#users + 1] = behaviour
      behaviour.adapt(behaviour.owner)
    end
  end
  -- A change to their files that was refused, or was still compiling, is due again.
  world._compiling = true
  for _, behaviour in ipairs(users) do
    if behaviour.alive and not world._destroyed then behaviour:renew() end
  end
end

--- Applies whatever has changed, and gives the paths of the files that it reloaded.
---@param world mote.World
---@param watching? boolean
---@return string[]
function reload.changed(world, watching)
  world._files:poll(watching)
  if world._files.latest == world._files_seen and not world._compiling then return {} end
  -- These come back as they were, and are then reloaded like any other.
  for _, path in ipairs(Dropped.outdated(world)) do
    if not world._destroyed then Asset.acquire(world, path) end
  end
  world._files_seen = world._files.latest
  world._unused:look_again()

  local reloaded, listed = {}, {}
  local function list(files)
    for _, file in ipairs(files) do
      if not listed[file] then reloaded[#reloaded + 1] = file.path end
      listed[file] = true
    end
  end
  list(world._mods and world._mods:reload() or {})
  apply_changes(world, watching, list)
  list(resources.reload(world))
  local loaded, wants_pending = missing_files.retry(world, watching)
  if loaded[1] then apply_changes(world, watching, function() end) end
  table.move(loaded, 1, #loaded, #reloaded + 1, reloaded)
  world._compiling = sweep(world) or wants_pending
  table.sort(reloaded)
  return reloaded
end

return reload
