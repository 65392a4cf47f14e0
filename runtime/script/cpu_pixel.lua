--- `mote.pixel`: the `px` of a `pixel` function, for running it in the Lua VM.
local color = require("runtime.math.color")
local errors = require("runtime.base.errors")
local image = require("runtime.script.image")
local types = require("runtime.effect.schema.types")
local vector = require("runtime.math.vector")

local OPTIONS = types.record {
  { "uv", types.vector { default = { 0.5, 0.5 } } },
  { "color", types.color { default = "#ffffff" } },
  { "position", types.vector { default = { 0, 0, 0 } } },
  { "normal", types.vector { default = { 0, 0, 1 } } },
  { "view", types.vector { default = { 0, 0, 1 } } },
  { "screen", types.vector { default = { 0, 0 } } },
  { "depth_gap", types.number { default = math.huge, endless = true } },
  { "textures", types.table { default = {} } },
}

--- The sRGB transfer function and its reverse, as in shaders/library/color.glsl.
local function to_linear(channel)
  return channel <= 0.04045 and channel / 12.92 or ((channel + 0.055) / 1.055) ^ 2.4
end

local function to_srgb(light)
  return light <= 0.0031308 and light * 12.92 or 1.055 * light ^ (1 / 2.4) - 0.055
end

--- The first of the two texels that a coordinate lies between, and the share of the second.
local function texels_at(coordinate, side)
  local place = coordinate % 1 * side - 0.5
  if place ~= place then return 0, 0 end
  return math.floor(place), place % 1
end

--- Blends four texels as the GPU does: in linear light, and premultiplied by their alpha.
---@param picture mote.Image
---@return mote.Color
local function filter(picture, u, v)
  local left, across = texels_at(u, picture.width)
  local top, down = texels_at(v, picture.height)
  local red, green, blue, alpha = 0.0, 0.0, 0.0, 0.0
  for corner = 0, 3 do
    local x, y = corner % 2, corner // 2
    local r, g, b, a = picture:pixel((left + x) % picture.width, (top + y) % picture.height)
    local weight = (x == 1 and across or 1 - across) * (y == 1 and down or 1 - down) * a / 255
    red, green = red + to_linear(r / 255) * weight, green + to_linear(g / 255) * weight
    blue, alpha = blue + to_linear(b / 255) * weight, alpha + weight
  end
  if alpha == 0 then return color.new(0.0, 0.0, 0.0, 0.0) end
  return color.new(to_srgb(red / alpha), to_srgb(green / alpha), to_srgb(blue / alpha), alpha)
end

---@return table<string, mote.Image>
local function read_textures(given)
  local pictures = {}
  for name, source in pairs(given) do
    if type(name) ~= "string" or type(source) ~= "string" and errors.class_of(source) ~= "mote.image" then
      errors.raise('mote.pixel: textures needs a path or a mote.image for each name, as in { noise = "noise.png" }')
    end
    pictures[name] = type(source) == "string" and image.new(source) or source
  end
  return pictures
end

--- `px` is an empty table, so that every write is seen.
---@param given? table
---@return table
return function(given)
  local options = types.options("mote.pixel", OPTIONS, given)
  local px, pictures = {}, read_textures(options.textures)
  local fields = {
    uv = vector.vec2(options.uv) * 1.0,
    color = color.new(options.color) * 1.0,
    position = vector.vec3(options.position) * 1.0,
    normal = vector.vec3(options.normal) * 1.0,
    view = vector.vec3(options.view) * 1.0,
    screen = vector.vec2(options.screen) * 1.0,
    depth_gap = options.depth_gap * 1.0,
  }
  function fields.sample(self, name, uv)
    if not rawequal(self, px) then errors.raise("mote.pixel: call it with a colon, as px:sample(name, uv)") end
    if not pictures[name] then
      errors.raise("px:sample: there is no texture named %s%s", errors.show(name), errors.suggest(name, pictures))
    end
    if (vector.size_of(uv) or vector.list_size(uv)) ~= 2 then
      errors.raise("px:sample: the place must be a mote.vec2, not %s", errors.show(uv))
    end
    return filter(pictures[name], uv[1], uv[2])
  end
  return setmetatable(px, {
    __name = "mote.pixel",
    __index = function(_, name)
      return fields[name]
        or errors.raise("mote.pixel: unknown field %s%s", errors.show(name), errors.suggest(name, fields))
    end,
    __newindex = function(_, name)
      errors.raise("mote.pixel: %s cannot be written", errors.show(name))
    end,
  })
end
