--- The triangles of a fighter: its nose is along +X and its canopy along +Z, and it fits within -1 to 1.
local tone = require "tone"

--- The sRGB colour at a place on the plan, where y is the distance from the centre line.
---@alias art.Paint fun(x: number, y: number): number, number, number

---@class art.Face
---@field [integer] number[] its three corners
---@field paint art.Paint

---@type art.Face[]
local faces = {}

--- Skins a row of cross-sections, and their mirror image.
---@param paint art.Paint
---@param sections number[][][]
local function loft(paint, sections)
  for side = -1, 1, 2 do
    for index = 1, #sections - 1 do
      local from, to = sections[index], sections[index + 1]
      for corner = 1, #from - 1 do
        local quad = { from[corner], from[corner + 1], to[corner + 1], to[corner] }
        for place, p in ipairs(quad) do
          quad[place] = { p[1], p[2] * side, p[3] }
        end
        faces[#faces + 1] = { quad[1], quad[2], quad[3], paint = paint }
        faces[#faces + 1] = { quad[1], quad[3], quad[4], paint = paint }
      end
    end
  end
end

--- A body of eight sides along X. One on the centre line needs only the half that is mirrored.
---@param paint art.Paint
---@param y number of its axis
---@param z number
---@param stations number[][] x, half width and half height
local function tube(paint, y, z, stations)
  local sections = {}
  for index, station in ipairs(stations) do
    sections[index] = {}
    for corner = 0, y == 0 and 4 or 8 do
      local angle = corner * math.pi / 4
      sections[index][corner + 1] = { station[1], y + station[2] * math.sin(angle), z + station[3] * math.cos(angle) }
    end
  end
  loft(paint, sections)
end

--- White or orange plating, darkened at a seam.
---@param is_orange boolean
---@param ... number distances to seams
---@return number r
---@return number g
---@return number b
local function plating(is_orange, ...)
  local shade = 1
  for _, distance in ipairs { ... } do
    shade = math.min(shade, 0.5 + 0.5 * tone.step(0.002, 0.009, math.abs(distance)))
  end
  if is_orange then return shade, 0.4 * shade, 0.12 * shade end
  return 0.9 * shade, 0.92 * shade, 0.94 * shade
end

---@type art.Paint
local function body(x, y)
  if x < -0.2 and x > -0.5 and y < 0.06 then return 0.2, 0.22, 0.25 + 0.2 * (x * 16 % 1) end
  return plating(x > 0.6 and x + y < 0.8, x - 0.56, x + 0.12, x + 0.56, x - 0.16)
end

---@type art.Paint
local function wing(x, y)
  local stripe = y + 0.25 * x
  return plating(stripe > 0.44 and stripe < 0.57 or stripe > 0.6 and stripe < 0.63, y - 0.48, x + 0.36 + 0.25 * y)
end

---@type art.Paint
local function engine(x)
  if x < -0.6 or x > 0.02 then return 0.3, 0.32, 0.36 end
  return plating(x > -0.14 and x < -0.04, x + 0.3, x + 0.52)
end

---@type art.Paint
local function glass(x)
  return 0.05, 0.25 + x, 0.45 + x
end

---@type art.Paint
local function steel()
  return 0.5, 0.53, 0.58
end

tube(
  body,
  0,
  0,
  { { 0.97, 0.008, 0.005 }, { 0.6, 0.1, 0.07 }, { 0.1, 0.17, 0.12 }, { -0.45, 0.18, 0.12 }, { -0.68, 0.06, 0.04 } }
)
tube(glass, 0, 0.07, { { 0.52, 0.01, 0.01 }, { 0.36, 0.065, 0.08 }, { 0.16, 0.08, 0.1 }, { -0.04, 0.02, 0.06 } })
tube(engine, 0.28, 0, { { 0.12, 0.06, 0.06 }, { 0, 0.1, 0.1 }, { -0.58, 0.11, 0.11 }, { -0.76, 0.075, 0.075 } })
tube(
  steel,
  0.85,
  -0.04,
  { { 0.08, 0.006, 0.006 }, { -0.28, 0.016, 0.016 }, { -0.36, 0.032, 0.032 }, { -0.74, 0.024, 0.024 } }
)
loft(wing, {
  { { 0.36, 0.1, 0 }, { -0.1, 0.1, 0.06 }, { -0.5, 0.1, 0 } },
  { { 0.02, 0.38, 0 }, { -0.2, 0.38, 0.05 }, { -0.54, 0.38, 0 } },
  { { -0.4, 0.85, -0.04 }, { -0.5, 0.85, -0.02 }, { -0.68, 0.85, -0.04 } },
})
loft(steel, { { { 0.62, 0.07, 0 }, { 0.42, 0.1, 0 } }, { { 0.4, 0.28, 0.02 }, { 0.33, 0.28, 0.02 } } })
loft(steel, { { { -0.28, 0.29, 0.1 }, { -0.6, 0.29, 0.1 } }, { { -0.64, 0.4, 0.32 }, { -0.78, 0.4, 0.32 } } })

return faces
