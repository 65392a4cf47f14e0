--- `world:restore`: replaces what a world holds, once a snapshot has been found sound and its files have loaded.
local Asset = require("runtime.script.loading.asset")
local Dropped = require("runtime.script.loading.dropped")
local Preparation = require("runtime.script.snapshot.preparation")
local Scope = require("runtime.script.hooks.scope")
local batches = require("runtime.script.snapshot.batches")
local behaviours = require("runtime.script.snapshot.behaviours")
local collections = require("runtime.base.collections")
local errors = require("runtime.base.errors")
local events = require("runtime.script.snapshot.events")
local groups = require("runtime.script.groups")
local fog = require("runtime.script.host.fog")
local guests = require("runtime.script.snapshot.guests")
local listener_order = require("runtime.script.snapshot.listener_order")
local locations = require("runtime.script.snapshot.locations")
local mesh_bindings = require("runtime.script.meshes.bindings")
local mods = require("runtime.script.snapshot.mods")
local nested = require("runtime.script.snapshot.nested")
local payer = require("runtime.script.payer")
local spawning = require("runtime.script.spawning")
local state = require("runtime.script.snapshot.state")
local tasks = require("runtime.script.snapshot.tasks")
local tree = require("runtime.script.nested.tree")

---@class mote.Restoring
---@field world mote.World
---@field core mote.core.World
---@field objects table<integer, table> by their saved numbers
---@field records table<table, table> what was saved of each
---@field bytes string
---@field callers table<mote.Behaviour, integer> with the hash of its task that is calling `restore`
---@field incomplete table<any, boolean> as the preparation has it
---@field lost table<mote.Behaviour, true> those that a task or a listener could not be restored for
---@field going_on table<mote.Behaviour, boolean> those that need no new start

--- Ending one may end others, which is allowed in a traversal.
---@param world mote.World
local function empty(world)
  for _, all in ipairs { world._instances, world._props or {}, world._lights or {}, world._world_physics, world._nodes } do
    for key, value in pairs(all) do
      ---@type any
      local object = value == true and key or value
      object:destroy()
    end
  end
end

---@param self mote.Restoring
local function enter(self, saved, object, address)
  self.core:restore_node(address or self.core:node_address(object._handle), saved.transform)
  self.objects[saved.number], self.records[object] = object, saved
end

---@param self mote.Restoring
local function restore_stage(self, saved)
  local world, objects = self.world, self.objects
  for _, each in ipairs(saved.nodes) do
    enter(self, each, world:node { name = each.name, parent = objects[each.parent] })
  end
  for _, sort in ipairs { "prop", "light" } do
    for _, each in ipairs(saved[sort .. "s"]) do
      each.options.name, each.options.node = each.name, objects[each.parent]
      local made = payer.as(world, each.payer or each.maker, world[sort], world, each.options)
      made:set_visible(each.visible)
      enter(self, each, made)
    end
  end
  for sort, add in pairs { forces = world.add_force, colliders = world.add_collider } do
    for _, each in ipairs(saved[sort]) do
      local made = payer.as(
        world,
        each.payer or each.maker,
        add,
        world,
        each.options,
        { name = each.name, node = objects[each.parent] }
      )
      enter(self, each, made, self.core:surrounding_address(made._handle))
    end
  end
end

---@param self mote.Restoring
---@param asset mote.Asset
local function restore_instance(self, saved, asset)
  local core, plan, nodes = self.core, assert(asset.current.plan), {}
  for _, binding in ipairs(saved.bindings) do
    nodes[binding.name] = self.world._nodes[(self.objects[binding.node] or {})._handle] and self.objects[binding.node]
  end
  local options = { name = saved.name, node = self.objects[saved.parent], nodes = nodes, once = saved.once, seed = 0 }
  options.group, options.on_node_end = saved.group, saved.on_node_end
  local fx = spawning.create(asset, options)
  enter(self, saved, fx)
  core:restore_instance(fx._handle, saved.bytes, not saved.behaviour and (saved.finishing or saved.once))
  fx:set_time_scale(saved.time_scale)
  fx:set_tint(saved.tint)
  fx._start_order = saved.start_order
  if saved.paused then fx:pause() end
  for _, param in ipairs(saved.params) do
    local now = plan.definition.params[param.name]
    if now and (now.kind == "number") == param.is_number then
      core:set_param(fx._handle, now.index, table.unpack(param.value))
    end
  end
  for _, attachment in ipairs(saved.attachments) do
    local index = plan.indices[attachment.key]
    if index then
      -- One whose node has been destroyed stays where it was.
      local parent = self.objects[attachment.parent] or self.world:node()
      core:emitter_attach(fx._handle, index, parent._handle)
      if not attachment.parent then parent:destroy() end
      core:restore_node(core:emitter_address(fx._handle, index), attachment.transform)
    end
  end
  if saved.bounds then core:restore_bounds(fx._handle, saved.bounds) end
end

--- One with no instances needs only its place in the order, and may be missing.
---@param self mote.Restoring
---@return mote.RestoredEffect? with_particles_to_come
local function restore_effect(self, effect)
  if not effect.asset and effect.path and Dropped.keep_place(self.world, effect) then return end
  local asset = effect.asset or effect.path and Asset.acquire(self.world, effect.path)
  if not (asset and asset.handle) then return end
  -- An effect that contains it may have loaded it meanwhile.
  local twin = Asset.find(self.world, asset.source or asset.path)
  if twin and twin ~= asset then twin:unload() end
  local failure = effect.draft and asset:install(effect.draft)
  if failure then errors.raise("restore: %s", tostring(failure)) end
  self.core:restore_rows(asset.handle, effect.order)
  for _, saved in ipairs(effect.instances) do
    restore_instance(self, saved, asset)
  end
  return effect.draft and { saved = effect, asset = asset }
end

---@param self mote.Restoring
local function restore_effects(self, saved)
  local restored = {}
  for _, effect in ipairs(saved.effects) do
    restored[#restored + 1] = restore_effect(self, effect) or nil
  end
  batches.restore(self, restored)
end

--- Pairs the saved scenes with those that are playing the same files. One that is still starting is left to that.
---@param self mote.Restoring
local function match_scenes(self, saved)
  for _, each in ipairs(saved.scenes) do
    local asset, oldest = Asset.find(self.world, locations.find(self.world, each.file)), nil
    for behaviour in pairs(asset and asset.users or {}) do
      local is_free = behaviour.is_scene and behaviour.started and not self.records[behaviour.owner]
      if is_free and (not oldest or behaviour.serial < oldest.serial) then oldest = behaviour end
    end
    if oldest then
      self.objects[each.number], self.records[oldest.owner] = oldest.owner, each
    end
  end
end

--- Gives each object its age among the others, its owner and its state.
---@param self mote.Restoring
---@param values mote.Unpacker
---@return mote.Behaviour[] oldest_first
local function link(self, values)
  local first, restored = self.world._serial, {}
  for object, saved in pairs(self.records) do
    local owner = (self.objects[saved.owner] or {})._behaviour
    if object._serial then object._serial = first + saved.number end
    self.world._serial = math.max(self.world._serial, first + saved.number)
    if owner and object._serial then
      local scope = saved.is_later and "later_scope" or "scope"
      owner[scope] = owner[scope] or Scope.new()
      owner[scope]:take(object, object.destroy or object.cancel)
    end
    if saved.state ~= nil or saved.values then
      local behaviour = object._behaviour
      object.state, behaviour.started = values:value(saved.state), true
      behaviour.scope = behaviour.scope or behaviour.hooks.on_start and Scope.new()
      if saved.behaviour then behaviours.restore(behaviour, saved.behaviour, values) end
      table.insert(restored, behaviour)
    end
  end
  self.world._instance_names:sort()
  self.world._node_names:sort()
  table.sort(restored, function(a, b)
    return self.records[a.owner].number < self.records[b.owner].number
  end)
  return restored
end

--- Lists the behaviours that each update runs in their saved order. An update that is under way keeps its old list.
---@param self mote.Restoring
---@param restored mote.Behaviour[]
local function enlist(self, saved, restored)
  local world, present = self.world, self.world._active
  world._active = {}
  for _, behaviour in ipairs(present) do
    behaviour.is_listed_active = nil
  end
  for _, number in ipairs(saved.active) do
    local behaviour = (self.objects[number] or {})._behaviour
    if behaviour and behaviour.enlist then behaviour:enlist() end
  end
  for _, list in ipairs { present, restored } do
    for _, behaviour in ipairs(list) do
      behaviour:enlist()
    end
  end
end

--- The rest of the update that it was saved in.
---@param self mote.Restoring
---@param values mote.Unpacker
---@return mote.Unfinished
local function unfinished_update(self, saved, values)
  local finished = {}
  for _, each in ipairs(saved.instances) do
    local fx = each.finishing and self.objects[each.number]
    if fx then
      finished[#finished + 1], fx._finishing = fx, true
    end
  end
  tree.add_owners(finished)
  return { finished = finished, overdue = events.restore_overdue(saved.overdue, values) }
end

local function is_named_first(a, b)
  return a.name < b.name
end

--- Gives a function that runs the hooks, once the preparation has been closed.
---@param world mote.World
---@param prepared mote.Preparation
---@param bytes string
---@return fun()
local function replace(world, prepared, bytes)
  local saved, values = prepared.saved, prepared.values
  local self = {
    world = world,
    core = world._core,
    objects = {},
    records = {},
    bytes = bytes,
    callers = {},
    going_on = {},
    lost = {},
  }
  self.incomplete = prepared.incomplete
  empty(world)
  world._departed, world._delivery = {}, nil
  self.core:restore_world(saved.world)
  restore_stage(self, saved)
  world._paused, world._time_scale = saved.paused or nil, saved.time_scale
  groups.restore(world, saved.groups)
  fog.apply(world, saved.fog)
  restore_effects(self, saved)
  nested.link(self, saved.instances)
  match_scenes(self, saved)
  mods.match(self, saved)
  tasks.end_present(self, prepared.script_numbers, collections.sorted_keys(prepared.guests, is_named_first))
  tasks.make(self, saved, values)
  listener_order.restore(world, self.records)
  state.fill(world, saved.things, values, self.objects)
  for _, guest in pairs(prepared.guests) do
    guests.fill(guest, values, self.objects)
  end
  events.restore(self, saved.events, values)
  world._unfinished = saved.overdue and unfinished_update(self, saved, values)
  local restored = link(self, values)
  mods.hand_back(self, values)
  nested.refit(self, saved)
  mesh_bindings.restore(saved.instances, self.objects, values)
  mods.restore_messages(world, saved.messages, values)
  enlist(self, saved, restored)
  return function()
    for _, effect in ipairs(saved.effects) do
      if effect.failure and not world._destroyed then world._log:add(effect.failure) end
    end
    behaviours.tell_all(self, restored, values)
    mods.restart(self)
  end
end

---@param world mote.World
---@param bytes string
return function(world, bytes)
  local run_hooks
  do
    local prepared <close> = Preparation.new(world)
    prepared:load(bytes)
    groups.check_saved(world, prepared.saved.groups)
    local scope = world._scope
    local _ <close> = setmetatable({}, {
      __close = function()
        world._scope = scope
      end,
    })
    world._scope = nil
    run_hooks = replace(world, prepared, bytes)
  end
  run_hooks()
end
