--- The first thing to run in a mod's state. It gives that state's port, and the services that the host calls.
--- What is in this folder has `debug` and the powers of sandbox_guest.c, and must hand neither to the mod.
local code, powers, debug = ...

local own = { debug = debug }
for name, value in pairs(_G) do
  own[name] = value
end

local loaded = { ["bindings.lua.mote.mods.guest.powers"] = powers }

local load_bytecode = load
function own.require(name)
  if not loaded[name] then loaded[name] = assert(load_bytecode(code[name], name, "b", own))() end
  return loaded[name]
end

own.require("bindings.lua.mote.mods.guest.library")
local services = own.require("bindings.lua.mote.mods.guest.services")
code = nil
return own.require("bindings.lua.mote.mods.guest.port"), services
