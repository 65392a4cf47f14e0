-- Replaces an effect: the flamethrower becomes a plasma gun.
local mote = require "mote"

return mote.mod {
  name = "plasma",
  version = "1.0",
  author = "The mote project",
  description = "Swaps the flamethrower for a plasma gun.",
  on_load = function(mod)
    mod:replace("base:flame", "effects/beam.lua")
  end,
}
