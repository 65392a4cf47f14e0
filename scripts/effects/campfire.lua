-- A log fire, about a metre across, with embers, heat haze and a thread of smoke.
local mote = require "mote"

local wind = mote.force.gravity(mote.param "wind")
local in_and_out = mote.gradient { { 0, "#ffffff00" }, { 0.25, "#ffffff" }, { 0.6, "#ffffff" }, { 1, "#ffffff00" } }

-- Tongues of flame that stand on their feet, each starting at its own frame.
local function flames(emitter)
  emitter.texture, emitter.atlas = "textures/flame.png", { columns = 8, rows = 4 }
  emitter.frame, emitter.flipbook = mote.range(0, 32), { fps = mote.range(30, 42), crossfade = true }
  emitter.pivot, emitter.prewarm, emitter.forces = { 0, -0.42 }, 2, { wind }
  emitter.align, emitter.depth_fade = "vertical", 0.08
  return emitter
end

return mote.effect {
  params = {
    heat = 1, -- 0 is a low flicker, and 2 a blaze
    wind = { 0.1, 0, 0 }, -- m/s²
  },
  emitters = {
    {
      -- Remove this where the game has logs of its own. Each copy replaces the last, so that `stop` ends them.
      name = "logs",
      rate = 1,
      prewarm = 2,
      lifetime = 2,
      space = "local",
      mesh = "meshes/logs.obj",
      texture = "textures/bark.png",
      align = "ground",
      size = 1,
      lit = false, -- they glow, on the darkest night too
      intensity = 1.3,
    },
    {
      name = "smoke",
      rate = 7,
      prewarm = 3,
      lifetime = mote.range(2, 2.8),
      shape = mote.shape.disc { radius = 0.12 },
      offset = { 0, 0.6, 0 },
      speed = mote.range(0.4, 0.55),
      spread = 0.2,
      forces = { wind },
      texture = "textures/haze.png",
      atlas = { columns = 2, rows = 2 },
      frame = mote.range(0, 4),
      angle = mote.range(-3, 3),
      spin = mote.range(-0.6, 0.6),
      sort = "depth",
      size = mote.range(0.45, 0.65),
      size_over_life = mote.curve { 0.8, 2 },
      color_over_life = mote.gradient {
        { 0, "#a0502000" },
        { 0.25, "#70584c58" },
        { 0.6, "#5c5a5a38" },
        { 1, "#5c5c5c00" },
      },
    },
    {
      name = "glow",
      rate = 9,
      prewarm = 1,
      lifetime = mote.range(0.3, 0.6),
      texture = "textures/glow.png",
      blend = "add",
      align = "ground",
      size = mote.range(2, 2.6),
      color = "#ff7028",
      color_over_life = in_and_out,
      intensity = mote.param("heat", { from = 0.08, to = 0.25 }),
    },
    flames {
      name = "flames",
      rate = 8,
      lifetime = mote.range(0.7, 1.1),
      shape = mote.shape.disc { radius = 0.16 },
      offset = { 0, 0.1, 0 },
      speed = 0.1,
      angle = mote.range(-0.1, 0.1),
      intensity = 1.1,
      sort = "depth",
      size = mote.range(0.4, mote.param("heat", { from = 0.2, to = 0.75 })),
      aspect = mote.range(1.5, 1.9),
      size_over_life = mote.curve { 0.7, 1, 1, smooth = true },
      color = "#ffd0b0",
      color_over_life = in_and_out,
    },
    flames {
      name = "core",
      rate = 9,
      lifetime = mote.range(0.5, 0.9),
      shape = mote.shape.disc { radius = 0.12 },
      offset = { 0, 0.12, 0 },
      speed = 0.15,
      size = mote.range(0.3, mote.param("heat", { from = 0.15, to = 0.55 })),
      aspect = 1.7,
      blend = "add",
      color_over_life = in_and_out,
      color = "#ffe0c0",
      intensity = 1.3,
    },
    flames {
      name = "licks",
      rate = 14,
      lifetime = mote.range(0.5, 0.9),
      shape = mote.shape.disc { radius = 0.2 },
      offset = { 0, 0.06, 0 },
      speed = 0.12,
      size = mote.range(0.16, 0.34),
      aspect = 1.7,
      color_over_life = in_and_out,
      intensity = 1.8,
    },
    {
      name = "embers",
      rate = mote.param("heat", { from = 6, to = 40 }),
      prewarm = 2,
      lifetime = mote.range(0.7, 2),
      shape = mote.shape.disc { radius = 0.2 },
      offset = { 0, 0.25, 0 },
      speed = mote.range(0.6, 1.5),
      spread = 0.5,
      forces = {
        wind,
        mote.force.gravity { 0, 0.6, 0 },
        mote.force.drag(1),
        mote.force.turbulence { strength = 4, scale = 0.4 },
      },
      trail = { length = 0.08, points = 5, width_over_length = mote.curve { 1, 0 } },
      size = mote.range(0.004, 0.009),
      blend = "add",
      intensity = 8,
      color_over_life = mote.gradient { "#ffd070", "#ff8a28", "#e85810", "#a0200000" },
    },
    {
      name = "haze",
      rate = 2,
      lifetime = 1.5,
      offset = { 0, 0.85, 0 },
      speed = 0.3,
      forces = { wind },
      blend = "distort",
      normal_map = "textures/ripples.png",
      uv_scale = { 0.7, 1.2 },
      uv_offset = mote.range({ 0, 0 }, { 1, 1 }),
      uv_scroll = { 0, 0.7 },
      distortion = mote.param("heat", { from = 0.006, to = 0.016 }),
      size = 1.1,
      aspect = 1.5,
      color_over_life = in_and_out,
    },
  },
}
