local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")

describe("p.rotation and p.scale, in the Lua VM,", function()
  it("start with no turn and a scale of 1", function()
    local p = mote.particle()
    assert.equal(mote.vec3(1, 2, 3), p.rotation * p.scale * { 1, 2, 3 })
  end)

  it("take Euler angles, which turn about Z, then X, then Y", function()
    local p = mote.particle()
    p.rotation = mote.vec3(math.pi / 2, math.pi / 2, math.pi / 2)
    -- +X goes to +Y, then to +Z, and then to +X. +Y goes to -X, stays there, and then goes to +Z.
    particle_lists.assert_vector({ 1, 0, 0 }, p.rotation * { 1, 0, 0 })
    particle_lists.assert_vector({ 0, 0, 1 }, p.rotation * { 0, 1, 0 })
  end)

  it("copy what they are given, and fill in the z of a flat scale", function()
    local turn = mote.rotation({ 0, 1, 0 }, 1)
    local p = mote.particle { rotation = turn }
    assert.equal(turn, p.rotation)
    assert.is_false(rawequal(turn, p.rotation))
    p.scale = mote.vec2(2, -3)
    assert.equal(mote.vec3(2, -3, 3), p.scale)
  end)

  it("give way to attributes with their names", function()
    local p = mote.particle { rotation = { 1, 2, 3 } }
    p.rotation, p.scale = p.rotation * 2, 0.5
    assert.equal(mote.vec3(2, 4, 6), p.rotation)
    assert.equal(0.5, p.scale)
  end)
end)
