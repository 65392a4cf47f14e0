--- Parents that each leave eight children when they die, with no drawing. Both live for a second.
local measure = require("scripts.bench.measure")
local mote = require("mote")

local CHILDREN_EACH, LIFETIME = 8, 1

-- A death that falls on the edge of a step may be rounded to either side of it.
local SLACK = 1e-4

local function effect(deaths)
  local forces = { mote.force.gravity { 0, -9.8, 0 } }
  return mote.effect {
    emitters = {
      {
        rate = deaths,
        lifetime = LIFETIME,
        speed = mote.range(8, 12),
        spread = 0.5,
        forces = forces,
        on_death = { emit = "children", count = CHILDREN_EACH, inherit = { velocity = 0.5 } },
      },
      { name = "children", lifetime = LIFETIME, speed = mote.range(1, 3), spread = math.pi, forces = forces },
    },
  }
end

---@param on_gpu number deaths a second
---@param in_software number
return function(on_gpu, in_software)
  return function(name, settings)
    local deaths, stage = settings.software and in_software or on_gpu, { world = mote.world() }
    stage.world:spawn(effect(deaths))
    local result = measure.steady(name, stage, settings)
    local due = deaths * LIFETIME * (1 + CHILDREN_EACH)
    assert(
      math.abs(result.particles - due) <= SLACK * due,
      ("%s: %d particles are alive, and %.0f should be"):format(name, result.particles, due)
    )
    result.deaths_per_second = math.floor(deaths)
    return result
  end
end
