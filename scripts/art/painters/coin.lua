--- A gold coin with a star on it, through half a turn. The first cell shows it face on.
local tone = require "tone"

local FRAMES, RADIUS, THICKNESS, OUTLINE = 16, 0.88, 0.13, 0.06

local GOLD = { { 0.36, 0.16, 0.03 }, { 0.8, 0.42, 0.04 }, { 1, 0.7, 0.1 }, { 1, 0.87, 0.3 }, { 1, 1, 0.85 } }

---@param light number from 0 to 1
local function gold(light)
  local place = 1 + tone.clamp(light) * (#GOLD - 1)
  local index = math.min(math.floor(place), #GOLD - 1)
  local a, b, t = GOLD[index], GOLD[index + 1], place - index
  return a[1] + (b[1] - a[1]) * t, a[2] + (b[2] - a[2]) * t, a[3] + (b[3] - a[3]) * t, 1
end

--- How far the face stands out, at a point on a coin of radius 1.
local function relief(x, y)
  local radius = math.sqrt(x * x + y * y)
  local angle = math.abs((math.atan(x, y) + math.pi / 5) % (2 * math.pi / 5) - math.pi / 5)
  local star = 0.2 - radius * math.sin(angle + 0.38) / math.cos(0.38) * 0.87
  return tone.step(0.72, 0.82, radius) * tone.step(1.08, 0.9, radius) + tone.step(-0.05, 0.07, star)
end

---@type art.Painter
return {
  width = 64,
  columns = 4,
  rows = 4,
  samples = 3,
  levels = 31,
  shade = function(x, y, cell)
    local turn = (cell / FRAMES + 0.5) % 1 * math.pi - math.pi / 2
    local narrow, shift = math.max(math.cos(turn), 0.02), THICKNESS * math.sin(turn)
    local function is_within(radius, margin)
      local across = math.max(math.abs(x) - math.abs(shift) - margin, 0) / narrow
      return across * across + y * y < radius * radius
    end
    if not is_within(RADIUS + OUTLINE, OUTLINE * (1 - narrow)) then return 0, 0, 0, 0 end
    if not is_within(RADIUS, 0) then return gold(0) end
    local u, v = (x - shift) / narrow / RADIUS, y / RADIUS
    if u * u + v * v > 1 then
      return gold(0.3 + 0.07 * math.sin(22 * math.asin(v)) + 0.45 * tone.bell(v - 0.35, 0.4))
    end
    local bevel = relief(u + 0.03, v - 0.04) - relief(u - 0.03, v + 0.04)
    local gleam = tone.bell(v - u - 0.55 - 2.2 * turn, 0.22)
    return gold(0.45 + 0.24 * relief(u, v) + 0.34 * bevel + 0.08 * (v - u) + 0.26 * gleam - 0.1 * turn)
  end,
}
