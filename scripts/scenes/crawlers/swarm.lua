-- Crawlers, in pixels. A spring ties each to its own spot by the target, and like ones take like paths, which makes
-- veils of them.
local mote = require "mote"
local mix, smoothstep = mote.math.mix, mote.math.smoothstep

local LAZY, KEEN, EAGER = mote.color "#2070ff", mote.color "#e040b0", mote.color "#ffa030"

-- Mirrors one axis in the edge that this step would cross.
local function bounce(position, velocity, edge, dt)
  position = mote.math.clamp(position, 0, edge) -- the window may have shrunk
  local ahead = position + velocity * dt
  if ahead < 0 then return -position, -velocity end
  if ahead > edge then return 2 * edge - position, -velocity end
  return position, velocity
end

return mote.effect {
  params = { count = 100000, window = { 1280, 720 }, target = { 640, 360 }, reach = 0.2, glow = 1 },
  emitters = {
    {
      name = "crawlers",
      bursts = { { count = mote.param "count" } },
      lifetime = math.huge,
      sprite = "square",
      size = 1,
      size_unit = "pixels",
      blend = "add",
      intensity = mote.param "glow",
      attributes = { zeal = mote.range(0, 1), bearing = mote.range(0, 2 * math.pi) },

      init = function(p, env)
        p.position = mote.vec3(p.zeal, p.bearing / (2 * math.pi), 0) * env.params.window
      end,

      update = function(p, dt, env)
        local window, turn = env.params.window, p.bearing + env.time * 0.7
        local scale = math.min(window.x, window.y)
        local eddy = mote.math.curl(p.position / scale * 2.5 + mote.vec3(0, 0, env.time * 0.3))
        local spot = mote.vec3(math.cos(turn), math.sin(turn), 0) * env.params.reach * (1.1 - p.zeal)
        local pull = (env.params.target + spot * scale - p.position) * mix(0.6, 7, p.zeal ^ 2)
        p.velocity = (p.velocity + (pull + mote.vec3(eddy.x, eddy.y, 0) * scale * 0.25) * dt) * math.exp(-0.9 * dt)
        p.position.x, p.velocity.x = bounce(p.position.x, p.velocity.x, window.x, dt)
        p.position.y, p.velocity.y = bounce(p.position.y, p.velocity.y, window.y, dt)
      end,

      look = function(p)
        p.color = mix(mix(LAZY, KEEN, smoothstep(0.1, 0.6, p.zeal)), EAGER, smoothstep(0.55, 0.95, p.zeal))
      end,
    },
  },
}
