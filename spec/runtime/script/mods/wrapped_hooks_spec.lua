local Game = require("spec.support.game")
local Modded = require("spec.support.modded")

describe("the game's hook, when a mod's stands in front of it,", function()
  local game
  before_each(function()
    game = Modded.new()
    game:write(
      "base/pop.lua",
      Game.effect([[emitters = { { lifetime = 0.1, on_death = { event = "end" } } },
        on_start = function(fx) fx.state.updates, fx.state.events = 0, 0; fx:emitter(1):emit(20) end,
        on_update = function(fx) fx.state.updates = fx.state.updates + 1; if fx.state.work then fx.state.work() end end,
        on_event = function(fx) fx.state.events = fx.state.events + 1 end]])
    )
  end)

  local function wrap(hook, body, budget)
    local patch = "local old = def.%s; def.%s = function(...) %s end"
    game:on_load("a", ('mod:patch("base:pop", function(def) %s end)'):format(patch:format(hook, hook, body)))
    game:load_all(budget)
  end

  for _, hook in ipairs { "on_start", "on_update", "on_event" } do
    for when, body in pairs { before = "error('oops'); old(...)", after = "old(...); error('oops')" } do
      it(("runs once each time, though the mod's %s fails %s calling it"):format(hook, when), function()
        wrap(hook, body)
        local all = { game.world:spawn("base:pop"), game.world:spawn("base:pop") }
        game:run(0.5, 10)
        assert.is_false(game:entry("a").enabled)
        for _, fx in ipairs(all) do
          assert.same({ updates = 5, events = 20 }, fx.state)
        end
      end)
    end
  end

  it("is the game's to answer for, if it fails", function()
    wrap("on_update", "old(...)")
    game.world:spawn("base:pop").state.work = error
    game:run(0.2, 10)
    game:assert_on("a")
    assert.equal(game.folder:path("base/pop.lua"), game.world:errors()[1].file)
  end)

  it("is the game's to pay for", function()
    local clock = require("mote").thread_clock
    wrap("on_update", "old(...)", { time = 0.005, load_time = 20 })
    for _ = 1, 40 do
      game.world:spawn("base:pop").state.work = function()
        local start = clock()
        repeat
        until clock() > start + 0.0005
      end
    end
    game:run(1.2, 10)
    game:assert_on("a")
  end)
end)
