--- A vector field that is being painted, and its text as an .fga.
local core = require("runtime.script.native.core")

--- Each stroke writes the whole text again.
local MOST_CELLS = 32 * 32 * 32

---@class mote.PaintedField
---@field size integer[] its cells along x, y and z
---@field cells number[] three for each, with x fastest
---@field private lines string[] of the text: the header, and then one for each cell
local PaintedField = {}
PaintedField.__index = PaintedField

local function line_of(x, y, z)
  return ("%.7g,%.7g,%.7g,\n"):format(x, y, z)
end

--- The text of a still cube.
---@param side integer
---@return string
function PaintedField.blank(side)
  return line_of(side, side, side)
    .. line_of(-1, -1, -1)
    .. line_of(1, 1, 1)
    .. line_of(0, 0, 0):rep(side * side * side)
end

---@param path string
---@param text string
---@return mote.PaintedField?
---@return string? reason
function PaintedField.read(path, text)
  local grid, reason, line = core.read_resource("vectors", text)
  if not grid then return nil, ("%s:%d: %s"):format(path, line, reason) end
  local size = { grid:size() }
  local count = size[1] * size[2] * size[3]
  if count > MOST_CELLS then return nil, ("A field of over %d cells cannot be painted."):format(MOST_CELLS) end
  local cells = {}
  local lines = { line_of(table.unpack(size)) .. line_of(grid:bounds()) .. line_of(select(4, grid:bounds())) }
  for cell = 0, count - 1 do
    cells[3 * cell + 1], cells[3 * cell + 2], cells[3 * cell + 3] = grid:get(cell)
    lines[cell + 2] = line_of(table.unpack(cells, 3 * cell + 1, 3 * cell + 3))
  end
  return setmetatable({ size = size, cells = cells, lines = lines }, PaintedField), nil
end

--- A cell's number, from its place along three axes in any order.
---@param axes integer[]
---@return integer
function PaintedField:cell(axes, i, j, k)
  local strides = { 1, self.size[1], self.size[1] * self.size[2] }
  return i * strides[axes[1]] + j * strides[axes[2]] + k * strides[axes[3]]
end

--- Moves a cell's vector a share of the way to another.
---@param cell integer
---@param wanted number[]
---@param share number
function PaintedField:mix(cell, wanted, share)
  local cells = self.cells
  for axis = 1, 3 do
    local old = cells[3 * cell + axis]
    cells[3 * cell + axis] = math.floor((old + (wanted[axis] - old) * share) * 1000 + 0.5) / 1000
  end
  self.lines[cell + 2] = line_of(table.unpack(cells, 3 * cell + 1, 3 * cell + 3))
end

---@return string
function PaintedField:text()
  return table.concat(self.lines)
end

return PaintedField
