-- A blinking light, and the thin line that a wingtip draws.
local mote = require "mote"

return mote.effect {
  emitters = {
    {
      name = "line",
      rate_per_meter = 6,
      lifetime = 0.7,
      ribbon = {},
      intensity = 3,
      size = 0.05,
      blend = "add",
      color_over_life = mote.gradient { "#ffd0a060", "#ff804020", "#ff604000" },
    },
    {
      name = "light",
      rate = 1.25,
      lifetime = 0.35,
      space = "local",
      texture = "../../effects/textures/flare.png",
      size = 0.8,
      size_over_life = mote.curve { 1, 0 },
      blend = "add",
      color = "#ff7050",
      intensity = 8,
      layer = 2,
    },
  },
}
