local Game = require("spec.support.game")
local Modded = require("spec.support.modded")
local mote = require("mote")

describe("a mod's budget of particles and GPU memory", function()
  local game, fx
  before_each(function()
    game = Modded.new()
    fx = game.world:spawn("base:fire")
  end)

  local function load(budget)
    budget.time, budget.load_time = Modded.AMPLE.time, Modded.AMPLE.load_time
    game:load(budget)
  end

  local function patch(name, body)
    game:on_load(name, 'mod:patch("base:fire", function(def) local e = def:emitter(1); ' .. body .. " end) -- here")
  end

  it("holds for its own effect, which the game spawns", function()
    game:mod("a")
    game:write("mods/a/effects/flood.lua", Game.emitter("rate = 600, lifetime = 100 -- here"))
    load { particles = 1000 }
    game.world:spawn("a:flood")
    game:run(1.5)
    game:assert_on("a")
    game:run(0.5)
    game:assert_off("a", "budget of 1000 particles", "effects/flood.lua")
    assert.same({ fx }, game.world:instances())
  end)

  it("falls on the patch that adds the most, before the particles exist", function()
    patch("a", "e.rate = 20")
    patch("b", "e.bursts = { { time = 0.1, count = 1e7 } }")
    patch("c", "e.lifetime = 200")
    load { particles = 1000 }
    local most = 0
    for _ = 1, 12 do
      game:run(1 / 60)
      most = math.max(most, game.world:stats().gpu_bytes)
    end
    game:assert_off("b", "budget of 1000 particles")
    game:assert_on("a")
    game:assert_on("c")
    assert.is_true(most < 2e6)
    assert.equal(20, game:rate_of(fx))
  end)

  it("counts what a patch adds by `rate_over_time`", function()
    patch("a", "e.rate = 20")
    patch("b", "e.duration, e.rate_over_time = 9, mote.curve { 1e4 }")
    load { particles = 1000 }
    game:run(0.2)
    game:assert_off("b", "budget of 1000 particles")
    game:assert_on("a")
  end)

  it("does not hold a patch of colour to the game's own particles", function()
    patch("a", 'e.color, e.forces = "#0000ff", { mote.force.drag() }')
    load { particles = 100 }
    fx:emitter(1):emit(5000)
    game:run(0.2)
    game:assert_on("a")
    assert.equal(5002, fx:emitter(1):count())
  end)

  it("holds for a param that it sets only if that can add particles", function()
    local fields = 'rate = mote.param "flow", size = mote.param "width", lifetime = 100'
    game:write("base/jet.lua", Game.effect("params = { flow = 0, width = 1 }, emitters = { { " .. fields .. " } }"))
    local set = 'on_signal = function(mod, name) mod.world:find("jet"):set(name, 2) end,'
    game:on_load("a", 'mod:patch("base:jet", function() end)', set)
    load { particles = 100 }
    game.world:spawn("base:jet", { name = "jet" }):emitter(1):emit(5000)
    game.world:signal("width")
    game:run(0.1)
    game:assert_on("a")
    game.world:signal("flow")
    game:run(0.1)
    assert.matches("budget of 100 particles", game:entry("a").error)
  end)

  it("holds for the game's effect, when the mod spawns it", function()
    game:on_load("a", 'mod.world:spawn("base:fire"):emitter(1):set_rate(1e5) -- here')
    load { particles = 1000 }
    assert.equal(10, game:rate_of(fx))
    game:assert_off("a", "budget of 1000 particles")
  end)

  it("holds for a hook that steers the game's instance, and the steering ends with the mod", function()
    patch("a", 'def.on_start = function(fx) fx:set("heat", 9); fx:emitter(1):set_rate(1e5) end')
    load { particles = 1000 }
    game:run(0.1)
    game:assert_off("a", "budget of 1000 particles")
    assert.same({ 10, 1 }, { game:rate_of(fx), fx:get("heat") })
  end)

  it("refuses a texture that is too large", function()
    mote.image({ width = 1024, height = 1024 }):save(game:write("mods/a/wide.png", ""))
    patch("a", 'e.texture = "wide.png"')
    load { gpu_memory = 1 << 20 }
    game:assert_off("a", "wide.png")
    assert.equal(10, game:rate_of(fx))
  end)

  it("holds for what particles store", function()
    patch("a", "e.rate, e.trail = 1e4, { points = 32 }")
    load { gpu_memory = 1 << 20 }
    for _ = 1, 5 do
      game.world:update(0.1)
    end
    game:assert_off("a", "budget of 1 MB of GPU memory")
  end)
end)
