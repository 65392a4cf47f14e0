--- Reads from constant tables.
---
--- Each table that is chosen at run time has a number. A read from such a choice, or by an index that is known only at
--- run time, makes a column: that field of every candidate, laid out in the uniform block by those numbers.
local Unit = require("runtime.compiler.unit")
local constants = require("runtime.compiler.types.constants")
local errors = require("runtime.base.errors")
local numbers = require("runtime.compiler.types.numbers")
local references = require("runtime.compiler.types.references")
local values = require("runtime.compiler.types.values")
local words = require("runtime.compiler.types.words")

local tables = {}

--- The size of the uniform block that every driver has, in words.
tables.MOST_WORDS = 4096

tables.TOO_MANY_WORDS = "this needs more than the 4096 numbers that one function can hold: "
  .. "make the tables smaller, or work the values out"

---@class mote.code.Shelves
---@field numbers table<table, integer>
---@field count integer
---@field columns table<table[], table<any, mote.code.Column>> by candidates and key

---@class mote.code.Column
---@field entries any[] with nil or false where there is no value
---@field size integer
---@field first integer the number of the first candidate
---@field lowest integer the first key of each row
---@field width integer keys in each row
---@field read? fun(position: mote.code.IrNode): mote.code.Value

local NO_NAMES = "strings cannot be chosen among on the GPU: keep numbers in the table, "
  .. "or write a statement for each name, as in env.params.name"

local EVERY_INDEX, LENGTH = {}, {}

local function number_of(unit, raw)
  local constant_pool = unit.constant_pool
  if not constant_pool.numbers[raw] then
    constant_pool.count = constant_pool.count + 1
    constant_pool.numbers[raw] = constant_pool.count
  end
  return constant_pool.numbers[raw]
end

---@param unit mote.code.Unit
---@param raw table
---@return mote.code.IrNode
function tables.number(unit, raw)
  return Unit.literal(number_of(unit, raw))
end

--- The number of the table that a value is.
---@param unit mote.code.Unit
---@param value mote.code.Value
---@return mote.code.IrNode
function tables.which(unit, value)
  value.which = value.which or tables.number(unit, value.candidates[1])
  return value.which
end

---@param raw table
---@param name string
---@return any
function tables.metafield(raw, name)
  local class = debug.getmetatable(raw)
  return class and rawget(class, name)
end

local function raw_read(raw, key)
  if key == LENGTH then return #raw end
  return raw[key]
end

local function fetch(unit, raw, key)
  local succeeded, entry = pcall(raw_read, raw, key)
  if not succeeded then unit:refuse("reading this table raised an error: %s", errors.show(entry)) end
  return entry
end

--- Gives a function that reads one representation of a column. Its position is clamped, since code runs on after a fault.
local function representation(unit, column, type, datum_of)
  local data = {}
  for index = 1, column.size do
    data[index] = datum_of(column.entries[index])
  end
  local read = { float = "uintBitsToFloat(%s)", int = "int(%s)", bool = "%s != 0u" }
  local form, offset = read[type]:format("$values[%s >> 2][%s & 3u]"), { type = type, data = data }
  local clamp = ("%%s + min(uint(%%s), %du)"):format(column.size - 1)
  return function(position)
    local at = unit:emit("uint", clamp, offset, position)
    return unit:emit(type, form, at, at)
  end
end

local function number_reader(unit, column, number_in)
  local is_integer, low, high = true, math.huge, -math.huge
  local function datum_of(entry)
    if not entry then return 0 end
    local number = number_in(entry)
    is_integer, low, high = is_integer and math.type(number) == "integer", math.min(low, number), math.max(high, number)
    return number
  end
  local float = representation(unit, column, "float", datum_of)
  if not is_integer then
    return function(position)
      return numbers.float(float(position))
    end
  end
  low, high = words.range(low, high)
  local int = representation(unit, column, "int", datum_of)
  local upper = not words.fit(low, high)
    and representation(unit, column, "int", function(entry)
      return entry and number_in(entry) >> 32 or 0
    end)
  return function(position)
    return words.attach(numbers.float(float(position)), int(position), upper and upper(position) or nil, low, high)
  end
end

--- For each kind of entry, makes the function that reads one.
local READERS = {}

function READERS.number(unit, column)
  return number_reader(unit, column, function(entry)
    return entry
  end)
end

function READERS.vector(unit, column, sample)
  local readers = {}
  for index = 1, sample.class.size do
    readers[index] = number_reader(unit, column, function(entry)
      return entry[index]
    end)
  end
  return function(position)
    local parts = {}
    for index, read in ipairs(readers) do
      parts[index] = read(position)
    end
    return references.new(unit, sample.class, parts, references.CONSTANT)
  end
end

function READERS.table(unit, column)
  local candidates, seen, shift, is_regular = {}, {}, nil, true
  for index = 1, column.size do
    local entry = column.entries[index]
    if entry then
      if not seen[entry] then candidates[#candidates + 1] = entry end
      seen[entry], shift = true, shift or number_of(unit, entry) - index
      is_regular = number_of(unit, entry) == index + shift and is_regular
    end
  end
  local which = not is_regular
    and representation(unit, column, "int", function(entry)
      return entry and number_of(unit, entry) or 0
    end)
  return function(position)
    local ir_node = which and which(position) or unit:emit("int", "%s + %s", position, Unit.literal(shift + 1))
    return { kind = "table", candidates = candidates, which = ir_node }
  end
end

--- The first entry that is true, once all such are seen to be alike.
local function sample_of(unit, column)
  local sample
  for index = 1, column.size do
    local entry = column.entries[index] and constants.wrap(unit, column.entries[index])
    if entry then
      if entry.kind == "string" then values.refuse_string(unit, entry.text, NO_NAMES) end
      sample = sample or entry
      if entry.kind ~= sample.kind or entry.class ~= sample.class then
        local format = "what is read here may be %s or %s: give all entries that are chosen among at run time one type"
        unit:refuse(format, values.show(sample), values.show(entry))
      elseif entry.kind == "function" and entry ~= sample then
        unit:refuse("a function cannot be chosen at run time: call each in its own branch of an `if`")
      end
    end
  end
  return sample
end

local function column_reader(unit, column, has_nil, has_false)
  local sample = sample_of(unit, column)
  local read = sample and READERS[sample.kind] and READERS[sample.kind](unit, column, sample)
  local present = sample
    and (has_nil or has_false)
    and representation(unit, column, "bool", function(entry)
      return entry ~= nil and entry ~= false
    end)
  local is_nil = has_nil and representation(unit, column, "bool", function(entry)
    return entry == nil
  end)
  return function(position)
    return values.optional(
      present and present(position) or sample and Unit.TRUE or Unit.FALSE,
      is_nil and is_nil(position) or Unit.FALSE,
      read and read(position) or sample
    )
  end
end

--- The candidates, and the tables that they inherit from.
local function with_ancestors(unit, candidates)
  local list, seen = table.move(candidates, 1, #candidates, 1, {}), {}
  for _, raw in ipairs(list) do
    local parent = tables.metafield(raw, "__index")
    if parent and type(parent) ~= "table" then
      unit:refuse("a table with an __index function needs a constant key: copy its entries to a plain list")
    end
    if parent and not seen[parent] then
      seen[parent], list[#list + 1] = true, parent
    end
  end
  return list
end

--- The least and the greatest of the candidates' numeric keys.
local function key_range(unit, candidates)
  local lowest, highest = math.huge, -math.huge
  for _, raw in ipairs(with_ancestors(unit, candidates)) do
    for key in next, raw do
      unit:spend(1 / 4)
      if math.type(key) == "float" then unit:refuse("this table has the key %s: use whole numbers", key) end
      if math.type(key) then
        lowest, highest = math.min(lowest, key), math.max(highest, key)
        if highest + 0.0 - lowest >= tables.MOST_WORDS then unit:refuse(tables.TOO_MANY_WORDS) end
        if math.abs(key + 0.0) >= 2 ^ 24 then unit:refuse("this table has the key %d: use keys below 2^24", key) end
      end
    end
  end
  if lowest > highest then return 1, 1 end
  return lowest, highest
end

local function new_column(unit, candidates, key)
  local first, last, lowest, highest = math.huge, 0, 1, 1
  for _, raw in ipairs(candidates) do
    first, last = math.min(first, number_of(unit, raw)), math.max(last, number_of(unit, raw))
  end
  if key == EVERY_INDEX then
    lowest, highest = key_range(unit, candidates)
  end
  local width = highest - lowest + 1
  local column = { entries = {}, size = (last - first + 1) * width, first = first, lowest = lowest, width = width }
  if column.size > tables.MOST_WORDS then unit:refuse(tables.TOO_MANY_WORDS) end
  unit:spend(column.size * 2)

  local has_nil, has_false = false, false
  for _, raw in ipairs(candidates) do
    for index = 1, width do
      local entry = fetch(unit, raw, key == EVERY_INDEX and lowest + index - 1 or key)
      column.entries[(number_of(unit, raw) - first) * width + index] = entry
      has_nil, has_false = has_nil or entry == nil, has_false or entry == false
    end
  end
  column.read = column_reader(unit, column, has_nil, has_false)
  return column
end

---@return mote.code.Column
local function column_of(unit, candidates, key)
  local columns = unit.constant_pool.columns[candidates] or {}
  unit.constant_pool.columns[candidates] = columns
  columns[key] = columns[key] or new_column(unit, candidates, key)
  return columns[key]
end

--- Reads by a key that is known now.
---@param unit mote.code.Unit
---@param value mote.code.Value
---@param key any
---@return mote.code.Value
function tables.field(unit, value, key)
  if #value.candidates == 1 then
    local raw = value.candidates[1]
    local entry = fetch(unit, raw, key)
    return entry == nil and { kind = "nil", holder = raw, key = key } or constants.wrap(unit, entry)
  end
  local column = column_of(unit, value.candidates, key)
  return column.read(unit:emit("int", "%s - %s", value.which, Unit.literal(column.first)))
end

---@param unit mote.code.Unit
---@param value mote.code.Value
---@return mote.code.Value
function tables.length(unit, value)
  return tables.field(unit, value, LENGTH)
end

--- Whether a key is one of the whole numbers from `lowest` to `highest`.
---@param unit mote.code.Unit
---@param key mote.code.Number
---@param lowest integer
---@param highest integer
---@return mote.code.IrNode
function tables.within(unit, key, lowest, highest)
  if key.int and key.low >= lowest and key.high <= highest then return Unit.TRUE end
  local within = unit:emit("bool", "lua_within(%s, %s, %s)", key.float, Unit.literal(lowest), Unit.literal(highest))
  return key.pair and values.both(unit, within, unit:emit("bool", "pair_is_whole(%s)", key.pair)) or within
end

--- Reads by a number.
---@param unit mote.code.Unit
---@param value mote.code.Value
---@param key mote.code.Number
---@param has_key mote.code.IrNode false where the key is in truth nil or false
---@return mote.code.Value
function tables.item(unit, value, key, has_key)
  local is_nan = key.constant ~= key.constant
  if key.constant and not is_nan and has_key == Unit.TRUE then
    local entry = tables.field(unit, value, key.constant)
    if entry.kind ~= "nil" then return entry end
  end
  local column = column_of(unit, value.candidates, EVERY_INDEX)
  local highest = column.lowest + column.width - 1
  if key.int and math.max(-column.lowest, highest) > words.EXACT - (key.slack or 0) then
    key = words.integer(unit, key.int, words.upper(key), key.low, key.high)
  end
  local inside = tables.within(unit, key, column.lowest, highest)
  inside = values.both(unit, inside, has_key)

  local position = unit:emit("int", "int(%s) - %s", key.float, Unit.literal(column.lowest))
  if #value.candidates > 1 then
    local first, width = Unit.literal(column.first), Unit.literal(column.width)
    position = unit:emit("int", "(%s - %s) * %s + %s", value.which, first, width, position)
  end
  local present, is_nil, entry = values.split(column.read(position))
  is_nil = values.either(unit, values.invert(unit, inside), is_nil)
  return values.optional(values.both(unit, inside, present), is_nil, entry)
end

return tables
