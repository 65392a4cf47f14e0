-- Rain that falls from six metres, over a square twelve metres wide, and splashes on the ground under its node and on
-- the world's colliders. The square wraps, so on a node that keeps under the camera it never ends.
local mote = require "mote"

local WIDTH, HEIGHT, SPEED = 12, 6, 9
local AREA, WRAP = mote.shape.plane { size = { WIDTH, WIDTH } }, { size = { WIDTH, 0, WIDTH } }
local GROUND = mote.collider.plane { space = "local", kill = true }
local CLEAR = { 0, 0.005, 0 } -- of a collider that kills what rests on it

local function drops(emitter)
  emitter.shape, emitter.offset, emitter.velocity = AREA, { 0, HEIGHT, 0 }, { 0, -SPEED, 0 }
  emitter.lifetime, emitter.prewarm, emitter.wrap, emitter.colliders = 1, 1.2, WRAP, { GROUND }
  emitter.texture, emitter.stretch, emitter.near_fade = "textures/streak.png", mote.range(0.03, 0.055), 1
  emitter.color_over_life = mote.gradient { { 0, "#ffffff00" }, { 0.13, "#ffffff" } }
  return emitter
end

return mote.effect {
  params = { amount = 1, mist = 1 },
  emitters = {
    {
      name = "mist",
      rate = mote.param("mist", { from = 0, to = 12 }),
      prewarm = 4,
      lifetime = 4,
      shape = AREA,
      wrap = WRAP,
      offset = { 0, 0.3, 0 },
      velocity = mote.range({ -0.2, 0, -0.2 }, { 0.2, 0.08, 0.2 }),
      texture = "textures/haze.png",
      atlas = { columns = 2, rows = 2 },
      frame = mote.range(0, 4),
      depth_fade = 0.6,
      near_fade = 3,
      size = mote.range(3, 5),
      aspect = 0.4,
      color = "#90b0d80c",
      color_over_life = mote.gradient { "#ffffff00", "#ffffff", "#ffffff00" },
    },
    {
      name = "ripples",
      lifetime = mote.range(0.5, 0.8),
      offset = CLEAR,
      align = "ground",
      texture = "textures/ring.png",
      size = mote.range(0.25, 0.5),
      size_over_life = mote.curve { 0.1, 0.7, 1 },
      color_over_life = mote.gradient { "#c0d8f8c0", "#c0d8f800" },
    },
    {
      name = "splashes",
      lifetime = mote.range(0.3, 0.45),
      offset = CLEAR,
      texture = "textures/splash.png",
      atlas = { columns = 4, rows = 2 },
      flipbook = { crossfade = true },
      align = "vertical",
      size = mote.range(0.15, 0.36),
      color = mote.range("#b0ccf070", "#d8e8ff"),
    },
    {
      name = "droplets",
      lifetime = mote.range(0.18, 0.3),
      speed = mote.range(1.4, 2),
      spread = 0.7,
      forces = { mote.force.gravity { 0, -9.8, 0 } },
      stretch = 0.015,
      size = mote.range(0.008, 0.018),
      color = "#d8e8ff",
      color_over_life = mote.gradient { "#ffffff", "#ffffffc0", "#ffffff00" },
    },
    drops {
      name = "drizzle",
      rate = mote.param("amount", { from = 0, to = 4000 }),
      size = mote.range(0.005, 0.009),
      color = mote.range("#a8c4e840", "#d0e0f8a0"),
      on_collide = { emit = "splashes", chance = 0.2 },
    },
    drops {
      name = "drops",
      rate = mote.param("amount", { from = 0, to = 800 }),
      size = mote.range(0.01, 0.016),
      color = mote.range("#c0d8f860", "#e8f0ffd0"),
      on_collide = {
        { emit = "splashes" },
        { emit = "ripples" },
        { emit = "droplets", count = 4, inherit = { normal = true } },
      },
    },
  },
}
