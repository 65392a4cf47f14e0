-- A billowing column of smoke, about five metres tall, that leans with the wind.
local mote = require "mote"

local forces = { mote.force.gravity(mote.param "wind"), mote.force.gravity { 0, 0.4, 0 }, mote.force.drag(0.55) }

return mote.effect {
  params = {
    density = 1,
    color = "#c0bebe", -- try "#383430" for burning oil, or white for steam
    wind = { 0.22, 0, 0 }, -- m/s²
  },
  emitters = {
    {
      name = "haze",
      rate = mote.param("density", { from = 0, to = 7 }),
      prewarm = 6,
      lifetime = mote.range(4.5, 6),
      speed = mote.range(1, 1.5),
      spread = 0.4,
      forces = forces,
      texture = "textures/haze.png",
      atlas = { columns = 2, rows = 2 },
      frame = mote.range(0, 4),
      angle = mote.range(-3, 3),
      spin = mote.range(-0.3, 0.3),
      depth_fade = 0.8,
      near_fade = 2,
      lit = true,
      light_wrap = 1,
      size = mote.range(3, 4),
      size_over_life = mote.curve { 0.1, 0.6, 1 },
      color = mote.param("color", { at = "birth" }),
      color_over_life = mote.gradient { "#a0a0a000", "#c0c0c090", "#e0e0e070", "#e0e0e000" },
    },
    {
      name = "billows",
      rate = mote.param("density", { from = 0, to = 14 }),
      prewarm = 6,
      lifetime = mote.range(3.8, 5.2),
      shape = mote.shape.disc { radius = 0.1 },
      speed = mote.range(1.1, 1.6),
      spread = 0.36,
      forces = forces,
      -- The texture is brighter on top, so they turn only a little.
      texture = "textures/smoke.png",
      atlas = { columns = 2, rows = 2 },
      frame = mote.range(0, 4),
      angle = mote.range(-0.5, 0.5),
      spin = mote.range(-0.25, 0.25),
      sort = "depth",
      depth_fade = 0.4,
      near_fade = 1.5,
      lit = true,
      light_wrap = 0.7,
      cast_shadows = true,
      size = mote.range(1.5, 2.5),
      size_over_life = mote.curve { { 0, 0.16 }, { 0.3, 0.52 }, { 1, 1.1 } },
      color = mote.param("color", { at = "birth" }),
      intensity = mote.range(1.1, 1.5),
      color_over_life = mote.gradient {
        { 0, "#90909000" },
        { 0.04, "#a0a0a0e0" },
        { 0.4, "#e8e8e8e0" },
        { 0.75, "#ffffff58" },
        { 1, "#ffffff00" },
      },
    },
  },
}
