-- Rain that falls from six metres and splashes at y = 0, over a square twelve metres wide.
local mote = require "mote"

local AREA, HEIGHT, SPEED = mote.shape.plane { size = { 12, 12 } }, 6, 9

local function drops(emitter)
  emitter.shape, emitter.offset, emitter.velocity = AREA, { 0, HEIGHT, 0 }, { 0, -SPEED, 0 }
  emitter.lifetime, emitter.prewarm = HEIGHT / SPEED, 1
  emitter.texture, emitter.pivot = "textures/streak.png", { 0, -0.5 }
  emitter.color_over_life = mote.gradient { { 0, "#ffffff00" }, { 0.2, "#ffffff" } }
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
      offset = { 0, 0.3, 0 },
      velocity = mote.range({ -0.2, 0, -0.2 }, { 0.2, 0.08, 0.2 }),
      texture = "textures/haze.png",
      atlas = { columns = 2, rows = 2 },
      frame = mote.range(0, 4),
      size = mote.range(3, 5),
      aspect = 0.4,
      color = "#90b0d80c",
      color_over_life = mote.gradient { "#ffffff00", "#ffffff", "#ffffff00" },
    },
    {
      name = "splashes",
      rate = mote.param("amount", { from = 0, to = 1600 }),
      prewarm = 1,
      lifetime = mote.range(0.3, 0.45),
      shape = AREA,
      texture = "textures/splash.png",
      atlas = { columns = 4, rows = 2 },
      flipbook = { crossfade = true },
      size = mote.range(0.15, 0.36),
      color = mote.range("#b0ccf070", "#d8e8ff"),
    },
    drops {
      name = "drizzle",
      rate = mote.param("amount", { from = 0, to = 4000 }),
      size = mote.range(0.005, 0.009),
      aspect = 45,
      color = mote.range("#a8c4e840", "#d0e0f8a0"),
    },
    drops {
      name = "drops",
      rate = mote.param("amount", { from = 0, to = 800 }),
      size = mote.range(0.01, 0.016),
      aspect = 38,
      color = mote.range("#c0d8f860", "#e8f0ffd0"),
    },
  },
}
