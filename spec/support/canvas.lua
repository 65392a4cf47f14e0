-- Draws small pictures, and measures them.
local mote = require("mote")
local scratch = require("spec.support.scratch")
local test_worlds = require("spec.support.test_worlds")

local canvas = {}

canvas.SIDE = 64

-- The values of `splat_limit` that send an additive sprite of up to 256 pixels down each way of drawing.
canvas.PATHS = { { name = "quads", limit = 0 }, { name = "splats", limit = 256 } }

-- The byte that shows this much linear light (IEC 61966-2-1), not rounded.
function canvas.byte(light)
  light = math.min(light, 1)
  return 255 * (light <= 0.0031308 and 12.92 * light or 1.055 * light ^ (1 / 2.4) - 0.055)
end

function canvas.linear(byte)
  local c = byte / 255
  return c <= 0.04045 and c / 12.92 or ((c + 0.055) / 1.055) ^ 2.4
end

-- An emitter of one endless white square, 16 units wide.
function canvas.square(fields)
  return test_worlds.with({ bursts = { { count = 1 } }, lifetime = math.huge, sprite = "square", size = 16 }, fields)
end

-- By default a unit is a pixel, Y is up, and the origin is at the corner between the four middle pixels.
function canvas.capture(world, options)
  local camera = mote.camera { position = { 0, 0, 100 }, height = canvas.SIDE }
  return world:capture(test_worlds.with({ width = canvas.SIDE, height = canvas.SIDE, camera = camera }, options))
end

-- A world whose one instance has just been born.
function canvas.world(emitters, splat_limit, options)
  local world = test_worlds.world { splat_limit = splat_limit }
  local fx = world:spawn(mote.effect { emitters = emitters }, options)
  world:update(0)
  return world, fx
end

function canvas.draw(emitters, splat_limit, options)
  local world = canvas.world(emitters, splat_limit)
  return canvas.capture(world, options)
end

-- `expected` is three or four bytes, or one for a grey.
function canvas.assert_pixel(expected, image, x, y, tolerance)
  if type(expected) == "number" then expected = { expected, expected, expected } end
  local actual = { image:pixel(x, y) }
  for channel, byte in ipairs(expected) do
    if math.abs(byte - actual[channel]) > (tolerance or 0.75) then
      error(("pixel %d, %d is %s, not %s"):format(x, y, table.concat(actual, " "), table.concat(expected, " ")), 2)
    end
  end
end

-- The same for the middle of the picture, in linear light.
function canvas.assert_light(expected, image, tolerance)
  if type(expected) == "number" then expected = { expected, expected, expected } end
  local bytes = { canvas.byte(expected[1]), canvas.byte(expected[2]), canvas.byte(expected[3]) }
  canvas.assert_pixel(bytes, image, image.width // 2, image.height // 2, tolerance)
end

-- `for x, y, r, g, b, a in canvas.pixels(image)`
function canvas.pixels(image)
  local index = -1
  return function()
    index = index + 1
    local x, y = index % image.width, index // image.width
    if y < image.height then return x, y, image:pixel(x, y) end
  end
end

-- { left, top, width, height } of what is not black, or {}.
function canvas.bounds(image)
  local left, top, right, bottom = math.huge, math.huge, -1, -1
  for x, y, r, g, b in canvas.pixels(image) do
    if r + g + b > 0 then
      left, top, right, bottom = math.min(left, x), math.min(top, y), math.max(right, x), math.max(bottom, y)
    end
  end
  return right < 0 and {} or { left, top, right - left + 1, bottom - top + 1 }
end

-- The sum of the picture's linear red, and its centre.
function canvas.light(image)
  local sum, across, down = 0, 0, 0
  for x, y, r in canvas.pixels(image) do
    local light = canvas.linear(r)
    sum, across, down = sum + light, across + light * (x + 0.5), down + light * (y + 0.5)
  end
  return sum, across / sum, down / sum
end

-- The most that a channel differs, and the counts of pixels that differ by more than one and that are lit at all.
function canvas.difference(first, second)
  local most, beyond_one, lit = 0, 0, 0
  for x, y, r, g, b, a in canvas.pixels(first) do
    local r2, g2, b2, a2 = second:pixel(x, y)
    local apart = math.max(math.abs(r - r2), math.abs(g - g2), math.abs(b - b2), math.abs(a - a2))
    most = math.max(most, apart)
    if apart > 1 then beyond_one = beyond_one + 1 end
    if r + g + b > 0 then lit = lit + 1 end
  end
  return most, beyond_one, lit
end

-- The path of a new PNG, whose bytes `paint(x, y)` gives.
function canvas.texture(width, height, paint)
  local image, path = mote.image { width = width, height = height }, scratch.folder():path("texture.png")
  for x, y in canvas.pixels(image) do
    image:set_pixel(x, y, paint(x, y))
  end
  image:save(path)
  return path
end

return canvas
