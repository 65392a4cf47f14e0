-- Wisps that scatter, and then home in on the node that is bound to "car".
local mote = require "mote"
local length, normalize = mote.math.length, mote.math.normalize

return mote.effect {
  emitters = {
    {
      name = "wisps",
      bursts = { { count = 12 } },
      lifetime = 8,
      offset = { 0, 1.5, 0 },
      shape = mote.shape.ring { inner = 1.8, outer = 2 },
      direction = "outward",
      speed = mote.range(6, 11),
      forces = { mote.force.drag(2), mote.force.turbulence { strength = 25, scale = 3 } },
      size = 0.55,
      trail = { length = 0.5, width = 0.22, width_over_length = mote.curve { 1, 0 } },
      color = mote.range("#10ff70", "#60ff20"),
      intensity = 3,
      blend = "add",
      layer = 3,
      -- This runs on the GPU, for each wisp.
      update = function(p, dt, env)
        local way = env.nodes.car + mote.vec3(0, 1, 0) - p.position
        local eagerness = math.max(0, p.age - 0.4 - p.id * 0.06)
        p.velocity = p.velocity + normalize(way) * (45 * eagerness * dt)
        if eagerness > 0 and length(way) < 1.5 then
          p:send "caught"
          p:kill()
        end
      end,
    },
  },
}
