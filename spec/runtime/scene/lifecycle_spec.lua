local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")
local test_worlds = require("spec.support.test_worlds")

local SPRAY = { rate = 50, lifetime = mote.range(0.5, 1), speed = mote.range(1, 2), spread = 1 }

describe("emit", function()
  it("gives birth at the start of the next update, whether active or not", function()
    local world, emitter = test_worlds.spawn { active = false, speed = 1 }
    test_worlds.run(world, 0.5)
    emitter:emit(2)
    assert.equal(0, emitter:count())
    world:update(0.1)
    particle_lists.assert_births({ 0.5, 0.5 }, emitter, 0.6)
    particle_lists.assert_vector({ 0, 0.1, 0 }, emitter:particles()[2].position)
  end)

  it("uses the transform as it stood at each call", function()
    local world, emitter, fx = test_worlds.spawn { velocity = { 1, 0, 0 } }
    for x = 1, 3 do
      fx:set_position { x, 0, 0 }
      fx:set_rotation(mote.rotation({ 0, 0, 1 }, x))
      emitter:emit(1)
    end
    fx:set_position { 9, 9, 9 }
    world:update(0)
    assert.equal(3, emitter:count())
    for x, p in ipairs(emitter:particles()) do
      particle_lists.assert_vector({ x, 0, 0 }, p.position)
      particle_lists.assert_vector({ math.cos(x), math.sin(x), 0 }, p.velocity)
    end
  end)

  for _, space in ipairs { "world", "local" } do
    it(("takes a position and velocity in world space, on an emitter in %s space"):format(space), function()
      local placement = { position = { 5, 0, 0 }, rotation = mote.rotation({ 1, 2, 3 }, 1), scale = { 2, -3, 4 } }
      local world, emitter = test_worlds.spawn({ space = space }, placement)
      emitter:emit(1, { position = { 1, 2, 3 }, velocity = { 10, 0, 0 } })
      emitter:emit(1, { position = { -900, 0, 0 } })
      world:update(0.1)
      particle_lists.assert_vector({ 2, 2, 3 }, emitter:particles()[1].position)
      particle_lists.assert_vector({ -900, 0, 0 }, emitter:particles()[2].position, 1e-3)
    end)
  end

  it("waits for a paused instance to resume", function()
    local world, emitter, fx = test_worlds.spawn {}
    fx:pause()
    emitter:emit(3)
    world:update(0.1)
    assert.equal(0, emitter:count())
    fx:resume()
    world:update(0.1)
    particle_lists.assert_births({ 0, 0, 0 }, emitter, 0.1)
  end)
end)

describe("an instance", function()
  it("lets the living finish after a stop", function()
    local world, emitter, fx = test_worlds.spawn { rate = 4, bursts = { { time = 0.8, count = 9 } } }
    test_worlds.run(world, 0.5)
    fx:stop()
    test_worlds.run(world, 0.5)
    particle_lists.assert_births({ 0.25, 0.5 }, emitter, 1)
    assert.is_false(fx:finished())
    test_worlds.run(world, 0.5)
    assert.is_true(fx:finished())
  end)

  it("goes on after a stop for the emitter that is turned on, until the next stop", function()
    local world, emitter, fx = test_worlds.spawn { rate = 4, lifetime = 9 }
    fx:stop()
    test_worlds.run(world, 1)
    emitter:set_active(true)
    test_worlds.run(world, 1)
    fx:stop()
    test_worlds.run(world, 1)
    assert.equal(4, emitter:count())
  end)

  it("stays stopped under a rate set each frame, and wakes for one set once it has finished", function()
    local world, emitter, fx = test_worlds.spawn { rate = 4 }
    test_worlds.run(world, 1)
    fx:stop()
    test_worlds.run(world, 1, 60, function()
      emitter:set_rate(4)
    end)
    assert.is_true(fx:finished())
    emitter:set_rate(10)
    test_worlds.run(world, 0.5)
    assert.equal(5, emitter:count())
  end)

  it("plays the same again after a restart, even a stopped one", function()
    local world, emitter, fx = test_worlds.spawn(SPRAY)
    test_worlds.run(world, 1)
    local first = particle_lists.bytes(emitter)
    emitter:emit(5)
    fx:stop()
    fx:restart()
    assert.same({ 0, 0 }, { emitter:count(), fx:time() })
    test_worlds.run(world, 1)
    assert.is_true(#first > 0 and first == particle_lists.bytes(emitter))
  end)

  it("seeks back or forth to what playing at 60 Hz gives, and moves no other", function()
    local world = test_worlds.world()
    local effect = mote.effect { emitters = { test_worlds.with(SPRAY, { forces = { mote.force.drag(1) } }) } }
    local played, sought = world:spawn(effect, { seed = 4 }), world:spawn(effect, { seed = 4 })
    test_worlds.run(world, 1.5)
    local expected = particle_lists.bytes(played:emitter(1))
    for _, from in ipairs { 3, 0.2 } do
      sought:seek(from)
      sought:seek(1.5)
      assert.equal(1.5, sought:time())
      assert.is_true(expected == particle_lists.bytes(sought:emitter(1)))
      assert.is_true(expected == particle_lists.bytes(played:emitter(1)))
    end
    test_worlds.run(world, 0.2)
    assert.is_true(particle_lists.bytes(played:emitter(1)) == particle_lists.bytes(sought:emitter(1)))
  end)

  it("seeks to a time between frames, and while paused", function()
    local world, emitter, fx = test_worlds.spawn { rate = 4, lifetime = 9 }
    fx:pause()
    fx:seek(0.755)
    world:update(0.1)
    particle_lists.assert_births({ 0.25, 0.5, 0.75 }, emitter, 0.755)
    world:sync()
    assert.equal(3, world:stats().particles)
  end)

  it("is not finished while a birth is still to come", function()
    for _, fields in ipairs {
      { rate = 0.01 },
      { delay = 5, rate = 1, duration = 1 },
      { bursts = { { time = 5, count = 1 } } },
      { bursts = { { count = 1 } }, lifetime = 0.1, duration = 5, loop = true },
    } do
      local world, emitter, fx = test_worlds.spawn(fields)
      assert.is_false(fx:finished())
      test_worlds.run(world, 0.5)
      assert.same({ 0, false }, { emitter:count(), fx:finished() })
    end
  end)

  it("is finished within three updates of the last death, however long a life might have been", function()
    local world, emitter, fx =
      test_worlds.spawn(particle_lists.burst(3, { lifetime = mote.range(0.1, 5) }), { seed = 1 })
    repeat
      assert.is_false(fx:finished())
      world:update(0.02)
    until emitter:count() == 0
    test_worlds.run(world, 0.06, 50)
    assert.is_true(fx:finished())
  end)

  for cause, wake in pairs {
    emit = function(fx)
      fx:emitter(1):emit(2)
    end,
    set_rate = function(fx)
      fx:emitter(1):set_rate(20)
    end,
    ["a param"] = function(fx)
      fx:set("rate", 20)
    end,
    movement = function(fx)
      fx:set_position { 2, 0, 0 }
    end,
  } do
    it("wakes from being finished by " .. cause, function()
      local world = test_worlds.world()
      local fields = particle_lists.burst(1, { lifetime = 0.2, rate = mote.param "rate", rate_per_meter = 1 })
      local fx = world:spawn(mote.effect { params = { rate = 0 }, emitters = { fields } })
      test_worlds.run(world, 0.5)
      assert.is_true(fx:finished())
      wake(fx)
      world:update(0.1)
      assert.same({ 2, false }, { fx:emitter(1):count(), fx:finished() })
    end)
  end

  it("with `once` is destroyed when it finishes, and others live on without a handle", function()
    local world = test_worlds.world()
    local effect = mote.effect { emitters = { particle_lists.burst(5, { lifetime = 0.5 }) } }
    local once = world:spawn(effect, { once = true })
    world:spawn(effect, { name = "kept" })
    collectgarbage()
    test_worlds.run(world, 0.4)
    assert.equal(2, world:stats().instances)
    test_worlds.run(world, 0.2)
    assert.same({ 1, true }, { world:stats().instances, world:find("kept"):finished() })
    assert.error_matches(function()
      once:time()
    end, "destroyed")
  end)
end)

describe("a stale handle reaches a new object: never", function()
  local function assert_all_refused(object, calls)
    for name, arguments in pairs(calls) do
      local ok, message = pcall(object[name], object, table.unpack(arguments))
      assert.is_false(ok, name)
      assert.matches("destroyed", message)
    end
  end
  local away = { { 9, 9, 9 } }

  it("of an instance or its emitter", function()
    local world = test_worlds.world()
    local effect = mote.effect { params = { heat = 1 }, emitters = { { rate = 4 } } }
    world:spawn(effect)
    local first = world:spawn(effect)
    local emitter = first:emitter(1)
    test_worlds.run(world, 0.5)
    first:destroy()
    local second = world:spawn(effect)
    assert_all_refused(first, { set_position = away, teleport = away, set_scale = away, set = { "heat", 2 } })
    assert_all_refused(first, { stop = {}, pause = {}, restart = {}, seek = { 1 }, set_time_scale = { 2 } })
    assert_all_refused(first, { destroy = {}, time = {}, finished = {}, attach = {}, set_visible = { false } })
    assert_all_refused(emitter, { emit = { 1 }, set_rate = { 9 }, set_active = { false }, set_force = away })
    assert_all_refused(emitter, { count = {}, particles = {}, attach = {} })
    test_worlds.run(world, 0.5)
    assert.equal(1, second:get("heat"))
    particle_lists.assert_births({ 0.25, 0.5 }, second:emitter(1), 0.5)
    particle_lists.assert_vector({ 0, 0, 0 }, second:emitter(1):particles()[1].position)
  end)

  it("of a node, however often its place is used again", function()
    local world, _, fx = test_worlds.spawn {}
    local first = world:node {}
    first:destroy()
    for _ = 1, 300 do
      local next = world:node { position = { 1, 0, 0 } }
      assert_all_refused(first, { set_position = away, set_parent = {}, world_position = {}, destroy = {} })
      assert_all_refused(fx, { attach = { first } })
      particle_lists.assert_vector({ 1, 0, 0 }, next:world_position())
      next:destroy()
    end
  end)

  it("of a world", function()
    local world, emitter, fx = test_worlds.spawn(particle_lists.burst(1))
    world:destroy()
    local other, untouched = test_worlds.spawn(particle_lists.burst(1))
    assert_all_refused(world, { update = { 0.1 }, stats = {}, set_force = away })
    assert_all_refused(fx, { set_position = away })
    assert_all_refused(emitter, { emit = { 1 } })
    other:update(0.1)
    assert.equal(1, untouched:count())
  end)
end)
