-- A mountain, and the wind over it.
local mote = require "mote"
local noise, smoothstep, vec3 = mote.math.noise, mote.math.smoothstep, mote.vec3

local SIZE, SKY = vec3(22, 5.8, 12), vec3(22, 8, 12)
local TO_MOON = mote.math.normalize(vec3(0.75, 0.55, -0.1))

-- Folding noise about zero gives it crests.
local heights = mote.field {
  resolution = { 200, 110 },
  fill = function(u, v)
    local crests, share, scale = 0, 0.55, 3.2
    for octave = 1, 4 do
      crests = crests + share * (1 - math.abs(noise(u * scale, v * scale * 0.6, 7.3 * octave))) ^ 2
      share, scale = share * 0.45, scale * 2.1
    end
    return crests * (0.16 + 0.84 * math.exp(-14 * ((u - 0.5) ^ 2 + 0.7 * (v - 0.42) ^ 2)))
  end,
}

local function height_at(x, z)
  return heights:sample(x / SIZE.x + 0.5, z / SIZE.z + 0.5) * SIZE.y
end

-- In m/s. It blows along +X, climbs the slopes, slows near the ground, and rolls over in the lee of the peak.
local wind = mote.field {
  resolution = { 24, 12, 12 },
  fill = function(u, v, w)
    local x, y, z = (u - 0.5) * SKY.x, v * SKY.y, (w - 0.5) * SKY.z
    local aloft = smoothstep(0, 4, y - height_at(x, z))
    local slope = (height_at(x + 1, z) - height_at(x - 1, z)) / 2
    local breeze = vec3(1, 0.5 * slope * (1 - aloft), 0) * (0.6 + 1.8 * aloft)
    local dx, dy = x - 5, y - 6
    local roll = vec3(dy, -dx, 0) * (1.6 * math.exp(-(dx * dx + dy * dy) / 10))
    return breeze + roll + mote.math.curl(vec3(x, y, z) / 5) * aloft
  end,
}

return { SIZE = SIZE, SKY = SKY, TO_MOON = TO_MOON, heights = heights, height_at = height_at, wind = wind }
