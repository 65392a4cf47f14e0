local canvas = require("spec.support.canvas")
local mote = require("mote")
local specialising = require("spec.support.specialising")

-- `check(image, expected)` for each `[life] = expected`.
local function over_life(fields, expectations, check)
  fields.lifetime = 2
  local world, fx = canvas.world { canvas.square(fields) }
  for life, expected in pairs(expectations) do
    fx:restart()
    world:advance(2 * life)
    check(canvas.capture(world), expected)
  end
end

local function assert_widths(curve, widths)
  over_life({ size = 2, size_over_life = curve }, widths, function(image, width)
    assert.equal(width, canvas.bounds(image)[3] or 0)
  end)
end

for kernels, choose in pairs { shared = specialising.never, specialised = specialising.always } do
  describe(("an ease, in the %s kernels,"):format(kernels), function()
    before_each(choose)
    after_each(specialising.restore)

    it("starts slowly, ends slowly, or does both", function()
      -- At a quarter, t² is 1/16, 1 - (1 - t)² is 7/16, and 3t² - 2t³ is 5/32.
      assert_widths(mote.curve { 0, 32, ease = "in" }, { [0.25] = 4, [0.5] = 16, [0.75] = 36 })
      assert_widths(mote.curve { 0, 32, ease = "out" }, { [0.25] = 28, [0.5] = 48, [0.75] = 60 })
      assert_widths(mote.curve { 0, 32, ease = "in_out" }, { [0.25] = 10, [0.5] = 32, [0.75] = 54 })
    end)

    it("on a key shapes the way to the next, and wins over the curve's", function()
      local curve = mote.curve { { 0, 0, ease = "linear" }, { 0.5, 32 }, { 1, 0 }, ease = "in" }
      assert_widths(curve, { [0.125] = 16, [0.25] = 32, [0.75] = 48 })
    end)

    it("on the last key shapes the way to it", function()
      assert_widths(mote.curve { { 0, 0 }, { 1, 32, ease = "out" } }, { [0.25] = 28 })
    end)
  end)
end

describe("an ease", function()
  it("works between keys whose times and values vary", function()
    local curve = mote.curve { { 0, 0 }, { mote.choice { 0.5 }, mote.choice { 32 } }, ease = "in" }
    assert_widths(curve, { [0.25] = 16 })
  end)

  it("works in a gradient", function()
    local gradient = mote.gradient { { 0, "#000000", ease = "in" }, { 1, "#ff0080" } }
    over_life({ color_over_life = gradient }, { [0.5] = { 63.75, 0, 32 } }, function(image, bytes)
      canvas.assert_pixel(bytes, image, 32, 32)
    end)
  end)

  it("is refused if it is unknown, misspelt, or on a key with no time", function()
    for written, message in pairs {
      [{ 0, 1, ease = "inout" }] = 'not "inout" (did you mean "in_out"?)',
      [{ { 0, 0, eas = "in" }, { 1, 1 } }] = 'unknown field "eas" (did you mean "ease"?)',
      [{ { 0, ease = "in" }, 1 }] = "a key with an ease needs a time",
    } do
      assert.matches(message, select(2, pcall(mote.curve, written)), 1, true)
    end
  end)
end)
