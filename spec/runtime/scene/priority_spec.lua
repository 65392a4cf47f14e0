local Game = require("spec.support.game")
local Modded = require("spec.support.modded")
local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")
local specialising = require("spec.support.specialising")
local test_worlds = require("spec.support.test_worlds")

local with = test_worlds.with

local CAP = 1000
local SNOW = { rate = 6000, lifetime = 50 }
local SEED = math.tointeger(tonumber(os.getenv("MOTE_SEED") or "")) or 1

local function effect_of(priority, ...)
  return mote.effect { priority = priority, emitters = { ... } }
end

local function burst(count, fields)
  return with({ bursts = { { count = count } }, lifetime = 50 }, fields)
end

-- It also checks the GPU's counter against the particles themselves.
local function count(fx)
  local total = 0
  for _, emitter in ipairs(fx:emitters()) do
    assert.equal(#emitter:particles(), emitter:count())
    total = total + emitter:count()
  end
  return total
end

local function full_world(weather)
  local world = test_worlds.world { max_particles = CAP }
  local fx = world:spawn(weather or effect_of(0, SNOW))
  test_worlds.run(world, 0.5)
  assert.equal(CAP, count(fx))
  return world, fx
end

describe("under max_particles, a higher priority", function()
  after_each(specialising.restore)

  for _, kind in ipairs { "shared", "specialised" } do
    it(("gets all of its burst at once, from the oldest of %s weather"):format(kind), function()
      if kind == "specialised" then specialising.always() end
      local world, snow = full_world()
      specialising.restore()
      local hit = world:spawn(effect_of(1, burst(300)))
      world:update(1 / 60)
      assert.same({ 300, 700 }, { count(hit), count(snow) })
      assert.equal(300, snow:emitter(1):particles()[1].id)
      hit:emitter(1):emit(7)
      world:update(1 / 60)
      assert.same({ 307, 693 }, { count(hit), count(snow) })
      hit:destroy()
      test_worlds.run(world, 0.2)
      assert.equal(CAP, count(snow))
    end)
  end

  it("gets its children and its nested effects too, even from other children", function()
    local world, rain = full_world(
      effect_of(
        0,
        { rate = 600, lifetime = 0.02, on_birth = { emit = "splash", count = 50 } },
        { name = "splash", lifetime = 50 }
      )
    )
    local hit = world:spawn(mote.effect {
      priority = 1,
      emitters = { burst(10, { on_birth = { emit = "spark", count = 60 } }), { name = "spark", lifetime = 50 } },
      effects = { { effect = effect_of(0, burst(380)), name = "smoke" } },
    })
    world:update(1 / 60)
    assert.same({ 610, 380, 10 }, { count(hit), count(hit:effect("smoke")), count(rain) })
  end)

  it("takes from the lowest first, never from its equals, and no more than its capacity", function()
    local world = test_worlds.world { max_particles = CAP }
    local middle, low = world:spawn(effect_of(0, burst(500))), world:spawn(effect_of(-1, burst(200)))
    local equal = world:spawn(effect_of(1, burst(300)))
    world:update(1 / 60)
    local capped = world:spawn(effect_of(1, burst(900, { capacity = 250 })))
    world:update(1 / 60)
    assert.same({ 0, 450, 300, 250 }, { count(low), count(middle), count(equal), count(capped) })
    local greedy = world:spawn(effect_of(1, burst(5000)))
    world:update(1 / 60)
    assert.same({ 0, 300, 250, 450 }, { count(middle), count(equal), count(capped), count(greedy) })
  end)

  it("leaves stateless weather alone, which takes no room", function()
    local world = test_worlds.world { max_particles = CAP }
    local snow = world:spawn(effect_of(0, with(SNOW, { stateless = true })))
    test_worlds.run(world, 0.5)
    local hit = world:spawn(effect_of(1, burst(CAP + 1)))
    world:update(1 / 60)
    assert.same({ CAP, 3100 }, { count(hit), count(snow) })
  end)

  it("follows a reload, in the effects that are nested in it too", function()
    local game = Game.new { max_particles = CAP }
    game.world:spawn(effect_of(0, SNOW))
    game:write("inner.lua", Game.emitter("lifetime = 50"))
    local NESTS = 'effects = { { effect = "inner.lua", name = "inner" } }'
    local inner = game:spawn("hit.lua", Game.effect(NESTS)):effect("inner")
    game:run(0.5)
    for priority, expected in ipairs { 0, 20 } do
      game:edit("hit.lua", Game.effect(("priority = %d, %s"):format(priority - 1, NESTS)))
      inner:emitter(1):emit(20)
      game:run(1 / 60)
      assert.equal(expected, count(inner))
    end
  end)

  it("keeps its particles, and those of its nested effects, in a restore that has less room", function()
    local game = Game.new()
    game:write("inner.lua", Game.emitter("bursts = { { count = 200 } }, lifetime = 50"))
    local BURST = "emitters = { { bursts = { { count = %d } }, lifetime = 50 } }"
    game:spawn("dust.lua", Game.effect("priority = -1, " .. BURST:format(50)), { name = "dust" })
    game:spawn("snow.lua", Game.effect(BURST:format(CAP)), { name = "snow" })
    local NESTS = 'priority = 1, effects = { { effect = "inner.lua", name = "inner" } }, '
    game:spawn("hit.lua", Game.effect(NESTS .. BURST:format(300)), { name = "hit" })
    game:run(0.1)
    local world = Game.new({ max_particles = CAP }).world
    world:restore(game.world:save())
    local hit = world:find("hit")
    assert.same(
      { 300, 200, 500, 0 },
      { count(hit), count(hit:effect("inner")), count(world:find("snow")), count(world:find("dust")) }
    )
  end)

  it("keeps to the cap through random hits, and repeats bit for bit after a restore", function()
    local game = Game.new { max_particles = CAP }
    local FAMILY = [[emitters = {
      { rate = %d, lifetime = mote.range(0.05, 0.6), speed = 1, on_death = { emit = "child", count = 3 } },
      { name = "child", lifetime = mote.range(0.05, 1), speed = 1 } }]]
    game:spawn("rain.lua", Game.effect(FAMILY:format(3000)), { name = "rain" })
    game:spawn("dust.lua", Game.effect("priority = -1, " .. FAMILY:format(500)), { name = "dust" })
    game:spawn("hit.lua", Game.effect("priority = 2, " .. FAMILY:format(0)), { name = "hit" })
    local function play(world, seed)
      local hit, bytes = world:find("hit"), {}
      math.randomseed(SEED, seed)
      for frame = 1, 40 do
        local asked, first = frame % 8 == 0 and math.random(60) or 0, hit:emitter(1):count()
        hit:emitter(1):emit(asked)
        world:update(asked > 0 and 0 or 1 / 60)
        assert.is_true(asked == 0 or hit:emitter(1):count() == first + asked)
        assert.is_true(count(hit) + count(world:find("rain")) + count(world:find("dust")) <= CAP)
      end
      for _, fx in ipairs(world:instances()) do
        bytes[#bytes + 1] = particle_lists.bytes(fx:emitter(1)) .. particle_lists.bytes(fx:emitter(2))
      end
      return table.concat(bytes)
    end
    play(game.world, 1)
    local other = Game.new { max_particles = CAP }
    other.world:restore(game.world:save())
    assert.is_true(play(game.world, 2) == play(other.world, 2))
  end)
end)

describe("a mod's priority", function()
  local game, world
  before_each(function()
    game = Modded.new { max_particles = CAP }
    world = game.world
    game:write(
      "base/hit.lua",
      Game.effect("priority = 1, emitters = { { bursts = { { count = 300 } }, lifetime = 50 } }")
    )
    game:write("mods/m/flood.lua", Game.effect("priority = 99, emitters = { { rate = 6000, lifetime = 50 } }"))
  end)

  it("takes nothing from the game, with the mod's effect or with the game's", function()
    local snow = world:spawn(effect_of(-1, burst(CAP)))
    game:run(0.1)
    game:on_load("m", 'mod.world:spawn("flood.lua"); mod.world:spawn("base:hit")')
    game:load_all()
    game:run(0.1)
    assert.equal(CAP, count(snow))
  end)

  it("counts for nothing against the game's in a restore that has less room", function()
    game:on_load("m", 'mod.world:spawn("flood.lua", { name = "flood" })')
    game:load_all()
    game:write("base/snow.lua", Game.emitter("bursts = { { count = 300 } }, lifetime = 50"))
    world:spawn("base:snow", { name = "snow" })
    game:run(0.1)
    assert.is_true(count(world:find("flood")) > 400)
    local small = test_worlds.world { max_particles = 400 }
    small:mount("base", game.folder:path("base"))
    small:load_mods(game.folder:path("mods"), Modded.AMPLE)
    small:restore(world:save())
    assert.same({ 300, 100 }, { count(small:find("snow")), count(small:find("flood")) })
  end)

  it("takes from the mod's own, and keeps nothing from the game's hits", function()
    game:on_load(
      "m",
      [[mod.world:spawn("base:fire", { name = "fire" }):emitter(1):emit(1000)
      mod:task(function() mote.wait(0.1); mod.world:spawn("flood.lua", { name = "flood" }) end)
      mod:patch("base:hit", function(def) def.priority = -5 end)]]
    )
    game:load_all()
    game:run(0.5)
    local hit = world:spawn("base:hit")
    game:run(1 / 60)
    assert.same({ 0, 700, 300 }, { count(world:find("fire")), count(world:find("flood")), count(hit) })
  end)
end)
