local Game = require("spec.support.game")

local FILES = { "a.lua", "b.lua", "c.lua" }

local HOOKS = {
  "",
  "on_start = function(fx) fx:task(function() mote.wait(0.1); fx:emitter(1):emit(2) end) end",
  'on_event = function(fx, _, e) if e.fx == fx then fx:spawn("leaf.lua", { delay = 0.05 }) end end',
  'on_start = function(fx) fx:spawn("leaf.lua", { once = false }) end',
  "on_reload = function(fx) fx:restart() end",
  "on_start = function(fx) if fx:owner() then fx:destroy() end end",
  "on_finish = function(fx) if fx:owner() then fx:owner():stop() end end",
}

local function pick(list)
  return list[math.random(#list)]
end

-- A file contains only those after it.
local function random_effect(level)
  local entries = {}
  for index = 1, math.random(0, 3) do
    local path = ("%q"):format(FILES[level + math.random(2)] or "leaf.lua")
    local effect =
      pick { path, path, ("mote.variant(%s, function() end)"):format(path), "mote.effect { params = { n = 0 } }" }
    entries[index] = ('{ effect = %s, name = "e%d", delay = %s, params = { n = %s } }'):format(
      effect,
      index,
      pick { 0, 0, 0.07, 0.3 },
      pick { 1, 'mote.param "n"' }
    )
  end
  local emitter = '{ bursts = { { count = 1 } }, lifetime = 0.2, on_death = { event = "died" } }'
  return Game.effect(
    ("params = { n = 1 }, emitters = { %s }, effects = { %s }, %s"):format(
      emitter,
      table.concat(entries, ", "),
      pick(HOOKS)
    )
  )
end

local function list_all(fx, into)
  into[#into + 1] = fx
  for _, child in ipairs(fx:effects()) do
    assert.equal(fx, child:owner())
    list_all(child, into)
  end
  return into
end

describe("random calls on nested effects", function()
  it("raise no error, and leave no instance or effect behind", function()
    math.randomseed(tonumber(os.getenv("MOTE_SEED")) or 1)
    local game = Game.new()
    local world = game.world
    game:write(
      "leaf.lua",
      Game.effect("params = { n = 1 }, emitters = { { bursts = { { count = 1 } }, lifetime = 0.1 } }")
    )
    for level, name in ipairs(FILES) do
      game:write(name, random_effect(level))
    end
    local CALLS = {
      { "pause" },
      { "resume" },
      { "stop" },
      { "restart" },
      { "destroy" },
      { "seek", 0.1 },
      { "seek", 0.4 },
      { "set", "n", 2 },
      { "set_time_scale", 2 },
      { "set_visible", false },
    }
    for step = 1, 300 do
      local all = {}
      for _, fx in ipairs(world:instances()) do
        list_all(fx, all)
      end
      assert.equal(#all, world:stats().instances)
      if #world:instances() < 2 then
        world:spawn(game.folder:path(pick(FILES)), { once = math.random(2) == 1 })
      elseif step % 7 == 0 then
        local level = math.random(#FILES)
        game:save(FILES[level], random_effect(level))
      elseif step % 23 == 0 then
        world:restore(world:save())
      else
        local fx, call = pick(all), pick(CALLS)
        fx[call[1]](fx, table.unpack(call, 2))
      end
      world:update(0.04)
      assert.same({}, game.announced)
    end
    for _, fx in ipairs(world:instances()) do
      fx:destroy()
    end
    for _, name in ipairs(FILES) do
      game:write(name, Game.effect("params = { n = 1 }"))
    end
    world:reload()
    assert.equal(0, world:stats().instances)
    assert.is_true(#world._core:list_effects() <= #FILES + 1)
  end)
end)
