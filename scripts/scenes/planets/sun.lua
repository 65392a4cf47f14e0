-- A sun of class F, and what it does in a lens. The scene scales and colours it for the other classes.
local mote = require "mote"

local RADIUS = 16
local COLOR = mote.param "color"

local function single(emitter)
  emitter.bursts, emitter.lifetime, emitter.color, emitter.space = { { count = 1 } }, math.huge, COLOR, "local"
  return emitter
end

return mote.effect {
  params = { color = "#ffffff", glare = 1 },
  emitters = {
    single { name = "disc", texture = "art/sun.png", size = 2 * RADIUS, intensity = 4 },
    single {
      name = "corona",
      texture = "../../effects/textures/glow.png",
      size = 7 * RADIUS,
      intensity = 1,
      blend = "add",
    },
    single {
      name = "flare",
      texture = "art/glare.png",
      size = mote.param("glare", { from = 0, to = 52 * RADIUS }),
      intensity = 1.6,
      blend = "add",
      flare = {
        radius = RADIUS,
        ghosts = {
          { position = 0.68, size = 0.04, color = "#ffc0600e", shape = "hexagon" },
          { position = 0.45, size = 0.09, color = "#80e0ff04", shape = "hexagon" },
          { position = 0.25, size = 0.025, color = "#80c0ff40" },
          { position = -0.35, size = 0.07, color = "#6090ff14" },
          { position = -0.6, size = 0.15, color = "#80a0ff02", shape = "hexagon" },
          { position = -0.9, size = 0.3, color = "#90b0ff02", shape = "ring" },
        },
      },
    },
  },
}
