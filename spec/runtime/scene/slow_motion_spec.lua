-- A kilometre from its node, a slow particle goes less far in a step than from one float to the next.
local Experiment = require("spec.support.experiment")
local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")
local specialising = require("spec.support.specialising")

local START, VELOCITY, SECONDS = mote.vec3(1100, -2048, 700), mote.vec3(0.008, 0.03, -0.001), 2

-- Four steps between floats, at the farthest of those coordinates.
local TOLERANCE = 1e-3

for _, hertz in ipairs { 30, 144, 500 } do
  describe(("slow motion far from the node is right at %d Hz"):format(hertz), function()
    local experiment
    before_each(function()
      experiment = Experiment.new { hertz = hertz }
    end)

    local function assert_drifts(fields, before)
      fields.offset, fields.velocity = START, fields.velocity or VELOCITY
      local particles = experiment:start(particle_lists.burst(1, fields)):run(SECONDS, before)
      particle_lists.assert_vector(START + VELOCITY * SECONDS, particles[1].position, TOLERANCE)
    end

    it("in the shared kernels", function()
      assert_drifts {}
    end)

    it("in a specialised kernel", function()
      specialising.always()
      assert_drifts {}
    end)

    it("when `update` moves it", function()
      local function update(p, dt)
        p.position = p.position + VELOCITY * dt
      end
      assert_drifts { velocity = { 0, 0, 0 }, update = update }
    end)

    for _, space in ipairs { "world", "local" } do
      it("among colliders, in " .. space .. " space", function()
        experiment:collider("sphere", {})
        assert_drifts { space = space }
      end)
    end

    it("on a collider that carries it", function()
      local node = experiment.world:node { position = START }
      experiment:collider("plane", { stick = true }, node)
      assert_drifts({ velocity = { 0, 0, 0 } }, function(time)
        node:set_position(START + VELOCITY * time)
      end)
    end)
  end)
end
