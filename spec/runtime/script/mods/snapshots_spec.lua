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

  it("opens with no mods, and runs none of their files", function()
    local game = Modded.new()
    game.world:restore(bytes)
    assert.same({ "own" }, names_in(game.world))
    assert.equal(30, game.world:find("own"):emitter(1):count())
    assert.equal(10, game:rate_of(game.world:find("own")))
  end)
end)
