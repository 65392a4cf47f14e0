--- A world's calls for mounts and mods.
local ModManager = require("runtime.script.mods.manager")
local catalogue = require("runtime.script.loading.catalogue")
local collections = require("runtime.base.collections")
local errors = require("runtime.base.errors")
local manifest = require("runtime.script.mods.manifest")
local paths = require("runtime.script.loading.paths")
local plain = require("runtime.script.mods.sandbox.copy_data")
local settings = require("runtime.script.mods.settings")
local types = require("runtime.effect.schema.types")
local vfs = require("runtime.script.loading.vfs")

local methods = {}

local PATH, NAME = types.path {}, types.string {}

---@param world mote.World
local function check_alive(world)
  if world._destroyed then errors.raise("this world has been destroyed") end
end

--- Beside the calling script, or else in the working folder.
local function find_folder(call, written)
  local beside, here = paths.from_caller(types.argument(call, "the folder", PATH, written)), paths.beside(nil, written)
  local path = not vfs.list(beside) and vfs.list(here) and here or beside
  return path == "" and "." or path
end

--- Lets `name .. ":fire"` stand for fire.lua in a folder, for the game and for its mods.
---@param world mote.World
---@param name string
---@param folder string
function methods.mount(world, name, folder)
  check_alive(world)
  types.argument("mount", "the name", manifest.NAME, name)
  local manager = world._mods
  if manager and manager.named[name] and not world._mounts[name] then
    errors.raise("mount: a mod has the name %s", errors.show(name))
  end
  world._mounts[name] = find_folder("mount", folder)
  if not manager then return end
  for _, mod in ipairs(manager.mods) do
    if mod.awaited_mount == name and not mod.is_on then
      mod.awaited_mount, mod.failure, manager.is_unsettled = nil, nil, true
    end
  end
  manager:settle()
end

--- In the order of loading.
---@param world mote.World
---@return table[]
function methods.mods(world)
  check_alive(world)
  return world._mods and world._mods:list() or {}
end

--- Loads each mod in a folder that is not yet known, and gives what `mods` does.
---@param world mote.World
---@param folder string
---@param given? table total_time, and for each mod: time, load_time, memory, particles, instances, gpu_memory
function methods.load_mods(world, folder, given)
  check_alive(world)
  folder = find_folder("load_mods", folder)
  local budget = collections.copy(types.options("load_mods", ModManager.BUDGET, given))
  budget.loads_at_once = given ~= nil and given.load_time ~= nil
  local manager = world._mods or ModManager.new(world)
  manager:discover(folder, budget)
  manager:settle()
  return manager:list()
end

--- A game may pass any name that `mods` has listed. This gives nil for one that only looks like a mod.
---@param world mote.World
---@return mote.Mod?
local function find_mod(world, call, name)
  check_alive(world)
  local named = world._mods and world._mods.named or {}
  if named[types.argument(call, "the name", NAME, name)] then return named[name] end
  if world._mods and world._mods:has_refused(name) then return nil end
  return errors.raise("%s: there is no mod %s%s", call, errors.show(name), errors.suggest(name, named))
end

--- Frees all that it made, and brings back what it replaced or patched.
---@param world mote.World
---@param name string
function methods.unload_mod(world, name)
  local mod = find_mod(world, "unload_mod", name)
  if not mod then return end
  world._log:forget_run_errors(mod)
  mod.manager:take_leave(mod)
  mod.is_wanted, mod.failure = false, nil
  mod:turn_off()
  mod.manager:settle()
end

--- Loads afresh a mod that is off. An `on_error` that asks for this would try a broken one for ever, so a mod that
--- fails while mods are being loaded stays off.
---@param world mote.World
---@param name string
---@return boolean is_on
function methods.load_mod(world, name)
  local mod = find_mod(world, "load_mod", name)
  if not mod then return false end
  local tried = mod.manager.tried[mod]
  mod.is_wanted, mod.failure, mod.manager.is_unsettled = true, tried ~= true and tried or nil, true
  mod.manager:settle()
  return mod.is_on == true
end

--- Overrides some of a mod's settings, whether or not it has been loaded. A mod that is on runs its `on_load` again.
---@param world mote.World
---@param name string
---@param given table<string, any>
function methods.set_mod_settings(world, name, given)
  check_alive(world)
  types.argument("set_mod_settings", "the name", manifest.NAME, name)
  local mod = world._mods and world._mods.named[name]
  if not (settings.override(world, name, given, mod and mod.manifest) and mod) then return end
  mod.has_new_settings, mod.manager.is_unsettled = true, true
  mod.manager:settle()
end

--- The names of the effects in the mounts and in the mods that are on, in order.
---@param world mote.World
---@return string[]
function methods.effects(world)
  check_alive(world)
  return catalogue(world)
end

--- Call before the world is destroyed. Mods run their `on_unload`, and the game hears what they send.
---@param world mote.World
function methods.take_leave(world)
  if world._mods and world._mods:take_leave() then world._mods:deliver_last() end
end

--- Calls each mod's `on_signal`, with a copy of the data.
---@param world mote.World
---@param name string
---@param data? table
function methods.signal(world, name, data)
  check_alive(world)
  name, data = types.argument("signal", "the name", NAME, name), plain("signal", data)
  if world._mods then world._mods:signal(name, data) end
end

return methods
