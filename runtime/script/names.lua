--- Finds a world's instances and nodes by name. Several may share one.

---@class mote.Named: mote.Owned
---@field name? string

---@class mote.Names
---@field private sets table<string, table<mote.Named, true>>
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
  self.sets[name] = self.sets[name] or {}
  self.sets[name][object] = true
end

---@param name string?
---@param object mote.Named
function Names:remove(name, object)
  if not name then return end
  self.sets[name][object] = nil
  if next(self.sets[name]) == nil then self.sets[name] = nil end
end

--- Whether a reload is about to end it.
---@param object mote.Owned
---@return boolean
function Names.is_hidden(object)
  return object._scope ~= nil and object._scope.hidden == true
end

--- The oldest of that name.
---@param name string
---@param fits? fun(object: any): any passes over those that it refuses
---@return any
function Names:find(name, fits)
  local oldest
  for object in pairs(self.sets[name] or {}) do
    local counts = not Names.is_hidden(object) and (not fits or fits(object))
    if counts and (not oldest or object._serial < oldest._serial) then oldest = object end
  end
  return oldest
end

return Names
