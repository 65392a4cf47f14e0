local frames = require("spec.support.frames")
local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")
local test_worlds = require("spec.support.test_worlds")

local function times(count, time_of)
  local list = {}
  for k = 1, count do
    list[k] = time_of(k)
  end
  return list
end

-- The births by t are 50 t² / 2, so each cycle of 2 s has 100, and the k-th is at sqrt(k / 25).
local RAMP = { rate = 100, duration = 2, rate_over_time = mote.curve { 0, 1 }, lifetime = 100 }

local function looped_ramp(k)
  return (k - 1) // 100 * 2 + math.sqrt(((k - 1) % 100 + 1) / 25)
end

local function after(fields, seconds, hertz)
  local world, emitter, fx = test_worlds.spawn(test_worlds.with(RAMP, fields))
  frames.run(world, seconds, hertz)
  return emitter, world, fx
end

describe("rate_over_time", function()
  for _, stateless in ipairs { false, true } do
    local suffix = stateless and ", in a stateless emitter" or ""

    it("gives the k-th birth when its integral reaches k, at any frame rate" .. suffix, function()
      for _, hertz in ipairs { 0.2, 7, 60 } do
        local emitter = after({ loop = true, stateless = stateless }, 5, hertz)
        particle_lists.assert_births(times(225, looped_ramp), emitter, 5)
      end
    end)

    it("keeps thousands of births a second on time" .. suffix, function()
      local emitter = after({ rate = 5000, delay = 0.5, stateless = stateless }, 3, 3)
      local expected = times(5000, function(k)
        return 0.5 + math.sqrt(k / 1250)
      end)
      particle_lists.assert_births(expected, emitter, 3)
    end)

    it("gives its last birth as it falls to 0, and none in a lull" .. suffix, function()
      -- By t the births are 20 (t - t² / 2), up to 10 at 1 s. From 1.5 s the rate is 20 again.
      local curve = mote.curve { { 0, 1 }, { 0.5, 0 }, { 0.75, 0 }, { 0.75, 1 } }
      local expected = times(20, function(k)
        return k <= 10 and 1 - math.sqrt(1 - k / 10) or 1 + k / 20
      end)
      for _, hertz in ipairs { 1 / 3, 60 } do
        local emitter = after({ rate = 20, rate_over_time = curve, stateless = stateless }, 3, hertz)
        particle_lists.assert_births(expected, emitter, 3)
      end
    end)

    it("has the living and the ids of all its loops after a prewarm or a seek" .. suffix, function()
      local fields = { loop = true, lifetime = 0.999, stateless = stateless }
      local expected = times(75, function(k)
        return looped_ramp(49925 + k)
      end)
      local warmed = after(test_worlds.with(fields, { prewarm = 999 }), 1, 60)
      local sought, world, fx = after(fields, 0, 60)
      fx:seek(1000)
      world:update(0)
      for _, emitter in ipairs { warmed, sought } do
        particle_lists.assert_births(expected, emitter, 1000)
        assert.equal(49925, emitter:particles()[1].id)
      end
    end)
  end

  it("follows an ease", function()
    -- The rate is 120 (t / 2)², so the births by t are 10 t³.
    local emitter = after({ rate = 120, rate_over_time = mote.curve { 0, 1, ease = "in" } }, 2, 10)
    local expected = times(80, function(k)
      return (k / 10) ^ (1 / 3)
    end)
    particle_lists.assert_births(expected, emitter, 2)
  end)

  it("gives nothing while a wave is below 0", function()
    -- The rate is 10π sin(πt), so the births by t are 10 (1 - cos πt), up to 20 at 1 s.
    local emitter = after({ rate = 10 * math.pi, loop = true, rate_over_time = mote.wave {} }, 4, 30)
    local expected = times(40, function(k)
      return (k - 1) // 20 * 2 + math.acos(1 - ((k - 1) % 20 + 1) / 10) / math.pi
    end)
    particle_lists.assert_births(expected, emitter, 4)
  end)

  it("reads params in its keys, and multiplies a rate that the game sets", function()
    local world = test_worlds.world()
    local emitter = test_worlds.with(RAMP, { rate_over_time = mote.curve { mote.param("level"), mote.param("level") } })
    local fx = world:spawn(mote.effect { params = { level = 0.5 }, emitters = { emitter } })
    test_worlds.run(world, 1)
    assert.equal(50, fx:emitter(1):count())
    fx:set("level", 3)
    fx:emitter(1):set_rate(10)
    test_worlds.run(world, 1)
    assert.equal(80, fx:emitter(1):count())
  end)

  it("fills a capacity in one long update as it does in short ones", function()
    local fields = { rate = 10, loop = true, rate_over_time = mote.curve { 0, 20 }, lifetime = 0.5, capacity = 20 }
    local short, short_world = after(fields, 10, 30)
    local long, long_world = after(fields, 10, 0.1)
    assert.equal(20, long:count())
    assert.equal(short:particles()[1].id, long:particles()[1].id)
    assert.equal(short_world:stats().dropped > 0, long_world:stats().dropped > 0)
  end)

  it("is refused with no duration, a key below 0, or a choice", function()
    for message, fields in pairs {
      ["rate_over_time runs across `duration`"] = { duration = math.huge },
      ["must be 0 or more at every key, not %-1"] = { rate_over_time = mote.curve { 1, -1 } },
      ["each part of rate_over_time takes a number"] = { rate_over_time = mote.curve { mote.choice { 1, 2 } } },
    } do
      assert.error_matches(function()
        mote.effect { emitters = { test_worlds.with(RAMP, fields) } }
      end, message)
    end
  end)
end)
