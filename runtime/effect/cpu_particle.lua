--- `mote.particle` and `mote.env`: the arguments of a per-particle function, for running it in the Lua VM.
local color = require("runtime.math.color")
local errors = require("runtime.base.errors")
local rotation = require("runtime.math.rotation")
local types = require("runtime.effect.schema.types")
local vector = require("runtime.math.vector")

local cpu_particle = {}

--- A type that the GPU stores. `copy` gives a new value of it, or nil if what it is given does not fit.
---@class mote.StoredType
---@field name string
---@field copy fun(value: any): any

---@type mote.StoredType
local NUMBER = {
  name = "a number",
  copy = function(value)
    return type(value) == "number" and value * 1.0 or nil
  end,
}

---@type mote.StoredType
local BOOLEAN = {
  name = "true or false",
  copy = function(value)
    if type(value) == "boolean" then return value end
  end,
}

---@type mote.StoredType
local COLOR = {
  name = color.FORMS,
  copy = function(value)
    local made = vector.size_of(value) == 3 and color.new(value) or color.from(value)
    return made and made * 1.0
  end,
}

---@type table<integer, mote.StoredType>
local VECTORS = {}
for size, construct in pairs(vector.constructors) do
  VECTORS[size] = {
    name = "a mote.vec" .. size,
    copy = function(value)
      local given = color.is(value) and 4 or vector.size_of(value) or vector.list_size(value)
      return (given == size or given == 2 and size == 3) and construct(value) * 1.0 or nil
    end,
  }
end

local Rotation = getmetatable(rotation({ 0, 1, 0 }, 0))

---@return mote.Rotation
local function rotation_of(x, y, z, w)
  return setmetatable({ x = x * 1.0, y = y * 1.0, z = z * 1.0, w = w * 1.0 }, Rotation)
end

---@type mote.StoredType
local ROTATION = {
  name = "a mote.rotation, or a vector of Euler angles",
  copy = function(value)
    local angles = VECTORS[3].copy(value)
    if angles then
      return rotation({ 0, 1, 0 }, angles.y) * rotation({ 1, 0, 0 }, angles.x) * rotation({ 0, 0, 1 }, angles.z)
    end
    local parts = getmetatable(value) == Rotation and value or VECTORS[4].copy(value)
    return parts and rotation_of(parts.x, parts.y, parts.z, parts.w)
  end,
}

---@type mote.StoredType
local SCALE = {
  name = "a mote.vec3",
  copy = function(value)
    local scale = VECTORS[3].copy(value)
    if scale and #value == 2 then scale.z = math.max(math.abs(scale.x), math.abs(scale.y)) end
    return scale
  end,
}

---@return mote.StoredType?
local function type_of(value)
  if type(value) == "number" then return NUMBER end
  if type(value) == "boolean" then return BOOLEAN end
  if vector.size_of(value) then return VECTORS[#value] end
  if (vector.list_size(value) or 4) < 4 then return VECTORS[3] end
  return color.from(value) and COLOR
end

--- A copy of `value`, in the type of `old` if there is one, and otherwise in its own.
local function convert(label, name, value, old)
  if type(name) ~= "string" then errors.raise("%s: %s needs a name", label, errors.show(value)) end
  local stored = type_of(old) or type_of(value)
  local copy = stored and stored.copy(value)
  if copy ~= nil then return copy end
  local wanted = stored and stored.name or "a number, a boolean, a vector or a colour"
  return errors.raise("%s: %s must be %s, not %s", label, name, wanted, errors.show(value))
end

local function refuse_unknown(label, name, known)
  return errors.raise("%s: unknown field %s%s", label, errors.show(name), errors.suggest(name, known))
end

---@class mote.LiveParticle
---@field position mote.Vector
---@field velocity mote.Vector
---@field age number
---@field lifetime number
---@field id integer
---@field mass number
---@field size number
---@field color mote.Color
---@field angle number
---@field frame number
---@field rotation mote.Rotation
---@field scale mote.Vector
---@field collided boolean
---@field killed boolean only in the Lua VM, as are the next two
---@field emitted table<string, number> the counts that it has asked each emitter for
---@field sent { name: string, value: number }[]
---@field emit fun(self: mote.LiveParticle, name: string, count: number?)
---@field send fun(self: mote.LiveParticle, name: string, value: number?)
---@field kill fun(self: mote.LiveParticle)
---@field [string] any its attributes

--- A particle is an empty table, so that every write is seen. This holds the fields of each.
local fields_of = setmetatable({}, { __mode = "k" })

--- For each particle, the types of `rotation` and `scale`, until an attribute takes one of those names.
---@type table<table, table<string, mote.StoredType?>>
local replaceable_of = setmetatable({}, { __mode = "k" })

local NAME = types.string {}

local function fields_for(particle, method)
  return fields_of[particle] or errors.raise("mote.particle: call it with a colon, as p:%s()", method)
end

local function amount(method, name, given, default)
  types.argument("p:" .. method, "the name", NAME, name)
  return convert("p:" .. method, "its second argument", given == nil and default or given, 0)
end

local METHODS = {}

function METHODS.kill(particle)
  fields_for(particle, "kill").killed = true
end

function METHODS.emit(particle, name, count)
  local emitted, requested = fields_for(particle, "emit").emitted, amount("emit", name, count, 1)
  if requested > 0 then emitted[name] = (emitted[name] or 0) + requested end
end

function METHODS.send(particle, name, value)
  local sent = fields_for(particle, "send").sent
  sent[#sent + 1] = { name = name, value = amount("send", name, value, 0) }
end

local READ_ONLY = { id = true, killed = true, collided = true, emitted = true, sent = true }

local Particle = { __name = "mote.particle" }

function Particle.__index(self, name)
  local value = METHODS[name] or fields_of[self][name]
  if value == nil then refuse_unknown("mote.particle", name, fields_of[self]) end
  return value
end

function Particle.__newindex(self, name, value)
  if READ_ONLY[name] or METHODS[name] then errors.raise("mote.particle: %s cannot be written", name) end
  local fields, replaceable = fields_of[self], replaceable_of[self]
  local copy = replaceable[name] and replaceable[name].copy(value)
  if replaceable[name] and not copy then
    fields[name], replaceable[name] = convert("mote.particle", name, value), nil
  else
    fields[name] = copy or convert("mote.particle", name, value, fields[name])
  end
end

function Particle.__pairs(self)
  return next, fields_of[self]
end

local TABLE = types.table {}

--- The fields that a test may give, and a function may not write.
local GIVEN = { id = types.integer { min = 0 }, collided = types.boolean {} }

local function is_built_in(name, value)
  if name == "rotation" then return getmetatable(value) == Rotation end
  return (vector.size_of(value) or vector.list_size(value)) == 3
end

--- A key that is not one of a particle's own fields is an attribute. So is a `rotation` that is not a `mote.rotation`, and
--- a `scale` that does not have three numbers.
---@param given? table
---@return mote.LiveParticle
function cpu_particle.particle(given)
  local particle = setmetatable({}, Particle)
  fields_of[particle] = {
    position = vector.vec3(0.0),
    velocity = vector.vec3(0.0),
    age = 0.0,
    lifetime = 1.0,
    id = 0,
    mass = 1.0,
    size = 0.1,
    color = color.new(1.0, 1.0, 1.0, 1.0),
    angle = 0.0,
    frame = 0.0,
    rotation = rotation_of(0, 0, 0, 1),
    scale = vector.vec3(1.0),
    collided = false,
    killed = false,
    emitted = {},
    sent = {},
  }
  replaceable_of[particle] = { rotation = ROTATION, scale = SCALE }
  for name, value in pairs(given == nil and {} or types.argument("mote.particle", "its argument", TABLE, given)) do
    if replaceable_of[particle][name] and not is_built_in(name, value) then
      fields_of[particle][name], replaceable_of[particle][name] = nil, nil
    end
    if GIVEN[name] then
      fields_of[particle][name] = types.argument("mote.particle", name, GIVEN[name], value)
    else
      particle[name] = value
    end
  end
  return particle
end

---@class mote.Env
---@field time number
---@field params table<string, any>
---@field origin mote.Vector
---@field nodes table<string, mote.Vector>
---@field rotations table<string, mote.Rotation>
---@field camera mote.Vector
---@field parent mote.LiveParticle with a `normal`
---@field to_world fun(point: mote.VectorLike): mote.Vector
---@field to_local fun(point: mote.VectorLike): mote.Vector

local ENV = types.record {
  { "time", types.number { default = 0 } },
  { "params", types.table { default = {} } },
  { "origin", types.vector { default = { 0, 0, 0 } } },
  { "nodes", types.table { default = {} } },
  { "rotations", types.table { default = {} } },
  { "camera", types.vector { default = { 0, 0, 0 } } },
  { "uv", types.vector { default = { 0, 0 } } },
  { "parent", types.table { default = {} } },
  { "rotation", types.rotation { default = { 0, 0, 0, 1 } } },
  { "scale", types.vector { default = 1, spreads = true, is_scale = true } },
}

--- Makes a read of a name that `known` lacks an error.
local function closed(label, known)
  return setmetatable(known, {
    __name = label,
    __index = function(_, name)
      refuse_unknown(label, name, known)
    end,
  })
end

local function add_frame(env, quaternion, scale)
  local x, y, z, w = table.unpack(quaternion)
  local turn, unturn = rotation_of(x, y, z, w), rotation_of(-x, -y, -z, w)
  local unscale = scale.x * scale.y * scale.z == 0 and 0 or 1 / scale

  local function point_of(call, first, second)
    return convert("env." .. call, "the point", rawequal(first, env) and second or first, env.origin)
  end
  function env.to_world(first, second)
    return env.origin + turn * (point_of("to_world", first, second) * scale)
  end
  function env.to_local(first, second)
    return unturn * (point_of("to_local", first, second) - env.origin) * unscale
  end
end

--- `origin`, `rotation` and `scale` are the emitter's frame.
---@param given? table
---@return mote.Env
function cpu_particle.env(given)
  local options = types.options("mote.env", ENV, given)
  local env = {
    time = options.time * 1.0,
    params = closed("env.params", {}),
    origin = VECTORS[3].copy(options.origin),
    camera = VECTORS[3].copy(options.camera),
    uv = vector.vec2(options.uv[1] * 1.0, options.uv[2] * 1.0),
  }
  local parent = { normal = vector.vec3(0.0) }
  for name, value in pairs(options.parent) do
    parent[name] = value
  end
  env.parent = cpu_particle.particle(parent)
  env.nodes = setmetatable({}, {
    __index = function()
      return vector.vec3(env.origin)
    end,
  })
  for name, value in pairs(options.params) do
    env.params[name] = convert("mote.env: params", name, value)
  end
  for name, position in pairs(options.nodes) do
    env.nodes[name] = convert("mote.env: nodes", name, position, env.origin)
  end
  env.rotations = setmetatable({}, {
    __index = function()
      return rotation_of(table.unpack(options.rotation))
    end,
  })
  for name, turn in pairs(options.rotations) do
    if type(name) ~= "string" then errors.raise("mote.env: rotations: %s needs a name", errors.show(turn)) end
    env.rotations[name] =
      rotation_of(table.unpack(types.argument("mote.env: rotations", name, ENV.fields.rotation, turn)))
  end
  add_frame(env, options.rotation, vector.vec3(options.scale))
  return closed("mote.env", env)
end

return cpu_particle
