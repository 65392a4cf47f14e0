--- The cases of very many particles.
local fountains = require("scripts.bench.fountains")
local measure = require("scripts.bench.measure")
local mote = require("mote")

local crowds = {}

--- Gravity, births and deaths, with no drawing.
---@param on_gpu number particles
---@param in_software number
function crowds.step(on_gpu, in_software)
  return function(name, settings)
    local stage = { world = mote.world() }
    stage.world:spawn(fountains.effect(settings.software and in_software or on_gpu, 1))
    local result = measure.steady(name, stage, settings)
    result.giga_particles_per_second = result.particles / result.ms_per_frame / 1e6
    return result
  end
end

--- A drifting cloud that fills a 1080p perspective view, in no order, and coloured by age.
---@param on_gpu number particles
---@param in_software number
function crowds.cloud(on_gpu, in_software)
  return function(name, settings)
    local alive, lifetime = settings.software and in_software or on_gpu, 4
    local stage = {
      world = mote.world(),
      camera = mote.camera { position = { 0, 0, 14 }, target = { 0, 0, 0 }, fov = math.rad(40) },
      target = mote.target { width = 1920, height = 1080 },
      warm_up = 10,
    }
    stage.world:spawn(mote.effect {
      emitters = {
        {
          rate = alive / lifetime,
          lifetime = lifetime,
          prewarm = lifetime,
          shape = mote.shape.box { size = { 16, 8.4, 3 } },
          offset = { 0, 0.3, 0 },
          spread = math.pi,
          speed = mote.range(0, 0.3),
          forces = { mote.force.gravity { 0, -0.1, 0 } },
          sprite = "square",
          size = 1,
          size_unit = "pixels",
          color_over_life = mote.gradient { "#ffb060", "#4060ff" },
          intensity = math.min(1, 1.5e6 / alive),
          blend = "add",
        },
      },
    })
    return measure.steady(name, stage, settings)
  end
end

return crowds
