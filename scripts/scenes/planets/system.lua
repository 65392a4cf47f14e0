-- The measures that the scene, its effects and their textures share. The planet is at the origin, and its ring in XZ.
local mote = require "mote"
local hash, mix, smoothstep = mote.math.hash, mote.math.mix, mote.math.smoothstep

local system = {
  radius = 10,
  inner = 12.5,
  outer = 24,
  to_sun = mote.math.normalize(mote.vec3(-0.47, 0.14, -0.87)),
  sun_distance = 900,
}

local function ripple(x)
  return mix(hash(x), hash(x + 1), smoothstep(0, 1, x % 1))
end

local function gap(across, middle, width)
  return smoothstep(width * 0.6, width, math.abs(across - middle))
end

-- From 0 at the ring's inner edge to 1 at its outer.
function system.across(radius)
  return (radius - system.inner) / (system.outer - system.inner)
end

-- How much of the ring is filled there, from 0 to 1.
function system.density(across)
  local grooves = 0.15 + 0.4 * ripple(across * 19 + 7) + 0.27 * ripple(across * 67) + 0.18 * ripple(across * 230)
  local body = smoothstep(0, 0.02, across) * (0.3 + 0.7 * smoothstep(0.17, 0.24, across)) * smoothstep(1, 0.985, across)
  return grooves * body * (0.04 + 0.96 * gap(across, 0.66, 0.035)) * gap(across, 0.91, 0.009)
end

return system
