--- The calls that nodes and instances share. Each is relative to the parent.
local arguments = require("runtime.script.arguments")

---@class mote.Movable: mote.Named
---@field _core mote.core.World
---@field _handle integer
local Movable = {}

--- Births in the next update are spread along the way from where it was.
---@param position mote.VectorLike
function Movable:set_position(position)
  local x, y, z = arguments.numbers("set_position", "the position", arguments.POSITION, position)
  self._core:set_position(self._handle, x, y, z)
end

---@param rotation mote.Rotation
function Movable:set_rotation(rotation)
  self._core:set_rotation(self._handle, arguments.numbers("set_rotation", "the rotation", arguments.ROTATION, rotation))
end

---@param scale mote.VectorLike|number
function Movable:set_scale(scale)
  local x, y, z = arguments.numbers("set_scale", "the scale", arguments.SCALE, scale)
  self._core:set_scale(self._handle, x, y, z)
end

--- Moves it with no streak and no inherited velocity.
---@param position mote.VectorLike
function Movable:teleport(position)
  local x, y, z = arguments.numbers("teleport", "the position", arguments.POSITION, position)
  self._core:teleport(self._handle, x, y, z)
end

--- Gives a class these methods.
---@param class table
return function(class)
  for name, method in pairs(Movable) do
    class[name] = method
  end
end
