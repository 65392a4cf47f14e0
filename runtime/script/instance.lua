--- One playing copy of an effect.
local Names = require("runtime.script.names")
local Scope = require("runtime.script.hooks.scope")
local TableCursor = require("runtime.effect.schema.table_cursor")
local add_transform = require("runtime.script.transform")
local arguments = require("runtime.script.arguments")
local children = require("runtime.script.nested.children")
local collections = require("runtime.base.collections")
local color = require("runtime.math.color")
local delays = require("runtime.script.nested.delays")
local departed = require("runtime.script.hooks.departed")
local errors = require("runtime.base.errors")
local events = require("runtime.script.hooks.events")
local listener = require("runtime.script.hooks.listener")
local max_instances = require("runtime.script.max_instances")
local mesh_bindings = require("runtime.script.meshes.bindings")
local moving_meshes = require("runtime.effect.moving_meshes")
local nested_settings = require("runtime.script.nested.settings")
local new_emitter = require("runtime.script.emitter")
local node = require("runtime.script.node")
local node_ends = require("runtime.script.node_ends")
local param_values = require("runtime.effect.schema.params")
local task = require("runtime.script.hooks.task")
local tint = require("runtime.script.tint")
local tree = require("runtime.script.nested.tree")
local types = require("runtime.effect.schema.types")
local vector = require("runtime.math.vector")

local instance = {}

local NAME = types.string {}

---@class mote.Instance: mote.Movable
---@field world mote.World
---@field state table its own, which survives a reload
---@field camera nil
---@field _name? string
---@field _behaviour mote.Behaviour
---@field _listeners? mote.Listeners
---@field _finishing? boolean it has finished in this update, and its `on_finish` is still to run
---@field _once? boolean
---@field _ends_at? number on its tasks' clock: it is `once`, has finished, and waits for its tasks until then
---@field _nodes? table<string, mote.Node>
---@field _changes? mote.Changes what mods have set, which must hear of all that the game sets
local Instance = {}

--- It raises if the instance has been destroyed.
---@param self mote.Instance
---@return mote.Plan
local function plan_of(self)
  self._core:time(self._handle)
  return self._behaviour.asset:newest().plan
end

--- For the calls that depend on the effect's version.
---@param self mote.Instance
---@return mote.core.World
local function runtime_of(self)
  return self._behaviour.asset:runtime_for(self)
end

--- A nested instance has its owner's, for the names that it has none for.
---@param self mote.Instance
---@return mote.Node|mote.MeshBinding|nil
local function bound_to(self, name)
  local own = self[moving_meshes.is_binding_key(name) and "_meshes" or "_nodes"]
  return own and own[name] or self._link and bound_to(self._link.owner, name)
end

--- Tells the runtime what it cannot carry from one definition to the next.
---@param self mote.Instance
local function adapt(self)
  local plan = plan_of(self)
  local is_awaited = self._once or self._link or plan.definition.hooks.on_finish or self.world._observer
  self._core:set_watched(self._handle, is_awaited and true or false)
  tree.refresh_priority(self)
  for index, name in ipairs(plan.bindings) do
    local bound = bound_to(self, name)
    runtime_of(self):bind(self._handle, index - 1, bound and bound._handle)
  end
end

--- The same for it and for all that are nested in it.
---@param self mote.Instance
local function adapt_tree(self)
  for _, each in ipairs(tree.all(self)) do
    adapt(each)
  end
end

--- Adapts it, and fits its nested effects to its entries.
---@param self mote.Instance
local function adapt_whole(self)
  adapt(self)
  if self._link then nested_settings.apply(self) end
  if self._started or self._nested or self._behaviour.asset:newest().parts then children.refit(self) end
end

local function find_param(call, params, name)
  return params[name]
    or errors.raise("%s: this effect has no param %s%s", call, errors.show(name), errors.suggest(name, params))
end

---@return integer index
---@return number[] numbers
local function check_param(call, params, name, value)
  local param, reader = find_param(call, params, name), TableCursor.new(call)
  reader.name = "the param " .. errors.show(name)
  if param.kind == "color" then return param.index, arguments.COLOR:check(value, reader) end
  local kind, numbers = param_values.read(value, reader)
  if (kind == "number") ~= (param.kind == "number") then reader:refuse("a " .. param.kind, value) end
  return param.index, numbers
end

---@param which string|integer a name, or an index from 1
---@return mote.Emitter
function Instance:emitter(which)
  local plan, names = plan_of(self), {}
  local emitters = plan.definition.emitters
  local found = emitters[type(which) == "string" and (plan.indices["named " .. which] or -1) + 1 or which]
  if found then return new_emitter(self, found) end
  for _, emitter in ipairs(emitters) do
    if emitter.name then names[emitter.name] = true end
  end
  return errors.raise("this effect has no emitter %s%s", errors.show(which), errors.suggest(which, names))
end

--- All of them, in the order that they are drawn.
---@return mote.Emitter[]
function Instance:emitters()
  local list = {}
  for index, emitter in ipairs(plan_of(self).definition.emitters) do
    list[index] = new_emitter(self, emitter)
  end
  return list
end

--- Under a node it keeps its offset. With nil, it stays where it is.
---@param parent mote.Node?
function Instance:attach(parent)
  self._core:set_parent(self._handle, node.handle("attach", self.world, parent))
  if self._changes then self._changes:note("attach", parent) end
end

--- Gives the forces that say `node = name` a node to follow.
---@param name string
---@param bound mote.Node?
function Instance:bind(name, bound)
  node.handle("bind", self.world, bound)
  self._nodes = self._nodes or {}
  self._nodes[types.argument("bind", "the name", NAME, name)] = bound
  adapt_tree(self)
  if self._changes then self._changes:note("bind", name) end
end

--- Gives the shapes that say `mesh = name` a mesh to be born on.
---@param name string
---@param mesh mote.Mesh?
function Instance:bind_mesh(name, mesh)
  mesh_bindings.set(self, plan_of(self), name, mesh)
  adapt_tree(self)
end

--- Notes the nodes and meshes that are bound to it, for a reload that may fail.
---@param self mote.Instance
---@return fun() restore
function instance.remember_bindings(self)
  local nodes, restore_meshes = self._nodes and collections.copy(self._nodes), mesh_bindings.remember(self)
  return function()
    local may_differ = restore_meshes() or nodes or self._nodes
    self._nodes = nodes
    if may_differ then adapt_tree(self) end
  end
end

--- In world space.
---@return mote.Vector
function Instance:position()
  return vector.vec3(self._core:position(self._handle))
end

---@return number seconds
function Instance:time()
  return self._core:time(self._handle)
end

--- A hidden instance is still simulated.
---@param visible boolean
function Instance:set_visible(visible)
  self._core:set_hidden(self._handle, not types.argument("set_visible", "the argument", arguments.BOOLEAN, visible))
  if self._link or self._nested then tree.note(self, "hidden", not visible or nil) end
  if self._changes then self._changes:note("set_visible") end
end

Instance.set_tint = tint.set

---@param name string
---@param value number|mote.VectorLike|mote.ColorLike
function Instance:set(name, value)
  local index, numbers = check_param("set", plan_of(self).definition.params, name, value)
  runtime_of(self):set_param(self._handle, index, table.unpack(numbers))
  if self._nested then nested_settings.pass_on(self, name) end
  if self._changes then self._changes:note("set", name) end
end

---@param name string
---@return number|mote.Vector|mote.Color
function Instance:get(name)
  local param = find_param("get", plan_of(self).definition.params, name)
  local x, y, z, w = runtime_of(self):param(self._handle, param.index)
  if param.kind == "number" then return x end
  return param.kind == "color" and color.new(x, y, z, w) or vector.vec3(x, y, z)
end

function Instance:pause()
  self._core:time(self._handle)
  tree.note(self, "paused", true)
  if self._changes then self._changes:note("pause") end
end

function Instance:resume()
  self._core:time(self._handle)
  tree.note(self, "paused", nil)
  if self._changes then self._changes:note("resume") end
end

---@param scale number
function Instance:set_time_scale(scale)
  self._core:time(self._handle)
  tree.note(self, "time_scale", types.argument("set_time_scale", "the scale", arguments.TIME_SCALE, scale))
  if self._changes then self._changes:note("set_time_scale") end
end

--- The same as `stop`, for none of its nested effects.
---@param self mote.Instance
function instance.stop_alone(self)
  plan_of(self)
  if self._behaviour.is_dormant and not tree.is_stopped(self) then tree.remind_owner(self) end
  runtime_of(self):stop(self._handle)
  if self._changes then self._changes:note("stop") end
end

--- Ends its rates and bursts. The living finish their lives.
function Instance:stop()
  for _, each in ipairs(tree.all(self)) do
    instance.stop_alone(each)
  end
end

--- What mods have stopped or restarted in it, at any depth, is now the game's to keep.
---@param self mote.Instance
local function note_restart(self)
  for _, each in ipairs(tree.all(self)) do
    if each._changes then each._changes:note("restart") end
  end
end

--- The same as `restart`, for a mod, whose call may be taken back.
---@param self mote.Instance
function instance.restart(self)
  runtime_of(self):restart(self._handle)
  if self._behaviour.is_dormant then delays.rouse(self) end
  if self._started or self._nested then children.restart(self) end
  delays.start(self)
end

--- Clears its particles, and runs `on_start` anew.
function Instance:restart()
  note_restart(self)
  instance.restart(self)
end

--- Restarts, and replays without hooks.
---@param time number
function Instance:seek(time)
  time = types.argument("seek", "the time", arguments.SECONDS, time)
  if self._behaviour.is_dormant and plan_of(self) then
    delays.rouse(self)
    self._behaviour:start()
    if not self._behaviour.alive or self.world._destroyed then return end
  end
  runtime_of(self):seek(self._handle, time)
  note_restart(self)
  max_instances.make_room(self)
  if self._started or self._nested then children.seek(self, time) end
end

--- Nothing is alive, and nothing is still to be born.
---@return boolean
function Instance:finished()
  if self._link or self._nested then return tree.finished(self) end
  return self._core:finished(self._handle)
end

--- The nested effect of that name. Of several, it gives the newest.
---@param name string
---@return mote.Instance?
function Instance:effect(name)
  plan_of(self)
  return tree.find(self, types.argument("effect", "the name", NAME, name))
end

--- All that are nested directly in it, oldest first.
---@return mote.Instance[]
function Instance:effects()
  plan_of(self)
  local list = {}
  for _, child in ipairs(self._nested or {}) do
    list[#list + 1] = not Names.is_hidden(child) and child or nil
  end
  return list
end

--- The instance that it is nested in.
---@return mote.Instance?
function Instance:owner()
  plan_of(self)
  return self._link and self._link.owner
end

--- Runs `f(fx, ...)` as a coroutine on this instance's time.
---@param f function
---@return mote.Task
function Instance:task(f, ...)
  plan_of(self)
  return task.start(self._behaviour, f, ...)
end

--- Calls `f(e)` for each event of this name that its particles send.
---@param name string
---@param f fun(e: mote.Event)
---@return mote.Listener
function Instance:on(name, f)
  plan_of(self)
  self._listeners = self._listeners or {}
  return listener.new(self.world, self._listeners, name, f)
end

--- Its tasks end too, and so does what its `on_start` made, or if it is `once`, what any of its hooks made.
function Instance:destroy()
  plan_of(self)
  if Scope.postpones(self.world, self, Instance.destroy) then return end
  local may_be_heard = next(self._behaviour.asset.event_names)
    and (self.world._delivery or not (self.world._clearing or self:finished()))
  if may_be_heard then departed.note_last_values(self) end
  if self._link or self._nested then children.depart(self) end
  node_ends.set(self, nil)
  self._core:instance_destroy(self._handle)
  self.world._instances[self._handle] = nil
  mesh_bindings.release(self)
  self.world._instance_names:remove(self._name, self)
  Scope.disown(self)
  if self._listeners then
    for _, each in ipairs(listener.append_all(self._listeners, {})) do
      each:cancel()
    end
  end
  self._behaviour:finish()
  if may_be_heard then events.await(self, self._handle) end
end

--- The same as `destroy`, without the checks that a call from a script needs.
instance.destroy = Instance.destroy

arguments.define_class(Instance, "mote.instance")
add_transform(Instance)

--- For spawning.lua, which makes instances.
instance.Instance, instance.plan_of, instance.runtime_of = Instance, plan_of, runtime_of
instance.adapt, instance.adapt_whole, instance.check_param = adapt, adapt_whole, check_param

return instance
