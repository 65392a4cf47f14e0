local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")
local test_worlds = require("spec.support.test_worlds")

local WEEK = 7 * 24 * 3600

describe("a world's time", function()
  it("a flood after the game was suspended: never", function()
    local world, emitter, fx = test_worlds.spawn { rate = 100, lifetime = 100 }
    world:update(60)
    assert.same({ 25, 0.25 }, { emitter:count(), fx:time() })
    world:update(1e12)
    assert.equal(50, emitter:count())
  end)

  it("a flood after the game was suspended: nor of bursts, or with another max_dt", function()
    local world = test_worlds.world { max_dt = 1 }
    local fx = world:spawn(mote.effect { emitters = { { bursts = { { count = 1, every = 0.3 } }, lifetime = 100 } } })
    world:update(60)
    particle_lists.assert_births({ 0, 0.3, 0.6, 0.9 }, fx:emitter(1), 1)
  end)

  it("drops nothing in an advance", function()
    local world, emitter, fx = test_worlds.spawn { rate = 100, lifetime = 100, speed = 1 }
    world:advance(60)
    assert.equal(6000, emitter:count())
    assert.near(60, fx:time(), 1e-9)
    particle_lists.assert_vector({ 0, 59.99, 0 }, emitter:particles()[1].position, 1e-2)
  end)

  it("stands still in a draw", function()
    local world, emitter, fx = test_worlds.spawn { rate = 100, speed = 1 }
    world:update(0.1)
    local before = particle_lists.bytes(emitter)
    world:capture { width = 8, height = 8 }
    assert.same({ before, 0.1 }, { particle_lists.bytes(emitter), fx:time() })
  end)

  it("is multiplied by its own scale and by each instance's", function()
    local world = test_worlds.world()
    local effect =
      mote.effect { emitters = { { rate = 10, lifetime = 9, forces = { mote.force.gravity { 2, 0, 0 } } } } }
    local by_scale = { [0.5] = world:spawn(effect), [1] = world:spawn(effect), [3] = world:spawn(effect) }
    for scale, fx in pairs(by_scale) do
      fx:set_time_scale(scale)
    end
    world:set_time_scale(2)
    test_worlds.run(world, 0.5)
    for seconds, fx in pairs(by_scale) do
      assert.near(seconds, fx:time(), 1e-9)
      assert.equal(10 * seconds, fx:emitter(1):count())
      particle_lists.assert_vector({ (seconds - 0.1) ^ 2, 0, 0 }, fx:emitter(1):particles()[1].position)
    end
  end)

  for _, whose in ipairs { "world", "instance" } do
    for how, calls in pairs { ["a pause"] = { "pause", "resume" }, ["no speed"] = { "set_time_scale", "set_time_scale" } } do
      it(("stops for %s of the %s, which leaves no flood and no streak"):format(how, whose), function()
        local world, emitter, fx = test_worlds.spawn { rate = 100, lifetime = 9, speed = 1, inherit_velocity = 1 }
        local owner = whose == "world" and world or fx
        test_worlds.run(world, 0.5)
        local before = particle_lists.bytes(emitter)
        owner[calls[1]](owner, 0)
        fx:set_position { 10, 0, 0 }
        test_worlds.run(world, 0.5)
        assert.is_true(before == particle_lists.bytes(emitter))
        owner[calls[2]](owner, 1)
        test_worlds.run(world, 0.5)
        assert.near(1, fx:time(), 1e-9)
        assert.equal(100, emitter:count())
        for k, p in ipairs(emitter:particles()) do
          particle_lists.assert_vector({ k > 50 and 10 or 0, 1 - k / 100, 0 }, p.position)
        end
      end)
    end
  end

  it("runs on for the neighbours of a paused instance", function()
    local world = test_worlds.world()
    local effect = mote.effect { emitters = { particle_lists.burst(1, { speed = 1, lifetime = 1 }) } }
    local paused, running = world:spawn(effect), world:spawn(effect)
    test_worlds.run(world, 0.25)
    paused:pause()
    test_worlds.run(world, 0.5)
    particle_lists.assert_vector({ 0, 0.75, 0 }, running:emitter(1):particles()[1].position)
    test_worlds.run(world, 1)
    assert.same({ false, true }, { paused:finished(), running:finished() })
    particle_lists.assert_vector({ 0, 0.25, 0 }, paused:emitter(1):particles()[1].position)
  end)
end)

describe("decay after long play: none", function()
  local function assert_even(world, emitter)
    for _ = 1, 60 do
      world:update(1 / 60)
      assert.equal(300, emitter:count())
    end
    local particles = emitter:particles()
    for index, p in ipairs(particles) do
      local age = particles[300].age + (300 - index) / 600
      assert.near(age, p.age, 1e-5)
      particle_lists.assert_vector({ 0, 2 * age - 5 * age ^ 2, 0 }, p.position)
    end
    return particles
  end
  local fountain = { rate = 600, lifetime = 0.5, speed = 2, forces = { mote.force.gravity { 0, -10, 0 } } }

  it("in an instance that has run for a week", function()
    local world, emitter = test_worlds.spawn(fountain)
    world:advance(WEEK)
    assert.equal(600 * (WEEK + 1) - 1, assert_even(world, emitter)[300].id)
  end)

  it("in an instance spawned after a week", function()
    local world = test_worlds.world()
    world:advance(WEEK)
    local fx = world:spawn(mote.effect { emitters = { fountain } })
    test_worlds.run(world, 0.5)
    assert_even(world, fx:emitter(1))
  end)

  it("in a looping burst", function()
    local world, emitter =
      test_worlds.spawn { bursts = { { count = 1 } }, duration = 0.25, loop = true, lifetime = 0.9 }
    world:advance(WEEK / 7)
    test_worlds.run(world, 1.1)
    particle_lists.assert_births({ 0.25, 0.5, 0.75, 1 }, emitter, 1.1)
  end)

  it("in a newborn beside a particle that has lived for the week", function()
    local world, emitter = test_worlds.spawn(particle_lists.burst(1))
    world:advance(WEEK)
    emitter:emit(1)
    world:update(0.001)
    assert.near(WEEK, emitter:particles()[1].age, 0.1)
    assert.near(0.001, emitter:particles()[2].age, 1e-5)
  end)

  it("when ids wrap", function()
    local world, emitter = test_worlds.spawn { rate = 8192, lifetime = 0.25 }
    world:advance(2 ^ 19 - 1)
    test_worlds.run(world, 1.125, 8)
    local particles = emitter:particles()
    assert.equal(2048, #particles)
    for index, p in ipairs(particles) do
      assert.equal((index - 1025) % (1 << 32), p.id)
    end
  end)
end)
