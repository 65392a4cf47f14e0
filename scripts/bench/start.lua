--- The cases of loading the stock effects. They find the caches of programs as they are, so each result says how many of
--- its programs came from mote's.
local game = require("scripts.bench.game")
local measure = require("scripts.bench.measure")
local mote = require("mote")

local start = {}

local STOCK = {
  "campfire",
  "debris",
  "explosion",
  "fireworks",
  "fountain",
  "lightning",
  "magic",
  "portal",
  "rain",
  "slash",
  "smoke",
  "snow",
  "sparks",
  "tornado",
}

local SOURCE = [[
local mote = require "mote"
return mote.effect { emitters = { { rate = 100, speed = 3, spread = 1, %s } } }
]]

--- Each adds something to the last.
local EDITS = {
  "size_over_life = mote.curve { 1, 0 },",
  "size_over_life = mote.curve { 1, 2, 0 },",
  "size_over_life = mote.curve { 1, 2, 0 }, size = mote.range(0.1, 0.2),",
  "size_over_life = mote.curve { 1, 2, 0 }, size = mote.range(0.1, 0.2), forces = { mote.force.turbulence {} },",
  "size = mote.range(0.1, 0.2), forces = { mote.force.turbulence {} }, colliders = { mote.collider.sphere {} },",
}

--- In milliseconds, up to the end of the frames that follow it.
local function time_with_frames(stage, frames, work)
  local began = mote.clock()
  work()
  for _ = 1, frames do
    measure.frame(stage)
  end
  stage.world:sync()
  return (mote.clock() - began) * 1000
end

--- A new effect with no Lua, and then saves that each add a key, a range, a force or a collider.
local function time_edits(stage, result)
  local path, compiles, slowest = os.tmpname(), stage.world:stats().shader_compiles, 0
  for index, fields in ipairs(EDITS) do
    local file <close> = assert(io.open(path, "w"))
    assert(file:write(SOURCE:format(fields)) and file:flush())
    local took = time_with_frames(stage, 1, function()
      assert(index == 1 and stage.world:spawn(path) or stage.world:reload() == 1, "the save was not reloaded")
    end)
    slowest = math.max(slowest, took)
  end
  os.remove(path)
  result.slowest_edit_ms, result.edit_programs = slowest, stage.world:stats().shader_compiles - compiles
end

local function finish(name, stage, settings, milliseconds, figures)
  for _ = 1, 10 do
    measure.frame(stage)
  end
  local result = measure.finish(name, stage, settings, milliseconds / 1000)
  for key, figure in pairs(figures) do
    result[key] = figure
  end
  return result
end

local function programs_of(stage)
  local stats = stage.world:stats()
  return { programs = stats.shader_compiles, cached_programs = stats.shader_cache_hits }
end

--- From a file to the first three frames of each, one after another. Its time is that of them all.
function start.waiting(name, settings)
  local stage, total, campfire = game.stage(settings), 0, nil
  for _, effect in ipairs(STOCK) do
    local fx
    total = total + time_with_frames(stage, 3, function()
      fx = stage.world:spawn("mote:" .. effect)
    end)
    campfire = campfire or total
    fx:destroy()
  end
  local figures = programs_of(stage)
  figures.campfire_ms = campfire
  time_edits(stage, figures)
  return finish(name, stage, settings, total, figures)
end

--- All are preloaded with `wait = false`, at 60 updates a second. Its time is that of the slowest update.
function start.background(name, settings)
  local stage, slowest, updates, began = game.stage(settings), 0, 0, mote.clock()
  stage.world:update(0)
  for _, effect in ipairs(STOCK) do
    stage.world:preload("mote:" .. effect, { wait = false })
  end
  while stage.world:loading() > 0 do
    local before = mote.clock()
    stage.world:update(measure.DT)
    slowest, updates = math.max(slowest, mote.clock() - before), updates + 1
    repeat
    until mote.clock() - before >= measure.DT
  end
  local figures = programs_of(stage)
  figures.updates, figures.loading_ms = updates, (mote.clock() - began) * 1000
  assert(#stage.world:errors() == 0, "an effect did not load")
  stage.world:spawn("mote:campfire")
  return finish(name, stage, settings, slowest * 1000, figures)
end

return start
