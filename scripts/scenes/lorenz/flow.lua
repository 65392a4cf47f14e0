-- Threads of particles that follow Lorenz's equations, with his z pointing up.
local mote = require "mote"
local hash, mix, smoothstep = mote.math.hash, mote.math.mix, mote.math.smoothstep

local SIGMA, RHO, BETA = 10, 28, 8 / 3
local PACE, THREADS = 0.25, 48
local SLOW, MIDDLING, FAST = mote.color "#ffa030", mote.color "#ff4880", mote.color "#40b0ff"

local function flow(v)
  return mote.vec3(SIGMA * (v.z - v.x), v.x * v.z - BETA * v.y, v.x * (RHO - v.y) - v.z) * PACE
end

return mote.effect {
  params = { rate = 20000, glow = 1 },
  emitters = {
    {
      name = "threads",
      rate = mote.param "rate",
      lifetime = 12,
      prewarm = 12,
      shape = mote.shape.sphere { radius = 0.015 },
      size = 0.11,
      size_over_life = mote.curve { 0, 0, 1, 1, 1, 1, 1, 1, 0 }, -- unseen while it falls onto the attractor
      blend = "add",
      intensity = mote.param "glow",
      init = function(p)
        local thread = p.id % THREADS
        p.position = p.position + mote.vec3(hash(thread, 1) - 0.5, hash(thread, 2), hash(thread, 3) - 0.5) * 40
      end,
      update = function(p, dt)
        p.velocity = flow(p.position + flow(p.position) * dt / 2) -- the midpoint method, which suits long steps
      end,
      look = function(p, env)
        local speed = mote.math.length(p.velocity)
        p.color = mix(mix(SLOW, MIDDLING, smoothstep(8, 20, speed)), FAST, smoothstep(18, 38, speed))
        p.color.a = 0.35 + 0.65 * math.sin(env.time - p.age + p.id % THREADS) ^ 8 -- pulses that ride the flow
      end,
    },
  },
}
