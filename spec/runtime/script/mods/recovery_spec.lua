local Game = require("spec.support.game")
local Modded = require("spec.support.modded")

describe("a game whose listeners load mods and signal them", function()
  it("does not hang when on_error retries a broken mod", function()
    local game
    local tries = 0
    game = Modded.new {
      on_error = function()
        tries = tries + 1
        if tries == 10 then return end
        game.world:unload_mod("a")
        game.world:load_mod("a")
      end,
    }
    game:on_load("a", 'error("broken")')
    game:load()
    assert.equal(1, tries)
    assert.matches("broken", game:entry("a").error)
    game:on_load("a", "")
    assert.is_true(game.world:load_mod("a"))
  end)

  it("can restart a mod whose code is running", function()
    local game, starts = Modded.new(), 0
    rawset(package.loaded, "restart", function()
      starts = starts + 1
      if starts > 1 then return end
      game.world:unload_mod("a")
      game.world:load_mod("a")
    end)
    finally(function()
      package.loaded.restart = nil
    end)
    game:write("base/trap.lua", Game.effect('emitters = { { rate = 1 } }, on_start = require "restart"'))
    game:on_load("a", 'mod.world:spawn("base:trap")')
    game:load_all()
    game:assert_on("a")
    assert.same({ 2, 1 }, { starts, #game.world:instances() })
  end)

  it("can restart a mod whose old hooks are still in an effect", function()
    local game
    game = Modded.new {
      on_reload = function()
        game.world:unload_mod("a")
        game.world:load_mod("a")
      end,
    }
    game:on_load("a", 'mod:patch("base:fire", function(def) def.on_start = type end); mod.world:spawn("base:fire")')
    game:load_all()
    game:edit("base/fire.lua", Modded.FIRE .. "\n")
    game:assert_on("a")
  end)

  it("hears the answer to a listener's signal by the end of the first", function()
    local game = Modded.new()
    game:mod("a", "on_signal = function(mod, name) say(mod, name) end")
    game:load_all()
    game.world:on("said", function(data)
      if data.what == "first" then game.world:signal("second") end
    end)
    game.world:signal("first")
    assert.same({ "first", "second" }, game.heard)
  end)
end)

describe("a mod that has changed the game's instance", function()
  local game, fx
  local function load(body)
    game = Modded.new()
    game:on_load("a", 'mod:patch("base:fire", function(def) def.on_start = function(fx) ' .. body .. " end end)")
    game:load_all()
    fx = game.world:spawn("base:fire")
  end

  it("leaves it shown, running, active and unpushed", function()
    load([[fx:set_visible(false); fx:pause(); fx:set_time_scale(3)
      fx:emitter(1):set_active(false); fx:emitter(1):set_force { 50, 0, 0 }]])
    game.world:unload_mod("a")
    assert.equal(10, game:rate_of(fx))
    assert.equal(0, fx:emitter(1):particles()[1].position.x)
    assert.same({ 255, 0, 0 }, game:middle())
  end)

  it("leaves what the game has set since", function()
    load('fx:set("heat", 2); fx:set_time_scale(3)')
    fx:set("heat", 5)
    fx:set_time_scale(2)
    game.world:unload_mod("a")
    assert.same({ 5, 20 }, { fx:get("heat"), game:rate_of(fx) })
  end)
end)
