-- What a tyre leaves while `skid` is 1. Its rates are 0 otherwise, which breaks the track.
local mote = require "mote"
local range = mote.range

local function skidding(rate)
  return mote.param("skid", { from = 0, to = rate })
end

local function dust(emitter)
  emitter.texture, emitter.atlas, emitter.frame =
    "../../effects/textures/haze.png", { columns = 2, rows = 2 }, range(0, 4)
  emitter.angle, emitter.spin, emitter.color = range(0, 7), range(-0.3, 0.3), "#f0dcc0"
  emitter.sort, emitter.depth_fade, emitter.lit, emitter.light_wrap = "depth", 0.4, true, 1
  return emitter
end

return mote.effect {
  params = { skid = 0 },
  emitters = {
    {
      name = "track",
      rate = skidding(40),
      lifetime = 20,
      ribbon = { tile = 0.9 },
      align = "ground",
      texture = "art/tread.png",
      size = 0.32,
      color_over_life = mote.gradient { { 0, "#ffffff" }, { 0.3, "#ffffffe0" }, { 1, "#ffffff00" } },
      color = "#14100c",
      lit = true,
      layer = -1,
    },
    -- It hangs long enough for the headlights to come round and find it.
    dust {
      name = "haze",
      rate = skidding(1),
      lifetime = 13,
      offset = { 0, 0.6, 0 },
      speed = range(0.05, 0.3),
      direction = "outward",
      shape = mote.shape.disc { radius = 1.5 },
      size = range(2.5, 4),
      color_over_life = mote.gradient {
        { 0, "#ffffff00" },
        { 0.15, "#ffffff12" },
        { 0.8, "#ffffff0e" },
        { 1, "#ffffff00" },
      },
    },
    dust {
      name = "dust",
      rate = skidding(14),
      lifetime = range(1.5, 3.5),
      offset = { 0, 0.2, 0 },
      speed = range(0.4, 1.4),
      spread = 1.1,
      inherit_velocity = 0.35,
      forces = { mote.force.wind { velocity = { 0.3, 0.22, -0.3 }, amount = 1.3 } },
      size = range(0.7, 1.1),
      size_over_life = mote.curve { { 0, 0.9 }, { 0.2, 2 }, { 1, 3.6 } },
      color_over_life = mote.gradient {
        { 0, "#ffffff00" },
        { 0.03, "#ffffffc0" },
        { 0.3, "#ffffff60" },
        { 1, "#ffffff00" },
      },
      cast_shadows = true,
    },
    {
      name = "grit",
      rate = skidding(90),
      lifetime = range(0.3, 0.7),
      speed = range(1, 3.5),
      spread = 0.9,
      inherit_velocity = 0.4,
      forces = { mote.force.gravity { 0, -9.8, 0 } },
      sprite = "disc",
      size = range(0.015, 0.05),
      color = "#c0a888",
      lit = true,
    },
  },
}
