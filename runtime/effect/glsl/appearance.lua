--- Writes the code that says how an emitter's particles look.
local appearance = {}

--- The switches that choose among the ways of shaders/library/coverage.glsl.
---@param out mote.Writer
---@param emitter mote.EmitterDefinition
function appearance.sprite(out, emitter)
  out:switch("SPRITE_" .. (emitter.texture and "texture" or emitter.sprite):upper(), true)
  out:switch("BLEND_" .. emitter.blend:upper(), true)
  out:switch("CROSSFADE", emitter.flipbook and emitter.flipbook.crossfade)
end

local function write_frames(out, emitter)
  local flipbook = emitter.flipbook
  local cells = out:number(emitter.atlas.columns * emitter.atlas.rows)
  local function value(name)
    return out:value(flipbook[name], "flipbook." .. name)
  end

  out:line("    float start = floor(%s);", out:value(emitter.frame, "frame"))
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
function appearance.look(out, emitter, stored)
  out:switch("SIZE_IN_PIXELS", emitter.size_unit == "pixels")
  out:switch("TURNS", stored.turns)
  local size_factor = emitter.size_over_life and out:curve(emitter.size_over_life, "size_over_life")
  local color_factor = emitter.color_over_life and out:curve(emitter.color_over_life, "color_over_life")

  out:line("Look draw_look(Particle p, Row row) {")
  out:line("    Look look;")
  for _, name in ipairs { "size", "aspect", "min_pixels", "pivot", "color", "intensity" } do
    out:line("    look.%s = %s;", name, out:value(emitter[name], name))
  end
  if size_factor then out:line("    look.size *= %s;", size_factor) end
  if color_factor then out:line("    look.color *= %s;", color_factor) end
  out:line("    look.frames = vec3(0.0);")
  if emitter.atlas then write_frames(out, emitter) end
  out:line("    return look;")
  out:line("}")
end

return appearance
