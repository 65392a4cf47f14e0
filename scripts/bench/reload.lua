--- From a saved file to the end of the next frame, with a new colour and lifetime and a million particles alive.
local fountains = require("scripts.bench.fountains")
local measure = require("scripts.bench.measure")
local mote = require("mote")

local SOURCE = [[
local mote = require "mote"
return mote.effect { emitters = { {
  rate = 500000, prewarm = 2, lifetime = %.3f, color = "%s",
  shape = mote.shape.box { size = { 15, 8, 0 } }, offset = { 0, 5, 0 }, spread = math.pi, speed = 0.2,
  size = 1, size_unit = "pixels", sprite = "square", intensity = 0.1, blend = "add",
} } }
]]

local function save(path, round)
  local file <close> = assert(io.open(path, "w"))
  assert(file:write(SOURCE:format(2 + round % 2 / 100, round % 2 == 0 and "#ff8020" or "#6090ff")))
end

return function(name, settings)
  local path, stage = os.tmpname(), fountains.stage()
  save(path, 0)
  stage.warm_up = 5
  stage.world:spawn(path)
  measure.warm_up(stage)

  local rounds, compiles = math.min(measure.frames(settings), 30), stage.world:stats().shader_compiles
  local total, reloading, slowest = 0, 0, 0
  for round = 1, rounds do
    save(path, round)
    local start = mote.clock()
    assert(stage.world:reload() == 1, "the save was not reloaded")
    reloading = reloading + mote.clock() - start
    measure.frame(stage)
    stage.world:sync()
    total, slowest = total + mote.clock() - start, math.max(slowest, mote.clock() - start)
  end
  os.remove(path)

  compiles = stage.world:stats().shader_compiles - compiles
  local result = measure.finish(name, stage, settings, total / rounds)
  result.shader_compiles, result.reload_ms, result.slowest_ms = compiles, reloading * 1000 / rounds, slowest * 1000
  return result
end
