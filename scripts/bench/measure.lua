--- How cases are timed: the wall time of a run of frames, up to the moment that the GPU has finished them. The frames
--- are split into a few runs and the median is taken, since shared machines are noisy.
local mote = require("mote")

local measure = {}

measure.DT = 1 / 60

local WARM_UP, WARM_UP_DRAWN, RUNS = 130, 5, 5

---@class mote.BenchSettings
---@field frames? integer
---@field software boolean whether there is no GPU
---@field pictures string a folder
---@field measure_editor fun(name: string, settings: mote.BenchSettings): table? nothing if it was not built
---@field in_game_context fun(width: integer, height: integer, f: fun(framebuffer: integer, depth: integer): ...): ...

--- A world, and what draws it. With no camera, nothing is drawn.
---@class mote.BenchStage
---@field world mote.World
---@field camera? mote.Camera
---@field target? mote.Target
---@field options? table of its draws
---@field before_frame? fun()
---@field is_scene? boolean its camera does not look along Z, so no `on_screen` is worked out
---@field warm_up? integer frames
---@field warm_up_drawn? integer how many of those, at their end, are drawn

---@param settings mote.BenchSettings
---@return integer
function measure.frames(settings)
  return settings.frames or (settings.software and 30 or 300)
end

---@param stage mote.BenchStage
---@param drawn? boolean
function measure.frame(stage, drawn)
  if stage.before_frame then stage.before_frame() end
  stage.world:update(measure.DT)
  if not stage.camera or drawn == false then return end
  stage.target:clear()
  stage.world:draw(stage.camera, stage.target, stage.options)
end

---@param stage mote.BenchStage
function measure.warm_up(stage)
  for left = stage.warm_up or WARM_UP, 1, -1 do
    measure.frame(stage, left <= (stage.warm_up_drawn or WARM_UP_DRAWN))
  end
  stage.world:sync()
end

--- From a sample. The camera must look along Z.
---@param stage mote.BenchStage
---@return number
local function share_on_screen(stage)
  local width, height, instances = stage.target.width, stage.target.height, stage.world:instances()
  local from, down_left = stage.camera:ray(0, height, width, height)
  local to, up_right = stage.camera:ray(width, 0, width, height)
  local seen, sampled = 0, 0
  for index = 1, #instances, #instances // 100 + 1 do
    for _, particle in ipairs(instances[index]:emitter(1):particles(10000)) do
      local at = particle.position
      local low, high = from + down_left * ((at.z - from.z) / down_left.z), to + up_right * ((at.z - to.z) / up_right.z)
      if at.x >= low.x and at.x < high.x and at.y >= low.y and at.y < high.y then seen = seen + 1 end
      sampled = sampled + 1
    end
  end
  return seen / sampled
end

--- Counts the living on the GPU, saves the picture, and frees the stage.
---@param name string
---@param stage mote.BenchStage
---@param settings mote.BenchSettings
---@param seconds number a frame
---@return table result
function measure.finish(name, stage, settings, seconds)
  stage.world:sync()
  local stats = stage.world:stats()
  local result = {
    name = name,
    particles = stats.particles,
    ms_per_frame = seconds * 1000,
    dispatches = stats.dispatches,
    draws = stats.draws,
    gpu_bytes = stats.gpu_bytes,
  }
  assert(stats.dropped == 0, name .. ": the GPU had no room for all of the particles")
  if stage.target then
    local image, lit = stage.target:image(), 0
    for y = 0, image.height - 1, 4 do
      for x = 0, image.width - 1, 4 do
        lit = lit + (image:pixel(x, y) > 0 and 1 or 0)
      end
    end
    result.pixels_lit = lit / (math.ceil(image.width / 4) * math.ceil(image.height / 4))
    result.on_screen = not stage.is_scene and share_on_screen(stage) or nil
    if stage.is_scene then
      result.instances, result.visible_instances = stats.instances, stats.visible_instances
    end
    result.picture = ("%s/mote-bench-%s.png"):format(settings.pictures, name)
    image:save(result.picture)
    stage.target:destroy()
  end
  stage.world:destroy()
  return result
end

---@param name string
---@param stage mote.BenchStage
---@param settings mote.BenchSettings
---@return table result
function measure.steady(name, stage, settings)
  measure.warm_up(stage)
  local runs, times, total = math.min(RUNS, measure.frames(settings)), {}, 0
  local frames = measure.frames(settings) // runs
  for run = 1, runs do
    local start = mote.clock()
    for _ = 1, frames do
      measure.frame(stage)
    end
    stage.world:sync()
    times[run] = (mote.clock() - start) / frames
    total = total + times[run]
  end
  table.sort(times)
  local result = measure.finish(name, stage, settings, times[runs // 2 + 1])
  result.mean_ms = total / runs * 1000
  return result
end

return measure
