--- Checks the arguments that many calls share.
local core = require("runtime.script.native.core")
local errors = require("runtime.base.errors")
local types = require("runtime.effect.schema.types")
local vfs = require("runtime.script.loading.vfs")

local arguments = {}

--- The limit on a position, in metres from the origin.
arguments.FARTHEST = core.farthest

--- native/transform.c checks the value, and this words the error.
---@param part "position"|"rotation"|"scale"
---@return mote.Type
local function transform_part(part)
  return types.type(part, function(_, value, reader)
    local numbers, wanted, given, component = core.check_transform(part, value)
    if numbers then return numbers end
    if not wanted then return reader:fail("%s must not be a quaternion of zeroes", reader.name) end
    return (component > 0 and reader:at({}, component) or reader):refuse(wanted, given)
  end) {}
end

arguments.POSITION = transform_part("position")
arguments.ROTATION = transform_part("rotation")
arguments.SCALE = transform_part("scale")
arguments.VECTOR = types.vector {}
arguments.COLOR = types.color {}
arguments.BOOLEAN = types.boolean {}
arguments.TIME_SCALE = types.number { min = 0, max = 1000 }

arguments.RESOLUTION = types.type("resolution", function(_, value, reader)
  if value ~= 1 and value ~= 0.5 and value ~= 0.25 then reader:refuse("1, 0.5 or 0.25", value) end
  return value
end) {}

--- Up to a year.
arguments.SECONDS = types.number { min = 0, max = 366 * 86400 }

--- A field that takes one class of object, or else one that can stand in for it.
---@param class table
---@param other? table
---@return mote.Type
function arguments.object(class, other)
  return types.type(class.__name, function(_, value, reader)
    local given = getmetatable(value)
    if given ~= class and (not other or given ~= other) then reader:refuse("a " .. class.__name, value) end
    return value
  end) {}
end

--- Checks a vector, a colour or a rotation, and gives its numbers.
---@param call string
---@param name string
---@param expected mote.Type
---@param value any
---@return number, number, number, number
function arguments.numbers(call, name, expected, value)
  local numbers = types.argument(call, name, expected, value)
  return numbers[1], numbers[2], numbers[3], numbers[4]
end

--- Those that `define_class` has made, by name.
---@type table<string, table>
arguments.classes = {}

--- Makes a class of objects. Its methods explain themselves when they are called with a dot in place of a colon,
--- and know their caller's file and line even in `return fx:emitter(name)`. Those of a world, and of what it holds,
--- see that world's files.
---@generic T: table
---@param class T with all of its methods
---@param name string
---@return T
function arguments.define_class(class, name)
  for key, method in pairs(class) do
    if type(method) == "function" then
      class[key] = core.keep_caller(function(self, ...)
        if getmetatable(self) ~= class then
          errors.raise("call %s with a colon, as in %s:%s(...)", key, name:match("%a+$"), key)
        end
        local files = (self._world or self.world or self)._files
        if files then return vfs.within(files.file_system, method, self, ...) end
        return method(self, ...)
      end)
    end
  end
  class.__name, class.__index, arguments.classes[name] = name, class, class
  return class
end

return arguments
