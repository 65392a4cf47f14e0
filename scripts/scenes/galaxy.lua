-- A spiral galaxy that takes no memory for its stars. Drag to orbit it, and turn the wheel to zoom.
local mote = require "mote"

return mote.scene {
  on_start = function(scene)
    local count = scene.world:device().software and 200000 or 10000000
    scene.world:spawn("galaxy/stars.lua", { params = { count = count, glow = 200000 / count } })
    scene.camera = mote.camera { position = { 0, 7.4, 8.2 }, target = { 0, -1.1, 0 }, up = { 0.3, 1, 0 } }
  end,
  on_reload = function() end, -- in place of `on_start`, so the galaxy and the camera stay
}
