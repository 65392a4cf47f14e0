--- The values that a param can have.
local types = require("runtime.effect.schema.types")

local params = {}

local NUMBER, VECTOR, COLOR = types.number {}, types.vector {}, types.color {}

--- A param's kind, and its value as four numbers. Three numbers are a vector, which also serves as an opaque colour.
---@param value any
---@param reader mote.TableCursor
---@return "number"|"vector"|"color"
---@return number[]
function params.read(value, reader)
  if type(value) == "number" then return "number", { NUMBER:check(value, reader), 0, 0, 0 } end
  if type(value) ~= "string" and type(value) ~= "table" then reader:refuse("a number, a vector or a colour", value) end
  if type(value) == "string" or value.r ~= nil or value[4] ~= nil then return "color", COLOR:check(value, reader) end
  local numbers = VECTOR:check(value, reader)
  numbers[4] = 1
  return "vector", numbers
end

return params
