local Game = require("spec.support.game")
local mote = require("mote")

describe("a task", function()
  local game, fx, ticks
  before_each(function()
    game = Game.new()
    fx, ticks = game.world:spawn(mote.effect {}), 0
  end)

  local function ticker(seconds)
    return fx:task(function()
      while true do
        mote.wait(seconds)
        ticks = ticks + 1
      end
    end)
  end

  it("runs at once up to its first wait, with the instance and its arguments", function()
    local seen
    fx:task(function(owner, word)
      seen = { owner == fx, word }
      mote.wait(1)
      seen = nil
    end, "hello")
    assert.same({ true, "hello" }, seen)
  end)

  for _, hertz in ipairs { 7, 60, 144 } do
    it(("keeps time at %d Hz"):format(hertz), function()
      ticker(0.1)
      game:run(3, hertz)
      assert.equal(30, ticks)
    end)
  end

  it("keeps time through an advance, and wakes when it asked to", function()
    local woke
    ticker(2)
    fx:task(function()
      mote.wait(12.3)
      woke = fx:time()
    end)
    game.world:advance(60)
    assert.equal(30, ticks)
    assert.near(12.3, woke, 1 / 60)
  end)

  it("waits for the next update, given no time", function()
    ticker()
    game:run(1, 20)
    assert.equal(20, ticks)
  end)

  it("follows its instance's pause and time scale", function()
    ticker(0.1)
    fx:pause()
    game:run(1)
    fx:resume()
    fx:set_time_scale(0.5)
    game:run(1)
    assert.equal(5, ticks)
  end)

  it("ends when it is cancelled, however often", function()
    local task = ticker(0.1)
    game:run(0.25)
    task:cancel()
    task:cancel()
    game:run(1)
    assert.equal(2, ticks)
  end)

  it("may cancel itself, and one that is due in the same update", function()
    local first, second
    first = fx:task(function()
      mote.wait(0.1)
      first:cancel()
      second:cancel()
      mote.wait(0.1)
      ticks = ticks + 1
    end)
    second = ticker(0.1)
    game:run(1)
    assert.equal(0, ticks)
    assert.same({}, game.announced)
  end)

  it("ends with its instance", function()
    ticker(0.1)
    fx:destroy()
    game:run(1)
    assert.equal(0, ticks)
  end)

  it("fails alone", function()
    fx:task(function()
      mote.wait(0.1)
      error("oops")
    end)
    ticker(0.1)
    game:run(1)
    assert.same({ 10, 1 }, { ticks, #game.announced })
  end)

  it("wakes a finished instance with an emit", function()
    local text = "on_start = function(fx) fx:task(function() mote.wait(1); fx:emitter(1):emit(150) end) end"
    local waker = game:spawn("fire.lua", Game.effect("emitters = { {} }, " .. text))
    game:run(0.9)
    assert.is_true(waker:finished())
    game:run(0.2)
    assert.equal(150, waker:emitter(1):count())
  end)

  it("is the only place for mote.wait, even when it is what set a hook off", function()
    assert.error_matches(mote.wait, "works only in a task")
    local path = game:write("fire.lua", Game.effect("on_start = function() mote.wait(1) end -- here"))
    fx:task(function()
      game.world:spawn(path)
    end)
    game:assert_error("fire.lua", "works only in a task")
  end)
end)
