--- Files that a hook or a task asked for, and that did not load. They are watched all the same, so that mending one
--- clears its error, and lets an `on_start` that it cut short run again.
local Asset = require("runtime.script.loading.asset")
local Files = require("runtime.script.loading.files")

local wanted = {}

---@class mote.Want
---@field versions mote.Versions that the last try read
---@field askers table<mote.Behaviour, true>
---@field trial? { asset: mote.Asset, draft: mote.Draft, failure: mote.Error? } a try that is not yet over

---@param world mote.World
---@param path string
---@param versions mote.Versions
function wanted.note(world, path, versions)
  if not world._running then return end
  local want = world._wanted[path] or { askers = setmetatable({}, { __mode = "k" }) }
  want.versions, want.askers[world._running] = versions, true
  world._wanted[path] = want
end

local function living_askers(want)
  local living = {}
  for behaviour in pairs(want.askers) do
    if behaviour.alive then living[#living + 1] = behaviour end
  end
  table.sort(living, function(a, b)
    return a.serial < b.serial
  end)
  return living
end

--- Stops watching for those who have all gone.
---@param world mote.World
function wanted.prune(world)
  for path, want in pairs(world._wanted) do
    if not (want.trial or living_askers(want)[1]) then world._wanted[path] = nil end
  end
end

--- Leaves the want with a trial of the files as they are now, unless nothing needs one any more.
---@param want mote.Want
local function renew_trial(world, path, want)
  local needed = living_askers(want)[1] and not Asset.find(world, path)
  if want.trial and (not needed or Files.changed(Asset.versions(want.trial.draft))[1]) then
    want.trial.asset:unload()
    want.trial = nil
  end
  if want.trial or not needed then return end
  local asset = Asset.new(world, path)
  local draft, failure = asset:draft()
  want.trial = { asset = asset, draft = draft, failure = failure }
end

---@param want mote.Want
---@return boolean loaded
local function try(world, path, want, watching)
  renew_trial(world, path, want)
  local trial, askers = want.trial, living_askers(want)
  if trial and watching and not trial.failure and not trial.asset:is_ready() then return false end
  world._log:forget_files(want.versions)
  world._wanted[path] = nil
  local failure = trial and trial.asset:install(trial.draft, trial.failure)
  if trial and failure then
    world._wanted[path] = { versions = Asset.versions(trial.draft), askers = want.askers }
    world._log:add(failure, askers[1] and askers[1].asset)
    return false
  end
  for _, behaviour in ipairs(askers) do
    if behaviour.cut_short and behaviour.alive and not world._destroyed then
      world._log:forget_run_errors(behaviour.asset)
      behaviour:reload("reload")
    end
  end
  return askers[1] ~= nil
end

--- Tries again those that have changed. A watcher does not wait for the driver.
---@param world mote.World
---@param watching? boolean
---@return string[] loaded the paths of those that now load
---@return boolean pending whether any is still compiling
function wanted.retry(world, watching)
  local due, loaded, pending = {}, {}, false
  for path, want in pairs(world._wanted) do
    if want.trial or Files.changed(want.versions)[1] then due[#due + 1] = path end
  end
  table.sort(due)
  for _, path in ipairs(due) do
    if not world._destroyed and try(world, path, world._wanted[path], watching) then loaded[#loaded + 1] = path end
    pending = pending or world._wanted[path] ~= nil and world._wanted[path].trial ~= nil
  end
  return loaded, pending
end

return wanted
