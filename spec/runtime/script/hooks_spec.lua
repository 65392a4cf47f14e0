local Game = require("spec.support.game")
local mote = require("mote")

local BURST = { bursts = { { count = 3 } }, lifetime = 0.2 }

describe("an effect's hooks", function()
  local game, world
  before_each(function()
    game = Game.new()
    world = game.world
  end)
  after_each(function()
    assert.same({}, game.announced)
  end)

  it("start within spawn, with the instance's params, world and own state", function()
    local effect = mote.effect {
      params = { heat = 1 },
      on_start = function(fx)
        fx.state.heat, fx.state.world = fx:get("heat"), fx.world
      end,
    }
    local a, b = world:spawn(effect, { params = { heat = 5 } }), world:spawn(effect)
    assert.same({ 5, 1 }, { a.state.heat, b.state.heat })
    assert.equal(world, a.state.world)
  end)

  local function timed()
    return world:spawn(mote.effect {
      on_start = function(fx)
        fx.state.seconds, fx.state.starts = 0, (fx.state.starts or 0) + 1
      end,
      on_update = function(fx, dt)
        fx.state.seconds = fx.state.seconds + dt
      end,
    })
  end

  it("update on the instance's own time", function()
    local plain, slowed, paused = timed(), timed(), timed()
    slowed:set_time_scale(0.25)
    paused:pause()
    world:set_time_scale(2)
    game:run(1)
    world:pause()
    game:run(1)
    assert.near(2, plain.state.seconds, 1e-9)
    assert.near(0.5, slowed.state.seconds, 1e-9)
    assert.equal(0, paused.state.seconds)
  end)

  it("see all of an advance, and max_dt of a long update", function()
    local fx = timed()
    world:advance(3)
    world:update(60)
    assert.near(3.25, fx.state.seconds, 1e-9)
  end)

  it("start again on restart, and do not run in a seek", function()
    local fx = timed()
    fx:seek(1)
    assert.same({ seconds = 0, starts = 1 }, fx.state)
    fx:restart()
    assert.equal(2, fx.state.starts)
  end)

  it("hear of each finish once", function()
    local finishes = 0
    local fx = world:spawn(mote.effect {
      emitters = { BURST },
      on_finish = function()
        finishes = finishes + 1
      end,
    })
    game:run(0.1)
    assert.equal(0, finishes)
    game:run(1)
    assert.equal(1, finishes)
    fx:emitter(1):emit(1)
    game:run(1)
    assert.equal(2, finishes)
  end)

  it("hear of a finish that comes within one update of the birth", function()
    local finishes = 0
    local fx = world:spawn(mote.effect {
      emitters = { { lifetime = 0.01 } },
      on_finish = function()
        finishes = finishes + 1
      end,
    })
    game:run(0.5)
    finishes = 0
    fx:emitter(1):emit(1)
    game:run(1, 10)
    assert.equal(1, finishes)
  end)

  it("run on when the handle is collected", function()
    timed()
    collectgarbage()
    game:run(0.5)
    assert.near(0.5, world:instances()[1].state.seconds, 1e-9)
  end)

  it("cannot move time", function()
    game:spawn("fire.lua", Game.effect("on_update = function(fx) fx.world:update(1) end -- here"))
    game:run(0.1)
    game:assert_error("fire.lua", "time cannot be moved from a hook")
    game.announced = {}
  end)

  it("cannot spawn their own effect without end", function()
    game:spawn("fire.lua", Game.effect('on_start = function(fx) fx.world:spawn("fire.lua") end -- here'))
    game:assert_error("fire.lua", "does an effect spawn itself?")
    game.announced = {}
  end)
end)
