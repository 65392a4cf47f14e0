-- A fountain: a tall plume within a ring of arching jets, which land in a pool at y = 0.
local mote = require "mote"

local GRAVITY = 9.8
local JET, LEAN = 5.4, 0.33 -- m/s, and radians from upright
local REACH = JET ^ 2 * math.sin(2 * LEAN) / GRAVITY

-- The jets share ten directions. Water lands at the end of each, and around the plume.
local directions, landings = {}, { { 0.2, 0, 0.1 }, { -0.2, 0, 0.1 }, { 0, 0, -0.2 } }
for index = 1, 10 do
  local around = (index + 0.3) / 10 * 2 * math.pi
  directions[index] = { math.cos(around) * math.sin(LEAN), math.cos(LEAN), math.sin(around) * math.sin(LEAN) }
  landings[#landings + 1] = { math.cos(around) * REACH, 0, math.sin(around) * REACH }
end

local function flow(rate)
  return mote.param("flow", { from = 0, to = rate })
end

-- Water that is thrown up between two speeds, and lives until the slowest is back in the pool.
local function water(slowest, fastest, emitter)
  emitter.speed, emitter.prewarm = mote.range(slowest, fastest), 2
  emitter.lifetime = 2 * slowest * math.cos(LEAN) / GRAVITY
  emitter.forces, emitter.color = { mote.force.gravity { 0, -GRAVITY, 0 } }, mote.range(mote.param "color", "#e8f6ff")
  return emitter
end

local function spray(emitter)
  emitter.texture, emitter.atlas, emitter.frame = "textures/spray.png", { columns = 2, rows = 2 }, mote.range(0, 4)
  emitter.stretch, emitter.depth_fade = 0.03, 0.1
  return emitter
end

return mote.effect {
  params = { flow = 1, color = "#90c8f0" },
  emitters = {
    {
      name = "froth",
      rate = flow(60),
      prewarm = 2,
      lifetime = mote.range(1, 1.6),
      offset = mote.choice(landings),
      velocity = mote.range({ -0.3, 0, -0.3 }, { 0.3, 0, 0.3 }),
      texture = "textures/haze.png",
      atlas = { columns = 2, rows = 2 },
      frame = mote.range(0, 4),
      align = "ground",
      size = mote.range(0.6, 1),
      size_over_life = mote.curve { 0.4, 1.2 },
      color = mote.param "color",
      color_over_life = mote.gradient { "#ffffff00", "#ffffff58", "#ffffff20", "#ffffff00" },
    },
    {
      name = "ripples",
      rate = flow(110),
      prewarm = 1,
      lifetime = mote.range(0.6, 1),
      shape = mote.shape.disc { radius = REACH + 0.25 },
      texture = "textures/ring.png",
      align = "ground",
      size = mote.range(0.3, 0.7),
      size_over_life = mote.curve { 0.2, 0.7, 1 },
      color = mote.param "color",
      color_over_life = mote.gradient { "#ffffffb0", "#ffffff00" },
    },
    {
      name = "mist",
      rate = flow(16),
      prewarm = 3,
      lifetime = mote.range(1.5, 2.5),
      shape = mote.shape.disc { radius = REACH },
      offset = { 0, 0.2, 0 },
      speed = 0.15,
      depth_fade = 0.4,
      size = mote.range(1, 1.8),
      aspect = 0.6,
      color = mote.param "color",
      color_over_life = mote.gradient { "#ffffff00", "#ffffff0a", "#ffffff00" },
    },
    water(JET, JET + 0.08, {
      name = "jets",
      rate = flow(3000),
      direction = mote.choice(directions),
      spread = 0.008,
      stretch = 0.02,
      size = mote.range(0.008, 0.022),
      size_over_life = mote.curve { 1.3, 1, 0.6 },
      color_over_life = mote.gradient { "#ffffffa0", "#ffffff80" },
    }),
    water(
      JET,
      JET + 0.08,
      spray {
        name = "jet_spray",
        rate = flow(700),
        direction = mote.choice(directions),
        spread = 0.015,
        size = mote.range(0.12, 0.24),
        size_over_life = mote.curve { 0.2, 0.6, 1.2 },
        color_over_life = mote.gradient { "#ffffff60", "#ffffff80" },
      }
    ),
    water(
      6.8,
      7.5,
      spray {
        name = "plume",
        rate = flow(340),
        spread = 0.06,
        size = mote.range(0.25, 0.45),
        size_over_life = mote.curve { 0.25, 0.9, 1.2 },
        color_over_life = mote.gradient { "#ffffff", "#ffffffb0", "#ffffff00" },
      }
    ),
    water(6.9, 7.7, {
      name = "drops",
      rate = flow(1200),
      spread = 0.12,
      stretch = 0.015,
      intensity = mote.range(0.8, 2.5),
      size = mote.range(0.006, 0.016),
      color_over_life = mote.gradient { "#ffffff00", "#ffffff", "#ffffff", "#ffffff00" },
    }),
    water(
      1.3,
      2,
      spray {
        name = "splashes",
        rate = flow(380),
        offset = mote.choice(landings),
        spread = 1,
        size = mote.range(0.15, 0.3),
        size_over_life = mote.curve { 0.5, 1.2 },
        color_over_life = mote.gradient { "#ffffff", "#ffffffa0", "#ffffff00" },
      }
    ),
  },
}
