local assets = require("spec.support.assets")
local image_files = require("spec.support.image_files")
local mote = require("mote")
local scratch = require("spec.support.scratch")

local bmp, jpeg, tga = image_files.bmp, image_files.jpeg, image_files.tga

-- As BMP and TGA store them.
local RED, BLUE, GREEN = "\0\0\255", "\255\0\0", "\0\255\0"

local function open(bytes)
  return mote.image(scratch.folder():write("picture", bytes))
end

local function refusal(bytes)
  local ok, failure = pcall(open, bytes)
  assert.is_false(ok)
  return tostring(failure)
end

local function two_pixels(bytes)
  local image = open(bytes)
  assert.same({ 2, 1 }, { image.width, image.height })
  return { { image:pixel(0, 0) }, { image:pixel(1, 0) } }
end

describe("an image with an orientation", function()
  local STORED = { { 10, 20, 30 }, { 40, 50, 60 } }
  -- EXIF says on which side the first row is shown, and then the first column.
  local SHOWN = {
    { { 10, 20, 30 }, { 40, 50, 60 } }, -- top, left
    { { 30, 20, 10 }, { 60, 50, 40 } }, -- top, right
    { { 60, 50, 40 }, { 30, 20, 10 } }, -- bottom, right
    { { 40, 50, 60 }, { 10, 20, 30 } }, -- bottom, left
    { { 10, 40 }, { 20, 50 }, { 30, 60 } }, -- left, top
    { { 40, 10 }, { 50, 20 }, { 60, 30 } }, -- right, top
    { { 60, 30 }, { 50, 20 }, { 40, 10 } }, -- right, bottom
    { { 30, 60 }, { 20, 50 }, { 10, 40 } }, -- left, bottom
  }

  local function rows_of(width, height, block, grey_at)
    local rows = {}
    for y = 1, height // block do
      rows[y] = {}
      for x = 1, width // block do
        rows[y][x] = grey_at((x - 1) * block, (y - 1) * block)
      end
    end
    return rows
  end

  local function assert_shown(expected, bytes, block)
    local path = scratch.folder():write("picture", bytes)
    local image, field = mote.image(path), mote.field(path)
    local function height_at(x, y)
      return math.floor(field:get(x, y) * 255 + 0.5)
    end
    local function red_at(x, y)
      return (image:pixel(x, y))
    end
    assert.same(expected, rows_of(image.width, image.height, block, red_at))
    assert.same(expected, rows_of(field.resolution[1], field.resolution[2], block, height_at))
  end

  for orientation, shown in ipairs(SHOWN) do
    it(("of %d is turned as a viewer turns it, as a picture and as heights"):format(orientation), function()
      for _, order in ipairs { "II", "MM" } do
        local exif = image_files.exif(orientation, order)
        assert_shown(shown, jpeg { exif = exif, table.unpack(STORED) }, 8)
        assert_shown(shown, assets.png { exif = exif, type = "grey", width = 3, table.unpack(STORED) }, 1)
      end
    end)
  end

  it("that is damaged is left as it is stored", function()
    for _, exif in ipairs { image_files.exif(9, "II"), image_files.exif(6, "MM"):sub(1, 19), "" } do
      assert_shown(STORED, jpeg { exif = exif, table.unpack(STORED) }, 8)
    end
  end)
end)

describe("an image", function()
  local MASKS = { 0xff00, 0xff0000, 0xff000000, 0xff }
  local MASKED = "\255\255\0\0\255\0\0\255"

  for name, bytes in pairs {
    ["a plain BMP"] = bmp { width = 2, bits = 24, RED .. BLUE },
    ["a BMP with a gap before its pixels"] = bmp { width = 2, bits = 24, gap = "gap", RED .. BLUE },
    ["a BMP with a palette that it does not use"] = bmp { width = 2, bits = 24, palette = "abcd", RED .. BLUE },
    ["a BMP whose last row is not padded"] = bmp({ width = 2, bits = 24, RED .. BLUE }):sub(1, -3),
    ["a BMP with the core header"] = bmp { header = 12, width = 2, bits = 1, palette = RED .. BLUE, "\64" },
    ["a BMP with OS/2's short header"] = bmp { header = 16, width = 2, bits = 24, RED .. BLUE },
    ["a BMP with OS/2's long header"] = bmp {
      header = 64,
      width = 2,
      bits = 4,
      palette = RED .. "\0" .. BLUE .. "\0",
      "\1",
    },
    ["a BMP of 5-6-5 bits"] = bmp { width = 2, bits = 16, method = 3, masks = { 0xf800, 0x7e0, 0x1f }, "\0\248\31\0" },
    ["a BMP whose fourth bytes are padding"] = bmp { width = 2, bits = 32, RED .. "\0" .. BLUE .. "\0" },
    ["a BMP with a 52-byte header"] = bmp {
      header = 52,
      width = 2,
      bits = 32,
      method = 3,
      masks = { table.unpack(MASKS, 1, 3) },
      MASKED,
    },
    ["a BMP with a 56-byte header"] = bmp { header = 56, width = 2, bits = 32, method = 3, masks = MASKS, MASKED },
    ["a BMP with a 124-byte header"] = bmp { header = 124, width = 2, bits = 32, method = 3, masks = MASKS, MASKED },
    ["a plain TGA"] = tga { type = 2, bits = 24, width = 2, id = "name", pixels = RED .. BLUE },
    ["a TGA from right to left"] = tga { type = 2, bits = 24, width = 2, descriptor = 0x10, pixels = BLUE .. RED },
    ["a run-length encoded TGA"] = tga { type = 10, bits = 24, width = 2, pixels = "\128" .. RED .. "\0" .. BLUE },
    ["a TGA whose palette starts at 7"] = tga {
      type = 1,
      bits = 8,
      width = 2,
      first = 7,
      palette = GREEN .. RED .. BLUE,
      pixels = "\8\9",
    },
    ["a TGA with a palette that it does not use"] = tga {
      type = 2,
      bits = 24,
      width = 2,
      palette = GREEN,
      pixels = RED .. BLUE,
    },
    ["an opaque 16-bit TGA"] = tga { type = 2, bits = 16, width = 2, descriptor = 1, pixels = "\0\252\31\128" },
    ["a TGA whose fourth bytes are padding"] = tga {
      type = 2,
      bits = 32,
      width = 2,
      pixels = RED .. "\0" .. BLUE .. "\0",
    },
    ["a TGA that says to ignore its alpha"] = tga {
      type = 2,
      bits = 32,
      width = 2,
      attributes = 2,
      pixels = RED .. "a" .. BLUE .. "b",
    },
  } do
    it("is read from " .. name, function()
      assert.same({ { 255, 0, 0, 255 }, { 0, 0, 255, 255 } }, two_pixels(bytes))
    end)
  end

  it("keeps the alpha of a BMP or a TGA", function()
    local straight = RED .. "\51" .. BLUE .. "\255"
    for _, bytes in ipairs {
      bmp { header = 56, width = 2, bits = 32, method = 3, masks = MASKS, "\51\255\0\0\255\0\0\255" },
      bmp { width = 2, bits = 32, method = 6, masks = MASKS, "\51\255\0\0\255\0\0\255" },
      tga { type = 2, bits = 32, width = 2, descriptor = 8, pixels = straight },
      tga { type = 2, bits = 32, width = 2, pixels = straight },
      tga { type = 2, bits = 32, width = 2, descriptor = 8, attributes = 4, pixels = "\0\0\51\51" .. BLUE .. "\255" },
    } do
      assert.same({ { 255, 0, 0, 51 }, { 0, 0, 255, 255 } }, two_pixels(bytes))
    end
  end)

  it("has its first row at the top or the bottom, as its header says", function()
    for bytes, red in pairs {
      [bmp { width = 1, bits = 24, RED, BLUE }] = 0,
      [bmp { width = 1, bits = 24, from_top = true, RED, BLUE }] = 255,
      [tga { type = 2, bits = 24, width = 1, height = 2, pixels = RED .. BLUE }] = 0,
      [tga { type = 2, bits = 24, width = 1, height = 2, descriptor = 0x20, pixels = RED .. BLUE }] = 255,
    } do
      assert.equal(red, (open(bytes):pixel(0, 0)))
    end
  end)

  it("is black where an index is past its palette", function()
    for _, bytes in ipairs {
      bmp { width = 2, bits = 8, palette = RED .. "\0", "\0\200" },
      assets.png { type = "palette", width = 2, palette = "\255\0\0", { 0, 200 } },
    } do
      assert.same({ { 255, 0, 0, 255 }, { 0, 0, 0, 255 } }, two_pixels(bytes))
    end
  end)

  local png = assets.png { type = "rgb", width = 1, { 1, 2, 3 } }
  for form, bytes in pairs {
    ["an arithmetic-coded JPEG"] = jpeg { marker = 0xc9, { 0 } },
    ["a lossless JPEG"] = jpeg { marker = 0xc3, { 0 } },
    ["a 12-bit JPEG"] = jpeg { marker = 0xc1, precision = 12, { 0 } },
    ["a CMYK JPEG with no Adobe marker"] = jpeg { channels = 4, { 0 } },
    ["a frame of Motion JPEG"] = jpeg { lacks_tables = true, { 0 } },
    ["a run-length encoded BMP"] = bmp { width = 2, bits = 8, method = 1, palette = "abcd", "\2\0\0\1" },
    ["a 2-bit BMP"] = bmp { width = 2, bits = 2, palette = "abcd", "\0" },
    ["a BMP with over 8 bits in a channel"] = bmp {
      width = 1,
      bits = 32,
      method = 3,
      masks = { 1023 << 20, 1023 << 10, 1023 },
      "abcd",
    },
    ["a 16-bit TGA with transparency"] = tga { type = 2, bits = 16, width = 2, descriptor = 1, pixels = "\0\252\31\0" },
    ["an interleaved TGA"] = tga { type = 2, bits = 24, width = 1, descriptor = 0x40, pixels = RED },
    ["a PNG that Xcode has optimised"] = png:sub(1, 8) .. "\0\0\0\4CgBI\80\0\32\6crc." .. png:sub(9),
    ["20000x1 pixels, and the limit is 16384"] = assets.png { type = "grey", width = 20000, height = 1 },
    ["a WebP image"] = "RIFF\26\0\0\0WEBPVP8L",
    ["a GIF image"] = "GIF89a\1\0\1\0",
    ["a DDS texture"] = "DDS |\0\0\0",
    ["a KTX texture"] = "\171KTX 20\187\r\n\26\n",
    ["an OpenEXR image"] = "v/1\1\2\0\0\0",
    ["a TIFF image"] = "II*\0\8\0\0\0",
    ["a Netpbm image"] = "P5\n1 1\n65535\nab",
    ["an SVG drawing"] = '<?xml version="1.0"?>\n<svg/>',
    ["a Git LFS pointer"] = "version https://git-lfs.github.com/spec/v1\n",
    ["not a PNG, JPEG, TGA or BMP"] = "\1\2\3 raw samples with no header",
    ["empty"] = "",
  } do
    it("is refused, and not called corrupt, if it is " .. form, function()
      assert.matches("is " .. form, refusal(bytes), 1, true)
      assert.not_matches("corrupt", refusal(bytes))
    end)
  end

  it("is refused if a Huffman table has more than 256 codes, even after a scan", function()
    local whole, long = jpeg { { 1, 200 } }, "\xff\xc4" .. (">s2"):pack("\0" .. ("\xff"):rep(16) .. "\0\0"):sub(1, -3)
    for _, bytes in ipairs { whole:sub(1, 2) .. long .. whole:sub(3), whole:sub(1, -3) .. long .. whole:sub(-2) } do
      assert.matches("a Huffman table is too long", select(2, assets.read("heights", bytes)))
    end
  end)

  it("is refused wherever it is cut short", function()
    for _, bytes in ipairs {
      png:sub(1, -5),
      jpeg { { 1, 200 } },
      bmp { width = 4, bits = 24, RED:rep(4), BLUE:rep(4) },
      tga { type = 2, bits = 24, width = 2, pixels = RED .. BLUE },
      tga { type = 9, bits = 8, width = 3, palette = RED, pixels = "\129\0\0\0" },
    } do
      assert(assets.read("heights", bytes))
      for length = 18, #bytes - 1 do
        assert.matches("is corrupt or cut short", select(2, assets.read("heights", bytes:sub(1, length))))
      end
    end
  end)
end)
