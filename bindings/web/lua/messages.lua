--- Lists of values as the bytes that pass between Lua and JavaScript. module/messages.js is the other half.
--- Each value is a letter, and then its content.
local errors = require("runtime.base.errors")

local pack, unpack, concat, to_integer = string.pack, string.unpack, table.concat, math.tointeger

local DEEPEST = 32

local messages = {}

---@class mote.web.Bytes
---@field [1] string
local Bytes = {}

--- Marks a string as a Uint8Array, and not text.
---@param content string
---@return mote.web.Bytes
function messages.bytes(content)
  return setmetatable({ content }, Bytes)
end

--- How the values that are not data cross.
---@class mote.web.References
---@field object_of fun(id: integer): table?
---@field function_of fun(id: integer): function
---@field id_of fun(object: table): integer?
---@field fields_of fun(value: table|userdata): table its fields, where they are not simply its keys

---@param references mote.web.References
local function read(bytes, at, references)
  local letter = unpack("c1", bytes, at)
  if letter == "d" then
    local number, after = unpack("<d", bytes, at + 1)
    return number > -2 ^ 53 and number < 2 ^ 53 and to_integer(number) or number, after
  end
  if letter == "s" then return unpack("<s4", bytes, at + 1) end
  if letter == "n" then return nil, at + 1 end
  if letter == "t" or letter == "f" then return letter == "t", at + 1 end
  local count, after = unpack("<I4", bytes, at + 1)
  if letter == "o" then return references.object_of(count), after end
  if letter == "c" then return references.function_of(count), after end
  local made = {}
  for index = 1, count do
    local key = index ---@type any
    if letter == "r" then
      key, after = read(bytes, after, references)
    end
    made[key], after = read(bytes, after, references)
  end
  return made, after
end

---@param bytes string
---@param references mote.web.References
---@return any ...
function messages.read(bytes, references)
  local values, count, at = {}, 0, 1
  while at <= #bytes do
    count = count + 1
    values[count], at = read(bytes, at, references)
  end
  return table.unpack(values, 1, count)
end

local write

---@param references mote.web.References
local function write_table(parts, value, references, depth)
  if depth > DEEPEST then errors.raise("a table for JavaScript may nest %d deep, and cannot hold itself", DEEPEST) end
  local fields, keys = references.fields_of(value), 0
  for _ in next, fields do
    keys = keys + 1
  end
  if keys == rawlen(fields) then
    parts[#parts + 1] = pack("<c1I4", "l", keys)
    for index = 1, keys do
      write(parts, rawget(fields, index), references, depth + 1)
    end
    return
  end
  parts[#parts + 1] = pack("<c1I4", "r", keys)
  for key, field in next, fields do
    write(parts, key, references, depth + 1)
    write(parts, field, references, depth + 1)
  end
end

---@param references mote.web.References
function write(parts, value, references, depth)
  local kind = type(value)
  local id = kind == "table" and references.id_of(value)
  if kind == "number" then
    parts[#parts + 1] = pack("<c1d", "d", value)
  elseif kind == "string" then
    parts[#parts + 1] = pack("<c1s4", "s", value)
  elseif kind == "boolean" then
    parts[#parts + 1] = value and "t" or "f"
  elseif kind ~= "table" and kind ~= "userdata" then
    parts[#parts + 1] = "n"
  elseif id then
    parts[#parts + 1] = pack("<c1I4s4", "o", id, errors.class_of(value))
  elseif getmetatable(value) == Bytes then
    parts[#parts + 1] = pack("<c1s4", "b", value[1])
  else
    write_table(parts, value, references, depth)
  end
end

---@param references mote.web.References
---@return string
function messages.write(references, ...)
  local parts, values = {}, table.pack(...)
  for index = 1, values.n do
    write(parts, values[index], references, 0)
  end
  return concat(parts)
end

return messages
