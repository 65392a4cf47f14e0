local Game = require("spec.support.game")
local Modded = require("spec.support.modded")

local PAIR = Game.effect("max_instances = 2, emitters = { { rate = 10, lifetime = 99 } }")

describe("max_instances", function()
  local game, world
  before_each(function()
    game = Modded.new()
    world = game.world
    game:write("base/pair.lua", PAIR)
  end)

  local function rates(...)
    local list = {}
    for index, fx in ipairs { ... } do
      list[index] = game:rate_of(fx)
    end
    return list
  end

  it("stops the oldest for one more, and its particles live on", function()
    local a, b = world:spawn("base:pair"), world:spawn("base:pair")
    game:run(1)
    local c = world:spawn("base:pair")
    assert.same({ 0, 10, 10 }, rates(a, b, c))
    assert.equal(10, a:emitter(1):count())
    a:restart()
    assert.same({ 10, 0, 10 }, rates(a, b, c))
  end)

  it("counts an instance's age from its last restart, also after a restore", function()
    for _, name in ipairs { "a", "b", "c" } do
      world:spawn("base:pair", { name = name })
    end
    world:find("a"):restart()
    world:restore(world:save())
    world:find("b"):restart()
    assert.same({ 10, 10, 0 }, rates(world:find("a"), world:find("b"), world:find("c")))
  end)

  it("holds when a seek starts one that was stopped", function()
    local a, b, c = world:spawn("base:pair"), world:spawn("base:pair"), world:spawn("base:pair")
    a:seek(1)
    assert.same({ 10, 0, 10 }, rates(a, b, c))
  end)

  it("does not count those that are stopped or have finished", function()
    local path = game:write("short.lua", Game.effect("max_instances = 2, emitters = { { rate = 10, duration = 9 } }"))
    local a = world:spawn(path)
    a:pause()
    world:spawn(path):stop()
    world:spawn(path)
    world:advance(11)
    world:spawn(path)
    assert.is_false(a:finished())
  end)

  it("counts a nested one from its start, and holds after a restore", function()
    world:spawn("base:pair", { name = "a" })
    world:spawn("base:pair", { name = "b" })
    game:spawn("late.lua", Game.effect('effects = { { effect = "base/pair.lua", delay = 1.5 } }'))
    world:restore(world:save())
    assert.same({ 10 }, rates(world:find("a")))
    game:run(1)
    assert.same({ 0, 10 }, rates(world:find("a"), world:find("b")))
  end)

  it("lets no mod stop the game's, by spawning or by a patch", function()
    local a = world:spawn("base:pair")
    game:on_load(
      "m",
      [[mod:patch("base:pair", function(def) def.max_instances = 1 end)
      for index = 1, 3 do mod.world:spawn("base:pair", { name = "m" .. index }) end]]
    )
    game:load_all()
    assert.same({ 10, 10, 0, 10 }, rates(a, world:spawn("base:pair"), world:find("m1"), world:find("m2")))
  end)

  it("must be 1 or more", function()
    assert.error_matches(function()
      game:spawn("none.lua", Game.effect("max_instances = 0"))
    end, "max_instances must be at least 1")
  end)
end)

describe("an essential emitter", function()
  it("keeps its rate, its bursts and its parents at any quality", function()
    local game, counts = Game.new(), {}
    local STREAM = "rate = 60, bursts = { { count = 40 } }, lifetime = 9"
    local text = ([[emitters = { { S }, { S, essential = true }, { S, stateless = true },
      { S, stateless = true, essential = true }, { S, on_birth = { emit = "child" } },
      { name = "child", lifetime = 9, essential = true } }]]):gsub("S", STREAM)
    game.world:set_quality(0.25)
    local fx = game:spawn("a.lua", Game.effect(text))
    game:run(1)
    for index, emitter in ipairs(fx:emitters()) do
      counts[index] = emitter:count()
    end
    assert.same({ 25, 100, 25, 100, 100, 100 }, counts)
  end)
end)
