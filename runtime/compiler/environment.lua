--- `env`.
local double_floats = require("runtime.compiler.types.double_floats")
local errors = require("runtime.base.errors")
local inputs = require("runtime.compiler.inputs")
local numbers = require("runtime.compiler.types.numbers")
local references = require("runtime.compiler.types.references")
local values = require("runtime.compiler.types.values")
local vectors = require("runtime.compiler.types.vectors")

local environment = {}

local VEC3 = references.CLASSES.vec3
local SHARED = "it belongs to env, which all particles share: change a copy, such as mote.vec3(v)"

--- An object whose fields cannot be written, and are made when they are first read.
---@param name string
---@param make fun(key: string): mote.code.Value
---@return mote.code.Value
local function object(name, make)
  local made = {}
  local function index(key)
    made[key] = made[key] or make(key)
    return made[key]
  end
  return { kind = "object", name = name, index = index }
end

local function refuse_unknown(unit, name, key, known, advice)
  return unit:refuse("%s has no field %s%s%s", name, errors.show(key), errors.suggest(key, known), advice)
end

--- A function of one point, which may be called with a dot or with a colon.
local function on_point(env, name, apply)
  local function call(unit, arguments)
    local point = arguments[arguments[1] == env and 2 or 1] or values.NIL
    local parts = point.class == references.CLASSES.vec2 and vectors.resize(unit, point, VEC3)
      or vectors.parts(unit, point, VEC3, "call " .. name .. " with")
    return apply(references.new(unit, VEC3, parts))
  end
  return { kind = "function", name = name, call = call }
end

local function transform(unit, matrix, reference)
  local product = unit:emit("vec3", "%s * %s", matrix, vectors.pack(unit, references.read(unit, reference)))
  return references.new(unit, VEC3, vectors.unpack(product, 3))
end

--- Makes each field of `env`.
---@type table<string, fun(unit: mote.code.Unit, env: mote.code.Value): mote.code.Value>
local FIELDS = {}

function FIELDS.time()
  return double_floats.number(inputs.ir_node("env", "time", "vec2"))
end

function FIELDS.origin(unit)
  return inputs.new(unit, "env", "origin", "vec3", true, SHARED)
end

function FIELDS.camera(unit)
  if unit.context.stage ~= "look" and unit.context.stage ~= "pixel" then
    unit:refuse("env.camera is known only while drawing: read it in `look`, or bind a node and use env.nodes")
  end
  return inputs.new(unit, "env", "camera", "vec3", true, SHARED)
end

function FIELDS.uv(unit)
  if unit.context.stage ~= "init" then
    unit:refuse("env.uv is known only at birth: read it in `init`, and keep what you need in an attribute")
  end
  return inputs.new(unit, "env", "uv", "vec2", false, SHARED)
end

function FIELDS.params(unit)
  local params = unit.context.params
  return object("env.params", function(name)
    if not params[name] then
      refuse_unknown(unit, "env.params", name, params, ": a new one must be declared in the effect's `params`")
    end
    local param = inputs.new(unit, "params", name, params[name], false, SHARED)
    if params[name] == "float" then param.tails = inputs.ir_node("param_tails", name, "vec2") end
    return param
  end)
end

function FIELDS.nodes(unit)
  return object("env.nodes", function(name)
    return inputs.new(unit, "nodes", name, "vec3", true, SHARED)
  end)
end

function FIELDS.rotations(unit)
  return object("env.rotations", function(name)
    return inputs.new(unit, "rotations", name, "rotation", false, SHARED)
  end)
end

local PARENT_FIELDS = {
  position = "vec3",
  velocity = "vec3",
  normal = "vec3",
  color = "color",
  size = "float",
  age = "float",
  lifetime = "float",
  id = "integer",
}

function FIELDS.parent(unit)
  if unit.context.stage ~= "init" then
    unit:refuse("env.parent is known only at birth: read it in `init`, and keep what you need in an attribute")
  end
  unit.parent_place = unit.place
  return object("env.parent", function(name)
    if PARENT_FIELDS[name] then
      return inputs.new(unit, "parent", name, PARENT_FIELDS[name], name == "position", SHARED)
    end
    local attributes = unit.context.parent_attributes and unit.context.parent_attributes() or {}
    if attributes[name] then return inputs.new(unit, "parent_attribute", name, attributes[name], false, SHARED) end
    for field, type in pairs(PARENT_FIELDS) do
      attributes[field] = type
    end
    return refuse_unknown(unit, "env.parent", name, attributes, ": no parent has an attribute of that name")
  end)
end

function FIELDS.to_world(unit, env)
  local basis = inputs.ir_node("env", "basis", "mat3")
  return on_point(env, "env.to_world", function(point)
    return vectors.combine(unit, numbers.add, env.index("origin"), transform(unit, basis, point))
  end)
end

function FIELDS.to_local(unit, env)
  local inverse = inputs.ir_node("env", "inverse", "mat3")
  return on_point(env, "env.to_local", function(point)
    return transform(unit, inverse, vectors.combine(unit, numbers.subtract, point, env.index("origin")))
  end)
end

---@param unit mote.code.Unit
---@return mote.code.Value
function environment.new(unit)
  local env
  env = object("env", function(name)
    return (FIELDS[name] or refuse_unknown(unit, "env", name, FIELDS, ""))(unit, env)
  end)
  return env
end

return environment
