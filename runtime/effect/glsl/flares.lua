--- Writes what shaders/render/flares.vert asks of an emitter.
local light_fields = require("runtime.effect.schema.light")
local writer = require("runtime.effect.glsl.writer")

local flares = {}

---@param out mote.Writer
---@param flare table
function flares.write(out, flare)
  out:line("float flare_radius(Particle p, Row row) { return %s; }", out:value(flare.radius, "flare.radius"))
  out:line("void find_ghost(uint number, Particle p, Row row, out vec3 form, out vec4 color) {")
  for index, ghost in ipairs(flare.ghosts) do
    local function value(name)
      return out:value(ghost[name], ("ghost%d.%s"):format(index, name))
    end
    local shape = out:number(writer.index_in(light_fields.SHAPES, ghost.shape))
    out:line("    if (number == %du) {", index)
    out:line("        form = vec3(%s, %s, %s);", value("position"), value("size"), shape)
    out:line("        color = %s;", value("color"))
    out:line("    }")
  end
  out:line("}")
end

return flares
