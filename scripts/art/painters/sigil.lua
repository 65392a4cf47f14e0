--- A magic circle: a band of made-up runes around a star of two squares.
local noise = require "noise"
local tone = require "tone"

--- It looks the same after each eighth of a turn.
local RUNES, TURN = 40, 2 * math.pi

--- To the nearest stroke of a rune: a stave, and three lines between points of a 3 by 3 grid.
---@param x number
---@param y number
---@param rune integer
---@return number
local function rune_distance(x, y, rune)
  local stave = (math.floor(noise.hash(rune) * 2) - 1) * 0.036
  local distance = tone.distance(x, y, stave, -0.05, stave, 0.05)
  for stroke = 1, 3 do
    local from, to = math.floor(noise.hash(rune, stroke, 1) * 3) - 1, math.floor(noise.hash(rune, stroke, 2) * 3) - 1
    local tip = (stave == 0 and stroke == 2) and -0.036 or 0.036
    distance = math.min(distance, tone.distance(x, y, stave, from * 0.04, tip, to * 0.05))
  end
  return distance
end

---@type art.Painter
return {
  width = 320,
  shade = function(x, y)
    local radius, turns = math.sqrt(x * x + y * y), math.atan(y, x) / TURN % 1
    local rune, within = math.modf(turns * RUNES)
    local distance = rune_distance((within - 0.5) * TURN / RUNES * radius, radius - 0.83, rune % (RUNES // 8) + 3)
    for _, circle in ipairs { 0.965, 0.935, 0.725 } do
      distance = math.min(distance, math.abs(radius - circle) + 0.002)
    end
    if radius < 0.725 then
      local square = math.max(math.abs(x), math.abs(y))
      local diamond = (math.abs(x) + math.abs(y)) / math.sqrt(2)
      distance = math.min(distance, math.abs(square - 0.512) + 0.004, math.abs(diamond - 0.512) + 0.004)
    end
    return 1, 1, 1, 0.88 * tone.step(0.01, 0.003, distance) + 0.12 * tone.step(0.03, 0, distance) ^ 2
  end,
}
