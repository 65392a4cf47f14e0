--- The game's pointer for each instance that mote.h has spawned, or has been given one for.

--- For an instance that has none, and for one whose data the game has been told to free.
local NONE, RETURNED = true, false

---@class mote.c.UserData
---@field private pointers table<mote.Instance, lightuserdata|boolean>
local UserData = {}
UserData.__index = UserData

---@return mote.c.UserData
function UserData.new()
  return setmetatable({ pointers = setmetatable({}, { __mode = "k" }) }, UserData)
end

---@param fx mote.Instance
---@param pointer? lightuserdata
function UserData:set(fx, pointer)
  self.pointers[fx] = pointer or NONE
end

---@param fx mote.Instance
---@return boolean
function UserData:knows(fx)
  return self.pointers[fx] ~= nil
end

---@param fx mote.Instance
---@return lightuserdata?
function UserData:get(fx)
  local pointer = self.pointers[fx]
  return pointer ~= NONE and pointer or nil --[[@as lightuserdata?]]
end

--- Its own, or else that of the nearest instance that it is nested in.
---@param fx mote.Instance
---@return lightuserdata?
function UserData:nearest(fx)
  local pointer = self.pointers[fx]
  if (pointer == nil or pointer == NONE) and fx._link then return self:nearest(fx._link.owner) end
  return self:get(fx)
end

--- Call when the game has had an instance's last event, so that none that still waits to be polled gives freed memory.
---@param fx mote.Instance
function UserData:forget(fx)
  if self:get(fx) then self.pointers[fx] = RETURNED end
end

return UserData
