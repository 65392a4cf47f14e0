-- Loose snow that lies in drifts until the car ploughs through it, and more that falls.
local mote = require "mote"
local length, normalize = mote.math.length, mote.math.normalize

local DRIFTS, PLOUGH_RADIUS, REST_HEIGHT = 9, 1.7, 0.15

-- Each lump belongs to one of the drifts, and is larger the nearer it is to the middle.
local function settle(p)
  local drift, out, angle = p.id % DRIFTS, math.random(), 2 * math.pi * math.random()
  local along, across = 3.2 * out * math.cos(angle), 1.3 * out * math.sin(angle)
  local x, z = 39 * ((drift + 0.5) / DRIFTS - 0.5), 26 * ((drift * 0.618 + 0.2) % 1 - 0.5)
  p.position = mote.vec3(x + along, REST_HEIGHT, z + across - 0.4 * along)
  p.size = p.size * (1.25 - out)
end

-- It rests just clear of the ground's collider, which costs a software driver far less than to lie on it.
local function plough(p, dt, env)
  local away = p.position - env.nodes.car
  if p.position.y > REST_HEIGHT + 0.01 then
    p.velocity.y = p.velocity.y - 9.8 * dt
  elseif env.params.speed > 1 and length(away) < PLOUGH_RADIUS then
    p.velocity = (normalize(away) + mote.vec3(0, 0.7, 0)) * (env.params.speed * (0.3 + 0.5 * math.random()))
  else
    p.position.y, p.velocity = REST_HEIGHT, mote.vec3(0, 0, 0)
  end
end

return mote.effect {
  priority = -1, -- under the world's `max_particles`, it gives way to all the rest
  params = { speed = 0 }, -- the car's
  emitters = {
    {
      name = "drifts",
      bursts = { { count = 450 } },
      lifetime = math.huge,
      texture = "textures/snow.png",
      atlas = { columns = 2, rows = 2 },
      frame = mote.range(0, 4),
      size = mote.range(0.55, 1.05),
      lit = true,
      light_wrap = 1,
      layer = -1,
      init = settle,
      update = plough,
    },
    {
      name = "flakes",
      stateless = true,
      rate = 250,
      lifetime = 7,
      prewarm = 7,
      shape = mote.shape.plane { size = { 76, 52 } },
      offset = { -4, 12, 4 },
      velocity = mote.range({ 0.8, -1.7, -0.8 }, { 1.8, -2.2, 0 }),
      size = mote.range(0.06, 0.13),
      color = "#d0e0ff",
      color_over_life = mote.gradient { { 0, "#ffffff00" }, { 0.1, "#ffffff" } },
      blend = "add",
      layer = 3,
      look = function(p)
        p.position.x = p.position.x + 0.4 * math.sin(p.age * 1.7 + p.id)
      end,
    },
  },
}
