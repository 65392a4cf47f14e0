-- Worlds for specs. Each is destroyed when its test ends.
local mote = require("mote")

local test_worlds = {}

local core = debug.getregistry()["mote.require"]("runtime.script.native.core")

local worlds, usual_time_limit = {}, nil

function test_worlds.world(options)
  worlds[#worlds + 1] = mote.world(options)
  return worlds[#worlds]
end

-- A new world with one instance of one emitter.
function test_worlds.spawn(emitter, options)
  local world = test_worlds.world()
  local fx = world:spawn(mote.effect { emitters = { emitter } }, options)
  return world, fx:emitter(1), fx
end

-- Updates for `seconds`, at `hertz` (60). `each(time)` is called before each update, with the time that it will reach.
function test_worlds.run(world, seconds, hertz, each)
  hertz = hertz or 60
  for frame = 1, math.floor(seconds * hertz + 0.5) do
    if each then each(frame / hertz) end
    world:update(1 / hertz)
  end
end

function test_worlds.has_compute(world)
  return world:device().backend == "compute"
end

-- The most that the fragment back end's outputs and its stream of textures take, in a world of a few hundred thousand.
function test_worlds.working_bytes(world)
  return test_worlds.has_compute(world) and 0 or world:device().software and 1e7 or 5e6
end

-- A copy of `base` with the fields of `changes`.
function test_worlds.with(base, changes)
  local merged = {}
  for _, fields in ipairs { base, changes or {} } do
    for name, value in pairs(fields) do
      merged[name] = value
    end
  end
  return merged
end

-- Until the test ends, a script that never returns is stopped after a fifth of a second.
function test_worlds.shorten_time_limit()
  local replaced = core.set_time_limit(0.2)
  usual_time_limit = usual_time_limit or replaced
end

-- Those whose context is at hand.
function test_worlds.destroy_worlds()
  for _, world in ipairs(worlds) do
    pcall(world.destroy, world)
  end
end

function test_worlds.clean_up()
  test_worlds.destroy_worlds()
  worlds = {}
  if usual_time_limit then core.set_time_limit(usual_time_limit) end
end

return test_worlds
