-- Collisions that a straight sweep of a particle's centre would miss.
local Experiment = require("spec.support.experiment")
local assets = require("spec.support.assets")
local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")
local scratch = require("spec.support.scratch")
local specialising = require("spec.support.specialising")

local vec3, near, length = mote.vec3, particle_lists.assert_vector, particle_lists.length
local Z, ZERO = vec3(0, 0, 1), vec3(0, 0, 0)

local function on_circle(angle, radius)
  return vec3(math.cos(angle), math.sin(angle), 0) * radius
end

local WAYS = {
  Experiment.WAYS[1],
  Experiment.WAYS[3],
  { name = "a specialised emitter's, at 30 Hz", hertz = 30, is_specialised = true },
}

for _, way in ipairs(WAYS) do
  describe("with a collider that is " .. way.name .. ",", function()
    local experiment
    before_each(function()
      if way.is_specialised then specialising.always() end
      experiment = Experiment.new(way)
    end)

    -- A blade 1 mm thick reaches from 1.8 to 2.2 along the hub's X.
    for _, is_child in ipairs { false, true } do
      for _, degrees in ipairs { 20, 100, 179 } do
        it(
          ("a thin blade %s that turns by %d° in a step catches all in its way"):format(
            is_child and "on an arm" or "on a hub",
            degrees
          ),
          function()
            local hub, turn = experiment.world:node { position = ZERO }, math.rad(degrees)
            local node = is_child and experiment.world:node { parent = hub, position = { 2, 0, 0 } } or hub
            experiment:collider(
              "box",
              { position = { is_child and 0 or 2, 0, 0 }, size = { 0.4, 0.001, 1 }, stick = true },
              node
            )
            for index = 1, 9 do
              experiment:throw(on_circle(turn * index / 10, 1.75 + index * 0.05))
            end
            experiment:throw(on_circle(turn / 2, 1.7)):throw(on_circle(turn / 2, 2.3))
            hub:set_rotation(mote.rotation(Z, turn))
            local particles = experiment:run(1 / 30)
            for index = 2, 8 do
              near(on_circle(turn, 1.75 + index * 0.05), particles[index].position, 0.015)
            end
            near(on_circle(turn / 2, 1.7), particles[10].position, 1e-6)
            near(on_circle(turn / 2, 2.3), particles[11].position, 1e-6)
          end
        )
      end
    end

    it("a turning blade bats a particle away at twice its own speed, square to its face", function()
      local hub = experiment.world:node { position = ZERO }
      experiment:collider("box", { size = { 4, 0.001, 1 }, bounce = 1 }, hub):throw(on_circle(1, 1))
      hub:set_rotation(mote.rotation(Z, 1.5))
      near(on_circle(1 + math.pi / 2, 2 * 45), experiment:run(1 / 30)[1].velocity, 0.2 * 90)
    end)

    for _, each_step in ipairs { 0.15, 1.2 } do
      it(("a thin wall that turns by %g in a step keeps fast particles on their side"):format(each_step), function()
        local hub = experiment.world:node { position = ZERO }
        experiment:collider("box", { size = { 10, 0.001, 10 }, bounce = 0.5 }, hub)
        experiment:collider("sphere", { radius = 3, inside = true, bounce = 0.9 })
        experiment:start(
          particle_lists.burst(300, { offset = { 0, 1, 0 }, spread = math.pi, speed = mote.range(0, 100) })
        )
        experiment:run(0.5, function(time)
          hub:set_rotation(mote.rotation(Z, each_step * 30 * time))
        end, function(particles, time)
          particle_lists.assert_all(particles, function(at)
            return mote.math.dot(at, on_circle(each_step * 30 * time + math.pi / 2, 1)) > 0
          end)
        end)
      end)
    end

    it("a thin wall stops local particles that their emitter carries or swings into it", function()
      experiment:collider("box", { size = { 0.01, 4, 4 }, position = { 10, 0, 0 } })
      experiment:start(particle_lists.burst(1, { space = "local" }), { position = ZERO })
      local particles = experiment:run(0.5, function(time)
        experiment.fx:set_position { 200 * time, 0, 0 }
      end)
      near({ 9.995, 0, 0 }, particles[1].position, 1e-3)

      experiment = Experiment.new(way)
        :collider("box", { size = { 0.01, 0.4, 1 }, position = { 0, 2, 0 }, stick = true })
      experiment:start(particle_lists.burst(1, { space = "local", offset = { 2, 0, 0 } }), { position = ZERO })
      experiment.fx:set_rotation(mote.rotation(Z, 3))
      near({ 0.005, 2, 0 }, experiment:run(1 / 30)[1].position, 0.015)
    end)

    it("a particle goes on through 200 bounces in one step", function()
      experiment:collider("box", { size = { 0.01, 0, 0 }, inside = true, bounce = 1 }):throw(ZERO, { 60, 3, 0 })
      near({ 0, 0.1, 0 }, experiment:run(1 / 30)[1].position, 1e-3)
    end)

    -- It is level, with cells of 1 m, but for a height of 1 wherever `is_high(x, z)`.
    local function ground(is_high, material)
      local field = mote.field {
        resolution = { 17, 17 },
        fill = function(u, v)
          return is_high(16 * u - 8, 16 * v - 8) and 1 or 0
        end,
      }
      material.field, material.size = field, { 16, 4, 16 }
      return experiment:collider("heightmap", material)
    end

    local function ridge(x)
      return x == 0
    end

    it("a shot sticks in the very tip of a ridge", function()
      local particles = ground(ridge, { stick = true })
        :throw({ -5, 3.98, 0.3 }, { 200, 0, 0 })
        :throw({ -5, 4.02, 0.3 }, { 200, 0, 0 })
        :run(1 / 30)
      near({ -0.005, 3.98, 0.3 }, particles[1].position, 1e-3)
      near({ -5 + 200 / 30, 4.02, 0.3 }, particles[2].position, 1e-3)
    end)

    it("a shot sticks in a hump in the middle of a cell", function()
      ground(function(x, z)
        return x + z == 1
      end, { stick = true })
      -- From (0, 0) to (1, 1), the ground's height is 8 x (1 - x).
      near({ 0.45, 1.98, 0.45 }, experiment:throw({ -3, 1.98, -3 }, { 200, 0, 200 }):run(1 / 30)[1].position, 4e-3)
    end)

    it("a ball touches a ridge that its centre clears, and no sooner", function()
      ground(ridge, { stick = true }):start { radius = 0.5 }
      local particles = experiment
        :throw({ -5, 4.3, 0.3 }, { 200, 0, 0 })
        :throw({ -5, 4.52, 0.3 }, { 200, 0, 0 })
        :run(1 / 30)
      assert.near(0.5, length(particles[1].position - vec3(0, 4, 0.3)), 1e-3)
      near({ -0.4, 4.3, 0.3 }, particles[1].position, 0.1)
      near({ -5 + 200 / 30, 4.52, 0.3 }, particles[2].position, 1e-3)
    end)

    it("a ball touches a peak beside its path", function()
      ground(function(x, z)
        return x == 0 and z == 0
      end, { kill = true }):start { radius = 1.5 }
      local particles = experiment:throw({ -5, 4, 1.3 }, { 300, 0, 0 }):throw({ -5, 4, 1.6 }, { 300, 0, 0 }):run(1 / 30)
      assert.equal(1, #particles)
      near({ 5, 4, 1.6 }, particles[1].position, 1e-3)
    end)

    it("a ball that rolls into a steep slope stops against it", function()
      ground(ridge, { friction = 0.01 }):gravity({ 3, -10, 0 }):start { radius = 0.5 }
      -- The slope rises by 4 in 1, from x = -1.
      local x = -1 - 0.5 * (math.sqrt(17) - 1) / 4
      near({ x, 0.5, 0.3 }, experiment:throw({ -1.6, 0.5, 0.3 }):run(2)[1].position, 0.01)
    end)

    it("a ball touches a post of a mesh beside its path, while the floor is nearer", function()
      local floor, post = assets.box({ -4, -1, -1 }, { 4, 0, 1 }), assets.box({ -0.2, 0, -0.8 }, { 0.2, 2, -0.4 })
      local file = scratch.folder():write("post.obj", floor .. post)
      experiment:collider("mesh", { file = file, kill = true }):start { radius = 0.6 }
      local particles = experiment
        :throw({ -3.5, 1, 0 }, { 4000, 0, 0 })
        :throw({ -3.5, 1, 0.4 }, { 4000, 0, 0 })
        :run(1 / 30)
      assert.equal(1, #particles)
      assert.near(0.4, particles[1].position.z, 1e-3)
    end)
  end)
end
