--- Makes instances, from the options of a `spawn`.
local Behaviour = require("runtime.script.hooks.behaviour")
local Scope = require("runtime.script.hooks.scope")
local acquire = require("runtime.script.loading.acquire")
local arguments = require("runtime.script.arguments")
local charges = require("runtime.script.mods.nested")
local children = require("runtime.script.nested.children")
local delays = require("runtime.script.nested.delays")
local errors = require("runtime.base.errors")
local groups = require("runtime.script.groups")
local instance = require("runtime.script.instance")
local named_source = require("runtime.script.loading.named_source")
local nested_assets = require("runtime.script.loading.nested_assets")
local node = require("runtime.script.node")
local node_ends = require("runtime.script.node_ends")
local types = require("runtime.effect.schema.types")

local spawning = {}

---@class mote.Instance
local Instance = instance.Instance
local plan_of, runtime_of, check_param = instance.plan_of, instance.runtime_of, instance.check_param
local adapt, adapt_whole = instance.adapt, instance.adapt_whole

local NAME = types.string {}

local OPTIONS = {
  { "name", NAME },
  { "position", arguments.POSITION },
  { "rotation", arguments.ROTATION },
  { "scale", arguments.SCALE },
  { "node", node.FIELD },
  { "nodes", types.table {} },
  { "seed", types.integer {} },
  { "params", types.table {} },
  { "once", types.boolean {} },
  { "group", groups.NAME },
  { "on_node_end", node_ends.FIELD },
  { "tint", arguments.COLOR },
}

spawning.OPTIONS = types.record(OPTIONS)

local NESTED_OPTIONS = types.record {
  { "delay", arguments.SECONDS },
  { "space", types.option { options = { "local", "world" } } },
  table.unpack(OPTIONS),
}

--- It raises if a param or a node is wrong.
---@param asset mote.Asset
---@param options table as OPTIONS gives them
---@return table<integer, number[]> params by their indices
---@return table<string, mote.Node>? nodes
local function check_options(asset, options)
  local params, nodes = {}, options.nodes and {}
  for name, value in pairs(options.params or {}) do
    local index, numbers = check_param("spawn", asset:newest().plan.definition.params, name, value)
    params[index] = numbers
  end
  for name, bound in pairs(options.nodes or {}) do
    node.handle("spawn", asset.world, bound)
    nodes[types.argument("spawn", "a name in nodes", NAME, name)] = bound
  end
  return params, nodes
end

---@param self mote.Instance
---@param params table<integer, number[]>
local function apply_options(self, params)
  for index, numbers in pairs(params) do
    runtime_of(self):set_param(self._handle, index, table.unpack(numbers))
  end
  adapt(self)
end

--- All that can be wrong is found before the instance exists. Its hooks have not started.
---@param asset mote.Asset
---@param options table as OPTIONS gives them
---@param parent? mote.Instance in place of a node
---@return mote.Instance
function spawning.create(asset, options, parent)
  local world, params, nodes = asset.world, check_options(asset, options)
  local above = parent and parent._handle or node.handle("spawn", world, options.node)
  local group = groups.for_spawn(world, options.group)
  local handle = world._core:spawn(asset.handle, above, options, options.seed)
  local self = setmetatable({
    name = options.name,
    world = world,
    state = {},
    _name = options.name,
    _core = world._core,
    _handle = handle,
    _once = options.once,
    _nodes = nodes,
  }, Instance)
  self._behaviour, world._instances[handle] = Behaviour.new(asset, self, adapt_whole), self
  groups.join(self, group)
  node_ends.set(self, options.on_node_end)
  if world._running and world._running.owner._ends_at then world._running.has_spawned = true end
  self._behaviour.later_scope = options.once and Scope.new() or nil
  Scope.adopt(world, self, Instance.destroy)
  world._instance_names:add(options.name, self)
  apply_options(self, params)
  if options.tint then self:set_tint(options.tint) end
  return self
end

children.create = spawning.create

--- Hands an instance of a reload's old `on_start` to the new one, as if that had spawned it with these options.
---@param self mote.Instance
---@param options table as OPTIONS gives them
---@return mote.Instance
function spawning.respawn(self, options)
  local world, scope, old_nodes = self.world, assert(self._scope), self._nodes
  local params, nodes = check_options(self._behaviour.asset, options)
  local group, old_group, old_action = groups.for_spawn(world, options.group), self._group, self._on_node_end
  self:attach(options.node)
  table.insert(world._attempt.undoers, function()
    self._nodes = old_nodes
    if not self._behaviour.alive then return end
    scope:take(self, Instance.destroy)
    groups.move(self, old_group)
    node_ends.set(self, old_action)
  end)
  groups.move(self, group)
  node_ends.set(self, options.on_node_end)
  self:set_rotation(options.rotation or { 0, 0, 0, 1 })
  self:set_scale(options.scale or 1)
  self:set_tint(options.tint)
  self:teleport(options.position or { 0, 0, 0 })
  self._nodes = nodes
  assert(world._scope):take(self, Instance.destroy)
  apply_options(self, params)
  adapt_whole(self)
  return self
end

---@param asset mote.Asset
---@param options table as OPTIONS gives them
---@param adopt? fun(fx: mote.Instance) runs before its hooks
---@return mote.Instance
function spawning.spawn(asset, options, adopt)
  local ok, self = pcall(spawning.create, asset, options)
  if not ok then
    asset:unload_if_idle()
    error(self, 0)
  end
  if adopt then adopt(self) end
  if asset:newest().parts then children.refit(self) end
  delays.start(self)
  return self
end

--- `fx:spawn`, for the game or for a mod.
---@param owner mote.Instance
---@param effect any
---@param options any
---@param find fun(effect: any): mote.Asset for one that is not an entry's name
---@param mod? mote.Mod that is calling
---@param adopt? fun(fx: mote.Instance) runs before its hooks
---@return mote.Instance
function spawning.spawn_within(owner, effect, options, find, mod, adopt)
  plan_of(owner)
  options = types.options("spawn", NESTED_OPTIONS, options)
  if options.group and options.group ~= owner._group.name then
    errors.raise("spawn: a nested effect is in its owner's group, %s: use world:spawn", errors.show(owner._group.name))
  end
  local part = type(effect) == "string" and nested_assets.part_to_spawn(owner._behaviour.asset:newest(), effect) or nil
  local charge = mod and { maker = mod } or charges.of(owner, part and part.entry)
  charges.check_room(charge, owner)
  local asset = part and nested_assets.acquire(part) or find(effect)
  local ok, self = pcall(children.spawn, owner, asset, options, part, charge)
  if not ok then
    asset:unload_if_idle()
    error(self, 0)
  end
  if adopt then adopt(self) end
  if self._link.delay <= self._link.waited and not owner._behaviour.is_dormant then
    delays.rouse(self)
    delays.start(self)
  end
  return self
end

--- Makes it end when it finishes.
---@param self mote.Instance
function spawning.make_once(self)
  self._once, self._behaviour.later_scope = true, self._behaviour.later_scope or Scope.new()
  adapt(self)
end

--- Plays an effect as a part of this one.
---@param effect string|mote.Effect the name of one of its entries, or else as for `world:spawn`
---@param options? table
---@return mote.Instance
function Instance:spawn(effect, options)
  return spawning.spawn_within(self, effect, options, function(source)
    return acquire(self.world, "spawn", named_source(self.world, "spawn", source), "effect")
  end)
end

return spawning
