--- The cases of a change of level: the time of `world:clear`, and the memory that twenty levels leave.
local game = require("scripts.bench.game")
local measure = require("scripts.bench.measure")
local mote = require("mote")

local levels = {}

local LEVELS, CLEARS, TEXTURE_SIDE, SOFTWARE_SIDE = 20, 9, 2048, 512

local WEATHER = [[
local mote = require "mote"
return mote.effect { emitters = { {
  rate = 2000, lifetime = 1, size = 0.2, shape = mote.shape.box { size = { 30, 10, 20 } }, texture = %q,
} } }
]]

local STANDING = { "mote:campfire", "mote:fountain", "mote:magic", "mote:portal", "mote:smoke", "mote:sparks" }

---@param stage mote.BenchStage
---@param frames integer
local function play(stage, frames)
  for _ = 1, frames do
    measure.frame(stage, false)
  end
  stage.world:sync()
end

--- 1,000 instances of six stock effects, each with particles. Its time is that of one `clear`. Without a GPU, they
--- have a hundredth of their particles.
---@param settings mote.BenchSettings
function levels.clear(name, settings)
  local stage, times, particles = { world = mote.world { seed = 1 } }, {}, 0
  stage.world:set_quality(settings.software and 0.01 or 1)
  for round = 1, CLEARS do
    for index = 1, 1000 do
      stage.world:spawn(STANDING[index % #STANDING + 1], { position = { index % 40, 0, index // 40 } })
    end
    play(stage, 1)
    particles = stage.world:stats().particles
    local start = mote.thread_clock()
    stage.world:clear()
    times[round] = (mote.thread_clock() - start) * 1000
  end
  stage.world:destroy()
  table.sort(times)
  return { name = name, particles = particles, ms_per_frame = times[CLEARS // 2 + 1], slowest_ms = times[CLEARS] }
end

local function heap_bytes()
  collectgarbage()
  collectgarbage()
  return math.floor(collectgarbage("count") * 1024)
end

local function write(path, content)
  local file <close> = assert(io.open(path, "wb"))
  assert(file:write(content))
end

---@param path string that it may use meanwhile
---@return string bytes
local function blank_png(path, side)
  mote.image({ width = side, height = side }):save(path)
  local file = assert(io.open(path, "rb"))
  local bytes = file:read("a")
  file:close()
  os.remove(path)
  return bytes
end

--- Each level has the standing effects of `level`, and an effect of its own with a large texture. Its time is from a
--- `clear` to the end of the next level's first frame.
---@param settings mote.BenchSettings
function levels.changes(name, settings)
  local stage, seconds, particles, first = game.stage(settings), 0, 0, nil
  local stem = ("%s/mote-bench-level-"):format(settings.pictures)
  local texture = blank_png(stem .. "0.png", settings.software and SOFTWARE_SIDE or TEXTURE_SIDE)
  stage.world:set_quality(settings.software and 0.1 or 1)
  for level = 1, LEVELS do
    write(stem .. level .. ".png", texture)
    write(stem .. level .. ".lua", WEATHER:format("mote-bench-level-" .. level .. ".png"))
    local start = mote.clock()
    stage.world:spawn(stem .. level .. ".lua")
    game.spawn_standing(stage, settings, 60)
    measure.frame(stage)
    stage.world:sync()
    local loaded = mote.clock()
    play(stage, 10)
    particles = stage.world:stats().particles
    local ended = mote.clock()
    stage.world:clear()
    seconds = seconds + (level > 1 and loaded - start + mote.clock() - ended or 0)
    play(stage, 3)
    os.remove(stem .. level .. ".png")
    os.remove(stem .. level .. ".lua")
    first = first or { gpu = stage.world:stats().gpu_bytes, heap = heap_bytes() }
  end
  local result = { name = name, particles = particles, ms_per_frame = seconds * 1000 / (LEVELS - 1) }
  result.first_gpu_bytes, result.gpu_bytes = first.gpu, stage.world:stats().gpu_bytes
  result.first_lua_bytes, result.lua_bytes = first.heap, heap_bytes()
  stage.target:destroy()
  stage.world:destroy()
  return result
end

return levels
