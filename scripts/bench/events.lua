--- What it costs the CPU to bring events to a listener. Nothing waits for the GPU between the timed frames, so any wait
--- is the update's own: it is in `cpu_ms` if the driver spins, and otherwise in `waiting_ms`.
local measure = require("scripts.bench.measure")
local mote = require("mote")

local WARM_UP, DELAY = 40, 2 -- updates

local function effect()
  return mote.effect {
    emitters = {
      {
        lifetime = 1,
        speed = mote.range(0.5, 1.5),
        spread = 0.5,
        forces = { mote.force.gravity { 0, -9.8, 0 } },
        update = function(p)
          if p.position.y < 0 then
            p:send("landed", -p.velocity.y)
            p:kill()
          end
        end,
      },
    },
  }
end

---@param each_frame integer events
return function(each_frame)
  return function(name, settings)
    local world, frames = mote.world(), measure.frames(settings)
    local emitter, heard, damage = world:spawn(effect()):emitter(1), 0, 0
    world:on("landed", function(e)
      heard = heard + 1
      if e.position.y < 0 then damage = damage + e.value end
    end)
    local function run(count)
      for _ = 1, count do
        emitter:emit(each_frame)
        world:update(measure.DT)
      end
    end

    run(WARM_UP)
    local heard_before, cpu, wall = heard, mote.thread_clock(), mote.clock()
    run(frames)
    cpu, wall = mote.thread_clock() - cpu, mote.clock() - wall
    local heard_in_time = heard - heard_before

    local sent, dispatches = (WARM_UP + frames) * each_frame - emitter:count(), world:stats().dispatches
    for _ = 1, DELAY do
      world:update(0)
    end
    assert(heard == sent and damage > 0, ("%s: %d events were sent, and %d heard"):format(name, sent, heard))
    local result = measure.finish(name, { world = world }, settings, wall / frames)
    result.dispatches, result.events_per_frame = dispatches, heard_in_time / frames
    result.cpu_ms, result.waiting_ms = cpu * 1000 / frames, math.max(wall - cpu, 0) * 1000 / frames
    return result
  end
end
