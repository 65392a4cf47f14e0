--- The whole GLSL of a force or a collider, which an emitter's own and a world's share.
local contact = require("runtime.effect.schema.contact")

local modules = {}

--- The particle is halfway through its move, so it is compared with where the local frame was at that time.
local IN_LOCAL_FRAME = [[
LocalFrame local_frame = local_frame_of($frame, $%s, f.origin);
vec3 point = own_point(local_frame, f.position - drift_of(local_frame, local_frame_of($before, $%s, f.origin), f.position) * f.lag);
]]

---@param module mote.Module
---@return string
function modules.force(module)
  if not module.anchor then return module.glsl end
  return IN_LOCAL_FRAME:format(module.anchor, module.anchor) .. module.glsl
end

--- It sets `probe`, `surface` and `material`.
---@param module mote.Module
---@return string
function modules.collider(module)
  local local_frame = module.anchor and "$before, $frame, $" .. module.anchor
    or "world_frame(), world_frame(), Point(s.origin, vec3(0.0))"
  return ("probe = probe_of(s, %s);\n%s\nmaterial = %s;"):format(local_frame, module.glsl, contact.MATERIAL)
end

--- The files under shaders/ that it needs.
---@param module mote.Module
---@return string[]
function modules.libraries(module)
  local libraries = module.libraries or {}
  return module.anchor and { "simulate/physics/local_frame", table.unpack(libraries) } or libraries
end

return modules
