--- A set that keeps the order in which its members were added. Adding or removing one takes the same time at any size.

---@class mote.OrderedSet
---@field private after table<table, table> a ring of the members and the set itself
---@field private before table<table, table>
local OrderedSet = {}
OrderedSet.__index = OrderedSet

---@return mote.OrderedSet
function OrderedSet.new()
  local self = setmetatable({}, OrderedSet)
  self.after, self.before = { [self] = self }, { [self] = self }
  return self
end

---@param member table
function OrderedSet:add(member)
  local last = self.before[self]
  self.after[last], self.after[member], self.before[member], self.before[self] = member, self, last, member
end

---@param member table
function OrderedSet:remove(member)
  local before, after = self.before[member], self.after[member]
  self.after[before], self.before[after], self.after[member], self.before[member] = after, before, nil, nil
end

--- The member after this one, or with nil the first.
---@param member? table
---@return any
function OrderedSet:next(member)
  local after = self.after[member or self]
  return after ~= self and after or nil
end

--- Adds the members to the end of a list, which stays as it is when the set changes.
---@param list any[]
---@return any[] list
function OrderedSet:append_to(list)
  for member in self.next, self do
    list[#list + 1] = member
  end
  return list
end

return OrderedSet
