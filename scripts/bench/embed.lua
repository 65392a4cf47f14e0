--- What a frame costs a game's thread, in the game's own context and with its matrices, framebuffer and depth: once for
--- a world whose effect has finished, and once with a small one alive. Each frame is timed with the GPU idle.
--- `ms_per_frame` is the wall time of `update` and `draw`, and `cpu_ms` leaves out any of it that the thread slept.
local fountains = require("scripts.bench.fountains")
local measure = require("scripts.bench.measure")
local mote = require("mote")

local WIDTH, HEIGHT, ALIVE, PIXELS = 1280, 720, 1000, 4
local PROJECTION = { 1.35, 0, 0, 0, 0, 2.4, 0, 0, 0, 0, -1, -1, 0, 0, -0.2, 0 }

local function median(times)
  table.sort(times)
  return times[#times // 2 + 1]
end

local function run(name, settings, into, changes)
  local world, camera = mote.world(), mote.camera.matrices { projection = PROJECTION }
  local function frame(number)
    camera.view = { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, math.sin(number / 60), -4, -12, 1 }
    world:update(measure.DT)
    world:draw(camera, into)
  end
  world:spawn(fountains.effect(ALIVE, PIXELS, changes))
  world:advance(3)
  local wall, cpu = {}, {}
  for number = -9, measure.frames(settings) do
    world:sync()
    local start, cpu_start = mote.clock(), mote.thread_clock()
    frame(number)
    if number > 0 then
      cpu[number], wall[number] = mote.thread_clock() - cpu_start, mote.clock() - start
    end
  end
  local result = measure.finish(name, { world = world }, settings, median(wall))
  result.cpu_ms = median(cpu) * 1000
  return result
end

---@param name string
---@param settings mote.BenchSettings
return function(name, settings)
  return settings.in_game_context(WIDTH, HEIGHT, function(id, depth_texture)
    local into = mote.framebuffer { id = id, viewport = { 0, 0, WIDTH, HEIGHT }, depth_texture = depth_texture }
    return run(name, settings, into, { duration = 0.1 }), run(name .. "-living", settings, into)
  end)
end
