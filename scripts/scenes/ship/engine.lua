-- An engine that fires along -X: a jet that stays on the nozzle, and a wake that is left behind.
local mote = require "mote"

local function boost(from, to)
  return mote.param("boost", { from = from, to = to })
end

return mote.effect {
  params = { boost = 0 },
  emitters = {
    {
      name = "wake",
      rate_per_meter = 6,
      lifetime = 1.3,
      ribbon = {},
      size = 0.32,
      size_over_life = mote.curve { 0.8, 1.2, 2 },
      blend = "add",
      intensity = boost(1.2, 2.5),
      color_over_life = mote.gradient {
        { 0, "#58c8ff" },
        { 0.25, "#3868ffc0" },
        { 0.6, "#7830e048" },
        { 1, "#80209000" },
      },
    },
    {
      name = "sparks",
      rate = boost(40, 160),
      lifetime = mote.range(0.4, 1.1),
      direction = { -1, 0, 0 },
      speed = mote.range(1, 3),
      spread = 0.35,
      stretch = 0.04,
      size = mote.range(0.015, 0.04),
      blend = "add",
      intensity = 6,
      color_over_life = mote.gradient { "#e0f8ff", "#60b0ff", "#8040ff00" },
    },
    {
      name = "jet",
      rate = 120,
      lifetime = mote.range(0.08, 0.17),
      space = "local",
      direction = { -1, 0, 0 },
      speed = boost(9, 13),
      spread = 0.03,
      stretch = 0.02,
      size = boost(0.3, 0.38),
      size_over_life = mote.curve { 0.85, 1, 0.6, 0.2 },
      blend = "add",
      intensity = 1.8,
      color_over_life = mote.gradient { "#e8f8ff", "#70c8ff", "#3060ff00" },
    },
    {
      name = "glow",
      rate = 30,
      lifetime = 0.1,
      space = "local",
      offset = { -0.15, 0, 0 },
      texture = "../../effects/textures/glow.png",
      size = mote.range(1.4, 1.9),
      blend = "add",
      color = "#50a0ff",
      intensity = boost(0.25, 0.6),
      layer = 2,
    },
  },
}
