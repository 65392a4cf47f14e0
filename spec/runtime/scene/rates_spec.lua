local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")
local test_worlds = require("spec.support.test_worlds")

local function steady(fields)
  return test_worlds.spawn(test_worlds.with({ lifetime = math.huge }, fields))
end

local function series(first, interval, count)
  local times = {}
  for k = 1, count do
    times[k] = first + (k - 1) * interval
  end
  return times
end

describe("a rate", function()
  it("gives the k-th birth at k / rate, at any frame rate", function()
    local world, emitter, fx = steady { rate = 10 }
    for _, rate in ipairs { 1, 7, 60, 333.5 } do
      for _, hertz in ipairs { 5, 60, 144 } do
        fx:restart()
        emitter:set_rate(rate)
        test_worlds.run(world, 1, hertz)
        particle_lists.assert_births(series(1 / rate, 1 / rate, math.floor(rate)), emitter, 1)
      end
    end
  end)

  it("numbers its particles from 0, and ends each at its lifetime", function()
    local world, emitter = steady { rate = 100, lifetime = 0.255 }
    test_worlds.run(world, 1)
    particle_lists.assert_births(series(0.75, 0.01, 26), emitter, 1)
    assert.equal(74, emitter:particles()[1].id)
    assert.equal(26, emitter:count())
  end)

  it("keeps rate × lifetime alive on every frame", function()
    local world, emitter = steady { rate = 120, lifetime = 0.5 }
    test_worlds.run(world, 0.5)
    for _ = 1, 200 do
      world:update(1 / 60)
      assert.equal(60, emitter:count())
    end
  end)

  it("slow rates round to nothing: never", function()
    local world, emitter = steady { rate = 0.5 }
    test_worlds.run(world, 20.5)
    particle_lists.assert_births(series(2, 2, 10), emitter, 20.5)
  end)

  it("slow rates round to nothing: nor with births minutes apart, or at a low quality", function()
    local world, emitter = steady { rate = 0.1 }
    world:set_quality(0.1)
    world:advance(450)
    particle_lists.assert_births(series(100, 100, 4), emitter, 450)
  end)

  it("carries a part of a birth over a change of rate, even one on every frame", function()
    local world, emitter = steady { rate = 1 }
    test_worlds.run(world, 0.5)
    test_worlds.run(world, 0.5, 60, function()
      emitter:set_rate(4)
    end)
    particle_lists.assert_births({ 0.625, 0.875 }, emitter, 1)
  end)

  it("runs from the delay for the duration", function()
    local world, emitter = steady { rate = 10, delay = 0.33, duration = 0.5 }
    test_worlds.run(world, 2, 7)
    particle_lists.assert_births(series(0.43, 0.1, 5), emitter, 2)
  end)

  it("has no seam where it loops", function()
    local world, emitter = steady { rate = 10, delay = 0.2, duration = 0.25, loop = true }
    test_worlds.run(world, 1.25, 4)
    particle_lists.assert_births(series(0.3, 0.1, 10), emitter, 1.25)
  end)

  it("owes nothing for the time that it was not active", function()
    local world, emitter = steady { rate = 4, active = false }
    test_worlds.run(world, 1)
    emitter:set_active(true)
    test_worlds.run(world, 0.5)
    emitter:set_active(false)
    test_worlds.run(world, 0.5)
    particle_lists.assert_births({ 1.25, 1.5 }, emitter, 2)
  end)

  it("with a lifetime of 0 leaves nothing alive", function()
    local world, emitter = steady { rate = 60, lifetime = 0, bursts = { { count = 5 } } }
    for _, dt in ipairs { 0, 1 / 60, 0.25 } do
      world:update(dt)
      assert.same({ 0, {} }, { emitter:count(), emitter:particles() })
    end
  end)
end)

describe("bursts", function()
  it("a burst is lost in a slow frame: never", function()
    local world, emitter, fx =
      test_worlds.spawn { bursts = { { time = 0.05, count = 10 }, { time = 0.1, count = 10 } } }
    world:update(0.2)
    local particles = emitter:particles()
    assert.equal(20, #particles)
    for index, p in ipairs(particles) do
      assert.near(index <= 10 and 0.15 or 0.1, p.age, 1e-5)
    end
    assert.is_false(fx:finished())
    test_worlds.run(world, 1)
    assert.is_true(fx:finished())
  end)

  local one = { count = 1 }
  for _, case in ipairs {
    { "in any order", { bursts = { { time = 0.7, count = 1 }, one, { time = 0.7, count = 1 } } }, { 0, 0.7, 0.7 } },
    { "`times` times", { bursts = { { time = 0.1, count = 1, every = 0.1, times = 3 } } }, { 0.1, 0.2, 0.3 } },
    { "for ever with `every` alone", { bursts = { { count = 1, every = 0.05 } } }, series(0, 0.05, 21) },
    { "after the delay", { delay = 0.3, bursts = { one, { time = 0.2, count = 1 } } }, { 0.3, 0.5 } },
    { "within the duration", { duration = 0.5, bursts = { { count = 1, every = 0.2 } } }, { 0, 0.2, 0.4 } },
    { "once in each loop", { delay = 0.1, duration = 0.1, loop = true, bursts = { one } }, series(0.1, 0.1, 10) },
    {
      "not twice where a repeat meets a loop",
      { duration = 0.3, loop = true, bursts = { { count = 1, every = 0.1 } } },
      series(0, 0.1, 11),
    },
    {
      "`times` times in each loop",
      { duration = 0.4, loop = true, bursts = { { time = 0.1, count = 1, every = 0.05, times = 2 } } },
      { 0.1, 0.15, 0.5, 0.55, 0.9, 0.95 },
    },
    { "in their turn among a rate's births", { rate = 2, bursts = { { time = 0.6, count = 1 } } }, { 0.5, 0.6, 1 } },
  } do
    it(("happen %s, at any frame rate"):format(case[1]), function()
      local world, emitter, fx = steady(case[2])
      for _, hertz in ipairs { 4, 10, 60, 144 } do
        fx:restart()
        test_worlds.run(world, 1, hertz)
        particle_lists.assert_births(case[3], emitter, 1)
      end
      fx:restart()
      world:advance(1)
      particle_lists.assert_births(case[3], emitter, 1)
    end)
  end

  it("happen once, however many updates take no time", function()
    local world, emitter = test_worlds.spawn(particle_lists.burst(3))
    for _, dt in ipairs { 0, 0, 1e-9, 0, 0.1 } do
      world:update(dt)
      assert.equal(3, emitter:count())
    end
  end)

  it("are skipped, and not put off, while the emitter is not active", function()
    local world, emitter = steady { active = false, bursts = { { count = 1, every = 0.4 } } }
    test_worlds.run(world, 0.5)
    emitter:set_active(true)
    test_worlds.run(world, 0.5)
    particle_lists.assert_births({ 0.8 }, emitter, 1)
  end)
end)

describe("rate_per_meter", function()
  it("spaces births evenly round a corner, at any speed, and gives none at rest", function()
    local world, emitter, fx = steady { rate_per_meter = 4 }
    test_worlds.run(world, 0.1)
    for _, place in ipairs { { 0.1, 0 }, { 0.2, 0 }, { 0.9, 0 }, { 0.9, 2.1 }, { 0.9, 2.1 } } do
      fx:set_position(place)
      world:update(1 / 60)
    end
    local particles = emitter:particles()
    assert.equal(12, #particles)
    for k, p in ipairs(particles) do
      particle_lists.assert_vector({ math.min(k / 4, 0.9), math.max(k / 4 - 0.9, 0) }, p.position)
    end
  end)

  it("adds to a rate, and counts world metres in either space", function()
    for _, space in ipairs { "world", "local" } do
      local fields = { rate = 10, rate_per_meter = 3, lifetime = 9, space = space }
      local world, emitter, fx = test_worlds.spawn(fields, { position = { 0, 0, 0 }, scale = 2 })
      test_worlds.run(world, 1, 60, function(time)
        fx:set_position { 0, 0, 5 * time }
      end)
      assert.equal(25, emitter:count())
    end
  end)
end)

describe("prewarm", function()
  it("starts an instance as if it had run that long", function()
    local fields = { rate = 10, lifetime = 0.95, prewarm = 3, forces = { mote.force.gravity { 0, -2, 0 } } }
    local world, emitter, fx = test_worlds.spawn(fields, { position = { 7, 0, 0 } })
    world:update(0)
    assert.equal(0, fx:time())
    particle_lists.assert_births(series(-0.9, 0.1, 10), emitter, 0)
    for _, p in ipairs(emitter:particles()) do
      particle_lists.assert_vector({ 7, -p.age ^ 2, 0 }, p.position)
    end
  end)

  it("leaves other emitters and instances where they were, and happens again on a restart", function()
    local world = test_worlds.world()
    local effect =
      mote.effect { emitters = { { rate = 2, lifetime = 9, prewarm = 1 }, particle_lists.burst(1, { speed = 1 }) } }
    local old = world:spawn(effect)
    test_worlds.run(world, 0.5)
    local new = world:spawn(effect)
    world:update(0.25)
    particle_lists.assert_births({ -0.5, 0, 0.5 }, old:emitter(1), 0.75)
    particle_lists.assert_births({ -0.5, 0 }, new:emitter(1), 0.25)
    particle_lists.assert_vector({ 0, 0.75, 0 }, old:emitter(2):particles()[1].position)
    particle_lists.assert_vector({ 0, 0.25, 0 }, new:emitter(2):particles()[1].position)
    old:restart()
    world:update(0)
    particle_lists.assert_births({ -0.5, 0 }, old:emitter(1), 0)
  end)

  it("happens where an instance is first placed, after its spawn", function()
    local world, emitter, fx = steady { rate = 10, prewarm = 1 }
    fx:set_position { 50, 0, 0 }
    world:update(0.1)
    particle_lists.assert_all(emitter:particles(), function(at)
      return at.x == 50
    end)
  end)
end)

describe("quality", function()
  it("scales rates, distances and bursts, but not `emit`", function()
    local world = test_worlds.world()
    local emitters = {
      { rate = 100, lifetime = 9 },
      { rate_per_meter = 8, lifetime = 9 },
      particle_lists.burst(40),
      particle_lists.burst(0),
    }
    local fx = world:spawn(mote.effect { emitters = emitters }, { position = { 0, 0, 0 } })
    world:set_quality(0.25)
    fx:emitter(4):emit(12)
    test_worlds.run(world, 1, 60, function(time)
      fx:set_position { 3 * time, 0, 0 }
    end)
    for index, count in ipairs { 25, 6, 10, 12 } do
      assert.equal(count, fx:emitter(index):count())
    end
  end)

  it("keeps a flash of one particle, however low", function()
    local world, emitter = test_worlds.spawn { bursts = { { count = 1 } } }
    world:set_quality(0.1)
    world:update(0)
    assert.equal(1, emitter:count())
  end)

  it("keeps each flash of one particle that repeats", function()
    for _, stateless in ipairs { false, true } do
      local world, emitter = steady { bursts = { { count = 1, every = 0.3 } }, stateless = stateless }
      world:set_quality(0.25)
      test_worlds.run(world, 2)
      particle_lists.assert_births(series(0, 0.3, 7), emitter, 2)
      local seen = {}
      for _, p in ipairs(emitter:particles()) do
        assert.is_nil(seen[p.id])
        seen[p.id] = true
      end
    end
  end)

  it("changes no event, whether an emitter sends it or a descendant does", function()
    local effect = mote.effect {
      emitters = {
        {
          name = "shells",
          rate = 20,
          lifetime = 0.1,
          speed = 3,
          spread = 1,
          on_death = { emit = "shards", count = 2 },
        },
        { name = "shards", bursts = { { count = 8 } }, lifetime = 0.1, on_death = { emit = "hits" } },
        { name = "hits", lifetime = 0.1, on_birth = { event = "hit" } },
        { name = "smoke", rate = 40, lifetime = 9 },
      },
    }
    local function play(quality)
      local world, heard = test_worlds.world(), {}
      world:set_quality(quality)
      world:on("hit", function(e)
        heard[#heard + 1] = { e.id, e.position }
      end)
      local fx = world:spawn(effect)
      test_worlds.run(world, 1)
      assert.equal(40 * quality, fx:emitter("smoke"):count())
      return heard
    end
    local full = play(1)
    assert.is_true(#full > 30)
    assert.same(full, play(0.25))
    assert.same(full, play(0))
  end)

  it("scales a long run of small bursts as it does one large", function()
    for _, quality in ipairs { 0.25, 0.5 } do
      local world, emitter = steady { bursts = { { count = 1, every = 0.01, times = 100 } } }
      world:set_quality(quality)
      test_worlds.run(world, 1)
      assert.near(100 * quality, emitter:count(), 1)
    end
  end)
end)

describe("emit", function()
  local power, life = mote.param("power"), mote.param("life")

  -- Calls `emit` between changes to params, and gives the instance before any update.
  local function three_hits(world, fields)
    local emitter = test_worlds.with({ speed = power, lifetime = life }, fields)
    local fx = world:spawn(mote.effect { params = { power = 1, life = 9, pull = 0 }, emitters = { emitter } })
    fx:emitter(1):emit(1)
    fx:set("power", 7)
    fx:set("power", 2)
    fx:emitter(1):emit(1)
    fx:set("life", 5)
    fx:set("power", 3)
    fx:emitter(1):emit(1)
    fx:set("life", 0.01)
    fx:set("pull", 4)
    return fx
  end

  for name, fields in pairs {
    ["its fields"] = {},
    ["init"] = {
      speed = 0,
      init = function(p, env)
        p.velocity.y = env.params.power
      end,
    },
    ["an emitter that moves its own newborn"] = {
      update = function(p)
        p.size = 1
      end,
    },
    ["an emitter that sends events"] = { on_death = { event = "end" } },
  } do
    it("reads params as they stood at the call, and live ones as they are now, in " .. name, function()
      local world = test_worlds.world()
      local pull = mote.param("pull", { from = { 0, 0, 0 }, to = { 1, 0, 0 } })
      local fx =
        three_hits(world, test_worlds.with({ forces = { mote.force.gravity { acceleration = pull } } }, fields))
      test_worlds.run(world, 0.5)
      local particles = fx:emitter(1):particles()
      for index, lifetime in ipairs { 9, 9, 5 } do
        particle_lists.assert_vector({ 4 * 0.5, index, 0 }, particles[index].velocity)
        assert.equal(lifetime, particles[index].lifetime)
      end
    end)
  end

  it("adds up fractions", function()
    local world, emitter = test_worlds.spawn { lifetime = 9 }
    test_worlds.run(world, 1, 60, function()
      emitter:emit(0.1)
    end)
    assert.equal(6, emitter:count())
  end)
end)
