--- Lists and numbers all that a snapshot will hold.
local Dropped = require("runtime.script.loading.dropped")
local errors = require("runtime.base.errors")
local listener = require("runtime.script.hooks.listener")
local nested = require("runtime.script.snapshot.nested")
local tasks = require("runtime.script.snapshot.tasks")

local function oldest_first(a, b)
  return (a._serial or a._behaviour.serial) < (b._serial or b._behaviour.serial)
end

---@param all table whose keys or values are the objects
local function listed(all)
  local list = {}
  for key, value in pairs(all or {}) do
    list[#list + 1] = value == true and key or value
  end
  table.sort(list, oldest_first)
  return list
end

---@param script mote.Script
---@param effect mote.Effect
local function has_made(script, effect)
  for _, each in ipairs(script.effects) do
    if each == effect then return true end
  end
  return false
end

--- The effects that have files or are written in scripts, in the order that they are simulated, and the scenes that have. An effect that a mod made
--- in a hook is left out, since no mod may keep the game from saving.
---@param saving mote.Saving
local function find_assets(saving)
  local world = saving.world
  local by_handle, effects, scenes = {}, {}, {}
  local owners = nested.owners(world)
  for _, asset in pairs(world._assets) do
    local made = asset.current.value.place
    local script = made and next(asset.users) and saving.scripts[saving.script_numbers["@" .. made.file] or false]
    local is_in_script = script and (not asset.owner or has_made(script, asset.source))
    if asset.handle and not (asset.path or asset.owner or is_in_script or owners[asset]) and next(asset.users) then
      local where = made and (" at %s:%d"):format(made.file, made.line) or ""
      errors.raise("save: the effect that was made%s has no file: return it from one, and spawn it by its path", where)
    end
    if asset.handle then by_handle[asset.handle] = (asset.path or is_in_script) and asset or nil end
    for behaviour in pairs(asset.path and not asset.handle and asset.users or {}) do
      scenes[behaviour.owner] = true
    end
  end
  for key in pairs(world._dropped) do
    local dropped = Dropped.find(world, key)
    if dropped and dropped.handle then by_handle[dropped.handle] = dropped end
  end
  for asset in pairs(owners) do
    local top = asset
    while owners[top] do
      top = owners[top]
    end
    by_handle[asset.handle] = by_handle[top.handle] and asset or nil
  end
  for _, handle in ipairs(world._core:list_effects()) do
    effects[#effects + 1] = by_handle[handle]
  end
  return effects, listed(scenes)
end

--- Numbers the objects, oldest first.
---@param saving mote.Saving
---@param lists table[][]
local function number_all(saving, lists)
  local all = {}
  for _, list in ipairs(lists) do
    table.move(list, 1, #list, #all + 1, all)
  end
  for number, object in ipairs(listed(all)) do
    local behaviour = object._behaviour and object._behaviour.owner == object and object._behaviour or {}
    saving.numbers[object] = number
    if behaviour.scope then saving.owners[behaviour.scope] = behaviour end
    if behaviour.later_scope then saving.owners[behaviour.later_scope] = behaviour end
  end
  for handle, node in pairs(saving.world._nodes) do
    saving.nodes[saving.core:node_address(handle)] = node
  end
end

--- Those that have no place in the snapshot are left out, as is a task of a scene that has no file.
---@param list (mote.Task|mote.Listener)[]
---@param saved_owners table<table, true>
local function of_saved(list, saved_owners)
  local kept = {}
  for _, each in ipairs(listed(list)) do
    local behaviour = each._behaviour or listener.ORPHAN
    kept[#kept + 1] = (saved_owners[behaviour.owner] or not behaviour.alive) and each or nil
  end
  return kept
end

--- All that the snapshot will hold, in lists by the names that it has for them.
---@param saving mote.Saving
---@return table<string, any[]>
return function(saving)
  local world, effects, scenes = saving.world, find_assets(saving)
  local all = { effects = effects, scenes = scenes, instances = {}, mods = {} }
  all.nodes, all.props, all.lights = listed(world._nodes), listed(world._props), listed(world._lights)
  all.world_physics = listed(world._world_physics)
  local owners = {}
  for _, asset in ipairs(effects) do
    for behaviour in pairs(asset.users) do
      all.instances[#all.instances + 1], owners[behaviour.owner] = behaviour.owner, true
    end
  end
  table.sort(all.instances, oldest_first)
  for _, scene in ipairs(scenes) do
    owners[scene] = true
  end
  for index, mod in ipairs(saving.mods) do
    all.mods[index], owners[mod.handle] = mod.handle, true
  end
  local started, listeners = tasks.find(world, saving.script_numbers, saving.mods)
  all.tasks, all.listeners = of_saved(started, owners), of_saved(listeners, owners)
  number_all(
    saving,
    { all.nodes, all.props, all.lights, all.world_physics, all.instances, scenes, all.mods, all.tasks, all.listeners }
  )
  return all
end
