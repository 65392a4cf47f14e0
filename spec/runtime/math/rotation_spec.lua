local mote = require("mote")
local test_worlds = require("spec.support.test_worlds")

local function assert_at(expected, actual)
  for axis = 1, 3 do
    assert.near(expected[axis], actual[axis], 1e-5)
  end
end

describe("a rotation", function()
  local about_x, about_z = mote.rotation({ 1, 0, 0 }, math.pi / 2), mote.rotation({ 0, 0, 5 }, math.pi / 2)

  it("is right-handed, about an axis of any length", function()
    assert_at({ 0, 1, 0 }, about_z * mote.vec3(1, 0, 0))
    assert_at({ 0, 1, 0 }, mote.rotation({ 1, 1, 1 }, 2 * math.pi / 3) * { 1, 0, 0 })
  end)

  it("applies the right of a product first", function()
    assert_at({ 0, 0, 1 }, (about_x * about_z) * mote.vec3(1, 0, 0))
    assert_at({ 0, 1, 0 }, (about_z * about_x) * mote.vec3(1, 0, 0))
  end)

  it("turns a node as it turns a vector", function()
    local world = test_worlds.world()
    local child = world:node { parent = world:node { rotation = about_x * about_z }, position = { 1, 0, 0 } }
    assert_at({ 0, 0, 1 }, child:world_position())
  end)

  it("needs an axis and an angle", function()
    assert.error_matches(function()
      mote.rotation({ 0, 0, 0 }, 1)
    end, "the axis must not be zero")
    assert.error_matches(function()
      mote.rotation { 0, 1, 0 }
    end, "angle must be a number")
  end)
end)
