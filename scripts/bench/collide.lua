--- Particles in turbulence among four colliders, with no drawing.
local measure = require("scripts.bench.measure")
local mote = require("mote")

local LIFETIME, SAMPLE = 2, 20000

---@param alive number
---@param kill? boolean
---@return mote.Effect
local function effect(alive, kill)
  local function solid(kind, fields)
    fields.bounce, fields.friction, fields.kill = 0.5, 0.2, kill
    return mote.collider[kind](fields)
  end
  local emitter = {
    rate = alive / LIFETIME,
    lifetime = LIFETIME,
    shape = mote.shape.box { size = { 10, 4, 10 } },
    offset = { 0, 4, 0 },
    direction = { 0, -1, 0 },
    spread = 0.3,
    speed = mote.range(0.5, 1.5),
    forces = { mote.force.turbulence { strength = 1 } },
    colliders = {
      solid("plane", { position = { 0, 0.2, 0 } }),
      solid("sphere", { position = { -2.5, 0.5, -2.5 }, radius = 1.5 }),
      solid("box", { position = { 2.5, 1, -2 }, size = { 3, 2, 3 }, rotation = mote.rotation({ 0, 1, 0 }, 0.5) }),
      solid("capsule", { from = { -4, 1, 2.5 }, to = { 4, 1, 2.5 }, radius = 1 }),
    },
  }
  return mote.effect { emitters = { emitter } }
end

--- The share of the living that hit a collider for the first time in each second. With colliders that kill, the share
--- of the old that is missing is that of a whole life.
---@return number
local function share_hitting()
  local world, old = mote.world(), 0
  local emitter = world:spawn(effect(SAMPLE, true)):emitter(1)
  world:advance(LIFETIME)
  for _, particle in ipairs(emitter:particles()) do
    if particle.age > 0.95 * LIFETIME then old = old + 1 end
  end
  world:destroy()
  return (1 - old / (0.05 * SAMPLE)) / LIFETIME
end

---@param on_gpu number particles
---@param in_software number
return function(on_gpu, in_software)
  return function(name, settings)
    local stage = { world = mote.world() }
    stage.world:spawn(effect(settings.software and in_software or on_gpu))
    local result = measure.steady(name, stage, settings)
    result.share_hitting_each_second = share_hitting()
    return result
  end
end
