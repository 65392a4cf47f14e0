local mote = require("mote")
local test_worlds = require("spec.support.test_worlds")

describe("a world's gravity, force, forces and colliders", function()
  it('act on every group but "ui"', function()
    local world = test_worlds.world()
    world:set_gravity { 0, -2, 0 }
    world:set_force { 4, 0, 0 }
    world:add_force(mote.force.gravity { 0, 0, 6 })
    world:add_collider(mote.collider.plane { position = { 0, -3, 0 }, bounce = 0, friction = 0 })
    local effect = mote.effect { emitters = { { bursts = { { count = 1 } }, lifetime = 9, velocity = { 0, -4, 0 } } } }
    local expected = { world = { 2, -3, 3 }, weather = { 2, -3, 3 }, ui = { 0, -4, 0 } }
    local instances = {}
    for group in pairs(expected) do
      instances[group] = world:spawn(effect, { group = group })
    end
    test_worlds.run(world, 1, 60)
    for group, place in pairs(expected) do
      assert.near(0, mote.math.length(instances[group]:emitter(1):particles()[1].position - mote.vec3(place)), 0.01)
    end
  end)
end)
