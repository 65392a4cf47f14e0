--- The host's ends of a mod's listeners and tasks. guest/proxies.lua has the mod's.
local task = require("runtime.script.hooks.task")

local callbacks = {}

--- Another mod may send thousands of messages, so a listener has this long for each for free, unless it sends in turn.
local FREE_PER_MESSAGE = 1e-4

---@param mod mote.Mod
local function hear_message(mod, f, data, sender)
  local account = mod.timekeeper:account(true)
  local seconds, sent = account.seconds, account.sent
  f(sender, data)
  if sender ~= mod.name and account.sent == sent then
    account.seconds = math.max(seconds, account.seconds - FREE_PER_MESSAGE)
  end
end

--- An event crosses as its numbers, since a proxy would cost a call for each field that is read. One whose particle the
--- mod does not pay for is like a signal.
---@param mod mote.Mod
---@param f function
---@return function
function callbacks.hearing(mod, f)
  return function(e, sender)
    if sender then return hear_message(mod, f, e, sender) end
    local manager, fx, p, v, n = mod.manager, e.fx, e.position, e.velocity, e.normal
    local outer = manager.cause
    manager.cause = outer or mod.is_on and not mod.ownership:pays_for(fx) and e or nil
    f(false, fx, e.id, e.value, p.x, p.y, p.z, v.x, v.y, v.z, n.x, n.y, n.z)
    manager.cause = outer
  end
end

--- The body of a task.
---@param step function resumes the mod's coroutine, and gives how long that waits
---@return function
function callbacks.stepping(step)
  return function()
    local seconds = step()
    while seconds do
      task.wait(seconds)
      seconds = step()
    end
  end
end

return callbacks
