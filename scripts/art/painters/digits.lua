--- The digits from 0 to 9, a plus and a minus: bold, slanted and white, with a dark outline.
local tone = require "tone"

local WEIGHT, OUTLINE, DROP, SLANT = 0.175, 0.125, 0.07, 0.13

--- Adds part of an ellipse to a list of x, y, x, y. Its angles are in degrees.
---@param line number[]
---@return number[] line
local function arc(line, x, y, width, height, from, to)
  for step = 0, 20 do
    local angle = math.rad(from + (to - from) * step / 20)
    table.move({ x + width * math.cos(angle), y + height * math.sin(angle) }, 1, 2, #line + 1, line)
  end
  return line
end

--- The lines along the middle of each glyph's strokes.
local GLYPHS = {
  { arc(arc({ 0.32, -0.22 }, 0, 0.22, 0.32, 0.34, 0, 180), 0, -0.22, 0.32, 0.34, 180, 360) },
  { { -0.24, 0.34, 0.08, 0.56, 0.08, -0.56 } },
  { arc({ 0.33, -0.56, -0.31, -0.56 }, 0, 0.26, 0.31, 0.3, -42, 160) },
  { arc({}, -0.02, 0.3, 0.3, 0.26, 145, -85), arc({}, -0.02, -0.26, 0.34, 0.3, 88, -148) },
  { { 0.2, -0.56, 0.2, 0.56, 0.12, 0.56, -0.38, -0.24, 0.38, -0.24 } },
  { arc({ 0.28, 0.56, -0.22, 0.56 }, -0.02, -0.21, 0.35, 0.35, 132, -142) },
  { arc({}, 0, -0.23, 0.33, 0.33, 0, 360), arc({}, 0.2, -0.2, 0.53, 0.76, 92, 180) },
  { { -0.32, 0.56, 0.33, 0.56, -0.1, -0.56 } },
  { arc({}, 0, 0.3, 0.275, 0.26, 0, 360), arc({}, 0, -0.26, 0.33, 0.3, 0, 360) },
  { arc({}, 0, 0.23, 0.33, 0.33, 0, 360), arc({}, -0.2, 0.2, 0.53, 0.76, -88, 0) },
  { { -0.3, 0, 0.3, 0 }, { 0, -0.3, 0, 0.3 } },
  { { -0.26, 0, 0.26, 0 } },
}

---@param glyph number[][]
---@return number distance which is negative within a stroke
local function outside(glyph, x, y)
  local least = math.huge
  for _, line in ipairs(glyph) do
    for at = 1, #line - 3, 2 do
      least = math.min(least, tone.distance(x - SLANT * y, y, line[at], line[at + 1], line[at + 2], line[at + 3]))
    end
  end
  return least - WEIGHT
end

---@type art.Painter
return {
  width = 96,
  columns = 4,
  rows = 3,
  levels = 63,
  shade = function(x, y, cell)
    local here, above = outside(GLYPHS[cell + 1], x, y - 0.03), outside(GLYPHS[cell + 1], x, y - 0.03 + DROP)
    local face, lip = tone.step(0.016, -0.016, here), tone.step(-0.016, 0.016, outside(GLYPHS[cell + 1], x, y - 0.09))
    local grey = 0.13 + face * (0.87 - 0.2 * lip)
    return grey, grey, grey, tone.step(0.016, -0.016, math.min(here, above) - OUTLINE)
  end,
}
