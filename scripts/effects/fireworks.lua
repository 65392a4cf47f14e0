-- Rockets that climb about twenty metres, and burst into stars of their own colour. Stars break into embers as they
-- burn out, and embers crackle.
local mote = require "mote"

local GRAVITY = mote.force.gravity { 0, -9.8, 0 }
local SHELLS = mote.choice { "#ff4038", "#ffb030", "#48ff70", "#4890ff", "#d058ff", "#ff5ca8" }
local GOLD = mote.gradient { { 0, "#fff4d8" }, { 0.3, "#ffc060" }, { 0.7, "#ff7820c0" }, { 1, "#c0300800" } }
local TAIL = mote.gradient { "#ffffff80", "#ffffff14", "#ffc09000" }

local function drifting(drag)
  return { mote.force.gravity { 0, -3, 0 }, mote.force.wind { velocity = mote.param "wind", amount = drag } }
end

local function light(emitter)
  emitter.blend, emitter.min_pixels = "add", 1.5
  return emitter
end

local function burning(emitter)
  emitter.spread, emitter.forces, emitter.texture = math.pi, drifting(1.7), "textures/glow.png"
  emitter.size_over_life = mote.curve { { 0, 0.5 }, { 0.15, 1 }, { 0.75, 0.9 }, { 1, 0.3 } }
  emitter.intensity = 9
  return light(emitter)
end

return mote.effect {
  params = {
    rate = 1.6, -- rockets a second
    stars = 180, -- in a shell
    crackle = 0.7, -- the share of stars that do
    wind = { 0.5, 0, 0 }, -- m/s
  },
  emitters = {
    {
      name = "smoke",
      lifetime = mote.range(2.5, 4),
      speed = mote.range(2, 7),
      spread = math.pi,
      forces = { mote.force.wind { velocity = mote.param "wind", amount = 1.7 } },
      texture = "textures/haze.png",
      atlas = { columns = 2, rows = 2 },
      frame = mote.range(0, 4),
      angle = mote.range(-3, 3),
      size = mote.range(6, 9),
      size_over_life = mote.curve { { 0, 0.3 }, { 0.25, 0.9 }, { 1, 1.3 } },
      color_over_life = mote.gradient {
        { 0, "#ffffff00" },
        { 0.1, "#c0c0c010" },
        { 0.5, "#60607008" },
        { 1, "#40405000" },
      },
    },
    light {
      name = "rockets",
      rate = mote.param "rate",
      bursts = { { count = 1 } },
      lifetime = mote.range(1.2, 1.7),
      velocity = mote.range({ -9, 18, -4 }, { 9, 25, 4 }),
      forces = { GRAVITY },
      texture = "textures/glow.png",
      size = 1,
      color = SHELLS,
      intensity = 5,
      while_alive = { emit = "trail", rate = 320, inherit = { velocity = 0.08 } },
      on_death = {
        { emit = "stars", count = mote.param "stars", inherit = { velocity = 0.3, color = true } },
        { emit = "heart", count = 60, inherit = { velocity = 0.3 } },
        { emit = "smoke", count = 7, inherit = { color = true } },
        { emit = "flash", inherit = { color = true } },
      },
    },
    light {
      name = "trail",
      lifetime = mote.range(0.3, 1.1),
      speed = mote.range(0, 0.9),
      spread = math.pi,
      forces = drifting(2),
      size = mote.range(0.05, 0.14),
      intensity = 4,
      color_over_life = GOLD,
    },
    light {
      name = "flash",
      lifetime = 0.6,
      texture = "textures/glow.png",
      size = 26,
      intensity = 1,
      color_over_life = mote.gradient { { 0, "#ffffff" }, { 0.25, "#ffffff30" }, { 1, "#ffffff00" } },
    },
    burning {
      name = "stars",
      lifetime = mote.range(1.2, 1.6),
      speed = mote.range(16, 18.5),
      size = 0.5,
      trail = { length = 0.7, width = 0.1, width_over_length = mote.curve { 1, 0.2 }, color_over_length = TAIL },
      on_death = { emit = "embers", count = 4, chance = mote.param "crackle", inherit = { velocity = 1 } },
    },
    burning {
      name = "heart",
      lifetime = mote.range(0.8, 1.2),
      speed = mote.range(6.5, 8),
      size = 0.6,
      -- Swapping the channels gives a colour that stands out from the shell's.
      init = function(p, env)
        local shell = env.parent.color
        p.color = mote.color(shell.b, shell.r, shell.g)
      end,
    },
    light {
      name = "embers",
      lifetime = mote.range(0.15, 0.7),
      speed = mote.range(1, 2.5),
      spread = math.pi,
      forces = drifting(2),
      size = 0.1,
      color = "#ffa040",
      intensity = 2,
      on_death = { emit = "crackle" },
    },
    light {
      name = "crackle",
      lifetime = mote.range(0.1, 0.2),
      texture = "textures/flare.png",
      angle = mote.range(0, 3),
      size = mote.range(0.6, 1.4),
      intensity = 8,
      color_over_life = GOLD,
    },
  },
}
