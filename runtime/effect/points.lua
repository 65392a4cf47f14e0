--- Splits the position of a force or a collider into whole metres and the rest, so that it keeps its precision far from
--- the origin.
local collections = require("runtime.base.collections")

local points = {}

--- Stands for one half of a param in a row, in place of the param's name.
---@class mote.ParamPart
---@field name string
---@field part integer as MoteParamPart in runtime/scene/definition.h
---@field code? integer in place of both, what a plan has for an entry of the row that is no param
local ParamPart = {
  __eq = function(first, second)
    return first.name == second.name and first.part == second.part
  end,
}

local WHOLE, REST = 1, 2

local function constant(size, number_at)
  local numbers = {}
  for axis = 1, size do
    numbers[axis] = number_at(axis)
  end
  return { kind = "constant", size = size, numbers = numbers }
end

--- The nearest whole number that a float holds exactly.
local function whole_of(number)
  return (string.unpack("f", string.pack("f", math.floor(math.max(-1e9, math.min(number, 1e9)) + 0.5))))
end

local function with(value, changes)
  local changed = collections.copy(value)
  for name, each in pairs(changes) do
    changed[name] = each
  end
  return changed
end

local function map(list, change)
  local firsts, seconds = {}, {}
  for index, each in ipairs(list) do
    firsts[index], seconds[index] = change(each, index)
  end
  return firsts, seconds
end

--- The same tree with each constant replaced by `change(number, axis)`, or nil if it has a param with no `from` and `to`.
local function changed(value, change, axis)
  if value.numbers then
    return constant(value.size, function(index)
      return change(value.numbers[index], axis or index)
    end)
  end
  local list = value.parts or value.options or { value.from, value.to }
  local inner = map(list, function(each, index)
    return changed(each, change, value.parts and index or axis) or false
  end)
  for index = 1, math.max(#inner, 1) do
    if not inner[index] then return nil end
  end
  if value.from then return with(value, { from = inner[1], to = inner[2] }) end
  return with(value, { [value.parts and "parts" or "options"] = inner })
end

--- Gives two values of the same size. Read under one name, they pick alike, and add up to the value.
---@param value mote.Value
---@return mote.Value whole
---@return mote.Value rest
function points.split(value)
  if value.parts or value.options then
    local key = value.parts and "parts" or "options"
    local wholes, rests = map(value[key], points.split)
    return with(value, { [key] = wholes }), with(value, { [key] = rests })
  end
  if value.kind == "param" and not value.from and not value.at_birth then
    return with(value, { name = setmetatable({ name = value.name, part = WHOLE }, ParamPart) }),
      with(value, { name = setmetatable({ name = value.name, part = REST }, ParamPart) })
  end

  -- All else counts from the first constant that it has.
  local base = {}
  local rest = changed(value, function(number, axis)
    base[axis] = base[axis] or whole_of(number)
    return number - base[axis]
  end)
  return constant(value.size, function(axis)
    return rest and base[axis] or 0
  end), rest or value
end

return points
