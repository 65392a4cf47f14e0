-- A welder's sparks: a flickering arc, and a shower of hot metal that skips along the ground under it
-- and spits as it cools.
local mote = require "mote"

local cooling = mote.gradient { { 0, "#fff4d8" }, { 0.35, "#ffd080" }, { 0.75, "#ff9030" }, { 1, "#c0300800" } }

local function metal(emitter)
  emitter.forces = { mote.force.gravity { 0, -9.8, 0 }, mote.force.drag(1.2) }
  emitter.blend, emitter.intensity, emitter.color_over_life = "add", mote.range(2, 10), cooling
  return emitter
end

local function per_second(count)
  return mote.param("amount", { from = 0, to = count })
end

return mote.effect {
  params = { amount = 1, arc_color = "#a8c8ff", ground = { 0, -0.5, 0 } },
  emitters = {
    {
      name = "glow",
      rate = per_second(30),
      prewarm = 1,
      lifetime = mote.range(0.05, 0.15),
      texture = "textures/glow.png",
      blend = "add",
      align = "ground",
      offset = mote.param "ground",
      size = mote.range(2.5, 3.5),
      color = "#ff9848",
      intensity = 0.05,
    },
    metal {
      name = "shower",
      rate = per_second(420),
      bursts = { { count = per_second(50), every = 0.37 } },
      prewarm = 1.5,
      lifetime = mote.range(0.2, 1.3),
      speed = mote.range(1, 4.2),
      spread = 1.5,
      colliders = {
        mote.collider.plane {
          space = "local",
          position = mote.param "ground",
          bounce = mote.range(0.2, 0.5),
          friction = 0.2,
        },
      },
      size = mote.range(0.002, 0.006),
      trail = { length = mote.range(0.04, 0.12), points = 8, width_over_length = mote.curve { 1, 0.2 } },
      on_death = { emit = "crackle", count = 6, chance = 0.25, inherit = { velocity = 0.4 } },
    },
    metal {
      name = "crackle",
      lifetime = mote.range(0.05, 0.14),
      speed = mote.range(0.6, 1.5),
      spread = math.pi,
      size = 0.003,
      stretch = 0.03,
    },
    {
      name = "arc",
      rate = per_second(45),
      prewarm = 1,
      lifetime = mote.range(0.04, 0.09),
      texture = "textures/flare.png",
      angle = mote.range(0, 3),
      size = mote.range(0.25, 0.6),
      blend = "add",
      color = mote.param "arc_color",
      intensity = 6,
    },
  },
}
