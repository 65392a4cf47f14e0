--- The fields that shapes, forces and colliders are described with.
local types = require("runtime.effect.schema.types")
local values = require("runtime.effect.schema.values")

local parameter = {}

--- Whole metres, and the difference between any two places, must fit 32 bits.
local FARTHEST = 1e9

---@param description table
---@return mote.Type
function parameter.number(description)
  return values.per_particle(types.number(description))
end

---@param description table
---@return mote.Type
function parameter.vector(description)
  return values.per_particle(types.vector(description))
end

---@param default number
---@param help string
---@return mote.Type
function parameter.length(default, help)
  return parameter.number { default = default, min = 0, help = help }
end

--- Gives a field a second check, which takes what the first gave.
---@param first mote.Type
---@param second fun(checked: any, reader: mote.TableCursor): any
---@return mote.Type
local function refined(first, second)
  local function check(_, value, reader)
    return second(first:check(value, reader), reader)
  end
  return setmetatable({ check = check }, { __index = first })
end

--- A position. In GLSL it is a Point of shaders/simulate/physics/local_frame.glsl.
---@param help string
---@param default? number[]
---@return mote.Type
function parameter.point(help, default)
  local vector = parameter.vector { default = default or { 0, 0, 0 }, is_point = true, help = help }
  return refined(vector, function(value, reader)
    for _, number in ipairs(value.numbers or {}) do
      if math.abs(number) > FARTHEST then reader:fail("%s must be within %g of the origin", reader.name, FARTHEST) end
    end
    return { kind = "point", value = value }
  end)
end

--- A vector of any length but 0, which is +Y unless it is given.
---@param help string
---@return mote.Type
function parameter.direction(help)
  return refined(parameter.vector { default = { 0, 1, 0 }, help = help }, function(value, reader)
    if not value.numbers then return value end
    local x, y, z = table.unpack(value.numbers)
    local length = math.sqrt(x ^ 2 + y ^ 2 + z ^ 2)
    if length == 0 then reader:fail("%s must not be zero: give it a direction, such as { 0, 1, 0 }", reader.name) end
    return { kind = "constant", size = 3, numbers = { x / length, y / length, z / length } }
  end)
end

---@param help string
---@return mote.Type
function parameter.size(help)
  return parameter.vector { default = 1, min = 0, spreads = true, help = help }
end

parameter.rotation = refined(
  types.rotation { default = { 0, 0, 0, 1 }, help = "From `mote.rotation`, about `position`." },
  function(numbers)
    return { kind = "constant", size = 4, numbers = numbers }
  end
)

parameter.arc = parameter.number {
  default = 2 * math.pi,
  min = 0,
  max = 2 * math.pi,
  is_angle = true,
  help = "How far round it goes from +X, in radians: anticlockwise about +Y, or in 2D about +Z.",
}

parameter.reach = parameter.number {
  default = math.huge,
  above = 0,
  endless = true,
  help = "It fades out from half of this distance, and is nothing beyond it.",
}

parameter.space = types.option {
  options = { "world", "local" },
  default = "world",
  help = 'With `"local"`, it follows the emitter.',
}

--- The `space` of a force that has a place.
parameter.local_frame = types.option {
  options = { "world", "local" },
  help = "The frame that it sits in: the world's, or the emitter's. The default is the instance's.",
}

parameter.node = types.string { help = "It follows the node that is bound to this name." }

return parameter
