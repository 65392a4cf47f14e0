-- A flame that throws sparks. `mote edit` tunes this file with sliders, and `mote run` shows each change that you save.
-- Units are metres, seconds and radians, and +Y is up.
local mote = require "mote"

return mote.effect {
  -- Live values, which a game sets for each instance: fx:set("heat", 2)
  params = { heat = 1 },

  -- Emitters are drawn in this order.
  emitters = {
    {
      name = "smoke",
      rate = 22, -- births a second
      prewarm = 2, -- it starts as if it had run this long
      lifetime = mote.range(1.6, 2.4), -- a range is drawn once for each particle
      offset = { 0, 0.6, 0 },
      speed = mote.range(0.45, 0.7),
      spread = math.rad(12), -- half the angle of a cone around +Y
      forces = { mote.force.turbulence { strength = 0.5, scale = 0.6 } },
      size = mote.range(0.25, 0.4),
      size_over_life = mote.curve { 0.7, 2.6 }, -- multiplies the size, from birth to death
      color_over_life = mote.gradient { "#80401800", "#50484420", "#4848500c", "#50505800" }, -- #rrggbbaa
    },
    {
      name = "flame",
      rate = 420,
      prewarm = 1,
      lifetime = mote.range(0.55, 1.1),
      shape = mote.shape.disc { radius = 0.17 }, -- where particles are born
      speed = mote.range(0.2, 0.5),
      forces = {
        mote.force.gravity { 0, 2, 0 }, -- hot air rises
        mote.force.attract { position = { 0, 0.7, 0 }, strength = 1.2 },
        mote.force.drag { amount = 1.5 },
        mote.force.turbulence { strength = 2.5, scale = 0.3, speed = 2 },
      },
      size = mote.range(0.13, 0.24),
      stretch = 0.1, -- motion blur, in seconds
      size_over_life = mote.curve { { 0, 0.6 }, { 0.2, 1 }, { 1, 0.15 } }, -- keys may have times, from 0 to 1
      blend = "add", -- light adds up, and glows where it passes white
      intensity = mote.param("heat", { from = 0.1, to = 0.35 }), -- at a heat of 0, and of 1
      color_over_life = mote.gradient {
        { 0, "#ffd89000" },
        { 0.15, "#ffb050" },
        { 0.55, "#ff6018c0" },
        { 1, "#b0180000" },
      },
    },
    {
      name = "sparks",
      rate = mote.param("heat", { from = 5, to = 35 }),
      bursts = { { time = 0.5, count = 25, every = 1.5 } },
      prewarm = 2,
      lifetime = mote.range(0.7, 1.6),
      shape = mote.shape.disc { radius = 0.12 },
      speed = mote.range(1, 2.4),
      spread = math.rad(28),
      forces = { mote.force.drag { amount = 0.8 }, mote.force.turbulence { strength = 4, scale = 0.5 } },
      size = mote.range(0.008, 0.016),
      stretch = 0.04,
      blend = "add",
      intensity = 6,
      color_over_life = mote.gradient { "#ffe0a0", "#ff9030", "#c0300800" },

      -- Plain Lua, which runs on the GPU for each particle. This makes them twinkle.
      look = function(p)
        p.color.a = 0.7 + 0.3 * math.sin(25 * p.age + p.id)
      end,
    },
  },
}
