-- Spells a whole number with the cells of textures/digits.png, in per-particle Lua.
local mote = require "mote"

local digits = {
  MOST = 7, -- An attribute or a param holds a whole number of this many digits exactly.
  PLUS = 10,
  MINUS = 11,
}

local POWERS = { 1, 10, 100, 1000, 10000, 100000, 1000000 }

-- It drops the sign and the fraction.
local function whole(number)
  return math.floor(math.min(math.abs(number), 9999999))
end

function digits.count(number)
  local count = 1
  for index = 2, digits.MOST do
    if whole(number) >= POWERS[index] then count = index end
  end
  return count
end

-- Places count from 0 at the left.
function digits.at(number, place)
  local power = math.max(digits.count(number) - place, 1)
  return whole(number) // POWERS[power] % 10
end

-- Moves a particle to the right by a number of its own widths, which its node's scale multiplies.
function digits.shift(p, env, widths)
  local scale = mote.math.distance(env.to_world(mote.vec3(1, 0, 0)), env.origin)
  p.position.x = p.position.x + widths * p.size * scale
end

return digits
