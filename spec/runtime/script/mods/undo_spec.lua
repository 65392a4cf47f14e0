local Game = require("spec.support.game")
local Modded = require("spec.support.modded")
local mote = require("mote")

local FIRE = Game.effect([[params = { heat = 1 }, emitters = {
  { name = "embers", rate = 8, lifetime = 100, speed = mote.param "heat", size = 1, sprite = "square", color = "#ff0000",
    offset = { 0.25, 0, 0 }, forces = { mote.force.attract { node = "goal", strength = 1 } } },
  { name = "marks", lifetime = math.huge },
  { name = "flash", bursts = { { count = 7 } }, lifetime = 0.5 },
}]])

-- A game with an instance "fx" and two nodes. Each of its mods may change that instance, and runs the code that it is sent.
local function new_game(names, budget)
  local game = Modded.new()
  game:write("base/fire.lua", FIRE)
  for _, name in ipairs(names) do
    game:on_load(
      name,
      'mod:patch("base:fire", function() end)',
      [[on_signal = function(mod, name, data)
        if name == mod.name then load("local mod, mote, fx, left, right = ...; " .. data.code)(mod, mote,
          mod.world:find "fx", mod.world:find "left", mod.world:find "right") end
      end,]]
    )
  end
  game:load_all(budget)
  game.world:node { name = "left", position = { -3, 0, 0 } }
  game.world:node { name = "right", position = { 4, 1, 0 }, rotation = mote.rotation({ 0, 0, 1 }, 1) }
  game.world:spawn("base:fire", { name = "fx", seed = 1 })
  return game
end

local function as_game(game, code)
  local world = game.world
  assert(load("local mote, fx, left, right = ...; " .. code))(
    mote,
    world:find("fx"),
    world:find("left"),
    world:find("right")
  )
end

local function as_mod(game, name, code)
  game.world:signal(name, { code = code })
  game:assert_on(name)
end

-- All that can be seen of the instance, after a second.
local function outcome(game)
  game:run(1, 8)
  local fx = game.world:find("fx")
  local picture = game.world:capture { width = 16, height = 16, camera = mote.camera { position = { 0, 0, 12 } } }
  local pixels = {}
  for index = 0, 255 do
    pixels[index + 1] = picture:pixel(index % 16, index // 16)
  end
  return { fx:position(), fx:time(), fx:get("heat"), fx:emitter("embers"):particles(), pixels }
end

-- For each setting, two calls that give it different values.
local CALLS = {
  position = { "fx:set_position { 1, 2, 0 }", "fx:teleport { -2, 0, 0 }" },
  rotation = { "fx:set_rotation(mote.rotation({ 0, 0, 1 }, 2))", "fx:set_rotation(mote.rotation({ 1, 0, 0 }, 1))" },
  scale = { "fx:set_scale(2)", "fx:set_scale(3)" },
  parent = { "fx:attach(left)", "fx:attach(right); fx:attach(nil)" },
  binding = { 'fx:bind("goal", left)', 'fx:bind("goal", right)' },
  param = { 'fx:set("heat", 2)', 'fx:set("heat", 3)' },
  visibility = { "fx:set_visible(false)", "fx:set_visible(true)" },
  pause = { "fx:pause()", "fx:resume()" },
  ["time scale"] = { "fx:set_time_scale(2)", "fx:set_time_scale(0.5)" },
  stop = { "fx:stop()", "fx:emitter(1):set_active(true)" },
  rate = { "fx:emitter(1):set_rate(16)", "fx:emitter(1):set_rate(3)" },
  activity = { "fx:emitter(1):set_active(false)", "fx:emitter(1):set_active(true)" },
  force = { "fx:emitter(1):set_force { 1, 0, 0 }", "fx:emitter(1):set_force { 0, 2, 0 }" },
  ["emitter's node"] = { "fx:emitter(1):attach(left)", "fx:emitter(1):attach(right)" },
}

-- Each step is who acts, and what they run. The outcome must be that of the game's steps alone.
local function assert_undone(steps, before_unloading)
  local modded, plain = new_game { "a", "b" }, new_game {}
  for _, step in ipairs(steps) do
    if step[1] == "game" then
      as_game(modded, step[2])
      as_game(plain, step[2])
    else
      as_mod(modded, step[1], step[2])
    end
  end
  if before_unloading then before_unloading(modded) end
  modded.world:unload_mod("a")
  modded.world:unload_mod("b")
  assert.same(outcome(plain), outcome(modded))
  assert.is_nil(modded.world:find("fx")._changes)
end

describe("turning a mod off puts back what the game last set, for", function()
  for setting, calls in pairs(CALLS) do
    it("the " .. setting, function()
      assert_undone { { "a", calls[1] } }
      assert_undone { { "game", calls[1] }, { "a", calls[2] }, { "b", calls[1] }, { "a", calls[2] } }
      assert_undone { { "a", calls[1] }, { "game", calls[1] } }
    end)
  end

  it("a seeded mix of calls, through a snapshot", function()
    math.randomseed(tonumber(os.getenv("MOTE_SEED")) or 1)
    local all = {}
    for _, calls in pairs(CALLS) do
      table.move(calls, 1, 2, #all + 1, all)
    end
    table.sort(all)
    for round = 1, 8 do
      local steps = {}
      for index = 1, 24 do
        steps[index] = { ({ "game", "a", "b" })[math.random(3)], all[math.random(#all)] }
      end
      assert_undone(steps, function(game)
        local bytes = game.world:save()
        if round % 2 == 0 then game.world:unload_mod("a") end
        game.world:restore(bytes)
      end)
    end
  end)

  it("a place under a node that the game has destroyed since", function()
    assert_undone {
      { "game", "fx:attach(right)" },
      { "a", "fx:set_position { 9, 9, 9 }" },
      { "game", "right:destroy()" },
    }
  end)

  it("an instance that it destroyed", function()
    assert_undone { { "a", 'fx:destroy(); assert(not mod.world:find "fx")' }, { "game", "fx:set_position { 1, 0, 0 }" } }
  end)
end)

describe("the game's instance", function()
  it("keeps one mod's change when another is turned off", function()
    local game = new_game { "a", "b" }
    as_mod(game, "a", "fx:emitter(1):set_rate(20)")
    as_mod(game, "b", "fx:emitter(1):set_rate(30)")
    game.world:unload_mod("b")
    assert.equal(20, game:rate_of(game.world:find("fx")))
  end)

  it("gets the rate that the game's new on_start sets, though a patch changes it in the same reload", function()
    local game = Modded.new()
    local function fire(rate)
      return Game.effect(
        ("emitters = { { lifetime = 99 } }, on_start = function(fx) fx:emitter(1):set_rate(%d) end"):format(rate)
      )
    end
    game:write("base/fire.lua", fire(5))
    local hook = "local old = def.on_start; def.on_start = function(fx) old(fx); fx:emitter(1):set_rate(50) end"
    game:on_load("a", 'mod:patch("base:fire", function(def) ' .. hook .. " end)")
    game:load_all()
    local fx = game.world:spawn("base:fire")
    game:edit("base/fire.lua", fire(7))
    assert.equal(50, game:rate_of(fx))
    game.world:unload_mod("a")
    assert.equal(7, game:rate_of(fx))
  end)

  it("does not start again when a mod that wraps its on_start comes and goes", function()
    local game = Modded.new()
    game:write("base/child.lua", Game.emitter(""))
    game:write(
      "base/fire.lua",
      Game.effect([[emitters = { { lifetime = 99 } }, on_start = function(fx)
        fx:emitter(1):emit(100); fx.world:spawn("base:child")
        fx:task(function() while true do mote.wait(1); fx:emitter(1):emit(1) end end)
      end]])
    )
    local hook = "local old = def.on_start; def.on_start = function(fx) old(fx); fx:set_time_scale(1) end"
    game:on_load("a", 'mod:patch("base:fire", function(def) ' .. hook .. " end)")
    local fx = game.world:spawn("base:fire")
    game:run(0.75, 8)
    game:load_all()
    game:run(0.75, 8)
    game.world:unload_mod("a")
    game:run(0.75, 8)
    assert.same({ 102, 2 }, { fx:emitter(1):count(), #game.world:instances() })
  end)

  it("is hidden and still once a mod has destroyed it, until the game restarts it", function()
    local game = new_game { "a" }
    local fx = game.world:find("fx")
    game:run(0.25, 8)
    as_mod(game, "a", "fx:destroy(); assert(#mod.world:instances() == 0)")
    assert.same({ 0, { 0, 0, 0 } }, { game:rate_of(fx), game:middle() })
    fx:restart()
    assert.equal(8, game:rate_of(fx))
  end)

  it("loses the particles that a mod made immortal, and keeps its own", function()
    local game = Modded.new()
    game:write("base/fire.lua", FIRE)
    game:on_load("a", 'mod:patch("base:fire", function(def) def:emitter("flash").lifetime = math.huge end)')
    game:load_all()
    local fx = game.world:spawn("base:fire")
    fx:emitter("marks"):emit(100)
    game:run(1, 8)
    assert.equal(7, fx:emitter("flash"):count())
    game.world:unload_mod("a")
    game:run(1, 8)
    assert.same({ 16, 100, 0 }, { fx:emitter(1):count(), fx:emitter("marks"):count(), fx:emitter("flash"):count() })
  end)

  it("does not pile up when a mod's hook destroys each one", function()
    local game = Modded.new()
    game:on_load("a", 'mod:patch("base:fire", function(def) def.on_update = function(fx) fx:destroy() end end)')
    game:load_all { instances = 5 }
    for _ = 1, 20 do
      game.world:spawn("base:fire")
      game.world:update(0.1)
    end
    assert.equal(5, #game.world:instances())
  end)

  it("keeps its particles and its time when a mod restarts it", function()
    local game = new_game { "a" }
    local fx = game.world:find("fx")
    fx:emitter("marks"):emit(100)
    game:run(1, 8)
    as_mod(game, "a", "fx:restart()")
    game:run(0.25, 8)
    assert.same({ 100, 0, 1.25 }, { fx:emitter("marks"):count(), fx:emitter("flash"):count(), fx:time() })
  end)

  it("plays again if it had finished, and gets its time and its stop back with the mod's end", function()
    local game = new_game { "a" }
    local fx = game.world:find("fx")
    fx:stop()
    game:run(1, 8)
    as_mod(game, "a", "fx:restart()")
    assert.equal(8, game:rate_of(fx))
    game.world:unload_mod("a")
    assert.near(2, fx:time(), 1e-9)
    assert.equal(0, game:rate_of(fx))
  end)

  it("keeps its particles, its births and its time when a mod overspends on it", function()
    local game = new_game({ "a" }, { particles = 5000 })
    local fx = game.world:find("fx")
    fx:emitter("marks"):emit(100)
    game:run(1, 8)
    as_mod(game, "a", "fx:emitter(1):set_rate(1e5)")
    fx:emitter("marks"):emit(20)
    game:run(0.25, 8)
    assert.matches("5000 particles", game:entry("a").error)
    assert.same({ 120, 0, 1.25 }, { fx:emitter("marks"):count(), fx:emitter("flash"):count(), fx:time() })
  end)
end)
