--- The planets scene at 1920x1080. Its files are not built into the program, so it runs from the repository's root.
local measure = require("scripts.bench.measure")
local mote = require("mote")

local SCENE, WIDTH, HEIGHT = "scripts/scenes/planets.lua", 1920, 1080

---@param on_gpu number particles in the ring
---@param in_software number
return function(on_gpu, in_software)
  return function(name, settings)
    local file = io.open(SCENE)
    if not file then
      io.stderr:write(("%s is skipped: it needs %s, so run it from the repository's root\n"):format(name, SCENE))
      return
    end
    file:close()

    local world = mote.world()
    local scene = world:play(SCENE, { width = WIDTH, height = HEIGHT })
    scene.state.ring:set("count", settings.software and in_software or on_gpu)
    local target = mote.target { width = WIDTH, height = HEIGHT, format = "rgba16f" }
    local result =
      measure.steady(name, { world = world, camera = scene.camera, target = target, warm_up = 10 }, settings)
    result.on_screen = nil -- it is measured for a camera that looks along Z, which this one does not
    return result
  end
end
