--- Keeps one mod's accounts of time, and turns it off if it is slow again and again.
local Account = require("runtime.script.mods.account")

--- It is turned off at this many slow updates or answers. A quick one takes a part of one back.
local MOST_STRIKES, RELIEF = 8, 0.25

--- How many updates' worth of `time` one update may take, after some have been skipped.
local MOST_CARRIED = 2

---@class mote.Timekeeper
---@field frame mote.Account for all that it does of its own accord, from one update to the next
---@field cost number the seconds of the latest frame that it did not skip
---@field covered integer how many frames that one stood for
---@field waited integer the frames that it has skipped since
---@field private answer mote.Account the latest
---@field private mod mote.Mod
---@field private strikes { updates: number, answers: number }
local Timekeeper = {}
Timekeeper.__index = Timekeeper

---@param mod mote.Mod
---@return mote.Timekeeper
function Timekeeper.new(mod)
  local self = { mod = mod, frame = Account.reset {}, answer = Account.reset {}, cost = 0, covered = 1, waited = 0 }
  self.strikes = { updates = 0, answers = 0 }
  return setmetatable(self, Timekeeper)
end

---@private
---@param what "updates"|"answers"
---@param is_slow boolean
function Timekeeper:judge(what, is_slow)
  local strikes = self.strikes[what]
  self.strikes[what] = is_slow and strikes + 1 or math.max(strikes - RELIEF, 0)
  if self.strikes[what] >= MOST_STRIKES then
    self.mod:refuse(("it went past its budget of time in %d %s"):format(MOST_STRIKES, what))
  end
end

--- The account for a call into the mod that starts now. Whatever the game's own call sets off is an answer to that.
---@param is_from_mod boolean another mod's code makes the call
---@return mote.Account
function Timekeeper:account(is_from_mod)
  local world, cause, answer = self.mod.world, self.mod.manager.cause, self.answer
  if not cause and (is_from_mod or world._doing.messages or world._doing.update and world._nesting <= 1) then
    return self.frame
  end
  if cause and cause == answer.cause then return answer end
  local is_slow = answer.seconds > self.mod.budget.time
  Account.reset(answer, cause)
  if is_slow or self.strikes.answers > 0 then self:judge("answers", is_slow) end
  return answer
end

--- Closes the account of the last frame.
---@return number seconds that the mod took in it
function Timekeeper:end_frame()
  local seconds = self.frame.seconds
  Account.reset(self.frame)
  if self.mod.skips_update then
    self.waited = self.waited + 1
  else
    self.cost, self.covered, self.waited = seconds, self.waited + 1, 0
  end
  local carried = self.waited == 0 and self.covered > 1 and MOST_CARRIED or 1
  local is_slow = seconds > self.mod.budget.time * carried
  if is_slow or self.waited == 0 and self.strikes.updates > 0 then self:judge("updates", is_slow) end
  return seconds
end

--- Work may grow with `dt`, and one more skipped update must not take such a mod past its budget.
---@return boolean
function Timekeeper:can_wait()
  return self.cost * (self.waited + 2) / self.covered <= self.mod.budget.time * MOST_CARRIED
end

return Timekeeper
