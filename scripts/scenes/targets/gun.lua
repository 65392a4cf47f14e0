-- A cannon, whose bolts fly along +Y, and end in sparks and a "hit" event on any of the targets.
local mote = require "mote"
local range = require "range"

local COOLING = mote.gradient { "#fff4d8", "#ffb040", "#ff6018a0", "#c0300800" }

local colliders = {}
for index, target in ipairs(range) do
  colliders[index] = mote.collider.sphere { node = target.name, radius = target.radius, kill = true }
end

local function light(emitter)
  emitter.plane, emitter.blend, emitter.min_pixels, emitter.layer = "xy", "add", 1.5, 1
  return emitter
end

return mote.effect {
  params = { speed = 11 },
  emitters = {
    light {
      name = "bolts",
      rate = 14,
      lifetime = 1.2,
      speed = mote.param "speed",
      offset = { 0, 1.35, 0 },
      spread = 0.07,
      colliders = colliders,
      texture = "../../effects/textures/glow.png",
      trail = {
        length = 0.06,
        points = 4,
        width = 0.09,
        width_over_length = mote.curve { 1, 0 },
        color_over_length = COOLING,
      },
      size = 0.4,
      color = "#ffd890",
      intensity = 10,
      on_birth = { emit = "flash" },
      on_collide = { { event = "hit", emit = "sparks", count = 16, inherit = { normal = true } }, { emit = "flash" } },
    },
    light {
      name = "sparks",
      lifetime = mote.range(0.3, 0.8),
      speed = mote.range(1, 6),
      spread = 1.4,
      forces = { mote.force.gravity { 0, -5, 0 }, mote.force.drag(2) },
      stretch = 0.05,
      size = mote.range(0.02, 0.045),
      intensity = 4,
      color_over_life = COOLING,
    },
    light {
      name = "flash",
      lifetime = 0.15,
      texture = "../../effects/textures/flare.png",
      angle = mote.range(0, 3),
      size = 1.5,
      intensity = 2.5,
      color_over_life = COOLING,
    },
    {
      name = "cannon",
      bursts = { { count = 1 } },
      lifetime = math.huge,
      space = "local",
      plane = "xy",
      texture = "art/cannon.png",
      pivot = { 0, -0.225 },
      size = 1.05,
      aspect = 1.75,
      layer = 1,
    },
  },
}
