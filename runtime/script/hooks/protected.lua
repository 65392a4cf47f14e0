--- Runs a user's code so that it can neither raise into mote nor hang it, and says where it went wrong.
local core = require("runtime.script.native.core")
local errors = require("runtime.base.errors")

local protected = {}

---@class mote.Error
---@field file string
---@field line integer 0 where there is none
---@field message string
---@field traceback? string of a mod's error: its own calls, a line for each

--- Lua cuts a long file name in a message down to its end. These are the whole names that it may have come from.
---@type table<string, true>
protected.script_names = {}

--- The script that a message starts with, or nil if those words only look like a place.
---@return string?
local function script_named(file, callers)
  local tail = file:match("^%.%.%.(.+)")
  for _, caller in ipairs(callers) do
    if caller.file == file or tail and caller.file:sub(-#tail) == tail then return caller.file end
  end
  for name in pairs(protected.script_names) do
    if name == file or tail and name:sub(-#tail) == tail then return name end
  end
  return file:find("%.lua$") and not file:find("^%[mote%]") and file or nil
end

local Error = {}
function Error.__tostring(self)
  return self.line > 0 and ("%s:%d: %s"):format(self.file, self.line, self.message)
    or ("%s: %s"):format(self.file, self.message)
end

---@param file string
---@param line integer
---@param message string
---@param traceback? string
---@return mote.Error
function protected.error(file, line, message, traceback)
  return setmetatable({ file = file, line = line, message = message, traceback = traceback }, Error)
end

--- An error's text, with any traceback on the lines after it.
---@param failure mote.Error|string
---@return string
function protected.in_full(failure)
  local traceback = getmetatable(failure) == Error and failure.traceback
  return tostring(failure) .. (traceback and "\n" .. traceback or "")
end

--- Makes sense of anything that was raised from these lines.
---@param raised any
---@param callers mote.Place[]
---@return mote.Error
function protected.describe_at(raised, callers)
  local message = type(raised) == "string" and raised or "an error was raised with " .. errors.show(raised)
  local file, line, rest = message:match("^([^\n]-):(%d+): (.*)$")
  local number = line and math.tointeger(tonumber(line))
  local script = number and script_named(file, callers)
  if number and script then return protected.error(script, number, rest) end
  local place = callers[1] or { file = "?", line = 0 }
  return protected.error(place.file, place.line, message)
end

--- The same, while the stack that raised it still stands.
---@param raised any
---@param thread? thread
---@return mote.Error
function protected.describe(raised, thread)
  return getmetatable(raised) == Error and raised or protected.describe_at(raised, errors.callers(3, thread))
end

local function handler(raised)
  return protected.describe(raised)
end

---@param f function
---@return boolean ok
---@return any result its first, or a mote.Error
---@return boolean ran_out of time
function protected.call(f, ...)
  local ok, result, ran_out = core.guard(handler, f, ...)
  -- Lua calls no handler when it is out of memory.
  if not ok then result = protected.describe(result) end
  return ok, result, ran_out
end

--- The same for mote's own code, which needs no limit on its time.
---@param f function
---@return boolean ok
---@return any result its first, or a mote.Error
function protected.try(f, ...)
  local ok, result = xpcall(f, handler, ...)
  if not ok then result = protected.describe(result) end
  return ok, result
end

--- `xpcall` for scripts. Lua runs no hook in a handler that a hook's error set off, so nothing could stop a loop there.
---@param f function
---@param on_error function
function protected.xpcall(f, on_error, ...)
  if type(on_error) ~= "function" then errors.raise("xpcall needs a handler, not %s", errors.show(on_error)) end
  return xpcall(f, function(raised)
    if core.out_of_time() then return raised end
    return on_error(raised)
  end, ...)
end

return protected
