--- `world:save`. contents.lua says what it writes.
local Scope = require("runtime.script.hooks.scope")
local collections = require("runtime.base.collections")
local errors = require("runtime.base.errors")
local format = require("runtime.script.snapshot.format")
local layout = require("runtime.effect.layout")
local locations = require("runtime.script.snapshot.locations")
local mods = require("runtime.script.snapshot.mods")
local state = require("runtime.script.snapshot.state")

---@class mote.Saving
---@field world mote.World
---@field core mote.core.World
---@field numbers table<table, integer> of the objects
---@field owners table<mote.Scope, integer>
---@field nodes table<lightuserdata, mote.Node>
---@field mods mote.Mod[]
---@field packer mote.Packer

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

---@param saving mote.Saving
local function place(saving, address, into)
  local transform, parent = saving.core:save_node(address)
  into.transform, into.parent = transform, saving.numbers[saving.nodes[parent]]
  return into
end

---@param saving mote.Saving
local function save_object(saving, object, address, into)
  into.number, into.name, into.owner = saving.numbers[object], object._name, saving.owners[object._scope]
  into.maker = (Scope.maker_of(object) or {}).name
  return place(saving, address or saving.core:node_address(object._handle), into)
end

--- Parents first.
---@param saving mote.Saving
---@param nodes mote.Node[]
local function save_nodes(saving, nodes)
  local saved, children = {}, {}
  for _, node in ipairs(nodes) do
    local each = save_object(saving, node, nil, {})
    if each.parent then children[each.parent] = children[each.parent] or {} end
    table.insert(each.parent and children[each.parent] or saved, each)
  end
  for _, each in ipairs(saved) do
    table.move(children[each.number] or {}, 1, #(children[each.number] or {}), #saved + 1, saved)
  end
  return saved
end

--- From checked values back to what a script would write.
---@param saving mote.Saving
---@param reference? mote.ResourceReference
local function save_settings(saving, checked, reference)
  local settings = {}
  for index, name in ipairs(collections.sorted_keys(checked)) do
    local value, setting = checked[name], { name = name }
    if type(value) == "table" then value = value.value or value end
    if type(value) ~= "table" or value[1] then
      setting.value = value
    elseif value.numbers then
      setting.value = value.size == 1 and value.numbers[1] or value.numbers
    elseif value.grid then
      setting.field = saving.packer:add(value.grid)[1]
    else
      setting.file = locations.of(assert(reference):path())
    end
    settings[index] = setting
  end
  return settings
end

---@param saving mote.Saving
---@param object mote.Prop|mote.Light
---@param description mote.PropDescription|mote.LightSettings
---@param reference? mote.ResourceReference
local function save_shown(saving, object, description, reference)
  local options = {}
  for name, value in pairs(description) do
    if name ~= "visible" then options[name] = value end
  end
  local settings = save_settings(saving, options, reference)
  return save_object(saving, object, nil, { visible = description.visible, settings = settings })
end

---@param saving mote.Saving
---@param each mote.Surrounding
local function save_surrounding(saving, each)
  local saved = { kind = each._module.name, settings = save_settings(saving, each._fields, each._reference) }
  return save_object(saving, each, saving.core:surrounding_address(each._handle), saved)
end

---@param saving mote.Saving
---@param fx mote.Instance
local function save_instance(saving, fx, effect)
  local core, behaviour = saving.core, fx._behaviour
  local definition = behaviour.asset.current.plan.definition
  local saved = {
    effect = effect,
    once = fx._once == true,
    finishing = fx._finishing,
    bounds = core:save_bounds(fx._handle),
    paused = behaviour.paused == true,
    time_scale = behaviour.time_scale,
    state = saving.packer:add(fx.state) or false,
    mod_states = mods.save_states(saving, fx),
    params = {},
    bindings = {},
    attachments = {},
  }
  saved.bytes, saved.row = core:save_instance(fx._handle)
  for _, name in ipairs(collections.sorted_keys(definition.params)) do
    local param = definition.params[name]
    local x, y, z, w, is_set = core:param(fx._handle, param.index)
    if is_set then
      table.insert(saved.params, { name = name, is_number = param.kind == "number", value = { x, y, z, w } })
    end
  end
  for _, name in ipairs(collections.sorted_keys(fx._nodes or {})) do
    local node = saving.numbers[fx._nodes[name]]
    if node then table.insert(saved.bindings, { name = name, node = node }) end
  end
  for index, emitter in ipairs(definition.emitters) do
    local address = core:emitter_address(fx._handle, index - 1)
    if address then table.insert(saved.attachments, place(saving, address, { key = emitter.key })) end
  end
  return save_object(saving, fx, nil, saved)
end

---@param saving mote.Saving
---@param asset mote.Asset
local function save_effect(saving, asset)
  local saved = {
    file = asset.owner and mods.save_location(asset) or locations.of(asset.path),
    mod = asset.owner and asset.owner.name,
    free_rows = saving.core:list_free_rows(asset.handle),
    emitters = {},
  }
  local plan = asset.current.plan --[[@as mote.Plan]]
  for index, emitter in ipairs(next(asset.users) and plan.definition.emitters or {}) do
    local each = layout.describe(plan.emitters[index].layout)
    each.key, each.bytes = emitter.key, saving.core:save_batch(asset.handle, index - 1)
    saved.emitters[index] = each
  end
  return saved
end

--- The effects that have files, in the order that they are simulated, and the scenes that have. A mod's effect with no
--- file is left out, since no mod may keep the game from saving.
---@param world mote.World
local function find_assets(world)
  local by_handle, effects, scenes = {}, {}, {}
  for _, asset in pairs(world._assets) do
    if asset.handle and not (asset.path or asset.owner) and next(asset.users) then
      local made = asset.current.value.place
      local where = made and (" at %s:%d"):format(made.file, made.line) or ""
      errors.raise("save: the effect that was made%s has no file: return it from one, and spawn it by its path", where)
    end
    if asset.handle then by_handle[asset.handle] = asset.path and asset end
    for behaviour in pairs(asset.path and not asset.handle and asset.users or {}) do
      scenes[behaviour.owner] = true
    end
  end
  for _, handle in ipairs(world._core:list_effects()) do
    effects[#effects + 1] = by_handle[handle]
  end
  return effects, listed(scenes)
end

---@param world mote.World
---@param lists table[][]
---@return mote.Saving
local function begin(world, lists)
  local all, saving = {}, { world = world, core = world._core, numbers = {}, owners = {}, nodes = {} }
  for _, list in ipairs(lists) do
    table.move(list, 1, #list, #all + 1, all)
  end
  for number, object in ipairs(listed(all)) do
    saving.numbers[object] = number
    if object._behaviour and object._behaviour.scope then saving.owners[object._behaviour.scope] = number end
  end
  for handle, node in pairs(world._nodes) do
    saving.nodes[world._core:node_address(handle)] = node
  end
  saving.packer = state.packer(world, saving.numbers)
  return saving
end

---@param world mote.World
---@return string
return function(world)
  local effects, scenes = find_assets(world)
  local nodes, props, instances, handles = listed(world._nodes), listed(world._props), {}, {}
  for _, fx in ipairs(listed(world._instances)) do
    instances[#instances + 1] = fx._behaviour.asset.path and fx
  end
  local running = mods.running(world)
  for index, mod in ipairs(running) do
    handles[index] = mod.handle
  end
  local lights, world_physics = listed(world._lights), listed(world._world_physics)
  local saving = begin(world, { nodes, props, lights, world_physics, instances, scenes, handles })
  saving.mods = running
  ---@type table<string, any>
  local saved = { world = saving.core:save_world(), paused = world._paused == true, time_scale = world._time_scale }
  for _, sort in ipairs { "props", "lights", "forces", "colliders", "effects", "instances", "scenes", "events" } do
    saved[sort] = {}
  end

  saved.nodes = save_nodes(saving, nodes)
  for index, prop in ipairs(props) do
    saved.props[index] = save_shown(saving, prop, prop._description, prop._reference)
  end
  for index, light in ipairs(lights) do
    saved.lights[index] = save_shown(saving, light, light._settings)
  end
  for _, each in ipairs(world_physics) do
    table.insert(saved[each._category], save_surrounding(saving, each))
  end
  local effect_numbers = {}
  for index, asset in ipairs(effects) do
    saved.effects[index], effect_numbers[asset] = save_effect(saving, asset), index
  end
  for index, fx in ipairs(instances) do
    saved.instances[index] = save_instance(saving, fx, effect_numbers[fx._behaviour.asset])
  end
  for index, scene in ipairs(scenes) do
    local file = locations.of(scene._behaviour.asset.path)
    saved.scenes[index] =
      { number = saving.numbers[scene], file = file, state = saving.packer:add(scene.state) or false }
  end
  for index, handle in ipairs(handles) do
    saved.mods = saved.mods or {}
    saved.mods[index] =
      { number = saving.numbers[handle], name = handle.name, mod_states = mods.save_states(saving, handle) }
  end
  for index = 1, math.maxinteger do
    local bytes, handle = saving.core:save_event(index)
    if not bytes then break end
    local sender = saving.numbers[world._instances[handle]]
    if sender then table.insert(saved.events, { instance = sender, bytes = bytes }) end
  end
  saved.things = saving.packer:finish()
  return format.encode(saved)
end
