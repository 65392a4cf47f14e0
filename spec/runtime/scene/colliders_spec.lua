local Experiment = require("spec.support.experiment")
local assets = require("spec.support.assets")
local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")
local scratch = require("spec.support.scratch")
local test_worlds = require("spec.support.test_worlds")

local vec3, near, length = mote.vec3, particle_lists.assert_vector, particle_lists.length
local G, FAR, ZERO = Experiment.G, vec3(2e6, 0, -2e6), vec3(0, 0, 0)

local function box_file(low, high)
  return scratch.folder():write("box.obj", assets.box(low, high))
end

local LEVEL = mote.field { resolution = { 9, 9 }, fill = 0.5 }

-- Each has its top at the origin, level along Z unless it is round, and level along X too if it is flat.
local GROUNDS = {
  { kind = "plane", flat = true, fields = {} },
  { kind = "box", flat = true, fields = { position = { 0, -1, 0 }, size = { 16, 2, 16 } } },
  { kind = "sphere", round = true, fields = { position = { 0, -2, 0 }, radius = 2 } },
  { kind = "capsule", fields = { from = { 0, -1, -8 }, to = { 0, -1, 8 }, radius = 1 } },
  { kind = "heightmap", flat = true, fields = { field = LEVEL, size = { 16, 2, 16 }, position = { 0, -1, 0 } } },
  { kind = "mesh", flat = true, fields = {} },
}

local function lay(experiment, ground, material, node)
  local file = ground.kind == "mesh" and box_file({ -8, -4, -8 }, { 8, 0, 8 }) or nil
  return experiment:collider(
    ground.kind,
    test_worlds.with(test_worlds.with(ground.fields, { file = file }), material),
    node
  )
end

-- Not one bit of a position changes.
local function assert_rests(experiment, seconds)
  local first = experiment.emitter:particles()
  assert.is_true(#first > 0)
  for index, p in ipairs(experiment:run(seconds)) do
    near(first[index].position, p.position, 0)
    near(ZERO, p.velocity, 1e-6)
  end
end

-- The heights that its energy would take the first particle to, in each of its flights.
local function peaks(experiment, seconds, floor)
  local found = {}
  experiment:watch(seconds, function(particles)
    local peak = particles[1].position.y - (floor or 0) + particles[1].velocity.y ^ 2 / (2 * G)
    if not found[1] or math.abs(peak - found[#found]) > 2e-3 then found[#found + 1] = peak end
  end)
  return found
end

for _, way in ipairs(Experiment.WAYS) do
  for _, ground in ipairs(GROUNDS) do
    describe(("a %s collider that is %s"):format(ground.kind, way.name), function()
      local experiment
      before_each(function()
        experiment = Experiment.new(way)
      end)

      for name, origin in pairs { ["near the origin"] = ZERO, ["2,000 km out"] = FAR } do
        it("gives bounces whose heights are in the ratio e², and then rest, " .. name, function()
          lay(
            experiment:gravity(),
            ground,
            { bounce = 0.7, friction = 0.5 },
            experiment.world:node { position = origin }
          )
          local heights = peaks(experiment:start({ radius = 0.25 }):throw(origin + vec3(0, 2.25, 0)), 2.5, 0.25)
          assert.equal(4, #heights)
          for index, height in ipairs(heights) do
            assert.near(2 * 0.49 ^ (index - 1), height, 1e-3)
          end
          near(origin + vec3(0, 0.25, 0), experiment:run(1.5)[1].position)
          assert_rests(experiment, 1)
        end)
      end

      it("holds a particle on a slope until its tangent passes the friction", function()
        local slope = experiment.world:node { rotation = mote.rotation({ 1, 0, 0 }, math.atan(0.49)) }
        lay(experiment:gravity(), ground, { friction = 0.5, bounce = 0.5 }, slope):throw(ZERO)
        near(ZERO, experiment:run(0.5)[1].position)
        assert_rests(experiment, 1)

        local angle = math.atan(0.51)
        experiment = Experiment.new(way):gravity()
        lay(
          experiment,
          ground,
          { friction = 0.5, bounce = 0.5 },
          experiment.world:node { rotation = mote.rotation({ 1, 0, 0 }, angle) }
        )
        local p, a = experiment:throw(ZERO):run(1)[1], G * (math.sin(angle) - 0.5 * math.cos(angle))
        if ground.round then
          assert.is_true(p.position.z > a / 2 * math.cos(angle))
        else
          near(vec3(0, -math.sin(angle), math.cos(angle)) * a / 2, p.position)
        end
      end)

      if not ground.round then
        it("stops a slide in v² / 2μg", function()
          lay(experiment:gravity(), ground, { friction = 0.4 }):throw({ 0, 0, -2 }, { 0, 0, 5 })
          near({ 0, 0, 1 }, experiment:run(1)[1].position)
          near({ 0, 0, -2 + 25 / 8 }, experiment:run(0.5)[1].position, 1e-3)
          assert_rests(experiment, 0.5)
        end)
      end

      it("reflects a slanting shot, and friction takes μ times the impulse", function()
        lay(experiment, ground, { bounce = 0.5, friction = 0.2 }):throw({ -1.23, 1.64, 0 }, { 3, -4, 0 })
        local p, after = experiment:run(1)[1], vec3(3 - 0.2 * 1.5 * 4, 2, 0)
        near(after, p.velocity, 1e-3)
        near(after * 0.59, p.position, 1e-3)
      end)

      it("kills what touches it, and nothing else", function()
        lay(experiment, ground, { kill = true })
          :throw({ 0, 1.01, 0 }, { 0, -2, 0 })
          :throw({ -0.5, 0.01, 0 }, { 1, 0, 0 })
        assert.equal(2, #experiment:run(0.5))
        local left = experiment:run(1 / way.hertz)
        assert.same({ 1, 1 }, { #left, left[1].id })
        assert.equal(1, #experiment:run(1))
      end)

      it("holds what sticks where it struck, against any force, and carries it", function()
        local node = experiment.world:node { position = ZERO }
        lay(experiment, ground, { stick = true, bounce = 1 }, node):throw({ -1.23, 1.64, 0 }, { 3, -4, 0 })
        near(ZERO, experiment:run(0.5)[1].position)
        experiment:gravity { 30, 50, 0 }
        assert_rests(experiment, 0.5)
        local p = experiment:run(1, function(t)
          node:set_position { 2 * t, -3 * t, 0 }
        end)[1]
        near({ 2, -3, 0 }, p.position, 1e-3)
        near({ 2, -3, 0 }, p.velocity, 1e-3)
      end)

      it("bats a particle away at (1 + e) times its own speed", function()
        local node = experiment.world:node { position = ZERO }
        lay(experiment, ground, { bounce = 0.5 }, node):throw { 0, 4.1, 0 }
        local p = experiment:run(0.5, function(t)
          node:set_position { 0, 20 * t, 0 }
        end)[1]
        near({ 0, 30, 0 }, p.velocity, 1e-2)
        near({ 0, 4.1 + 30 * (0.5 - 4.1 / 20), 0 }, p.position, 1e-2)
      end)

      it("lifts a particle that lies on it", function()
        local node = experiment.world:node { position = ZERO }
        lay(experiment:gravity(), ground, { friction = 0.5 }, node):throw(ZERO):run(1, function(t)
          node:set_position { 0, 2 * t, 0 }
        end, function(particles, t)
          near({ 0, 2 * t, 0 }, particles[1].position, 1e-3)
        end)
      end)

      if ground.flat then
        it("drags a particle up to its own speed at μg", function()
          local node = experiment.world:node { position = ZERO }
          lay(experiment:gravity(), ground, { friction = 0.4 }, node):throw(ZERO):run(1, function(t)
            node:set_position { 2 * t, 0, 0 }
          end, function(particles, t)
            near({ math.min(4 * t, 2), 0, 0 }, particles[1].velocity, 1e-3)
          end)
        end)
      end

      it("puts a particle that is born in it on its surface, and gives it no speed", function()
        local p = lay(experiment, ground, { bounce = 1 }):throw({ 0, -0.3, 0 }):run(0.5)[1]
        near(ZERO, p.position)
        near(ZERO, p.velocity)
      end)

      it("stops local particles where it stands in the world", function()
        lay(experiment:gravity(), ground, { bounce = 0.5, friction = 0.5 })
        local placed = { position = { 0, 2, 0 }, rotation = mote.rotation({ 0, 0, 1 }, math.pi / 2), scale = 2 }
        local heights = peaks(experiment:start(particle_lists.burst(1, { space = "local" }), placed), 1.5)
        assert.near(0.5, heights[2], 1e-3)
        near(ZERO, experiment:run(1)[1].position, 1e-3)
        assert_rests(experiment, 0.5)
      end)
    end)
  end

  describe("colliders that are " .. way.name, function()
    local experiment
    before_each(function()
      experiment = Experiment.new(way)
    end)

    local function spray(count, fields)
      return particle_lists.burst(count, test_worlds.with({ spread = math.pi, speed = mote.range(1, 8) }, fields))
    end

    describe("let nothing through at 200 m/s:", function()
      local SHOT = { shape = mote.shape.plane { size = 2 }, offset = { 0, mote.range(3, 10), 0 } }
      local function shoot(fields)
        local shot = test_worlds.with(SHOT, test_worlds.with({ direction = { 0, -1, 0 }, speed = 200 }, fields))
        return experiment:start(particle_lists.burst(500, shot)):run(1 / 6)
      end

      it("a box 0.1 m thick", function()
        experiment:collider("box", { size = { 40, 0.1, 40 }, bounce = 1 })
        particle_lists.assert_all(shoot { spread = 0.8 }, function(at, p)
          return at.y > 0.05 and math.abs(length(p.velocity) - 200) < 0.01 and p.velocity.y > 0
        end)
      end)

      it("a sphere 0.1 m wide", function()
        experiment:collider("sphere", { radius = 0.05, stick = true })
        particle_lists.assert_all(shoot { shape = mote.shape.disc { radius = 0.0495 } }, function(at)
          return at.y > 0 and math.abs(length(at) - 0.05) < 1e-4
        end)
      end)

      it("a capsule 0.1 m wide", function()
        experiment:collider("capsule", { from = { -2, 0, 0 }, to = { 2, 0, 0 }, radius = 0.05, stick = true })
        particle_lists.assert_all(shoot { shape = mote.shape.plane { size = { 2, 0, 0.099 } } }, function(at)
          return at.y > 0 and math.abs(length(vec3(0, at.y, at.z)) - 0.05) < 1e-4
        end)
      end)

      it("a mesh 0.1 m thick", function()
        experiment:collider("mesh", { file = box_file({ -2, -0.05, -2 }, { 2, 0.05, 2 }), bounce = 1 })
        particle_lists.assert_all(shoot { spread = 0.08 }, function(at, p)
          return at.y > 0.05 and p.velocity.y > 190
        end)
      end)

      it("a ridge 0.1 m thick on a height map", function()
        local ridge = mote.field { resolution = { 401, 2 } }
        ridge:set(200, 0, 1)
        ridge:set(200, 1, 1)
        experiment:collider("heightmap", { field = ridge, size = { 20, 2, 20 }, stick = true })
        local particles = shoot { direction = { 1, 0, 0 }, offset = { mote.range(-9, -2), mote.range(0.1, 1), 0 } }
        particle_lists.assert_all(particles, function(at)
          return math.abs(at.x + 0.05 * (1 - at.y / 2)) < 1e-3
        end)
      end)

      it("a thin wall of a mesh, while its floor is nearer", function()
        local room = assets.box({ -8, -0.5, -1 }, { 8, 0, 1 }) .. assets.box({ -0.05, -0.1, -1 }, { 0.05, 1, 1 })
        experiment:collider("mesh", { file = scratch.folder():write("room.obj", room), stick = true })
        local offset = { mote.range(-7, -1), mote.range(0.06, 0.9), 0 }
        -- The bake may thicken so thin a wall by up to a cell, which is 0.05 m here.
        particle_lists.assert_all(
          shoot { shape = mote.shape.point, direction = { 1, 0, 0 }, offset = offset },
          function(at)
            return at.x > -0.1 and at.x < -0.049
          end
        )
      end)

      it("the side of a height map", function()
        experiment:collider("heightmap", { field = LEVEL, size = { 0.1, 4, 4 }, bounce = 1 })
        local particles = shoot { direction = { 1, 0, 0 }, offset = { mote.range(-9, -2), mote.range(-5, 1.9), 0 } }
        particle_lists.assert_all(particles, function(at, p)
          return at.x < 0 and math.abs(p.velocity.x + 200) < 0.01
        end)
      end)

      it("a thin box that is itself that fast", function()
        local node = experiment.world:node { position = { 0, -10, 0 } }
        experiment:collider("box", { size = { 4, 0.1, 4 } }, node):start(particle_lists.burst(200, SHOT))
        local particles = experiment:run(1 / 6, function(t)
          node:set_position { 0, 200 * t - 10, 0 }
        end)
        particle_lists.assert_all(particles, function(at)
          return math.abs(at.y - (200 / 6 - 9.95)) < 1e-3
        end)
      end)
    end)

    describe("keep particles inside, with their energy:", function()
      local TURN = mote.rotation({ 1, 2, 3 }, 1)
      local BACK = mote.rotation({ 1, 2, 3 }, -1)
      local function cube_depth(at)
        return 1 - math.max(math.abs(at.x), math.abs(at.y), math.abs(at.z))
      end
      local HOLLOWS = {
        sphere = {
          fields = { radius = 1 },
          depth = function(at)
            return 1 - length(at)
          end,
        },
        capsule = {
          fields = { from = { 0, -1, 0 }, to = { 0, 1, 0 }, radius = 1 },
          depth = function(at)
            return 1 - length(vec3(at.x, math.max(math.abs(at.y) - 1, 0), at.z))
          end,
        },
        box = {
          fields = { size = 2, rotation = TURN },
          depth = function(at)
            return cube_depth(BACK * at)
          end,
        },
        mesh = { fields = {}, depth = cube_depth },
      }

      for kind, hollow in pairs(HOLLOWS) do
        for _, speed in ipairs { 5, 200 } do
          it(("a %s, at %d m/s"):format(kind, speed), function()
            local file = kind == "mesh" and box_file({ -1, -1, -1 }, { 1, 1, 1 }) or nil
            experiment:collider(kind, test_worlds.with(hollow.fields, { inside = true, bounce = 1, file = file }))
            experiment:start(spray(100, { speed = speed, radius = 0.1, shape = mote.shape.sphere { radius = 0.5 } }))
            local particles = experiment:watch(0.5, function(particles)
              for _, p in ipairs(particles) do
                assert(hollow.depth(p.position) > 0.099, hollow.depth(p.position))
              end
            end)
            particle_lists.assert_all(particles, function(_, p)
              return math.abs(length(p.velocity) / speed - 1) < 0.01
            end)
          end)
        end
      end
    end)

    it("bring particles to rest in the corner of a box", function()
      experiment:gravity({ -4, -8, -5 }):collider("box", { size = 2, inside = true, bounce = 0.3 })
      for _, p in ipairs(experiment:start(spray(100, { radius = 0.1 })):run(4)) do
        near({ -0.9, -0.9, -0.9 }, p.position, 1e-4)
      end
      assert_rests(experiment, 1)
    end)

    for _, steepness in ipairs { 0.2, 1, 5 } do
      it(("slide particles along a gutter whose sides rise by %g, as down its line"):format(steepness), function()
        experiment:gravity { 0, -G, 1 }
        experiment
          :collider("plane", { normal = { steepness, 1, 0 } })
          :collider("plane", { normal = { -steepness, 1, 0 } })
        experiment:throw(ZERO):throw { 0.01, 0.1, 0 }
        for _, p in ipairs(experiment:run(6)) do
          near({ 0, 0, 18 }, p.position, 1e-3)
          near({ 0, 0, 6 }, p.velocity, 1e-3)
        end
      end)
    end

    it("bring particles to rest between a ball and a slope", function()
      experiment:gravity():collider("plane", { normal = { 0.5, 1, 0 }, friction = 0.1 })
      experiment:collider(
        "capsule",
        { from = { 2, -0.5, -9 }, to = { 2, -0.5, 9 }, radius = 1, friction = 0.1, bounce = 0.3 }
      )
      for _, p in ipairs(experiment:start(spray(50, { offset = { 0, 0.3, 0 }, speed = 0.5 })):run(5)) do
        near({ 1, -0.5, p.position.z }, p.position, 1e-3)
      end
      assert_rests(experiment, 1)
    end)

    it("bring particles to rest in a bowl, where its slope is under the friction", function()
      experiment:gravity():collider("sphere", { radius = 2, inside = true, friction = 0.3, bounce = 0.3 })
      particle_lists.assert_all(experiment:start(spray(100)):run(8), function(at)
        return math.abs(length(at) - 2) < 1e-3 and length(vec3(at.x, 0, at.z)) <= -0.301 * at.y
      end)
      assert_rests(experiment, 1)
    end)

    it("swing a particle in a smooth bowl as a pendulum", function()
      experiment:gravity():collider("sphere", { radius = 2.5, inside = true })
      experiment:throw({ 2.5 * math.sin(0.1), -2.5 * math.cos(0.1), 0 }):watch(3, function(particles, t)
        assert.near(0.25 * math.cos(2 * t), particles[1].position.x, 0.005)
      end)
      experiment:watch(10, function(particles)
        assert.is_true(math.abs(particles[1].position.x) < 0.251)
      end)
    end)

    it("let a particle leave a smooth ball at two thirds of its height", function()
      local last
      experiment
        :gravity()
        :collider("sphere", { radius = 3 })
        :throw({ 0, 3, 0 }, { 0.2, 0, 0 })
        :watch(3, function(particles)
          last = particles[1]
        end)
      -- It leaves at a speed of √(2gr / 3), two thirds of which is level, and keeps that.
      assert.near(math.sqrt(2 * G * 3 / 3) * 2 / 3, last.velocity.x, 0.06)
    end)

    it("let a particle slide off the edge of a box, and fall freely", function()
      experiment:gravity():collider("box", { position = { 0, -1, 0 }, size = 2 }):throw(ZERO, { 2, 0, 0 })
      near({ 2, -G / 8, 0 }, experiment:run(1)[1].position, G * 0.5 / way.hertz)
    end)

    it("carry what sticks round with a node that turns", function()
      local node = experiment.world:node { position = ZERO }
      experiment:collider("box", { size = 2, stick = true }, node):throw({ 2, 0.5, 0 }, { -4, 0, 0 }):run(0.5)
      experiment:run(3, function(t)
        node:set_rotation(mote.rotation({ 0, 0, 1 }, 2 * t))
      end, function(particles, t)
        near(mote.rotation({ 0, 0, 1 }, 2 * t) * vec3(1, 0.5, 0), particles[1].position, 1e-3)
      end)
    end)

    it("scale with their node, and a particle's radius does not", function()
      experiment
        :gravity()
        :collider("sphere", { friction = 1 }, experiment.world:node { scale = 3 })
        :start { radius = 0.5 }
      near({ 0, 3.5, 0 }, experiment:throw({ 0, 5, 0 }):run(1)[1].position)
    end)

    it("do not sweep through a teleport", function()
      local node = experiment.world:node { position = { -5, 0, 0 } }
      experiment:collider("sphere", { bounce = 1 }, node):throw(ZERO):run(0.5)
      node:teleport { 5, 0, 0 }
      assert_rests(experiment, 0.5)
    end)

    it("keep a position of their own exact 2,000 km out", function()
      local top = FAR + vec3(0.3, 1e6 + 0.01, 0)
      experiment:gravity():collider("sphere", { position = top - vec3(0, 0.05, 0), radius = 0.05, friction = 1 })
      near(top, experiment:throw(top + vec3(0, 1, 0)):run(1)[1].position)
    end)

    it("slide a particle under wind at the speed where drag and friction balance", function()
      experiment:gravity():force("wind", { velocity = { 5, 0, 0 }, amount = 2 }):collider("plane", { friction = 0.4 })
      near({ 3, 0, 0 }, experiment:throw({ 0, 1, 0 }):run(6)[1].velocity, 1e-3)
    end)

    it("let a particle that is born on a sticky or deadly surface leave it", function()
      experiment:gravity():collider("plane", { stick = true }):throw(ZERO, { 1, 4, 0 })
      near({ 0.8, 0, 0 }, experiment:run(1)[1].position)
      experiment = Experiment.new(way):gravity():collider("plane", { kill = true }):throw(ZERO, { 1, 4, 0 })
      assert.same({ 1, 0 }, { #experiment:run(0.5), #experiment:run(0.5) })
    end)

    it("keep a 2D particle in its plane", function()
      experiment:gravity():collider("box", { size = { 4, 2, 0 }, bounce = 0.5, friction = 0.5 })
      experiment:start(spray(100, { plane = "xy", offset = { 0, 2, 0 }, speed = 0.5 }))
      particle_lists.assert_all(experiment:run(3), function(at)
        return at.z == 0 and math.abs(at.y - 1) < 1e-4
      end)
    end)
  end)
end

for _, way in ipairs { Experiment.WAYS[1], Experiment.WAYS[2] } do
  describe(("an emitter that moves, at %d Hz,"):format(way.hertz), function()
    it("carries local particles at rest in a local collider", function()
      local experiment =
        Experiment.new(way):gravity():collider("box", { size = 2, inside = true, space = "local", bounce = 0.5 })
      experiment:start(particle_lists.burst(1, { space = "local", offset = { 0.5, -1, 0 } }), { position = ZERO })
      experiment:run(1, function(t)
        experiment.fx:set_position(vec3(100, 30, 0) * t)
      end, function(particles, t)
        near(vec3(100, 30, 0) * t + vec3(0.5, -1, 0), particles[1].position, 1e-3)
      end)
    end)

    it("sweeps local particles against a thin wall that stands in the world", function()
      local experiment = Experiment.new(way):collider("box", { size = { 0.1, 4, 4 }, position = { 10, 0, 0 } })
      experiment:start(particle_lists.burst(1, { space = "local" }), { position = ZERO })
      local particles = experiment:run(0.5, function(t)
        experiment.fx:set_position { 200 * t, 0, 0 }
      end)
      near({ 9.95, 0, 0 }, particles[1].position, 1e-3)
    end)

    it("pushes what it has left in the world with a local collider", function()
      local experiment = Experiment.new(way)
        :collider("sphere", { space = "local", bounce = 1 })
        :start({}, { position = ZERO })
      local particles = experiment:throw({ 2, 0, 0 }):run(1, function(t)
        experiment.fx:set_position { 4 * t, 0, 0 }
      end)
      near({ 2 + 8 * 0.75, 0, 0 }, particles[1].position, 1e-3)
    end)
  end)
end
