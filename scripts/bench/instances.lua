--- What a frame costs the CPU with many instances that have no hooks. Each frame is timed with the GPU idle, on the
--- calling thread's own clock, so that no wait for the GPU is counted as work.
local measure = require("scripts.bench.measure")
local fountains = require("scripts.bench.fountains")
local mote = require("mote")

local function effect()
  return mote.effect {
    emitters = {
      {
        rate = 60,
        lifetime = 0.5,
        spread = math.pi,
        speed = mote.range(0.1, 0.4),
        size = 2,
        size_unit = "pixels",
        sprite = "square",
        color_over_life = mote.gradient { "#ffb060", "#ff401000" },
        blend = "add",
      },
    },
  }
end

local function run(name, settings, columns, rows)
  local stage = fountains.stage()
  stage.warm_up = 40
  fountains.grid(stage.world, effect(), columns, rows)
  measure.warm_up(stage)
  local frames, cpu, start = measure.frames(settings), 0, mote.clock()
  for _ = 1, frames do
    local before = mote.thread_clock()
    stage.world:update(measure.DT)
    cpu = cpu + mote.thread_clock() - before
    stage.target:clear()
    before = mote.thread_clock()
    stage.world:draw(stage.camera, stage.target)
    cpu = cpu + mote.thread_clock() - before
    stage.world:sync()
  end
  local result = measure.finish(name, stage, settings, (mote.clock() - start) / frames)
  result.instances, result.cpu_ms = columns * rows, cpu * 1000 / frames
  return result
end

---@param columns integer
---@param rows integer
return function(columns, rows)
  return function(name, settings)
    local few, many = run(name, settings, 5, 2), run(name, settings, columns, rows)
    many.dispatches_for_10, many.draws_for_10 = few.dispatches, few.draws
    return many
  end
end
