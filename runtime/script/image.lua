--- A picture in memory: sRGB bytes, from the top left, counted from 0.
local arguments = require("runtime.script.arguments")
local core = require("runtime.script.native.core")
local errors = require("runtime.base.errors")
local paths = require("runtime.script.loading.paths")
local types = require("runtime.effect.schema.types")
local vfs = require("runtime.script.loading.vfs")

local image = {}

local PATH = types.path {}
local OTHER_FORMATS = { jpg = true, jpeg = true, tga = true, bmp = true, gif = true, webp = true }

--- MOTE_MAX_IMAGE_SIDE in runtime/assets/image.h.
image.MAX_SIDE = 16384

---@param default? integer
---@return mote.Type
function image.side(default)
  return types.integer { default = default, required = not default, min = 1, max = image.MAX_SIDE }
end

local SIZE = types.record { { "width", image.side() }, { "height", image.side() } }

local OFFSET = types.integer { min = -image.MAX_SIDE, max = image.MAX_SIDE }

local PIXEL_ARGUMENTS = { "x", "y", "r", "g", "b", "a" }

--- Cheaper than `types.argument`, since it runs for every pixel.
local function check_numbers(call, ...)
  for index = 1, select("#", ...) do
    local value = select(index, ...)
    if type(value) ~= "number" then
      errors.raise("%s: %s must be a number, not %s", call, PIXEL_ARGUMENTS[index], errors.show(value))
    end
  end
end

---@class mote.Image
---@field width integer
---@field height integer
---@field _pixels mote.core.Image
local Image = {}

---@param x number
---@param y number
---@return integer r
---@return integer g
---@return integer b
---@return integer a
function Image:pixel(x, y)
  check_numbers("pixel", x, y)
  return self._pixels:pixel(x, y)
end

--- Each channel is from 0 to 255.
---@param x number
---@param y number
---@param r number
---@param g number
---@param b number
---@param a? number
function Image:set_pixel(x, y, r, g, b, a)
  check_numbers("set_pixel", x, y, r, g, b, a or 255)
  self._pixels:set_pixel(x, y, r, g, b, a or 255)
end

--- Replaces the pixels under another image, alpha too. What falls outside is left out.
---@param source mote.Image
---@param x integer where its top left goes
---@param y integer
function Image:paste(source, x, y)
  types.argument("paste", "the source", arguments.object(Image), source)
  self._pixels:paste(source._pixels, types.argument("paste", "x", OFFSET, x), types.argument("paste", "y", OFFSET, y))
end

--- Writes a PNG.
---@param path string
function Image:save(path)
  path = paths.from_caller(types.argument("save", "the path", PATH, path))
  local ending = path:lower():match("%.(%a+)$")
  if OTHER_FORMATS[ending] then errors.raise("save: it writes a PNG, so the name should not end in .%s", ending) end
  local saved, reason = core.save_file(path, self._pixels:encode())
  if not saved then errors.raise("save: cannot write %s: %s", path, reason) end
end

arguments.define_class(Image, "mote.image")

---@param pixels mote.core.Image
---@return mote.Image
function image.wrap(pixels)
  local width, height = pixels:size()
  return setmetatable({ width = width, height = height, _pixels = pixels }, Image)
end

--- Reads a PNG, JPEG, TGA or BMP, or makes a clear image of `{ width, height }`.
---@param source string|{ width: integer, height: integer }
---@return mote.Image
function image.new(source)
  if type(source) ~= "string" then
    local size = types.options("mote.image", SIZE, source)
    return image.wrap(core.image(size.width, size.height))
  end
  local path = paths.find(types.argument("mote.image", "the path", PATH, source))
  local bytes, reason = vfs.read(path)
  if not bytes then return errors.raise("mote.image: %s cannot be read: %s", errors.show(path), reason) end
  local pixels, diagnostic = core.decode_image(bytes)
  return pixels and image.wrap(pixels) or errors.raise("mote.image: %s %s", errors.show(path), diagnostic)
end

return image
