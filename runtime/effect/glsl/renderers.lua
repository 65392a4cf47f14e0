--- Writes what the shaders of trails, ribbons and meshes ask of an emitter, for each part of its code.
local values = require("runtime.effect.schema.values")

local forms = {}

---@param out mote.Writer
local function write_getter(out, type, name, expression)
  out:line("%s %s(Particle p, Row row) { return %s; }", type, name, expression)
end

---@param out mote.Writer
---@param emitter mote.EmitterDefinition
---@param stored mote.Layout
function forms.row(out, emitter, stored)
  out:switch("MESH", emitter.mesh)
  out:switch("RIBBON", emitter.ribbon)
  out:switch("RIBBON_AXIS", emitter.ribbon and emitter.ribbon.axis)
  if emitter.trail then out:line("#define TRAIL_POINTS %du", emitter.trail.points) end
  for number, column in ipairs(stored.columns) do
    if column.kind == "strip" then return out:line("#define STRIP_COLUMN %du", number - 1) end
  end
end

---@param out mote.Writer
---@param emitter mote.EmitterDefinition
function forms.birth(out, emitter)
  local axis = emitter.ribbon and emitter.ribbon.axis
  if axis then write_getter(out, "vec3", "ribbon_axis", out:value(axis, "ribbon.axis")) end
end

---@param out mote.Writer
---@param emitter mote.EmitterDefinition
function forms.motion(out, emitter)
  if not emitter.trail then return end
  write_getter(out, "float", "trail_seconds", out:value(emitter.trail.length, "trail.length"))
  if emitter.wrap then write_getter(out, "vec3", "wrap_size", out:value(emitter.wrap.size, "wrap")) end
end

local function write_strip(out, strip)
  local width = strip.width_over_length and out:curve(strip.width_over_length, "width_over_length", "along")
  local color = strip.color_over_length and out:curve(strip.color_over_length, "color_over_length", "along")
  out:line("void strip_appearance(inout Look look, Particle p, Row row, float along) {")
  if strip.width then out:line("    look.size = %s;", out:value(strip.width, "trail.width")) end
  if strip.color then out:line("    look.color *= %s;", out:value(strip.color, "trail.color")) end
  if width then out:line("    look.size *= %s;", width) end
  if color then out:line("    look.color *= %s;", color) end
  out:line("}")
  out:switch("TILED", strip.tile)
  if strip.tile then write_getter(out, "float", "tile_of", out:value(strip.tile, "tile")) end
end

---@param out mote.Writer
---@param emitter mote.EmitterDefinition
local function write_ribbon(out, emitter)
  local is_steady = values.largest(emitter.rate) > 0 or values.largest(emitter.rate_per_meter) > 0
  out:switch("KEEPS_ARC_LENGTH", is_steady and not emitter.links.has_parents)
  write_getter(out, "CoordinateFrame", "emitter_frame", out:frame(false))
  write_getter(out, "vec3", "head_offset", out:value(emitter.offset, "offset"))
  if emitter.ribbon.axis then write_getter(out, "vec3", "head_axis", out:value(emitter.ribbon.axis, "ribbon.axis")) end
end

---@param out mote.Writer
---@param emitter mote.EmitterDefinition
function forms.look(out, emitter)
  local strip = emitter.trail or emitter.ribbon
  if strip then write_strip(out, strip) end
  if emitter.ribbon then write_ribbon(out, emitter) end
  if emitter.mesh then
    out:line("uint mesh_asset_index() { return uint(%s); }", out:number(out.row.resolve(emitter.mesh)))
  end
end

return forms
