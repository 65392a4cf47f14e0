-- A fire spirit flies through a wood: in front of the far trees, and behind the near ones.
local art = require "art"
local mote = require "mote.love"

local WIDTH, HEIGHT = 960, 540
local FAR_TREES = { { x = 90, size = 0.62 }, { x = 470, size = 0.7 }, { x = 850, size = 0.55 } }
local NEAR_TREES = { { x = 290, size = 1.05 }, { x = 680, size = 1.2 } }

local sprites, world, spirit
local time, x, y = 0, WIDTH / 2, 300
local scorches = {}

function love.load()
  sprites = { backdrop = art.backdrop(WIDTH, HEIGHT), tree = art.tree(), grass = art.grass(WIDTH), glow = art.glow() }
  world = mote.newWorld { watch = true } -- save effects/spirit.lua, and see it change
  spirit = world:spawn("effects/spirit.lua", x, y)
  world:on("landed", function(event)
    table.insert(scorches, { x = event.x, y = event.y, time = time })
  end)
end

function love.update(dt)
  time = time + dt
  local goal_x, goal_y = WIDTH / 2 + 370 * math.sin(0.9 * time), 300 + 95 * math.sin(1.8 * time)
  if love.mouse.isDown(1) then
    goal_x, goal_y = love.mouse.getPosition()
  end
  local share = 1 - math.exp(-7 * dt)
  x, y = x + (goal_x - x) * share, y + (goal_y - y) * share

  spirit:moveTo(x, y)
  spirit:set("heat", love.keyboard.isDown("space") and 2.5 or 1)
  world:update(dt)
  while scorches[1] and time - scorches[1].time > 1 do
    table.remove(scorches, 1)
  end
end

function love.keypressed(key)
  if key == "space" then spirit:emit("embers", 200) end
  if key == "escape" then love.event.quit() end
end

-- The spirit's light warms what is near it.
local function draw_trees(trees, foot, shade, warmth)
  for index, tree in ipairs(trees) do
    local lit = warmth / (1 + ((tree.x - x) / 130) ^ 2)
    love.graphics.setColor(shade + lit, 1.5 * shade + 0.35 * lit, 2.6 * shade)
    love.graphics.draw(sprites.tree, tree.x, foot, 0, index % 2 == 0 and -tree.size or tree.size, tree.size, 280, 620)
  end
end

local function draw_behind()
  love.graphics.setColor(1, 1, 1)
  love.graphics.draw(sprites.backdrop)
  draw_trees(FAR_TREES, 480, 0.04, 0.16)
  love.graphics.setColor(0.04, 0.07, 0.11)
  love.graphics.draw(sprites.grass, 0, 446)
  love.graphics.setColor(1, 0.45, 0.12, y / 1000)
  love.graphics.draw(sprites.glow, x, 486, 0, 9, 0.8, 32, 32)
  for _, scorch in ipairs(scorches) do
    love.graphics.setColor(1, 0.5, 0.15, 1 - (time - scorch.time))
    love.graphics.draw(sprites.glow, scorch.x, scorch.y, 0, 0.9, 0.3, 32, 32)
  end
end

local function draw_in_front()
  draw_trees(NEAR_TREES, HEIGHT, 0.012, 0.03)
  love.graphics.setColor(0.012, 0.018, 0.03)
  love.graphics.draw(sprites.grass, WIDTH, 486, 0, -1, 1)
  love.graphics.setColor(0.6, 0.7, 0.8)
  love.graphics.print("Drag to lead the spirit. Space stokes it.", 12, HEIGHT - 22)
end

function love.draw()
  draw_behind()
  world:draw()
  draw_in_front()
end
