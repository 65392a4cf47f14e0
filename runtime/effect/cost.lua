--- Roughly the most operations that the GPU spends on one particle of an emitter. A dispatch that could outlast a
--- driver's watchdog is split by these: see runtime/gpu/particles/cost.h.
local forces = require("runtime.effect.forces")
local speed_curve = require("runtime.effect.speed_curve")

local cost = {}

local EVERY_PARTICLE, STEADY_FORCE, VARYING_FORCE, EACH_KEY = 64, 16, 600, 8

--- One of the compiler's instructions may be a vector's, or a call.
local EACH_INSTRUCTION = 4

local function of_code(compiled)
  return compiled and compiled.most_instructions * EACH_INSTRUCTION or 0
end

---@param emitter mote.EmitterDefinition
---@return number[] cost of a birth or a step without its colliders, of a draw, and the number of colliders
function cost.of(emitter)
  local step = EVERY_PARTICLE + of_code(emitter.init) + of_code(emitter.update) + speed_curve.reads(emitter) * EACH_KEY
  for _, force in ipairs(emitter.forces) do
    step = step + (forces.modules[force.kind].varies and VARYING_FORCE or STEADY_FORCE)
  end
  return { step, (emitter.stateless and step or EVERY_PARTICLE) + of_code(emitter.look), #emitter.colliders }
end

return cost
