-- Stars and gas at many depths behind z = 0. They fade in around the emitter, so the sky has no edge.
local mote = require "mote"

local function backdrop(emitter)
  emitter.lifetime, emitter.prewarm, emitter.blend, emitter.layer = 10, 10, "add", -1
  emitter.color_over_life =
    mote.gradient { { 0, "#ffffff00" }, { 0.25, "#ffffff" }, { 0.75, "#ffffff" }, { 1, "#ffffff00" } }
  return emitter
end

return mote.effect {
  emitters = {
    backdrop {
      name = "nebula",
      rate = 4.5,
      shape = mote.shape.box { size = { 420, 320, 60 } },
      offset = { 0, 0, -180 },
      texture = "../../effects/textures/nebula.png",
      angle = mote.range(-3, 3),
      size = mote.range(130, 240),
      aspect = mote.range(0.5, 0.9),
      color = mote.choice { "#2848c0", "#6030b0", "#1870a8", "#903080" },
      intensity = 0.55,
    },
    backdrop {
      name = "stars",
      rate = 600,
      shape = mote.shape.box { size = { 300, 240, 110 } },
      offset = { 0, 0, -65 },
      size_unit = "pixels",
      size = mote.range(1.2, 3),
      color = mote.range("#90b0ff", "#ffe8d0"),
      intensity = mote.range(0.05, 0.8),
    },
    backdrop {
      name = "bright_stars",
      rate = 22,
      shape = mote.shape.box { size = { 240, 200, 60 } },
      offset = { 0, 0, -70 },
      texture = "../../effects/textures/flare.png",
      size = mote.range(1.2, 4),
      color = mote.range("#90b8ff", "#ffd8b0"),
      intensity = 1.5,
    },
  },
}
