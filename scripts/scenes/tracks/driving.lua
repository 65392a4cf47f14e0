-- How the car moves. Its tyres have only so much grip, so a fast turn slides it sideways. Its nose is along +X.
local mote = require "mote"
local clamp, dot, length = mote.math.clamp, mote.math.dot, mote.math.length

local ENGINE, BRAKES = 11, 14 -- m/s²
local DRAG, GRIP = 0.7, 2 -- per second, of its speed forwards and sideways
local TURN = 2.4 -- radians a second, at full lock
local SLIP, LOCK = 1.2, 3 -- m/s: it skids when it slides sideways, or brakes, at more than these
local LOOP = 6.5 -- the radius of each half of its own course
local REACH = 1.7 -- from its centre to what it bumps

local driving = {}

function driving.start()
  local position, velocity = mote.vec3(0, 0, 0), mote.vec3(0, 0, 7)
  return {
    position = position,
    velocity = velocity,
    heading = -math.pi / 2,
    steering = 0,
    slip = 0,
    rolled = 0,
    time = 0,
  }
end

function driving.forward(car)
  return mote.vec3(math.cos(car.heading), 0, -math.sin(car.heading))
end

local function right(car)
  return mote.vec3(math.sin(car.heading), 0, math.cos(car.heading))
end

-- Throttle and steering that chase a point round a figure of eight.
function driving.autopilot(car)
  local phase = 0.7 + car.time * 1.15
  local side = phase // (2 * math.pi) % 2 == 0 and 1 or -1
  local way = mote.vec3(side * (1 - math.cos(phase)), 0, math.sin(phase)) * LOOP - car.position
  local bearing = math.atan(-dot(way, right(car)), dot(way, driving.forward(car)))
  return clamp(length(way) / 3 - 1, 0.1, 1), clamp(3 * bearing, -1, 1)
end

function driving.step(car, throttle, steering, dt)
  car.time = car.time + dt
  car.steering = mote.math.mix(steering, car.steering, math.exp(-10 * dt))
  local speed = dot(car.velocity, driving.forward(car))
  car.heading = car.heading + car.steering * TURN * clamp(speed / 5, -1, 1) * dt

  local braking = throttle * speed < 0
  local push = throttle * (braking and BRAKES or ENGINE) - DRAG * speed
  car.slip = dot(car.velocity, right(car))
  car.velocity = car.velocity
    + driving.forward(car) * (push * dt)
    - right(car) * (car.slip * (1 - math.exp(-GRIP * dt)))
  car.position, car.rolled = car.position + car.velocity * dt, car.rolled + speed * dt
  car.skidding = math.abs(car.slip) > SLIP or braking and math.abs(speed) > LOCK
end

local function push_out(car, normal, depth)
  if depth <= 0 then return end
  car.position = car.position + normal * depth
  car.velocity = car.velocity - normal * math.min(dot(car.velocity, normal), 0)
end

-- Keeps it off the obstacles, and within `radius` of the origin.
function driving.avoid(car, obstacles, radius)
  for _, obstacle in ipairs(obstacles) do
    local away = car.position - obstacle
    push_out(car, mote.math.normalize(away), REACH - length(away))
  end
  push_out(car, -mote.math.normalize(car.position), length(car.position) + REACH - radius)
end

return driving
