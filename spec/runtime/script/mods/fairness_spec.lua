local Game = require("spec.support.game")
local Modded = require("spec.support.modded")
local platform = require("spec.support.platform")

local SMALL = { time = Modded.AMPLE.time, load_time = Modded.AMPLE.load_time, memory = 1 << 20 }

describe("a greedy mod", function()
  local game
  before_each(function()
    game = Modded.new()
  end)

  it("cannot run a file that lies among the mods as the game's", function()
    game.world:mount("top", game.folder.root)
    game:write("mods/loose/trick.lua", Game.emitter("rate = 1"))
    game:on_load("a", 'mod.world:preload("top:base/fire")\nmod.world:preload("top:mods/loose/trick") -- here')
    game:load()
    game:assert_off("a", "belongs to none of them")
  end)

  it("cannot run its own files as the game's, by way of a link to the mods", function()
    if platform.LACKS_LINKS then pending(platform.LACKS_LINKS) end
    game.world:mount("top", game.folder.root)
    game:write("mods/a/trick.lua", Game.emitter("rate = 1"))
    game:on_load("a", 'mod.world:preload("top:mods/a/trick")')
    assert(require("lfs").link(game.folder:path("mods"), game.folder:path("linked"), true))
    assert.matches("belongs to none", game.world:load_mods(game.folder:path("linked"), Modded.AMPLE)[1].error)
  end)

  it("pays for the messages that wait", function()
    game:on_load("a", 'local long = ("x"):rep(1e5); for _ = 1, 100 do say(mod, long) end -- here')
    game:load(SMALL)
    game:assert_off("a", "budget of memory")
    assert.equal(10, #game.heard)
  end)

  for call, body in pairs {
    require = 'pcall(require, "missing" .. index)',
    preload = 'pcall(mod.world.preload, mod.world, index .. ".lua")',
  } do
    it("pays for the missing files that it has " .. call .. " watch", function()
      game:on_load("a", "for index = 1, 2000 do " .. body .. " end -- here")
      game:load(SMALL)
      game:assert_off("a", "budget of memory")
    end)
  end

  it("cannot load a slow, broken script for free in every frame", function()
    game:write("mods/a/effects/slow.lua", 'for _ = 1, 4e6 do end; require("missing" .. math.random(1e9))')
    game:mod("a", 'on_update = function(mod) pcall(mod.world.preload, mod.world, "a:slow") end')
    game:load_all { time = 0.004, load_time = Modded.AMPLE.load_time }
    game:run(14 / 60)
    assert.matches("budget of time", game:entry("a").error)
  end)

  it("has one allowance for all of its patches of an effect", function()
    game:on_load("a", 'for _ = 1, 250 do mod:patch("base:fire", function() for _ = 1, 1e6 do end end) end')
    game:load { load_time = 0.2 }
    assert.matches("budget of time", game:entry("a").error)
  end)

  for _, call in ipairs { "require(long)", "mod.world:spawn(long)", "mote.field(long)" } do
    it("is refused a very long path in " .. call, function()
      game:on_load("a", 'local long = ("x/"):rep(3000); ' .. call .. " -- here")
      game:load()
      game:assert_off("a", "at most 4096 bytes")
    end)
  end

  it("has a line when its time goes in many short calls", function()
    local hook = "function() local x = 0; for i = 1, 20000 do x = x + i end end -- here\n"
    game:on_load(
      "a",
      'for _ = 1, 1000 do mod.world:on("ping", ' .. hook .. ") end",
      'on_signal = function(mod) for _ = 1, 99 do mod:send("ping") end end,'
    )
    game:load_all { load_time = Modded.AMPLE.load_time }
    game.world:signal("go")
    game:assert_off("a", "budget of time")
  end)

  it("is announced though its line has had an error", function()
    local deep = "emitters = { { rate = 1 } }, on_start = function(fx) fx:restart(); error('stop') end -- here"
    game:write("mods/a/effects/deep.lua", Game.effect(deep))
    game:mod("a")
    game:load_all()
    game.world:spawn("a:deep")
    game:assert_off("a", "stop", "effects/deep.lua")
  end)

  it("does not pile up the ended tasks of a paused instance", function()
    local start = 'local fx = mod.world:find("idle"); for _ = 1, 50 do fx:task(function() end) end'
    game:on_load(
      "a",
      'mod.world:spawn("base:fire", { name = "idle" }):pause()',
      "on_update = function(mod) " .. start .. " end,"
    )
    game:load_all()
    game:run(0.1)
    assert.equal(0, #game.world:find("idle")._behaviour.tasks)
  end)
end)

describe("an honest mod", function()
  local game
  before_each(function()
    game = Modded.new()
  end)

  it("is not blamed for a signal that is too large", function()
    game:mod("a", "on_signal = function() end")
    game:load_all()
    local long = ("x"):rep(1e6)
    for _, data in ipairs { { long .. long }, { long, long, long, long, long } } do
      assert.error_matches(function()
        game.world:signal("go", data)
      end, "signal: the data can hold 4 MB")
    end
    game.world:signal("go", { long, long, long, long })
    game:assert_on("a")
  end)

  it("keeps the fields that it sets on an instance", function()
    game:write("mods/a/effects/own.lua", Game.effect("emitters = { {} }, on_start = function(fx) fx.mark = 7 end"))
    local churn = "for _ = 1, 1e5 do local _ = {} end; "
    game:mod("a", "on_signal = function(mod) " .. churn .. "say(mod, mod.world:instances()[1].mark) end")
    game:load_all()
    game.world:spawn("a:own")
    game.world:signal("go")
    assert.same({ 7 }, game.heard)
  end)

  it("hears the same events as the game", function()
    local fields = "bursts = { { count = 3 } }, lifetime = 0.05, speed = 2, spread = 1, on_death = { event = 'end' }"
    game:write("base/pop.lua", Game.emitter(fields))
    local parts = "{ e.name, e.fx.name, e.id, e.value, e.position, e.velocity * 2, e.normal }"
    game:on_load("a", 'mod.world:on("end", function(e) say(mod, ' .. parts .. ") end)")
    game:load_all()
    local expected = {}
    game.world:spawn("base:pop", { name = "pop" }):on("end", function(e)
      expected[#expected + 1] = { "end", "pop", e.id, e.value, e.position, e.velocity * 2, e.normal }
    end)
    game:run(0.2)
    assert.equal(3, #expected)
    assert.same(expected, game.heard)
  end)
end)
