local canvas = require("spec.support.canvas")
local mote = require("mote")
local test_worlds = require("spec.support.test_worlds")

local function glowing(fields)
  return canvas.square(test_worlds.with({ blend = "add" }, fields))
end

local function flood(fields, options)
  return canvas.draw({ glowing(test_worlds.with({ size = 200 }, fields)) }, 0, options)
end

-- A spark of 2x2 whole pixels, whose top left pixel is x, y.
local function spark(x, y, intensity, options)
  local world = canvas.world({ glowing { size = 2, intensity = intensity } }, 0, { position = { x + 1, y + 1 } })
  local width, height = options.width or 64, options.height or 64
  return world:capture(
    test_worlds.with({ width = width, height = height, camera = mote.camera.pixels(width, height) }, options)
  )
end

-- Reinhard's curve clips nothing, so the light can be had back: x = y / (1 - y).
local function light_before_reinhard(image)
  local sum = 0
  for _, _, r in canvas.pixels(image) do
    sum = sum + canvas.linear(r) / (1 - canvas.linear(r))
  end
  return sum
end

describe("exposure and tone maps", function()
  it("are off unless they are asked for", function()
    canvas.assert_pixel({ 255, 0, 0, 255 }, flood { color = "#ff0000", intensity = 10 }, 32, 32)
    assert.same({ 10, 10, 2, 2 }, canvas.bounds(spark(10, 10, 100, {})))
    assert.same({ 10, 10, 2, 2 }, canvas.bounds(spark(10, 10, 100, { bloom = false, tone_map = true })))
  end)

  it("multiply linear light, above white too", function()
    canvas.assert_light(0.5, flood({ intensity = 4 }, { exposure = 1 / 8 }))
    canvas.assert_light(0.3, flood({ intensity = 0.1 }, { exposure = 3 }))
  end)

  it("follow each curve", function()
    canvas.assert_light(3 / 4, flood({ intensity = 3 }, { tone_map = "reinhard" }))
    canvas.assert_light(1 / 3, flood({ intensity = 1 }, { tone_map = "reinhard", exposure = 0.5 }))
    -- x = 0.6: 0.6 * 1.536 / (0.6 * 2.048 + 0.14)
    canvas.assert_light(0.9216 / 1.3688, flood({ intensity = 1 }, { tone_map = "filmic" }))
    -- 9 over is half way to white, and 3 over is 1 / (1 + 9) of the way.
    canvas.assert_light({ 1, 0.5, 0.5 }, flood({ color = "#ff0000", intensity = 10 }, { tone_map = true }))
    canvas.assert_light({ 0.1, 0.1, 1 }, flood({ color = "#0000ff", intensity = 4 }, { tone_map = "bleach" }))
  end)
end)

describe("bloom", function()
  it("leaves a picture with no light above white exactly as it is, with the usual tone map too", function()
    local world = canvas.world { canvas.square { color = "#ff8020" }, canvas.square { size = 3, offset = { 20, 0 } } }
    local most, _, lit =
      canvas.difference(canvas.capture(world), canvas.capture(world, { bloom = true, tone_map = true }))
    assert.equal(0, most)
    assert.is_true(lit > 256)
  end)

  it("leaves an even field even, to its corners", function()
    local image = flood({ intensity = 3 }, { width = 45, height = 67, bloom = 1, tone_map = "reinhard" })
    for x, y in canvas.pixels(image) do
      canvas.assert_pixel(canvas.byte(3 / 4), image, x, y)
    end
  end)

  it("moves light and makes none, wherever a spark is in a picture of any shape", function()
    for _, size in ipairs { { 64, 64 }, { 65, 37 } } do
      for _, x in ipairs { 0, 1, 30, 31, 32, 33, size[1] - 2 } do
        local image = spark(x, 16, 11, { width = size[1], height = size[2], bloom = 1, tone_map = "reinhard" })
        assert.near(4 * 11, light_before_reinhard(image), 1.1)
      end
    end
  end)

  it("scatters the share that it is asked to, of the light above white", function()
    -- The spark keeps a white of its own, and what the glow brings back to it: under a twentieth of 4 * 10 * share.
    for _, share in ipairs { 0.25, 0.5 } do
      local around = canvas.light(spark(31, 31, 11, { bloom = share })) - 4
      assert.is_true(around <= 40 * share and around > 0.85 * 40 * share, around)
    end
  end)

  it("is centred on its spark and fades with distance, as the spark crosses the coarse levels' grid", function()
    for x = 60, 68 do
      local image = spark(x, 63, 30, { width = 128, height = 128, bloom = true })
      assert.near(x + 1, select(2, canvas.light(image)), 0.15)
      for away = 2, 30 do
        assert.is_true(image:pixel(x + away, 63) >= image:pixel(x + away + 1, 63))
      end
      assert.is_true(image:pixel(x + 12, 63) > 0)
    end
  end)

  it("caps what one pixel scatters", function()
    local options = { bloom = 0.01 }
    assert.equal(0, (canvas.difference(spark(31, 31, 1e12, options), spark(31, 31, 2000, options))))
  end)

  it("is not lit by pixels that are infinite or NaN", function()
    -- Each channel adds up to infinity, and 0 times that, under the opaque square, is NaN.
    local burning = glowing {
      bursts = { { count = 8 } },
      size = 8,
      intensity = 1e15,
      look = function(p)
        p.color = mote.color(1e12, 1e12, 1e12, 1)
      end,
    }
    local world = canvas.world({ burning, canvas.square { size = 4, color = "#000000" } }, 0)
    local target = mote.target { width = 64, height = 64 }
    world:draw(mote.camera { position = { 0, 0, 100 }, height = 64 }, target)
    local image = target:image { bloom = 1, tone_map = true }
    canvas.assert_pixel({ 255, 255, 255, 255 }, image, 29, 29)
    canvas.assert_pixel({ 0, 0, 0, 255 }, image, 31, 31)
    assert.same({ 28, 28, 8, 8 }, canvas.bounds(image))
  end)

  it("works in a picture of one pixel, or one row", function()
    for _, width in ipairs { 1, 50 } do
      local options = { width = width, height = 1, bloom = 1, tone_map = "reinhard" }
      canvas.assert_light(3 / 4, flood({ intensity = 3, size = 1e4 }, options))
    end
  end)
end)

describe("a target's image", function()
  it("is graded as a capture is, and leaves the target as it was", function()
    local world, options = canvas.world { glowing { intensity = 5 } }, { bloom = true, exposure = 2, tone_map = true }
    local target = mote.target { width = 64, height = 64 }
    world:draw(mote.camera { position = { 0, 0, 100 }, height = 64 }, target)
    for _ = 1, 2 do
      assert.equal(0, (canvas.difference(canvas.capture(world, options), target:image(options))))
      assert.same({ 24, 24, 16, 16 }, canvas.bounds(target:image()))
    end
  end)

  it("refuses what cannot work, by name", function()
    for message, options in pairs {
      ["bloom must be at most 1"] = { bloom = 2 },
      ["exposure must be a number"] = { exposure = 0 / 0 },
      ['did you mean "filmic"'] = { tone_map = "filmik" },
      ['not "rgba8"'] = { bloom = true },
    } do
      local _, failure = pcall(function()
        mote.target({ width = 4, height = 4, format = "rgba8" }):image(options)
      end)
      assert.matches(message, tostring(failure), 1, true)
    end
  end)
end)
