local mote = require("mote")
local test_worlds = require("spec.support.test_worlds")

local function refusal(emitter)
  local ok, failure = pcall(mote.effect, { emitters = { emitter } })
  assert.is_false(ok)
  return tostring(failure)
end

describe("an effect that is written as for another tool", function()
  for name, advice in pairs {
    gravity = "forces = { mote.force.gravity",
    linearDamping = "forces = { mote.force.drag",
    radial_accel_min = "forces = { mote.force.attract",
    amount = "rate = 100, or bursts",
    maxParticles = "capacity = ",
    startSize = "size = ",
    startLifetime = "lifetime = ",
    colorOverLifetime = "color_over_life = mote.gradient",
    initial_velocity_max = "speed = mote.range(",
    lifetime_randomness = "lifetime = mote.range(",
    sizeVariation = "size = mote.range(",
  } do
    it("is told what to write for " .. name, function()
      assert.matches(('unknown field "%s": write %s'):format(name, advice), refusal { [name] = 1 }, 1, true)
    end)
  end

  it("is given advice that loads", function()
    local names = "gravity forceOverLifetime drag wind noise attractor orbit_velocity bounce emissionRate one_shot sizes"
      .. " rateOverDistance emitting preprocess position emission_shape emissionArea local_coords startRotation colors tint"
      .. " angularVelocity relativeRotation blendMode draw_order"
    for name in names:gmatch("%S+") do
      local advice = refusal({ [name] = 1 }):match(": write (.*)")
      local emitter = assert(load("return { " .. advice .. " }", "=" .. name, "t", { mote = mote, math = math }))()
      assert.has_no_error(function()
        mote.effect { emitters = { emitter } }
      end, name)
    end
  end)

  it("is told that an emitter's fields go in an emitter", function()
    local _, failure = pcall(mote.effect, { rate = 10 })
    assert.matches('unknown field "rate": write rate = ..., within emitters = { { ... } }', failure, 1, true)
  end)

  it("is told to write a pair as a range", function()
    assert.matches("write mote.range(1, 2)", refusal { lifetime = { 1, 2 } }, 1, true)
    assert.matches("write mote.range(0.5, 3)", refusal { speed = { min = 0.5, max = 3 } }, 1, true)
    assert.matches('write mote.range("#ff0000", "#0000ff")', refusal { color = { "#ff0000", "#0000ff" } }, 1, true)
    assert.matches("write mote.range(least, most)", refusal { velocity = { { 0, 1 }, { 0, 2 } } }, 1, true)
  end)

  it("is told that a spot light's angle is in radians", function()
    local world = test_worlds.world()
    local _, failure = pcall(world.light, world, { kind = "spot", angle = 30 })
    assert.matches("write math.rad(30)", failure, 1, true)
  end)

  it("is not told of ranges where there can be none", function()
    assert.not_matches("mote.range", refusal { duration = { 1, 2 } }, 1, true)
  end)
end)
