--- Notes where a world's objects stand, what they are set to, and how its time runs, so that a reload whose hook fails
--- can put them back.
local groups = require("runtime.script.groups")
local fog = require("runtime.script.host.fog")
local instance = require("runtime.script.instance")
local light = require("runtime.script.light")
local prop = require("runtime.script.prop")
local protected = require("runtime.script.hooks.protected")
local tree = require("runtime.script.nested.tree")
local world_physics = require("runtime.script.world_physics")

---@param world mote.World
---@return table<table, lightuserdata> addresses of the objects that have a transform
local function placed_objects(world)
  local addresses = {}
  for _, all in ipairs { world._nodes, world._instances, world._props or {}, world._lights or {} } do
    for key, value in pairs(all) do
      ---@type any
      local object = value == true and key or value
      addresses[object] = world._core:node_address(object._handle)
    end
  end
  for each in pairs(world._world_physics) do
    addresses[each] = world._core:surrounding_address(each._handle)
  end
  return addresses
end

---@param world mote.World
---@param object table
---@param parent? integer
local function set_parent(world, object, parent)
  if world._world_physics[object] then return world._core:surrounding_attach(object._handle, parent) end
  world._core:set_parent(object._handle, parent)
end

---@param fx mote.Instance
---@return fun() restore
local function remember_instance(fx)
  local was_hidden, was_paused, old_scale = tree.own_settings(fx)
  local restore_bindings, tint = instance.remember_bindings(fx), fx._tint
  return function()
    restore_bindings()
    local is_hidden, is_paused, time_scale = tree.own_settings(fx)
    if is_hidden ~= was_hidden then fx:set_visible(not was_hidden) end
    if is_paused ~= was_paused then (was_paused and fx.pause or fx.resume)(fx) end
    if time_scale ~= old_scale then fx:set_time_scale(old_scale) end
    if fx._tint ~= tint then fx:set_tint(tint) end
  end
end

---@param world mote.World
---@return table<table, fun()> restorers by object
local function remember_objects(world)
  local restorers = {}
  for _, fx in pairs(world._instances) do
    restorers[fx] = remember_instance(fx)
  end
  for each in pairs(world._props or {}) do
    restorers[each] = prop.remember(each)
  end
  for each in pairs(world._lights or {}) do
    restorers[each] = light.remember(each)
  end
  for each in pairs(world._world_physics) do
    restorers[each] = world_physics.remember(each)
  end
  return restorers
end

---@param world mote.World
---@return fun(asset: mote.Asset) restore its errors are that asset's
return function(world)
  local core, paused, time_scale, places = world._core, world._paused, world._time_scale, {}
  local settings, saved_groups, restorers = { core:world_settings() }, groups.save(world), remember_objects(world)
  local old_fog = world._fog
  for object, address in pairs(placed_objects(world)) do
    places[object] = { core:save_node(address) }
  end

  return function(asset)
    local addresses, nodes = placed_objects(world), {}
    for _, parents in ipairs { world._nodes, world._instances } do
      for handle, node in pairs(parents) do
        nodes[addresses[node]] = handle
      end
    end
    local moved = {}
    for object, address in pairs(addresses) do
      local old, transform, parent = places[object], core:save_node(address)
      if old then
        if parent ~= old[2] then set_parent(world, object, nil) end
        moved[object] = (parent ~= old[2] or transform ~= old[1]) and old or nil
      end
    end
    for object, old in pairs(moved) do
      if nodes[old[2] or false] then set_parent(world, object, nodes[old[2]]) end
      core:restore_node(addresses[object], old[1])
    end
    world._paused, world._time_scale = paused, time_scale
    groups.restore(world, saved_groups)
    core:set_force(table.unpack(settings, 1, 3))
    core:set_gravity(table.unpack(settings, 4, 6))
    core:set_quality(settings[7])
    fog.apply(world, old_fog)
    for object, restore in pairs(restorers) do
      if addresses[object] then
        local ok, failure = protected.try(restore)
        if not ok then world._log:add(failure, asset) end
      end
    end
  end
end
