local Game = require("spec.support.game")
local Modded = require("spec.support.modded")

describe("a snapshot of a world with mods", function()
  local function modded_game()
    local game = Modded.new()
    game:write(
      "mods/a/effects/mist.lua",
      Game.effect([[params = { n = 0 }, emitters = { { rate = 20, lifetime = 100, speed = 1, spread = 1 } },
        on_start = function(fx) fx.state.n = 0 end, on_reload = function() end,
        on_update = function(fx) fx.state.n = fx.state.n + 1; fx:set("n", fx.state.n) end]])
    )
    game:on_load(
      "a",
      [[mod.world:spawn("base:fire", { name = "from load" })
        mod:patch("base:fire", function(def) def:emitter(1).rate = 30 end)]],
      [[on_signal = function(mod, name)
        if name == "ask" then return say(mod, { mod.state.count, mod.state.fx.name }) end
        mod.state.count, mod.state.fx = 7, mod.world:spawn("base:fire", { name = "from signal" })
        mod.state.f = function() end
        mod.world:spawn(mote.effect { emitters = { { rate = 1 } } })
      end,]]
    )
    return game
  end

  local function names_in(world)
    local names = {}
    for index, fx in ipairs(world:instances()) do
      names[index] = fx.name
    end
    table.sort(names)
    return names
  end

  local saved, bytes
  before_each(function()
    saved = modded_game()
    saved:load_all()
    saved.world:spawn("a:mist", { name = "mist" })
    saved.world:spawn("base:fire", { name = "own" })
    saved.world:signal("go")
    saved:run(1, 10)
    bytes = saved.world:save()
  end)

  it("brings back the mods' states and objects, wherever their folder now is", function()
    local game = modded_game()
    game:load_all()
    game.world:restore(bytes)
    game.world:signal("ask")
    assert.same({ { 7, "from signal" } }, game.heard)
    assert.same({ "from load", "from signal", "mist", "own" }, names_in(game.world))
    game:run(1, 10)
    saved:run(1, 10)
    assert.equal(20, game.world:find("mist"):get("n"))
    assert.same(saved.world:find("mist"):emitter(1):particles(), game.world:find("mist"):emitter(1):particles())
    game.world:unload_mod("a")
    assert.same({ "own" }, names_in(game.world))
  end)

  it("rewinds the same world, and can be saved again", function()
    saved:run(1, 10)
    saved.world:restore(bytes)
    saved.world:restore(saved.world:save())
    assert.equal(30, saved:rate_of(saved.world:find("own")))
    assert.same({ 20, {} }, { saved.world:find("mist"):get("n"), saved.world:errors() })
  end)

  it("brings back a mod's tasks, listeners, variables and metatables, and does not run on_load again", function()
    local function game_with_mod()
      local game = Modded.new()
      game:write(
        "mods/b/counter.lua",
        [[local Counter = { big = {} }; Counter.__index = Counter
        for index = 1, 300000 do Counter.big[index] = index end
        function Counter:add(n) self.n = self.n + n; return self.n end
        return Counter]]
      )
      game:on_load(
        "b",
        [[local fx = mod.world:spawn("base:fire", { name = "own" })
        fx:emitter(1):set_rate(0); fx:emitter(1):emit(3)
        mod.state.counter = setmetatable({ n = 0 }, require "counter")
        mod.world:on("tick", function() ticks = (ticks or 0) + 1 end)
        mod:task(function() mote.wait(0.2); fx:emitter(1):emit(10) end)
        mod:task(function()
          for round = 1, 4 do mote.wait(0.3); mod:send("tick", {}); say(mod, { mod.state.counter:add(round), ticks }) end
        end)
        string.sub, table.unpack, coroutine.create = nil, nil, nil]]
      )
      game:load_all { time = 5, load_time = 20, total_time = 5, memory = 12 << 20 }
      return game
    end
    local first, second = game_with_mod(), game_with_mod()
    first:run(0.7, 10)
    second.world:restore(first.world:save())
    second:run(1, 10)
    second:assert_on("b")
    assert.same({ { 6, 2 }, { 10, 3 } }, second.heard)
    assert.same({ 1, 13 }, { #second.world:instances(), second.world:find("own"):emitter(1):count() })
  end)

  it("has the messages that were waiting behind the one whose listener saved", function()
    local game, checkpoint = Modded.new(), nil
    game:mod("b", 'on_signal = function(mod) mod:send("checkpoint"); say(mod, "after") end')
    game:load_all()
    game.world:on("checkpoint", function()
      checkpoint = game.world:save()
    end)
    game.world:signal("go")
    game.world:restore(checkpoint)
    assert.same({ "after", "after" }, game.heard)
  end)

  it("opens with no mods, and runs none of their files", function()
    local game = Modded.new()
    game.world:restore(bytes)
    assert.same({ "own" }, names_in(game.world))
    assert.equal(30, game.world:find("own"):emitter(1):count())
    assert.equal(10, game:rate_of(game.world:find("own")))
  end)
end)
