--- Writes the code that gives birth to an emitter's particles.
local forms = require("runtime.effect.glsl.renderers")
local layout = require("runtime.effect.layout")
local shapes = require("runtime.effect.shapes")

local birth = {}

---@param out mote.Writer
---@param emitter mote.EmitterDefinition
---@param stored mote.Layout
function birth.write(out, emitter, stored)
  local function value(name)
    return out:value(emitter[name], name)
  end
  local shape = shapes.modules[emitter.shape.kind]
  local outward = shape.has_normals and "outward" or "position"

  if shape.library then out:include(shape.library) end
  out:switch("TURNS_WITH_NODE", stored.turns_with_node)
  out:switch("KEEPS_HEADING", stored.keeps_heading)
  forms.birth(out, emitter)
  out:line("Launch draw_launch(inout Particle p, Row row) {")
  for _, name in ipairs(layout.BIRTH_VALUES) do
    local constant = "BIRTH_VALUE_" .. name:upper()
    out:line("    p.birth_values[%s] = %s;", constant, out:value(emitter[name], name, constant))
  end
  for index, name in ipairs(stored.born) do
    out:line("    p.born[%d] = %s;", index - 1, out:row_param(name))
  end
  out:line("    vec3 u = random3(p.key, STREAM_SHAPE);")
  out:line("    vec3 position%s;", shape.has_normals and ", outward" or "")
  out:snippet(emitter.plane and shape.glsl_xy or shape.glsl, emitter.shape.fields, "shape")
  out:line("    Launch l;")
  out:line("    l.position = position;")
  out:line("    l.direction = %s;", emitter.direction == "outward" and outward or value("direction"))
  for _, name in ipairs { "offset", "spread", "speed", "velocity", "inherit_velocity" } do
    out:line("    l.%s = %s;", name, value(name))
  end
  out:line("    return l;")
  out:line("}")
end

return birth
