-- A stream that falls over rocks into a pool. Drag to orbit it, and turn the wheel to zoom.
local mote = require "mote"
local rocks = require "waterfall.rocks"

local ROCK = "../effects/meshes/rock.obj"

-- A smaller copy, a little higher, shows through the faces that look up, as moss.
local function place_boulder(world, rock)
  local size = rock.size * 1.45
  world:prop { file = ROCK, position = rock.position, scale = size, rotation = rock.rotation, color = rock.color }
  world:prop {
    file = ROCK,
    position = rock.position + rock.rotation * mote.vec3(0, 0.035 * size.y, 0),
    scale = size * 0.94,
    rotation = rock.rotation,
    color = rock.moss,
  }
end

return mote.scene {
  on_start = function(scene)
    local world = scene.world
    world:light { kind = "ambient", color = "#a0c0e8", ground_color = "#407068", intensity = 0.5 }
    world:light {
      kind = "directional",
      direction = { 1, -1.4, -0.8 },
      color = "#ffe8c0",
      intensity = 1.7,
      shadows = true,
    }
    world:prop { shape = "plane", size = 200, color = "#16484e" }
    for _, rock in ipairs(rocks.wet) do
      world:prop {
        shape = "box",
        position = rock.position,
        size = rock.size,
        rotation = rock.rotation,
        color = rock.color,
      }
    end
    for _, rock in ipairs(rocks.dry) do
      place_boulder(world, rock)
    end
    world:spawn "waterfall/water.lua"
    scene.camera = mote.camera { position = { 2.5, 6.2, 11.5 }, target = { 0, 2.6, 0 } }
  end,
}
