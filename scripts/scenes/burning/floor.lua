-- Flagstones that never end. Each keeps its place in the world, and those that fall behind its node come round in front.
local mote = require "mote"
local hash, vec3 = mote.math.hash, mote.vec3

local WIDTH, ACROSS = 0.6, 22

return mote.effect {
  emitters = {
    {
      name = "stones",
      bursts = { { count = ACROSS * ACROSS } },
      lifetime = math.huge,
      stateless = true,
      texture = "../tracks/art/dirt.png",
      align = "ground",
      size = WIDTH - 0.02,
      color = "#b8d0ff",
      lit = true,
      layer = -1,
      look = function(p, env)
        local column, row = p.id % ACROSS - ACROSS // 2 + env.origin.x // WIDTH, p.id // ACROSS - ACROSS // 2
        p.position = vec3(column + row % 2 / 2, 0, row) * WIDTH
        p.angle = math.floor(4 * hash(column, row, 1)) * math.pi / 2
        local light = (0.7 + 0.3 * hash(column, row))
          * mote.math.smoothstep(6, 1, mote.math.distance(p.position, env.origin))
        p.color = p.color * mote.color(light, light, light)
      end,
    },
  },
}
