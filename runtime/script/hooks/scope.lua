--- The tasks, listeners, nodes, props and instances that hooks have made, directly or through their tasks, and that
--- end together.
local collections = require("runtime.base.collections")

--- Anything that a scope can hold.
---@class mote.Owned
---@field _scope? mote.Scope
---@field _serial integer
---@field _is_ending? boolean a reload's hook has ended it, which holds once that reload succeeds

---@class mote.Scope
---@field members table<mote.Owned, fun(member: any)> with the call that ends each
---@field hidden? boolean while its successor starts, `find` and `instances` pass over its members
local Scope = {}
Scope.__index = Scope

---@return mote.Scope
function Scope.new()
  return setmetatable({ members = {} }, Scope)
end

--- Numbers a new object, and gives it to the scope that is running, if any is.
---@param world mote.World
---@param member table
---@param finish fun(member: any)
function Scope.adopt(world, member, finish)
  world._serial = world._serial + 1
  member._serial = world._serial
  if world._scope then world._scope:take(member, finish) end
end

---@param member mote.Owned
---@param finish fun(member: any)
function Scope:take(member, finish)
  Scope.set_free(member)
  self.members[member], member._scope = finish, self
end

---@param other mote.Scope is left empty
function Scope:take_all(other)
  for member, finish in pairs(other.members) do
    self:take(member, finish)
  end
end

--- Call first when an object is to end. If this gives true, the object must stay: a reload's hook is running, and may
--- yet fail.
---@param world mote.World
---@param member mote.Owned
---@param finish fun(member: any)
---@return boolean
function Scope.postpones(world, member, finish)
  local attempt = world._attempt
  if not attempt or member._serial > attempt.serial or member._is_ending then return member._is_ending == true end
  attempt.endings[member], member._is_ending = finish, true
  return true
end

--- The mod that made an object, if one did.
---@param member mote.Owned
---@return mote.Mod?
function Scope.maker_of(member)
  for ownership in pairs(member._ownership or {}) do
    if ownership.made[member] then return ownership.mod end
  end
end

--- Lets an object outlive its scope.
---@param member mote.Owned
function Scope.set_free(member)
  if member._scope then member._scope.members[member] = nil end
  member._scope = nil
end

--- Call when an object ends, for whatever reason.
---@param member mote.Owned
function Scope.disown(member)
  Scope.set_free(member)
  if not member._ownership then return end
  for ownership in pairs(member._ownership) do
    ownership:forget(member)
  end
  member._ownership = nil
end

--- Objects in the order in which they end, so that none has been ended by its owner.
---@param set table<mote.Owned, any>
---@return any[]
function Scope.newest_first(set)
  local by_age, list = {}, {}
  for member in pairs(set) do
    by_age[-member._serial] = member
  end
  for index, age in ipairs(collections.sorted_keys(by_age)) do
    list[index] = by_age[age]
  end
  return list
end

--- Newest first.
---@return mote.Owned[]
function Scope:list()
  return Scope.newest_first(self.members)
end

function Scope:finish()
  local first = next(self.members)
  if not first then return end
  if not next(self.members, first) then return self.members[first](first) end
  for _, member in ipairs(self:list()) do
    local finish = self.members[member]
    if finish then finish(member) end
  end
end

return Scope
