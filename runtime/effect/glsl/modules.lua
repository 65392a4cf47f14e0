--- The whole GLSL of a force or a collider, which an emitter's own and a world's share.
local contact = require("runtime.effect.schema.contact")

local members = {}

--- The particle is halfway through its move, so it is set against where the seat was then.
local SEATED = [[
Seat seat = seat_of($frame, $%s, f.origin);
vec3 point = own_point(seat, f.position - drift_of(seat, seat_of($before, $%s, f.origin), f.position) * f.lag);
]]

---@param member mote.Member
---@return string
function members.force(member)
  if not member.anchor then return member.glsl end
  return SEATED:format(member.anchor, member.anchor) .. member.glsl
end

--- It sets `probe`, `surface` and `material`.
---@param member mote.Member
---@return string
function members.collider(member)
  local seat = member.anchor and "$before, $frame, $" .. member.anchor
    or "world_frame(), world_frame(), Point(s.origin, vec3(0.0))"
  return ("probe = probe_of(s, %s);\n%s\nmaterial = %s;"):format(seat, member.glsl, contact.MATERIAL)
end

--- The files under shaders/ that it needs.
---@param member mote.Member
---@return string[]
function members.libraries(member)
  local libraries = member.libraries or {}
  return member.anchor and { "simulate/physics/local_frame", table.unpack(libraries) } or libraries
end

return members
