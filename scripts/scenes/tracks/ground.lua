-- The lot's dirt, and the specks in its air that show the headlights' beams.
local mote = require "mote"

local TILE, TILES = 12, 8

return mote.effect {
  params = { specks = 150000 },
  emitters = {
    {
      name = "dirt",
      bursts = { { count = TILES * TILES } },
      lifetime = math.huge,
      stateless = true,
      texture = "art/dirt.png",
      size = TILE,
      align = "ground",
      lit = true,
      layer = -2,
      look = function(p)
        p.position = mote.vec3(p.id % TILES + 0.5 - TILES / 2, 0, p.id // TILES + 0.5 - TILES / 2) * TILE
      end,
    },
    {
      name = "specks",
      bursts = { { count = mote.param "specks" } },
      lifetime = math.huge,
      stateless = true,
      shape = mote.shape.disc { radius = 23 },
      color = "#ffe8d0",
      intensity = 0.035,
      blend = "add",
      lit = true,
      look = function(p, env)
        local phase = env.time * 0.3 + math.random() * 7
        p.position = p.position + mote.vec3(math.cos(phase), 0, math.sin(phase)) * 0.5
        p.position.y = 2.2 * math.random() ^ 1.5
        p.size = 12 / math.sqrt(env.params.specks) -- any number of them gives the same light
      end,
    },
  },
}
