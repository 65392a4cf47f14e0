-- A stack of crates on fire. The game sets `heat`.
local looks = require "parts.looks"
local mote = require "mote"

local CRATES = mote.shape.box { size = { 2.2, 1, 2.2 } }

local function with_heat(rate)
  return mote.param("heat", { from = 0, to = rate })
end

return mote.effect {
  params = { heat = 0 },
  emitters = {
    looks.smoke {
      name = "smoke",
      rate = with_heat(9),
      lifetime = mote.range(1.8, 2.6),
      shape = CRATES,
      offset = { 0, 2.5, 0 },
      speed = 5,
      size = mote.range(3.5, 5),
      color_over_life = mote.gradient { "#a0502000", "#30282cc0", "#24283470", "#24283400" },
      layer = 1,
    },
    looks.fire {
      name = "fire",
      rate = with_heat(55),
      lifetime = mote.range(0.4, 0.8),
      shape = CRATES,
      offset = { 0, 1.4, 0 },
      speed = mote.range(1, 3),
      forces = { mote.force.gravity { 1.5, 7, -1 } },
      size = mote.range(1.5, 2.4),
      size_over_life = mote.curve { 0.3, 1, 0.9, 0.5 },
    },
  },
}
