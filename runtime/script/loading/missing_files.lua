--- Files that a hook or a task asked for, and that did not load. They are watched all the same, so that mending one
--- clears its error, and lets an `on_start` that it cut short run again, or the reload that it held back be tried again.
local Asset = require("runtime.script.loading.asset")
local Files = require("runtime.script.loading.files")
local collections = require("runtime.base.collections")

local missing_files = {}

---@class mote.MissingFile
---@field versions mote.Versions that the last try read
---@field askers table<mote.Behaviour, true>
---@field trial? { asset: mote.Asset, draft: mote.Draft, failure: mote.Error? } a try that is not yet over

---@param world mote.World
---@param path string
---@param versions mote.Versions
function missing_files.note(world, path, versions)
  if not world._running then return end
  local missing_file = world._missing_files[path] or { askers = setmetatable({}, { __mode = "k" }) }
  missing_file.versions, missing_file.askers[world._running] = versions, true
  world._missing_files[path] = missing_file
end

local function living_askers(missing_file)
  local living = {}
  for behaviour in pairs(missing_file.askers) do
    if behaviour.alive then living[#living + 1] = behaviour end
  end
  table.sort(living, collections.ascending("serial"))
  return living
end

--- Stops watching for those who have all gone.
---@param world mote.World
function missing_files.prune(world)
  for path, missing_file in pairs(world._missing_files) do
    if not (missing_file.trial or living_askers(missing_file)[1]) then world._missing_files[path] = nil end
  end
end

--- Leaves the want with a trial of the files as they are now, unless nothing needs one any more.
---@param missing_file mote.MissingFile
local function renew_trial(world, path, missing_file)
  local needed = living_askers(missing_file)[1] and not Asset.find(world, path)
  if missing_file.trial and (not needed or Files.changed(Asset.versions(missing_file.trial.draft))[1]) then
    missing_file.trial.asset:unload()
    missing_file.trial = nil
  end
  if missing_file.trial or not needed then return end
  local asset = Asset.new(world, path)
  local draft, failure = asset:draft()
  missing_file.trial = { asset = asset, draft = draft, failure = failure }
end

---@param missing_file mote.MissingFile
---@return boolean loaded
local function try(world, path, missing_file, watching)
  renew_trial(world, path, missing_file)
  local trial, askers = missing_file.trial, living_askers(missing_file)
  if trial and watching and not trial.failure and not trial.asset:is_ready() then return false end
  world._log:forget_files(missing_file.versions)
  world._missing_files[path] = nil
  local failure = trial and trial.asset:install(trial.draft, trial.failure)
  if trial and failure then
    world._missing_files[path] = { versions = Asset.versions(trial.draft), askers = missing_file.askers }
    world._log:add(failure, askers[1] and askers[1].asset)
    return false
  end
  for _, behaviour in ipairs(askers) do
    if behaviour.cut_short and behaviour.alive and not world._destroyed then
      world._log:forget_run_errors(behaviour.asset)
      local is_held_back = behaviour.started and behaviour.asset.refused
      behaviour.asset.refused = not is_held_back and behaviour.asset.refused or nil
      if not is_held_back then behaviour:reload("reload") end
    end
  end
  return askers[1] ~= nil
end

--- Tries again those that have changed. A watcher does not wait for the driver.
---@param world mote.World
---@param watching? boolean
---@return string[] loaded the paths of those that now load
---@return boolean pending whether any is still compiling
function missing_files.retry(world, watching)
  local due, loaded, pending = {}, {}, false
  for path, missing_file in pairs(world._missing_files) do
    if missing_file.trial or Files.changed(missing_file.versions)[1] then due[#due + 1] = path end
  end
  table.sort(due)
  for _, path in ipairs(due) do
    if not world._destroyed and try(world, path, world._missing_files[path], watching) then
      loaded[#loaded + 1] = path
    end
    pending = pending or world._missing_files[path] ~= nil and world._missing_files[path].trial ~= nil
  end
  return loaded, pending
end

return missing_files
