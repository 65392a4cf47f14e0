local Game = require("spec.support.game")

local function family(parent, child)
  local form = 'emitters = { { name = "parent", bursts = { { count = 100 } }, lifetime = 0.5, %s\n}, %s }'
  return Game.effect(form:format(parent, child or '{ name = "child", lifetime = 100 }'))
end

describe("a reload of children", function()
  local game

  before_each(function()
    game = Game.new()
  end)

  it("gives the living the actions that it adds", function()
    local fx = game:spawn("family.lua", family(""))
    game:run(0.25)
    game:edit("family.lua", family('on_birth = { emit = "child" }, on_death = { emit = "child", count = 3 }'))
    game:run(0.5)
    assert.equal(300, fx:emitter("child"):count())
  end)

  it("compiles nothing for a new count, chance or event name", function()
    local ACTION = 'on_death = { emit = "child", count = %d, chance = %g, event = "%s" }'
    local fx = game:spawn("family.lua", family(ACTION:format(1, 0.5, "one")))
    game:run(0.25)
    local before = game.world:stats()
    game:edit("family.lua", family(ACTION:format(7, 1, "two")))
    game:run(0.5)
    local after = game.world:stats()
    assert.equal(before.shader_compiles, after.shader_compiles)
    assert.equal(700, fx:emitter("child"):count())
  end)

  it("keeps the children of an action that it removes, and of a parent that it removes", function()
    for _, text in ipairs { family(""), Game.emitter('name = "child", lifetime = 100, rate = 10') } do
      game = Game.new()
      local fx = game:spawn("family.lua", family('while_alive = { emit = "child", rate = 60 }'))
      game:run(0.25)
      local before = fx:emitter("child"):particles()
      game:edit("family.lua", text)
      assert.same(before, fx:emitter("child"):particles())
      game:run(0.5)
      local after = fx:emitter("child"):particles()
      assert.equal(1500, #before)
      assert.equal(text:find("rate") and 1505 or 1500, #after)
      assert.equal(#after - 1, after[#after].id)
    end
  end)

  it("carries the newest children into a new layout", function()
    local TRAIL = 'while_alive = { emit = "child", rate = 60 }'
    local fx = game:spawn("family.lua", family(TRAIL))
    game:run(0.25)
    game:edit("family.lua", family(TRAIL, '{ name = "child", lifetime = 100, attributes = { heat = 3 } }'))
    game:run(0.5)
    local children = fx:emitter("child"):particles()
    assert.equal(3000, #children)
    for _, child in ipairs(children) do
      assert.equal(3, child.heat)
    end
  end)
end)
