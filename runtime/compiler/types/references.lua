--- Vectors, colours and rotations, which in Lua are references to something that can change.
---
--- A cell stands for one such object, and the state of each path says what is in it. Where paths with different cells
--- meet, a new cell takes their place. It is their twin: at run time it is one of them. A write to a cell leaves its
--- twins stale, and reading a stale cell is refused.
local cells = {}

---@class mote.code.VectorClass
---@field name string as the VM's metatable has it
---@field type string as a field's description has it
---@field glsl string
---@field size integer
---@field axes table<string|number, integer> the component for each key

---@class mote.code.Contents
---@field [integer] mote.code.Number
---@field stale? mote.code.Place of the write that may have changed it

---@class mote.code.Cell: mote.code.Value
---@field id integer
---@field class mote.code.VectorClass
---@field initial mote.code.Contents what it holds while the state has nothing for it
---@field frozen? string why it cannot be written
---@field origins? mote.code.Cell[] the cells that a twin may be, none of which is a twin itself
---@field twins? mote.code.Cell[] those that have it among their origins

--- By type and by name.
---@type table<string, mote.code.VectorClass>
cells.CLASSES = {}
for type, letters in pairs { vec2 = "xy", vec3 = "xyz", vec4 = "xyzw", color = "rgba", rotation = "xyzw" } do
  local class = { name = "mote." .. type, type = type, glsl = "vec" .. #letters, size = #letters, axes = {} }
  for index = 1, class.size do
    class.axes[index], class.axes[letters:sub(index, index)] = index, index
  end
  cells.CLASSES[type], cells.CLASSES[class.name] = class, class
end

cells.CONSTANT = "it is an upvalue or part of a constant table, which all particles share: "
  .. "change a copy, such as mote.vec3(v)"

local STALE = "this reads %s that the write at %s:%d may have changed through another name: "
  .. "write to a copy there, such as `local v = mote.vec3(v)`, and assign it to where it belongs"

---@param unit mote.code.Unit
---@param class mote.code.VectorClass
---@param contents mote.code.Contents
---@param frozen? string
---@return mote.code.Cell
function cells.new(unit, class, contents, frozen)
  return { kind = "vector", id = unit:new_id(), class = class, initial = contents, frozen = frozen }
end

---@param cell mote.code.Cell
---@return mote.code.Cell[]
function cells.origins(cell)
  return cell.origins or { cell }
end

--- A cell that is one of several.
---@param unit mote.code.Unit
---@param list (mote.code.Cell|false)[]
---@param class mote.code.VectorClass
---@param contents mote.code.Contents
---@return mote.code.Cell
function cells.twin(unit, list, class, contents)
  local twin, seen = cells.new(unit, class, contents), {}
  twin.origins = {}
  for _, cell in ipairs(list) do
    twin.frozen = twin.frozen or cell and cell.frozen or nil
    for _, origin in ipairs(cell and cells.origins(cell) or {}) do
      if not seen[origin] and not origin.frozen then
        seen[origin], twin.origins[#twin.origins + 1] = true, origin
        origin.twins = origin.twins or {}
        table.insert(origin.twins, twin)
      end
    end
  end
  unit:spend(#twin.origins / 4)
  return twin
end

---@param a mote.code.Cell
---@param b mote.code.Cell
---@return boolean
function cells.may_be_same(a, b)
  local of_a = {}
  for _, origin in ipairs(cells.origins(a)) do
    of_a[origin] = true
  end
  for _, origin in ipairs(cells.origins(b)) do
    if of_a[origin] then return true end
  end
  return false
end

---@param unit mote.code.Unit
---@param cell mote.code.Cell
---@param what? string how a refusal names it
---@return mote.code.Number[]
function cells.read(unit, cell, what)
  local contents = unit.state[cell] or cell.initial
  local write = contents.stale
  if write then unit:refuse(STALE, what or ("a " .. cell.class.name), write.file, write.line) end
  return contents
end

---@param unit mote.code.Unit
---@param cell mote.code.Cell
---@param parts mote.code.Number[]
function cells.write(unit, cell, parts)
  if cell.frozen then unit:refuse("cannot write to this %s: %s", cell.class.name, cell.frozen) end
  local state, stale = unit.state, { stale = unit.place }
  for _, origin in ipairs(cells.origins(cell)) do
    state[origin] = stale
    for _, twin in ipairs(origin.twins or {}) do
      state[twin] = stale
    end
    unit:spend(origin.twins and #origin.twins / 16 or 0)
  end
  state[cell] = parts
end

return cells
