-- Snow that a vector field blows over a mountain, and that settles on it. Drag to orbit it, and turn the wheel to zoom.
local mote = require "mote"

return mote.scene {
  on_start = function(scene)
    scene.world:spawn "blizzard/snow.lua"
    scene.camera = mote.camera { position = { 0.5, 2.7, 10.8 }, target = { 0, 3.45, 0 } }
  end,
}
