-- A ship that weaves through a star field. Left and right steer it, and space or up boosts it.
local mote = require "mote"

local CRUISE, BOOST = 7, 14 -- m/s
local TURN = 1.3 -- radians a second, at full bank
local MAX_ROLL = 0.8 -- radians, as in the first and last frames of the hull's texture
local X, Z = { 1, 0, 0 }, { 0, 0, 1 }

local function ease(value, goal, rate, dt)
  return goal + (value - goal) * math.exp(-rate * dt)
end

local function steering(scene, flight)
  local left, right = scene:key_down "left", scene:key_down "right"
  if left or right then return (left and 1 or 0) - (right and 1 or 0) end
  return 0.8 * math.cos(flight.time * 1.1) + 0.2 * math.sin(flight.time * 0.47)
end

local function fly(scene, flight, dt)
  local boosting = scene:key_down "space" or scene:key_down "up"
  flight.time = flight.time + dt
  flight.bank = ease(flight.bank, steering(scene, flight), 5, dt)
  flight.boost = ease(flight.boost, boosting and 1 or 0, 4, dt)
  flight.heading = flight.heading + flight.bank * TURN * dt
  local forward = mote.vec3(math.cos(flight.heading), math.sin(flight.heading), 0)
  flight.position = flight.position + forward * ((CRUISE + (BOOST - CRUISE) * flight.boost) * dt)
  -- The camera trails the ship, which keeps the curve of its wake in view.
  flight.focus = ease(flight.focus, flight.position, 3.5 + 2 * flight.boost, dt)
end

local function show(scene, flight, parts)
  parts.ship:set_position(flight.position)
  parts.ship:set_rotation(mote.rotation(Z, flight.heading))
  parts.wings:set_rotation(mote.rotation(X, -flight.bank * MAX_ROLL))
  parts.hull:set("bank", (1 + flight.bank) / 2)
  for _, engine in ipairs(parts.engines) do
    engine:set("boost", flight.boost)
  end
  parts.sky:set_position(flight.focus)
  scene.camera.position, scene.camera.target = flight.focus + mote.vec3(0, 0, 13), flight.focus
end

return mote.scene {
  on_start = function(scene)
    local world, state = scene.world, scene.state
    -- A reload runs this again, and makes new parts for the same flight.
    state.flight = state.flight
      or { time = 0, heading = 0, bank = 0, boost = 0, position = mote.vec3(0, 0, 0), focus = mote.vec3(0, 0, 0) }
    local flight = state.flight

    local ship = world:node { name = "ship", position = flight.position, rotation = mote.rotation(Z, flight.heading) }
    local wings = world:node { name = "wings", parent = ship }
    local engines = {}
    for index, side in ipairs { -1, 1 } do
      local nozzle = world:node { parent = wings, position = { -1.1, 0.42 * side, 0 } }
      local wingtip = world:node { parent = wings, position = { -1.1, 1.27 * side, -0.06 } }
      engines[index] = world:spawn("ship/engine.lua", { name = "engine", node = nozzle })
      world:spawn("ship/wingtip.lua", { node = wingtip })
    end
    local hull = world:spawn("ship/hull.lua", { node = ship })
    local sky = world:spawn("ship/sky.lua", { position = flight.focus })

    state.parts = { ship = ship, wings = wings, engines = engines, hull = hull, sky = sky }
    show(scene, flight, state.parts)
  end,

  on_update = function(scene, dt)
    fly(scene, scene.state.flight, dt)
    show(scene, scene.state.flight, scene.state.parts)
  end,
}
