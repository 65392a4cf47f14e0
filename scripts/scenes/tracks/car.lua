-- The car's props, lights and effects, on nodes. Gives a function that poses them.
local mote = require "mote"

local X, Y, Z = { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 }
local WHEEL_RADIUS = 0.36
local PARTS = { body = "#e83820", stripes = "#f4f0e8", glass = "#182430", trim = "#202024" }

local function add_wheel(world, chassis, x, z)
  local hub = world:node { parent = chassis, position = { x, WHEEL_RADIUS, z } }
  world:prop { file = "art/tyre.obj", node = hub, color = "#1c1c1e" }
  world:prop { file = "art/rim.obj", node = hub, color = "#e8d8a0" }
  local fx = world:spawn("wheel.lua", { name = "wheel", node = chassis, position = { x, 0, z } })
  return { hub = hub, fx = fx, steers = x > 0 }
end

local function add_headlight(world, body, z)
  world:light {
    kind = "spot",
    name = "headlight",
    node = body,
    position = { 2.1, 0.66, z },
    direction = { 1, 0.01, z * 0.16 },
    color = "#fff0dc",
    intensity = 80,
    range = 40,
    angle = math.rad(29),
    softness = 0.9,
    shadows = true,
    shadow_resolution = world:device().software and 384 or 1024,
  }
end

return function(world, start)
  local chassis = world:node { name = "car", position = start.position, rotation = mote.rotation(Y, start.heading) }
  local body, wheels = world:node { parent = chassis }, {}
  for _, part in ipairs { "body", "stripes", "glass", "trim" } do
    world:prop { file = ("art/%s.obj"):format(part), node = body, color = PARTS[part] }
  end
  for side = -1, 1, 2 do
    wheels[#wheels + 1] = add_wheel(world, chassis, 1.25, 0.82 * side)
    wheels[#wheels + 1] = add_wheel(world, chassis, -1.2, 0.82 * side)
    add_headlight(world, body, 0.58 * side)
    world:spawn("lamps.lua", { node = body, position = { 0, 0, 0.58 * side } })
  end
  world:light { kind = "point", node = body, position = { -2.7, 0.7, 0 }, color = "#ff2010", intensity = 0.9, range = 6 }

  return function(car)
    chassis:set_position(car.position)
    chassis:set_rotation(mote.rotation(Y, car.heading))
    body:set_rotation(mote.rotation(X, 0.07 * car.slip / (2 + math.abs(car.slip))))
    local roll = mote.rotation(Z, -car.rolled / WHEEL_RADIUS)
    for _, wheel in ipairs(wheels) do
      wheel.hub:set_rotation(mote.rotation(Y, wheel.steers and 0.5 * car.steering or 0) * roll)
      wheel.fx:set("skid", car.skidding and 1 or 0)
    end
  end
end
