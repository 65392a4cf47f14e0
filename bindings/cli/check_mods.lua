--- Plays a folder of mods for a second with no game around them, and lists what goes wrong.
local Loader = require("runtime.script.loading.loader")
local access = require("runtime.script.mods.sandbox.access")
local collections = require("runtime.base.collections")
local modding = require("bindings.cli.modding")
local mote = require("mote")
local paths = require("runtime.script.loading.paths")
local show_warnings = require("bindings.cli.warnings")
local vfs = require("runtime.script.loading.vfs")

local FRAMES, MOST_LOADING_FRAMES, MOST_TRIES = 60, 10000, 32

---@param world mote.World
local function start(world, path)
  (world:preload(path) == "scene" and world.play or world.spawn)(world, path)
end

--- Whether one of the mod's scripts has required this file.
---@param mod mote.Mod
local function is_module(mod, path)
  for _, script in pairs(mod.is_on and mod.loader.latest or {}) do
    for _, each in ipairs(Loader.with_modules(script)) do
      if each ~= script and paths.identity(each.file.path) == paths.identity(path) then return true end
    end
  end
  return false
end

--- Each file in a mod's effects/, and those in its subfolders that look like effects.
---@param mod mote.Mod
---@return string[] paths from there, in order
local function list_effects(mod)
  local names = vfs.list(mod.folder .. "/effects") or {}
  for _, effect in ipairs(mod.world:effects()) do
    local prefix, path = effect:match("^([^:]*):(.*/.*)$")
    names[#names + 1] = prefix == mod.name and path .. ".lua" or nil
  end
  table.sort(names)
  return names
end

--- Starts a mod's effects, and each effect that it edits.
---@param mod mote.Mod
---@param failures string[] is added to
local function start_effects(mod, failures)
  local names, refused = list_effects(mod), {}
  for _, name in ipairs(names) do
    if mod.is_on and name:find("%.lua$") then
      local ok, failure = pcall(start, mod.world, mod.name .. ":" .. name)
      refused[name] = not ok and failure or nil
    end
  end
  for _, name in ipairs(names) do
    if refused[name] and not is_module(mod, mod.folder .. "/effects/" .. name) then
      failures[#failures + 1] = refused[name]
    end
  end
  for _, edit in ipairs(mod.edits) do
    local ok, failure = pcall(start, mod.world, edit.target)
    failures[#failures + 1] = not ok and failure or nil
  end
end

---@param world mote.World
local function run_for_a_second(world)
  for _ = 1, FRAMES do
    world:update(1 / FRAMES)
  end
end

--- The errors that the game's effects have by themselves, perhaps for want of the game. They are no mod's fault.
---@param modded mote.World that has loaded those effects
---@return table<string, true> texts
local function errors_without_mods(modded)
  local world, texts = mote.world { on_error = function() end }, {}
  for name, folder in pairs(modded._mounts) do
    world:mount(name, folder)
  end
  for _, asset in pairs(modded._assets) do
    if asset.path and not asset.owner then pcall(start, world, asset.path) end
  end
  run_for_a_second(world)
  for _, failure in ipairs(world:errors()) do
    texts[tostring(failure)] = true
  end
  world:destroy()
  return texts
end

--- A mod that is slow to load goes on with that in the next updates.
---@param world mote.World
---@param warned table<string, true>
---@param failures (mote.Error|string)[] is added to
local function play(world, call, warned, failures)
  modding.load(world, call, call[1])
  for _ = 1, MOST_LOADING_FRAMES do
    if not world._mods.is_behind then break end
    world:update(0)
  end
  for _, mod in ipairs(world._mods.mods) do
    start_effects(mod, failures)
  end
  for _, signal in ipairs(call.signal or {}) do
    world:signal(signal.name, signal.data)
  end
  run_for_a_second(world)
  show_warnings(world, warned)
  world._mods:take_leave()
  local games_own
  for _, failure in ipairs(world:errors()) do
    local is_in_a_mod = paths.within(call.mods, failure.file)
    games_own = games_own or not is_in_a_mod and errors_without_mods(world)
    if is_in_a_mod or not games_own[tostring(failure)] then failures[#failures + 1] = failure end
  end
end

--- The nodes that stand in for the game's.
---@class mote.StandIns
---@field nodes table<string, boolean> by name; false for one that has been taken away again
---@field latest table<string, string> the name last added for each mod, by its folder
---@field refusals table<string, mote.Error> of mods' tries to change them, by their place

---@param failure mote.Error
local function place_of(failure)
  return ("%s:%d"):format(failure.file, failure.line)
end

--- Adds the first name that a mod looked for in vain before it failed. A mod that goes on to change what it finds was
--- looking for an object of its own, so that node is taken away.
---@param stand_ins mote.StandIns
---@param mod mote.Mod
---@return boolean has_changed
local function change_stand_ins(stand_ins, mod)
  local nodes, latest = stand_ins.nodes, stand_ins.latest[mod.folder]
  if not mod.failure then return false end
  if nodes[latest] and mod.failure.message:find(access.NOT_OWN, 1, true) then
    nodes[latest], stand_ins.refusals[place_of(mod.failure)] = false, mod.failure
    return true
  end
  for _, name in ipairs(mod.missed_names) do
    if nodes[name] == nil then
      nodes[name], stand_ins.latest[mod.folder] = true, name
      return true
    end
  end
  return false
end

--- A mod may look for a node that only the game has. If it then fails, all is played again with a node of that name.
---@param call table with `mods`, and any `mount` and `signal`
---@param warned table<string, true> the warnings that have been shown
---@return (mote.Error|string)[]
---@return table[] mods as `world:mods()` gave them
return function(call, warned)
  local stand_ins, failures, mods = { nodes = {}, latest = {}, refusals = {} }, {}, {}
  for _ = 1, MOST_TRIES do
    local world = mote.world { on_error = function() end }
    for _, name in ipairs(collections.sorted_keys(stand_ins.nodes)) do
      if stand_ins.nodes[name] then world:node { name = name } end
    end
    failures = {}
    local ok, failure = pcall(play, world, call, warned, failures)
    failures[#failures + 1] = not ok and failure or nil
    local tries_again = false
    for _, mod in ipairs(world._mods and world._mods.mods or {}) do
      tries_again = change_stand_ins(stand_ins, mod) or tries_again
    end
    mods = world:mods()
    world:destroy()
    if not tries_again then break end
  end
  for index, failure in ipairs(failures) do
    failures[index] = type(failure) == "table" and stand_ins.refusals[place_of(failure)] or failure
  end
  return failures, mods
end
