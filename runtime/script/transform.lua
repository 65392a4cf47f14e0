--- The methods that nodes, instances, props and lights share. They are written in native/transform.c.
local arguments = require("runtime.script.arguments")
local core = require("runtime.script.native.core")
local types = require("runtime.effect.schema.types")

---@class mote.Movable: mote.Named
---@field _core mote.core.World
---@field _handle integer
---@field set_position fun(self, position: mote.VectorLike)
---@field set_rotation fun(self, rotation: mote.Rotation|number[])
---@field set_scale fun(self, scale: mote.VectorLike|number)
---@field teleport fun(self, position: mote.VectorLike)

local function refuse(method, part, value)
  types.argument(method, "the " .. part, arguments[part:upper()], value)
end

--- Gives a class these methods. Call it after `arguments.define_class`, whose wrappers would slow them down.
---@param class table
return function(class)
  core.add_transform_methods(class, class.__name:match("%a+$"), refuse)
end
