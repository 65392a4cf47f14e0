local Game = require("spec.support.game")

describe("a reload", function()
  local game
  before_each(function()
    game = Game.new()
  end)

  it("does nothing when no file has changed, or one is saved as it was", function()
    local text = Game.effect("on_start = function(fx) fx.state.starts = (fx.state.starts or 0) + 1 end")
    local fx = game:spawn("fire.lua", text)
    assert.equal(0, game.world:reload())
    assert.equal(0, game:save("fire.lua", text))
    assert.equal(1, fx.state.starts)
  end)

  it("counts files, and names each to the world's on_reload", function()
    local named = {}
    game = Game.new {
      on_reload = function(path)
        named[#named + 1] = path
      end,
    }
    game:spawn("a.lua", Game.emitter("rate = 1"))
    game.world:spawn(game.folder:path("a.lua"))
    game:spawn("b.lua", Game.emitter("rate = 1"))
    game:spawn("c.lua", Game.emitter("rate = 1"))
    game:write("a.lua", Game.emitter("rate = 2"))
    assert.equal(2, game:save("b.lua", Game.emitter("rate = 2")))
    assert.same({ game.folder:path("a.lua"), game.folder:path("b.lua") }, named)
  end)

  it("leaves the living and the clock exactly as they were", function()
    local fields = "rate = 100, lifetime = 5, speed = mote.range(1, 2), spread = 1, "
    local fx = game:spawn("fire.lua", Game.emitter(fields))
    game:run(1)
    local before = fx:emitter(1):particles()
    game:edit("fire.lua", Game.emitter(fields .. 'color = "#ff0000", blend = "add", sprite = "disc"'))
    assert.equal(100, #before)
    assert.same(before, fx:emitter(1):particles())
    assert.near(1, fx:time(), 1e-9)
  end)

  it("keeps a slow rate's rhythm, and does not repeat a burst or a prewarm", function()
    local fields = "rate = 1, lifetime = math.huge, prewarm = 2, bursts = { { time = 2.1, count = 10 } }, size = "
    local fx = game:spawn("fire.lua", Game.emitter(fields .. 0))
    for save = 1, 7 do
      game:run(0.5)
      game:edit("fire.lua", Game.emitter(fields .. save))
    end
    assert.equal(10 + 5, fx:emitter(1):count())
  end)

  it("keeps an instance and an emitter on their nodes", function()
    local emitters = 'emitters = { { name = "a", lifetime = %d }, { name = "b" } }'
    local ship, wing = game.world:node(), game.world:node()
    local fx = game:spawn("fire.lua", Game.effect(emitters:format(1)), { node = ship })
    local a, b = fx:emitter("a"), fx:emitter("b")
    b:attach(wing)
    game:edit("fire.lua", Game.effect(emitters:format(2)))
    ship:teleport { 5, 0, 0 }
    wing:teleport { -7, 0, 0 }
    a:emit(1)
    b:emit(1)
    game:run(0.1)
    assert.near(5, a:particles()[1].position.x, 1e-4)
    assert.near(-7, b:particles()[1].position.x, 1e-4)
  end)

  it("keeps a bound node when the forces around it change", function()
    local mote = require("mote")
    local turned = game.world:node { rotation = mote.rotation({ 0, 0, 1 }, math.pi / 2) }
    local fields = Game.SQUARE .. 'forces = { %s mote.force.gravity { 2, 0, 0, node = "fan" } }'
    local fx = game:spawn("fire.lua", Game.emitter(fields:format("")), { nodes = { fan = turned } })
    game:edit("fire.lua", Game.emitter(fields:format('mote.force.gravity { 0, 0, 0, node = "other" },')))
    game:run(1)
    assert.near(2, fx:emitter(1):particles()[1].velocity.y, 1e-3)
  end)

  it("keeps params that were set, and gives the rest their new defaults", function()
    local fx = game:spawn("fire.lua", Game.effect("params = { b = 1, c = 1, d = 1, gone = 1 }"), { params = { b = 7 } })
    fx:set("c", 8)
    game:edit("fire.lua", Game.effect("params = { a = 2, b = 2, c = 2, d = 2 }"))
    assert.same({ 2, 7, 8, 2 }, { fx:get("a"), fx:get("b"), fx:get("c"), fx:get("d") })
    assert.error_matches(function()
      fx:get("gone")
    end, 'no param "gone"')
  end)

  it("drops a set value when its param becomes another kind", function()
    local fx = game:spawn("fire.lua", Game.effect("params = { tint = 1 }"), { params = { tint = 0.5 } })
    game:edit("fire.lua", Game.effect('params = { tint = "#00ff00" }'))
    assert.equal(require("mote").color(0, 1, 0), fx:get("tint"))
  end)

  it("keeps a rate, a force and a switch that were set", function()
    local emitters = 'emitters = { { name = "a", rate = %d, lifetime = 9 }, { name = "b", rate = 50 } }'
    local fx = game:spawn("fire.lua", Game.effect(emitters:format(1)))
    fx:emitter("a"):set_rate(10)
    fx:emitter("a"):set_force { 3, 0, 0 }
    fx:emitter("b"):set_active(false)
    game:edit("fire.lua", Game.effect(emitters:format(2)))
    game:run(1)
    assert.same({ 10, 0 }, { fx:emitter("a"):count(), fx:emitter("b"):count() })
    assert.near(3 * 0.9, fx:emitter("a"):particles()[1].velocity.x, 1e-3)
  end)

  it("keeps an instance paused, stopped, hidden or slowed", function()
    local fields = Game.SQUARE .. "rate = "
    local path = game:write("fire.lua", Game.emitter(fields .. 1))
    local paused, stopped, slowed = game.world:spawn(path), game.world:spawn(path), game.world:spawn(path)
    paused:pause()
    stopped:stop()
    slowed:set_time_scale(0.5)
    slowed:set_visible(false)
    game:edit("fire.lua", Game.emitter(fields .. 10))
    game:run(1)
    assert.same({ 0, 0, 6 }, { paused:time(), stopped:emitter(1):count(), slowed:emitter(1):count() })
    assert.same({ 0, 0, 0 }, game:middle())
  end)

  it("keeps an emit that has not been born yet", function()
    local fx = game:spawn("fire.lua", Game.emitter("lifetime = 1"))
    fx:emitter(1):emit(12)
    game:edit("fire.lua", Game.emitter("lifetime = 2"))
    game:run(0.1)
    assert.equal(12, fx:emitter(1):count())
  end)

  it("wakes an instance that had finished", function()
    local fx = game:spawn("fire.lua", Game.emitter("rate = 0"))
    game:run(0.5)
    assert.is_true(fx:finished())
    game:edit("fire.lua", Game.emitter("rate = 10"))
    game:run(0.5)
    assert.equal(5, fx:emitter(1):count())
  end)

  it("reaches a preloaded effect, and every spelling of its path", function()
    game:write("sub/other.lua", "")
    game.world:preload(game:write("fire.lua", Game.effect("params = { v = 1 }")))
    game:edit("fire.lua", Game.effect("params = { v = 2 }"))
    local fx = game.world:spawn(game.folder:path("./sub/../fire.lua"))
    assert.equal(2, fx:get("v"))
    game:edit("fire.lua", Game.effect("params = { v = 3 }"))
    assert.equal(3, fx:get("v"))
  end)
end)
