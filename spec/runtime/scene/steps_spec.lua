-- How long and short stretches of time are divided into steps.
local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")
local test_worlds = require("spec.support.test_worlds")

local DAY = 24 * 3600

local function note_steps(p, dt)
  p.longest, p.total = math.max(p.longest, dt), p.total + dt
end

local function timed(fields)
  return test_worlds.with({ attributes = { longest = 0, total = 0 }, update = note_steps }, fields)
end

local function assert_fine_steps(emitter)
  particle_lists.assert_all(emitter:particles(), function(_, p)
    return p.longest < 1.002 / 30 and math.abs(p.total - p.age) < 1e-3 * (1 + p.age)
  end)
end

local function dropped(world)
  world:update(0)
  world:sync()
  return world:stats().dropped
end

local function last_id(fx, name)
  local particles = fx:emitter(name):particles()
  return particles[#particles].id
end

-- Each runs an effect's first `seconds` in one call.
local WAYS = {
  prewarm = function(world, emitters, seconds)
    emitters[1] = test_worlds.with(emitters[1], { prewarm = seconds })
    return world:spawn(mote.effect { emitters = emitters })
  end,
  advance = function(world, emitters, seconds)
    local fx = world:spawn(mote.effect { emitters = emitters })
    world:advance(seconds)
    return fx
  end,
  seek = function(world, emitters, seconds)
    local fx = world:spawn(mote.effect { emitters = emitters })
    fx:seek(seconds)
    return fx
  end,
}

for way, run in pairs(WAYS) do
  describe("a long " .. way, function()
    it("moves a particle that lives through it in steps of 1/30 s at most", function()
      local seconds = way == "advance" and 600 or 100
      local emitter = run(test_worlds.world(), { timed(particle_lists.burst(1)) }, seconds):emitter(1)
      assert.near(seconds, emitter:particles()[1].age, 1e-3)
      assert_fine_steps(emitter)
    end)

    it("skips only the time that no living particle saw, nor any of its ancestors", function()
      local seconds = way == "prewarm" and 3600 or DAY
      local parents = timed { rate = 4, delay = 0.1, lifetime = 2, speed = 1, on_death = { emit = "child" } }
      local fx = run(test_worlds.world(), { parents, timed { name = "child", lifetime = 3 } }, seconds)
      local living, children = fx:emitter(1):particles(), fx:emitter("child"):particles()
      assert.same({ 8, 12, 4 * seconds - 2 }, { #living, #children, living[8].id })
      for index, child in ipairs(children) do
        assert.near(3.15 - index / 4, child.age, 1e-3)
        particle_lists.assert_vector({ 0, 2, 0 }, child.position, 1e-3)
      end
      assert_fine_steps(fx:emitter(1))
    end)

    local LONG = way == "prewarm" and 3600 or DAY

    it("skips time under caps that are out of reach", function()
      local world = test_worlds.world { max_particles = 1000 }
      local lasting = { bursts = { { count = 100 } }, lifetime = 2 * DAY, capacity = 100, speed = 0.001 }
      local looped = timed { bursts = { { count = 10 } }, loop = true, duration = 0.7, lifetime = 0.69, capacity = 10 }
      local brief = { rate = 1000, lifetime = 0.005 }
      local fx = run(world, { lasting, looped, brief }, LONG)
      particle_lists.assert_vector({ 0, LONG / 1000, 0 }, fx:emitter(1):particles()[100].position, 0.01)
      assert.same({ 100, 0 }, { fx:emitter(1):count(), dropped(world) })
    end)

    for _, cap in ipairs { "capacity", "max_particles" } do
      it("skips no time under a " .. cap .. " that is full #slow", function()
        -- Of the bursts of each second, every third finds room.
        local world = test_worlds.world { max_particles = cap == "max_particles" and 10 or nil }
        local fields = { bursts = { { count = 10 } }, loop = true, duration = 1, lifetime = 2.9 }
        local fx = run(world, { test_worlds.with(fields, { capacity = cap == "capacity" and 10 or nil }) }, 400.5)
        assert.near(1.5, fx:emitter(1):particles()[10].age, 1e-3)
        assert.equal(10 * (401 - 134), dropped(world))
      end)
    end

    it("skips time after a burst that overfilled its capacity has died", function()
      local fx = run(test_worlds.world(), { timed { bursts = { { count = 20 } }, capacity = 10 } }, LONG)
      assert.equal(0, fx:emitter(1):count())
    end)

    it("gives descendants the ids that they would have had", function()
      local fx = run(test_worlds.world(), {
        { rate = 2, lifetime = 0.7, on_death = { emit = "child", count = 5 } },
        { name = "child", lifetime = 1, on_birth = { emit = "grandchild", count = 3 } },
        { name = "grandchild", lifetime = 1 },
      }, LONG)
      -- All parents but the last two have died.
      assert.same(
        { 5 * (2 * LONG - 2) - 1, 15 * (2 * LONG - 2) - 1 },
        { last_id(fx, "child"), last_id(fx, "grandchild") }
      )
    end)

    it("steps through a few minutes where it cannot count the children", function()
      local function emitters()
        local action = { emit = "child", count = mote.range(1, 9), chance = 0.5 }
        return { { rate = 4, lifetime = 0.7, on_death = action }, { name = "child", lifetime = 3 } }
      end
      local seconds, world = way == "seek" and 90 or 30, test_worlds.world { seed = 1 }
      local played = world:spawn(mote.effect { emitters = emitters() })
      test_worlds.run(world, seconds, 4)
      assert.equal(last_id(played, "child"), last_id(run(test_worlds.world { seed = 1 }, emitters(), seconds), "child"))
    end)
  end)
end

describe("skipped time", function()
  it("still moves the particles that have a closed form", function()
    local world = test_worlds.world { max_particles = 1000 }
    local emitters = { particle_lists.burst(1, { speed = 0.001 }), timed { rate = 10, lifetime = 1 } }
    local fx = WAYS.advance(world, emitters, DAY)
    particle_lists.assert_vector({ 0, DAY / 1000, 0 }, fx:emitter(1):particles()[1].position, 0.01)
    assert.equal(10, fx:emitter(2):count())
    assert_fine_steps(fx:emitter(2))
  end)

  it("counts the children of those that were alive before it, and those that were not yet reported", function()
    local world = test_worlds.world { max_particles = 1000 }
    local parents = { rate = 100, lifetime = 0.705, capacity = 80, on_death = { emit = "child", count = 2 } }
    local fx = world:spawn(mote.effect { emitters = { parents, { name = "child", lifetime = 1 } } })
    test_worlds.run(world, 2)
    world:advance(DAY)
    assert.equal(2 * (100 * (DAY + 2) - 71) - 1, last_id(fx, "child"))
  end)

  it("keeps the count of a year's bursts", function()
    local emitter = timed { bursts = { { time = 0.01, count = 3, every = 0.125 } }, lifetime = 0.25 }
    local particles = WAYS.advance(test_worlds.world(), { emitter }, 365 * DAY):emitter(1):particles()
    assert.same({ 6, 3 * 8 * 365 * DAY - 1 }, { #particles, particles[6].id })
  end)

  it("spares a particle that was born with a longer life than the params now give", function()
    local world = test_worlds.world()
    local fx =
      world:spawn(mote.effect { params = { life = 40 }, emitters = { timed { lifetime = mote.param("life") } } })
    fx:emitter(1):emit(1)
    world:update(0.1)
    fx:set("life", 1)
    fx:set_time_scale(120)
    world:update(0.25)
    assert.near(30.1, fx:emitter(1):particles()[1].age, 1e-3)
    assert_fine_steps(fx:emitter(1))
  end)
end)

describe("time that would take too many steps", function()
  it("is refused by advance and by seek, which change nothing", function()
    local world, emitter, fx = test_worlds.spawn(timed(particle_lists.burst(1)))
    world:update(0.25)
    assert.error_matches(function()
      world:advance(DAY)
    end, "advance: an effect would need 2592000 steps .* the limit is 120000")
    assert.error_matches(function()
      fx:seek(DAY)
    end, "seek: the effect would need %d+ steps .* the limit is 120000")
    assert.same({ 0.25, 1 }, { fx:time(), emitter:count() })
  end)

  it("is refused where a cap stays full", function()
    local world = test_worlds.spawn { rate = 100, lifetime = 2, capacity = 50 }
    assert.error_matches(function()
      world:advance(DAY)
    end, "advance: an effect would need 2592000 steps")
  end)

  it("is reported by an update, and the other instances go on", function()
    local world = test_worlds.world { max_dt = 10, on_error = function() end }
    local effect = mote.effect { emitters = { timed(particle_lists.burst(1)) } }
    local fast, usual = world:spawn(effect), world:spawn(effect)
    fast:set_time_scale(1000)
    world:update(5)
    assert.matches("time was lost: the effect would need 150000 steps", world:errors()[1].message)
    assert.same({ 0, 5 }, { fast:time(), usual:time() })
    assert_fine_steps(usual:emitter(1))
  end)
end)

describe("each generation's clock", function()
  it("starts a child's own bursts and rate when the instance does, whatever its parents' prewarm", function()
    local world = test_worlds.world()
    local fx = world:spawn(mote.effect {
      emitters = {
        { rate = 1, lifetime = 0.5, prewarm = 3, on_death = { emit = "child" } },
        { name = "child", lifetime = 9, speed = 1, rate = 1, delay = 0.1, bursts = { { count = 1 } } },
      },
    })
    assert.equal(2, fx:emitter("child"):count())
    test_worlds.run(world, 1.2)
    local ages = {}
    for index, p in ipairs(fx:emitter("child"):particles()) do
      particle_lists.assert_vector({ 0, p.age, 0 }, p.position, 1e-3)
      ages[index] = p.age
    end
    table.sort(ages)
    assert.equal(5, #ages)
    for index, age in ipairs { 0.1, 0.7, 1.1, 1.7, 2.7 } do
      assert.near(age, ages[index], 1e-4)
    end
  end)

  it("ages children by their own parent's prewarm, beside a longer one", function()
    local fx = test_worlds.world():spawn(mote.effect {
      emitters = {
        { bursts = { { count = 1 } }, lifetime = 0.25, prewarm = 1, on_death = { emit = "child" } },
        { bursts = { { count = 1 } }, lifetime = 0.25, prewarm = 4, on_death = { emit = "child" } },
        { name = "child", lifetime = 9 },
      },
    })
    particle_lists.assert_births({ -3.75, -0.75 }, fx:emitter("child"), 0)
  end)

  local function chain(lifetime)
    local link = { name = "link", bursts = { { count = 1 } }, lifetime = lifetime }
    link.on_death = { { emit = "link" }, { emit = "mark" } }
    return mote.effect { emitters = { link, { name = "mark", lifetime = 9 } } }
  end

  for _, hertz in ipairs { 10, 30, 144 } do
    it(("keeps up in a chain of lives that are shorter than a frame, at %d Hz"):format(hertz), function()
      local world = test_worlds.world()
      local fx = world:spawn(chain(0.0045))
      test_worlds.run(world, 0.5, hertz)
      assert.equal(0.5 // 0.0045, fx:emitter("mark"):count())
    end)
  end

  it("is reported where such lives are shorter than any step", function()
    local world = test_worlds.world { on_error = function() end }
    world:spawn(chain(1e-4))
    test_worlds.run(world, 0.1)
    assert.matches("time was lost: the effect feeds itself with lives of 0.0001 s", world:errors()[1].message)
  end)
end)
