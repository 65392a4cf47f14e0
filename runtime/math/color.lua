--- `mote.color`: sRGB, with each channel from 0 to 1.
local errors = require("runtime.base.errors")
local vector = require("runtime.math.vector")

local color = {}

---@class mote.Color
---@field r number
---@field g number
---@field b number
---@field a number
---@operator add(mote.ColorLike|number): mote.Color
---@operator sub(mote.ColorLike|number): mote.Color
---@operator mul(mote.ColorLike|number): mote.Color
---@operator div(mote.ColorLike|number): mote.Color
---@operator idiv(mote.ColorLike|number): mote.Color
---@operator mod(mote.ColorLike|number): mote.Color
---@operator unm: mote.Color

---@alias mote.ColorLike mote.Color|string|number[]

local CHANNELS = { "r", "g", "b", "a" }

color.FORMS = 'a colour ("#rrggbb", "#rrggbbaa" or { r, g, b, a })'

---@type table<string, any>
local Color = { __name = "mote.color" }
function Color.__index(self, index)
  return CHANNELS[index] and rawget(self, CHANNELS[index])
end
function Color.__newindex(self, key, value)
  rawset(self, CHANNELS[key] or key, value)
end
function Color.__unm(self)
  return self * -1
end
function Color.__len()
  return 4
end
function Color.__eq(a, b)
  return a.r == b.r and a.g == b.g and a.b == b.b and a.a == b.a
end
function Color.__tostring(self)
  return ("color(%s)"):format(table.concat(self, ", "))
end

--- The channels of anything that is written as a colour. They may be three or four, and are not yet checked.
---@param value any
---@return any[]?
function color.channels(value)
  if type(value) == "table" then
    return rawget(value, "r") == nil and value or { value.r, value.g, value.b, value.a }
  end
  local digits = type(value) == "string" and value:match("^#(%x+)$")
  if not digits or (#digits ~= 6 and #digits ~= 8) then return nil end
  local channels = {}
  for pair in digits:gmatch("..") do
    channels[#channels + 1] = tonumber(pair, 16) / 255
  end
  return channels
end

---@param r number|mote.ColorLike
---@param g? number
---@param b? number
---@param a? number
---@return mote.Color
function color.new(r, g, b, a)
  local channels = type(r) == "number" and { r, g, b, a } or color.channels(r) or {}
  local made = {}
  for index, name in ipairs(CHANNELS) do
    made[name] = channels[index] or index == 4 and 1
    if type(made[name]) ~= "number" then errors.raise("mote.color: needs %s, not %s", color.FORMS, errors.show(r)) end
  end
  return setmetatable(made, Color)
end

local HSV_NAMES = { "h", "s", "v", "a" }

--- From hue, saturation, value and alpha, each from 0 to 1. The hue wraps, and is red at 0.
---@param h number
---@param s number
---@param v number
---@param a? number
---@return mote.Color
function color.hsv(h, s, v, a)
  local given = { h, s, v, a or 1 }
  for index, name in ipairs(HSV_NAMES) do
    if type(given[index]) ~= "number" then
      errors.raise("mote.hsv: %s must be a number, not %s", name, errors.show(given[index]))
    end
  end
  local sixths = h % 1.0 * 6
  local function channel(lack)
    return v * (1 - s * math.min(math.max(lack, 0.0), 1.0))
  end
  local r, g, b =
    channel(2 - math.abs(sixths - 3)), channel(math.abs(sixths - 2) - 1), channel(math.abs(sixths - 4) - 1)
  return color.new(r, g, b, given[4])
end

---@param value any
---@return boolean
function color.is(value)
  return getmetatable(value) == Color
end

--- A new colour from what may stand beside one: a colour in any form, or a `mote.vec4`. Nothing for any other value.
---@param value any
---@return mote.Color?
function color.from(value)
  local fits = color.is(value) or vector.size_of(value) == 4 or (vector.list_size(value) or 0) >= 3
  return (fits or type(value) == "string" and color.channels(value)) and color.new(value) or nil
end

local function operand(value)
  if type(value) == "number" then return { value, value, value, value } end
  return color.from(value) or errors.raise("cannot combine a mote.color with %s", errors.show(value))
end

for name, apply in pairs(vector.OPERATORS) do
  Color[name] = function(a, b)
    a, b = operand(a), operand(b)
    return color.new(apply(a[1], b[1]), apply(a[2], b[2]), apply(a[3], b[3]), apply(a[4], b[4]))
  end
end

return color
