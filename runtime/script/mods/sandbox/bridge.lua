--- The host's end of the calls to and from one mod's Lua state. marshal.h says how values cross.
local compiler_source = require("runtime.syntax.source")
local core = require("runtime.script.native.core")
local errors = require("runtime.base.errors")
local guest_code = require("runtime.script.mods.sandbox.guest_code")
local protected = require("runtime.script.hooks.protected")
local shared = require("runtime.script.mods.sandbox.shared")

--- References are swept once this many have been made, or as many as were left the last time.
local FEWEST_FOR_SWEEP = 256

---@class mote.Bridge
---@field services table<string, function> see guest/services.lua
---@field private mod mote.Mod
---@field private box mote.core.Sandbox
---@field private endpoint table
---@field private depth integer of the calls into it
---@field private parked? number the seconds that it has left, while its clock is stopped for another mod
---@field private next_sweep integer
local Bridge = {}
Bridge.__index = Bridge

--- What happens when a mod calls a function of the host's: `handler(mod, ...)`. Any other function is a script's that
--- the mod has met in a patch, and gives it no results.
---@type table<function, function>
Bridge.handlers = setmetatable({}, { __mode = "k" })

---@type mote.Bridge?
local current

local shared_builtins

--- Any other function of the guest's library stands as one that the compiler refuses.
local function host_shared_builtins(mote)
  if shared_builtins then return shared_builtins end
  local made = shared.shared_builtins(mote)
  made[""], made.print, made.require = rawequal, print, _G.require
  shared_builtins = made
  return made
end

--- Whether any mod's code is on the stack.
---@return boolean
function Bridge.is_any_running()
  return current ~= nil
end

---@private
---@param to mote.Bridge?
function Bridge.switch(to)
  local from = current
  current = to
  if from == to then return end
  if from and from.depth > 0 then from.parked = from.box:allow(math.huge) end
  if to and to.parked then
    to.box:allow(to.parked)
    to.parked = nil
  end
end

--- An effect may still hold the functions of a mod's earlier state, for which its new one is not to blame.
---@package
---@param failure mote.Error
function Bridge:fail(failure)
  if self.mod.bridge == self then self.mod:fail(failure) end
end

---@private
---@param outer mote.Bridge?
function Bridge:leave(outer, has_returned, ok, ...)
  self.depth = self.depth - 1
  Bridge.switch(outer)
  if not has_returned then return false, protected.describe(ok) end
  if ok then return true, ... end
  local message, is_fatal, file, line = ...
  local failure = protected.describe_at(message, { { file = file or self.mod.path, line = line, on_disk = true } })
  if is_fatal then self:fail(failure) end
  return false, failure
end

---@private
function Bridge:cross(method, ...)
  local outer = current
  Bridge.switch(self)
  self.depth = self.depth + 1
  return self:leave(outer, pcall(method, self.box, ...))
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

--- Sets the time that it has left.
---@param seconds number
---@return number had
function Bridge:allow(seconds)
  local parked = self.parked
  if not parked then return self.box:allow(seconds) end
  self.parked = seconds
  return parked
end

local function restore_time(self, left, ...)
  self:allow(left)
  return results_or_raise(...)
end

--- Runs `f(...)` on an allowance of its own.
---@param seconds number
---@param f function
function Bridge:within(seconds, f, ...)
  return restore_time(self, self:allow(seconds), pcall(f, ...))
end

--- Starts a frame.
---@param seconds number
function Bridge:renew(seconds)
  self:allow(seconds)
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

local function answer(mod, f, ...)
  local handler = Bridge.handlers[f]
  if handler then return handler(mod, ...) end
  f(...)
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
  local self = setmetatable({ mod = mod, depth = 0, next_sweep = FEWEST_FOR_SWEEP }, Bridge)
  local function make()
    return self:new_proxy()
  end
  local function serve(...)
    return results_or_raise(xpcall(answer, as_text, mod, ...))
  end
  errors.borders[serve] = function(most)
    return self:callers(most)
  end
  self.endpoint = shared.endpoint(host_shared_builtins(mod.world._module), make, serve)
  self.box = core.sandbox(self.endpoint, mod.budget.memory)
  return self
end

--- Sets up the mod's globals and `mote`. It raises if that is more than the budget allows.
---@param host table
---@param seed integer
function Bridge:start(host, seed)
  self.services = results_or_raise(self:cross(self.box.start, guest_code()))
  self:call(self.services.open, host, seed)
end

return Bridge
