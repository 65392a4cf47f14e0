--- Makes loadable functions from the prototypes in a script's own text, so that a snapshot never holds code. Lua cannot
--- set a coroutine's stack, so a function that was asleep gets a few more instructions that jump to where it was.
--- lopcodes.h and ldump.c of Lua 5.4 have the formats.
local core = require("runtime.script.native.core")
local prototypes = require("runtime.syntax.source.prototypes")

local bytecode = {}

local size_at = prototypes.size_at

local NEWTABLE, TBC, JMP, CALL, TAILCALL, RETURN, RETURN0 = 19, 55, 56, 68, 69, 70, 71
local FORLOOP, SETLIST, CLOSURE, VARARG = 73, 78, 79, 80

--- A jump's offset is stored with this added.
local JUMP_BIAS = (1 << 24) - 1

--- Operands have eight bits, and a resumed function takes two more registers.
local MOST_REGISTERS = 253

--- How many instructions a resumed function has before its own. values/stacks.lua counts on this.
local PROLOGUE = 3

--- Lua works out `10 ^ -3` as it compiles, with a `pow` whose last bits differ between systems. This rounds off 16 bits,
--- and then to ten digits, which gives back the same double for a number such as 0.1.
local function rounded(number)
  local bits = (("i8"):unpack(("d"):pack(number)) + 0x8000) & ~0xffff
  return tonumber(("%.9e"):format((("d"):unpack(("i8"):pack(bits))))) or number
end

--- It is the same for two functions that do the same, wherever they stand in their texts and on any system.
---@param prototype mote.Prototype
---@return integer
function bytecode.hash(prototype)
  local parts = { prototypes.code_with_floats(prototype, rounded), prototype.upvalues }
  for _, inner in ipairs(prototype.inner) do
    parts[#parts + 1] = inner.captures .. ("<i8"):pack(bytecode.hash(inner))
  end
  return core.checksum(table.concat(parts), 0)
end

--- Seven bits to a byte, with the top bit set in the last.
local function size(number)
  local text = string.char(number & 0x7f | 0x80)
  while number > 0x7f do
    number = number >> 7
    text = string.char(number & 0x7f) .. text
  end
  return text
end

--- All of a dump up to its function's lines.
---@param prototype mote.Prototype
local function head(prototype, chunk_name)
  local upvalues = size_at(prototype.captures, 1)
  local header = prototype.dump:sub(1, prototypes.HEADER_BYTES - 1)
  return header .. string.char(upvalues) .. size(#chunk_name + 1) .. chunk_name
end

--- What `string.dump` would give for one function of a text.
---@param prototype mote.Prototype
---@param chunk_name string
---@return string
function bytecode.dump(prototype, chunk_name)
  return head(prototype, chunk_name) .. prototype.dump:sub(prototype.at.span, prototype.at.after - 1)
end

---@return integer opcode
---@return integer a
---@return integer b
local function decode(instruction)
  return instruction & 0x7f, instruction >> 7 & 0xff, instruction >> 16 & 0xff
end

--- Whether a call can be gone on from with these values. The VM trusts the types of a numeric loop's registers and of a
--- table that is being built, and it keeps a list of the variables to close.
---@param code integer[] from 0
---@param registers table<integer, any> from 1
local function can_resume(code, pc, registers)
  local opcode, callee = decode(code[pc] or 0)
  local is_new = {}
  for at = 0, #code do
    local each, a = decode(code[at])
    if each == TBC and at < pc and a < callee then return false end
    if each == NEWTABLE and at > pc then is_new[a] = true end
    if each == SETLIST and at > pc and a < callee and not is_new[a] then return false end
    if each == FORLOOP and at > pc and at - (code[at] >> 15) < pc then
      local kind = math.type(registers[a + 1])
      if not (kind and kind == math.type(registers[a + 2]) and kind == math.type(registers[a + 3])) then
        return false
      end
    end
  end
  return opcode == CALL or opcode == TAILCALL
end

--- A call whose last argument is another call needs that one to run first.
---@return integer first instruction to run
---@return integer[] callees the registers, from 1, of the calls that then run
local function calls_up_to(code, pc)
  local callees = {}
  while true do
    local opcode, a, b = decode(code[pc])
    callees[#callees + 1] = opcode ~= VARARG and a + 1 or nil
    if opcode == VARARG or b ~= 0 then return pc, callees end
    pc = pc - 1
  end
end

--- A function that does nothing, and has these registers of the one around it as its upvalues.
local function capturing(registers)
  local parts = { size(0):rep(3), "\0\0\2", size(1), ("=I4"):pack(RETURN0), size(0), size(#registers) }
  for _, register in ipairs(registers) do
    parts[#parts + 1] = string.char(1, register - 1, 0)
  end
  return table.concat(parts) .. size(0):rep(5)
end

--- The lines and the locals of a function, with room for the prologue before instruction `first`.
---@param prototype mote.Prototype
local function shifted_lines(prototype, first)
  local dump = prototype.dump
  local count, at = size_at(dump, prototype.at.lines)
  local parts = { size(count + PROLOGUE), dump:sub(at, at + first - 1), ("\0"):rep(PROLOGUE) }
  parts[4], at = dump:sub(at + first, at + count - 1), at + count
  local function copy(shift)
    local number
    number, at = size_at(dump, at)
    parts[#parts + 1] = size(number + shift)
    return number
  end
  for _ = 1, copy(0) do
    copy(PROLOGUE)
    copy(0)
  end
  for _ = 1, copy(0) do
    local length = copy(0) - 1
    parts[#parts + 1], at = dump:sub(at, at + length - 1), at + length
    copy(PROLOGUE)
    copy(PROLOGUE)
  end
  return table.concat(parts) .. prototype.upvalues
end

--- What resumes a function at a call. It takes all of the function's registers as arguments, then a function to which
--- it hands a closure over the `captured` ones, and then any `...`.
---@class mote.Resumption
---@field dump string
---@field registers integer how many
---@field callees integer[] the first register takes what to call, and the others a function that does nothing

--- Gives nil if there is no going on from there.
---@param prototype mote.Prototype
---@param chunk_name string
---@param pc integer the call's instruction, from 0
---@param registers table<integer, any> from 1
---@param captured integer[] the registers that closures share
---@return mote.Resumption?
function bytecode.resume(prototype, chunk_name, pc, registers, captured)
  local dump, at, code = prototype.dump, prototype.at, {}
  local _, is_vararg, used = dump:byte(at.code, at.code + 2)
  local count, instructions = size_at(dump, at.code + 3)
  for index = 0, count - 1 do
    code[index] = ("=I4"):unpack(dump, instructions + 4 * index)
  end
  if used > MOST_REGISTERS or not can_resume(code, pc, registers) then return nil end
  local target, callees = calls_up_to(code, pc)
  for _, register in ipairs(captured) do
    if register >= callees[1] then return nil end
  end

  -- A function with `...` starts with an instruction that counts its parameters, and each return counts them too.
  local inner_count, inner = size_at(dump, at.inner)
  local parameters, first, words = used + 1, is_vararg, {}
  for index = 0, count - 1 do
    local word, opcode = code[index], decode(code[index])
    if index < first then word = opcode | parameters << 7 end
    if first == 1 and (opcode == RETURN or opcode == TAILCALL) then word = word & 0xffffff | parameters + 1 << 24 end
    words[index + 1] = ("=I4"):pack(word)
  end
  local prologue = ("=I4I4I4"):pack(
    CLOSURE | used + 1 << 7 | inner_count << 15,
    CALL | used << 7 | 2 << 16 | 1 << 24,
    JMP | target - first + JUMP_BIAS << 7
  )
  table.insert(words, first + 1, prologue)
  local parts = {
    head(prototype, chunk_name) .. dump:sub(at.span, at.code - 1) .. string.char(parameters, is_vararg, used + 2),
    size(count + PROLOGUE) .. table.concat(words) .. dump:sub(instructions + 4 * count, at.inner - 1),
    size(inner_count + 1) .. dump:sub(inner, at.lines - 1) .. capturing(captured),
    shifted_lines(prototype, first),
  }
  return { dump = table.concat(parts), registers = used, callees = callees }
end

return bytecode
