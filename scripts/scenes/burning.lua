-- A skinned figure, made by script, that burns away into embers as it walks, and then forms again. Drag to orbit it,
-- and turn the wheel to zoom.
local figure = require "burning.figure"
local mote = require "mote"
local skeleton = require "burning.skeleton"

local CYCLE = 11 -- seconds
local BURNT = mote.curve { { 0, 0.22 }, { 0.55, 1 }, { 0.7, 1 }, { 0.87, 0 }, { 0.92, 0 }, { 1, 0.22 } }

local function place_at(time)
  return mote.vec3(skeleton.SPEED * time, 0, 0)
end

local function show(state)
  local phase = state.time / CYCLE % 1
  figure:set_bones(skeleton.walk(state.time))
  state.walker:set_position(place_at(state.time))
  state.fire:set("burnt", BURNT:sample(phase))
  state.fire:set("embers", (phase > 0.6 and phase < 0.9) and 0.15 or 1)
end

return mote.scene {
  on_start = function(scene)
    local world, state = scene.world, scene.state
    state.time = state.time or 0
    local place = place_at(state.time)
    state.walker = world:node { position = place }
    state.fire = world:spawn("burning/fire.lua", { node = state.walker })
    world:spawn("burning/floor.lua", { node = state.walker })
    world:light { kind = "ambient", color = "#5870b0", ground_color = "#302020", intensity = 0.25 }
    world:light {
      kind = "spot",
      node = state.walker,
      position = { 3, 4, -0.5 },
      direction = { -3.4, -3.4, 0.5 },
      color = "#a8c8ff",
      intensity = 34,
      range = 14,
      angle = math.rad(32),
      softness = 0.9,
      shadows = true,
    }
    scene.camera =
      mote.camera { position = place + mote.vec3(1.05, 1.1, 2.7), target = place + mote.vec3(-0.35, 0.97, 0) }
    show(state)
  end,

  on_update = function(scene, dt)
    local camera, way = scene.camera, place_at(dt)
    scene.state.time = scene.state.time + dt
    camera.position, camera.target = way + camera.position, way + camera.target
    show(scene.state)
  end,
}
