local Experiment = require("spec.support.experiment")
local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")
local test_worlds = require("spec.support.test_worlds")

local vec3, near, length = mote.vec3, particle_lists.assert_vector, particle_lists.length
local G, FAR = Experiment.G, vec3(2e6, 0, -2e6)
local QUARTER_TURN = mote.rotation({ 0, 0, 1 }, math.pi / 2)

-- In a box 4 m wide, its vectors are minus the position: a spring.
local SPRING = mote.field {
  resolution = { 3, 3, 3 },
  fill = function(x, y, z)
    return 2 - 4 * x, 2 - 4 * y, 2 - 4 * z
  end,
}

for _, way in ipairs(Experiment.WAYS) do
  describe("a force that is " .. way.name .. ":", function()
    local experiment
    before_each(function()
      experiment = Experiment.new(way)
    end)

    -- A leapfrog's phase runs ahead by (ω dt)² / 24 of the angle. This is twice that, as a distance.
    local function leapfrog_error(radius, omega, seconds)
      return radius * omega * seconds * (omega / way.hertz) ^ 2 / 12 + 2e-4
    end

    it("wind and gravity lead to the terminal velocity, whatever the mass", function()
      experiment:gravity():force("wind", { velocity = { 3, 0, -1 }, amount = 2 }):start({ mass = 7 }):throw { 0, 0, 0 }
      local terminal, p = vec3(3, -G / 2, -1), experiment:run(1)[1]
      near(terminal * (1 - math.exp(-2)), p.velocity)
      near(terminal * (1 - (1 - math.exp(-2)) / 2), p.position)
      near(terminal, experiment:run(7)[1].velocity, 1e-3)
    end)

    it("two winds and a drag blow as their weighted mean", function()
      experiment
        :force("wind", { velocity = { 8, 0, 0 }, amount = 1 })
        :force("wind", { velocity = { 0, 0, 4 }, amount = 2 })
      near({ 2, 0, 2 }, experiment:force("drag", { amount = 1 }):throw({ 0, 0, 0 }):run(4)[1].velocity)
    end)

    it("wind turns with its node", function()
      experiment:force(
        "wind",
        { velocity = { 3, 0, 0 }, amount = 8 },
        experiment.world:node { rotation = QUARTER_TURN }
      )
      near({ 0, 3, 0 }, experiment:throw({ 0, 0, 0 }):run(2)[1].velocity)
    end)

    it("gravity and a constant force add up", function()
      experiment:force("gravity", { acceleration = { 0, -2, 0 } }):force("constant", { force = { 8, 0, 0 } })
      near({ 1, -1, 0 }, experiment:start({ mass = 4 }):throw({ 0, 0, 0 }):run(1)[1].position)
    end)

    for name, centre in pairs { ["near the origin"] = vec3(1, 2, 3), ["2,000 km out"] = FAR + vec3(0.25, 0, 0) } do
      it("attract holds a circular orbit " .. name, function()
        -- v² / r = 8 / r², so at r = 2 it goes round at 1 rad/s.
        experiment
          :force("attract", { position = centre, strength = 8, space = "world" })
          :start({}, { position = centre })
        experiment:throw(centre + vec3(2, 0, 0), { 0, 0, 2 }):watch(13, function(particles, t)
          assert.near(2, length(particles[1].position - centre), 1e-3)
          near(centre + vec3(math.cos(t), 0, math.sin(t)) * 2, particles[1].position, 5 * leapfrog_error(2, 1, 13))
        end)
      end)
    end

    it("attract is a spring within its radius", function()
      experiment:force("attract", { strength = 8, radius = 2 }):throw({ 1, 0, 0 }):watch(3, function(particles, t)
        near({ math.cos(2 * t), 0, 0 }, particles[1].position, leapfrog_error(1, 2, 3))
      end)
    end)

    it("a negative attract repels, and keeps the energy", function()
      local p = experiment:force("attract", { strength = -8 }):throw({ 0, 2, 0 }):run(3)[1]
      assert.is_true(p.position.y > 6)
      assert.near(8 / 2, p.velocity.y ^ 2 / 2 + 8 / p.position.y, 2e-3)
    end)

    it("attract follows its falloff, ends at its reach, and is nothing at its centre", function()
      experiment:force("attract", { strength = 6, radius = 2, falloff = 1, reach = 16 })
      local found = experiment:accelerations { { 0, 0, 0 }, { 1, 0, 0 }, { 4, 0, 0 }, { 12, 0, 0 }, { 16.5, 0, 0 } }
      for index, expected in ipairs { 0, -3, -3, -0.5, 0 } do
        near({ expected, 0, 0 }, found[index])
      end
    end)

    it("attract carries an orbit along with its node", function()
      local sun = experiment.world:node { position = { 0, 0, 0 } }
      experiment:force("attract", { strength = 8 }, sun):throw({ 2, 0, 0 }, { 0, 5, 2 })
      experiment:run(6, function(t)
        sun:set_position { 0, 5 * t, 0 }
      end, function(particles, t)
        near({ 2 * math.cos(t), 5 * t, 2 * math.sin(t) }, particles[1].position, 5 * leapfrog_error(2, 1, 13))
      end)
    end)

    it("a vortex turns anticlockwise about its axis, pulls and lifts", function()
      experiment:force(
        "vortex",
        { position = { 1, 0, 0 }, axis = { 0, 0, 5 }, strength = 6, pull = 2, lift = 4, radius = 2 }
      )
      local found = experiment:accelerations { { 1, 0, 9 }, { 2, 0, 0 }, { 1, 4, -3 } }
      near({ 0, 0, 4 }, found[1])
      near({ -1, 3, 4 }, found[2])
      near({ -3, -1, 2 }, found[3])
    end)

    it("a vortex gives angular momentum at a steady rate", function()
      -- Outside its radius the torque is strength × radius, wherever the particle is.
      experiment:force("vortex", { strength = 3, radius = 0.5 }):throw({ 2, 1, 0 }):watch(4, function(particles, t)
        near(
          { 1.5 * t, 1, 0 },
          vec3(
            mote.math.cross(particles[1].position, particles[1].velocity).y,
            particles[1].position.y,
            particles[1].velocity.y
          ),
          1e-3
        )
      end)
    end)

    it("a vortex with drag holds the circle on which its pull is v² / r", function()
      -- The speed is strength / drag = 2.
      experiment:force("vortex", { strength = 2, pull = 2, falloff = 0 }):force("drag", { amount = 1 })
      experiment:throw({ 2, 0, 0 }, { 0, 0, -2 }):watch(6, function(particles, t)
        near({ 2 * math.cos(t), 0, -2 * math.sin(t) }, particles[1].position, 5 * leapfrog_error(2, 1, 6))
      end)
    end)

    it("a field that is a spring swings a particle at its frequency", function()
      experiment:force("field", { field = SPRING, strength = 4, size = 4, position = { 5, 0, 0 } })
      experiment:throw({ 6, 0, 0 }, { 0, 3, 0 }):watch(3, function(particles, t)
        near({ 5 + math.cos(2 * t), 1.5 * math.sin(2 * t), 0 }, particles[1].position, leapfrog_error(1.5, 2, 3))
      end)
    end)

    it("a field ends with its box, unless it wraps", function()
      local places = { { 1, 0, 0 }, { 5, 0, 0 }, { -7, 8.5, 0 } }
      local ended = experiment:force("field", { field = SPRING, size = 4 }):accelerations(places)
      local wrapped =
        Experiment.new(way):force("field", { field = SPRING, size = 4, wrap = true }):accelerations(places)
      for index, expected in ipairs { { -1, 0, 0 }, { -1, 0, 0 }, { -1, -0.5, 0 } } do
        near(index == 1 and expected or { 0, 0, 0 }, ended[index])
        near(expected, wrapped[index])
      end
    end)

    it("a field turns with its node, and a set acts on the living", function()
      local field = mote.field { resolution = { 1, 1, 1 }, fill = { 2, 0, 0 } }
      experiment
        :force("field", { field = field, size = 100 }, experiment.world:node { rotation = QUARTER_TURN })
        :throw { 0, 0, 0 }
      near({ 0, 2, 0 }, experiment:run(1)[1].velocity)
      field:set(0, 0, 0, { 0, 0, 3 })
      near({ 0, 2, 3 }, experiment:run(1)[1].velocity)
    end)

    it("turbulence neither gathers nor thins out a cloud", function()
      -- Under heavy drag the velocity follows the force, and a flow with no divergence keeps an even density even.
      experiment:force("turbulence", { strength = 100, speed = 0 }):force("drag", { amount = 200 })
      experiment:start(particle_lists.burst(6000, { shape = mote.shape.box { size = 6 } }))
      local before, middle, moved = experiment.emitter:particles(), {}, 0
      for index, p in ipairs(experiment:run(1)) do
        moved = moved + length(p.position - before[index].position) / #before
        local at = p.position
        if math.max(math.abs(at.x), math.abs(at.y), math.abs(at.z)) < 2 then middle[#middle + 1] = p end
      end
      assert.near(0.4, moved, 0.15)
      particle_lists.assert_uniform(middle, function(at)
        return at.x / 4 + 0.5, at.y / 4 + 0.5, at.z / 4 + 0.5
      end)
    end)
  end)
end

local function scattered(count, centre)
  local places = {}
  for index = 1, count do
    places[index] = (centre or vec3(0, 0, 0))
      + vec3(index * 0.6180339 % 1, index * 0.7548776 % 1, index * 0.569840 % 1) * 20
  end
  return places
end

for _, way in ipairs(Experiment.WAYS) do
  describe("turbulence that is " .. way.name, function()
    -- Too weak to carry a particle from its place in one step.
    local GENTLE = { scale = 2, strength = 1e-3 }

    -- The mean size of the divergence in one step, as a share of that of its terms.
    local function divergence(experiment, centre)
      local places, axes, h = {}, { x = vec3(1, 0, 0), y = vec3(0, 1, 0), z = vec3(0, 0, 1) }, 2 ^ -7
      for _, place in ipairs(scattered(100, centre)) do
        for axis in ("xyz"):gmatch(".") do
          table.move({ place + axes[axis] * h, place - axes[axis] * h }, 1, 2, #places + 1, places)
        end
      end
      local a, sum, terms = experiment:accelerations(places, 1 / way.hertz), 0, 0
      for i = 1, #a, 6 do
        local x, y, z = a[i].x - a[i + 1].x, a[i + 2].y - a[i + 3].y, a[i + 4].z - a[i + 5].z
        sum, terms = sum + math.abs(x + y + z), terms + math.abs(x) + math.abs(y) + math.abs(z)
      end
      return sum / terms
    end

    it("has no divergence, at any time and 2,000 km out", function()
      local experiment = Experiment.new(way):force("turbulence", GENTLE)
      assert.near(0, divergence(experiment), 2e-3)
      experiment:run(1)
      assert.near(0, divergence(experiment), 2e-3)
      assert.near(0, divergence(experiment, FAR), 2e-3)
    end)

    it("stays in the plane of a 2D emitter, and has no divergence there", function()
      local experiment = Experiment.new(way):force("turbulence", GENTLE):start { plane = "xy" }
      assert.near(0, divergence(experiment), 2e-3)
      for _, a in ipairs(experiment:accelerations(scattered(50))) do
        assert.equal(0, a.z)
      end
    end)

    for _, plane in ipairs { false, "xy" } do
      it("has `strength` for its mean length, and no drift, in " .. (plane and "2D" or "3D"), function()
        local experiment, sum, lengths =
          Experiment.new(way):force("turbulence", { strength = 3, scale = 0.3 }), vec3(0, 0, 0), 0
        for _, a in ipairs(experiment:start({ plane = plane or nil }):accelerations(scattered(3000))) do
          sum, lengths = sum + a / 3000, lengths + length(a) / 3000
        end
        assert.near(3, lengths, 0.2)
        near({ 0, 0, 0 }, sum, 0.25)
      end)
    end

    it("has no seam between particles that were born far apart", function()
      local experiment = Experiment.new(way):force("turbulence", { scale = 0.7, speed = 0 })
      local alone = experiment:accelerations({ FAR + vec3(3, 4, 5) })[1]
      near(alone, experiment:accelerations({ FAR, FAR + vec3(3, 4, 5) })[2], 1e-3)
      assert.is_true(length(alone) > 0.05)
    end)

    it("holds still with no speed, and otherwise reverses about `speed` times a second", function()
      local function reversals(speed)
        local experiment = Experiment.new(way):force("turbulence", { strength = 1e-4, speed = speed })
        for _, place in ipairs(scattered(40)) do
          experiment:throw(place)
        end
        local velocities, pushes, count = {}, {}, 0
        experiment:watch(10, function(particles)
          for index, p in ipairs(particles) do
            local push = p.velocity.x - (velocities[index] or 0)
            if push * (pushes[index] or 0) < 0 then count = count + 1 end
            velocities[index], pushes[index] = p.velocity.x, push
          end
        end)
        return count / 40 / 10
      end
      assert.near(0, reversals(0), 0.01)
      assert.near(2, reversals(2), 0.3)
    end)
  end)
end

describe("where an emitter's force sits:", function()
  local PLACED = { position = { 10, 0, 0 }, rotation = QUARTER_TURN }
  local function pull_at(place, fields, prepare)
    local experiment = Experiment.new(Experiment.WAYS[1])
      :force("attract", test_worlds.with({ position = { 2, 0, 0 }, falloff = 0 }, fields))
    experiment:start({}, PLACED)
    if prepare then prepare(experiment) end
    return experiment:accelerations({ place })[1]
  end
  local function detach(experiment)
    experiment.emitter:attach(experiment.world:node { position = { 0, 0, 7 } })
  end

  it("in its instance's frame, by default", function()
    near({ 0, 0, -1 }, pull_at({ 10, 2, 3 }, {}, detach))
  end)

  it("in the world's, or its emitter's, if `space` says so", function()
    near({ 0, 0, -1 }, pull_at({ 2, 0, 3 }, { space = "world" }, detach))
    near({ 0, 0, 1 }, pull_at({ 2, 0, 3 }, { space = "local" }, detach))
  end)

  it("on the node that is bound, and until then on its emitter", function()
    near({ 0, 0, -1 }, pull_at({ 10, 2, 3 }, { node = "magnet" }))
    near(
      { 0, 1, 0 },
      pull_at({ 2, 0, 0 }, { node = "magnet" }, function(experiment)
        experiment.fx:bind("magnet", experiment.world:node { position = { 0, 5, 0 } })
      end)
    )
  end)

  it("wind is in world axes, unless it is local", function()
    for space, expected in pairs { world = { 3, 0, 0 }, ["local"] = { 0, 3, 0 } } do
      local experiment = Experiment.new(Experiment.WAYS[1])
        :force("wind", { velocity = { 3, 0, 0 }, amount = 20, space = space })
      near(expected, experiment:start(particle_lists.burst(1), PLACED):run(1)[1].velocity)
    end
  end)

  for _, way in ipairs { Experiment.WAYS[1], Experiment.WAYS[2] } do
    it("local particles orbit their emitter however it moves, at " .. way.hertz .. " Hz", function()
      local experiment = Experiment.new(way):force("attract", { strength = 8 })
      experiment:start(
        particle_lists.burst(1, { space = "local", offset = { 2, 0, 0 }, velocity = { 0, 0, 2 } }),
        PLACED
      )
      experiment:run(6, function(t)
        experiment.fx:set_position { 10, 0, 20 * t * t }
      end, function(particles, t)
        near({ 10, 2 * math.cos(t), 20 * t * t + 2 * math.sin(t) }, particles[1].position, 0.01)
      end)
    end)
  end

  it("a param acts at once, and a range gives each particle its own", function()
    local world = test_worlds.world()
    local forces = { mote.force.wind { { mote.param("gust"), 0, mote.range(0, 1) }, amount = 30 } }
    local fx =
      world:spawn(mote.effect { params = { gust = 1 }, emitters = { particle_lists.burst(500, { forces = forces }) } })
    fx:set("gust", 4)
    test_worlds.run(world, 1)
    particle_lists.assert_uniform(fx:emitter(1):particles(), function(_, p)
      assert.near(4, p.velocity.x, 1e-4)
      return p.velocity.z
    end)
  end)
end)
