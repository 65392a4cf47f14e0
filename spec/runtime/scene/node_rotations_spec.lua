local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")
local test_worlds = require("spec.support.test_worlds")

local rotation = mote.rotation
local TILT, YAW = rotation({ 1, 0, 2 }, 2.5), rotation({ 0, 1, 0 }, -2)

local function assert_rotation(expected, actual)
  local sign = expected.w < 0 and -1 or 1
  for part = 1, 4 do
    assert.near(sign * expected[part], actual[part], 1e-5)
  end
end

local function note_rotations(p, _, env)
  p.hand, p.unbound = mote.vec4(env.rotations.hand), mote.vec4(env.rotations.other)
  p.aim = env.rotations.hand * mote.vec3(0, 0, 1)
end

describe("a node's rotation in world space", function()
  local world, fx

  before_each(function()
    local attributes = { hand = mote.vec4(), unbound = mote.vec4(), aim = mote.vec3() }
    local fields = particle_lists.burst(1, { lifetime = 100, attributes = attributes, update = note_rotations })
    world = test_worlds.world()
    fx = world:spawn(mote.effect { emitters = { fields } }, { rotation = YAW })
  end)

  local function seen_by_code(node)
    fx:bind("hand", node)
    test_worlds.run(world, 2 / 60)
    return fx:emitter(1):particles()[1]
  end

  it("is its parent's times its own, in Lua and in env.rotations", function()
    local node = world:node { parent = world:node { rotation = YAW, scale = 3 }, rotation = TILT }
    local p = seen_by_code(node)
    assert_rotation(YAW * TILT, node:world_rotation())
    assert_rotation(YAW * TILT, p.hand)
    particle_lists.assert_vector(YAW * TILT * { 0, 0, 1 }, p.aim, 1e-5)
    assert_rotation(YAW, p.unbound)
  end)

  it("leaves out a scale that is uneven, mirrored along X, or flat", function()
    for _, scale in ipairs { { 1, 5, 0.01 }, { -1, 1, 1 }, { 2, 2, 0 }, { 1, 0, 1 }, { 0, 1, 1 } } do
      local node = world:node { rotation = TILT, scale = scale }
      assert_rotation(TILT, node:world_rotation())
      assert_rotation(TILT, seen_by_code(node).hand)
    end
  end)

  it("is the same in both under a shear, and is no turn at a scale of 0", function()
    local sheared = world:node { parent = world:node { scale = { 1, 4, 2 } }, rotation = TILT }
    assert_rotation(sheared:world_rotation(), seen_by_code(sheared).hand)
    local up = mote.math.normalize(TILT * { 0, 1, 0 } * { 1, 4, 2 })
    particle_lists.assert_vector(up, sheared:world_rotation() * { 0, 1, 0 }, 1e-5)

    local vanished = world:node { rotation = TILT, scale = 0 }
    assert_rotation(mote.vec4(0, 0, 0, 1), vanished:world_rotation())
    assert_rotation(mote.vec4(0, 0, 0, 1), seen_by_code(vanished).hand)
  end)
end)

describe("mote.env", function()
  it("takes the rotations of nodes, and gives the emitter's for any other name", function()
    local p = mote.particle()
    note_rotations(p, 0, mote.env { rotation = YAW, rotations = { hand = TILT } })
    assert_rotation(TILT, p.hand)
    assert_rotation(YAW, p.unbound)
  end)
end)
