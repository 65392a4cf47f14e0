--- A world's calls for mounts and mods.
local Roster = require("runtime.script.mods.manager")
local disk = require("runtime.script.loading.vfs")
local field = require("runtime.effect.schema.types")
local manifest = require("runtime.script.mods.manifest")
local paths = require("runtime.script.loading.paths")
local plain = require("runtime.script.mods.sandbox.copy_data")
local problem = require("runtime.base.errors")

local methods = {}

local PATH, NAME = field.path {}, field.string {}

---@param world mote.World
local function check_alive(world)
  if world._destroyed then problem.raise("this world has been destroyed") end
end

--- Beside the calling script, or else in the working folder.
local function find_folder(call, written)
  local beside, here = paths.from_caller(field.argument(call, "the folder", PATH, written)), paths.beside(nil, written)
  local path = not disk.list(beside) and disk.list(here) and here or beside
  return path == "" and "." or path
end

--- Lets `name .. ":fire"` stand for fire.lua in a folder, for the game and for its mods.
---@param world mote.World
---@param name string
---@param folder string
function methods.mount(world, name, folder)
  check_alive(world)
  field.argument("mount", "the name", manifest.NAME, name)
  local roster = world._mods
  if roster and roster.named[name] and not world._mounts[name] then
    problem.raise("mount: a mod has the name %s", problem.show(name))
  end
  world._mounts[name] = find_folder("mount", folder)
  if not roster then return end
  for _, mod in ipairs(roster.mods) do
    if mod.awaited_mount == name then
      mod.awaited_mount, mod.failure, roster.is_unsettled = nil, nil, true
    end
  end
  roster:settle()
end

--- In the order of loading.
---@param world mote.World
---@return { name: string, version: string?, enabled: boolean, error: string?, conflicts: string[] }[]
function methods.mods(world)
  check_alive(world)
  return world._mods and world._mods:list() or {}
end

--- Loads each mod in a folder that is not yet known, and gives what `mods` does.
---@param world mote.World
---@param folder string
---@param budget? table for each: time, load_time, memory, particles, instances, gpu_memory
function methods.load_mods(world, folder, budget)
  check_alive(world)
  folder, budget = find_folder("load_mods", folder), field.options("load_mods", Roster.BUDGET, budget)
  local roster = world._mods or Roster.new(world)
  roster:discover(folder, budget)
  world._mods = roster
  roster:settle()
  return roster:list()
end

---@param world mote.World
---@return mote.Mod
local function find_mod(world, call, name)
  check_alive(world)
  local named = world._mods and world._mods.named or {}
  return named[field.argument(call, "the name", NAME, name)]
    or problem.raise("%s: there is no mod %s%s", call, problem.show(name), problem.suggest(name, named))
end

--- Frees all that it made, and brings back what it replaced or patched.
---@param world mote.World
---@param name string
function methods.unload_mod(world, name)
  local mod = find_mod(world, "unload_mod", name)
  mod.is_wanted, mod.failure = false, nil
  world._log:forget_run_errors(mod)
  mod:turn_off()
  mod.roster:settle()
end

--- Loads afresh a mod that is off. An `on_error` that asks for this would try a broken one for ever, so a mod that
--- fails while mods are being loaded stays off.
---@param world mote.World
---@param name string
---@return boolean is_on
function methods.load_mod(world, name)
  local mod = find_mod(world, "load_mod", name)
  local tried = mod.roster.tried[mod]
  mod.is_wanted, mod.failure, mod.roster.is_unsettled = true, tried ~= true and tried or nil, true
  mod.roster:settle()
  return mod.is_on == true
end

--- Calls each mod's `on_signal`, with a copy of the data.
---@param world mote.World
---@param name string
---@param data? table
function methods.signal(world, name, data)
  check_alive(world)
  name, data = field.argument("signal", "the name", NAME, name), plain("signal", data)
  if world._mods then world._mods:signal(name, data) end
end

return methods
