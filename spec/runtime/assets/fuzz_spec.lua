-- MOTE_FUZZ multiplies the number of cases. Run it under tools/sanitize too.
local assets = require("spec.support.assets")
local image_files = require("spec.support.image_files")

local SEED = tonumber(os.getenv("MOTE_SEED")) or 1
local FUZZ = tonumber(os.getenv("MOTE_FUZZ")) or 1

local PIECES =
  { "\n", "\r", " ", ",", "/", "\\\n", "#", "-", ".", "e", "0", "1", "9", "e-40", "e8", "nan", "f ", "v ", "vn " }

local function mutate(text, is_binary)
  for _ = 1, math.random(4) do
    local at, other = math.random(#text + 1), math.random(#text + 1)
    local piece = is_binary and string.char(math.random(0, 255)) or PIECES[math.random(#PIECES)]
    local edits = {
      text:sub(1, at - 1) .. piece .. text:sub(at + 1),
      text:sub(1, at - 1) .. piece .. text:sub(at + 1),
      text:sub(1, at - 1) .. piece .. text:sub(at),
      text:sub(1, at - 1) .. text:sub(at + math.random(8)),
      text:sub(1, at - 1) .. text:sub(other, other + math.random(20)) .. text:sub(at),
      text:sub(1, math.max(at, other)),
    }
    text = edits[math.random(#edits)]
  end
  return text
end

-- Each mutation must be refused with a sentence and a line of its own, or else be sound.
local function fuzz(form, cases, samples, check)
  local is_binary, accepted = form == "heights" or form == "pixels", 0
  for _ = 1, cases * FUZZ do
    local text = mutate(samples[math.random(#samples)], is_binary)
    local resource, reason, line = assets.read(form, text)
    if resource then
      accepted = accepted + 1
      assert(check(resource), ("MOTE_SEED=%d: %q"):format(SEED, text))
    else
      assert(#reason > 10 and line <= select(2, text:gsub("[\r\n]", "")) + 1, ("MOTE_SEED=%d: %q"):format(SEED, text))
    end
  end
  assert.is_true(accepted > 0 and accepted < cases * FUZZ)
end

local function samples_within(low, high)
  return function(grid)
    local value = grid:sample(math.random(), math.random(), math.random())
    return value >= low and value <= high
  end
end

local MESHES = {
  assets.box({ 0, 0, 0 }, { 1, 2, 3 }),
  "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 1 .5 0\nv 0 2 1\nvt 0 0\nvn 0 0 1\nf 1/1/1 2/1/1 3//1 4/1 5\nf 1 2 3 4 5 2 4\n",
}

local PICTURES = {
  assets.png { type = "grey", depth = 16, width = 2, { 1, 2 }, { 3, 4 } },
  assets.png { type = "rgba", width = 2, { 1, 2, 3, 4, 5, 6, 7, 0 } },
  assets.png { type = "palette", palette = "abcdef", width = 3, { 0, 1, 0 } },
  image_files.jpeg { exif = image_files.exif(6, "MM"), { 10, 200 } },
  image_files.bmp { header = 12, width = 3, bits = 4, palette = "abcdef", "\1\0", "\16\16" },
  image_files.bmp { header = 56, width = 1, bits = 16, method = 3, masks = { 0xf00, 0xf0, 0xf, 0xf000 }, "ab" },
  image_files.tga { type = 9, bits = 8, width = 3, first = 1, palette = "abcdef", pixels = "\129\1\0\2" },
  image_files.tga { type = 2, bits = 32, width = 1, descriptor = 0x18, attributes = 4, pixels = "abcd" },
}

describe("a reader", function()
  before_each(function()
    math.randomseed(SEED)
  end)

  it("reads any decimal number as Lua does, to a float's precision", function()
    for _ = 1, 3000 * FUZZ do
      local number = (math.random() - 0.5) * 10.0 ^ math.random(-20, 14)
      local text = ("%%.%d%s"):format(math.random(0, 25), ({ "e", "f", "g", "E" })[math.random(4)]):format(number)
      local read = assert(assets.read("vectors", "1,1,1,0,0,0,1,1,1," .. text .. ",0,0")):get(0)
      assert(math.abs(read - tonumber(text)) <= math.abs(tonumber(text)) * 2 ^ -24, text)
    end
  end)

  it("survives a damaged .fga", function()
    local sample = assets.fga({ 2, 1, 2 }, function(i, j, k)
      return i - 0.25, j + 100, k * 1e-7
    end)
    fuzz("vectors", 5000, { sample }, samples_within(-1.1e15, 1.1e15))
  end)

  it("survives a damaged .obj", function()
    fuzz("surface", 5000, MESHES, function(mesh)
      local low_x, _, _, high_x = mesh:bounds()
      return mesh:size() > 0 and -1e9 <= low_x and low_x <= high_x and high_x <= 1e9
    end)
  end)

  it("bakes whatever .obj it accepts", function()
    fuzz("distances", 60, MESHES, function(grid)
      return grid:get(0) > 0 and samples_within(-4e9, 4e9)(grid)
    end)
  end)

  it("survives a damaged picture", function()
    fuzz("heights", 3000, PICTURES, samples_within(0, 1 + 1e-9))
    fuzz("pixels", 3000, PICTURES, function(pixels)
      local width, height, visible = pixels:size()
      return visible >= 1 and visible <= width * height
    end)
  end)
end)
