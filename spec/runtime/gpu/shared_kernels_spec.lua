local Game = require("spec.support.game")
local canvas = require("spec.support.canvas")
local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")
local random_emitters = require("spec.support.random_emitters")
local specialising = require("spec.support.specialising")
local test_worlds = require("spec.support.test_worlds")

local SEED = math.tointeger(tonumber(os.getenv("MOTE_SEED") or "")) or 1
local VIEW = { camera = mote.camera { position = { 0, 0, 8 } } }

describe("shared and specialised kernels", function()
  local function play(seed)
    math.randomseed(SEED, seed)
    local world = test_worlds.world { seed = seed }
    local fx = world:spawn(mote.effect { emitters = { random_emitters.emitter() } })
    test_worlds.run(world, 0.6, 30, function(time)
      fx:set_position { time, 0, 0 }
    end)
    return fx:emitter(1):particles(), canvas.capture(world, VIEW), world:stats().shader_compiles
  end

  it("both move the newborn of an emitter with `update` from their births, in a world with a collider", function()
    for _, rate in ipairs { 600, 70000 } do
      local function update(p)
        p.angle = 0
      end
      local world, emitter = test_worlds.spawn { rate = rate, lifetime = 1, velocity = { 10, 0, 0 }, update = update }
      world:add_collider(mote.collider.plane { position = { 0, -100, 0 } })
      test_worlds.run(world, 0.05)
      particle_lists.assert_all(emitter:particles(), function(position, p)
        return math.abs(position.x - 10 * p.age) < 1e-4
      end)
    end
  end)

  for seed = 1, 10 do
    it(("agree on random emitter %d%s"):format(seed, seed > 2 and " #slow" or ""), function()
      specialising.never()
      local shared, shared_picture = play(seed)
      specialising.always()
      local own, own_picture, compiles = play(seed)
      assert.is_true(compiles > 0, "no kernel was specialised")
      assert.is_true(#shared > 0)
      assert.equal(#shared, #own)
      for index, p in ipairs(shared) do
        assert.equal(p.id, own[index].id)
        assert.near(p.lifetime, own[index].lifetime, 1e-6)
        particle_lists.assert_vector(p.position, own[index].position, 1e-3)
        particle_lists.assert_vector(p.velocity, own[index].velocity, 1e-2)
      end
      local _, beyond_one, lit = canvas.difference(shared_picture, own_picture)
      assert.is_true(lit > 0 and beyond_one <= lit / 50, ("%d of %d pixels differ"):format(beyond_one, lit))
    end)
  end
end)

describe("emitters with no Lua functions", function()
  local function fountain(index)
    local forces = { mote.force.gravity {}, index % 2 == 0 and mote.force.turbulence { strength = index } or nil }
    local blend = index % 3 == 0 and "add" or "alpha"
    return mote.effect {
      emitters = { { rate = 60, speed = 1 + index / 100, size = 0.3, blend = blend, forces = forces } },
    }
  end

  local function calls_for(count)
    local world = test_worlds.world { splat_limit = 0 }
    for index = 1, count do
      world:spawn(fountain(index), { position = { 0, 0, -index } })
    end
    local most = 0
    for _ = 1, 6 do
      world:update(1 / 30)
      canvas.capture(world, VIEW)
      most = math.max(most, world:stats().dispatches + world:stats().draws)
    end
    return most
  end

  it("take as many calls for 300 different effects as for 6", function()
    assert.equal(calls_for(6), calls_for(300))
  end)

  it("compile nothing for a new effect, or for a save that adds a key, a range, a force or a collider", function()
    local game = Game.new()
    game.world:spawn(fountain(1))
    game:run(0.1)
    game:middle()
    local compiles, fields = game.world:stats().shader_compiles, Game.SQUARE
    game:spawn("new.lua", Game.emitter(fields))
    for _, added in ipairs {
      "size_over_life = mote.curve { 1, 2, 1 },",
      "angle = mote.range(0, 1),",
      "forces = { mote.force.vortex {} },",
      "colliders = { mote.collider.sphere { position = { 0, -5, 0 } } },",
    } do
      fields = fields .. added
      game:edit("new.lua", Game.emitter(fields))
      game:run(0.1)
      assert.same({ 255, 255, 255 }, game:middle())
    end
    assert.equal(compiles, game.world:stats().shader_compiles)
  end)

  it("share their programs with other worlds in the context", function()
    local compiles = {}
    for index = 1, 2 do
      local world = test_worlds.world()
      world:spawn(fountain(index))
      world:update(0.1)
      canvas.capture(world, VIEW)
      compiles[index] = world:stats().shader_compiles
    end
    assert.is_true(compiles[1] > 0)
    assert.equal(0, compiles[2])
  end)

  it("hold under 4 KB of the GPU's memory each while they are idle", function()
    local world = test_worlds.world()
    local function add(count)
      for index = 1, count do
        world:spawn(mote.effect { emitters = { { speed = index, size_over_life = mote.curve { 1, 0 } } } })
      end
      test_worlds.run(world, 0.1)
      return world:stats().gpu_bytes
    end
    local before = add(1)
    assert.is_true(add(200) - before < 200 * 4096)
  end)
end)
