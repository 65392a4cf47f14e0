local Game = require("spec.support.game")

local function scene(effect, speed, more)
  return Game.scene(
    ([[
    on_start = function(scene)
      scene.state.fx = scene.world:spawn("%s") -- here
      scene.state.x = scene.state.x or 0
    end,
    on_update = function(scene, dt) scene.state.x = (scene.state.x or 0) + %d * dt end, %s]]):format(
      effect,
      speed,
      more or ""
    )
  )
end

local FIRE = Game.emitter("rate = 10, lifetime = 9")

describe("a scene in a reload", function()
  local game, playing
  before_each(function()
    game = Game.new()
    game:write("fire.lua", FIRE)
    playing = game:play("scene.lua", scene("fire.lua", 1))
    game:run(1)
  end)

  it("keeps its state, and spawns its effects anew", function()
    game:edit("scene.lua", scene("fire.lua", 10))
    game:run(0.5)
    assert.near(6, playing.state.x, 1e-9)
    assert.equal(1, #game.world:instances())
    assert.equal(5, playing.state.fx:emitter(1):count())
  end)

  it("keeps its effects, given an on_reload", function()
    game:edit("scene.lua", scene("fire.lua", 10, "on_reload = function() end"))
    game:run(0.5)
    assert.equal(15, playing.state.fx:emitter(1):count())
  end)

  for where, text in pairs {
    ["beside its hooks"] = [[local dust = EFFECT
      return mote.scene { on_start = function(scene) scene.world:spawn(dust, OPTIONS); ENDING end }]],
    ["in its on_start"] = "return mote.scene { on_start = function(scene) scene.world:spawn(EFFECT, OPTIONS); ENDING end }",
  } do
    it("keeps the particles of an effect that is written " .. where, function()
      local function version(rate, x, ending)
        return Game.script((text:gsub("%u%u+", {
          EFFECT = ('mote.effect { emitters = { { name = "a", rate = %d, lifetime = 99 } } }'):format(rate),
          OPTIONS = ('{ name = "dust", position = { %d, 0, 0 } }'):format(x),
          ENDING = ending or "",
        })))
      end
      game:play("inline.lua", version(10, 1))
      game:run(1)
      game:edit("inline.lua", version(100, 2))
      game:run(1)
      local fx = game.world:find("dust")
      assert.same({ 110, 2, 2 }, { fx:emitter(1):count(), fx:position().x, #game.world:instances() })

      game:save("inline.lua", version(1000, 3, "error('oops')"))
      game:run(1)
      assert.same({ 210, 2 }, { fx:emitter(1):count(), fx:position().x })
      game:edit("inline.lua", version(20, 4))
      game:run(1)
      assert.same({ 230, 4, 2 }, { fx:emitter(1):count(), fx:position().x, #game.world:instances() })
    end)
  end

  it("reloads an effect that is written inside it, given an on_reload", function()
    local text = [[local dust = mote.effect { emitters = { { rate = %d, lifetime = 99 } } }
      return mote.scene { on_start = function(scene) scene.state.fx = scene.world:spawn(dust) end, on_reload = function() end }]]
    local inline = game:play("inline.lua", Game.script(text:format(10)))
    game:run(1)
    game:edit("inline.lua", Game.script(text:format(100)))
    game:run(1)
    assert.equal(110, inline.state.fx:emitter(1):count())
  end)

  it("is not started again when only its effect changes", function()
    local fx = playing.state.fx
    game:edit("fire.lua", Game.emitter("rate = 20, lifetime = 9"))
    game:run(0.5)
    assert.equal(fx, playing.state.fx)
    assert.equal(20, fx:emitter(1):count())
  end)

  it("goes on when its file becomes an effect", function()
    game:save("scene.lua", Game.script("return mote.effect {} -- here"))
    game:assert_error("scene.lua", "must return mote.scene")
    game:run(1)
    assert.near(2, playing.state.x, 1e-9)
  end)

  it("starts again once a broken effect that it asked for is mended", function()
    game:write("new.lua", Game.emitter("\nrat = 1 -- here"))
    game:save("scene.lua", scene("new.lua", 10))
    game:assert_error("new.lua", 'unknown field "rat"')
    game:save("new.lua", Game.emitter("\n\nrate = -1 -- here"))
    game:assert_error("new.lua", "rate must be 0 or more")
    assert.equal(10, playing.state.fx:emitter(1):count())

    game:edit("new.lua", Game.emitter("rate = 4"))
    game:run(0.5)
    assert.equal(2, playing.state.fx:emitter(1):count())
    assert.near(6, playing.state.x, 1e-9)
  end)

  it("starts again once a missing effect that it asked for is written", function()
    game:save("scene.lua", scene("new.lua", 1))
    game:assert_error("scene.lua", "new.lua: cannot be read")
    game:edit("new.lua", Game.effect("params = { v = 3 }"))
    assert.equal(3, playing.state.fx:get("v"))
  end)

  it("is not started again for a file that only a key asked for", function()
    game:write("boom.lua", "return return -- here")
    game:edit("scene.lua", scene("fire.lua", 1, 'on_key = function(scene) scene.world:spawn("boom.lua") end'))
    local fx = playing.state.fx
    playing:send_key("space", true)
    game:assert_error("boom.lua", "near 'return'")
    game:edit("boom.lua", FIRE)
    assert.equal(fx, playing.state.fx)
  end)

  it("leaves no error behind when its effect is renamed", function()
    assert(os.rename(game.folder:path("fire.lua"), game.folder:path("flame.lua")))
    game.world:reload()
    assert.matches("cannot be read", game.world:errors()[1].message)
    game:edit("scene.lua", scene("flame.lua", 1))
  end)
end)
