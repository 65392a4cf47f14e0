--- The cases of very many particles.
local fountains = require("scripts.bench.fountains")
local measure = require("scripts.bench.measure")
local mote = require("mote")

local crowds = {}

local GRAVITY, DRAG = mote.vec3(0, -9.8, 0), 0.3

local function step_with(name, settings, alive, changes)
  local stage = { world = mote.world() }
  stage.world:spawn(fountains.effect(alive, 1, changes))
  local result = measure.steady(name, stage, settings)
  result.giga_particles_per_second = result.particles / result.ms_per_frame / 1e6
  return result
end

--- Gravity, births and deaths, with no drawing.
---@param on_gpu number particles
---@param in_software number
function crowds.step(on_gpu, in_software)
  return function(name, settings)
    return step_with(name, settings, settings.software and in_software or on_gpu)
  end
end

--- The same with drag: once as the built-in forces, and once written in Lua.
---@param on_gpu number particles
---@param in_software number
function crowds.lua_step(on_gpu, in_software)
  return function(name, settings)
    local alive = settings.software and in_software or on_gpu
    local built_in =
      step_with(name, settings, alive, { forces = { mote.force.gravity(GRAVITY), mote.force.drag(DRAG) } })
    local result = step_with(name, settings, alive, {
      forces = {},
      update = function(p, dt)
        p.velocity = (p.velocity + GRAVITY * dt) * math.exp(-DRAG * dt)
      end,
    })
    result.built_in_ms, result.times_built_in = built_in.ms_per_frame, result.ms_per_frame / built_in.ms_per_frame
    return result
  end
end

--- A drifting cloud that fills a 1080p perspective view, in no order, and coloured by age.
---@param on_gpu number particles
---@param in_software number
---@param stateless? boolean
function crowds.cloud(on_gpu, in_software, stateless)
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
          stateless = stateless,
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
    stage.world:update(0)
    local before_drawing = stage.world:stats().gpu_bytes
    local result = measure.steady(name, stage, settings)
    result.gpu_bytes_before_drawing = before_drawing
    return result
  end
end

return crowds
