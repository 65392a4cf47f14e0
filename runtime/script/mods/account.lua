--- What a mod has spent on one thing: an update, an answer to the game, or a load.

--- How many of its calls may load and compile for free.
local EXCUSES = 8

---@class mote.Account
---@field seconds number of CPU time
---@field longest number the longest stretch of those in one call that could not be cut short
---@field stalled number the part of those that has been counted as a stall already
---@field extra number seconds that a load is allowed on top of the usual, for work that is known to end
---@field most? number the seconds that a load may take in all
---@field cause? any the signal or event that an answer is to
---@field may_pause? boolean a load that can go on in a later frame
---@field may_retry? boolean a load that is done afresh, if it runs out of time before `most`
---@field excuses integer that are left
---@field sent integer messages
---@field emitted number particles
local Account = {}

---@param account table an old account, or an empty table
---@param cause? any
---@return mote.Account
function Account.reset(account, cause)
  account.seconds, account.longest, account.stalled, account.extra = 0, 0, 0, 0
  account.cause, account.excuses, account.sent, account.emitted = cause, EXCUSES, 0, 0
  return account
end

--- With `math.huge`, as for mote's own work in a mod's state, not even a frame's allowance limits it.
---@param seconds number
---@return mote.Account
function Account.for_load(seconds)
  local account = Account.reset { most = seconds }
  account.extra = seconds == math.huge and seconds or 0
  return account
end

return Account
