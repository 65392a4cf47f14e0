-- A car that drifts round a dirt lot at night. It drives itself until a key is pressed, and then the arrow keys do.
local build_car = require "tracks.car"
local driving = require "tracks.driving"
local lot = require "tracks.lot"
local mote = require "mote"

local EYE = mote.vec3(2, 7.5, 11) -- from what the camera looks at

local function axis(scene, more, less)
  return (scene:key_down(more) and 1 or 0) - (scene:key_down(less) and 1 or 0)
end

local function show(scene, state)
  state.show_car(state.car)
  scene.camera.position, scene.camera.target = state.focus + EYE, state.focus
end

return mote.scene {
  on_start = function(scene)
    local state = scene.state
    -- A reload runs this again, and makes new parts for the same drive.
    state.car = state.car or driving.start()
    state.focus = state.focus or state.car.position
    lot.build(scene.world)
    state.show_car = build_car(scene.world, state.car)
    show(scene, state)
  end,

  on_update = function(scene, dt)
    local state, car = scene.state, scene.state.car
    if state.by_hand then
      driving.step(car, axis(scene, "up", "down"), axis(scene, "left", "right"), dt)
    else
      local throttle, steering = driving.autopilot(car)
      driving.step(car, throttle, steering, dt)
    end
    driving.avoid(car, lot.barrels, lot.radius)
    local ahead = car.position + driving.forward(car) * 3
    state.focus = mote.math.mix(ahead, state.focus, math.exp(-2.5 * dt))
    show(scene, state)
  end,

  on_key = function(scene, _, down)
    if down then scene.state.by_hand = true end
  end,
}
