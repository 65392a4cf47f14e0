local canvas = require("spec.support.canvas")
local mote = require("mote")
local test_worlds = require("spec.support.test_worlds")

local CLEAR = "#00000000"

local function same(byte)
  return byte
end

local SPACES = { linear = { canvas.linear, canvas.byte }, srgb = { same, same } }

-- Lays a straight-alpha picture over one colour, as another program would.
local function over(picture, behind, space)
  local decode, encode = table.unpack(SPACES[space])
  local mixed = mote.image { width = picture.width, height = picture.height }
  for x, y, r, g, b, a in canvas.pixels(picture) do
    local color = { r, g, b }
    for c = 1, 3 do
      color[c] = encode(decode(color[c]) * a / 255 + decode(behind[c]) * (1 - a / 255))
    end
    mixed:set_pixel(x, y, table.unpack(color))
  end
  return mixed
end

local function error_over(world, behind, options)
  local clear = canvas.capture(world, test_worlds.with({ background = CLEAR }, options))
  local direct =
    canvas.capture(world, test_worlds.with({ background = ("#%02x%02x%02x"):format(table.unpack(behind)) }, options))
  return (canvas.difference(direct, over(clear, behind, options.blend_space)))
end

local function puff(fields)
  return canvas.square(test_worlds.with({ sprite = "soft", size = 50 }, fields))
end

describe("a picture on a clear background", function()
  it("has straight alpha", function()
    local image = canvas.draw({ canvas.square { color = "#ff800033" } }, 0, { background = CLEAR })
    assert.same({ 255, 128, 0, 51 }, { image:pixel(32, 32) })
    assert.same({ 0, 0, 0, 0 }, { image:pixel(2, 2) })
  end)

  it("gives added light the least alpha that carries it", function()
    local world = canvas.world({ canvas.square { blend = "add", color = "#ff0000", intensity = 0.2 } }, 0)
    assert.same({ 255, 0, 0, 51 }, { canvas.capture(world, { background = CLEAR }):pixel(32, 32) })
    -- 0.2 of white is 123.6 in sRGB.
    canvas.assert_pixel({ 254, 0, 0, 124 }, canvas.capture(world, { background = CLEAR, blend_space = "srgb" }), 32, 32)
  end)

  it("mixed in linear light, is a direct draw on any colour, for alpha, premultiplied and cutout", function()
    local world = canvas.world {
      puff { blend = "cutout", color = "#20c040", offset = { -14, 0 } },
      puff { color = "#ff8020c0" },
      puff { blend = "premultiplied", color = "#304080a0", offset = { 12, 8 } },
    }
    for _, behind in ipairs { { 0, 0, 0 }, { 255, 255, 255 }, { 40, 120, 220 } } do
      assert.is_true(error_over(world, behind, { blend_space = "linear" }) <= 1)
    end
  end)

  for space in pairs(SPACES) do
    it(("made for %s mixing, is a direct draw on black, with added light and bloom"):format(space), function()
      local world = canvas.world {
        puff { color = "#406080c0" },
        puff { blend = "add", color = "#ff6020", intensity = 9, size = 12 },
      }
      assert.is_true(error_over(world, { 0, 0, 0 }, { blend_space = space, bloom = true, tone_map = true }) <= 1)
    end)
  end

  it("made for sRGB mixing, is a direct draw on white too, for grey smoke", function()
    assert.is_true(
      error_over(canvas.world { puff { color = "#505050" } }, { 255, 255, 255 }, { blend_space = "srgb" }) <= 1
    )
  end)

  it("hides as much of what is behind added light as its alpha says", function()
    local image = canvas.draw(
      { canvas.square { blend = "add", color = "#ff0000", intensity = 0.2 } },
      0,
      { background = CLEAR }
    )
    canvas.assert_light({ 0.2, 0, 0.8 }, over(image, { 0, 0, 255 }, "linear"))
  end)
end)

describe("image:paste", function()
  local function numbered()
    local image = mote.image { width = 2, height = 2 }
    for x, y in canvas.pixels(image) do
      image:set_pixel(x, y, 0, 0, 0, 1 + x + 2 * y)
    end
    return image
  end

  local function alphas(image)
    local list = {}
    for _, _, _, _, _, a in canvas.pixels(image) do
      list[#list + 1] = a
    end
    return list
  end

  it("replaces pixels and leaves out what falls outside, from the image itself too", function()
    for _, case in ipairs {
      { 1, 1, { 1, 2, 3, 1 } },
      { -1, -1, { 4, 2, 3, 4 } },
      { 0, 1, { 1, 2, 1, 2 } },
      { 9, 0, { 1, 2, 3, 4 } },
    } do
      local image, itself = numbered(), numbered()
      image:paste(numbered(), case[1], case[2])
      itself:paste(itself, case[1], case[2])
      assert.same({ case[3], case[3] }, { alphas(image), alphas(itself) })
    end
  end)
end)
