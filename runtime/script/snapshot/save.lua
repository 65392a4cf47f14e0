--- `world:save`. contents.lua says what it writes.
local Scope = require("runtime.script.hooks.scope")
local arguments = require("runtime.script.arguments")
local behaviours = require("runtime.script.snapshot.behaviours")
local codes = require("runtime.script.snapshot.codes")
local collections = require("runtime.base.collections")
local events = require("runtime.script.snapshot.events")
local format = require("runtime.script.snapshot.format")
local groups = require("runtime.script.groups")
local guests = require("runtime.script.snapshot.guests")
local inventory = require("runtime.script.snapshot.inventory")
local layout = require("runtime.effect.layout")
local listener_order = require("runtime.script.snapshot.listener_order")
local locations = require("runtime.script.snapshot.locations")
local mesh_bindings = require("runtime.script.meshes.bindings")
local mods = require("runtime.script.snapshot.mods")
local nested = require("runtime.script.snapshot.nested")
local roots = require("runtime.script.snapshot.values.roots")
local saved_changes = require("runtime.script.mods.undo.saved_changes")
local scripts = require("runtime.script.snapshot.scripts")
local state = require("runtime.script.snapshot.state")
local tasks = require("runtime.script.snapshot.tasks")
local tree = require("runtime.script.nested.tree")

---@class mote.Saving
---@field world mote.World
---@field core mote.core.World
---@field numbers table<table, integer> of the objects
---@field owners table<mote.Scope, mote.Behaviour>
---@field nodes table<lightuserdata, mote.Node>
---@field mods mote.Mod[]
---@field packer mote.Packer
---@field locate fun(path: string): mote.Location
---@field scripts mote.Script[]
---@field script_numbers table<string, integer> by chunk name
---@field thread thread that called `save`

---@param saving mote.Saving
local function place(saving, address, into)
  local transform, parent = saving.core:save_node(address)
  into.transform, into.parent = transform, saving.numbers[saving.nodes[parent]]
  return into
end

---@param saving mote.Saving
local function save_owned(saving, object, into)
  local owner = saving.owners[object._scope]
  into.number, into.name, into.owner = saving.numbers[object], object._name, owner and saving.numbers[owner.owner]
  into.is_later, into.maker = owner and owner.scope ~= object._scope or nil, (Scope.maker_of(object) or {}).name
  return into
end

---@param saving mote.Saving
local function save_object(saving, object, address, into)
  into.payer = mods.payer_of(object)
  return place(saving, address or saving.core:node_address(object._handle), save_owned(saving, object, into))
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
    elseif value.grid or value.mesh then
      setting.field = saving.packer:add(value.grid or value.mesh, true)[1]
    else
      setting.file = saving.locate(assert(reference):path())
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
  local _, paused, time_scale = tree.own_settings(fx)
  local saved = {
    effect = effect,
    once = fx._once == true,
    group = fx._group.name,
    on_node_end = fx._on_node_end,
    start_order = fx._start_order,
    finishing = fx._finishing,
    bounds = core:save_bounds(fx._handle),
    paused = paused,
    time_scale = time_scale,
    tint = fx._tint,
    state = saving.packer:add(fx.state, true) or false,
    behaviour = behaviours.save(saving, behaviour),
    params = {},
    bindings = {},
    meshes = mesh_bindings.save(fx, saving.packer),
    attachments = {},
  }
  saved.changes = saved_changes.save(fx, saving.numbers, function(address)
    return place(saving, address, {})
  end)
  nested.save_instance(saving, fx, saved)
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
---@param entry? table that it is written in
local function save_effect(saving, asset, entry)
  local saved = {
    file = entry and { path = "a nested effect" } or asset.owner and mods.save_location(asset) or saving.locate(
      asset.path or asset.source.place.file
    ),
    entry = entry,
    is_dropped = asset.is_dropped,
    definition = not entry and saving.packer:add(asset.source) or nil,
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

---@param saving mote.Saving
---@param all table<string, any[]>
---@param saved table<string, any>
local function save_objects(saving, all, saved)
  saved.nodes = save_nodes(saving, all.nodes)
  for index, prop in ipairs(all.props) do
    saved.props[index] = save_shown(saving, prop, prop._description, prop._reference)
  end
  for index, light in ipairs(all.lights) do
    saved.lights[index] = save_shown(saving, light, light._settings)
  end
  for _, each in ipairs(all.world_physics) do
    table.insert(saved[each._category], save_surrounding(saving, each))
  end
  local effect_numbers, entries = {}, nested.places(all.effects)
  for index, asset in ipairs(all.effects) do
    saved.effects[index], effect_numbers[asset] = save_effect(saving, asset, entries[asset]), index
  end
  for index, fx in ipairs(all.instances) do
    saved.instances[index] = save_instance(saving, fx, effect_numbers[fx._behaviour.asset])
  end
end

---@param saving mote.Saving
---@param all table<string, any[]>
---@param saved table<string, any>
local function save_scripting(saving, all, saved)
  for index, scene in ipairs(all.scenes) do
    saved.scenes[index] = {
      number = saving.numbers[scene],
      file = saving.locate(scene._behaviour.asset.path),
      state = saving.packer:add(scene.state, true) or false,
      behaviour = behaviours.save(saving, scene._behaviour),
    }
  end
  local records = {}
  for index, each in ipairs(all.tasks) do
    saved.tasks[index] = tasks.save_task(saving, each, save_owned(saving, each, {}))
    records[each] = saved.tasks[index]
  end
  local sources = {}
  for _, fx in ipairs(all.instances) do
    sources[fx._listeners or false] = saving.numbers[fx]
  end
  for _, each in ipairs(all.listeners) do
    if sources[each._among] or each._among == saving.world._listeners then
      records[each] = tasks.save_listener(saving, each, sources, save_owned(saving, each, {}))
      table.insert(saved.listeners, records[each])
    end
  end
  listener_order.save(saving.world, records)
  for index, mod in ipairs(saving.mods) do
    saved.mods[index] = {
      number = saving.numbers[mod.handle],
      name = mod.name,
      behaviour = behaviours.save(saving, mod.handle._behaviour),
      signals = mod.signals[1] and saving.packer:add(mod.signals, true),
      values = guests.save(saving, mod, records, saved.scripts),
    }
  end
  for _, behaviour in ipairs(saving.world._active) do
    saved.active[#saved.active + 1] = saving.numbers[behaviour.owner]
  end
  saved.messages = mods.save_messages(saving)
  saved.events, saved.overdue = events.save(saving), events.save_overdue(saving)
end

local LISTS = "props lights forces colliders effects instances scenes mods tasks listeners active"

---@param world mote.World
---@return string
return function(world)
  local saving =
    { world = world, core = world._core, numbers = {}, owners = {}, nodes = {}, mods = mods.running(world) }
  ---@type table<string, any>
  local saved = { paused = world._paused == true, time_scale = world._time_scale, groups = groups.save(world) }
  saved.fog = world._fog
  for name in LISTS:gmatch("%S+") do
    saved[name] = {}
  end
  saving.locate, saving.thread = locations.locator(world), coroutine.running()
  saving.scripts, saved.scripts = scripts.list(world, saving.mods, saving.locate)
  saving.script_numbers = codes.numbers(saving.scripts)
  local all, all_roots =
    inventory(saving),
    roots.of(scripts.sources(saving.scripts, saved.scripts), world._module, package.loaded, arguments.classes)
  saving.packer, saved.world = state.packer(saving, all_roots), saving.core:save_world()
  save_objects(saving, all, saved)
  save_scripting(saving, all, saved)

  local graph = coroutine.wrap(saving.packer.finish)(saving.packer, all_roots)
  codes.name(graph, saving.script_numbers)
  saved.things, saved.paths, saved.codes = graph.things, graph.paths, graph.codes
  return format.encode(saved)
end
