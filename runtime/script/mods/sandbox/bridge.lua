--- The host's end of the calls to and from one mod's Lua state. marshal.h says how values cross.
local Account = require("runtime.script.mods.account")
local compiler_source = require("runtime.syntax.source")
local core = require("runtime.script.native.core")
local errors = require("runtime.base.errors")
local guest_code = require("runtime.script.mods.sandbox.guest_code")
local protected = require("runtime.script.hooks.protected")
local shared = require("runtime.script.mods.sandbox.shared")
local traceback = require("runtime.script.mods.sandbox.traceback")

local START, SAVING = "runtime.script.mods.sandbox.guest.start", "runtime.script.mods.sandbox.guest.saving"

--- References are swept once this many have been made, or as many as were left the last time.
local FEWEST_FOR_SWEEP = 256

---@class mote.Bridge
---@field services table<string, function> see guest/services.lua
---@field account? mote.Account that its time goes to, which is always there while its code runs
---@field private mod mote.Mod
---@field private box mote.core.Sandbox
---@field private endpoint table
---@field private saving? table<string, function> see guest/saving.lua
---@field private owed? function the hook that the one which is running has replaced, until it calls that
---@field private inner_failure? mote.Error of a call that is within the present one, which may raise it again
---@field private next_sweep integer
local Bridge = {}
Bridge.__index = Bridge

--- What happens when a mod calls a function of the host's: `handler(mod, ...)`. Any other function is a script's that
--- the mod has met in a patch, and gives it no results.
---@type table<function, function>
Bridge.handlers = setmetatable({}, { __mode = "k" })

local shared_builtins

--- Any other function of the guest's library stands as one that the compiler refuses.
local function host_shared_builtins(mote)
  if shared_builtins then return shared_builtins end
  local made = shared.shared_builtins(mote)
  made[""], made.print, made.require = rawequal, print, _G.require
  shared_builtins = made
  return made
end

--- The mod whose code is innermost on the stack.
---@return mote.Mod?
function Bridge.running()
  local bridge = core.running_sandbox_owner()
  return bridge and bridge.mod
end

--- Adds the time so far to the account that it has had, and goes on with another.
---@param account? mote.Account with none, the time is not the mod's
---@return mote.Account? had
function Bridge:charge_to(account)
  local had, mod = self.account, self.mod
  if had then
    local seconds, longest = self.box:allow(math.huge)
    had.seconds, had.longest = had.seconds + seconds, longest
    mod.script_seconds = (mod.script_seconds or 0) + seconds
  end
  if account then self.box:allow(mod.manager.stalls:allowance(mod.budget, account)) end
  self.account = account
  return had
end

--- An effect may still hold the functions of a mod's earlier state, for which its new one is not to blame.
---@package
---@param failure mote.Error
function Bridge:fail(failure)
  if self.mod.bridge == self then self.mod:fail(failure) end
end

--- A mod that was given too little time to show that it is a runaway is loaded afresh.
---@private
---@param account mote.Account
---@param failure mote.Error
function Bridge:run_out(account, failure)
  local mod = self.mod
  local is_fair = not account.may_retry and mod.manager.stalls:is_fair(mod.budget, account.most)
  if is_fair or account.seconds >= (account.most or math.huge) then return self:fail(failure) end
  if mod.bridge == self then mod:retry() end
end

---@private
---@param outer mote.Bridge?
---@param parked mote.Account? the outer one's, if its clock has been stopped
---@param had mote.Account? this one's, before the call
function Bridge:leave(outer, parked, had, has_returned, ok, ...)
  local account = self.account --[[@as mote.Account]]
  if not (had and has_returned and ok) then self:charge_to(had) end
  if outer and parked then outer:charge_to(parked) end
  if not has_returned then return false, protected.describe(ok) end
  if ok then return true, ... end
  local message, is_fatal, file, line, ran_out, frames, is_cut = ...
  local failure = protected.describe_at(message, { { file = file or self.mod.path, line = line, on_disk = true } })
  local inner = self.inner_failure
  local is_passed_on = inner and tostring(inner) == tostring(failure)
  failure.traceback = is_passed_on and assert(inner).traceback or traceback(self.mod, frames, is_cut)
  self.inner_failure = outer and failure
  if ran_out then
    self:run_out(account, failure)
  elseif is_fatal then
    self:fail(failure)
  end
  self.mod.manager:note_stall(account, is_fatal and not ran_out)
  return false, failure
end

---@private
function Bridge:cross(method, ...)
  local outer, had = core.running_sandbox_owner(), self.account
  if not had then self:charge_to(self.mod.timekeeper:account(outer ~= nil)) end
  local parked = outer and outer ~= self and outer:charge_to(nil) or nil
  return self:leave(outer, parked, had, pcall(method, self.box, ...))
end

--- Calls one of the mod's functions. An error is returned, and turns the mod off only if the mod has exceeded its
--- budget.
---@param f function
---@return boolean ok
---@return any ... its results, or a mote.Error
function Bridge:try(f, ...)
  return self:cross(self.box.call, f, ...)
end

local function results_or_raise(ok, ...)
  if not ok then error(..., 0) end
  return ...
end

--- The same, raising the error.
---@param f function
function Bridge:call(f, ...)
  return results_or_raise(self:try(f, ...))
end

local function restore_account(self, had, ...)
  self:charge_to(had)
  return results_or_raise(...)
end

--- Runs `f(...)`, with the mod's time going to this account.
---@param account? mote.Account
---@param f function
function Bridge:on_account(account, f, ...)
  return restore_account(self, self:charge_to(account), pcall(f, ...))
end

--- Runs `f(...)` as a load, which has these seconds to itself.
---@param seconds number
---@param f function
function Bridge:within(seconds, f, ...)
  return self:on_account(Account.for_load(seconds), f, ...)
end

--- Calls one of the mod's functions, in a load that may pause. It raises if that fails.
---@param f function
---@return fun(): boolean, any, any step runs a slice, and gives whether the call has ended, and then two of its results
function Bridge:in_slices(f, ...)
  local step, account = self:call(self.services.in_slices, f, ...), assert(self.account)
  return function()
    account.may_pause, account.extra = true, 0
    self:charge_to(account)
    local has_ended, first, second = self:call(step)
    self:charge_to(account)
    if not has_ended then self.mod.manager:note_stall(account) end
    return has_ended, first, second
  end
end

local function results_or_message(ok, ...)
  if not ok then error(tostring(...), 0) end
  return ...
end

--- Calls a function of guest/saving.lua, which runs none of the mod's code, and so has no limit on its time. It raises
--- only if memory runs out.
---@param name string
function Bridge:call_saving(name, ...)
  local function call(...)
    return results_or_message(self:within(math.huge, self.try, self, ...))
  end
  self.saving = self.saving or call(self.services.require_later, SAVING, guest_code(SAVING))
  return call(self.saving[name], ...)
end

--- Lifts its budget of memory, until what this gives is closed.
---@return table
function Bridge:lift_memory()
  local lifted = setmetatable({}, {
    __close = function()
      self.box:sweep(true)
      self.box:set_memory(self.mod.budget.memory)
    end,
  })
  self.box:set_memory(math.huge)
  return lifted
end

--- Notes the mod's `state` for an object. The copy is not charged to the mod.
---@param object table
---@return fun(is_wanted_back: boolean) finish
function Bridge:remember_state(object)
  local memory, before = self.mod.budget.memory, self:usage()
  self.box:set_memory(math.huge)
  local ok, finish = self:within(math.huge, self.try, self, self.services.remember_state, object)
  self.box:set_memory(memory + math.max(self:usage() - before, 0))
  return function(is_wanted_back)
    if ok then self:within(math.huge, finish, is_wanted_back) end
    self.box:set_memory(memory)
  end
end

--- Call once a frame.
function Bridge:sweep()
  local _, references = self.box:usage()
  if references > self.next_sweep then self.next_sweep = references + math.max(FEWEST_FOR_SWEEP, self.box:sweep()) end
end

--- Collects all that it can, and gives the host's values that the mod still refers to.
---@return table<any, any> set
function Bridge:held()
  self.box:sweep(true)
  return self.endpoint[shared.EXPORTS]
end

---@return integer bytes in its state
---@return integer payload_bytes of the latest values to cross
function Bridge:usage()
  local bytes, _, payload_bytes = self.box:usage()
  return bytes, payload_bytes
end

--- Whether this function is the mod's.
---@param f any
---@return boolean
function Bridge:owns(f)
  return self.endpoint[shared.ORIGINS][f] ~= nil
end

--- Lets the mod free one of its functions, which the host must not call again.
---@param f function
function Bridge:release(f)
  if self:owns(f) then self.box:release(self.endpoint[shared.ORIGINS][f]) end
end

function Bridge:close()
  self.box:close()
end

local function results_or_fail(self, ok, ...)
  if ok then return ... end
  self:fail(...)
end

--- It never raises: a failure turns the mod off, after which it does nothing.
---@package
---@return function
function Bridge:new_proxy()
  local function proxy(...)
    return results_or_fail(self, self:cross(self.box.call, proxy, ...))
  end
  compiler_source.function_copiers[proxy] = function()
    return results_or_raise(self:cross(self.box.copy_function, proxy))
  end
  return proxy
end

---@param mod mote.Mod
---@param f function a script's
local function call_script(mod, f, ...)
  local running = mod.world._running
  if running and running.alive then return running:call_for_mod(f, ...) end
  f(...)
end

--- The mod's function behind each hook that `in_front_of` has made.
---@type table<function, function>
Bridge.fronts = setmetatable({}, { __mode = "k" })

--- Makes a hook from one of the mod's that replaces another. The mod does not pay for one call to the other in each of its
--- own. If the mod is off before it has made that call, the call is made for it.
---@param hook function
---@param replaced function
---@return function
function Bridge:in_front_of(hook, replaced)
  local function front(...)
    local outer = self.owed
    self.owed = replaced
    hook(...)
    local is_owed, mod = self.owed, self.mod
    self.owed = outer
    if is_owed and (mod.is_closed or mod.bridge ~= self) then call_script(mod, replaced, ...) end
  end
  Bridge.fronts[front] = hook
  return front
end

---@package
function Bridge:answer(f, ...)
  local handler = Bridge.handlers[f]
  if handler then return handler(self.mod, ...) end
  if f ~= self.owed then return call_script(self.mod, f, ...) end
  self.owed = nil
  self:on_account(nil, call_script, self.mod, f, ...)
end

local function as_text(raised)
  return type(raised) == "string" and raised or tostring(protected.describe(raised))
end

---@package
---@param most integer
---@return mote.Place[]
function Bridge:callers(most)
  local found, places = { self.box:callers(most) }, {}
  for index = 1, #found // 2 do
    places[index] = { file = found[2 * index - 1], line = found[2 * index], on_disk = true }
  end
  return places
end

--- Makes a state for a mod, in which nothing has run yet.
---@param mod mote.Mod
---@return mote.Bridge
function Bridge.new(mod)
  local self = setmetatable({ mod = mod, next_sweep = FEWEST_FOR_SWEEP }, Bridge)
  local function make()
    return self:new_proxy()
  end
  local function serve(...)
    return results_or_raise(xpcall(Bridge.answer, as_text, self, ...))
  end
  errors.borders[serve] = function(most)
    return self:callers(most)
  end
  self.endpoint = shared.endpoint(host_shared_builtins(mod.world._module), make, serve)
  self.box = core.sandbox(self.endpoint, mod.budget.memory, self)
  return self
end

--- Sets up the mod's globals and `mote`. It raises if that is more than the budget allows.
---@param host table
---@param seed integer
function Bridge:start(host, seed)
  self.account = Account.for_load(math.huge)
  self.box:allow(math.huge)
  self.services = results_or_raise(self:cross(self.box.start, guest_code(START)[START], guest_code(START)))
  self:call(self.services.open, host, seed)
  self:charge_to(nil)
end

return Bridge
