--- A record is a few vec4s of an emitter's table, with a fixed place for each of its fields.
local record = {}

--- RECORD_VECTORS in shaders/layout/particles.glsl.
record.VECTORS = 7

local AXES = "xyzw"

---@class mote.RecordSlot
---@field name string
---@field size integer 1, 3 or 4 floats
---@field start integer in floats, from 0
---@field absent? number what it holds when the emitter gives no value
---@field field? table of a shape, a force or a collider

--- Gives each slot its `start`, in order. A vector starts a vec4, and single numbers fill the gaps. The last float is
--- left for the number of a shape, a force or a collider.
---@param slots table[] each with a name and a size
---@return mote.RecordSlot[]
function record.lay_out(slots)
  local taken = {}
  for _, slot in ipairs(slots) do
    local start = 0
    while taken[start] do
      start = start + (slot.size > 1 and 4 or 1)
    end
    assert(start + slot.size < 4 * record.VECTORS, "too many fields for a record")
    for index = start, start + slot.size - 1 do
      taken[index] = true
    end
    slot.start = start
  end
  return slots
end

--- The GLSL that reads a slot from an array of vec4s.
---@param array string
---@param slot mote.RecordSlot
---@return string
function record.read(array, slot)
  local first = slot.start % 4 + 1
  return ("%s[%d].%s"):format(array, slot.start // 4, AXES:sub(first, first + slot.size - 1))
end

record.KIND = { name = "kind", size = 1, start = 4 * record.VECTORS - 1 }

return record
