--- Notes where a world's objects stand and how its time runs, so that a reload whose hook fails can put them back.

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
  return addresses
end

---@param fx mote.Instance
local function remember_flags(fx)
  local is_hidden, behaviour = fx._core:instance_flags(fx._handle), fx._behaviour
  return { is_hidden = is_hidden, paused = behaviour.paused, time_scale = behaviour.time_scale }
end

---@param fx mote.Instance
local function restore_flags(fx, old)
  local now = remember_flags(fx)
  if now.is_hidden ~= old.is_hidden then fx:set_visible(not old.is_hidden) end
  if now.paused ~= old.paused then (old.paused and fx.pause or fx.resume)(fx) end
  if now.time_scale ~= old.time_scale then fx:set_time_scale(old.time_scale) end
end

---@param world mote.World
---@return fun() restore
return function(world)
  local core, paused, time_scale, places, flags = world._core, world._paused, world._time_scale, {}, {}
  local settings = { core:world_settings() }
  for object, address in pairs(placed_objects(world)) do
    places[object] = { core:save_node(address) }
  end
  for _, fx in pairs(world._instances) do
    flags[fx] = remember_flags(fx)
  end

  return function()
    local addresses, nodes = placed_objects(world), {}
    for handle, node in pairs(world._nodes) do
      nodes[addresses[node]] = handle
    end
    local moved = {}
    for object, address in pairs(addresses) do
      local old, transform, parent = places[object], core:save_node(address)
      if old and parent ~= old[2] then core:set_parent(object._handle, nil) end
      moved[object] = old and (parent ~= old[2] or transform ~= old[1]) and old or nil
      if flags[object] then restore_flags(object, flags[object]) end
    end
    for object, old in pairs(moved) do
      if nodes[old[2] or false] then core:set_parent(object._handle, nodes[old[2]]) end
      core:restore_node(addresses[object], old[1])
    end
    world._paused, world._time_scale = paused, time_scale
    core:set_force(table.unpack(settings, 1, 3))
    core:set_gravity(table.unpack(settings, 4, 6))
    core:set_quality(settings[7])
  end
end
