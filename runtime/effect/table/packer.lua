--- Builds an emitter's table, which is a list of texels of four words. An address counts texels from the table's start.
local instructions = require("runtime.effect.table.instructions")
local record = require("runtime.effect.table.record")
local writer = require("runtime.effect.glsl.writer")

local packer = {}

local INSTRUCTION_TEXELS, NO_NUMBERS = 3, {}

---@class mote.TablePacker
---@field texels string[]
---@field row mote.RowContents
---@field stored mote.Layout
local Packer = {}
Packer.__index = Packer

---@param row mote.RowContents
---@param stored mote.Layout
---@return mote.TablePacker
function packer.new(row, stored)
  return setmetatable({ texels = {}, row = row, stored = stored }, Packer)
end

--- Makes room for texels that the caller then sets, and gives the address of the first.
---@param count integer
---@return integer
function Packer:reserve(count)
  local address = #self.texels
  for index = 1, count do
    self.texels[address + index] = ""
  end
  return address
end

---@param address integer
function Packer:set_words(address, x, y, z, w)
  self.texels[address + 1] = string.pack("I4I4I4I4", x, y or 0, z or 0, w or 0)
end

--- Gives the address of the first instruction, or 0 if there are none.
---@param list mote.Instruction[]
---@return integer
function Packer:add_instructions(list)
  local first = self:reserve(INSTRUCTION_TEXELS * #list)
  local function address_of(number)
    return number and first + INSTRUCTION_TEXELS * (number - 1) or 0
  end
  for number, each in ipairs(list) do
    local address = address_of(number)
    self:set_words(address, each.bits, each.operand, address_of(each.next), each.extra)
    self.texels[address + 2] = writer.pack(each.from or NO_NUMBERS, 4)
    self.texels[address + 3] = writer.pack(each.to or NO_NUMBERS, 4)
  end
  return list[1] and first or 0
end

---@param slots mote.RecordSlot[]
---@return integer texels that a record of these slots takes, with its head
function packer.record_texels(slots)
  local last = 0
  for _, slot in ipairs(slots) do
    last = math.max(last, slot.start // 4)
  end
  return last + 2
end

--- The floats of a record. Those that vary are left to its instructions.
---@param slots mote.RecordSlot[]
---@param sources table<string, mote.SlotSource?>
---@param assembler? mote.Assembler if any may vary
---@return table<integer, number>
function packer.floats_of(slots, sources, assembler)
  local floats = {}
  for _, slot in ipairs(slots) do
    local source = sources[slot.name]
    local numbers = source and source.value and source.value.numbers
    for index = 1, slot.size do
      floats[slot.start + index] = not source and slot.absent or numbers and numbers[index] or 0
    end
    if source and not numbers then assert(assembler):fill(slot, source) end
  end
  return floats
end

--- Fills a record that has been reserved. Its head has the address of its instructions, and three more words.
---@param address integer
---@param slots mote.RecordSlot[]
---@param sources table<string, mote.SlotSource?>
---@param words? integer[]
function Packer:set_record(address, slots, sources, words)
  local assembler = instructions.assembler(self.row, self.stored)
  local floats = packer.floats_of(slots, sources, assembler)
  self:set_words(address, self:add_instructions(assembler.list), table.unpack(words or NO_NUMBERS))
  local packed = writer.pack(floats, 4 * record.VECTORS)
  for vector = 1, packer.record_texels(slots) - 1 do
    self.texels[address + 1 + vector] = packed:sub(16 * vector - 15, 16 * vector)
  end
end

--- Adds a record, and gives its address.
---@param type mote.RecordType
---@return integer
function Packer:add_record(type, ...)
  local address = self:reserve(packer.record_texels(type.slots))
  self:set_record(address, type.slots, type.sources(...))
  return address
end

return packer
