-- Snow that flutters down from six metres, over a square twelve metres wide. The square wraps, so no wind blows the
-- snow out of it, and on a node that keeps under the camera it never ends.
local mote = require "mote"

local WIDTH = 12
local FACE, EDGE = { 1, 1, 1 }, { 0.35, 1, 1 }
local AREA = mote.shape.plane { size = { WIDTH, WIDTH } }

-- Against the air's drag, this gravity gives a steady fall of 0.8 to 1.1 m/s.
local AIR = {
  mote.force.wind { velocity = mote.param "wind", amount = 2 },
  mote.force.gravity(mote.range({ 0, -1.6, 0 }, { 0, -2.2, 0 })),
  mote.force.turbulence { strength = mote.param "gusts", scale = 2.5, speed = 0.3 },
}

local function flakes(emitter)
  emitter.shape, emitter.offset, emitter.lifetime, emitter.prewarm = AREA, { 0, 6, 0 }, 6.5, 6.5
  emitter.velocity, emitter.forces, emitter.wrap = { 0, -1, 0 }, AIR, { size = { WIDTH, 0, WIDTH } }
  emitter.near_fade = 0.8
  emitter.color_over_life =
    mote.gradient { { 0, "#ffffff00" }, { 0.1, "#ffffff" }, { 0.9, "#ffffff" }, { 1, "#ffffff00" } }
  return emitter
end

return mote.effect {
  params = {
    amount = 1,
    wind = { 0.2, 0, 0 }, -- m/s
    gusts = 0.9, -- m/s²
  },
  emitters = {
    flakes {
      name = "powder",
      rate = mote.param("amount", { from = 0, to = 760 }),
      stretch = 0.015,
      size = mote.range(0.008, 0.026),
      min_pixels = 1,
      color = mote.range("#b0c8f040", "#f0f6ffc0"),
    },
    flakes {
      name = "clumps",
      rate = mote.param("amount", { from = 0, to = 190 }),
      texture = "textures/snow.png",
      atlas = { columns = 2, rows = 2 },
      frame = mote.range(2, 4),
      -- Turning about a point outside the sprite makes it flutter.
      pivot = { mote.range(0.5, 2), 0 },
      angle = mote.range(-3, 3),
      spin = mote.range(-2.5, 2.5),
      size = mote.range(0.025, 0.07),
      color = mote.range("#dce8ff70", "#ffffff"),
    },
    flakes {
      name = "crystals",
      rate = mote.param("amount", { from = 0, to = 40 }),
      texture = "textures/snow.png",
      atlas = { columns = 2, rows = 2 },
      frame = mote.range(0, 2),
      pivot = { mote.range(0.5, 1.5), 0 },
      angle = mote.range(-3, 3),
      spin = mote.range(-1.8, 1.8),
      size = mote.range(0.07, 0.13),
      -- It narrows and glints as if it tumbled.
      scale_over_life = mote.curve { FACE, EDGE, FACE, EDGE, FACE, EDGE, FACE, EDGE, FACE, smooth = true },
      intensity_over_life = mote.wave { offset = 1.3, amplitude = 0.6, frequency = 4, phase = math.pi / 2 },
      color = "#f0f6ff",
    },
  },
}
