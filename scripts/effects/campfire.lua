-- A log fire, about a metre across, with embers and a thread of smoke.
local mote = require "mote"

local wind = mote.force.gravity(mote.param "wind")
local in_and_out = mote.gradient { { 0, "#ffffff00" }, { 0.25, "#ffffff" }, { 0.6, "#ffffff" }, { 1, "#ffffff00" } }

-- Tongues of flame that stand on their feet, each starting at its own frame.
local function flames(emitter)
  emitter.texture, emitter.atlas = "textures/flame.png", { columns = 8, rows = 4 }
  emitter.frame, emitter.flipbook = mote.range(0, 32), { fps = mote.range(30, 42), crossfade = true }
  emitter.pivot, emitter.prewarm, emitter.forces = { 0, -0.42 }, 2, { wind }
  return emitter
end

return mote.effect {
  params = {
    heat = 1, -- 0 is a low flicker, and 2 a blaze
    wind = { 0.1, 0, 0 }, -- m/s²
  },
  emitters = {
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
      offset = { 0, 0.35, 0 },
      texture = "textures/glow.png",
      blend = "add",
      size = mote.range(2, 2.6),
      color = "#ff7028",
      color_over_life = in_and_out,
      intensity = mote.param("heat", { from = 0.06, to = 0.18 }),
    },
    flames {
      name = "flames",
      rate = 8,
      lifetime = mote.range(0.7, 1.1),
      shape = mote.shape.disc { radius = 0.2 },
      offset = { 0, 0.04, 0 },
      speed = 0.1,
      angle = mote.range(-0.1, 0.1),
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
      shape = mote.shape.disc { radius = 0.17 },
      offset = { 0, 0.05, 0 },
      speed = 0.15,
      size = mote.range(0.3, mote.param("heat", { from = 0.15, to = 0.55 })),
      aspect = 1.7,
      blend = "add",
      color_over_life = in_and_out,
      color = "#e0f0ff",
      intensity = 0.75,
    },
    {
      -- Remove this where the game has logs of its own. The copies overlap, so that `stop` fades them out.
      name = "logs",
      rate = 2,
      prewarm = 2,
      lifetime = 2,
      space = "local",
      offset = { 0, 0.1, 0 },
      texture = "textures/logs.png",
      size = 1.15,
      aspect = 0.5,
      color_over_life = in_and_out,
    },
    flames {
      name = "licks",
      rate = 14,
      lifetime = mote.range(0.5, 0.9),
      shape = mote.shape.disc { radius = 0.24 },
      offset = { 0, 0.06, 0 },
      speed = 0.12,
      size = mote.range(0.16, 0.34),
      aspect = 1.7,
      color_over_life = in_and_out,
      intensity = 1.5,
    },
    {
      name = "embers",
      rate = mote.param("heat", { from = 4, to = 24 }),
      prewarm = 2,
      lifetime = mote.range(0.7, 2),
      shape = mote.shape.disc { radius = 0.2 },
      offset = { 0, 0.25, 0 },
      speed = mote.range(0.6, 1.5),
      spread = 0.5,
      forces = { wind, mote.force.gravity { 0, 0.6, 0 }, mote.force.drag(1) },
      -- Turning about a point far outside the sprite makes its path a corkscrew.
      pivot = { 0, mote.range(1, 4) },
      angle = mote.range(-3, 3),
      spin = mote.range(-7, 7),
      size = mote.range(0.007, 0.016),
      min_pixels = 1.5,
      blend = "add",
      intensity = 3,
      color_over_life = mote.gradient { "#ffd070", "#ff8a28", "#e85810", "#a0200000" },
    },
  },
}
