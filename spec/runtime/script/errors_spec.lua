local Game = require("spec.support.game")
local mote = require("mote")

describe("errors()", function()
  local game
  before_each(function()
    game = Game.new()
  end)

  it("holds a broken save, announced once, until the file loads cleanly", function()
    local good = Game.emitter("rate = 10")
    game:spawn("fire.lua", good)
    game:save("fire.lua", "\nlocal x = = 1 -- here")
    game:run(0.1)
    assert.equal(0, game.world:reload())
    game:assert_error("fire.lua", "unexpected symbol")
    assert.same(game.world:errors(), game.announced)
    game:edit("fire.lua", good)
  end)

  it("holds only the latest of a file's broken saves", function()
    game:spawn("fire.lua", Game.effect(""))
    game:save("fire.lua", "error 'first'")
    game:save("fire.lua", "\n\nerror 'second' -- here")
    game:assert_error("fire.lua", "second")
    assert.equal(2, #game.announced)
  end)

  it("keeps one file's error when another is mended", function()
    game:spawn("a.lua", Game.effect("on_start = function() error 'in a' end -- here"))
    game:spawn("b.lua", Game.effect("on_start = function() error 'in b' end"))
    game:save("b.lua", Game.effect(""))
    game:assert_error("a.lua", "in a")
  end)

  it("counts a hook that fails in every frame and instance once, and the particles go on", function()
    local text = "emitters = { { rate = 10, lifetime = 9 } },\non_update = function(fx) return fx.state.x.y end -- here"
    local fx = game:spawn("fire.lua", Game.effect(text))
    game.world:spawn(game.folder:path("fire.lua"))
    game:run(1)
    game:assert_error("fire.lua", "attempt to index a nil value")
    assert.equal(1, #game.announced)
    assert.equal(10, fx:emitter(1):count())
  end)

  for name, case in pairs {
    ["a table"] = { "error {}", "a table" },
    ["nil"] = { "error()", "nil" },
    ["a message with no place"] = { "error('100% plain', 0)", "100% plain" },
    ["a message that looks like a place"] = { "error('due at 12:30: late', 0)", "due at 12:30: late" },
    ["a wrong call"] = { "fx:set_position 'up'", "must be a vector" },
    ["a wrong call in a return"] = { "return fx:emitter 'smoke'", 'no emitter "smoke"' },
    ["a stack overflow"] = { "local function f() return 1 + f() end f()", "stack overflow" },
  } do
    it("gives the line of a hook that raises " .. name, function()
      game:spawn("fire.lua", Game.effect("on_start = function(fx)\n" .. case[1] .. " -- here\nend"))
      game:assert_error("fire.lua", case[2])
    end)

    it("gives the line of a task that raises " .. name, function()
      local task = "fx:task(function() mote.wait()\n" .. case[1] .. " -- here\nend)"
      game:spawn("fire.lua", Game.effect("on_start = function(fx) " .. task .. " end"))
      game:run(0.1)
      game:assert_error("fire.lua", case[2])
    end)
  end

  it("names the module in which a hook failed, until that module is mended", function()
    game:write("helper.lua", "return function()\nerror 'oops' -- here\nend")
    game:spawn("fire.lua", Game.effect('on_update = require "helper"'))
    game:run(0.1)
    game:assert_error("helper.lua", "oops")
    game:edit("helper.lua", "return function() end")
  end)

  it("is the caller's own list", function()
    game:spawn("fire.lua", Game.effect("on_start = function() error 'oops' end -- here"))
    game.world:errors()[1].message = "changed"
    game:assert_error("fire.lua", "oops")
  end)

  it("leaves out a file that does not load in spawn, which raises", function()
    local path = game:write("fire.lua", "\nreturn return")
    assert.same({ false, path .. ":2: unexpected symbol near 'return'" }, { pcall(game.world.spawn, game.world, path) })
    assert.same({}, game.world:errors())
    assert.equal(0, game:save("fire.lua", Game.effect("")))
    assert.equal(0, game.world:spawn(path):time())
  end)

  it("lets on_error destroy the world", function()
    local world
    world = mote.world {
      on_error = function()
        world:destroy()
      end,
    }
    world:spawn(game:write("a.lua", Game.effect("")))
    world:spawn(game:write("b.lua", Game.effect("")))
    game:write("a.lua", "broken")
    game:write("b.lua", "broken")
    assert.equal(0, world:reload())
  end)
end)
