--- LÖVE's plain numbers and tables, as the structures of mote.h.
local here = (...):match("^(.*)%.")
local library = require(here .. ".library") ---@module "mote.love.library"

local ffi = require("ffi")

local values = {}

local C = library.C

local function number(name, value)
  if type(value) ~= "number" then library.fail(("%s must be a number, not %s"):format(name, type(value))) end
  return value
end

---@param x number
---@param y number
---@param z? number
---@return ffi.cdata*
function values.vector(x, y, z)
  return ffi.new("MoteVector", number("x", x), number("y", y), number("z", z or 0))
end

---@param angle number from +X towards +Y
---@return ffi.cdata*
function values.rotation(angle)
  return C.mote_axis_angle(values.vector(0, 0, 1), number("the angle", angle))
end

--- An even scale takes depth with it, for effects that have any.
---@param x number
---@param y? number
---@return ffi.cdata*
function values.scale(x, y)
  return values.vector(x, y or x, math.abs(number("x", x)))
end

--- It points into `name`, which the caller keeps alive.
---@param name string
---@param value boolean|number|string|number[] a boolean, a number, a colour as "#rrggbb" or four numbers, or a vector
---@return ffi.cdata*
function values.param(name, value)
  if type(name) ~= "string" then library.fail("a param's name must be a string, not " .. type(name)) end
  if type(value) == "boolean" then return C.mote_boolean(name, value) end
  if type(value) == "string" then return C.mote_string(name, value) end
  if type(value) ~= "table" then return C.mote_number(name, number(name, value)) end
  local x, y, z = number(name .. "[1]", value[1]), number(name .. "[2]", value[2]), number(name .. "[3]", value[3] or 0)
  return value[4] and C.mote_color(name, x, y, z, number(name .. "[4]", value[4])) or C.mote_vector(name, x, y, z)
end

--- It points into the names, which the caller keeps alive.
---@param named? table<string, boolean|number|string|number[]>
---@return ffi.cdata* items of a MoteValues
---@return integer count
function values.list(named)
  local list = {}
  for name, value in pairs(named or {}) do
    list[#list + 1] = values.param(name, value)
  end
  return ffi.new("MoteValue[?]", #list, list), #list
end

---@param color number[] three or four channels, from 0 to 1
---@return ffi.cdata*
function values.color(color)
  if type(color) ~= "table" then library.fail("a colour must be a table, not " .. type(color)) end
  local r, g, b = number("color[1]", color[1]), number("color[2]", color[2]), number("color[3]", color[3])
  return ffi.new("MoteColor", r, g, b, number("color[4]", color[4] or 1))
end

---@param value any a MoteValue
---@return number ...
function values.unpack(value)
  local as = value.as
  if value.type == C.MOTE_TYPE_VECTOR then return as.vector.x, as.vector.y, as.vector.z end
  if value.type == C.MOTE_TYPE_COLOR then return as.color.r, as.color.g, as.color.b, as.color.a end
  return as.number
end

---@param text ffi.cdata* a C string, or null
---@return string?
function values.string(text)
  return text ~= nil and ffi.string(text) or nil
end

--- A vector, a colour or a rotation becomes a list of its numbers.
---@param given any a MoteValues
---@return table
function values.table(given)
  local entries = {}
  for index = 0, tonumber(given.count) - 1 do
    local value = given.items[index]
    local as = value.as
    local plain
    if value.type == C.MOTE_TYPE_NUMBER then
      plain = as.number
    elseif value.type == C.MOTE_TYPE_BOOLEAN then
      plain = as.boolean
    elseif value.type == C.MOTE_TYPE_STRING then
      plain = ffi.string(as.string)
    elseif value.type == C.MOTE_TYPE_TABLE then
      plain = values.table(as.table)
    elseif value.type == C.MOTE_TYPE_ROTATION then
      plain = { as.rotation.x, as.rotation.y, as.rotation.z, as.rotation.w }
    else
      plain = { values.unpack(value) }
    end
    entries[values.string(value.name) or #entries + 1] = plain
  end
  return entries
end

--- Refuses a misspelt option, and one of the wrong type.
---@param options table?
---@param types table<string, string>
---@return table
function values.options(options, types)
  if options ~= nil and type(options) ~= "table" then library.fail("options must be a table, not " .. type(options)) end
  for name, value in pairs(options or {}) do
    if not types[name] then library.fail(("unknown option %q"):format(tostring(name))) end
    if type(value) ~= types[name] then
      library.fail(("%s must be a %s, not %s"):format(name, types[name], type(value)))
    end
  end
  return options or {}
end

return values
