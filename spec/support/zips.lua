-- Writes zips by PKWARE's APPNOTE and RFC 1951, with any field wrong that a spec asks for.
local zips = {}

local CRC_TABLE = {}
for byte = 0, 255 do
  local crc = byte
  for _ = 1, 8 do
    crc = crc >> 1 ~ (crc & 1) * 0xedb88320
  end
  CRC_TABLE[byte] = crc
end

function zips.crc(bytes)
  local crc = 0xffffffff
  for index = 1, #bytes do
    crc = crc >> 8 ~ CRC_TABLE[(crc ~ bytes:byte(index)) & 255]
  end
  return crc ~ 0xffffffff
end

-- One block with Deflate's fixed codes: these bytes, and then the last of them again, 258 times for each run.
function zips.deflate(bytes, runs)
  local out, pending, count = {}, 3, 3
  local function put(code, bits)
    for bit = bits - 1, 0, -1 do
      pending, count = pending | (code >> bit & 1) << count, count + 1
      if count == 8 then
        out[#out + 1], pending, count = string.char(pending), 0, 0
      end
    end
  end
  for index = 1, #bytes do
    local byte = bytes:byte(index)
    put(byte < 144 and 0x30 + byte or 0x190 + byte - 144, byte < 144 and 8 or 9)
  end
  for _ = 1, runs or 0 do
    put(0xc5 << 5, 13)
  end
  put(0, 14)
  return table.concat(out)
end

-- An entry is { name, content }, with any of `method`, `flags`, `packed`, `size`, `crc` and `extra`. With flag 8, its
-- sizes follow its data. With `shares`, it has the data of the entry before. With `is_wide`, the directory has its
-- numbers in Zip64's field.
function zips.make(entries, comment)
  local files, directory, offset, last = {}, {}, 0, 0
  for index, entry in ipairs(entries) do
    local name, content, method, flags = entry[1], entry[2] or "", entry.method or 8, entry.flags or 0
    local packed, extra = entry.packed or method == 8 and zips.deflate(content) or content, entry.extra or ""
    local sizes = ("<I4I4I4"):pack(entry.crc or zips.crc(content), #packed, entry.size or #content)
    local start, lengths = ("<I2I2I2I4"):pack(20, flags, method, 0x210000), ("<I2I2"):pack(#name, #extra)
    local is_streamed = flags & 8 ~= 0
    local header = "PK\3\4" .. start .. (is_streamed and ("\0"):rep(12) or sizes) .. lengths .. name .. extra
    files[index] = entry.shares and "" or header .. packed .. (is_streamed and "PK\7\8" .. sizes or "")
    last, offset = entry.shares and last or offset, offset + #files[index]
    local place = ("<I4"):pack(last)
    if entry.is_wide then
      extra = extra .. ("<I2I2I8I8I8"):pack(1, 24, #content, #packed, last)
      sizes, place = sizes:sub(1, 4) .. ("\255"):rep(8), ("\255"):rep(4)
    end
    local rest = ("<I2I2I2I2I2I4"):pack(#name, #extra, 0, 0, 0, 0) .. place .. name .. extra
    directory[index] = "PK\1\2\20\0" .. start .. sizes .. rest
  end
  local listing = table.concat(directory)
  local ending = ("<I2I2I2I2I4I4s2"):pack(0, 0, #entries, #entries, #listing, offset, comment or "")
  return table.concat(files) .. listing .. "PK\5\6" .. ending
end

-- The names in a zip's directory, in order.
function zips.names(bytes)
  local names, count, _, at = {}, ("<I2I4I4"):unpack(bytes, assert(bytes:match(".*()PK\5\6")) + 10)
  for index = 1, count do
    local name, extra, comment = ("<I2I2I2"):unpack(bytes, at + 29)
    names[index], at = bytes:sub(at + 47, at + 46 + name), at + 46 + name + extra + comment
  end
  return names
end

return zips
