--- Writes what per-particle Lua needs around it, to read and write a rotation, a scale, and an angle whose spin varies.
local code = require("runtime.effect.code")

local orientation = {}

local function uses(emitter, stage, name)
  return code.reads(emitter, name, stage) or code.writes(emitter, name, stage)
end

--- `init` and `update` see a particle as it was at the start of the step, whose age is in the local `age`.
local function pose(stage)
  return stage == "look" and "pose_of(p, row)" or "pose_at_age(p, row, age)"
end

--- GLSL for the particle's mean spin since its birth.
---@param emitter mote.EmitterDefinition
---@param stage string
---@return string
function orientation.spin(emitter, stage)
  local varies = emitter.spin_over_life and uses(emitter, stage, "angle")
  return "p.birth_values[BIRTH_VALUE_SPIN]" .. (varies and (" * %s.spin_factor"):format(pose(stage)) or "")
end

--- Before a function's body.
---@param out mote.Writer
---@param emitter mote.EmitterDefinition
---@param stage string
function orientation.before(out, emitter, stage)
  if uses(emitter, stage, "rotation") or uses(emitter, stage, "scale") then
    out:line("    take_pose(p, %s);", pose(stage))
  end
end

--- After it, once its age and lifetime have been stored.
---@param out mote.Writer
---@param emitter mote.EmitterDefinition
---@param stage string
function orientation.after(out, emitter, stage)
  local function writes(axis)
    return code.writes(emitter, "scale", stage, axis)
  end
  if code.writes(emitter, "rotation", stage) then out:line("    keep_rotation(p, %s);", pose(stage)) end
  if writes() then out:line("    keep_scale(p, bvec3(%s, %s, %s));", writes(1), writes(2), writes(3)) end
end

return orientation
