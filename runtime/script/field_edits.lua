--- What `set` has written in a field that a script made as it loaded. The script makes the field anew in a reload or in
--- another process, so the edits must be known apart from the cells.
local field_edits = {}

--- Cells are compared in runs of this many, since most are as they were.
local RUN = 256

---@class mote.FieldHistory
---@field script mote.Script that made it
---@field newest mote.Grid
---@field original? string its cells before the first edit
---@field fields table<mote.Grid, true> it, and those of earlier versions of the script, which share its cells

---@type table<mote.Grid, mote.FieldHistory>
local histories = setmetatable({}, { __mode = "k" })

--- Call when a script that is loading has made a field.
---@param grid mote.Grid
---@param script mote.Script
function field_edits.track(grid, script)
  histories[grid] = { script = script, newest = grid, fields = setmetatable({ [grid] = true }, { __mode = "k" }) }
end

--- Call when it has been given new cells, which have no edits.
---@param grid mote.Grid
function field_edits.forget(grid)
  if histories[grid] then field_edits.track(grid, histories[grid].script) end
end

---@param grid mote.Grid
---@return boolean
function field_edits.is_tracked(grid)
  return histories[grid] ~= nil
end

--- The field that has taken its place in the present version of its script, or else itself.
---@param grid mote.Grid
---@return mote.Grid
function field_edits.newest(grid)
  return histories[grid] and histories[grid].newest or grid
end

--- Call before each `set`.
---@param grid mote.Grid
function field_edits.before_edit(grid)
  local history = histories[grid]
  if history and not (history.original or history.script.running) then history.original = grid._cells:pack() end
end

---@param grid mote.Grid
local function cell_format(grid)
  return grid.holds == "vectors" and "<fff" or "<f"
end

--- Each cell that differs from what the script made, as its number and then its floats.
---@param grid mote.Grid
---@return string
function field_edits.of(grid)
  local original, pieces, size = histories[grid].original, {}, cell_format(grid):packsize()
  if not original then return "" end
  local now = grid._cells:pack()
  for run = 0, #now - 1, RUN * size do
    local last = math.min(run + RUN * size, #now)
    for at = run, now:sub(run + 1, last) ~= original:sub(run + 1, last) and last - 1 or -1, size do
      local cell = now:sub(at + 1, at + size)
      if cell ~= original:sub(at + 1, at + size) then pieces[#pieces + 1] = ("<I4"):pack(at // size) .. cell end
    end
  end
  return table.concat(pieces)
end

---@param grid mote.Grid
---@param edits string
---@param bytes? string cells to take the values from, in place of the edits' own
local function write(grid, edits, bytes)
  local format, sides = cell_format(grid), grid.resolution
  local size = format:packsize()
  for at = 1, #edits - 3 - size, 4 + size do
    local cell = ("<I4"):unpack(edits, at)
    if cell < sides[1] * sides[2] * sides[3] then
      local x, y, z = format:unpack(bytes or edits, bytes and cell * size + 1 or at + 4)
      grid._cells:set(cell, grid.holds == "vectors" and { x, y, z } or x)
    end
  end
end

--- Makes these its only edits.
---@param grid mote.Grid
---@param edits string as `of` gave them
function field_edits.replace(grid, edits)
  write(grid, field_edits.of(grid), histories[grid].original)
  if edits ~= "" then field_edits.before_edit(grid) end
  write(grid, edits)
end

--- Whether the edits of one can be made to the other.
---@param a { holds: string, resolution: integer[] }
---@param b { holds: string, resolution: integer[] }
---@return boolean
function field_edits.fit(a, b)
  return a.holds == b.holds and table.concat(a.resolution, " ") == table.concat(b.resolution, " ")
end

--- Makes what still holds an old version's field use the cells of the new one.
---@param old mote.Grid
---@param new mote.Grid
function field_edits.join(old, new)
  for grid in pairs(histories[old].fields) do
    grid._cells, histories[grid], histories[new].fields[grid] = new._cells, histories[new], true
  end
end

return field_edits
