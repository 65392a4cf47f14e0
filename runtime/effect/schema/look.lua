--- The schema's fields for how sprites are turned, ordered and faded.
local orientation_fields = require("runtime.effect.schema.orientation")
local parameter = require("runtime.effect.schema.module_fields")
local types = require("runtime.effect.schema.types")

local look_fields = {}

---@type [string, mote.Type][]
look_fields.FIELDS = {
  {
    "sort",
    types.option {
      options = { "depth", "age" },
      help = "Draws the particles of all its instances from back to front, or the oldest first. Added light needs none.",
    },
  },
  {
    "align",
    types.option {
      options = { "camera", "velocity", "vertical", "ground", "fixed" },
      help = 'See [alignment](looks.md#alignment). The default is `"camera"`, with `stretch` `"velocity"`, and with `rotation` or `angular_velocity` `"fixed"`.',
    },
  },
  { "stretch", parameter.length(0, "Motion blur: lengthens it back to where it was this many seconds ago.") },
  { "depth_fade", parameter.length(0, "It fades out over this distance in front of what is behind it.") },
  { "near_fade", parameter.length(0, "It starts to fade this far ahead of the camera, and is gone at half of that.") },
}

--- Gives an emitter its `align`, and the first of its fields that cannot go with another.
---@param emitter mote.EmitterDefinition
---@return string? name
---@return string? diagnostic
function look_fields.settle(emitter)
  local given = emitter.given
  emitter.align = emitter.align
    or given.stretch and "velocity"
    or orientation_fields.turning_field(emitter) and "fixed"
    or "camera"
  local name, diagnostic = orientation_fields.first_conflict(emitter)
  if name then return name, diagnostic end
  if given.stretch and emitter.align ~= "velocity" then return "stretch", '`stretch` needs align = "velocity"' end
  if given.stretch and (given.angle or given.spin) then
    return "stretch", "`stretch` lies along the velocity, so it cannot go with `angle` or `spin`"
  end
  if given.depth_fade and emitter.blend == "cutout" then
    return "depth_fade", '`depth_fade` cannot go with blend = "cutout", which is opaque'
  end
  local flat = emitter.plane and not (emitter.mesh and emitter.align == "fixed") and "plane"
    or emitter.size_unit == "pixels" and "size_unit"
    or given.min_pixels and "min_pixels"
  if flat and look_fields.is_oriented(emitter) then
    return "align", ('align = "%s" lies in the 3D world, so it cannot go with `%s`'):format(emitter.align, flat)
  end
end

--- Whether its sprites lie in the world, and not on the screen.
---@param emitter mote.EmitterDefinition
---@return boolean
function look_fields.is_oriented(emitter)
  return emitter.align == "vertical" or emitter.align == "ground" or emitter.align == "fixed"
end

---@param emitter mote.EmitterDefinition
---@return boolean
function look_fields.sorts(emitter)
  return emitter.sort ~= nil and emitter.blend ~= "add"
end

return look_fields
