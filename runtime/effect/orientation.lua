--- What an emitter's definition asks of shaders/library/orientation.glsl.
local code = require("runtime.effect.code")

local orientation = {}

--- Whether its particles may have a scale other than 1.
---@param emitter mote.EmitterDefinition
---@return boolean
function orientation.is_scaled(emitter)
  return emitter.given.scale or emitter.scale_over_life ~= nil or code.touches(emitter, "scale")
end

--- Whether its particles must store the rotation that their own starts from. Those that are born in their emitter's own
--- frame start from none, unless a parent or code turns them.
---@param emitter mote.EmitterDefinition
---@return boolean
function orientation.stores_rotation(emitter)
  if emitter.align ~= "fixed" or emitter.stateless then return false end
  return emitter.space == "world" or emitter.links.has_parents or code.changes(emitter, "rotation")
end

return orientation
