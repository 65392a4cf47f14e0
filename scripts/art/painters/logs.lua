--- Charred logs that lean together, with embers in their cracks.
local noise = require "noise"
local tone = require "tone"

--- The outer end, the inner end and the radius of each, nearest first. The picture is 2 wide and 1 tall.
local LOGS = {
  { -0.4, -0.34, -0.03, 0.16, 0.09 },
  { 0.46, -0.32, 0.03, 0.2, 0.085 },
  { -0.84, -0.22, -0.05, 0.1, 0.085 },
  { 0.86, -0.19, 0.08, 0.08, 0.08 },
  { 0.07, -0.24, -0.02, 0.24, 0.075 },
  { -0.6, -0.02, 0.1, 0.27, 0.065 },
  { 0.58, 0.01, -0.12, 0.28, 0.065 },
}

--- The colour of a log's side.
---@param along number from its outer end
---@param round number from -1 underneath to 1 on top
---@param index integer
---@param heat number from 0 to 1
---@return number r
---@return number g
---@return number b
local function bark(along, round, index, heat)
  local around = math.asin(round)
  local grain = noise.fractal(along * 4, around * 3.5, index * 0.6, 3)
  local crack = tone.step(0.22, 0.75, noise.cells(along * 13, around * 2.3, index * 0.7))
  local lit = (0.62 + 0.4 * round + 0.3 * grain) * (1 - 0.5 * crack) * (1 - 0.4 * round ^ 4)
  local wood = lit * (1 - 0.7 * tone.step(0.1, 0.5, heat))
  local r, g, b = tone.fire(heat * (0.75 * crack + 0.45 * tone.step(0.5, 1, math.abs(round)) + 0.06))
  return r + 0.42 * wood, g + 0.25 * wood, b + 0.15 * wood
end

---@type art.Painter
return {
  width = 256,
  height = 128,
  samples = 2,
  levels = 85,
  shade = function(x, y)
    y = y / 2
    local heat = tone.step(0.75, 0.1, math.sqrt(x * x + (y - 0.05) ^ 2 * 2.2))
    for index, log in ipairs(LOGS) do
      local dx, dy = log[3] - log[1], log[4] - log[2]
      local length = math.sqrt(dx * dx + dy * dy)
      local along = ((x - log[1]) * dx + (y - log[2]) * dy) / length
      local radius = log[5] * (1 - 0.4 * along + 0.1 * noise.fractal(x * 6, y * 6, index * 0.5, 2))
      local round = ((y - log[2]) * dx - (x - log[1]) * dy) / length / radius * (dx > 0 and 1 or -1)
      local from_pith = math.sqrt(round ^ 2 + (along / radius / 0.6) ^ 2)
      if from_pith < 0.86 and index <= 4 then
        local cut = 0.8 + 0.1 * math.sin(from_pith * 17) + 0.2 * round + 0.2 * noise.smooth(x * 30, y * 30, 0.5)
        return 0.4 * cut, 0.26 * cut, 0.15 * cut, 1
      elseif from_pith < 1 or math.abs(round) < 1 and along > 0 and along < length - 0.05 * round ^ 2 then
        local r, g, b = bark(along, round, index, heat)
        return r, g, b, 1
      end
    end
    local coal = noise.cells(x * 11, y * 20, 0.4)
    local bed = math.sqrt((x / 0.72) ^ 2 + ((y + 0.17) / 0.22) ^ 2) + 0.2 * coal
    local r, g, b = tone.fire((0.12 + 1.1 * coal) * tone.step(1.15, 0.2, bed))
    return r + 0.07, g + 0.05, b + 0.04, tone.step(1.05, 0.95, bed)
  end,
}
