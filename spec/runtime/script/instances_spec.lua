local Game = require("spec.support.game")
local mote = require("mote")

local PUFF = "emitters = { { bursts = { { time = 0.2, count = 3 } }, lifetime = 0.3 } }"

describe("a world's instances", function()
  local game, world
  before_each(function()
    game = Game.new()
    world = game.world
  end)

  it("are found by name, the oldest first, and before nodes", function()
    local node = world:node { name = "torch" }
    local first, second =
      world:spawn(mote.effect {}, { name = "torch" }), world:spawn(mote.effect {}, { name = "torch" })
    for _, expected in ipairs { first, second, node } do
      assert.equal(expected, world:find("torch"))
      expected:destroy()
    end
    assert.is_nil(world:find("torch"))
  end)

  it("are listed oldest first, though a newer takes an older's place", function()
    local effect, names = mote.effect {}, {}
    local doomed = world:spawn(effect, { name = "a" })
    world:spawn(effect, { name = "b" })
    doomed:destroy()
    world:spawn(effect, { name = "c" })
    for index, fx in ipairs(world:instances()) do
      names[index] = fx.name
    end
    assert.same({ "b", "c" }, names)
  end)

  it("stay when they finish, unless they were spawned `once`", function()
    local stays = game:spawn("puff.lua", Game.effect(PUFF))
    world:spawn(game.folder:path("puff.lua"), { once = true })
    game:run(0.4)
    assert.equal(2, world:stats().instances)
    game:run(0.4)
    assert.equal(1, world:stats().instances)
    assert.equal(stays, world:instances()[1])
  end)

  it("hear on_finish before `once` destroys them", function()
    local fx = game:spawn(
      "puff.lua",
      Game.effect(PUFF .. ", on_finish = function(fx) fx.state.at = fx:time() end"),
      { once = true }
    )
    game:run(1)
    assert.near(0.55, fx.state.at, 0.06)
    assert.same({}, world:instances())
  end)

  it("let what a one-shot spawned finish in its own time", function()
    game:write("puff.lua", Game.effect(PUFF))
    game:spawn("boom.lua", Game.effect('on_start = function(fx) fx.world:spawn("puff.lua") end'), { once = true })
    game:run(0.4)
    assert.equal(3, world:instances()[1]:emitter(1):count())
    game:run(0.4)
    assert.same({}, world:instances())
  end)

  it("that are `once` wait for a sleeping task, and for what it emits", function()
    local text = [[emitters = { { lifetime = 0.3 } },
      on_start = function(fx) fx:task(function() mote.wait(0.5); fx:emitter(1):emit(7) end) end]]
    local fx = game:spawn("late.lua", Game.effect(text), { once = true })
    game:run(0.6)
    assert.equal(7, fx:emitter(1):count())
    game:run(0.4)
    assert.same({}, world:instances())
  end)

  it("that are `once` end when their tasks' next wakes give no birth", function()
    local text = [[on_start = function(fx)
      for _, seconds in ipairs { 0, 0.2, 0.5, math.huge } do
        fx:task(function() while true do mote.wait(seconds) end end)
      end
    end]]
    game:spawn("idle.lua", Game.effect(text), { once = true })
    world:advance(0.45)
    assert.equal(1, #world:instances())
    world:advance(0.1)
    assert.same({}, world:instances())
  end)

  it("that are `once` go on while their tasks spawn effects, whose own tasks get their next wake", function()
    local late = [[emitters = { { lifetime = 0.5 } },
      on_start = function(fx) fx:task(function() while true do mote.wait(1); fx:emitter(1):emit(5) end end) end]]
    game:write("late.lua", Game.effect(late))
    local text = [[on_start = function(fx)
      fx:task(function() for _ = 1, 3 do mote.wait(0.2); fx.world:spawn("late.lua") end end)
    end]]
    game:spawn("launcher.lua", Game.effect(text), { once = true })
    game:run(1.65)
    world:sync()
    assert.equal(15, world:stats().particles)
    game:run(0.6)
    assert.same({}, world:instances())
  end)

  it("that are `once` take with them all that any of their hooks made", function()
    game:write("stream.lua", Game.emitter("rate = 100, lifetime = 0.5"))
    game:write("mark.lua", Game.emitter("bursts = { { count = 1 } }, lifetime = math.huge"))
    local text = [[emitters = { { bursts = { { count = 1 } }, lifetime = 0.2, on_birth = { event = "hit" } } },
      on_start = function(fx)
        fx.world:spawn("stream.lua", { name = "stream" })
        fx:on("hit", function() fx.world:node { name = "left" } end)
      end,
      on_update = function(fx) fx.state.mark = fx.state.mark or fx.world:spawn("mark.lua", { name = "left" }) end,
      on_event = function(fx) fx:task(function() mote.wait(); fx.world:light { kind = "point", name = "left" } end) end]]
    game:spawn("hit.lua", Game.effect(text), { once = true })
    game:run(0.4)
    assert.is_nil(world:find("left"))
    assert.near(22, world:find("stream"):emitter(1):count(), 4)
    game:run(0.5)
    assert.same({ {}, {} }, { world:instances(), world:errors() })
  end)

  it("are found through a link and `..`, whatever was loaded first", function()
    world:preload(game:write("game/spark.lua", Game.emitter("bursts = { { count = 1 } }")))
    game:write("pack/spark.lua", Game.emitter("bursts = { { count = 50 } }"))
    game:write("pack/fx/boom.lua", "")
    assert(os.execute(("ln -s '%s' '%s'"):format(game.folder:path("pack/fx"), game.folder:path("game/fx"))))
    local fx = world:spawn(game.folder:path("game/fx/../spark.lua"))
    game:run(0.1)
    assert.equal(50, fx:emitter(1):count())
  end)

  it("compile nothing and read no file after a preload", function()
    local path = game:write("fire.lua", Game.emitter('rate = 100, blend = "add"'))
    game:middle()
    local compiles = world:stats().shader_compiles
    world:preload(path)
    assert.is_true(world:stats().shader_compiles > compiles)
    compiles = world:stats().shader_compiles
    assert(os.remove(path))
    for _ = 1, 2 do
      local fx = world:spawn(path)
      game:run(0.1)
      game:middle()
      fx:destroy()
    end
    assert.equal(compiles, world:stats().shader_compiles)
  end)

  it("give back the params that they were given", function()
    local fx = world:spawn(mote.effect { params = { heat = 1, wind = { 1, 2, 3 }, tint = "#ff0000" } })
    fx:set("heat", 0.1)
    fx:set("wind", { 4, 5 })
    fx:set("tint", { 0, 0.5, 1 })
    assert.equal(0.1, fx:get("heat"))
    assert.equal(mote.vec3(4, 5, 0), fx:get("wind"))
    assert.equal(mote.color(0, 0.5, 1, 1), fx:get("tint"))
  end)
end)
