-- A swarm of single pixels that chases the mouse and bounces off the window's edges. Hold a button to scatter it.
local mote = require "mote"

local function wander(time)
  return mote.vec2(0.5 + 0.3 * math.sin(time * 0.9), 0.5 + 0.3 * math.sin(time * 1.37 + 2))
end

local function show(scene)
  local state, window = scene.state, mote.vec2(scene.width, scene.height)
  local swarm = state.swarm
  swarm:set("window", window)
  swarm:set("target", state.mouse or wander(swarm:time()) * window)
  swarm:set("reach", state.pressed and 2 or 0.25)
  swarm:set("glow", 0.09 * scene.width * scene.height / swarm:get "count")
  scene.camera = mote.camera.pixels(scene.width, scene.height)
end

return mote.scene {
  on_start = function(scene)
    local count = scene.world:device().software and 200000 or 8000000
    scene.state.swarm = scene.world:spawn("crawlers/swarm.lua", { params = { count = count } })
    show(scene)
  end,
  on_reload = show,
  on_update = show,
  on_mouse = function(scene, mouse)
    scene.state.mouse = mote.vec2(mouse.x, mouse.y)
    if mouse.button then scene.state.pressed = mouse.down end
  end,
}
