--- Loads libmote, and turns its results into errors.
local here = (...):match("^(.*)%.")
local ffi = require("ffi")
local jit = require("jit")

-- The build writes this module from mote.h.
ffi.cdef(require(here .. ".header"))
ffi.cdef([[
void *mote_dlopen(const char *path, int flags) __asm__("dlopen");
const char *mote_dlerror(void) __asm__("dlerror");
]])

local library = {}

local NAME = "libmote.so.0"
local RTLD_NOW, RTLD_DEEPBIND = 2, 8

--- A game may carry its own: in its folder, or beside that, its .love file or its fused program.
local function locate()
  for _, folder in ipairs { love.filesystem.getSource(), love.filesystem.getSourceBaseDirectory() } do
    local path = folder .. "/" .. NAME
    local file = io.open(path, "rb")
    if file then
      file:close()
      return path
    end
  end
  return NAME
end

--- LuaJIT has functions with the names of Lua 5.4's, and would be given libmote's calls to them. RTLD_DEEPBIND makes
--- the library prefer what it was linked with, and `ffi.load` then finds it already loaded.
local function open()
  -- Looking up a symbol clears the last error, so this one is looked up first.
  local path, last_error = locate(), ffi.C.mote_dlerror
  if ffi.C.mote_dlopen(path, RTLD_NOW + RTLD_DEEPBIND) == nil then
    local advice = "mote: %s. Install mote, or put %s beside the game or on LD_LIBRARY_PATH"
    error(advice:format(ffi.string(last_error()), NAME), 0)
  end
  return ffi.load(path)
end

local C = open()
library.C = C

local OWN_FILES = debug.getinfo(1, "S").source:match("^(.*)/")

--- Raises at the line of the game's own call.
---@param message string
function library.fail(message)
  local level = 2
  while (debug.getinfo(level, "S") or { source = "" }).source:sub(1, #OWN_FILES) == OWN_FILES do
    level = level + 1
  end
  error(message, level)
end

---@param name string of a function that gives a MoteResult
---@return ffi.cdata*
function library.try(name, ...)
  local result = C[name](...)
  return result
end
-- Compiled code must not call C that calls back, as the file reader does.
jit.off(library.try)

---@param name string
function library.call(name, ...)
  local ran, result = pcall(library.try, name, ...)
  if not ran then library.fail(name .. ": " .. tostring(result):gsub("^.-:%d+: ", "")) end
  if result ~= C.MOTE_SUCCESS then library.fail(ffi.string(C.mote_last_error())) end
end

local held = {} -- luacheck: ignore 241

--- The same, with something that an argument points into, which the collector cannot see for itself.
---@param memory any
---@param name string
function library.call_holding(memory, name, ...)
  held[1] = memory
  library.call(name, ...)
  held[1] = nil
end

return library
