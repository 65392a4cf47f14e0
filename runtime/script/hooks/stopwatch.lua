--- Times hooks, tasks and listeners for `world:profile`. The time of one that another has set off is not counted twice.
local core = require("runtime.script.native.core")

local stopwatch = {}

local clock = core.clock

---@class mote.World
---@field _script_seconds number all that have been counted

---@class mote.Asset: mote.Profiled

---@class mote.Mod: mote.Profiled

---@param world mote.World
---@return number began on a clock that leaves out what has been counted
function stopwatch.start(world)
  return clock() - world._script_seconds
end

--- A mod's sandbox counts the mod's own time.
---@param world mote.World
---@param behaviour mote.Behaviour
---@param began number
function stopwatch.stop(world, behaviour, began)
  local asset, seconds = behaviour.asset, clock() - world._script_seconds - began
  world._script_seconds = world._script_seconds + seconds
  if asset and not behaviour.is_mod then asset.script_seconds = (asset.script_seconds or 0) + seconds end
end

return stopwatch
