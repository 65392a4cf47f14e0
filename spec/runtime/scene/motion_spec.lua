local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")
local test_worlds = require("spec.support.test_worlds")

local gravity, constant, drag = mote.force.gravity, mote.force.constant, mote.force.drag

describe("motion", function()
  it("falls 4.9 m in the first second", function()
    local p = particle_lists.born(1, { forces = { gravity { 0, -9.8, 0 } } }, nil, 1)[1]
    particle_lists.assert_vector({ 0, -4.9, 0 }, p.position)
    particle_lists.assert_vector({ 0, -9.8, 0 }, p.velocity)
  end)

  describe("depends on frame rate: never", function()
    local function at_each_rate(fields, check)
      local world, emitter, fx = test_worlds.spawn(fields)
      for _, hertz in ipairs { 4, 30, 60, 240 } do
        fx:restart()
        test_worlds.run(world, 1, hertz)
        check(emitter:particles())
      end
    end

    it("under drag", function()
      at_each_rate(particle_lists.burst(1, { speed = 10, forces = { drag { amount = 2 } } }), function(particles)
        particle_lists.assert_vector({ 0, 10 * math.exp(-2), 0 }, particles[1].velocity)
        particle_lists.assert_vector({ 0, 5 * (1 - math.exp(-2)), 0 }, particles[1].position)
      end)
    end)

    for _, k in ipairs { 1e-3, 0.39, 3.1, 6, 1000 } do
      it(("under gravity and a drag of %g, for births within a frame"):format(k), function()
        local fields = { rate = 7, lifetime = 2, velocity = { 3, 0, 0 }, forces = { gravity { 0, -10, 0 }, drag(k) } }
        at_each_rate(fields, function(particles)
          assert.equal(7, #particles)
          for number, p in ipairs(particles) do
            local t = 1 - number / 7
            local reach = (1 - math.exp(-k * t)) / k
            particle_lists.assert_vector({ 3 * reach, -10 * (t - reach) / k, 0 }, p.position, 2e-4)
            particle_lists.assert_vector({ 3 * math.exp(-k * t), -10 * reach, 0 }, p.velocity, 2e-4)
          end
        end)
      end)
    end

    it("with uneven frames", function()
      local world, emitter =
        test_worlds.spawn(particle_lists.burst(1, { speed = 4, forces = { gravity { 0, -10, 0 } } }))
      for _, dt in ipairs { 0.001, 0.25, 0, 0.049, 1e-9, 0.2, 0.25, 0.125, 0.125 } do
        world:update(dt)
      end
      particle_lists.assert_vector({ 0, -1, 0 }, emitter:particles()[1].position)
    end)

    it("with a mass that changes", function()
      -- A force of 1 on a mass of 1 + t gives a speed of ln(1 + t).
      local fields = { lifetime = 2, mass_over_life = mote.curve { 1, 3 }, forces = { constant { 1, 0, 0 } } }
      at_each_rate(particle_lists.burst(1, fields), function(particles)
        particle_lists.assert_vector({ math.log(2), 0, 0 }, particles[1].velocity, 1e-3)
        particle_lists.assert_vector({ 2 * math.log(2) - 1, 0, 0 }, particles[1].position, 1e-3)
      end)
    end)
  end)

  it("divides constant forces by mass, but not gravity or drag", function()
    local forces = { gravity { 0, -2, 0 }, constant { 8, 0, 0 }, drag(1) }
    local p = particle_lists.born(1, { mass = 4, forces = forces }, nil, 1)[1]
    particle_lists.assert_vector(mote.vec3(2, -2, 0) * (1 - math.exp(-1)), p.velocity)
  end)

  it("adds up forces of one kind", function()
    local forces = { gravity { 1, 0, 0 }, gravity { 0, 2, 0 }, drag(0.25), drag(0.75) }
    particle_lists.assert_vector(
      mote.vec3(1, 2, 0) * (1 - math.exp(-1)),
      particle_lists.born(1, { forces = forces }, nil, 1)[1].velocity
    )
  end)

  it("keeps each particle's own mass for life", function()
    local world, emitter =
      test_worlds.spawn(particle_lists.burst(2000, { mass = mote.range(1, 3), forces = { constant { 1, 0, 0 } } }))
    test_worlds.run(world, 1)
    particle_lists.assert_uniform(emitter:particles(), function(at, p)
      assert.near(p.velocity.x / 2, at.x, 1e-5)
      return (1 / p.velocity.x - 1) / 2
    end)
  end)

  it("adds the world's force to one emitter's, and divides both by mass", function()
    local world = test_worlds.world()
    local effect =
      mote.effect { emitters = { particle_lists.burst(1, { mass = 2 }), particle_lists.burst(1, { mass = 2 }) } }
    local turned = { rotation = mote.rotation({ 0, 0, 1 }, 1) }
    local fx, other = world:spawn(effect, turned), world:spawn(effect, turned)
    world:set_force { 2, 0, 0 }
    world:set_gravity { 0, -3, 0 }
    fx:emitter(1):set_force { 4, 0, 6 }
    test_worlds.run(world, 1)
    particle_lists.assert_vector({ 3, -3, 3 }, fx:emitter(1):particles()[1].velocity)
    particle_lists.assert_vector({ 1, -3, 0 }, fx:emitter(2):particles()[1].velocity)
    particle_lists.assert_vector({ 1, -3, 0 }, other:emitter(1):particles()[1].velocity)
  end)

  it("applies a changed force to the living", function()
    local world, emitter = test_worlds.spawn(particle_lists.burst(1))
    emitter:set_force { 2, 0, 0 }
    test_worlds.run(world, 0.5)
    emitter:set_force { -2, 0, 0 }
    test_worlds.run(world, 0.5)
    particle_lists.assert_vector({ 0.5, 0, 0 }, emitter:particles()[1].position)
    particle_lists.assert_vector({ 0, 0, 0 }, emitter:particles()[1].velocity)
  end)
end)

describe("the axes of a force", function()
  local quarter = mote.rotation({ 0, 0, 1 }, math.pi / 2)

  for _, space in ipairs { "world", "local" } do
    describe(("on particles in %s space"):format(space), function()
      it("are the world's, however the emitter is turned, mirrored and scaled", function()
        local fields = { space = space, forces = { gravity { 0, -2, 0 }, constant { 4, 0, 0 } } }
        local p = particle_lists.born(1, fields, { rotation = quarter, scale = { -2, 3, 1 } }, 1)[1]
        particle_lists.assert_vector({ 2, -1, 0 }, p.position)
        particle_lists.assert_vector({ 4, -2, 0 }, p.velocity)
      end)

      it('are the instance\'s with space = "local"', function()
        local forces = { gravity { 2, 0, 0, space = "local" }, constant { 0, 3, 0, space = "local" } }
        local p = particle_lists.born(1, { space = space, forces = forces }, { rotation = quarter }, 1)[1]
        particle_lists.assert_vector({ -3, 2, 0 }, p.velocity)
      end)

      it("follow a bound node, and then the next that is bound", function()
        local world = test_worlds.world()
        local fields = particle_lists.burst(1, { space = space, forces = { constant { 1, 0, 0, node = "fan" } } })
        local fan = world:node { rotation = quarter, position = { 5, 5, 5 } }
        local fx = world:spawn(mote.effect { emitters = { fields } }, { nodes = { fan = fan } })
        test_worlds.run(world, 1)
        particle_lists.assert_vector({ 0, 1, 0 }, fx:emitter(1):particles()[1].velocity)
        fx:bind("fan", world:node { rotation = mote.rotation({ 0, 1, 0 }, math.pi / 2) })
        test_worlds.run(world, 1)
        particle_lists.assert_vector({ 0, 1, -1 }, fx:emitter(1):particles()[1].velocity)
      end)
    end)
  end

  it("do not pass from a destroyed node to the one made next", function()
    local world, emitter, fx =
      test_worlds.spawn(particle_lists.burst(1, { forces = { constant { 1, 0, 0, node = "fan" } } }))
    local fan = world:node {}
    fx:bind("fan", fan)
    fan:destroy()
    world:node { rotation = quarter }
    test_worlds.run(world, 1)
    particle_lists.assert_vector({ 1, 0, 0 }, emitter:particles()[1].velocity)
  end)
end)
