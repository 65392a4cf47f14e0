--- Holds a world's mods to a total time for each frame. When they need more, the slow ones take turns to skip updates.

--- Time that was overspent is made up for in later frames, up to this many seconds.
local GREATEST_DEBT = 0.1

---@class mote.Turns
---@field total number seconds
---@field private room number the seconds that this frame began with
local Turns = {}
Turns.__index = Turns

---@return mote.Turns
function Turns.new()
  return setmetatable({ total = 0.008, room = 0 }, Turns)
end

---@param a mote.Mod
---@param b mote.Mod
local function has_waited_longer(a, b)
  local first, second = a.timekeeper.waited, b.timekeeper.waited
  return first > second or first == second and a.folder < b.folder
end

--- A mod that takes no more than an even share never waits.
---@private
---@param mods mote.Mod[]
---@param count integer of those that are on
function Turns:choose(mods, count)
  local room, slow = self.room, {}
  for _, mod in ipairs(mods) do
    if mod.is_on and mod.timekeeper.cost > self.total / count and mod.timekeeper:can_wait() then
      slow[#slow + 1] = mod
    elseif mod.is_on then
      room = room - mod.timekeeper.cost
    end
  end
  table.sort(slow, has_waited_longer)
  for _, mod in ipairs(slow) do
    mod.skips_update = room <= 0 or nil
    room = room - mod.timekeeper.cost
  end
end

--- Ends the last frame, and sets `skips_update` on the mods that sit this one out.
---@param mods mote.Mod[]
function Turns:begin_frame(mods)
  local spent, wanted, count = 0, 0, 0
  for _, mod in ipairs(mods) do
    if mod.is_on then
      local timekeeper = mod.timekeeper
      spent = spent + timekeeper:end_frame()
      wanted, count, mod.skips_update = wanted + timekeeper.cost, count + 1, nil
    end
  end
  self.room = self.total - math.min(math.max(spent - self.room, 0), GREATEST_DEBT)
  if wanted > self.room then self:choose(mods, count) end
end

return Turns
