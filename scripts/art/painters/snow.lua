--- Snowflakes: two crystals in the top row, and two clumps below.
local noise = require "noise"
local tone = require "tone"

--- For each crystal, how far out each pair of branches starts, and its length.
local BRANCHES = { { { 0.3, 0.22 }, { 0.52, 0.3 }, { 0.72, 0.15 } }, { { 0.34, 0.34 }, { 0.64, 0.2 } } }

---@param x number
---@param y number
---@param branches number[][]
---@return number alpha
local function crystal(x, y, branches)
  local radius, angle =
    math.sqrt(x * x + y * y), math.abs((math.atan(y, x) + math.pi / 6) % (math.pi / 3) - math.pi / 6)
  x, y = radius * math.cos(angle), radius * math.sin(angle)
  local distance = tone.distance(x, y, 0, 0, 0.88, 0)
  for _, branch in ipairs(branches) do
    local start, length = branch[1], branch[2]
    distance = math.min(distance, tone.distance(x, y, start, 0, start + length * 0.5, length * 0.87))
  end
  return tone.step(0.075, 0.03, distance) + 0.4 * tone.step(0.95, 0, radius)
end

---@type art.Painter
return {
  width = 64,
  columns = 2,
  rows = 2,
  shade = function(x, y, cell)
    if cell < 2 then return 1, 1, 1, crystal(x, y, BRANCHES[cell + 1]) end
    local radius = math.sqrt(x * x + y * y)
    local lumps = 0.22 * noise.fractal(x * 1.6, y * 1.6, cell * 0.7, 2)
    return 1, 1, 1, tone.step(0.8, 0.25, radius + lumps) * tone.step(1, 0.8, radius)
  end,
}
