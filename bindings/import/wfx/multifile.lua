--- Panda3D's archive, which a .wfx is.
local Refusal = require("bindings.import.errors")
local codecs = require("bindings.import.codecs")

local MAGIC, MOST_ENTRIES, MOST_UNPACKED = "pmf\0\n\r", 256, 64 << 20
local DELETED, DEFLATED, ENCRYPTED = 1, 8, 16

local multifile = {}

---@param bytes string
---@return boolean
function multifile.is_one(bytes)
  return bytes:sub(1, #MAGIC) == MAGIC
end

local function take(bytes, format, at)
  local fields = { pcall(string.unpack, format, bytes, at) }
  if not fields[1] then Refusal.raise("it is cut short, in its list of files") end
  return table.unpack(fields, 2)
end

local function read_name(stored)
  return stored:gsub(".", function(letter)
    return string.char(255 - letter:byte())
  end)
end

local function read_entries(bytes)
  local major, minor, scale, at = take(bytes, "<I2I2I4", #MAGIC + 1)
  if major ~= 1 or minor ~= 1 or scale ~= 1 then
    Refusal.raise("it is a Multifile of version %d.%d and scale %d, and Wfx writes 1.1 and 1", major, minor, scale)
  end
  local entries = {}
  at = at + 4
  for _ = 0, MOST_ENTRIES do
    local following = take(bytes, "<I4", at)
    if following == 0 then return entries end
    local start, length, flags, rest = take(bytes, "<I4I4I2", at + 4)
    local name = take(bytes, "<s2", rest + (flags & (DEFLATED | ENCRYPTED) ~= 0 and 8 or 4))
    if start + length > #bytes then
      Refusal.raise("it is cut short: it needs %d bytes, and has %d", start + length, #bytes)
    end
    if flags & DELETED == 0 then
      entries[read_name(name):lower()] = { start = start, length = length, flags = flags }
    end
    at = following + 1
  end
  return Refusal.raise("its list of files is endless, or longer than %d", MOST_ENTRIES)
end

--- Only what is asked for is unpacked.
---@param bytes string
---@return fun(name: string): string? read by a name in lower case
function multifile.open(bytes)
  local entries = read_entries(bytes)
  return function(name)
    local entry = entries[name]
    if not entry then return nil end
    if entry.flags & ENCRYPTED ~= 0 then Refusal.raise("its %s is encrypted", name) end
    local stored = bytes:sub(entry.start + 1, entry.start + entry.length)
    if entry.flags & DEFLATED == 0 then return stored end
    local unpacked, reason = codecs.inflate(stored, MOST_UNPACKED)
    return unpacked or Refusal.raise("its %s %s", name, reason)
  end
end

return multifile
