--- Lua's globals in a page. A script may come from a stranger's link, so they have no way out of mote, and none round
--- the watchdog.
local core = require("runtime.script.native.core")

local debug, load, setmetatable, xpcall = debug, load, setmetatable, xpcall

local OWN_CHUNK = "^=%[mote%]"

--- Only mote may load bytecode, or name a chunk as its own.
local function load_text(chunk, name, mode, ...)
  local caller = debug.getinfo(2, "S")
  if caller and caller.source:find(OWN_CHUNK) and mode then return load(chunk, name, mode, ...) end
  if type(name) == "string" and name:find(OWN_CHUNK) then name = nil end
  return load(chunk, name, "t", ...)
end

local function set_plain_metatable(value, metatable)
  if type(metatable) == "table" and rawget(metatable, "__gc") ~= nil then
    error("a script in a page cannot use __gc, since nothing could stop a loop there", 2)
  end
  return setmetatable(value, metatable)
end

local function stoppable_xpcall(f, handler, ...)
  return xpcall(f, function(raised)
    if core.out_of_time() then return raised end
    return handler(raised)
  end, ...)
end

local function write_error(_, text)
  print(text)
end

---@param native mote.web.Native
---@param loaded table<string, any>
return function(native, loaded)
  -- mote's own files share an environment, which scripts cannot see.
  local own, globals =
    _ENV, --[[@as table]]
    _G --[[@as table]]
  own.debug, own.setmetatable, own.xpcall, own.io = debug, setmetatable, xpcall, { stderr = { write = write_error } }
  globals.debug, globals.setmetatable, globals.xpcall =
    { traceback = debug.traceback }, set_plain_metatable, stoppable_xpcall
  globals.load, globals.dofile, globals.loadfile = load_text, nil, nil
  globals.os = { clock = core.thread_clock, time = native.calendar_seconds }
  loaded.debug, loaded.os = globals.debug, globals.os
  own.package = { config = "/", path = "", cpath = "", loaded = loaded, preload = {}, searchpath = function() end }
  function globals.require(name)
    return loaded[name] or error(("module '%s' not found"):format(name), 2)
  end
end
