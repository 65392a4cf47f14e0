-- The Lorenz attractor, traced by particles. Drag to orbit it, and turn the wheel to zoom.
local mote = require "mote"

return mote.scene {
  on_start = function(scene)
    local rate = scene.world:device().software and 20000 or 500000
    scene.world:spawn("lorenz/flow.lua", { params = { rate = rate, glow = 30000 / rate } })
    scene.camera = mote.camera { position = { 42, 25, -42 }, target = { 0, 25, 0 } }
  end,
  on_reload = function() end, -- in place of `on_start`, so the particles and the camera stay
}
