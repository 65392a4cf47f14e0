--- The cases of materials, hazes and decals, on the stage of a game's frame.
local game = require("scripts.bench.game")
local measure = require("scripts.bench.measure")
local mote = require("mote")

local materials = {}

local function texture(name)
  return ("%s/textures/%s.png"):format(mote.stock, name)
end

--- `count` particles that live for 2 s, over 30 by 20 metres of lit ground.
local function run(name, settings, count, emitter, has_ground)
  local stage = game.stage(settings)
  if has_ground then
    stage.world:prop { shape = "plane", size = 60, color = "#808080" }
    stage.world:light { kind = "directional", direction = { -1, -2, -1 } }
  end
  emitter.rate, emitter.lifetime = count / 2, 2
  emitter.shape = emitter.shape or mote.shape.box { size = { 30, 4, 20 } }
  stage.world:spawn(mote.effect { emitters = { emitter } })
  return measure.steady(name, stage, settings)
end

local SOFTNESS, EDGE_WIDTH, EDGE = 0.05, 0.1, mote.color(1, 0.5, 0.1)

local function scroll_and_erode(p, px)
  local color = px:sample("picture", px.uv + mote.vec2(0, 0.5 * p.age))
  local above = px:sample("noise", px.uv).r - mote.math.mix(-SOFTNESS - EDGE_WIDTH, 1, p.age / p.lifetime)
  local shown = mote.math.mix(color, EDGE, mote.math.clamp(1 - (above - EDGE_WIDTH) / SOFTNESS, 0, 1))
  shown.a = color.a * mote.math.clamp(above / SOFTNESS, 0, 1)
  return shown
end

--- A scrolling, eroding material in `pixel`, and the same one made from fields.
function materials.material(name, settings)
  local fields = run(name .. "-fields", settings, 2000, {
    size = 3,
    texture = texture("swirl"),
    uv_scroll = { 0, 0.5 },
    erode = { texture = texture("noise"), softness = SOFTNESS, edge_width = EDGE_WIDTH, edge_color = EDGE },
  })
  local result = run(name, settings, 2000, {
    size = 3,
    sprite = "square",
    textures = { picture = texture("swirl"), noise = texture("noise") },
    pixel = scroll_and_erode,
  })
  result.fields_ms = fields.ms_per_frame
  return result
end

--- `haze_ms` is what a frame takes beyond the same sprites with no distortion.
function materials.distort(name, settings)
  local plain = run(name .. "-plain", settings, 100, { size = 5, color = "#ffffff40" }, true)
  local haze = { size = 5, blend = "distort", normal_map = texture("ripples"), uv_scroll = { 0, 0.5 } }
  local result = run(name, settings, 100, haze, true)
  result.plain_ms, result.haze_ms = plain.ms_per_frame, result.ms_per_frame - plain.ms_per_frame
  return result
end

--- `decals_ms` is what a frame takes beyond the bare ground.
function materials.decals(name, settings)
  local bare = run(name .. "-bare", settings, 0, {}, true)
  local result = run(name, settings, 1000, {
    decal = { depth = 0.25 },
    shape = mote.shape.box { size = { 30, 0, 20 } },
    size = 2,
    angle = mote.range(0, 2 * math.pi),
    texture = texture("cracks"),
  }, true)
  result.bare_ms, result.decals_ms = bare.ms_per_frame, result.ms_per_frame - bare.ms_per_frame
  return result
end

return materials
