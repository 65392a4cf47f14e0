-- The glow of a headlight, the start of its beam, and the glow of the tail light behind it.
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
    lamp("head", { 2.1, 0.62, 0 }, 0.6, "#fff0dc", 7),
    lamp("tail", { -2.08, 0.72, 0 }, 0.6, "#ff1808", 6),
    {
      name = "beam",
      bursts = { { count = 1 } },
      lifetime = math.huge,
      space = "local",
      offset = { 4.85, 0.64, 0 },
      mesh = mote.mesh.cylinder { top = 0.1, bottom = 1.5, height = 5.5, segments = 24 },
      rotation = { 0, 0, math.pi / 2 },
      size = 1,
      scale = { 0.5, 1, 1 },
      color = "#fff0dc",
      intensity = 0.3,
      blend = "add",
      depth_fade = 0.4,
      pixel = function(_, px)
        local thickness = mote.math.dot(px.normal, px.view) ^ 2
        return px.color * mote.color(1, 1, 1, thickness * (1 - px.uv.y) ^ 4)
      end,
    },
  },
}
