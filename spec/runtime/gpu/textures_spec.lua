local canvas = require("spec.support.canvas")
local mote = require("mote")
local scratch = require("spec.support.scratch")
local test_worlds = require("spec.support.test_worlds")

local square = canvas.square

-- Cell k is a flat red of 20 + 20 k.
local function numbered(width, height, columns, rows)
  local texture = canvas.texture(width, height, function(x, y)
    return 20 + 20 * (math.floor((y + 0.5) * rows / height) * columns + math.floor((x + 0.5) * columns / width)), 0, 0
  end)
  return { texture = texture, atlas = { columns = columns, rows = rows } }
end

local function black_then_white()
  return canvas.texture(2, 1, function(x)
    return 255 * x, 255 * x, 255 * x
  end)
end

for _, path in ipairs(canvas.PATHS) do
  local function draw(fields, options)
    return canvas.draw({ square(test_worlds.with({ blend = "add" }, fields)) }, path.limit, options)
  end

  describe("a texture drawn as " .. path.name, function()
    it("colours shift: never, texel for pixel and the right way up", function()
      local texture = canvas.texture(16, 16, function(x, y)
        return 16 * y + x, 128, 255 - 16 * x
      end)
      for _, fields in ipairs { { blend = "alpha" }, { blend = "add" }, { filter = "nearest" } } do
        local image = draw(test_worlds.with(fields, { texture = texture }))
        for byte = 0, 255 do
          local x, y = byte % 16, byte // 16
          canvas.assert_pixel({ byte, 128, 255 - 16 * x }, image, 24 + x, 24 + y, 0)
        end
      end
    end)

    it("is multiplied by the colour in linear light, and by its own alpha", function()
      local texture = canvas.texture(1, 1, function()
        return 255, 128, 128, 51
      end)
      local grey = canvas.linear(128)
      canvas.assert_light({ grey / 5, grey / 5, grey ^ 2 / 5 }, draw { texture = texture, color = "#80ff80" })
    end)

    it("is filtered in linear light, or not at all", function()
      local texture = black_then_white()
      local smooth, sharp = draw { texture = texture }, draw { texture = texture, filter = "nearest" }
      for x = 0, 15 do
        local light = math.max(0, math.min(1, (x + 0.5) / 8 - 0.5))
        assert.near(light, canvas.linear((smooth:pixel(24 + x, 32))), 0.008)
        canvas.assert_pixel(x < 8 and 0 or 255, sharp, 24 + x, 32)
      end
    end)

    it("shows its mean when it is drawn small", function()
      for _, side in ipairs { 64, 48 } do
        local stripes = canvas.texture(side, side, function(x)
          local byte = x % 4 == 0 and 255 or 0
          return byte, byte, byte
        end)
        canvas.assert_light(0.25, draw { texture = stripes, size = 2 }, 2)
      end
    end)

    it("keeps its light when it is drawn into one pixel, whatever its size", function()
      for _, side in ipairs { 16, 12, 7 } do
        local dot = canvas.texture(side, side, function(x, y)
          return (x == side // 2 and y == side // 2) and 255 or 0, 0, 0
        end)
        local image = draw { texture = dot, size = 1, offset = { 0.5, 0.5, 0 }, intensity = side ^ 2 / 4 }
        assert.near(0.25, canvas.light(image), 0.025, "side " .. side)
      end
    end)

    for _, size in ipairs { { 12, 8 }, { 13, 9 }, { 14, 7 }, { 3, 2 } } do
      it(("shows each cell of a %dx%d atlas alone, from the top left"):format(size[1], size[2]), function()
        local world = test_worlds.world { splat_limit = path.limit }
        local fields = test_worlds.with(numbered(size[1], size[2], 3, 2), { blend = "add", frame = mote.param "frame" })
        fields.size = mote.param "size"
        local fx = world:spawn(mote.effect { params = { frame = 0, size = 16 }, emitters = { square(fields) } })
        world:update(0)
        for frame = 0, 5 do
          for _, width in ipairs { 2, 16 } do
            fx:set("frame", frame + 0.9)
            fx:set("size", width)
            local image = canvas.capture(world)
            for _, corner in ipairs { 32 - width // 2, 31 + width // 2 } do
              canvas.assert_pixel({ 20 + 20 * frame, 0, 0 }, image, corner, corner)
            end
          end
        end
      end)
    end
  end)
end

describe("a texture's clear texels", function()
  local function white_disc(side)
    return canvas.texture(side, side, function(x, y)
      if (x + 0.5 - side / 2) ^ 2 + (y + 0.5 - side / 2) ^ 2 > (side / 3) ^ 2 then return 0, 0, 0, 0 end
      return 255, 255, 255, 255
    end)
  end

  for _, blend in ipairs { "alpha", "premultiplied", "cutout" } do
    it(("dark fringes: never, with the %s blend, at any size or angle"):format(blend), function()
      for _, side in ipairs { 32, 13 } do
        local cloud = { bursts = { { count = 60 } }, shape = mote.shape.box { size = 60 }, angle = mote.range(0, 7) }
        local fields = { texture = white_disc(side), blend = blend, size = mote.choice { 0.5, 2, 5, 11, 40 } }
        local world = canvas.world { square(test_worlds.with(cloud, fields)) }
        assert.is_true(canvas.light(canvas.capture(world)) > 100)
        for x, y, r, g, b in canvas.pixels(canvas.capture(world, { background = "#ffffff" })) do
          assert(math.min(r, g, b) >= 254, ("pixel %d, %d is %d"):format(x, y, r))
        end
      end
    end)
  end

  it("lend no colour to their neighbours", function()
    local texture = canvas.texture(2, 1, function(x)
      return 255 * x, 255 - 255 * x, 0, 255 * x
    end)
    local image = canvas.draw { square { texture = texture } }
    assert.is_true(canvas.light(image) > 100)
    for _, _, _, green in canvas.pixels(image) do
      assert(green == 0)
    end
  end)

  it("add their colour when the texture is premultiplied", function()
    local texture = canvas.texture(1, 1, function()
      return 128, 0, 0, 0
    end)
    local image = canvas.draw(
      { square { texture = texture, blend = "premultiplied" } },
      nil,
      { background = "#0000ff" }
    )
    canvas.assert_pixel({ 128, 0, 255 }, image, 32, 32)
  end)

  it("are cut out below half, and the rest are opaque", function()
    local texture = canvas.texture(2, 1, function(x)
      return 200, 0, 0, 127 + x
    end)
    local fields = square { texture = texture, blend = "cutout", filter = "nearest" }
    local image = canvas.draw({ fields }, nil, { background = "#0000ff" })
    canvas.assert_pixel({ 0, 0, 255 }, image, 28, 32)
    canvas.assert_pixel({ 200, 0, 0 }, image, 36, 32, 1)
  end)
end)

describe("a flipbook", function()
  local function red(cell)
    return canvas.linear(20 + 20 * cell)
  end

  -- Of eight cells, in a life of 2 s.
  local function assert_reds(fields, by_age)
    local world, fx =
      canvas.world { square(test_worlds.with(test_worlds.with(numbered(8, 4, 4, 2), { lifetime = 2 }), fields)) }
    for age, light in pairs(by_age) do
      fx:restart()
      world:advance(age)
      canvas.assert_light({ light, 0, 0 }, canvas.capture(world))
    end
  end

  it("plays once in a life by default", function()
    assert_reds({ flipbook = {} }, { [0.01] = red(0), [0.3] = red(1), [1.1] = red(4), [1.999] = red(7) })
  end)

  it("loops at `fps`, from `frame`", function()
    assert_reds({ flipbook = { fps = 10 }, frame = 2 }, { [0.05] = red(2), [0.55] = red(7), [0.65] = red(0) })
  end)

  it("plays `count` cells from `first`, `cycles` times", function()
    local flipbook = { first = 3, count = 2, cycles = 2 }
    assert_reds({ flipbook = flipbook }, { [0.4] = red(3), [0.6] = red(4), [1.1] = red(3), [1.9] = red(4) })
  end)

  it("shows each frame once when it plays at the frame rate", function()
    local world = canvas.world { square(test_worlds.with(numbered(8, 4, 4, 2), { flipbook = { fps = 30 } })) }
    for frame = 1, 90 do
      world:update(1 / 30)
      canvas.assert_pixel({ 20 + 20 * (frame % 8), 0, 0 }, canvas.capture(world), 32, 32)
    end
  end)

  it("crossfades in linear light, round to the first cell in a loop but not at the end of a life", function()
    local looping = { [0.125] = 0.75 * red(1) + 0.25 * red(2), [0.75] = (red(0) + red(7)) / 2 }
    assert_reds({ flipbook = { fps = 10, crossfade = true } }, looping)
    assert_reds({ flipbook = { crossfade = true } }, { [1.625] = (red(6) + red(7)) / 2, [1.9] = red(7) })
  end)
end)

describe("an eight-bit texture", function()
  it("takes four bytes a texel, and a third more for its mipmaps", function()
    local function bytes_with(side)
      local path = scratch.folder():path("clear.png")
      mote.image({ width = side, height = side }):save(path)
      return canvas.world({ square { texture = path } }):stats().gpu_bytes
    end
    assert.near(512 * 512 * 4 * 4 / 3, bytes_with(512) - bytes_with(1), 8)
  end)

  it("shows every byte as it is, and over black at any alpha to within one", function()
    for _, alpha in ipairs { 255, 100, 7 } do
      local texture = canvas.texture(16, 16, function(x, y)
        return 16 * y + x, 0, 0, alpha
      end)
      local image = canvas.draw { square { texture = texture, filter = "nearest" } }
      for byte = 0, 255 do
        local expected = { canvas.byte(canvas.linear(byte) * alpha / 255), 0, 0 }
        canvas.assert_pixel(expected, image, 24 + byte % 16, 24 + byte // 16, alpha == 255 and 0.01 or 1)
      end
    end
  end)
end)
