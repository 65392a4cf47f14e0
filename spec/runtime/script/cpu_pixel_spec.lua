local canvas = require("spec.support.canvas")
local mote = require("mote")

local function assert_color(expected, actual)
  for channel, number in ipairs(expected) do
    assert.near(number, actual[channel], 1e-6)
  end
end

-- Red and green above, and blue and clear white below.
local function sampler()
  local TEXELS = { { 255, 0, 0, 255 }, { 0, 255, 0, 255 }, { 0, 0, 255, 255 }, { 255, 255, 255, 0 } }
  local path = canvas.texture(2, 2, function(x, y)
    return table.unpack(TEXELS[1 + x + 2 * y])
  end)
  return mote.pixel { textures = { quarters = path } }
end

describe("mote.pixel", function()
  it("is the middle of a white sprite that faces the eye, but for what it is given", function()
    local px = mote.pixel { screen = { 3, 4 }, color = "#ff000000" }
    assert.equal(mote.vec2(0.5, 0.5), px.uv)
    assert.equal(mote.vec2(3, 4), px.screen)
    assert.equal(mote.color(1, 0, 0, 0), px.color)
    assert.equal(1, mote.math.dot(px.normal, px.view))
    assert.equal(math.huge, px.depth_gap)
  end)

  it("samples from the top left, and repeats", function()
    local px = sampler()
    assert_color({ 1, 0, 0, 1 }, px:sample("quarters", { 0.25, 0.25 }))
    assert_color({ 0, 0, 1, 1 }, px:sample("quarters", mote.vec2(0.25, 0.75)))
    assert_color({ 0, 1, 0, 1 }, px:sample("quarters", mote.vec2(-0.25, 7.25)))
  end)

  it("blends texels in linear light, across the edges too, and takes no colour from clear ones", function()
    local px, half = sampler(), canvas.byte(0.5) / 255
    assert_color({ half, half, 0, 1 }, px:sample("quarters", { 0.5, 0.25 }))
    assert_color({ half, 0, half, 1 }, px:sample("quarters", { 0.25, 0 }))
    assert_color({ 0, 0, 1, 0.5 }, px:sample("quarters", { 0.5, 0.75 }))
    assert_color({ 0, 0, 0, 0 }, px:sample("quarters", { 0.75, 0.75 }))
  end)

  it("samples an image in memory", function()
    local image = mote.image { width = 1, height = 1 }
    image:set_pixel(0, 0, 51, 102, 153, 204)
    assert_color({ 0.2, 0.4, 0.6, 0.8 }, mote.pixel({ textures = { one = image } }):sample("one", { 0 / 0, 9 }))
  end)

  it("refuses what the compiler refuses", function()
    local px = sampler()
    for words, misuse in pairs {
      ['no texture named "quarter" (did you mean "quarters"?)'] = function()
        return px:sample("quarter", px.uv)
      end,
      ["must be a mote.vec2"] = function()
        return px:sample("quarters", px.position)
      end,
      ['(did you mean "color"?)'] = function()
        return px.colour
      end,
      ['"color" cannot be written'] = function()
        px.color = mote.color(1, 1, 1)
      end,
      ["a path or a mote.image for each name"] = function()
        return mote.pixel { textures = { "noise.png" } }
      end,
    } do
      assert.matches(words, select(2, pcall(misuse)), 1, true)
    end
  end)
end)
