-- A force or a collider keeps its place 2,000 km out, where floats are 12.5 cm apart, however its position is given.
local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")
local specialising = require("spec.support.specialising")
local test_worlds = require("spec.support.test_worlds")

local FAR = 2e6

local POSITIONS = {
  ["a param"] = mote.param("place"),
  ["a param for one axis"] = { mote.param("x"), 0, 0 },
  ["a param with `from` and `to`"] = mote.param("share", { from = { FAR, 0, 0 }, to = { FAR + 2.06, 0, 0 } }),
  ["a range"] = mote.range({ FAR + 1.03, -1, 0 }, { FAR + 1.03, 1, 0 }),
  ["a choice"] = mote.choice { { FAR + 1.03, -FAR, 0 }, mote.param("place") },
}

for _, kernels in ipairs { "shared", "specialised" } do
  describe(("in %s kernels, a far wall stands where it is put"):format(kernels), function()
    before_each(kernels == "shared" and specialising.never or specialising.always)

    for name, position in pairs(POSITIONS) do
      it("by " .. name, function()
        local wall = mote.collider.plane { position = position, normal = { -1, 0, 0 }, stick = true }
        local effect = mote.effect {
          params = { place = { FAR + 1.03, 0, 0 }, x = FAR + 1.03, share = 0.5 },
          emitters = { particle_lists.burst(20, { velocity = { 10, 0, 0 }, colliders = { wall } }) },
        }
        local world = test_worlds.world()
        local fx = world:spawn(effect, { position = { FAR, 0, 0 } })
        test_worlds.run(world, 0.2)
        particle_lists.assert_all(fx:emitter(1):particles(), function(at)
          return math.abs(at.x - (FAR + 1.03)) < 1e-4
        end)
      end)
    end
  end)
end
