--- Checks the arguments that many calls share.
local core = require("runtime.script.native.core")
local disk = require("runtime.script.loading.vfs")
local field = require("runtime.effect.schema.types")
local problem = require("runtime.base.errors")

local arguments = {}

--- Whole metres, and the difference between any two places, must fit 32 bits.
local FARTHEST = 1e9

arguments.POSITION = field.vector { min = -FARTHEST, max = FARTHEST }
arguments.ROTATION = field.rotation {}
arguments.SCALE = field.vector { spreads = true, is_scale = true, min = -FARTHEST, max = FARTHEST }
arguments.VECTOR = field.vector {}
arguments.COLOR = field.color {}
arguments.BOOLEAN = field.boolean {}
arguments.TIME_SCALE = field.number { min = 0, max = 1000 }

--- Up to a year.
arguments.SECONDS = field.number { min = 0, max = 366 * 86400 }

--- A field that takes one class of object, or else one that can stand in for it.
---@param class table
---@param other? table
---@return mote.Field
function arguments.object(class, other)
  return field.type(class.__name, function(_, value, reader)
    local given = getmetatable(value)
    if given ~= class and (not other or given ~= other) then reader:refuse("a " .. class.__name, value) end
    return value
  end) {}
end

--- Checks a vector, a colour or a rotation, and gives its numbers.
---@param call string
---@param name string
---@param expected mote.Field
---@param value any
---@return number, number, number, number
function arguments.numbers(call, name, expected, value)
  local numbers = field.argument(call, name, expected, value)
  return numbers[1], numbers[2], numbers[3], numbers[4]
end

--- Makes a class of objects. Its methods explain themselves when they are called with a dot in place of a colon,
--- and know their caller's file and line even in `return fx:emitter(name)`. Those of a world, and of what it holds,
--- see that world's files.
---@generic T: table
---@param class T with all of its methods
---@param name string
---@return T
function arguments.seal(class, name)
  for key, method in pairs(class) do
    if type(method) == "function" then
      class[key] = core.keep_caller(function(self, ...)
        if getmetatable(self) ~= class then
          problem.raise("call %s with a colon, as in %s:%s(...)", key, name:match("%a+$"), key)
        end
        local files = (self._world or self.world or self)._files
        if files then return disk.within(files.volume, method, self, ...) end
        return method(self, ...)
      end)
    end
  end
  class.__name, class.__index = name, class
  return class
end

return arguments
