local frames = require("spec.support.frames")
local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")
local test_worlds = require("spec.support.test_worlds")

local range = mote.range

-- The moments at which the living were born, each with its count.
local function bursts_of(emitter, now)
  local bursts = {}
  for _, p in ipairs(emitter:particles()) do
    local last = bursts[#bursts]
    if not last or math.abs(last.time - (now - p.age)) > 1e-5 then
      bursts[#bursts + 1] = { time = now - p.age, count = 0, id = p.id }
    end
    bursts[#bursts].count = bursts[#bursts].count + 1
  end
  return bursts
end

local function played(fields, seconds, hertz, seed)
  local world, emitter = test_worlds.spawn(test_worlds.with({ lifetime = 1000 }, fields), { seed = seed or 1 })
  frames.run(world, seconds, hertz)
  return bursts_of(emitter, seconds)
end

local function assert_same_bursts(expected, actual)
  assert.equal(#expected, #actual)
  for index, burst in ipairs(expected) do
    assert.near(burst.time, actual[index].time, 1e-3)
    assert.same({ burst.count, burst.id }, { actual[index].count, actual[index].id })
  end
end

describe("a range in a schedule", function()
  it("gives each instance a steady rate and a delay of its own, evenly spread", function()
    local world, picks = test_worlds.world(), {}
    local effect = mote.effect { emitters = { { rate = range(10, 20), delay = range(0.25, 0.75), lifetime = 5 } } }
    local instances = {}
    for seed = 1, 400 do
      instances[seed] = world:spawn(effect, { seed = seed })
    end
    test_worlds.run(world, 2, 4)
    for index, fx in ipairs(instances) do
      local particles = fx:emitter(1):particles()
      local interval = (particles[1].age - particles[#particles].age) / (#particles - 1)
      assert.near(interval, particles[1].age - particles[2].age, 1e-5)
      picks[index] = { id = index, position = { x = 1 / interval, y = 2 - particles[1].age - interval } }
    end
    particle_lists.assert_uniform(picks, function(pick)
      return (pick.x - 10) / 10, (pick.y - 0.25) / 0.5
    end)
  end)

  for name, fields in pairs {
    repeats = { bursts = { { time = range(0.05, 0.2), count = range(2, 5), every = 0.25 } } },
    loops = { duration = 0.25, loop = true, bursts = { { time = range(0.05, 0.2), count = range(2, 5) } } },
  } do
    it("picks the time and the count afresh for a burst that " .. name, function()
      local bursts = played(fields, 200, 1)
      assert.equal(800, #bursts)
      for count = 2, 5 do
        particle_lists.assert_share(0.25, bursts, function(_, burst)
          return burst.count == count
        end)
      end
      particle_lists.assert_uniform(bursts, function(_, burst)
        return (burst.time % 0.25 - 0.05) / 0.15
      end)
    end)

    it("has the same picks at any frame rate, stateless, and after a long skip, if it " .. name, function()
      local short_lived = test_worlds.with(fields, { lifetime = 2 })
      local expected = played(short_lived, 100, 3)
      assert.equal(8, #expected)
      assert_same_bursts(expected, played(short_lived, 100, 0.01))
      assert_same_bursts(expected, played(test_worlds.with(short_lived, { stateless = true }), 100, 0.01))
      assert.is_true(math.abs(expected[1].time - played(short_lived, 100, 0.01, 2)[1].time) > 1e-3)
    end)
  end

  it("starts a volley at one picked time, if the range is wider than its interval", function()
    local bursts = played({ bursts = { { time = range(0, 2), count = 1, every = 0.1, times = 5 } } }, 3, 10)
    assert.equal(5, #bursts)
    assert.is_true(bursts[1].time > 0 and bursts[1].time < 2)
    for index, burst in ipairs(bursts) do
      assert.near(bursts[1].time + 0.1 * (index - 1), burst.time, 1e-4)
    end
  end)

  it("keeps a burst within its loop", function()
    local bursts = played({ duration = 1, loop = true, bursts = { { time = range(0.5, 3), count = 1 } } }, 50, 1)
    assert.equal(50, #bursts)
    for index, burst in ipairs(bursts) do
      assert.near(index - 0.25, burst.time, 0.2501)
    end
  end)

  it("may have a param for an end", function()
    local world = test_worlds.world()
    local emitter = { bursts = { { count = range(mote.param("least"), 7), every = 1 } }, lifetime = 100 }
    local fx = world:spawn(mote.effect { params = { least = 0 }, emitters = { emitter } }, { params = { least = 7 } })
    frames.run(world, 9.5, 2)
    assert.equal(70, fx:emitter(1):count())
  end)

  it("is refused if it is nested, or is a choice", function()
    for _, rate in ipairs { mote.choice { 1, 2 }, range(1, range(2, 3)) } do
      assert.error_matches(function()
        mote.effect { emitters = { { rate = rate } } }
      end, "rate takes a number, a mote.param, or one mote.range")
    end
  end)
end)
