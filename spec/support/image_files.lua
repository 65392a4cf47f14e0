-- Small JPEGs, BMPs and TGAs, in any of their forms. Each follows its format's specification.
local image_files = {}

-- EXIF data that holds only an orientation. `order` is "II" or "MM".
function image_files.exif(orientation, order)
  local endian = order == "MM" and ">" or "<"
  return order .. (endian .. "I2I4I2 I2I2I4I2xx I4"):pack(42, 8, 1, 0x112, 3, 1, orientation, 0)
end

local function segment(marker, data)
  return (">BBI2"):pack(0xff, marker, #data + 2) .. data
end

local function bits_of(number, count)
  local bits = ""
  for place = count - 1, 0, -1 do
    bits = bits .. (number >> place & 1)
  end
  return bits
end

-- A block is its difference from the last, in a code of 4 bits for the length, and then a 0 that ends it.
local function flat_blocks(rows)
  local bits, last = "", 128
  for _, row in ipairs(rows) do
    for _, grey in ipairs(row) do
      local difference, length = grey - last, 0
      while math.abs(difference) >> length > 0 do
        length = length + 1
      end
      bits = bits .. bits_of(length, 4) .. bits_of(difference < 0 and difference - 1 or difference, length) .. "0"
      last = grey
    end
  end
  return (
    (bits .. ("1"):rep(-#bits % 8)):gsub("........", function(byte)
      return byte == "11111111" and "\255\0" or string.char(tonumber(byte, 2))
    end)
  )
end

-- Each row is a list of greys, one for each block of 8x8 pixels. It may have `exif`, and a `marker`, `precision` and
-- `channels` for its frame, which change the header alone.
function image_files.jpeg(picture)
  local channels = picture.channels or 1
  local frame = (">BI2I2B"):pack(picture.precision or 8, 8 * #picture, 8 * #picture[1], channels)
  local tables = "\0\0\0\0\9" .. ("\0"):rep(12) .. "\0\1\2\3\4\5\6\7\8" .. "\16\1" .. ("\0"):rep(16)
  return "\255\216"
    .. (picture.exif and segment(0xe1, "Exif\0\0" .. picture.exif) or "")
    .. segment(0xdb, "\0" .. ("\8"):rep(64))
    .. segment(picture.marker or 0xc0, frame .. ("\1\17\0"):rep(channels))
    .. (picture.lacks_tables and "" or segment(0xc4, tables))
    .. segment(0xda, "\1\1\0\0\63\0")
    .. flat_blocks(picture)
    .. "\255\217"
end

-- Each row is bytes, in the file's order. It has `width` and `bits`, and may have `header` (its size), `method`,
-- `masks`, `palette` (bytes), `gap` (bytes before the pixels) and `from_top`.
function image_files.bmp(picture)
  local size, height, pixels = picture.header or 40, picture.from_top and -#picture or #picture, ""
  for _, row in ipairs(picture) do
    pixels = pixels .. row .. ("\0"):rep(-#row % 4)
  end
  local info = size == 12 and ("<I4I2I2I2I2"):pack(size, picture.width, height, 1, picture.bits)
    or ("<I4i4i4I2I2I4"):pack(size, picture.width, height, 1, picture.bits, picture.method or 0) .. ("\0"):rep(20)
  info = info:sub(1, size)
  for _, mask in ipairs(picture.masks or {}) do
    info = info .. ("<I4"):pack(mask)
  end
  info = info .. ("\0"):rep(size - #info) .. (picture.palette or "") .. (picture.gap or "")
  return "BM" .. ("<I4xxxxI4"):pack(14 + #info + #pixels, 14 + #info) .. info .. pixels
end

-- It has `type`, `bits`, `width` and `pixels` (bytes), and may have `height`, `descriptor`, `id`, `palette` (24-bit
-- colours), `first` (the palette's first index) and `attributes` (what version 2 says of its alpha).
function image_files.tga(picture)
  local id, palette = picture.id or "", picture.palette or ""
  local bytes = ("<BBB"):pack(#id, picture.palette and 1 or 0, picture.type)
    .. ("<I2I2B"):pack(picture.first or 0, #palette // 3, picture.palette and 24 or 0)
    .. ("<xxxxI2I2BB"):pack(picture.width, picture.height or 1, picture.bits, picture.descriptor or 0)
    .. id
    .. palette
    .. picture.pixels
  if not picture.attributes then return bytes end
  local extension = ("<I2"):pack(495) .. ("\0"):rep(492) .. string.char(picture.attributes)
  return bytes .. extension .. ("<I4I4"):pack(#bytes, 0) .. "TRUEVISION-XFILE.\0"
end

return image_files
