local Experiment = require("spec.support.experiment")
local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")

for _, way in ipairs(Experiment.WAYS) do
  describe("in the step of its birth, a particle meets what is " .. way.name .. ":", function()
    it("no shot of a stream at 200 m/s passes a box 0.1 m thick", function()
      local experiment = Experiment.new(way)
        :collider("box", { size = { 0.1, 4, 4 }, position = { 1, 0, 0 }, bounce = 1 })
      local particles = experiment:start({ rate = 1000, velocity = { 200, 0, 0 } }):run(0.5)
      assert.equal(500, #particles)
      for _, p in ipairs(particles) do
        particle_lists.assert_vector({ 0.95 - math.abs(200 * p.age - 0.95), 0, 0 }, p.position, 2e-3)
      end
    end)

    it("wind acts from the moment of birth", function()
      local experiment = Experiment.new(way):force("wind", { velocity = { 3, 0, 0 }, amount = 4 })
      local particles = experiment:start({ rate = 100 }):run(0.5)
      assert.equal(50, #particles)
      for _, p in ipairs(particles) do
        particle_lists.assert_vector({ 3 * (1 - math.exp(-4 * p.age)), 0, 0 }, p.velocity)
      end
    end)

    it("a force with a place is read where the particle is, 2,000 km out", function()
      local far = mote.vec3(2e6, 0, 0)
      local experiment = Experiment.new(way)
        :force("attract", { position = far, strength = 8, radius = 2, space = "world" })
      local particles = experiment:start({ rate = 100, offset = { 1, 0, 0 } }, { position = far }):run(0.5)
      assert.equal(50, #particles)
      for _, p in ipairs(particles) do
        particle_lists.assert_vector({ -2 * math.sin(2 * p.age), 0, 0 }, p.velocity, 2e-3)
      end
    end)
  end)
end
