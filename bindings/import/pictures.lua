--- The textures of imported effects: decoded, checked, and made into PNGs.
local Refusal = require("bindings.import.errors")
local codecs = require("bindings.import.codecs")
local core = require("runtime.script.native.core")

local pictures = {}

local MOST_SIDE, MOST_UNPACKED = 4096, 64 << 20

local SEXTETS = {}
for at, letter in ("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"):gmatch("()(.)") do
  SEXTETS[letter:byte()] = at - 1
end

local function from_quartet(letters)
  local bits = 0
  for at = 1, 4 do
    bits = bits << 6 | (SEXTETS[letters:byte(at)] or 0)
  end
  return (">I3"):pack(bits):sub(1, #letters - 1)
end

--- The bytes of a picture that is kept in a text: base64, of gzip or of the picture itself.
---@param text string
---@param line integer?
---@return string
function pictures.unwrap(text, line)
  local letters = text:gsub("%s+", ""):match("^([%w+/]*)=?=?$")
  if not letters then Refusal.raise_at(line, "the embedded texture is not base64") end
  local bytes = letters:gsub("..?.?.?", from_quartet)
  if not (bytes:find("^\31\139") or bytes:find("^\120")) then return bytes end
  local unpacked, reason = codecs.inflate(bytes, MOST_UNPACKED)
  return unpacked or Refusal.raise_at(line, "the embedded texture %s", reason)
end

---@param bytes string
---@param what string how an error names it
---@return mote.core.Image
function pictures.decode(bytes, what)
  if bytes:find("^II[*+]\0") or bytes:find("^MM\0[*+]") then
    local image, reason = codecs.decode_tiff(bytes, MOST_SIDE)
    return image or Refusal.raise("%s %s", what, reason)
  end
  local width, height = codecs.measure_image(bytes)
  if not width then return Refusal.raise("%s %s", what, height) end
  if math.max(width, height) > MOST_SIDE then
    Refusal.raise("%s is %dx%d pixels, and the limit is %d a side", what, width, height, MOST_SIDE)
  end
  local image, reason = core.decode_image(bytes)
  return image or Refusal.raise("%s %s", what, reason)
end

--- A PNG is kept as it is.
---@param image mote.core.Image
---@param bytes string that it was decoded from
---@return string
function pictures.png(image, bytes)
  return bytes:find("^\137PNG") and bytes or image:encode()
end

--- An sRGB byte, times a share of itself or of its light.
local SCALES = {
  srgb = function(byte, share)
    return byte * share
  end,
  linear = function(byte, share)
    local value = byte / 255
    local light = share * (value <= 0.04045 and value / 12.92 or ((value + 0.055) / 1.055) ^ 2.4)
    return 255 * (light <= 0.0031308 and light * 12.92 or 1.055 * light ^ (1 / 2.4) - 0.055)
  end,
}

--- Multiplies its colours by its alpha, in place.
---@param image mote.core.Image
---@param space "srgb"|"linear"
---@return boolean changed whether any pixel has
function pictures.premultiply(image, space)
  local scale, changed, width, height = SCALES[space], false, image:size()
  for y = 0, height - 1 do
    for x = 0, width - 1 do
      local r, g, b, a = image:pixel(x, y)
      if a < 255 and r + g + b > 0 then
        image:set_pixel(x, y, scale(r, a / 255), scale(g, a / 255), scale(b, a / 255), a)
        changed = true
      end
    end
  end
  return changed
end

return pictures
