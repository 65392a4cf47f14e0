--- Paints a grid of cells into an image.
local mote = require "mote"
local tone = require "tone"

--- A point's sRGB colour and straight alpha, from 0 to 1. x and y run from -1 to 1, with y up, and cells count from 0.
---@alias art.Shade fun(x: number, y: number, cell: integer): number, number, number, number

---@class art.Painter
---@field width integer of a cell, in pixels
---@field height? integer the default is `width`
---@field columns? integer
---@field rows? integer
---@field samples? integer along each side of a pixel, for hard edges
---@field levels? integer steps from black to white: fewer make a noisy picture's file much smaller
---@field shade art.Shade

---@param painter art.Painter
---@param column integer of the pixel in its cell
---@param row integer
---@param cell integer
---@return integer r
---@return integer g
---@return integer b
---@return integer a
local function pixel(painter, column, row, cell)
  local samples, levels = painter.samples or 1, painter.levels or 255
  local red, green, blue, alpha = 0, 0, 0, 0
  for sample = 0, samples * samples - 1 do
    local x = (column + (sample % samples + 0.5) / samples) / painter.width
    local y = (row + (sample // samples + 0.5) / samples) / (painter.height or painter.width)
    local r, g, b, a = painter.shade(2 * x - 1, 1 - 2 * y, cell)
    a = tone.clamp(a)
    red, green, blue, alpha = red + r * a, green + g * a, blue + b * a, alpha + a
  end
  local cover = math.floor(alpha / samples ^ 2 * 255 + 0.5)
  if cover == 0 then return 0, 0, 0, 0 end
  ---@param total number
  ---@return integer
  local function byte(total)
    return math.floor(tone.clamp(total / alpha) * levels + 0.5) * 255 // levels
  end
  return byte(red), byte(green), byte(blue), cover
end

---@param painter art.Painter
---@return mote.Image
return function(painter)
  local width, height = painter.width, painter.height or painter.width
  local columns, rows = painter.columns or 1, painter.rows or 1
  local image = mote.image { width = width * columns, height = height * rows }
  for cell = 0, columns * rows - 1 do
    local left, top = cell % columns * width, cell // columns * height
    for row = 0, height - 1 do
      for column = 0, width - 1 do
        image:set_pixel(left + column, top + row, pixel(painter, column, row, cell))
      end
    end
  end
  return image
end
