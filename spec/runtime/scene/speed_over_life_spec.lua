local canvas = require("spec.support.canvas")
local frames = require("spec.support.frames")
local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")
local specialising = require("spec.support.specialising")
local test_worlds = require("spec.support.test_worlds")

local GRAVITY = mote.force.gravity { 0, -10, 0 }

-- One particle that lives for 2 s and sets off at 4 m/s along X, after `seconds` in updates at `hertz`.
local function flown(fields, seconds, hertz)
  local base = { bursts = { { count = 1 } }, lifetime = 2, velocity = { 4, 0, 0 } }
  local world, emitter = test_worlds.spawn(test_worlds.with(base, fields))
  frames.run(world, seconds, hertz)
  return emitter:particles()[1]
end

-- Each has its fields, and the position and the velocity after 1 s.
local CASES = {
  -- x = 4 ∫ (1 - t/2) dt, and y = -10 ∫ t (1 - t/2) dt.
  ["a straight fall to 0, under gravity"] = {
    { speed_over_life = mote.curve { 1, 0 }, forces = { GRAVITY } },
    { 3, -10 / 3, 0 },
    { 4, -10, 0 },
  },
  -- It waits for 0.3 s, goes at three times its speed until 0.74 s, and then backs up.
  ["jumps"] = {
    { speed_over_life = mote.curve { { 0.15, 0 }, { 0.15, 3 }, { 0.37, 3 }, { 0.37, -1 } } },
    { 4 * (3 * 0.44 - 0.26), 0, 0 },
    { 4, 0, 0 },
  },
  -- x = 4 ∫ (t/2)² dt.
  ["an ease"] = { { speed_over_life = mote.curve { 0, 1, ease = "in" } }, { 1 / 3, 0, 0 }, { 4, 0, 0 } },
  -- x = 4 ∫ (t/2) exp(-9t) dt.
  ["drag"] = {
    { speed_over_life = mote.curve { 0, 1 }, forces = { mote.force.drag { amount = 9 } } },
    { 2 * (1 - 10 * math.exp(-9)) / 81, 0, 0 },
    { 4 * math.exp(-9), 0, 0 },
  },
  -- x = 4 ∫ 1 + sin(3πt) dt.
  ["a wave"] = {
    { speed_over_life = mote.wave { offset = 1, frequency = 3 } },
    { 4 + 8 / (3 * math.pi), 0, 0 },
    { 4, 0, 0 },
  },
}

describe("speed_over_life", function()
  after_each(specialising.restore)

  for name, case in pairs(CASES) do
    it("scales the travel and leaves the velocity, at any frame rate: " .. name, function()
      for _, hertz in ipairs { 1, 7, 144 } do
        local p = flown(case[1], 1, hertz)
        particle_lists.assert_vector(case[2], p.position, 1e-4)
        particle_lists.assert_vector(case[3], p.velocity, 1e-3)
      end
    end)
  end

  it("gives the same in a stateless emitter, and in a specialised one", function()
    local fields, position = table.unpack(CASES["a straight fall to 0, under gravity"])
    particle_lists.assert_vector(position, flown(test_worlds.with(fields, { stateless = true }), 1, 60).position)
    specialising.always()
    particle_lists.assert_vector(position, flown(fields, 1, 60).position)
  end)

  it("follows each particle's own lifetime", function()
    local world, emitter = test_worlds.spawn {
      rate = 20,
      lifetime = mote.range(1, 2),
      velocity = { 1, 0, 0 },
      speed_over_life = mote.curve { 2, 0 },
    }
    test_worlds.run(world, 2, 30)
    assert.is_true(emitter:count() > 20)
    for _, p in ipairs(emitter:particles()) do
      assert.near(2 * p.age - p.age ^ 2 / p.lifetime, p.position.x, 1e-4)
    end
  end)

  it("shortens a stretched sprite with its travel", function()
    local function width(speed_over_life)
      local fields = { size = 2, velocity = { 20, 0, 0 }, stretch = 1, speed_over_life = speed_over_life }
      return canvas.bounds(canvas.draw { canvas.square(fields) })[3]
    end
    assert.same({ 22, 7 }, { width(nil), width(mote.curve { 0.25, 1 }) })
  end)

  it("bounces where the scaled path meets a collider", function()
    -- By 1 s it has gone 3 m, of which 1 m is back from the wall.
    local wall = mote.collider.plane { position = { 2, 0, 0 }, normal = { -1, 0, 0 }, bounce = 1, friction = 0 }
    for _, hertz in ipairs { 30, 144 } do
      local p = flown({ speed_over_life = mote.curve { 1, 0 }, colliders = { wall } }, 1, hertz)
      particle_lists.assert_vector({ 1, 0, 0 }, p.position, 1e-3)
      particle_lists.assert_vector({ -4, 0, 0 }, p.velocity, 1e-3)
    end
  end)

  it("keeps the velocity of a particle that it has stopped among colliders", function()
    local ground = mote.collider.plane { position = { 0, -50, 0 } }
    local curve = mote.curve { { 0.25, 0 }, { 0.25, 1 } }
    local p = flown({ speed_over_life = curve, colliders = { ground }, forces = { GRAVITY } }, 1, 60)
    particle_lists.assert_vector({ 2, -5 * (1 - 0.25), 0 }, p.position, 1e-3)
    particle_lists.assert_vector({ 4, -10, 0 }, p.velocity, 1e-3)
  end)
end)
