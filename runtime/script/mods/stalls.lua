--- Says how long a mod's code may run before it counts as a runaway. All the runaways of a frame share one allowance.
--- Each gets most of what the earlier ones have left, so that their sum stays within it.

--- In seconds. With the time that it takes to clear runaways away, that is a stall of under 0.2 s.
local ALLOWANCE, SHARE, LEAST = 0.16, 0.8, 0.002
local USUAL = SHARE * ALLOWANCE

--- Running out of a shorter limit than this does not show that a load is a runaway.
local FAIR_LOAD = 0.1

--- A game's frame may begin or end with its update. So time is divided at both ends of each update, and a stall counts
--- in its own period and in the next.
---@class mote.Stalls
---@field is_clear boolean neither period has had a stall, as is usual
---@field private earlier number seconds, in the last period
---@field private recent number in this one
local Stalls = {}
Stalls.__index = Stalls

--- The default budget of `time`. A game that gives a mod more accepts a longer stall.
Stalls.TIME = 0.02

---@return mote.Stalls
function Stalls.new()
  return setmetatable({ is_clear = true, earlier = 0, recent = 0 }, Stalls)
end

function Stalls:next_period()
  self.earlier, self.recent, self.is_clear = self.recent, 0, self.recent == 0
end

--- Call when a call has failed or paused.
---@param account mote.Account
---@param is_hoarder? boolean it has piled up memory, objects or messages, which can take twice as long to clear away
function Stalls:add(account, is_hoarder)
  self.recent = self.recent + (account.seconds - account.stalled) * (is_hoarder and 3 or 1)
  account.stalled, self.is_clear = account.seconds, false
end

---@private
---@param budget mote.Budget
---@param is_load? any
---@return number seconds
function Stalls:limit(budget, is_load)
  if is_load and budget.loads_at_once then return budget.load_time end
  local limit = SHARE * (ALLOWANCE - self.earlier - self.recent)
  if limit < LEAST then limit = LEAST end
  return not is_load and budget.time > Stalls.TIME and budget.time > limit and budget.time or limit
end

--- The arguments of a sandbox's `allow`.
---@param budget mote.Budget
---@param account mote.Account
---@return number seconds
---@return number longest
---@return number? pause_after
function Stalls:allowance(budget, account)
  if self.is_clear and not account.most and budget.time < USUAL then return USUAL - account.seconds, account.longest end
  local most, limit, spent = account.most, self:limit(budget, account.most), account.seconds - account.stalled
  if not most then return limit - spent, account.longest end
  local hard_limit = account.may_pause and limit / SHARE or limit
  local seconds = math.min(hard_limit + account.extra - spent, most - account.seconds)
  return seconds, account.longest, account.may_pause and limit < most and limit - spent or nil
end

--- Whether so little is left that a mod's work should wait for a later frame.
---@param budget mote.Budget
---@param is_load? any
---@return boolean
function Stalls:is_used_up(budget, is_load)
  return self:limit(budget, is_load) < math.min(is_load and budget.load_time or budget.time, Stalls.TIME)
end

--- Whether a call that ran out of time now would have had a fair chance.
---@param budget mote.Budget
---@param is_load? any
---@return boolean
function Stalls:is_fair(budget, is_load)
  if not is_load then return not self:is_used_up(budget) end
  return self:limit(budget, true) >= math.min(budget.load_time, FAIR_LOAD)
end

return Stalls
