-- Sheets of dust on the wind, and grains that skip along the ground.
local looks = require "parts.looks"
local mote = require "mote"

local WIND = mote.vec3(-13, 0, 3.5)

return mote.effect {
  priority = -1, -- under the world's `max_particles`, it gives way to all the rest
  params = { speed = 0 }, -- the car's, which the game tells any weather
  emitters = {
    {
      name = "grains",
      rate = 1300,
      lifetime = mote.range(0.5, 1.1),
      prewarm = 1,
      shape = mote.shape.box { size = { 47, 1.5, 31 } },
      offset = { 0, 1, 0 },
      velocity = mote.range(WIND * 0.6, WIND * 1.2),
      size = mote.range(0.03, 0.07),
      stretch = 0.05,
      color = "#fff0d0",
      color_over_life = mote.gradient { "#ffffff00", "#ffffffa0", "#ffffff00" },
      layer = 3,
    },
    looks.cells("textures/haze.png", {
      name = "dust",
      stateless = true,
      rate = 9,
      lifetime = 3.5,
      prewarm = 3.5,
      shape = mote.shape.plane { size = { 76, 48 } },
      offset = { 16, 5, -4 },
      velocity = mote.range(WIND * 0.5, WIND * 0.8),
      size = mote.range(9, 16),
      color = "#d0b088",
      color_over_life = mote.gradient { "#ffffff00", "#ffffff68", "#ffffff00" },
      layer = 3,
    }),
  },
}
