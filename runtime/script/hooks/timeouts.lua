--- The hooks and tasks of one version of a file that have run out of time. Each try costs the game seconds, so such a
--- function rests until a reload: in its own instance at once, and in all of them once a second has shown the same.

local TIMEOUTS_FOR_ALL = 2

---@class mote.Timeouts
---@field private sites table<string, { count: integer, offender: integer }>
local Timeouts = {}
Timeouts.__index = Timeouts

---@return mote.Timeouts
function Timeouts.new()
  return setmetatable({ sites = {} }, Timeouts)
end

--- Each instance has its own closure of a task, so a function is known by where it was written.
local function site_of(f)
  local written = debug.getinfo(f, "S")
  return written.linedefined .. written.source
end

---@param behaviour mote.Behaviour
---@param f function
function Timeouts:note(behaviour, f)
  local earlier = self.sites[site_of(f)]
  self.sites[site_of(f)] = { count = (earlier and earlier.count or 0) + 1, offender = behaviour.serial }
end

---@param behaviour mote.Behaviour
---@param f function
---@return boolean
function Timeouts:rests(behaviour, f)
  local site = next(self.sites) and self.sites[site_of(f)]
  return site ~= nil and (site.count >= TIMEOUTS_FOR_ALL or site.offender == behaviour.serial)
end

return Timeouts
