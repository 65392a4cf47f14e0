local Game = require("spec.support.game")

describe("emitters in a reload", function()
  local EMITTERS = {
    a = '{ name = "a", bursts = { { count = 3 } }, lifetime = 9, size = 1, sprite = "square", color = "#ff0000" }',
    b = '{ name = "b", bursts = { { count = 5 } }, lifetime = 9, size = 1, sprite = "square", color = "#0000ff" }',
    c = '{ name = "c", rate = 10, lifetime = 9 }',
    u = "{ bursts = { { count = 7 } }, lifetime = 9 }",
  }
  local function effect(letters)
    return Game.effect("emitters = { " .. letters:gsub("%a", EMITTERS) .. " }")
  end

  local game, fx
  before_each(function()
    game = Game.new()
    fx = game:spawn("fire.lua", effect("a, b"))
    game:run(1)
  end)

  it("keep their particles and handles when they are reordered, and draw in the new order", function()
    local first = fx:emitter(1)
    assert.same({ 0, 0, 255 }, game:middle())
    game:edit("fire.lua", effect("b, a"))
    assert.same({ 3, 5, 3 }, { first:count(), fx:emitter(1):count(), fx:emitter("a"):count() })
    assert.same({ 255, 0, 0 }, game:middle())
  end)

  it("start empty when they are added", function()
    game:edit("fire.lua", effect("c, a, b"))
    game:run(0.5)
    assert.same({ 5, 3, 5 }, { fx:emitter("c"):count(), fx:emitter("a"):count(), fx:emitter("b"):count() })
    assert.near(1.5, fx:emitter("a"):particles()[1].age, 1e-4)
  end)

  it("take their particles with them when they are removed, and their handles say so", function()
    local removed = fx:emitter("b")
    game:edit("fire.lua", effect("a"))
    assert.same({ 255, 0, 0 }, game:middle())
    assert.error_matches(function()
      removed:emit(1)
    end, 'emitter "b" was removed by a reload')
    game:edit("fire.lua", effect("b, a"))
    game:run(0.1)
    assert.near(0.1, removed:particles()[1].age, 1e-4)
  end)

  it("may all be removed, and come back", function()
    game:edit("fire.lua", effect(""))
    game:run(0.1)
    assert.is_true(fx:finished())
    game:edit("fire.lua", effect("a"))
    game:run(0.1)
    assert.equal(3, fx:emitter("a"):count())
  end)

  it("are matched by their order among the nameless, if they have no name", function()
    game:edit("fire.lua", effect("u, a"))
    game:run(1)
    game:edit("fire.lua", effect("a, b, u"))
    assert.near(1, fx:emitter(3):particles()[7].age, 1e-4)
  end)
end)
