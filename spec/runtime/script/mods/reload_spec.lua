local Game = require("spec.support.game")
local Modded = require("spec.support.modded")

describe("saving a mod's file", function()
  local game, fx
  before_each(function()
    game = Modded.new()
    fx = game.world:spawn("base:fire")
  end)

  local function patching(body)
    local on_load = [[on_load = function(mod) mod.state.loads = (mod.state.loads or 0) + 1
      mod.world:node { name = "load " .. mod.state.loads }
      mod:patch("base:fire", function(def) local e = def:emitter("embers"); %s
      end) end]]
    return Modded.manifest("a", on_load:format(body))
  end

  local function start(body)
    game:write("mods/a/mod.lua", patching(body))
    game:load_all()
  end

  it("applies a new patch to the living, keeps the state, and ends what the last on_load made", function()
    start("e.rate = 20")
    game:run(1)
    game:edit("mods/a/mod.lua", patching("e.rate = 30"))
    assert.equal(30, game:rate_of(fx))
    assert.equal(50, fx:emitter(1):count())
    assert.is_nil(game.world:find("load 1"))
    assert.is_not_nil(game.world:find("load 2"))
    assert.equal(0, game.world:reload())
  end)

  it("reloads for a module, by a watcher", function()
    game = Modded.new { watch = true }
    game:write("mods/a/tuning.lua", "return { rate = 20 }")
    game:write("mods/a/mod.lua", 'local tuning = require "tuning"; ' .. patching("e.rate = tuning.rate"))
    game:load_all()
    fx = game.world:spawn("base:fire")
    game:write("mods/a/tuning.lua", "return { rate = 40 }")
    assert.equal(40, game:rate_of(fx))
  end)

  it("reloads for a module that only a patch requires", function()
    game:write("mods/a/tuning.lua", "return { rate = 20 }")
    start('e.rate = require("tuning").rate')
    game:edit("mods/a/tuning.lua", "return { rate = 40 }")
    assert.equal(40, game:rate_of(fx))
  end)

  for what, body in pairs { ["a syntax error"] = "= -- here", ["a patch that fails"] = "error('no') -- here" } do
    it("leaves the last good version running after " .. what, function()
      start("e.rate = 20")
      assert.equal(0, game:save("mods/a/mod.lua", patching(body)))
      game:assert_error("mods/a/mod.lua", "")
      game:assert_on("a")
      assert.equal(20, game:rate_of(fx))
      assert.is_not_nil(game.world:find("load 1"))
      game:edit("mods/a/mod.lua", patching("e.rate = 30"))
      assert.equal(30, game:rate_of(fx))
    end)
  end

  it("does not count what the last on_load made against the new one", function()
    game:on_load("a", 'for _ = 1, 4 do mod.world:light { kind = "point" }; mod.world:spawn("base:fire") end')
    game:load_all { load_time = Modded.AMPLE.load_time, instances = 4 }
    game:edit("mods/a/mod.lua", game.folder:read("mods/a/mod.lua") .. "\n")
    game:assert_on("a")
    assert.equal(5, #game.world:instances())
  end)

  it("takes back what a failed on_load did to the state", function()
    local function manifest(body)
      local report =
        "on_signal = function(mod) say(mod, { mod.state.n, #mod.state.list, mod.state.list == mod.list }) end"
      return Modded.manifest("a", ("on_load = function(mod) %s end, %s"):format(body, report))
    end
    game:write(
      "mods/a/mod.lua",
      manifest("mod.list = {}; for i = 1, 4e4 do mod.list[i] = i end; mod.state.n, mod.state.list = 1, mod.list")
    )
    game:load_all { load_time = Modded.AMPLE.load_time, memory = 3 << 19 }
    game:save("mods/a/mod.lua", manifest("mod.state.n = 2; table.remove(mod.list); mod.state = {}; error('no')"))
    game.world:signal("go")
    assert.same({ { 1, 40000, true } }, game.heard)
  end)

  it("turns a mod on again once it is mended", function()
    game:write("mods/a/mod.lua", patching("e.rate = 'fast'"))
    game:load()
    assert.is_false(game:entry("a").enabled)
    assert.equal(0, game.world:reload())
    game:edit("mods/a/mod.lua", patching("e.rate = 30"))
    game:assert_on("a")
    assert.equal(30, game:rate_of(fx))
  end)

  it("leaves off one that the game has unloaded", function()
    start("e.rate = 20")
    game.world:unload_mod("a")
    assert.equal(0, game:save("mods/a/mod.lua", patching("e.rate = 30")))
    assert.equal(10, game:rate_of(fx))
  end)

  it("takes a new name", function()
    start("e.rate = 20")
    game:edit("mods/a/mod.lua", (patching("e.rate = 30"):gsub('name = "a"', 'name = "b"')))
    game:assert_on("b")
    assert.equal(30, game:rate_of(fx))
  end)

  it("reloads a replacement, outlasts a broken one, and comes back from a loop", function()
    local function effect(fields)
      return Game.emitter('name = "embers", lifetime = 100, ' .. fields)
    end
    game:on_load("a", 'mod:replace("base:fire", "effects/new.lua")')
    game:write("mods/a/effects/new.lua", effect("rate = 20"))
    game:load_all { load_time = 1 }
    game:edit("mods/a/effects/new.lua", effect("rate = 30"))
    game:save("mods/a/effects/new.lua", effect("rat = 40 -- here"))
    game:assert_error("mods/a/effects/new.lua", '"rat"')
    assert.equal(30, game:rate_of(fx))
    game:save("mods/a/effects/new.lua", "while true do end -- here")
    game:assert_off("a", "budget of time", "effects/new.lua")
    assert.equal(10, game:rate_of(fx))
    game:edit("mods/a/effects/new.lua", effect("rate = 50"))
    assert.equal(50, game:rate_of(fx))
  end)

  it("keeps the particles and the state of its own effect", function()
    local function effect(rate)
      local hook = "on_start = function(fx) fx.state.n = (fx.state.n or 0) + 1; fx:set('n', fx.state.n) end"
      return Game.effect(("params = { n = 0 }, emitters = { { rate = %d, lifetime = 100 } }, %s"):format(rate, hook))
    end
    game:mod("a")
    game:write("mods/a/effects/mist.lua", effect(10))
    game:load_all()
    local mist = game.world:spawn("a:mist")
    game:run(1)
    game:edit("mods/a/effects/mist.lua", effect(20))
    game:run(1)
    assert.same({ 30, 2 }, { mist:emitter(1):count(), mist:get("n") })
  end)

  it("patches the game's new version, or else gives way to it", function()
    start("e.rate = e.rate * 2")
    game:edit("base/fire.lua", (Modded.FIRE:gsub("rate = 10", "rate = 20")))
    assert.equal(40, game:rate_of(fx))
    game:save("base/fire.lua", (Modded.FIRE:gsub("embers", "sparks")))
    assert.matches('no emitter "embers"', game:entry("a").error)
    assert.equal(10, game:rate_of(fx))
  end)

  it("undoes a patch while the game's own file is broken", function()
    start("e.rate = 20")
    game:save("base/fire.lua", "= -- here")
    game.world:unload_mod("a")
    assert.equal(10, game:rate_of(fx))
    game.world:reload()
    game:assert_error("base/fire.lua", "unexpected symbol")
  end)
end)
