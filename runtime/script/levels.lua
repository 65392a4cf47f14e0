--- A world's calls for the end of a level: `clear` and `unload`.
local Asset = require("runtime.script.loading.asset")
local Dropped = require("runtime.script.loading.dropped")
local Scope = require("runtime.script.hooks.scope")
local collections = require("runtime.base.collections")
local errors = require("runtime.base.errors")
local events = require("runtime.script.hooks.events")
local instance = require("runtime.script.instance")
local listener = require("runtime.script.hooks.listener")
local missing_files = require("runtime.script.loading.missing_files")
local named_source = require("runtime.script.loading.named_source")
local preloading = require("runtime.script.loading.preloading")

local levels = {}

local NONE = {}

---@class mote.World
---@field _clearing? table<mote.Asset, true> while `clear` ends objects: the assets to look at once that is over

---@param world mote.World
local function check_alive(world)
  if world._destroyed then errors.raise("this world has been destroyed") end
end

--- All that a mod has made, with what is nested in its instances, and what their `on_start` has made.
---@param world mote.World
---@return table<mote.Owned, true>
local function of_mods(world)
  local found = {}
  local function add(object)
    if found[object] or object._link and not found[object._link.owner] then return end
    found[object] = true
    local behaviour = object._behaviour and object._behaviour.owner == object and object._behaviour or NONE
    for _, child in ipairs(object._nested or NONE) do
      add(child)
    end
    for _, scope in ipairs { behaviour.scope or NONE, behaviour.later_scope or NONE } do
      for member in pairs(scope.members or NONE) do
        add(member)
      end
    end
  end
  for _, mod in ipairs(world._mods and world._mods.mods or NONE) do
    for object in pairs(mod.ownership and mod.ownership.made or NONE) do
      add(object)
    end
  end
  return found
end

--- An instance that is nested ends with its owner. Ending one object may end others, which a traversal allows.
---@param all table whose keys or values are the objects
---@param destroy? function quicker than their own method
local function end_all(all, destroy)
  for key, value in pairs(all) do
    local object = value == true and key or value
    if not object._link then (destroy or object.destroy)(object) end
  end
end

--- The same where some stay. The places that those of the next level get then depend on the order, so it is by age.
---@param all table
---@param spared table<mote.Owned, true>
local function end_all_but(all, spared)
  local keys = {}
  for key, value in pairs(all) do
    local object = value == true and key or value
    if not (spared[object] or object._link) then keys[object._serial] = key end
  end
  for _, serial in ipairs(collections.sorted_keys(keys)) do
    local key = keys[serial]
    local object = all[key] == true and key or all[key]
    if object then object:destroy() end
  end
end

---@param world mote.World
---@return table<mote.Asset, true> those that have lost a user
local function end_objects(world)
  local spared, assets = of_mods(world), {}
  local _ <close> = setmetatable({}, {
    __close = function()
      world._clearing = nil
    end,
  })
  world._clearing = assets
  for _, all in ipairs {
    world._instances,
    world._props or NONE,
    world._lights or NONE,
    world._world_physics,
    world._nodes,
  } do
    if next(spared) then
      end_all_but(all, spared)
    else
      end_all(all, all == world._instances and instance.destroy or nil)
    end
  end
  return assets
end

--- Ends every instance, prop, light, force, collider and node of the game's, and the events that those have sent.
---@param world mote.World
function levels.clear(world)
  check_alive(world)
  for _, asset in ipairs(collections.sorted_keys(end_objects(world), collections.ascending("serial"))) do
    asset:unload_if_idle()
  end
  events.forget_ended(world)
  for _, each in ipairs(listener.append_all(world._listeners, {})) do
    local behaviour = each._behaviour
    if behaviour and not (behaviour.alive or behaviour.is_scene or Scope.maker_of(each)) then each:cancel() end
  end
  missing_files.prune(world)
  world._unused:end_level()
end

--- Frees an effect or a scene, unless it is being played.
---@param world mote.World
---@param source string|mote.Effect|mote.SceneDefinition
---@return boolean is_unloaded
function levels.unload(world, source)
  check_alive(world)
  source = named_source(world, "unload", source)
  if type(source) ~= "string" and not Asset.kind_of(source) then
    errors.raise("unload: needs a file's path or a mote.effect { ... }, not %s", errors.show(source))
  end
  local key = Asset.key_of(source)
  local asset, dropped = world._assets[key], Dropped.find(world, key)
  if asset and not world._unused:unload(asset) then return false end
  if dropped then dropped:forget() end
  preloading.cancel(world, source)
  world._log:forget_load_errors(key)
  return true
end

return levels
