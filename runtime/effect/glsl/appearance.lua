--- Writes the code that says how an emitter's particles look.
local blend_fields = require("runtime.effect.schema.blend")
local fields = require("runtime.effect.glsl.fields")
local flares = require("runtime.effect.glsl.flares")
local forms = require("runtime.effect.glsl.renderers")
local layout = require("runtime.effect.layout")
local light_fields = require("runtime.effect.schema.light")
local look_fields = require("runtime.effect.schema.look")

local appearance = {}

--- Whether its sprites are splats where they are small enough. Other sprites go through the vertex prepass.
---@param emitter mote.EmitterDefinition
---@return boolean
function appearance.splats(emitter)
  local is_plain = emitter.renderer == "sprite" and not look_fields.is_oriented(emitter) and not emitter.normal_map
  return is_plain and emitter.blend == "add"
end

--- The switches that choose among the ways of shaders/render/coverage.glsl.
---@param out mote.Writer
---@param emitter mote.EmitterDefinition
function appearance.sprite(out, emitter)
  local function write_shape(texture, sprite)
    out:switch("SPRITE_" .. (texture and "texture" or sprite):upper(), true)
  end
  if emitter.trail then
    out:line("#ifdef DRAWS_TRAILS")
    write_shape(emitter.trail.texture, emitter.sprite)
    out:line("#else")
  end
  write_shape(emitter.texture, emitter.mesh and "square" or emitter.sprite)
  if emitter.trail then out:line("#endif") end
  out:switch("BLEND_" .. emitter.blend:upper(), true)
  out:switch("BLEND_FACTORS", blend_fields.factors(emitter) ~= nil)
  out:switch("CROSSFADE", emitter.flipbook and emitter.flipbook.crossfade)
  out:switch("ALIGN_" .. emitter.align:upper(), true)
  out:switch("ORIENTED", look_fields.is_oriented(emitter))
  out:switch("SORTED", look_fields.sorts(emitter))
  out:switch("SORT_AGE", emitter.sort == "age")
  out:switch("STRETCHES", emitter.given.stretch)
  out:switch("DEPTH_FADE", emitter.given.depth_fade)
  out:switch("NEAR_FADE", emitter.given.near_fade)
  out:switch("PREPASS", not appearance.splats(emitter))
  out:switch("LIT", emitter.lit)
  out:switch("LIT_PER_PARTICLE", light_fields.is_lit_per_particle(emitter))
  out:switch("NORMAL_MAP", emitter.normal_map)
  out:switch("CASTS", emitter.cast_shadows)
end

local function write_distance_fade(out, max_distance)
  if not max_distance then return out:line("float distance_fade(Row row) { return 1.0; }") end
  out:line("float distance_fade(Row row) {")
  out:line("    float most = max(%s, 1e-30);", out:value(max_distance, "max_distance"))
  out:line("    return clamp(5.0 - 5.0 * length(from_eye(%s)) / most, 0.0, 1.0);", out:frame(true))
  out:line("}")
end

local function write_frames(out, emitter)
  local flipbook = emitter.flipbook
  local cells = out:number(emitter.atlas.columns * emitter.atlas.rows)
  local function value(name)
    return out:value(flipbook[name], "flipbook." .. name)
  end

  out:line("    float start = floor(p.frame);")
  if not flipbook then return out:line("    look.frames = flip(start, 0.0, %s, true);", cells) end
  out:line("    float first = floor(%s);", value("first"))
  out:line("    float count = floor(%s);", flipbook.count and value("count") or cells .. " - first")
  if flipbook.fps then
    out:line(
      "    look.frames = flip(start + count * phase_of(p, %s / max(count, 1.0)), first, count, false);",
      value("fps")
    )
  else
    out:line("    float all_frames = count * %s;", flipbook.cycles and value("cycles") or out:number(1))
    out:line("    float played = life_of(p) * all_frames;")
    out:line("    look.frames = flip(start + played, first, count, floor(played) + 1.0 >= all_frames);")
  end
end

---@param out mote.Writer
---@param emitter mote.EmitterDefinition
---@param stored mote.Layout
---@param max_distance? mote.Value
function appearance.look(out, emitter, stored, max_distance)
  write_distance_fade(out, max_distance)
  out:line("float light_wrap(Row row) { return %s; }", emitter.lit and out:value(emitter.light_wrap, "wrap") or "0.0")
  if emitter.flare then flares.write(out, emitter.flare) end
  forms.look(out, emitter)
  out:switch("SIZE_IN_PIXELS", emitter.size_unit == "pixels")
  out:switch("TURNS", stored.turns)
  local size_factor = emitter.size_over_life and out:curve(emitter.size_over_life, "size_over_life")
  local color_factor = emitter.color_over_life and out:curve(emitter.color_over_life, "color_over_life")

  out:line("Look draw_look(inout Particle p, Row row, vec3 base) {")
  for _, name in ipairs(layout.STORED_LOOKS) do
    fields.pick_stored_look(out, emitter, stored, name)
  end
  out:line("    run_look(p, row, base);")
  out:line("    Look look;")
  out:line("    look.size = p.size;")
  out:line("    look.color = p.color;")
  for _, name in ipairs { "aspect", "min_pixels", "pivot", "intensity" } do
    out:line("    look.%s = %s;", name, out:value(emitter[name], name))
  end
  for _, name in ipairs { "stretch", "depth_fade", "near_fade" } do
    out:line("    look.%s = %s;", name, emitter.given[name] and out:value(emitter[name], name) or "0.0")
  end
  if size_factor then out:line("    look.size *= %s;", size_factor) end
  if color_factor then out:line("    look.color *= %s;", color_factor) end
  out:line("    look.frames = vec3(0.0);")
  if emitter.atlas then write_frames(out, emitter) end
  out:line("    return look;")
  out:line("}")
end

return appearance
