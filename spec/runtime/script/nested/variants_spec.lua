local Game = require("spec.support.game")
local mote = require("mote")

local function fire(rate)
  return Game.effect(([[emitters = { { name = "embers", rate = %d, lifetime = 99, size = 1, texture = "red.png" } },
    effects = { { effect = "smoke.lua", name = "smoke" } }]]):format(rate))
end

local function smoke(rate)
  return Game.emitter(("rate = %d, lifetime = 99, size = 0"):format(rate))
end

local function double(def)
  def:emitter(1).rate = 2 * def:emitter(1).rate
end

describe("a variant", function()
  local game
  before_each(function()
    game = Game.new()
    game:write("fire/red.png", game:png(255, 0, 0))
    game:write("fire/fire.lua", fire(10))
    game:write("fire/smoke.lua", smoke(5))
  end)

  local function counts(fx)
    return { fx:emitter(1):count(), fx:effect("smoke"):emitter(1):count() }
  end

  local function variant(body)
    return Game.script('return mote.variant("fire/fire.lua", function(def)\n' .. body .. "\nend)")
  end

  local DOUBLE_ALL = [[def:emitter("embers").rate = 2 * def:emitter("embers").rate
    local smoke = def:effect("smoke")
    smoke.effect = mote.variant(smoke.effect, function(inner) inner.emitters[1].rate = 2 * inner.emitters[1].rate end)]]

  it("changes a copy, and keeps its source's files", function()
    local big, plain = game:spawn("big.lua", variant(DOUBLE_ALL)), game.world:spawn(game.folder:path("fire/fire.lua"))
    plain:set_visible(false)
    game:run(1)
    assert.same({ { 20, 10 }, { 10, 5 }, { 255, 0, 0 } }, { counts(big), counts(plain), game:middle() })
  end)

  it("finds the files that it names beside its own", function()
    game:write("red.png", game:png(0, 0, 255))
    game:write("smoke.lua", smoke(7))
    local fx = game:spawn("ice.lua", variant('def:emitter(1).texture = "red.png"; def:effect(1).effect = "smoke.lua"'))
    game:run(1)
    assert.same({ { 10, 7 }, { 0, 0, 255 } }, { counts(fx), game:middle() })
  end)

  it("leaves a definition that it is made from as it was", function()
    local written = { emitters = { { bursts = { { count = 1 } }, lifetime = mote.range(1, 2) } } }
    local fx = game.world:spawn(mote.variant(mote.effect(written), function(def)
      def:emitter(1).bursts[1].count, def:emitter(1).lifetime.to = 4, 9
    end))
    game:run(0.1)
    assert.same(
      { 4, 1, 2 },
      { fx:emitter(1):count(), written.emitters[1].bursts[1].count, written.emitters[1].lifetime.to }
    )
  end)

  it("refuses to set a field of a shape, which would change nothing", function()
    local source = mote.effect { emitters = { { shape = mote.shape.sphere { radius = 1 } } } }
    assert.error_matches(function()
      mote.variant(source, function(def)
        def:emitter(1).shape.radius = 2
      end)
    end, '"radius" cannot be set on a mote.shape: put a new one in its place', 1, true)
  end)

  it("reloads with its source, and with those of its nested variants, with its particles alive", function()
    local fx = game:spawn("big.lua", variant(DOUBLE_ALL))
    game:run(1)
    game:edit("fire/fire.lua", fire(100))
    game:edit("fire/smoke.lua", smoke(50))
    game:run(1)
    assert.same({ 220, 110 }, counts(fx))
  end)

  it("does so when the game's own code has made it", function()
    local made = mote.variant(mote.variant(game.folder:path("fire/fire.lua"), double), function(def)
      def:effect("smoke").effect = mote.variant(def:effect("smoke").effect, double)
    end)
    local fx = game.world:spawn(made)
    game:run(1)
    game:edit("fire/fire.lua", fire(100))
    game:edit("fire/smoke.lua", smoke(50))
    local later = game.world:spawn(made)
    game:run(1)
    assert.same({ { 220, 110 }, { 200, 100 } }, { counts(fx), counts(later) })
    assert.equal(2, #game.world._core:list_effects())
  end)

  it("plays on while its source is broken", function()
    local fx = game:spawn("big.lua", variant(DOUBLE_ALL))
    game:save("fire/fire.lua", Game.emitter("\nrate = -1 -- here"))
    game:assert_error("fire/fire.lua", "rate must be")
    game:run(1)
    game:edit("fire/fire.lua", fire(1))
    game:run(1)
    assert.equal(22, counts(fx)[1])
  end)

  it("keeps its source's hooks and per-particle Lua", function()
    game:write(
      "fire/fire.lua",
      Game.effect([[emitters = { { lifetime = 9, init = function(p) p.velocity = mote.vec3(3, 0, 0) end } },
        on_start = function(fx) fx:emitter(1):emit(2); fx:spawn("smoke.lua", { name = "smoke" }) end]])
    )
    local fx = game:spawn("long.lua", variant("def:emitter(1).lifetime = 20"))
    game:run(1)
    assert.same({ { 2, 5 }, 3 }, { counts(fx), fx:emitter(1):particles()[1].velocity.x })
  end)

  for body, words in pairs {
    ["def:emitter(1).rate = -3"] = "rate must be",
    ['def:emitter("ember")'] = 'has no emitter "ember" (did you mean "embers"?)',
    ['def:effect("smoek")'] = 'has no nested effect "smoek" (did you mean "smoke"?)',
    ['mote.variant("bad.lua", print)'] = "would be a variant of itself",
    ['mote.variant("gone.lua", print)'] = "gone.lua cannot be read",
    ['mote.variant("fire/smoke.lua")'] = "must be a function",
    ['local function again() mote.variant("fire/smoke.lua", again) end; again()'] = "nest over 16 deep",
  } do
    it("is refused at its line for " .. body, function()
      local ok, failure = pcall(game.spawn, game, "bad.lua", variant("\n" .. body))
      assert.is_false(ok)
      assert.matches(game.folder:path("bad.lua") .. ":3: ", failure, 1, true)
      assert.matches(words, failure, 1, true)
    end)
  end
end)
