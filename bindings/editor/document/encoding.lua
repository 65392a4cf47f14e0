--- A file's bytes as UTF-8 and back. A byte-order mark stays in the text, and half a surrogate pair survives.
local encoding = {}

local UNITS = { ["\255\254"] = "<I2", ["\254\255"] = ">I2" }

---@param bytes string
---@return string text
---@return string? unit the format of a UTF-16 file's units, for `string.pack`
function encoding.decode(bytes)
  local unit = UNITS[bytes:sub(1, 2)]
  if not unit then return bytes end
  local characters, previous = {}, 0
  for at = 1, #bytes - 1, 2 do
    local code = string.unpack(unit, bytes, at)
    if code & 0xfc00 == 0xdc00 and previous & 0xfc00 == 0xd800 then
      characters[#characters] = utf8.char(0x10000 + ((previous & 0x3ff) << 10 | code & 0x3ff))
    else
      characters[#characters + 1] = utf8.char(code)
    end
    previous = code
  end
  return table.concat(characters), unit
end

---@param text string
---@param unit? string
---@return string bytes
function encoding.encode(text, unit)
  if not unit then return text end
  local units = {}
  for _, code in utf8.codes(text, true) do
    if code >= 0x10000 then
      units[#units + 1], code = unit:pack(0xd800 | (code - 0x10000) >> 10), 0xdc00 | code & 0x3ff
    end
    units[#units + 1] = unit:pack(code)
  end
  return table.concat(units)
end

return encoding
