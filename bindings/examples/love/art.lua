--- Paints the game's sprites, so that it needs no image files.
local art = {}

local graphics = love.graphics
local random = love.math.newRandomGenerator(12)

local function between(low, high)
  return low + (high - low) * random:random()
end

local function paint(width, height, brush)
  local canvas = graphics.newCanvas(width, height, { msaa = 4 })
  graphics.push("all")
  graphics.setCanvas(canvas)
  brush()
  graphics.pop()
  return graphics.newImage(canvas:newImageData())
end

local function ridge(width, height, level, swell)
  local start = between(0, 100)
  for x = 0, width - 4, 4 do
    local left, right = love.math.noise(start + x / 420), love.math.noise(start + (x + 4) / 420)
    graphics.polygon("fill", x, level - swell * left, x + 4, level - swell * right, x + 4, height, x, height)
  end
end

local function fir(x, foot, tall)
  for tier = 0, 6 do
    local y, reach = foot - tall * tier / 8, tall * 0.2 * (1 - tier / 8)
    graphics.polygon("fill", x - reach, y, x + reach, y, x, y - tall / 4)
  end
end

local function limb(x, y, angle, length, width)
  for _ = 1, 4 do
    local to_x, to_y = x + math.sin(angle) * length / 4, y - math.cos(angle) * length / 4
    local across_x, across_y, taper = math.cos(angle) * width / 2, math.sin(angle) * width / 2, 0.93
    graphics.polygon("fill", {
      x - across_x,
      y - across_y,
      x + across_x,
      y + across_y,
      to_x + across_x * taper,
      to_y + across_y * taper,
      to_x - across_x * taper,
      to_y - across_y * taper,
    })
    x, y, angle, width = to_x, to_y, angle * 0.96 + between(-0.12, 0.12), width * taper
    graphics.circle("fill", x, y, width / 2, 16)
  end
  if width < 1.2 then return end
  limb(x, y, angle + between(0.15, 0.6), length * between(0.45, 0.7), width * 0.68)
  limb(x, y, angle - between(0.15, 0.6), length * between(0.45, 0.7), width * 0.68)
end

--- A night sky, over three ridges of firs.
---@param width integer
---@param height integer
---@return love.Image
function art.backdrop(width, height)
  return paint(width, height, function()
    for y = 0, height do
      local low = (y / height) ^ 1.5
      graphics.setColor(0.03 + 0.13 * low, 0.04 + 0.27 * low, 0.13 + 0.3 * low)
      graphics.rectangle("fill", 0, y, width, 1)
    end
    for _ = 1, 140 do
      graphics.setColor(0.8, 0.9, 1, between(0.1, 0.7))
      graphics.circle("fill", between(0, width), between(0, height * 0.6), between(0.5, 1.2))
    end
    graphics.setColor(0.86, 0.91, 0.95)
    graphics.circle("fill", width * 0.87, 80, 26, 64)
    for step = 1, 3 do
      graphics.setColor(0.115 - 0.022 * step, 0.225 - 0.042 * step, 0.35 - 0.055 * step)
      ridge(width, height, 350 + 40 * step, 40)
      for _ = 1, 90 - 22 * step do
        fir(between(0, width), 355 + 40 * step, between(45, 70) + 18 * step)
      end
    end
  end)
end

--- A bare white tree, to be tinted. Its foot is in the middle of the bottom edge.
---@return love.Image
function art.tree()
  return paint(560, 620, function()
    graphics.polygon("fill", 240, 620, 320, 620, 280, 530)
    limb(280, 620, 0, 250, 44)
  end)
end

--- A white strip of grass, to be tinted.
---@param width integer
---@return love.Image
function art.grass(width)
  return paint(width, 80, function()
    graphics.rectangle("fill", 0, 24, width, 56)
    for _ = 1, width / 2 do
      local x = between(0, width)
      graphics.polygon("fill", x - 2, 26, x + 2, 26, x + between(-7, 7), 24 - 22 * random:random() ^ 3)
    end
  end)
end

--- A white light that fades from its centre.
---@return love.Image
function art.glow()
  local pixels = love.image.newImageData(64, 64)
  pixels:mapPixel(function(x, y)
    return 1, 1, 1, math.max(0, 1 - math.sqrt((x - 31.5) ^ 2 + (y - 31.5) ^ 2) / 32) ^ 3
  end)
  return graphics.newImage(pixels)
end

return art
