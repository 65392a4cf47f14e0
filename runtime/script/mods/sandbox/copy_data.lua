--- Copies the data of a signal or a message, which must give its receiver no way to run its sender's code.
local errors = require("runtime.base.errors")
local shared = require("runtime.script.mods.sandbox.shared")

--- LONGEST_STRING in sandbox.h, LARGEST_PAYLOAD in marshal_write.c, and the most that a payload spends on each value.
local LONGEST_STRING, MOST_BYTES, BYTES_PER_VALUE, BYTES_PER_TABLE = 1 << 20, 4 << 20, 9, 32

--- Tables lose their metatables. mote's own objects pass as they are.
---@param call string
---@param data any
---@return table
return function(call, data)
  if data ~= nil and (type(data) ~= "table" or (errors.class_of(data) or ""):find("^mote%.")) then
    errors.raise("%s: the data must be a table, not %s", call, errors.show(data))
  end
  local copies, waiting, bytes = {}, {}, 0
  local function copy(value)
    local kind, class = type(value), errors.class_of(value)
    if kind == "function" or kind == "thread" or kind == "userdata" then
      errors.raise("%s: the data must be plain, and it holds %s", call, errors.show(value))
    end
    bytes = bytes + BYTES_PER_VALUE + (kind == "string" and #value or kind == "table" and BYTES_PER_TABLE or 0)
    if bytes > MOST_BYTES or kind == "string" and #value > LONGEST_STRING then
      errors.raise("%s: the data can hold 4 MB, and a string in it 1 MB", call)
    end
    if kind ~= "table" or class and class:find("^mote%.") and not shared.CLASSES[class] then return value end
    if not copies[value] then
      copies[value], waiting[#waiting + 1] = setmetatable({}, shared.CLASSES[class]), value
    end
    return copies[value]
  end
  local root = copy(data or {})
  for _, original in ipairs(waiting) do
    for key, value in next, original do
      rawset(copies[original], copy(key), copy(value))
    end
  end
  return root
end
