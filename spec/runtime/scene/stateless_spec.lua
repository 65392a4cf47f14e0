local Game = require("spec.support.game")
local canvas = require("spec.support.canvas")
local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")
local test_worlds = require("spec.support.test_worlds")

local SPRAY = {
  lifetime = mote.range(0.4, 0.9),
  shape = mote.shape.sphere { radius = 2 },
  speed = mote.range(5, 20),
  spread = 1,
  mass = mote.range(1, 2),
  forces = { mote.force.gravity { 0, -9.8, 0 }, mote.force.drag { amount = 0.7 }, mote.force.constant { 3, 0, 0 } },
  attributes = { heat = mote.range(0, 1) },
  init = function(p)
    p.heat = p.heat + p.id % 5
    if p.id % 11 == 3 then p:kill() end
  end,
}

-- The same emitter, with and without state, in worlds that are driven alike.
local function twins(fields, options)
  local pair = {}
  for index, stateless in ipairs { false, true } do
    local world, emitter, fx = test_worlds.spawn(test_worlds.with(fields, { stateless = stateless }), options)
    pair[index] = { world = world, emitter = emitter, fx = fx }
  end
  return pair
end

local function assert_alike(pair)
  local stored, worked_out = pair[1].emitter:particles(), pair[2].emitter:particles()
  assert.same({ #stored, #stored }, { #worked_out, pair[2].emitter:count() })
  for index, p in ipairs(stored) do
    local twin = worked_out[index]
    assert.same({ p.id, p.heat }, { twin.id, twin.heat })
    assert.near(p.age, twin.age, 1e-4)
    assert.near(p.lifetime, twin.lifetime, 1e-6)
    particle_lists.assert_vector(p.position, twin.position, 2e-3)
    particle_lists.assert_vector(p.velocity, twin.velocity, 2e-3)
  end
  return #stored
end

local function each(pair, f)
  for _, side in ipairs(pair) do
    f(side)
  end
end

local function run(pair, seconds)
  each(pair, function(side)
    test_worlds.run(side.world, seconds)
  end)
end

local function ages(emitter)
  local list = {}
  for index, p in ipairs(emitter:particles()) do
    list[index] = math.floor(p.age * 100 + 0.5)
  end
  return list
end

describe("a stateless emitter", function()
  it("has the particles of a stored one, whatever its schedule", function()
    local seed = tonumber(os.getenv("MOTE_SEED")) or 1
    math.randomseed(seed)
    local seen = 0
    for _ = 1, 12 do
      local function maybe(value)
        return math.random() < 0.6 and value or nil
      end
      local burst =
        { time = maybe(math.random()), count = math.random(1, 900) / 10, every = maybe(math.random() / 3 + 0.01) }
      burst.times = burst.every and maybe(math.random(1, 6))
      local pair = twins(
        test_worlds.with(SPRAY, {
          rate = maybe(math.random() * 300),
          bursts = { burst, maybe { count = 7 } },
          delay = maybe(math.random() / 2),
          duration = maybe(math.random() + 0.2),
          loop = maybe(true),
          prewarm = maybe(math.random()),
        }),
        { position = { 3, 2e6, 1 }, rotation = mote.rotation({ 1, 1, 0 }, 1), scale = 1.5 }
      )
      for _ = 1, 4 do
        run(pair, math.random(40) / 60)
        seen = seen + assert_alike(pair)
      end
      test_worlds.clean_up()
    end
    assert.is_true(seen > 1000)
  end)

  it("is born in local space, feels the world's forces, and takes emit", function()
    for _, space in ipairs { "world", "local" } do
      local pair =
        twins(test_worlds.with(SPRAY, { rate = 50, space = space }), { rotation = mote.rotation({ 0, 0, 1 }, 2) })
      each(pair, function(side)
        side.world:set_gravity { 0, 0, 4 }
        side.world:set_force { 1, 1, 0 }
      end)
      for _ = 1, 5 do
        each(pair, function(side)
          side.emitter:emit(70, { position = { 5, 5, 5 }, velocity = { 0, 0, 9 } })
        end)
        run(pair, 17 / 60)
        assert.is_true(assert_alike(pair) > 50)
      end
    end
  end)

  for _, path in ipairs(canvas.PATHS) do
    it("draws the picture of a stored one, as " .. path.name, function()
      local pictures = {}
      for index, stateless in ipairs { false, true } do
        local fields = { rate = 300, size = mote.range(1, 9), blend = "add", intensity = 0.2, stateless = stateless }
        local world = canvas.world({ test_worlds.with(SPRAY, fields) }, math.min(path.limit, 6))
        test_worlds.run(world, 1)
        pictures[index] = canvas.capture(world)
      end
      local _, beyond_one, lit = canvas.difference(pictures[1], pictures[2])
      assert.is_true(lit > 200 and beyond_one < 0.02 * lit)
    end)
  end

  it("draws its instances from back to front", function()
    local world = test_worlds.world()
    local effect = mote.effect {
      params = { tint = "#ffffff" },
      emitters = { canvas.square { stateless = true, color = mote.param "tint" } },
    }
    world:spawn(effect, { position = { 0, 0, 1 }, params = { tint = "#ff0000" } })
    world:spawn(effect, { position = { 0, 0, -1 }, params = { tint = "#0000ff" } })
    world:update(0)
    canvas.assert_light({ 1, 0, 0 }, canvas.capture(world))
  end)

  it("takes no memory for five million particles, and draws each once #compute", function()
    local function bytes(count)
      local fields =
        { bursts = { { count = count } }, size = 1, blend = "add", intensity = 0.5 / count, stateless = true }
      function fields.look(p)
        p.position = mote.vec3(0.5, -0.5, 0)
        p.size = p.size * 1
      end
      local world = canvas.world { canvas.square(fields) }
      canvas.assert_light(0.5, canvas.capture(world), 1.5)
      assert.equal(count, world:stats().particles)
      return world:stats().gpu_bytes
    end
    assert.is_true(bytes(5e6) - bytes(1) < 1e6)
  end)

  it("seeks a month with no work, and is as even as in its first second", function()
    local world, emitter, fx =
      test_worlds.spawn { stateless = true, rate = 10, lifetime = 0.35, velocity = { 2, 0, 0 } }
    local month = 30 * 86400
    fx:seek(month + 0.02)
    assert.equal(month + 0.02, fx:time())
    assert.same({ 32, 22, 12, 2 }, ages(emitter))
    local oldest = emitter:particles()[1]
    assert.equal(month * 10 - 4, oldest.id)
    particle_lists.assert_vector({ 0.64, 0, 0 }, oldest.position)
    world:update(0)
    -- One clears its count, one counts, and one measures its bounds. As fragments, each takes further passes.
    assert.equal(test_worlds.has_compute(world) and 3 or 10, world:stats().dispatches)
  end)

  it("acts as if a changed value had always been so", function()
    local world = test_worlds.world()
    local fields = { stateless = true, rate = mote.param "rate", velocity = mote.param "wind" }
    local fx = world:spawn(mote.effect { params = { rate = 2, wind = { 1, 0, 0 } }, emitters = { fields } })
    test_worlds.run(world, 2.1)
    fx:set("rate", 4)
    fx:set("wind", { 0, 2, 0 })
    fx:set_position { 7, 0, 0 }
    assert.same({ 85, 60, 35, 10 }, ages(fx:emitter(1)))
    particle_lists.assert_vector({ 7, 1.7, 0 }, fx:emitter(1):particles()[1].position)
  end)

  it("leaves a gap while it is off, and finishes once it is stopped", function()
    local world, emitter, fx =
      test_worlds.spawn { stateless = true, rate = 10, bursts = { { time = 0.32, count = 5 } } }
    local idle = world:stats().gpu_bytes
    test_worlds.run(world, 0.25)
    emitter:set_active(false)
    test_worlds.run(world, 0.3)
    emitter:set_active(true)
    test_worlds.run(world, 0.2)
    assert.same({ 65, 55, 15, 5 }, ages(emitter))
    fx:stop()
    test_worlds.run(world, 0.9)
    assert.same({ 95 }, ages(emitter))
    assert.is_false(fx:finished())
    test_worlds.run(world, 0.1)
    assert.is_true(fx:finished())
    assert.near(idle, world:stats().gpu_bytes, 1024)
    fx:restart()
    test_worlds.run(world, 0.15)
    assert.same({ 5 }, ages(emitter))
  end)

  it("keeps that gap when a longer life reaches back into it", function()
    local world = test_worlds.world()
    local fx = world:spawn(mote.effect {
      params = { life = 0.5 },
      emitters = { { stateless = true, rate = 10, lifetime = mote.param "life" } },
    })
    fx:emitter(1):set_active(false)
    test_worlds.run(world, 2)
    fx:emitter(1):set_active(true)
    test_worlds.run(world, 1.05)
    fx:set("life", 100)
    assert.equal(10, fx:emitter(1):count())
  end)

  it("does not count what `init` makes NaN", function()
    local world, emitter = test_worlds.spawn {
      stateless = true,
      bursts = { { count = 10 } },
      init = function(p)
        p.position.x = math.sqrt(p.id - 3.5)
      end,
    }
    test_worlds.run(world, 0.1)
    assert.equal(6, emitter:count())
  end)

  it("keeps its particles when a save turns `stateless` on or off", function()
    local game = Game.new()
    local function text(stateless)
      return Game.emitter("rate = 100, speed = mote.range(1, 2), spread = 1, stateless = " .. tostring(stateless))
    end
    local emitter = game:spawn("spray.lua", text(true)):emitter(1)
    for _, stateless in ipairs { false, true } do
      game:run(1.3 + 1 / 60)
      local before = emitter:particles()
      game:edit("spray.lua", text(stateless))
      local after = emitter:particles()
      assert.same({ 100, before[1].id }, { #after, after[1].id })
      particle_lists.assert_vector(before[50].position, after[50].position)
    end
  end)

  it("refuses what needs state, at its line", function()
    for field, words in pairs {
      ["update = function() end"] = "cannot have `update`",
      ["rate_per_meter = 1"] = "cannot have `rate_per_meter`",
      ["inherit_velocity = 1"] = "cannot have `inherit_velocity`",
      ["mass_over_life = mote.curve { 1, 2 }"] = "cannot have `mass_over_life`",
      ["capacity = 5"] = "cannot have `capacity`",
      ["init = function(p) p.lifetime = 2 end"] = "must know how long",
      ["rate = 1e12"] = "over the limit",
    } do
      local game = Game.new()
      local ok, message = pcall(game.spawn, game, "bad.lua", Game.emitter("stateless = true,\n" .. field))
      assert.is_false(ok)
      assert.matches("bad.lua:2: .*" .. words, message)
    end
    local _, emitter = test_worlds.spawn { stateless = true }
    assert.error_matches(function()
      emitter:set_force { 1, 0, 0 }
    end, "is stateless")
  end)

  it("drops what a param takes past its limits, and says so once", function()
    local game = Game.new()
    local fields = 'params = { rate = 1 }, emitters = { { stateless = true, rate = mote.param "rate" } }'
    game:spawn("flood.lua", Game.effect(fields)):set("rate", 1e15)
    game:run(0.1)
    assert.equal(1, #game.announced)
    assert.matches("stateless emitter with over", game.announced[1].message)
  end)
end)
