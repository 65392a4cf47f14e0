--- Finds a world's instances and nodes by name. Several may share one.
local OrderedSet = require("runtime.base.ordered_set")
local collections = require("runtime.base.collections")

---@class mote.Named: mote.Owned
---@field name? string

---@class mote.Names
---@field private sets table<string, mote.OrderedSet> oldest first
local Names = {}
Names.__index = Names

---@return mote.Names
function Names.new()
  return setmetatable({ sets = {} }, Names)
end

---@param name string?
---@param object mote.Named
function Names:add(name, object)
  if not name then return end
  self.sets[name] = self.sets[name] or OrderedSet.new()
  self.sets[name]:add(object)
end

---@param name string?
---@param object mote.Named
function Names:remove(name, object)
  if not name then return end
  self.sets[name]:remove(object)
  if not self.sets[name]:next() then self.sets[name] = nil end
end

local is_older = collections.ascending("_serial")

--- Call when objects have been added in another order than that of their ages.
function Names:sort()
  for _, set in pairs(self.sets) do
    local objects = set:append_to {}
    table.sort(objects, is_older)
    for _, object in ipairs(objects) do
      set:remove(object)
      set:add(object)
    end
  end
end

--- Whether a reload is about to end it.
---@param object mote.Owned
---@return boolean
function Names.is_hidden(object)
  return object._is_ending or object._scope ~= nil and object._scope.hidden == true
end

--- The oldest of that name.
---@param name string
---@param fits? fun(object: any): any passes over those that it refuses
---@return any
function Names:find(name, fits)
  local set = self.sets[name]
  if not set then return nil end
  for object in set.next, set do
    if not Names.is_hidden(object) and (not fits or fits(object)) then return object end
  end
end

return Names
