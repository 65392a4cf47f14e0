local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")
local test_worlds = require("spec.support.test_worlds")

local range, choice, param = mote.range, mote.choice, mote.param

local function with_params(params, fields, options)
  local world = test_worlds.world()
  local fx = world:spawn(mote.effect { params = params, emitters = { fields } }, options)
  return world, fx:emitter(1), fx
end

describe("a range", function()
  it("is drawn apart for each field and for the shape", function()
    local fields = { lifetime = range(1, 3), speed = range(-2, 2), shape = mote.shape.line {} }
    particle_lists.assert_uniform(particle_lists.born(8000, fields), function(at, p)
      return (p.lifetime - 1) / 2, p.velocity.y / 4 + 0.5, at.x + 0.5
    end)
  end)

  it("is drawn apart for each axis of a vector", function()
    particle_lists.assert_uniform(
      particle_lists.born(8000, { velocity = range({ 0, 1, -4 }, { 1, 3, 0 }) }),
      function(_, p)
        return p.velocity.x, (p.velocity.y - 1) / 2, p.velocity.z / -4
      end
    )
  end)

  it("is drawn apart for neighbours, emitters and instances", function()
    local world = test_worlds.world()
    local fields = particle_lists.burst(6000, { speed = range(0, 1) })
    local effect = mote.effect { emitters = { fields, fields } }
    local first, second = world:spawn(effect, { seed = 1 }), world:spawn(effect, { seed = 2 })
    world:update(0)
    local own, sibling, other =
      first:emitter(1):particles(), first:emitter(2):particles(), second:emitter(1):particles()
    particle_lists.assert_uniform(own, function(_, p)
      return p.velocity.y,
        own[(p.id + 1) % #own + 1].velocity.y,
        sibling[p.id + 1].velocity.y,
        other[p.id + 1].velocity.y
    end)
  end)

  for name, lifetime in pairs { range = range(0.1, 1), choice = choice { 0.2, 0.45, 0.9 } } do
    it(("ends each particle at the lifetime that it drew from a %s"):format(name), function()
      local world, emitter = test_worlds.spawn(particle_lists.burst(500, { lifetime = lifetime }))
      world:update(0)
      local born = emitter:particles()
      test_worlds.run(world, 0.5)
      local expected, actual = {}, {}
      for _, p in ipairs(born) do
        expected[p.id] = p.lifetime > 0.5 and p.lifetime or nil
      end
      for _, p in ipairs(emitter:particles()) do
        actual[p.id] = p.lifetime
      end
      assert.is_not_nil(next(expected))
      assert.same(expected, actual)
    end)
  end

  it("in a force is drawn once for each particle", function()
    local fields = { forces = { mote.force.gravity { range({ 0, 0, 0 }, { 2, 0, 0 }) } } }
    particle_lists.assert_uniform(particle_lists.born(2000, fields, nil, 1), function(at, p)
      assert(math.abs(at.x - p.velocity.x / 2) < 1e-4)
      return at.x
    end)
  end)

  it("may end at a param", function()
    local world, emitter = with_params(
      { top = 1 },
      particle_lists.burst(2000, { speed = range(2, param "top") }),
      { params = { top = 6 } }
    )
    world:update(0)
    particle_lists.assert_uniform(emitter:particles(), function(_, p)
      return (p.velocity.y - 2) / 4
    end)
  end)
end)

describe("a choice", function()
  it("picks each of its values as often, and vectors whole", function()
    local particles =
      particle_lists.born(6000, { speed = choice { 1, 2, 5 }, offset = choice { { 1, 0, 0 }, { 0, 2, 0 } } })
    for _, speed in ipairs { 1, 2, 5 } do
      for _, offset in ipairs { mote.vec3(1, 0, 0), mote.vec3(0, 2, 0) } do
        particle_lists.assert_share(1 / 6, particles, function(at, p)
          return particle_lists.length(at - offset) < 1e-5 and math.abs(p.velocity.y - speed) < 1e-5
        end)
      end
    end
  end)
end)

describe("a param", function()
  it("has a value for each instance, mapped from 0..1 by `from` and `to`", function()
    local world = test_worlds.world()
    local fields = {
      rate = param("power", { from = 10, to = 50 }),
      velocity = param("power", { from = { 1, 0, 0 }, to = { 0, 0, 4 } }),
      offset = param "place",
      lifetime = 9,
    }
    local effect = mote.effect { params = { power = 0, place = { 1, 2, 3 } }, emitters = { fields } }
    local idle, busy = world:spawn(effect), world:spawn(effect, { params = { power = 0.75, place = { 0, 7, 0 } } })
    test_worlds.run(world, 1)
    assert.same({ 10, 40 }, { idle:emitter(1):count(), busy:emitter(1):count() })
    particle_lists.assert_vector({ 1.9, 2, 3 }, idle:emitter(1):particles()[1].position)
    particle_lists.assert_vector({ 0.25, 0, 3 }, busy:emitter(1):particles()[1].velocity)
    particle_lists.assert_vector({ 0, 7, 0 }, busy:emitter(1):particles()[40].position)
  end)

  it("in a birth field leaves the living as they were born", function()
    local fields =
      { lifetime = param "n", speed = param "n", mass = param "n", forces = { mote.force.constant { 4, 0, 0 } } }
    local world, emitter, fx = with_params({ n = 4 }, fields)
    emitter:emit(1)
    world:update(0)
    fx:set("n", 0.5)
    emitter:emit(1)
    world:update(0.25)
    particle_lists.assert_vector({ 0.25, 4, 0 }, emitter:particles()[1].velocity)
    particle_lists.assert_vector({ 2, 0.5, 0 }, emitter:particles()[2].velocity)
    test_worlds.run(world, 1)
    assert.same({ 1, 4 }, { emitter:count(), emitter:particles()[1].lifetime })
  end)

  it('in a force acts on the living, unless it is read at = "birth"', function()
    local forces = { mote.force.gravity { param "live" }, mote.force.gravity { param("kept", { at = "birth" }) } }
    local world, emitter, fx =
      with_params({ live = { 1, 0, 0 }, kept = { 0, 1, 0 } }, particle_lists.burst(1, { forces = forces }))
    test_worlds.run(world, 1)
    fx:set("live", { 3, 0, 0 })
    fx:set("kept", { 0, 0, 5 })
    emitter:emit(1)
    test_worlds.run(world, 1)
    particle_lists.assert_vector({ 4, 2, 0 }, emitter:particles()[1].velocity)
    particle_lists.assert_vector({ 3, 0, 5 }, emitter:particles()[2].velocity)
  end)

  it("that makes a rate negative gives no births, and leaves no debt", function()
    local world, emitter, fx = with_params({ n = 0 }, { rate = param("n", { from = 0, to = 4 }), lifetime = 9 })
    fx:set("n", -5)
    test_worlds.run(world, 0.5)
    fx:set("n", 1)
    test_worlds.run(world, 0.5)
    particle_lists.assert_births({ 0.75, 1 }, emitter, 1)
  end)
end)
