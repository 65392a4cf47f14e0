--- `mote.color`: sRGB, with each channel from 0 to 1.
local problem = require("runtime.effect.problem")

local color = {}

---@class mote.Color
---@field r number
---@field g number
---@field b number
---@field a number

---@alias mote.ColorLike mote.Color|string|number[]

local CHANNELS = { "r", "g", "b", "a" }

color.FORMS = 'a colour ("#rrggbb", "#rrggbbaa" or { r, g, b, a })'

local Color = { __name = "mote.color" }
function Color.__index(self, index)
  return CHANNELS[index] and rawget(self, CHANNELS[index])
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
    if type(made[name]) ~= "number" then problem.raise("mote.color: needs %s, not %s", color.FORMS, problem.show(r)) end
  end
  return setmetatable(made, Color)
end

return color
