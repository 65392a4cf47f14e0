local Game = require("spec.support.game")
local Modded = require("spec.support.modded")
local mote = require("mote")
local platform = require("spec.support.platform")

if platform.IS_WINDOWS then
  return pending("the budgets of time: these specs count milliseconds, and Wine counts a thread's time in tens")
end

local function burn(seconds)
  local start = mote.thread_clock()
  repeat
  until mote.thread_clock() - start >= seconds
end

-- Each `print` of a mod's takes a millisecond of CPU time, so these take as long on any machine.
local function work(milliseconds)
  return ("for _ = 1, %s do print() end"):format(milliseconds)
end

local ENDLESS, DEFAULTS = "while true do print() end", {}

describe("under the default budgets of time,", function()
  local game, worked
  before_each(function()
    game, worked = Modded.new(), 0
    game.world._loader.print = function()
      worked = worked + 1
      burn(0.001)
    end
  end)

  -- The most milliseconds that mods have worked in one of these updates.
  local function busiest_of(updates)
    local most = 0
    for _ = 1, updates do
      game.world:update(1 / 64)
      most, worked = math.max(most, worked), 0
    end
    return most
  end

  describe("an honest mod", function()
    it("answers any number of signals between two updates #slow", function()
      game:write("mods/a/effects/pop.lua", Game.emitter("bursts = { { count = 1 } }, lifetime = 0.1"))
      game:mod("a", 'on_signal = function(mod) mod.world:spawn("a:pop", { once = true }); say(mod, 1) end')
      game:load_all { instances = 100 }
      for _ = 1, 10100 do
        game.world:signal("crash")
      end
      assert.same({ 10100, 100 }, { #game.heard, #game.world:instances() })
      game:run(0.2)
      game:assert_on("a")
    end)

    it("hears any number of the game's events", function()
      local fields = "bursts = { { count = 250 } }, lifetime = 0.01, on_death = { event = 'end' }"
      game:on_load("a", 'mod.world:on("end", function() print() end)')
      game:load_all(DEFAULTS)
      game:spawn("pop.lua", Game.emitter(fields))
      assert.equal(250, busiest_of(5))
      game:assert_on("a")
    end)

    it("starts any number of instances that the game spawns", function()
      game:write("mods/a/effects/own.lua", Game.effect("on_start = function() print() end"))
      game:mod("a")
      game:load_all(DEFAULTS)
      for _ = 1, 250 do
        game.world:spawn("a:own")
      end
      game:assert_on("a")
      assert.equal(250, worked)
    end)

    it("is not blamed for another mod's flood of messages", function()
      game:on_load("a", 'mod.world:on("ping", function() end)')
      game:load_all { time = 0.001 }
      local flood = 'on_update = function(mod) for _ = 1, 2000 do mod:send("ping") end end'
      game:write("later/b/mod.lua", Modded.manifest("b", flood))
      game.world:load_mods(game.folder:path("later"), Modded.AMPLE)
      busiest_of(10)
      game:assert_on("a")
    end)

    it("outlasts a slow frame now and then", function()
      local body = "mod.state.n = (mod.state.n or 0) + 1; if mod.state.n % 10 == 0 then " .. work(80) .. " end"
      game:mod("a", "on_update = function(mod) " .. body .. " end")
      game:load_all(DEFAULTS)
      assert.equal(80, busiest_of(40))
      game:assert_on("a")
    end)

    it("outlasts a slow hook of the game's in its call", function()
      game:mod("a", 'on_signal = function(mod) mod.world:spawn("base:slow"); say(mod, "after") end')
      local hook = "local t = mote.thread_clock(); repeat until mote.thread_clock() > t + 0.3"
      game.world:preload(game:write("base/slow.lua", Game.effect("on_start = function() " .. hook .. " end")))
      game:load_all(DEFAULTS)
      game.world:signal("go")
      assert.same({ "after" }, game.heard)
    end)

    for _, mode in ipairs { "incremental", "generational" } do
      it("never has the game's " .. mode .. " collector run in its call", function()
        game:mod("a", 'on_update = function(mod) print("in"); for _ = 1, 300 do mod.world:instances() end; print() end')
        game:load_all(Modded.AMPLE)
        local is_in_mod, collections, is_watching = false, { [true] = 0, [false] = 0 }, true
        game.world._loader.print = function(text)
          is_in_mod = text:find("in$") ~= nil
          -- Enough garbage to make a collection due.
          local _ = is_in_mod and ("x"):rep(8 << 20)
        end
        local function watch()
          collections[is_in_mod] = collections[is_in_mod] + 1
          return is_watching and setmetatable({}, { __gc = watch })
        end
        local usual = collectgarbage(mode)
        finally(function()
          is_watching = false
          collectgarbage(usual)
        end)
        watch()
        busiest_of(20)
        assert.equal(0, collections[true])
        assert.is_true(collections[false] > 2)
      end)
    end

    it("finishes a long on_load over a few updates, and only then hears signals and lets others load", function()
      game:on_load("a", work(300) .. '; say(mod, "a")', "on_signal = function(mod, name) say(mod, name) end,")
      game:on_load("b", 'say(mod, "b")', 'depends = { "a" },')
      game:load_all(DEFAULTS)
      game.world:signal("early")
      assert.is_true(busiest_of(6) < 200)
      assert.same({ { "a", "early", "b" }, {} }, { game.heard, game.world:errors() })
    end)

    it("finishes a long mod.lua likewise", function()
      game:write("mods/a/mod.lua", work(300) .. "\n" .. Modded.manifest("first", "on_load = function(m) say(m, 1) end"))
      game:on_load("b", "say(mod, 2)", 'depends = { "first" },')
      game:load_all(DEFAULTS)
      assert.is_true(busiest_of(6) < 200)
      assert.same({ { 1, 2 }, {} }, { game.heard, game.world:errors() })
    end)

    it("keeps its state when a long on_load is saved", function()
      local body = work(200) .. "; mod.state.n = (mod.state.n or 0) + 1; say(mod, mod.state.n)"
      game:on_load("a", body)
      game:load_all(DEFAULTS)
      busiest_of(6)
      game:edit("mods/a/mod.lua", game.folder:read("mods/a/mod.lua") .. "\n")
      assert.same({ 1, 2 }, game.heard)
    end)

    it("has its whole load_time to fill a field", function()
      local field = "mote.field { resolution = { 64, 40 }, fill = function(x) n = n + 1; "
        .. "if n % 10 == 0 then print() end; return x end }\n"
      game:write("mods/a/effects/own.lua", Game.script("local n = 0; " .. field .. "return mote.effect {}"))
      game:mod("a")
      game:load_all(DEFAULTS)
      game.world:preload("a:own")
      assert.equal(256, worked)
    end)
  end)

  it("a mod that is slow in every update is turned off", function()
    game:mod("a", "on_update = function() " .. work(30) .. " end -- here")
    game:load_all(DEFAULTS)
    busiest_of(7)
    game:assert_on("a")
    busiest_of(3)
    game:assert_off("a", "budget of time in 8 updates")
  end)

  it("a mod that is slow at every signal is turned off", function()
    game:mod("a", "on_signal = function() " .. work(30) .. " end -- here")
    game:load_all(DEFAULTS)
    for _ = 1, 10 do
      game.world:signal("go")
    end
    game:assert_off("a", "budget of time in 8 answers")
  end)

  it("what a runaway has spawned is never simulated", function()
    game:mod("a", 'on_update = function(mod) while true do mod.world:spawn("base:fire") end end')
    game:load_all { instances = 50 }
    game.world:update(0.2)
    assert.same({ false, 0 }, { game:entry("a").enabled, game.world:stats().dispatches })
  end)

  describe("mods that are slow together", function()
    local COUNTS = "mod.state.time = (mod.state.time or 0) + dt; say(mod, { mod.name, mod.state.time })"

    local function crowd(budget)
      for number = 1, 6 do
        game:mod("slow" .. number, ("on_update = function(mod, dt) %s; %s end"):format(work(4), COUNTS))
      end
      game:mod("quick", "on_update = function(mod, dt) " .. COUNTS .. " end")
      game:load_all(budget)
      busiest_of(16)
    end

    it("take turns within the total, and lose no time #slow", function()
      crowd(DEFAULTS)
      local updates = {}
      for frame = 17, 46 do
        game.heard = {}
        game.world:update(1 / 64)
        for _, heard in ipairs(game.heard) do
          assert.equal(frame / 64, heard[2])
          updates[heard[1]] = (updates[heard[1]] or 0) + 1
        end
      end
      assert.is_true(worked <= 30 * 8 + 12)
      assert.equal(30, updates.quick)
      for number = 1, 6 do
        assert.near(9, updates["slow" .. number], 3)
      end
      worked = 0
      assert.is_true(busiest_of(10) <= 12)
    end)

    it("all run under a larger total", function()
      crowd { total_time = 0.1 }
      assert.equal(24, busiest_of(1))
    end)

    it("take turns with their tasks and their effects' hooks", function()
      game:write("mods/a/effects/own.lua", Game.effect("on_update = function() " .. work(12) .. " end"))
      game:on_load("a", 'mod.world:spawn("a:own")')
      game:on_load("b", "mod:task(function() while true do mote.wait(); " .. work(12) .. " end end)")
      game:load_all(DEFAULTS)
      busiest_of(16)
      game:run(30 / 60)
      assert.near(30 * 8, worked, 50)
    end)
  end)

  describe("runaways stall no frame for 200 ms, and spare an honest mod #slow, in", function()
    for where, fields in pairs {
      on_load = "on_load = function() %s end",
      on_update = "on_update = function() %s end",
      on_signal = "on_signal = function() %s end",
      ["a task"] = "on_load = function(mod) mod:task(function() mote.wait(); %s end) end",
      ["a patch"] = 'on_load = function(mod) mod:patch("base:fire", function() %s end) end',
      ["mod.lua"] = "version = (function() %s end)()",
    } do
      it(where, function()
        for number = 1, 3 do
          game:mod("bad" .. number, fields:format(ENDLESS))
        end
        local patch = 'mod:patch("base:fire", function(def) def:emitter(1).rate = 20 end)'
        game:on_load("good", patch, "on_signal = function(mod, name) say(mod, name) end,")
        local fx = game.world:spawn("base:fire")
        game:load(DEFAULTS)
        assert.is_true(busiest_of(30) < 200)
        game.world:signal("go")
        assert.is_true(busiest_of(4) < 200)
        for number = 1, 3 do
          assert.matches("budget of time", game:entry("bad" .. number).error)
        end
        game:assert_on("good")
        assert.same({ { "go" }, 20 }, { game.heard, game:rate_of(fx) })
      end)
    end
  end)
end)
