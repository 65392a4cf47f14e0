local canvas = require("spec.support.canvas")
local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")
local test_worlds = require("spec.support.test_worlds")

describe("a 2D scale", function()
  for name, case in pairs {
    ["with no z"] = { scale = { 0.25, 0.25 } },
    ["with a z of 1"] = { scale = { 0.25, 0.25, 1 }, plane = "xy" },
    ["with a z of 0"] = { scale = mote.vec3(0.25, 0.25), plane = "xy" },
  } do
    it("shrinks sprites " .. name, function()
      local square =
        { bursts = { { count = 1 } }, sprite = "square", size = 16, size_unit = "pixels", plane = case.plane }
      local world = test_worlds.spawn(square, { scale = case.scale })
      world:update(0)
      assert.near(4 * 4, canvas.light(canvas.capture(world)), 1e-3)
    end)
  end

  it("with a z of 0 keeps the forces and emits of local space", function()
    local fields = { plane = "xy", space = "local", lifetime = 9, forces = { mote.force.gravity { 0, -2 } } }
    local world, emitter = test_worlds.spawn(fields, { scale = mote.vec3(2, 2) })
    emitter:emit(1, { position = { 4, 0 }, velocity = { 1, 0 } })
    test_worlds.run(world, 1)
    particle_lists.assert_vector({ 5, -1, 0 }, emitter:particles()[1].position)
  end)
end)
