--- A snapshot's bytes: a head, and then one tree of tables, strings, numbers and booleans. See docs/snapshots.md.
local collections = require("runtime.base.collections")
local core = require("runtime.script.native.core")
local errors = require("runtime.base.errors")

local format = {}

--- It shows a file that has been read or written as text.
local MAGIC = "\x89mote\r\n\x1a"
local VERSION = 2

--- The magic, the version, the length of the rest, and its checksum.
local HEAD = "<c8 I4 i8 i8"
local HEAD_BYTES = HEAD:packsize()

local MAX_DEPTH = 16

--- A string up to this long is written once, and after that by its number.
local LONGEST_NAME = 64

---@param tree table whose keys are names, or else those of a list
---@return string
function format.encode(tree)
  local pieces, names, name_count = {}, {}, 0
  local function put(piece)
    pieces[#pieces + 1] = piece
  end
  local function put_string(text)
    if #text > LONGEST_NAME then
      put(("<c1 i8"):pack("b", #text))
      return put(text)
    end
    if names[text] then return put(names[text]) end
    name_count = name_count + 1
    names[text] = ("<c1 I4"):pack("r", name_count)
    put(("<c1 s1"):pack("n", text))
  end
  local function put_value(value)
    if type(value) == "string" then return put_string(value) end
    if type(value) == "boolean" then return put(value and "t" or "f") end
    if math.type(value) == "integer" then return put(("<c1 i8"):pack("i", value)) end
    if math.type(value) == "float" then return put(("<c1 d"):pack("d", value)) end
    local keys = value[1] == nil and collections.sorted_keys(value) or {}
    put(("<c1 I4"):pack(keys[1] and "m" or "l", keys[1] and #keys or #value))
    for _, key in ipairs(keys) do
      put_string(key)
      put_value(value[key])
    end
    for index = 1, #value do
      put_value(value[index])
    end
  end
  put_value(tree)
  local body = table.concat(pieces)
  return HEAD:pack(MAGIC, VERSION, #body, core.checksum(body, 0)) .. body
end

---@param text string
---@return boolean
function format.is_snapshot(text)
  return text:sub(1, #MAGIC) == MAGIC
end

---@param reason string
---@return any never
function format.refuse(reason, ...)
  return errors.raise("restore: this snapshot is damaged: %s", reason:format(...))
end

local function check_head(bytes)
  if bytes:sub(1, #MAGIC) ~= MAGIC:sub(1, math.max(#bytes, 1)) then
    local advice = bytes:find(MAGIC:sub(1, 5), 1, true) == 1 and 'open its file with "rb" and "wb"'
      or "pass the bytes that world:save() gave, and not a path"
    errors.raise("restore: this is not a snapshot: %s", advice)
  end
  if #bytes < HEAD_BYTES then format.refuse("it is cut short, at %d bytes", #bytes) end
  local _, version, length, checksum = HEAD:unpack(bytes)
  if version < 1 or version > VERSION then
    errors.raise("restore: this snapshot has format %d, and this mote reads formats up to %d", version, VERSION)
  end
  local found = #bytes - HEAD_BYTES
  if found ~= length then
    format.refuse(
      "it is %s, at %d bytes of %d",
      found < length and "cut short" or "too long",
      #bytes,
      length + HEAD_BYTES
    )
  end
  if core.checksum(bytes, HEAD_BYTES) ~= checksum then format.refuse("its checksum is wrong") end
end

--- It raises unless the bytes are whole.
---@param bytes string
---@return any tree
function format.decode(bytes)
  check_head(bytes)
  local at, names = HEAD_BYTES + 1, {}
  local function skip(count)
    if count < 0 or count > #bytes - at + 1 then format.refuse("a value runs past its end") end
    at = at + count
    return at - count
  end
  local function take(form)
    return (form:unpack(bytes, skip(form:packsize())))
  end
  local function take_string(count)
    return bytes:sub(skip(count), at - 1)
  end
  local function take_value(depth)
    local tag = take_string(1)
    if tag == "r" then return names[take("<I4")] or format.refuse("a name is unknown") end
    if tag == "i" or tag == "d" then return take(tag == "i" and "<i8" or "<d") end
    if tag == "t" or tag == "f" then return tag == "t" end
    if tag == "b" then return take_string(take("<i8")) end
    if tag == "n" then
      names[#names + 1] = take_string(take("B"))
      return names[#names]
    end
    if tag ~= "l" and tag ~= "m" or depth == MAX_DEPTH then format.refuse("a value is of no known kind") end
    local made = {}
    for index = 1, take("<I4") do
      local key = tag == "l" and index or take_value(depth + 1)
      if tag == "m" and type(key) ~= "string" then format.refuse("a field has no name") end
      made[key] = take_value(depth + 1)
    end
    return made
  end
  local tree = take_value(0)
  if at <= #bytes then format.refuse("it has bytes left over") end
  return tree
end

return format
