local Game = require("spec.support.game")
local mote = require("mote")

describe("a scene", function()
  local game
  before_each(function()
    game = Game.new()
  end)

  it("starts with its world, a camera and its size", function()
    local seen
    local definition = mote.scene {
      on_start = function(scene)
        seen = { scene.world == game.world, scene.width, scene.height, scene.camera.position ~= nil }
      end,
    }
    game.world:play(definition, { width = 320, height = 200 })
    assert.same({ true, 320, 200, true }, seen)
  end)

  it("moves a node before that update's births, at its true speed even in a frame that is cut short", function()
    local ship = game.world:node()
    local fx = game.world:spawn(mote.effect { emitters = { { rate = 60, inherit_velocity = 1 } } }, { node = ship })
    game.world:update(0)
    game.world:play(mote.scene {
      on_update = function(_, dt)
        ship:set_position(ship:world_position() + mote.vec3(5 * dt, 0, 0))
      end,
    })
    game:run(0.5)
    game.world:update(2)
    for _, index in ipairs { 1, 30, 45 } do
      assert.near(5, fx:emitter(1):particles()[index].velocity.x, 1e-3)
    end
  end)

  it("hears keys, and knows which are down", function()
    local heard = {}
    local scene = game.world:play(mote.scene {
      on_key = function(scene, key, down)
        heard[#heard + 1] = { key, down, scene:key_down("a") }
      end,
    })
    scene:send_key("A", true)
    scene:send_key("a", false)
    assert.same({ { "a", true, true }, { "a", false, false } }, heard)
  end)

  it("hears the mouse", function()
    local scene = game:play("scene.lua", Game.scene("on_mouse = function(scene, event) scene.state = event end"))
    scene:send_mouse { x = 3, y = 4, button = 1, down = true }
    assert.same({ x = 3, y = 4, dx = 0, dy = 0, wheel = 0, button = 1, down = true }, scene.state)
  end)

  it("runs tasks on the world's time", function()
    local scene = game.world:play(mote.scene {})
    scene:task(function()
      mote.wait(1)
      scene.state.woke = true
    end)
    game.world:set_time_scale(0.5)
    game:run(1.9)
    assert.is_nil(scene.state.woke)
    game:run(0.2)
    assert.is_true(scene.state.woke)
  end)

  it("can resume the world that it paused", function()
    game:play("scene.lua", Game.scene("on_update = function(scene, dt) if dt == 0 then scene.world:resume() end end"))
    local fx = game.world:spawn(mote.effect {})
    game.world:pause()
    game:run(0.5, 10)
    assert.near(0.4, fx:time(), 1e-9)
  end)

  it("spawns from beside its own file, and takes those with it", function()
    game:write("levels/fire.lua", Game.effect(""))
    local scene = game:play("levels/one.lua", Game.scene('on_start = function(s) return s.world:spawn "fire.lua" end'))
    assert.equal(1, #game.world:instances())
    scene:destroy()
    assert.same({}, game.world:instances())
  end)

  it("is told from an effect", function()
    assert.error_matches(function()
      game.world:spawn(mote.scene {})
    end, "use world:play")
    assert.error_matches(function()
      game.world:play(mote.effect {})
    end, "use world:spawn")
  end)
end)
