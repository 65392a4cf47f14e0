--- What it costs to draw a world's groups in a call each, against one call for them all.
local game = require("scripts.bench.game")
local measure = require("scripts.bench.measure")
local mote = require("mote")

local groups = {}

local NAMES, ROUNDS = { "world", "weather", "ui" }, 5

local TOGETHER, APART = { {} }, {}
for index, name in ipairs(NAMES) do
  APART[index] = { groups = { name } }
end

--- The seconds of a frame, with a draw for each of these options.
---@param stage mote.BenchStage
---@param calls table[]
---@param frames integer
---@param updates boolean
local function time_frames(stage, calls, frames, updates)
  local start = mote.clock()
  for _ = 1, frames do
    if updates then stage.world:update(measure.DT) end
    stage.target:clear()
    for _, options in ipairs(calls) do
      stage.world:draw(stage.camera, stage.target, options)
    end
  end
  stage.world:sync()
  return (mote.clock() - start) / frames
end

--- The two ways take turns, so that both see the same particles.
---@return number together
---@return number apart
local function medians(stage, settings, updates)
  local together, apart, frames = {}, {}, math.max(measure.frames(settings) // ROUNDS, 1)
  for round = 1, ROUNDS do
    together[round] = time_frames(stage, TOGETHER, frames, updates)
    apart[round] = time_frames(stage, APART, frames, updates)
  end
  table.sort(together)
  table.sort(apart)
  return together[ROUNDS // 2 + 1], apart[ROUNDS // 2 + 1]
end

--- Standing stock effects, with a third of each kind in each of three groups.
---@param count integer
function groups.three_calls(count)
  return function(name, settings)
    local stage = game.stage(settings)
    game.spawn_standing(stage, settings, count, { groups = NAMES })
    measure.warm_up(stage)
    local draw_together, draw_apart = medians(stage, settings, false)
    local together, apart = medians(stage, settings, true)
    local result = measure.finish(name, stage, settings, apart)
    result.one_call_ms, result.frame_ratio = together * 1000, apart / together
    result.draw_ms, result.draw_ratio = draw_apart * 1000, draw_apart / draw_together
    return result
  end
end

return groups
