--- Whether an emitter's motion has a closed form, so that one long step gives the same as many short ones.
local forces = require("runtime.effect.forces")
local speed_curve = require("runtime.effect.speed_curve")

local closed_form = {}

--- llvmpipe ends a thread's loops after 65,535 passes, and a thread moves eight particles.
local MOST_KEYS_READ = 2048

--- The first field that has no closed form, and what a stateless emitter can do about it.
---@param emitter mote.EmitterDefinition
---@return string? name
---@return string? advice
function closed_form.obstacle(emitter)
  if emitter.mass_over_life then return "mass_over_life", "give it a constant `mass`" end
  -- A stateless emitter has its keys written into its kernels, with no loop.
  if not emitter.stateless and speed_curve.reads(emitter) > MOST_KEYS_READ then return "speed_over_life" end
  if emitter.colliders[1] then return "colliders", "hold `p.position` to the surface in `look`" end
  for _, force in ipairs(emitter.forces) do
    if forces.modules[force.kind].varies then
      return "forces", ("of those it takes gravity, constant, drag and wind, so do its %s in `look`"):format(force.kind)
    end
  end
end

return closed_form
