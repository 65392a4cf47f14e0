--- Compiles the shaders that the stock effects do not need on every GPU, so that the validator sees them too.
local mote = require("mote")

local world = mote.world { splat_limit = 64 }
world:spawn(mote.effect { emitters = { { bursts = { { count = 1 } }, blend = "add", angle = 1 } } })
world:update(0)
world:draw(mote.camera(), mote.target { width = 8, height = 8, format = "rgba8" })
