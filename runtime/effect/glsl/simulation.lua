--- Writes the code that gives birth to an emitter's particles and moves them.
local forces = require("runtime.effect.forces")
local layout = require("runtime.effect.layout")
local shapes = require("runtime.effect.shapes")

local simulation = {}

---@param out mote.Writer
---@param emitter mote.EmitterDefinition
---@param stored mote.Layout
function simulation.birth(out, emitter, stored)
  local function value(name)
    return out:value(emitter[name], name)
  end
  local shape = shapes.members[emitter.shape.kind]

  out:switch("TURNS_WITH_NODE", stored.turns_with_node)
  out:line("Launch draw_launch(inout Particle p, Row row) {")
  for _, name in ipairs(layout.KEPT) do
    local constant = "KEPT_" .. name:upper()
    out:line("    p.kept[%s] = %s;", constant, out:value(emitter[name], name, constant))
  end
  for index, name in ipairs(stored.born) do
    out:line("    p.born[%d] = %s;", index - 1, out:row_param(name))
  end
  out:line("    vec3 u = random3(p.key, STREAM_SHAPE);")
  out:line("    vec3 position;")
  out:snippet(emitter.plane and shape.glsl_xy or shape.glsl, emitter.shape.fields, "shape")
  out:line("    Launch l;")
  out:line("    l.position = position;")
  out:line("    l.direction = %s;", emitter.direction == "outward" and "position" or value("direction"))
  for _, name in ipairs { "offset", "spread", "speed", "velocity", "inherit_velocity" } do
    out:line("    l.%s = %s;", name, value(name))
  end
  out:line("    return l;")
  out:line("}")
end

---@param out mote.Writer
---@param emitter mote.EmitterDefinition
function simulation.motion(out, emitter)
  local mass_factor = emitter.mass_over_life and out:curve(emitter.mass_over_life, "mass_over_life")
  out:line("void gather_forces(inout Forces f, Particle p, Row row) {")
  if mass_factor then out:line("    f.mass *= %s;", mass_factor) end
  local seen = {}
  for _, force in ipairs(emitter.forces) do
    seen[force.kind] = (seen[force.kind] or 0) + 1
    out:snippet(forces.members[force.kind].glsl, force.fields, force.kind .. seen[force.kind])
  end
  out:line("}")
end

return simulation
