--- A star with four long rays and four short.
local tone = require "tone"

---@param along number
---@param across number
---@return number
local function ray(along, across)
  local left = tone.clamp(1 - math.abs(along))
  return left ^ 2.5 * tone.bell(across, 0.012 + 0.04 * left ^ 3)
end

---@type art.Painter
return {
  width = 128,
  samples = 2,
  shade = function(x, y)
    local radius, u, v = math.sqrt(x * x + y * y), (x + y) * 1.4, (x - y) * 1.4
    local halo = tone.bell(radius, 0.1) + 0.3 * tone.clamp(1 - radius) ^ 6
    return 1, 1, 1, halo + ray(x, y) + ray(y, x) + 0.4 * (ray(u, v) + ray(v, u))
  end,
}
