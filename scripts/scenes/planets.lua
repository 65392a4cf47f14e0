-- A ringed planet and its sun. M, K, G, F, A, B and O choose the sun's class. Up and down fly, left and right turn,
-- and page up and page down pitch. Dragging orbits, and the wheel zooms.
local mote = require "mote"
local system = require "planets.system"
local cross, normalize = mote.math.cross, mote.math.normalize

local CLASSES = {
  m = { size = 0.5, color = "#ff7040", light = "#ffb088" },
  k = { size = 0.7, color = "#ffa050", light = "#ffd4a8" },
  g = { size = 0.8, color = "#ffd890", light = "#fff0dc" },
  f = { size = 1, color = "#fff4dc", light = "#fffaf4" },
  a = { size = 4, color = "#d0dcff", light = "#e8eeff" },
  b = { size = 6, color = "#9cb8ff", light = "#c8d8ff" },
  o = { size = 10, color = "#6c8cff", light = "#a8bcff" },
}
local TURN = 0.9 -- radians a second

local function shine(state, class)
  state.sun:set_scale(class.size)
  state.sun:set("glare", class.size ^ -0.65) -- it grows less than the sun, or a giant's would drown the picture
  state.sun:set("color", class.color)
  state.ring:set("light", class.light)
  state.planet:set("light", class.light)
  state.light:set { color = class.light }
end

local function axis(scene, more, less)
  return (scene:key_down(more) and 1 or 0) - (scene:key_down(less) and 1 or 0)
end

local function fly(scene, camera, dt)
  local position, up = mote.vec3(camera.position), normalize(mote.vec3(camera.up))
  local sight = mote.rotation(up, axis(scene, "left", "right") * TURN * dt) * (mote.vec3(camera.target) - position)
  local pitched = mote.rotation(cross(sight, up), axis(scene, "pageup", "pagedown") * TURN * dt) * sight
  if math.abs(mote.math.dot(normalize(pitched), up)) < 0.98 then sight = pitched end

  -- It slows towards the ring, whose grains would otherwise pass in one frame.
  local beside = math.max(mote.math.length(mote.vec2(position.x, position.z)) - system.outer, 0)
  local speed = 0.4 + math.min(math.abs(position.y) + beside, 30)
  position = position + normalize(sight) * (axis(scene, "up", "down") * speed * dt)
  position = normalize(position) * mote.math.clamp(mote.math.length(position), system.radius * 1.1, 400)
  camera.position, camera.target = position, position + sight
end

return mote.scene {
  on_start = function(scene)
    local world, state = scene.world, scene.state
    local count = world:device().software and 400000 or 10000000
    state.ring = world:spawn("planets/ring.lua", { name = "ring", params = { count = count } })
    state.planet = world:spawn "planets/planet.lua"
    state.sun = world:spawn("planets/sun.lua", { name = "sun", position = system.to_sun * system.sun_distance })
    world:spawn "planets/sky.lua"
    state.light = world:light { kind = "directional", direction = -system.to_sun, intensity = 3.2 }
    world:light { kind = "ambient", color = "#b0b8e0", ground_color = "#ffe0b8", intensity = 0.018 }
    shine(state, CLASSES.g)
    scene.camera = mote.camera {
      position = { 3, 13, 48 },
      target = { -2.6, 2, 0 },
      up = { 0.2, 1, 0 },
      fov = math.rad(52),
      near = 0.05,
      far = 5000,
    }
  end,
  on_reload = function() end, -- in place of `on_start`, so the class and the camera stay
  on_update = function(scene, dt)
    fly(scene, scene.camera, dt)
  end,
  on_key = function(scene, key, down)
    if down and CLASSES[key] then shine(scene.state, CLASSES[key]) end
  end,
}
