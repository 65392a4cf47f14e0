-- The glow of a headlight, and of the tail light behind it.
local mote = require "mote"

local function lamp(name, offset, size, color, intensity)
  return {
    name = name,
    bursts = { { count = 1 } },
    lifetime = math.huge,
    space = "local",
    offset = offset,
    texture = "../../effects/textures/glow.png",
    size = size,
    color = color,
    intensity = intensity,
    blend = "add",
  }
end

return mote.effect {
  emitters = {
    lamp("head", { 2.1, 0.62, 0 }, 0.7, "#ffe8c0", 16),
    lamp("tail", { -2.08, 0.72, 0 }, 0.6, "#ff1808", 6),
  },
}
