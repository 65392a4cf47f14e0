-- Snow that a vector field blows over a mountain, and that settles on it. Drag to orbit it, and turn the wheel to zoom.
local land = require "blizzard.land"
local mote = require "mote"

return mote.scene {
  on_start = function(scene)
    scene.world:light { kind = "ambient", color = "#6078b8", intensity = 0.6 }
    scene.world:light {
      kind = "directional",
      direction = -land.TO_MOON,
      color = "#e0e8ff",
      intensity = 1.6,
      shadows = true,
    }
    scene.world:prop { field = land.heights, size = land.SIZE, color = "#586078" }
    scene.world:spawn "blizzard/snow.lua"
    scene.camera = mote.camera { position = { 0, 4.2, 12 }, target = { 0, 3.5, 0 } }
  end,
}
