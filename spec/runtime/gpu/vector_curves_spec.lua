local canvas = require("spec.support.canvas")
local mote = require("mote")
local specialising = require("spec.support.specialising")
local test_worlds = require("spec.support.test_worlds")

local choice, param = mote.choice, mote.param

-- The width and the height of a square of 4 pixels, halfway through its life.
local function size_with(curve)
  local world = test_worlds.world()
  local emitter = canvas.square { size = 4, lifetime = 2, scale_over_life = curve }
  world:spawn(mote.effect { params = { tall = 7, shape = { 3, 5, 1 } }, emitters = { emitter } })
  world:advance(1)
  return { table.unpack(canvas.bounds(canvas.capture(world)), 3) }
end

for kernels, choose in pairs { shared = specialising.never, specialised = specialising.always } do
  describe(("a curve of vectors, in the %s kernels,"):format(kernels), function()
    before_each(choose)
    after_each(specialising.restore)

    it("takes numbers, vectors, and vectors whose parts vary", function()
      assert.same({ 8, 16 }, size_with(mote.curve { 1, { choice { 3 }, param "tall", 1 } }))
      assert.same({ 16, 20 }, size_with(mote.curve { { 0, mote.vec2(5, 5) }, { 1, param "shape" } }))
    end)

    it("gives a curve of numbers, or a wave, on every axis", function()
      assert.same({ 16, 16 }, size_with(mote.curve { 1, param "tall" }))
      assert.same({ 20, 20 }, size_with(mote.wave { offset = 2, amplitude = 3, frequency = 0.5 }))
    end)
  end)
end

describe("a curve of vectors", function()
  it("is refused in a field of numbers", function()
    local _, message = pcall(mote.effect, { emitters = { { size_over_life = mote.curve { 1, { 1, 2, 3 } } } } })
    assert.matches("size_over_life[2] must be a number", message, 1, true)
  end)
end)
