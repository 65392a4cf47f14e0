--- Values as a person would type them in an effect.
local literal = {}

local DIGITS, NEGLIGIBLE = 4, 1e-9

--- The least and the most that a value may be.
---@alias mote.Interval number[]

---@param value number finite
---@return string
function literal.number(value)
  if math.abs(value) < NEGLIGIBLE then return "0" end
  local decimals = DIGITS - 1 - math.floor(math.log(math.abs(value), 10))
  if decimals <= 0 then return ("%.0f"):format(value) end
  return (("%." .. decimals .. "f"):format(value):gsub("%.?0*$", ""))
end

---@param values number[]
---@return string
function literal.vector(values)
  local parts = {}
  for index, value in ipairs(values) do
    parts[index] = literal.number(value)
  end
  return "{ " .. table.concat(parts, ", ") .. " }"
end

---@param channels number[] four, from 0 to 1
---@return string
function literal.color(channels)
  local text = ""
  for index, channel in ipairs(channels) do
    local byte = math.floor(channel * 255 + 0.5)
    if index < 4 or byte < 255 then text = text .. ("%02x"):format(byte) end
  end
  return '"#' .. text .. '"'
end

--- A range, or one value where its ends are written alike.
---@param low string
---@param high string
---@return string
function literal.between(low, high)
  return low == high and low or ("mote.range(%s, %s)"):format(low, high)
end

---@param interval mote.Interval
---@param factor? number multiplies it
---@return string
function literal.range(interval, factor)
  local a, b = interval[1] * (factor or 1), interval[2] * (factor or 1)
  return literal.between(literal.number(math.min(a, b)), literal.number(math.max(a, b)))
end

--- A vector whose axes each have an interval.
---@param intervals mote.Interval[]
---@return string
function literal.box(intervals)
  local low, high = {}, {}
  for axis, interval in ipairs(intervals) do
    low[axis], high[axis] = interval[1], interval[2]
  end
  return literal.between(literal.vector(low), literal.vector(high))
end

---@param text string
---@return string
function literal.string(text)
  return (("%q"):format(text):gsub("\n", "n"))
end

return literal
