local Game = require("spec.support.game")
local test_worlds = require("spec.support.test_worlds")

describe("an endless loop is stopped at its line, and the effect runs on:", function()
  local STEADY = "emitters = { { rate = 10, lifetime = 9 } },\n"
  local game, fx
  before_each(function()
    game = Game.new()
    fx = game:spawn("fire.lua", Game.effect(STEADY))
    test_worlds.shorten_time_limit()
  end)

  local function check()
    game:run(1)
    game:assert_error("fire.lua", "endless loop")
    assert.equal(10, fx:emitter(1):count())
  end

  for name, loop in pairs {
    ["while loading"] = "while true do end",
    ["around pcall"] = "while true do pcall(function() while true do end end) end",
    ["in a coroutine"] = "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
    ["in an xpcall's handler"] = "local function spin() while true do end end xpcall(spin, spin)",
  } do
    it(name, function()
      game:save("fire.lua", "\n" .. loop .. " -- here")
      check()
    end)
  end

  it("in on_start, around tasks that end at once", function()
    game:save("fire.lua", Game.effect(STEADY .. "on_start = function(fx) while true do fx:task(type) end end -- here"))
    check()
  end)

  it("in a task that forgets to wait", function()
    local task = "fx:task(function() mote.wait(0.1)\nwhile true do fx:time() end -- here\nend)"
    game:edit("fire.lua", Game.effect(STEADY .. "on_start = function(fx) " .. task .. " end"))
    check()
  end)

  it("in the on_update of a crowd, of which only two try it, until it is mended", function()
    for _ = 1, 20 do
      game.world:spawn(game.folder:path("fire.lua"))
    end
    local hook = STEADY .. "on_update = function(fx) fx.state.tries = (fx.state.tries or 0) + 1\n%s -- here\nend"
    local function tries()
      local sum = 0
      for _, each in ipairs(game.world:instances()) do
        sum = sum + (each.state.tries or 0)
      end
      return sum
    end
    game:edit("fire.lua", Game.effect(hook:format("repeat until false")))
    check()
    assert.equal(2, tries())
    game:edit("fire.lua", Game.effect(hook:format("")))
    game.world:update(0.1)
    assert.equal(2 + 21, tries())
  end)
end)

describe("the usual time limit #slow", function()
  it("stops an endless loop too", function()
    local game = Game.new()
    game:spawn("fire.lua", Game.effect("emitters = {}"))
    game:save("fire.lua", "while true do end -- here")
    game:run(1)
    game:assert_error("fire.lua", "endless loop")
  end)
end)
