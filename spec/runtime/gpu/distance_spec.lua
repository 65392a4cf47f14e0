local canvas = require("spec.support.canvas")
local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")
local test_worlds = require("spec.support.test_worlds")

local FAR = mote.vec3(2e6, -2e6, 2e6)

local function sparks(fields)
  return test_worlds.with({
    rate = 600,
    lifetime = 0.8,
    shape = mote.shape.sphere { radius = 0.01 },
    speed = 0.02,
    spread = 1,
    size = 0.004,
    inherit_velocity = 0.5,
    forces = { mote.force.gravity { 0, -0.05, 0 } },
  }, fields)
end

-- An effect a few centimetres across, where a float has steps of 12 cm. It crosses a half metre as it plays.
local function play(place)
  local world = test_worlds.world { splat_limit = 4 }
  local emitters =
    { sparks {}, sparks { blend = "add", color = "#ff8020", rate_per_meter = 999 }, sparks { space = "local" } }
  local node = world:node { parent = world:node { position = place }, position = { 0.48, 0, 0 } }
  local fx = world:spawn(mote.effect { emitters = emitters }, { node = node, seed = 1 })
  test_worlds.run(world, 1, 60, function(time)
    node:set_position { 0.48 + 0.04 * time, 0, 0 }
  end)
  fx:emitter(1):emit(1, { position = place + mote.vec3(0.51, 0.02, 0) })
  world:update(0.01)
  local target = place + mote.vec3(0.51, 0, 0)
  return fx,
    canvas.capture(world, { camera = mote.camera { position = target + mote.vec3(0, 0.02, 0.12), target = target } })
end

describe("an effect 2,000 km from the origin", function()
  for name, offset in pairs { ["whole metres"] = mote.vec3(0, 0, 0), ["any distance"] = mote.vec3(0.3, 0.49, -0.7) } do
    it("behaves and draws the same, moved by " .. name, function()
      local near, near_picture = play(mote.vec3(0, 0, 0))
      local far, far_picture = play(FAR + offset)
      for index = 1, 3 do
        local expected, actual = near:emitter(index):particles(), far:emitter(index):particles()
        assert.equal(#expected, #actual)
        for k, p in ipairs(expected) do
          particle_lists.assert_vector(p.position, actual[k].position - FAR - offset, 1e-5)
          particle_lists.assert_vector(p.velocity, actual[k].velocity, 1e-6)
        end
      end
      local _, apart, lit = canvas.difference(near_picture, far_picture)
      assert.is_true(lit > 300 and apart <= lit / 20, ("%d of %d lit pixels differ"):format(apart, lit))
    end)
  end

  it("is as exact when its emitter has flown there, with its first particles still alive", function()
    local world, emitter, fx = test_worlds.spawn(
      { rate = 4, lifetime = 99, velocity = { 0.001, 0, 0 } },
      { position = { 0, 0, 0 } }
    )
    test_worlds.run(world, 1)
    fx:set_position(FAR)
    world:update(0.1)
    test_worlds.run(world, 1.9)
    assert.equal(12, emitter:count())
    for k, p in ipairs(emitter:particles()) do
      particle_lists.assert_vector(FAR * (k > 4 and 1 or 0) + mote.vec3(0.001 * (3 - k / 4), 0, 0), p.position, 1e-6)
    end
  end)

  it("keeps a slow drift for the last births of a frame in which its emitter flew there", function()
    local fields = { rate = 240, duration = 1 / 60, lifetime = 99, velocity = { 0, 1, 0 } }
    local world, emitter, fx = test_worlds.spawn(fields, { position = { 0, 0, 0 } })
    fx:set_position(FAR)
    test_worlds.run(world, 1)
    particle_lists.assert_vector(FAR + mote.vec3(0, 59 / 60, 0), emitter:particles()[4].position, 1e-2)
  end)
end)
