--- The hooks and tasks of one version of a file that have run out of time. Each try costs the game seconds, so such a
--- function rests until a reload: in its own instance at once, and in all of them once a second has shown the same.

local TIMEOUTS_FOR_ALL = 2

---@class mote.Stalls
---@field private sites table<string, { count: integer, culprit: integer }>
local Stalls = {}
Stalls.__index = Stalls

---@return mote.Stalls
function Stalls.new()
  return setmetatable({ sites = {} }, Stalls)
end

--- Each instance has its own closure of a task, so a function is known by where it was written.
local function site_of(f)
  local written = debug.getinfo(f, "S")
  return written.linedefined .. written.source
end

---@param behaviour mote.Behaviour
---@param f function
function Stalls:note(behaviour, f)
  local earlier = self.sites[site_of(f)]
  self.sites[site_of(f)] = { count = (earlier and earlier.count or 0) + 1, culprit = behaviour.serial }
end

---@param behaviour mote.Behaviour
---@param f function
---@return boolean
function Stalls:rests(behaviour, f)
  local site = next(self.sites) and self.sites[site_of(f)]
  return site ~= nil and (site.count >= TIMEOUTS_FOR_ALL or site.culprit == behaviour.serial)
end

return Stalls
