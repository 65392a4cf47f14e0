-- It needs a module, and a stock texture whose name is computed.
local mote = require "mote"
local look = require "parts.look"

return mote.effect {
  emitters = {
    {
      bursts = { { count = 1 } },
      lifetime = 9,
      size = 1,
      color = look.color,
      texture = "mote:textures/" .. look.texture,
    },
  },
}
