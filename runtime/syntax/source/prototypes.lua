--- Reads what `string.dump` writes, far enough to tell whether two functions were compiled from the same code.
local prototypes = {}

local byte, sub = string.byte, string.sub

--- The signature, version, format and check bytes, three sizes, a sample integer and float, and a count of upvalues.
local HEADER_BYTES = 4 + 2 + 6 + 3 + string.packsize("jn") + 1
local INSTRUCTION_BYTES, CAPTURE_BYTES, FLOAT_TAG = 4, 3, 19

--- By a constant's tag. Nil and booleans are their tags alone.
local NUMBER_BYTES = { [3] = string.packsize("j"), [FLOAT_TAG] = string.packsize("n") }
local IS_STRING = { [4] = true, [20] = true }

---@class mote.Prototype
---@field code string its parameters, instructions and constants
---@field instructions integer how many, with those of the functions within it
---@field captures string where in the function around it each upvalue is
---@field upvalues string their names
---@field lines string where it and each of its instructions are in the text
---@field inner mote.Prototype[]
---@field dump string that it was read from
---@field at table<string, integer> where in that each of its parts starts

--- Seven bits to a byte, with the top bit set in the last.
---@return integer size
---@return integer after
local function size_at(dump, at)
  local size = 0
  repeat
    local digit = byte(dump, at)
    size, at = size << 7 | digit & 0x7f, at + 1
  until digit >= 0x80
  return size, at
end

prototypes.size_at, prototypes.HEADER_BYTES = size_at, HEADER_BYTES

local function pass_size(dump, at)
  return (select(2, size_at(dump, at)))
end

--- A string's size is one more than its length, and 0 stands for none.
local function pass_string(dump, at)
  local size, start = size_at(dump, at)
  return size > 0 and start + size - 1 or start
end

local function pass_array(dump, at, item_bytes)
  local count, start = size_at(dump, at)
  return start + count * item_bytes
end

local function pass_list(dump, at, pass_item)
  local count, after = size_at(dump, at)
  for _ = 1, count do
    after = pass_item(dump, after)
  end
  return after
end

local function pass_constant(dump, at)
  local tag = byte(dump, at)
  return IS_STRING[tag] and pass_string(dump, at + 1) or at + 1 + (NUMBER_BYTES[tag] or 0)
end

local function pass_two_sizes(dump, at)
  return pass_size(dump, pass_size(dump, at))
end

local function pass_local(dump, at)
  return pass_two_sizes(dump, pass_string(dump, at))
end

---@param all mote.Prototype[]
---@return integer after
local function read(dump, at, all)
  local prototype = { inner = {} }
  all[#all + 1] = prototype
  local span = pass_string(dump, at)
  local code = pass_two_sizes(dump, span)
  prototype.instructions = size_at(dump, code + 3)
  local captures = pass_list(dump, pass_array(dump, code + 3, INSTRUCTION_BYTES), pass_constant)
  local inner = pass_array(dump, captures, CAPTURE_BYTES)
  local lines = pass_list(dump, inner, function(_, start)
    local index = #all + 1
    local after = read(dump, start, all)
    prototype.inner[#prototype.inner + 1] = all[index]
    prototype.instructions = prototype.instructions + all[index].instructions
    return after
  end)
  local locals = pass_list(dump, pass_array(dump, lines, 1), pass_two_sizes)
  local upvalues = pass_list(dump, locals, pass_local)
  local after = pass_list(dump, upvalues, pass_string)

  prototype.code, prototype.captures = sub(dump, code, captures - 1), sub(dump, captures, inner - 1)
  prototype.lines = sub(dump, span, code - 1) .. sub(dump, lines, locals - 1)
  prototype.upvalues, prototype.dump = sub(dump, upvalues, after - 1), dump
  prototype.at = { source = at, span = span, code = code, inner = inner, lines = lines, after = after }
  return after
end

--- A function's prototype and all those within it, in the order in which their texts begin.
---@param f function|string or its dump
---@return mote.Prototype[]
function prototypes.of(f)
  local all = {}
  read(type(f) == "string" and f or string.dump(f --[[@as function]]), HEADER_BYTES + 1, all)
  return all
end

--- A prototype's `code`, with each constant that is a float put through a function.
---@param prototype mote.Prototype
---@param change fun(number: number): number
---@return string
function prototypes.code_with_floats(prototype, change)
  local code, pieces, from = prototype.code, {}, 1
  pass_list(code, pass_array(code, 4, INSTRUCTION_BYTES), function(_, at)
    local after = pass_constant(code, at)
    if byte(code, at) == FLOAT_TAG then
      pieces[#pieces + 1], from = sub(code, from, at) .. ("n"):pack(change((("n"):unpack(code, at + 1)))), after
    end
    return after
  end)
  return table.concat(pieces) .. sub(code, from)
end

--- Whether two do the same with upvalues of the same names, wherever they stand in their texts.
---@param a mote.Prototype
---@param b mote.Prototype
---@return boolean
function prototypes.alike(a, b)
  if a.code ~= b.code or a.upvalues ~= b.upvalues or #a.inner ~= #b.inner then return false end
  for index, inner in ipairs(a.inner) do
    if inner.captures ~= b.inner[index].captures or not prototypes.alike(inner, b.inner[index]) then return false end
  end
  return true
end

return prototypes
