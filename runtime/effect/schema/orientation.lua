--- The schema's fields for how a particle is turned and scaled in its own axes.
local curves = require("runtime.effect.schema.curves")
local parameter = require("runtime.effect.schema.module_fields")
local types = require("runtime.effect.schema.types")
local values = require("runtime.effect.schema.values")
local vector = require("runtime.math.vector")

local orientation_fields = {}

--- Calls `visit` on each table in a checked value or curve.
local function walk(node, visit)
  visit(node)
  for _, inner in pairs(node) do
    if type(inner) == "table" then walk(inner, visit) end
  end
end

local QUATERNION = types.rotation {}

--- A rotation is kept as its axis times its angle, so that a range between two about one axis is even in angle. It has
--- a fourth number because a range picks one blend for four numbers, and three separate ones for three.
local AXIS_AND_ANGLE = values.per_particle(types.type("rotation", function(_, value, reader)
  local x, y, z, w = table.unpack(QUATERNION:check(value, reader))
  local sine = math.sqrt(x * x + y * y + z * z)
  local factor = sine > 0 and 2 * math.atan(sine, w) / sine or 0
  return { x * factor, y * factor, z * factor, 0 }
end, 4) {})

local EULER_ANGLES = parameter.vector {
  default = { 0, 0, 0 },
  help = "From the emitter's frame at birth: a `mote.rotation`, or Euler angles, which turn about Z, then X, then Y.",
}

local function check_rotation(_, value, reader)
  local example = values.example(value)
  if type(example) == "number" then
    reader:fail("%s must be a mote.rotation or Euler angles { x, y, z }: for one number, write `angle`", reader.name)
  end
  local is_rotation = type(example) == "table" and rawget(vector.components(example), 4) ~= nil
  local checked = (is_rotation and AXIS_AND_ANGLE or EULER_ANGLES):check(value, reader)
  walk(checked, function(node)
    local param = node.kind == "param" and not node.from and reader.params and reader.params[node.name]
    if param and (is_rotation or param.kind == "color") or is_rotation and node.kind == "parts" then
      reader:fail("%s can follow a param, or vary by parts, only as Euler angles { x, y, z }", reader.name)
    end
  end)
  return checked
end

local ROTATION = setmetatable({ kind = "rotation or vector", check = check_rotation }, { __index = EULER_ANGLES })

--- An angle is a rate times an age, so a rate that followed a param would make it jump.
---@param field mote.Type
---@return mote.Type
local function with_params_at_birth(field)
  local function check(_, value, reader)
    local checked = field:check(value, reader)
    walk(checked, function(node)
      if node.kind == "param" then node.at_birth = true end
    end)
    return checked
  end
  return setmetatable({ check = check }, { __index = field })
end

---@type [string, mote.Type][]
orientation_fields.FIELDS = {
  { "rotation", ROTATION },
  {
    "angular_velocity",
    with_params_at_birth(parameter.vector {
      default = { 0, 0, 0 },
      help = "In its own axes. It turns about this vector, whose length is in radians a second. A param is read at birth.",
    }),
  },
  {
    "spin_over_life",
    with_params_at_birth(
      curves.curve_field { help = "Multiplies `spin` and `angular_velocity`. A param is read at birth." }
    ),
  },
  {
    "scale",
    parameter.vector {
      default = 1,
      min = 0,
      spreads = true,
      is_scale = true,
      help = "Multiplies `size` along each of its own axes.",
    },
  },
  { "scale_over_life", curves.vector_curve_field { help = "A curve of vectors, which multiplies `scale`." } },
}

--- The field that asks for `align = "fixed"`, if there is one.
---@param emitter mote.EmitterDefinition
---@return string?
function orientation_fields.turning_field(emitter)
  return emitter.given.rotation and "rotation" or emitter.given.angular_velocity and "angular_velocity" or nil
end

--- The first of an emitter's fields that cannot go with another.
---@param emitter mote.EmitterDefinition
---@return string? name
---@return string? diagnostic
function orientation_fields.first_conflict(emitter)
  for _, entry in ipairs(emitter.ribbon and orientation_fields.FIELDS or {}) do
    if emitter.given[entry[1]] then return entry[1], ("`ribbon` cannot go with `%s`"):format(entry[1]) end
  end
  if emitter.ribbon and emitter.align == "fixed" then
    return "align", '`ribbon` cannot go with align = "fixed": give the ribbon an `axis`'
  end
  local name = orientation_fields.turning_field(emitter)
  if name and emitter.align ~= "fixed" then
    return name, ('`%s` needs align = "fixed": any other alignment is turned by `angle` and `spin`'):format(name)
  end
end

return orientation_fields
