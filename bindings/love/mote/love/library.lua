--- Loads libmote, and turns its results into errors.
local here = (...):match("^(.*)%.")
local ffi = require("ffi")
local jit = require("jit")

-- The build writes this module from mote.h.
ffi.cdef(require(here .. ".header"))
ffi.cdef([[
int mote_widen(unsigned code_page, uint32_t flags, const char *text, int bytes, uint16_t *wide, int room)
  __asm__("MultiByteToWideChar");
void *mote_load_library(const uint16_t *path) __asm__("LoadLibraryW");
]])

local library = {}

local IS_WINDOWS = jit.os == "Windows"
local NAME = IS_WINDOWS and "libmote.dll" or "libmote.so.0"
local UTF8 = 65001

--- LÖVE's paths are UTF-8, which LuaJIT cannot open on Windows. There a DLL that is loaded is then found by its name.
---@param path string
---@return string? name for `ffi.load`, or nil if no library is there
local function look_at(path)
  if IS_WINDOWS then
    local wide = ffi.new("uint16_t[?]", #path + 1)
    ffi.C.mote_widen(UTF8, 0, path:gsub("/", "\\"), -1, wide, #path + 1)
    return ffi.C.mote_load_library(wide) ~= nil and NAME or nil
  end
  local file = io.open(path, "rb")
  return file and file:close() and path or nil
end

--- A game may carry its own: in its folder, or beside that, its .love file or its fused program.
local function open()
  local name = look_at(love.filesystem.getSource() .. "/" .. NAME)
    or look_at(love.filesystem.getSourceBaseDirectory() .. "/" .. NAME)
  local opened, result = pcall(ffi.load, name or NAME)
  if opened then return result end
  local advice = "mote: %s. Install mote, or put %s beside the game or on %s"
  error(advice:format(tostring(result):gsub("[.%s]+$", ""), NAME, IS_WINDOWS and "PATH" or "LD_LIBRARY_PATH"), 0)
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
