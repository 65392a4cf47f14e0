local canvas = require("spec.support.canvas")
local mote = require("mote")
local test_worlds = require("spec.support.test_worlds")

local square = canvas.square

-- `check(image, expected)` for each `[life] = expected`, on a particle that lives for 2 s.
local function over_life(fields, expectations, check)
  local world, fx = canvas.world { square(test_worlds.with({ lifetime = 2 }, fields)) }
  for life, expected in pairs(expectations) do
    fx:restart()
    world:advance(2 * life)
    check(canvas.capture(world), expected)
  end
end

local function assert_widths(curve, widths)
  over_life({ size = 4, size_over_life = curve }, widths, function(image, width)
    assert.equal(width, canvas.bounds(image)[3] or 0)
  end)
end

local function assert_middle(image, bytes)
  canvas.assert_pixel(bytes, image, 32, 32)
end

describe("a curve", function()
  it("is linear between evenly spaced keys", function()
    assert_widths(mote.curve { 1, 9, 5 }, { [0.125] = 12, [0.25] = 20, [0.5] = 36, [0.75] = 28 })
  end)

  it("holds its ends outside timed keys, and jumps where two share a time", function()
    local curve = mote.curve { { 0.2, 2 }, { 0.4, 6 }, { 0.4, 10 }, { 0.8, 2 } }
    assert_widths(curve, { [0.1] = 8, [0.3] = 16, [0.5] = 32, [0.9] = 8 })
  end)

  it("eases when it is smooth", function()
    -- 3t² - 2t³ is 5/32 at a quarter.
    assert_widths(mote.curve { 0, 16, smooth = true }, { [0.25] = 10, [0.5] = 32, [0.75] = 54 })
  end)

  it("may be a wave, and draws nothing where that is negative", function()
    local wave = mote.wave { offset = 3, amplitude = 5, frequency = 2, phase = math.pi / 2 }
    assert_widths(wave, { [0.125] = 12, [0.25] = 0, [0.5] = 32 })
  end)

  it("stays at its start through an endless life", function()
    local world = canvas.world { square { size_over_life = mote.curve { 1, 0 } } }
    world:advance(1000)
    assert.same({ 24, 24, 16, 16 }, canvas.bounds(canvas.capture(world)))
  end)
end)

describe("a gradient", function()
  it("is mixed in sRGB", function()
    local gradient = mote.gradient { "#ff0000", "#0000ff", "#00ff00" }
    local bytes = { [0.1] = { 204, 0, 51 }, [0.5] = { 0, 0, 255 }, [0.8] = { 0, 153, 102 } }
    over_life({ color_over_life = gradient }, bytes, assert_middle)
  end)

  it("multiplies the colour, alpha and all", function()
    local fields = { color = { 1, 0.5, 0, 0.5 }, color_over_life = mote.gradient { "#ffffff", { 1, 0, 1, 0 } } }
    local bytes = { canvas.byte(0.25), canvas.byte(0.25 * canvas.linear(255 / 4)), 0 }
    over_life(fields, { [0.5] = bytes }, assert_middle)
  end)

  it("shows each of many stops", function()
    local stops, bytes = {}, {}
    for k = 0, 40 do
      stops[k + 1] = { k % 2, k / 40, 0 }
    end
    for _, k in ipairs { 1, 18, 39 } do
      bytes[k / 40] = { k % 2 * 255, k / 40 * 255, 0 }
    end
    over_life({ color_over_life = mote.gradient(stops) }, bytes, assert_middle)
  end)
end)

describe("a colour", function()
  it("colours shift: never, for any byte, in any blend", function()
    for _, blend in ipairs { "alpha", "add", "premultiplied", "cutout" } do
      local world = test_worlds.world()
      local fields = square { size = 4, color = mote.param "tint", blend = blend }
      local effect = mote.effect { params = { tint = "#ffffff" }, emitters = { fields } }
      for byte = 0, 255 do
        local tint = ("#%02x%02x80"):format(byte, 255 - byte)
        world:spawn(effect, { position = { byte % 16 * 4 - 30, 30 - byte // 16 * 4 }, params = { tint = tint } })
      end
      world:update(0)
      local image = canvas.capture(world)
      for byte = 0, 255 do
        canvas.assert_pixel({ byte, 255 - byte, 128, 255 }, image, byte % 16 * 4 + 1, byte // 16 * 4 + 1, 0)
      end
    end
  end)

  it("colours shift: nor at a size that is not a whole number of pixels", function()
    local world = test_worlds.world()
    local fields = square { size = mote.param "size", color = "#000080" }
    local fx = world:spawn(mote.effect { params = { size = 1 }, emitters = { fields } })
    world:update(0)
    for _, size in ipairs { 2.01, 2.02, 8.01, 8.02, 30.3 } do
      fx:set("size", size)
      canvas.assert_pixel({ 0, 0, 128 }, canvas.capture(world, { background = "#ffffff" }), 32, 32, 0)
    end
  end)

  it("is multiplied by intensity in linear light", function()
    local grey = canvas.linear(128)
    canvas.assert_light(3 * grey, canvas.draw { square { color = "#808080", intensity = 3 } })
    canvas.assert_light({ 1, 0, 0 }, canvas.draw { square { color = "#800000", intensity = 1e6 } })
  end)

  it("from a range lies on the line between its ends, and stays", function()
    local cloud = { bursts = { { count = 300 } }, shape = mote.shape.box { size = 60 }, size = 3 }
    local world = canvas.world { square(test_worlds.with(cloud, { color = mote.range("#ff0040", "#00ff40") })) }
    local image, least, most = canvas.capture(world), 255, 0
    for _, _, r, g, b in canvas.pixels(image) do
      if b > 0 then
        assert(math.abs(r + g - 255) <= 1 and b == 64)
        least, most = math.min(least, r), math.max(most, r)
      end
    end
    assert.is_true(least < 20 and most > 235)
    world:update(0.1)
    assert.equal(0, (canvas.difference(image, canvas.capture(world))))
  end)

  it('from a param changes on the living at once, unless it is read at = "birth"', function()
    local world = test_worlds.world()
    local live = square { color = mote.param "tint", offset = { -16, 0, 0 } }
    local kept = square { color = mote.param("tint", { at = "birth" }), offset = { 16, 0, 0 } }
    local fx = world:spawn(mote.effect { params = { tint = "#ff8000" }, emitters = { live, kept } })
    world:update(0.1)
    fx:set("tint", "#0080ff")
    local image = canvas.capture(world)
    canvas.assert_pixel({ 0, 128, 255 }, image, 16, 32)
    canvas.assert_pixel({ 255, 128, 0 }, image, 48, 32)
  end)

  it("from a param with `from` and `to` is mixed in sRGB", function()
    local world = test_worlds.world()
    local fields = square { color = mote.param("heat", { from = "#0000ff", to = "#ff0000" }) }
    world:spawn(mote.effect { params = { heat = 0.2 }, emitters = { fields } })
    world:update(0)
    assert_middle(canvas.capture(world), { 51, 0, 204 })
  end)
end)

describe("decay after long play: none", function()
  it("in the spin of a particle that has lived for a week", function()
    local world = canvas.world { square { sprite = "soft", size = 10, pivot = { -2.4, 0 }, spin = 3 } }
    local function angle()
      local _, x, y = canvas.light(canvas.capture(world))
      return math.atan(32 - y, x - 32)
    end
    for _, wait in ipairs { 1, 7 * 24 * 3600 } do
      world:advance(wait)
      for _ = 1, 8 do
        local before = angle()
        world:update(1 / 60)
        assert.near(3 / 60, (angle() - before) % (2 * math.pi), 0.005, "after " .. wait .. " s")
      end
    end
  end)
end)
