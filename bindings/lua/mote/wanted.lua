--- Files that a hook or a task asked for, and that did not load. They are watched all the same, so that mending one
--- clears its error, and lets an `on_start` that it cut short run again.
local Asset = require("bindings.lua.mote.asset")
local Files = require("bindings.lua.mote.files")

local wanted = {}

---@class mote.Want
---@field versions mote.Versions that the last try read
---@field askers table<mote.Behaviour, true>

---@param world mote.World
---@param path string
---@param versions mote.Versions
function wanted.note(world, path, versions)
  if not world._running then return end
  local askers = world._wanted[path] and world._wanted[path].askers or setmetatable({}, { __mode = "k" })
  askers[world._running] = true
  world._wanted[path] = { versions = versions, askers = askers }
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

local function try(world, path, want)
  local askers = living_askers(want)
  world._log:forget_files(want.versions)
  world._wanted[path] = nil
  if not askers[1] then return false end
  local asset, failure, versions = Asset.acquire(world, path)
  if failure then
    world._wanted[path] = { versions = versions, askers = want.askers }
    world._log:add(failure, askers[1].asset)
  end
  for _, behaviour in ipairs(asset and askers or {}) do
    if behaviour.cut_short and behaviour.alive and not world._destroyed then
      world._log:forget_run_errors(behaviour.asset)
      behaviour:reload()
    end
  end
  return asset ~= nil
end

--- Tries again those that have changed, and gives the paths of those that now load.
---@param world mote.World
---@return string[]
function wanted.retry(world)
  local due, loaded = {}, {}
  for path, want in pairs(world._wanted) do
    if Files.changed(want.versions)[1] then due[#due + 1] = path end
  end
  table.sort(due)
  for _, path in ipairs(due) do
    if not world._destroyed and try(world, path, world._wanted[path]) then loaded[#loaded + 1] = path end
  end
  return loaded
end

return wanted
