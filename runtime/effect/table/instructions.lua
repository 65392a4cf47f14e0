--- Turns ranges, choices, params and curves into the instructions that shaders/table/record.glsl runs for a particle.
---
--- An instruction blends two vectors, `from` and `to`, and leaves the result on top of a stack. It may also store that
--- in a record. A single number is kept in all four components.
local constants = require("runtime.effect.table.constants")
local keys = require("runtime.math.keys")
local layout = require("runtime.effect.layout")
local record = require("runtime.effect.table.record")
local writer = require("runtime.effect.glsl.writer")

local instructions = {}

local C = constants.numbers

--- As in shaders/table/record.glsl. The vec4 after a record's last holds the arguments of a wave or of a segment.
local MASK_SHIFT, VECTOR_SHIFT, ARGUMENTS = 16, 20, record.VECTORS

local ONES = { 1, 1, 1, 1 }

---@class mote.Instruction
---@field bits integer
---@field operand? integer a random stream, or a param's place in the row
---@field extra? integer a choice's count of options, or the column of a param that is read at birth
---@field next? integer its number in the list
---@field from? number[]
---@field to? number[]

---@class mote.Assembler
---@field list mote.Instruction[]
---@field open mote.Instruction[] those that the next instruction follows
---@field pushes? boolean
---@field component? integer the one that is being worked out, in a vector that is given by its parts
---@field row mote.RowContents
---@field stored mote.Layout
local Assembler = {}
Assembler.__index = Assembler

---@param row mote.RowContents
---@param stored mote.Layout
---@return mote.Assembler
function instructions.assembler(row, stored)
  return setmetatable({ list = {}, open = {}, row = row, stored = stored }, Assembler)
end

---@param instruction mote.Instruction
function Assembler:add(instruction)
  table.insert(self.list, instruction)
  for _, earlier in ipairs(self.open) do
    earlier.next = #self.list
  end
  if self.pushes then instruction.bits = instruction.bits | C.PUSHES end
  self.open, self.pushes = { instruction }, false
end

function Assembler:store(vector, mask)
  for _, last in ipairs(self.open) do
    last.bits = last.bits | mask << MASK_SHIFT | vector << VECTOR_SHIFT
  end
end

local function vector_of(value)
  local numbers = value.numbers
  return numbers and value.size == 1 and { numbers[1], numbers[1], numbers[1], numbers[1] } or numbers
end

local FORMS = {}

function FORMS.constant(self, value)
  self:add { bits = C.BY_NOTHING, from = vector_of(value) }
end

function FORMS.param(self, value)
  local is_number = value.size == 1 or value.from
  local column = value.at_birth and layout.find(self.stored, "param", value.name, is_number and "float" or "vec4", 1)
  self:add {
    bits = (is_number and C.BY_PARAM or C.BY_VECTOR_PARAM) | (column and C.AT_BIRTH or 0),
    operand = writer.index_in(self.row.params, value.name),
    extra = column or nil,
    from = value.from and vector_of(value.from),
    to = value.to and vector_of(value.to) or ONES,
  }
end

function FORMS.range(self, value, name, stream)
  local from, to = vector_of(value.from), vector_of(value.to)
  local bits = value.size == 3 and C.BY_RANDOM3 or C.BY_RANDOM
  if not from then
    self:value(value.from, name .. "<")
    bits, self.pushes = bits | (to and C.FROM_TOP or C.FROM_STACK), not to
  end
  if not to then
    self:value(value.to, name .. ">")
    bits = bits | C.TO_TOP
  end
  self:add { bits = bits, operand = stream or writer.hash(name), from = from, to = to }
end

--- The instructions that follow a choice are the first of each of its options.
function FORMS.choice(self, value, name, stream)
  self:add { bits = C.BY_RANDOM | C.CHOOSES, operand = stream or writer.hash(name), extra = #value.options }
  local first, ends = #self.list, {}
  for _, option in ipairs(value.options) do
    self:add { bits = C.BY_NOTHING, from = vector_of(option) }
    self.open = {}
  end
  for index, option in ipairs(value.options) do
    self.open = { self.list[first + index] }
    if not option.numbers then self:value(option, name .. "|" .. index) end
    table.move(self.open, 1, #self.open, #ends + 1, ends)
  end
  self.open = ends
end

function FORMS.parts(self, value, name)
  self:value(value.parts[self.component], name .. "." .. self.component)
end

---@param value mote.Value
---@param name string
---@param stream? integer
function Assembler:value(value, name, stream)
  FORMS[value.kind](self, value, name, stream)
end

function Assembler:arguments(values, names)
  for index, value in ipairs(values) do
    self:value(value, names[index])
    self:store(ARGUMENTS, 1 << index - 1)
  end
end

--- Blends the value so far towards a key, over the time since the key before.
function Assembler:segment(curve, index, name)
  local start, finish, key = curve.keys[index - 1].time, curve.keys[index].time, curve.keys[index].value
  local is_fixed = start.numbers and finish.numbers
  local ease = keys.EASES[curve.keys[index].ease]
  local span = { 0, 0, ease and ease.bias, ease and ease.slope }
  local instruction = { bits = C.BY_SEGMENT | (ease and C.EASES or 0), from = span }
  if is_fixed then
    span[1], span[2] = keys.segment(start.numbers[1], finish.numbers[1])
  end
  if is_fixed and key.numbers then
    instruction.bits, instruction.to = instruction.bits | C.FROM_TOP, vector_of(key)
  else
    self.pushes = true
    if not is_fixed then self:arguments({ start, finish }, { name .. "@", name .. "@" }) end
    self:value(key, name .. index)
    instruction.bits = instruction.bits | C.FROM_STACK | C.TO_TOP | (is_fixed and 0 or C.READS_ARGUMENTS)
  end
  self:add(instruction)
end

---@param curve mote.Curve
---@param name string
function Assembler:curve(curve, name)
  if not curve.keys then
    self:arguments(
      { curve.offset, curve.amplitude, curve.frequency, curve.phase },
      { name .. "offset", name .. "amplitude", name .. "frequency", name .. "phase" }
    )
    return self:add { bits = C.BY_WAVE, to = ONES }
  end
  self:value(curve.keys[1].value, name .. 1)
  for index = 2, #curve.keys do
    self:segment(curve, index, name)
  end
end

local function has_parts(node)
  if node.numbers then return false end
  for _, inner in pairs(node) do
    if type(inner) == "table" and has_parts(inner) then return true end
  end
  return node.kind == "parts"
end

--- Adds the instructions that fill one slot of a record.
---@param slot mote.RecordSlot
---@param source mote.SlotSource
function Assembler:fill(slot, source)
  local by_parts = has_parts(source.value or source.curve)
  for component = 1, by_parts and math.min(slot.size, source.value and source.value.size or 4) or 1 do
    self.component = component
    if source.curve then
      self:curve(source.curve, source.name)
    else
      self:value(source.value, source.name, source.stream)
    end
    self:store(slot.start // 4, (by_parts and 1 << component - 1 or (1 << slot.size) - 1) << slot.start % 4)
  end
end

return instructions
