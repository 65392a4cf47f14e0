--- The first thing to run in a mod's state. It gives that state's endpoint, and the services that the host calls.
--- What is in this folder has `debug` and the privileged functions of guest.c, and must hand neither to the mod.
local code, privileged, debug = ...

local own = { debug = debug }
for name, value in pairs(_G) do
  own[name] = value
end

local loaded = { ["runtime.script.mods.sandbox.guest.privileged"] = privileged }

local load_bytecode, environment = load, own
privileged.load_bytecode, privileged.dump = load, string.dump
function own.require(name)
  if not loaded[name] then loaded[name] = assert(load_bytecode(code[name], name, "b", environment))() end
  return loaded[name]
end

--- What is loaded once the mod has run gets these, since the mod may have replaced the library's.
local untouched = setmetatable({
  coroutine = {
    create = coroutine.create,
    resume = coroutine.resume,
    status = coroutine.status,
    yield = coroutine.yield,
  },
  math = { random = math.random },
  string = { sub = string.sub },
  table = { unpack = table.unpack },
}, { __index = own })

function privileged.require_later(name, modules)
  code, environment = modules, untouched
  local module = own.require(name)
  code = nil
  return module
end

own.require("runtime.script.mods.sandbox.guest.library")
local services = own.require("runtime.script.mods.sandbox.guest.services")
code = nil
return own.require("runtime.script.mods.sandbox.guest.endpoint"), services
