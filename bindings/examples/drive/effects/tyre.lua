-- What a back wheel leaves: a track, and smoke as it slides. The game sets `skid`, and tints it to match the ground.
local looks = require "parts.looks"
local mote = require "mote"

return mote.effect {
  params = { skid = 0 },
  emitters = {
    {
      name = "track",
      rate_per_meter = 2.5,
      lifetime = 12,
      ribbon = { tile = 0.6 },
      align = "ground",
      texture = "textures/tread.png",
      size = 0.42,
      color = mote.param("skid", { from = "#1c243c70", to = "#101424c0", at = "birth" }),
      color_over_life = mote.gradient { "#ffffff", "#ffffff", "#ffffff00" },
      layer = -2,
    },
    looks.smoke {
      name = "smoke",
      rate = mote.param("skid", { from = 0, to = 26 }),
      lifetime = mote.range(0.9, 1.6),
      offset = { 0, 0.5, 0.3 },
      direction = { 0, 0.5, 1 },
      speed = mote.range(1, 4),
      spread = 0.6,
      inherit_velocity = 0.3,
      size = mote.range(2.2, 3.2),
      color_over_life = mote.gradient { { 0, "#ffffff00" }, { 0.06, "#ffffffd0" }, { 1, "#ffffff00" } },
    },
  },
}
