--- What only `pixel` has: its argument `px`, and its results.
local Unit = require("runtime.compiler.unit")
local errors = require("runtime.base.errors")
local inputs = require("runtime.compiler.inputs")
local references = require("runtime.compiler.types.references")
local values = require("runtime.compiler.types.values")
local vectors = require("runtime.compiler.types.vectors")

local pixel = {}

local COLOR, VEC2 = references.CLASSES.color, references.CLASSES.vec2

--- A list, so that they are made in the same order in every run.
local FIELDS = {
  { name = "uv", type = "vec2" },
  { name = "color", type = "color" },
  { name = "position", type = "vec3", far = true },
  { name = "normal", type = "vec3" },
  { name = "view", type = "vec3" },
  { name = "screen", type = "vec2" },
  { name = "depth_gap", type = "float" },
}

---@return integer its place among the emitter's textures, from 0
local function texture_index(unit, given)
  if given.kind ~= "string" then
    unit:refuse('px:sample needs a name that is known when the effect loads, as in px:sample("noise", px.uv)')
  end
  local indices = {}
  for index, texture in ipairs(unit.context.textures or {}) do
    indices[texture.name] = index - 1
  end
  return indices[given.text]
    or unit:refuse(
      "there is no texture named %s%s: a new one must be declared in the emitter's `textures`",
      errors.show(given.text),
      errors.suggest(given.text, indices)
    )
end

local function sample(unit, name, place)
  local form = ("sample_texture(%du, vec2(%%s, %%s))"):format(texture_index(unit, name))
  local uv = vectors.parts(unit, place, VEC2, "sample a texture at")
  return references.new(unit, COLOR, vectors.unpack(unit:emit("vec4", form, uv[1].float, uv[2].float), 4))
end

--- Its vectors belong to one call, so the code may change their components.
---@param unit mote.code.Unit
---@return mote.code.Value
function pixel.new(unit)
  local object, members = { kind = "object", name = "px" }, {}
  for _, field in ipairs(FIELDS) do
    members[field.name] = inputs.new(unit, "px", field.name, field.type, field.far)
  end
  local function call(_, arguments)
    if arguments[1] ~= object then
      unit:refuse("px.sample is a method: call it with a colon, as px:sample(name, uv)")
    end
    return sample(unit, arguments[2] or values.NIL, arguments[3] or values.NIL)
  end
  members.sample = { kind = "function", name = "px:sample", call = call }

  function object.index(name)
    return members[name] or unit:refuse("px has no field %s%s", errors.show(name), errors.suggest(name, members))
  end
  function object.assign(name)
    unit:refuse("cannot write to px.%s: keep the value in a local, and return the colour to draw", name)
  end
  return object
end

local function write_color(unit, color, intensity)
  if color.kind == "number" then
    unit:refuse("cannot return a number as the colour: write mote.color(r, g, b, a), or nil to draw nothing")
  end
  local parts = vectors.assigned(unit, color, COLOR, "draw a pixel with")
  local form = "%s = vec4(%s, %s, %s, %s);"
  unit:effect(form, { output = "color" }, parts[1].float, parts[2].float, parts[3].float, parts[4].float)
  if intensity.kind == "nil" then return end
  unit:effect("%s = %s;", { output = "intensity" }, vectors.number_or(unit, intensity, 1, "set the intensity to").float)
end

--- Hands the host what one path through the function returns.
---@param unit mote.code.Unit
---@param results mote.code.Value[]
function pixel.deliver(unit, results)
  local present, _, color = values.split(results[1] or values.NIL)
  if not color then return unit:kill() end
  if present ~= Unit.TRUE then
    local yes, no = unit:branch(present)
    unit.block = no
    unit:kill()
    unit.block = yes
  end
  write_color(unit, color, results[2] or values.NIL)
end

return pixel
