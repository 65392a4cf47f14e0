local Game = require("spec.support.game")
local mote = require("mote")

local function stream(rate, params)
  return ("params = { %s }, emitters = { { name = 's', rate = %d, lifetime = 99 } }"):format(params or "heat = 1", rate)
end

local function owner(entries, more)
  return Game.effect(("effects = { %s\n}, %s"):format(entries, more or ""))
end

local A = '{ effect = "part.lua", name = "a" }'

describe("a nested effect in a reload", function()
  local game, fx
  before_each(function()
    game = Game.new()
    game:write("part.lua", Game.effect(stream(10)))
    fx = game:spawn("owner.lua", owner(A))
    game:run(1)
  end)

  local function count(name)
    return fx:effect(name or "a"):emitter(1):count()
  end

  it("keeps its particles when its own file changes", function()
    game:edit("part.lua", Game.effect(stream(100)))
    game:run(1)
    assert.equal(110, count())
  end)

  it("keeps them when its entry changes, and what a script has set is left alone", function()
    fx:effect("a"):set_position { 0, 9, 0 }
    game:edit("owner.lua", owner('{ effect = "part.lua", name = "a", params = { heat = 5 } }'))
    assert.same({ 10, 5, mote.vec3(0, 9, 0) }, { count(), fx:effect("a"):get("heat"), fx:effect("a"):position() })
    game:edit("owner.lua", owner('{ effect = "part.lua", name = "a", position = { 2, 0, 0 } }'))
    assert.same({ 10, 1, mote.vec3(2, 0, 0) }, { count(), fx:effect("a"):get("heat"), fx:effect("a"):position() })
  end)

  it("comes, changes its file and goes with its entry", function()
    game:write("other.lua", Game.effect(stream(20)))
    game:edit(
      "owner.lua",
      owner('{ effect = "other.lua", name = "a" }, { effect = "part.lua", name = "b", delay = 1.5 }')
    )
    game:run(1)
    assert.same({ 20, 5, 2 }, { count("a"), count("b"), #fx:effects() })
    game:edit("owner.lua", Game.effect(""))
    assert.equal(1, game.world:stats().instances)
  end)

  it("does not start if its owner has been stopped", function()
    fx:stop()
    game:edit("owner.lua", owner(A .. ', { effect = "part.lua", name = "b" }'))
    game:run(1)
    assert.equal(0, count("b"))
  end)

  it("is taken up by a watcher, with a file that is new to the world", function()
    game = Game.new { watch = true }
    fx = game:spawn("owner.lua", owner(""))
    game:write("part.lua", Game.effect(stream(10)))
    game:write("owner.lua", owner(A))
    for _ = 1, 1000 do
      if not fx:effect("a") then game.world:update(0) end
    end
    game:run(1)
    assert.equal(10, count())
  end)

  it("stays destroyed", function()
    fx:effect("a"):destroy()
    game:edit("owner.lua", owner(A, "params = { x = 1 }"))
    assert.same({}, fx:effects())
  end)

  it("keeps its particles if it is written in its owner's file, at any depth", function()
    local function version(rate)
      local inner = ('{ name = "b", effect = mote.effect { %s } }'):format(stream(rate))
      return owner(('{ name = "a", effect = mote.effect { effects = { %s } } }'):format(inner))
    end
    game:edit("owner.lua", version(10))
    game:run(1)
    game:edit("owner.lua", version(100))
    game:run(1)
    assert.equal(110, fx:effect("a"):effect("b"):emitter(1):count())
    game:edit("owner.lua", Game.effect(""))
    assert.equal(2, #game.world._core:list_effects())
  end)

  it("is there for the new on_start, and is taken back if that fails", function()
    local entries =
      '{ effect = "part.lua", name = "a", position = { 3, 0, 0 }, params = { heat = 2 } }, { effect = "part.lua", name = "b" }'
    game:save(
      "owner.lua",
      owner(entries, 'on_start = function(fx) fx:effect("b"):set("heat", 4)\nerror("no") -- here\nend')
    )
    game:assert_error("owner.lua", "no")
    assert.same({ 1, 1, mote.vec3(0, 0, 0) }, { #fx:effects(), fx:effect("a"):get("heat"), fx:effect("a"):position() })
    game:edit("owner.lua", owner(entries, 'on_start = function(fx) fx:effect("b"):set("heat", 4) end'))
    assert.same({ 2, 4 }, { fx:effect("a"):get("heat"), fx:effect("b"):get("heat") })
  end)

  it("plays on if a save makes it contain its owner", function()
    game:save("part.lua", owner('\n{ effect = "owner.lua" } -- here', stream(100)))
    game:assert_error("part.lua", "part.lua contains owner.lua contains part.lua")
    game:run(1)
    assert.equal(20, count())
  end)

  it("takes a new param when both files are saved, in either order", function()
    game:save("owner.lua", owner('\n{ effect = "part.lua", name = "a", params = { wind = 3 } } -- here'))
    game:assert_error("owner.lua", 'no param "wind"')
    game:save("part.lua", Game.effect(stream(10, "wind = 0")))
    assert.same({ {}, 3 }, { game.world:errors(), fx:effect("a"):get("wind") })

    game:save("part.lua", Game.effect(stream(10, "rain = 0")))
    game:assert_error("owner.lua", 'no param "wind"')
    game:edit("owner.lua", owner('{ effect = "part.lua", name = "a", params = { rain = 2 } }'))
    assert.same({ 2, 10 }, { fx:effect("a"):get("rain"), count() })
  end)

  it("starts once a file that was missing is written", function()
    game:save("owner.lua", owner(A .. ',\n{ effect = "new.lua", name = "b" } -- here'))
    game:assert_error("owner.lua", "cannot be read")
    game:edit("new.lua", Game.effect(stream(20)))
    game:run(1)
    assert.equal(20, count("b"))
  end)
end)
