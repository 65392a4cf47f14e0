local Game = require("spec.support.game")
local mote = require("mote")

local function effect(fields)
  return Game.effect('params = { p = 4, q = 8, tint = "#ff0000" }, emitters = { { ' .. fields .. " } }")
end

-- Each form of a number, and the span that it draws from.
local FORMS = {
  constant = { "2", 2, 2 },
  range = { "mote.range(2.5, 3.5)", 2.5, 3.5 },
  choice = { "mote.choice { 5, 6 }", 5, 6 },
  param = { 'mote.param "p"', 4, 4 },
}
local LATER_FORMS = {
  constant = { "7", 7, 7 },
  range = { "mote.range(9, 10)", 9, 10 },
  choice = { "mote.choice { 11, 12 }", 11, 12 },
  param = { 'mote.param "q"', 8, 8 },
}
local NAMES = { "constant", "range", "choice", "param" }

describe("what a particle drew at birth", function()
  local game
  before_each(function()
    game = Game.new()
  end)

  for _, from in ipairs(NAMES) do
    for _, to in ipairs(NAMES) do
      it(("stays when lifetime and mass go from a %s to a %s"):format(from, to), function()
        local fields = "lifetime = %s, mass = %s, forces = { mote.force.constant { 1, 0, 0 } }"
        local old, new = FORMS[from], LATER_FORMS[to]
        local emitter = game:spawn("fire.lua", effect(fields:format(old[1], old[1]))):emitter(1)
        emitter:emit(300)
        game.world:update(0.25)
        local before = emitter:particles()

        game:edit("fire.lua", effect(fields:format(new[1], new[1])))
        emitter:emit(300)
        game.world:update(0.25)
        local after = emitter:particles()
        assert.equal(600, #after)
        for index, particle in ipairs(after) do
          -- A force of 1 gives a speed of age / mass.
          local mass, form = particle.age / particle.velocity.x, before[index] and old or new
          assert.near((form[2] + form[3]) / 2, particle.lifetime, (form[3] - form[2]) / 2 + 1e-3)
          assert.near((form[2] + form[3]) / 2, mass, (form[3] - form[2]) / 2 + 1e-3)
          if before[index] then
            assert.near(before[index].lifetime, particle.lifetime, 1e-5)
            assert.near(2 * before[index].velocity.x, particle.velocity.x, 1e-5)
          end
        end
      end)
    end
  end

  it("stays when the lifetime is cut, so the old live out theirs", function()
    local fx = game:spawn("fire.lua", effect("bursts = { { count = 9 } }, lifetime = 3"))
    game:run(0.5)
    game:edit("fire.lua", effect("bursts = { { count = 9 } }, lifetime = 0.1"))
    game:run(2.4, 10)
    assert.equal(9, fx:emitter(1):count())
    game:run(0.5, 10)
    assert.is_true(fx:finished())
  end)

  it("stays when speed, shape and offset change", function()
    local fx = game:spawn("fire.lua", effect(Game.SQUARE .. "speed = 2"))
    game:run(0.5)
    game:edit("fire.lua", effect(Game.SQUARE .. "speed = 9, offset = { 5, 5, 5 }, shape = mote.shape.sphere {}"))
    game:run(0.5)
    local position = fx:emitter(1):particles()[1].position
    assert.near(0, position.x, 1e-4)
    assert.near(2, position.y, 1e-4)
  end)

  describe('of a param `at = "birth"`', function()
    local LIVE, BORN = 'color = mote.param "tint"', 'color = mote.param("tint", { at = "birth" })'

    it("stays when other such params come and go", function()
      local fx = game:spawn("fire.lua", effect(Game.SQUARE .. BORN))
      game:run(0.1)
      fx:set("tint", "#00ff00")
      game:edit("fire.lua", effect(Game.SQUARE .. BORN .. ', aspect = mote.param("p", { at = "birth" })'))
      assert.same({ 255, 0, 0 }, game:middle())
      game:edit("fire.lua", effect(Game.SQUARE .. BORN .. ", mass = mote.choice { 1, 2 }"))
      assert.same({ 255, 0, 0 }, game:middle())
    end)

    it("is the value at the reload that added it", function()
      local fx = game:spawn("fire.lua", effect(Game.SQUARE .. LIVE))
      game:run(0.1)
      fx:set("tint", "#00ff00")
      game:edit("fire.lua", effect(Game.SQUARE .. BORN))
      fx:set("tint", "#0000ff")
      game:run(0.1)
      assert.same({ 0, 255, 0 }, game:middle())
    end)

    it("is forgotten once the param is live again", function()
      local fx = game:spawn("fire.lua", effect(Game.SQUARE .. BORN))
      game:run(0.1)
      fx:set("tint", "#0000ff")
      game:edit("fire.lua", effect(Game.SQUARE .. LIVE))
      assert.same({ 0, 0, 255 }, game:middle())
    end)
  end)

  for from, to in pairs { world = "local", ["local"] = "world" } do
    it(("includes its space, when that goes from %s to %s"):format(from, to), function()
      local fields = 'lifetime = 9, space = "%s"'
      local fx = game:spawn("fire.lua", effect(fields:format(from)), { position = mote.vec3(10, 0, 0) })
      fx:emitter(1):emit(1)
      game:run(0.1)
      game:edit("fire.lua", effect(fields:format(to)))
      fx:emitter(1):emit(1)
      game:run(0.1)
      fx:set_position { 30, 0, 0 }
      game:run(0.1)
      local particles, expected = fx:emitter(1):particles(), { world = 10, ["local"] = 30 }
      assert.near(expected[from], particles[1].position.x, 1e-4)
      assert.near(expected[to], particles[2].position.x, 1e-4)
    end)
  end
end)
