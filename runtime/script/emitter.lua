--- One emitter of one instance. It is held by name, so it follows that emitter through reloads.
local arguments = require("runtime.script.arguments")
local attributes = require("runtime.effect.schema.attributes")
local emit_data = require("runtime.effect.emit_data")
local errors = require("runtime.base.errors")
local node = require("runtime.script.node")
local runtime_errors = require("runtime.script.runtime_errors")
local types = require("runtime.effect.schema.types")
local vector = require("runtime.math.vector")

local AMOUNT = types.number { min = 0 }
local LIMIT = types.number { min = 1, endless = true }
local EMIT_OPTIONS = types.record {
  { "position", arguments.POSITION },
  { "velocity", arguments.VECTOR },
  { "color", arguments.COLOR },
  { "size", AMOUNT },
  { "attributes", types.table {} },
}

---@class mote.Particle
---@field id integer
---@field position mote.Vector
---@field velocity mote.Vector
---@field age number
---@field lifetime number
---@field [string] any its attributes

---@class mote.Emitter
---@field name? string
---@field _instance mote.Instance
---@field _core mote.core.World
---@field _definition mote.EmitterDefinition as it was when this handle was made
local Emitter = {}

---@param self mote.Emitter
---@return mote.Plan
local function plan_of(self)
  return self._instance._behaviour.asset:newest().plan
end

--- For the calls that change it.
---@param self mote.Emitter
---@return mote.core.World
local function runtime_of(self)
  return self._instance._behaviour.asset:runtime_for(self._instance)
end

---@param self mote.Emitter
---@return integer instance
---@return integer index
local function address(self)
  local index = plan_of(self).indices[self._definition.key]
  if not index then errors.raise("%s was removed by a reload", self._definition.label) end
  return self._instance._handle, index
end

--- Tells the record of what mods have set on its instance, if there is one.
---@param self mote.Emitter
local function note(self, call)
  local changes = self._instance._changes
  if changes then changes:note(call, self._definition.key) end
end

--- With nil, it follows its instance again.
---@param parent mote.Node?
function Emitter:attach(parent)
  local instance, index = address(self)
  runtime_of(self):emitter_attach(instance, index, node.handle("attach", self._instance.world, parent))
  note(self, "attach_emitter")
end

--- In world axes. It adds to the world's force, and is divided by mass.
---@param force mote.VectorLike
function Emitter:set_force(force)
  local instance, index = address(self)
  if plan_of(self).definition.emitters[index + 1].stateless then
    errors.raise(
      "set_force: %s is stateless, so it cannot be pushed: give it a force with a mote.param",
      self._definition.label
    )
  end
  local x, y, z = arguments.numbers("set_force", "the force", arguments.VECTOR, force)
  runtime_of(self):emitter_set_force(instance, index, x, y, z)
  note(self, "set_force")
end

---@param active boolean
function Emitter:set_active(active)
  local instance, index = address(self)
  runtime_of(self):emitter_set_active(
    instance,
    index,
    types.argument("set_active", "the argument", arguments.BOOLEAN, active)
  )
  note(self, "set_active")
end

---@param rate number births a second
function Emitter:set_rate(rate)
  local instance, index = address(self)
  runtime_of(self):emitter_set_rate(instance, index, types.argument("set_rate", "the rate", AMOUNT, rate))
  note(self, "set_rate")
end

--- They are born at the start of the next update. `velocity` is added, and the other options replace the emitter's.
---@param count number
---@param options? { position: mote.VectorLike?, velocity: mote.VectorLike?, color: any, size: number?, attributes: table? }
function Emitter:emit(count, options)
  local instance, index = address(self)
  count, options = types.argument("emit", "the count", AMOUNT, count), types.options("emit", EMIT_OPTIONS, options)
  local data = emit_data.list(plan_of(self).definition.emitters[index + 1], options)
  runtime_of(self):emitter_emit(instance, index, self._instance._behaviour.skips_emits and 0 or count, options, data)
end

--- Its place in the version that the runtime plays. One that a reload is about to add has none, and no particles.
---@param self mote.Emitter
---@return integer instance
---@return integer? index
---@return mote.Plan
local function playing_address(self)
  local plan = self._instance._behaviour.asset.current.plan --[[@as mote.Plan]]
  return address(self), plan.indices[self._definition.key], plan
end

--- It waits for the GPU.
---@return integer
function Emitter:count()
  local instance, index = playing_address(self)
  local count = index and self._core:emitter_count(instance, index) or 0
  runtime_errors.await(self._instance.world)
  return count
end

--- Children and an emitter's own births are stored apart.
local function by_id(a, b)
  return a.id < b.id
end

--- The living, in order of id and in world space. It waits for the GPU.
---@param most? number gives a sample of about this many, if there are more
---@return mote.Particle[]
function Emitter:particles(most)
  local instance, index, plan = playing_address(self)
  most = types.argument("particles", "the limit", LIMIT, most or math.huge)
  if not index then return {} end
  local declared = plan.definition.emitters[index + 1].attributes
  local first_column = plan.emitters[index + 1].columns - attributes.words(declared)
  local particles = self._core:emitter_particles(instance, index, most, vector.classes[3], first_column)
  if plan.emitters[index + 1].has_parents then table.sort(particles, by_id) end
  for _, particle in ipairs(declared[1] and particles or {}) do
    attributes.unpack(declared, particle)
  end
  runtime_errors.await(self._instance.world)
  return particles
end

arguments.define_class(Emitter, "mote.emitter")

---@param instance mote.Instance
---@param definition mote.EmitterDefinition
---@return mote.Emitter
return function(instance, definition)
  return setmetatable(
    { name = definition.name, _instance = instance, _core = instance._core, _definition = definition },
    Emitter
  )
end
