local Love = require("spec.support.love")
local mote = require("mote")

-- One particle, and the same picture as a sprite of LÖVE's own, which gives the expected pixels.
local EFFECT = [[
return require("mote").effect { emitters = { {
  bursts = { { count = 1 } }, lifetime = math.huge, plane = "xy", texture = "tile.png", filter = "nearest", size = 16,
} } }
]]

local GAME = [[
local mote, graphics = require "mote.love", love.graphics
local world, tile = mote.newWorld(), graphics.newImage("tile.png")
tile:setFilter("nearest")
world:spawn("tile.lua", 20, 12)
world:update(0.1)
local function sprite() graphics.draw(tile, 12, 4, 0, 8, 8) end
local function particle() world:draw() end
local function through(canvas, draw)
  graphics.setCanvas { canvas, stencil = true }
  graphics.clear(0, 0, 0.3)
  draw()
  graphics.reset()
  graphics.draw(canvas)
end
local function compare(name, scene, actual)
  shoot(name .. "-expected", function() graphics.clear(0, 0, 0.3) scene(sprite) end)
  shoot(name, function() graphics.clear(0, 0, 0.3) scene(actual or particle) end)
  print(name)
end
]]

local SCENES = [[
compare("plain", function(draw) draw() end)
compare("moved", function(draw) graphics.translate(30, 20) graphics.scale(2, 3) draw() end)
compare("far", function(draw) graphics.translate(-1e5, 0) graphics.translate(1e5 + 40, 8) draw() end)
compare("mirrored", function(draw) graphics.translate(100, 0) graphics.scale(-2, 2) draw() end)
compare("upturned", function(draw) graphics.translate(0, 90) graphics.scale(2, -2) draw() end)
compare("scissor", function(draw) graphics.scale(3) graphics.setScissor(45, 20, 200, 30) draw() end)
compare("placed", function(draw) if draw == sprite then graphics.translate(8, 6) graphics.scale(2) end draw() end,
  function() world:draw(16, 10, 0, 2, 2, 4, 2) end)
compare("transform", function(draw) if draw == sprite then graphics.translate(8, 6) end draw() end,
  function() world:draw(love.math.newTransform(8, 6)) end)
compare("order", function(draw)
  graphics.scale(3)
  graphics.rectangle("fill", 8, 2, 10, 10)
  draw()
  graphics.rectangle("fill", 22, 14, 10, 10)
  graphics.draw(tile, 30, 2, 0, 4, 4)
end)
for name, settings in pairs {
  canvas = {}, dense = { dpiscale = 2 }, float = { format = "rgba16f" },
} do
  local canvas = graphics.newCanvas(100, 80, settings)
  compare(name, function(draw)
    through(canvas, function() graphics.scale(3) graphics.setScissor(45, 20, 30, 30) draw() end)
  end)
end
-- With no scissor, which llvmpipe lets LÖVE's own samples cross.
local multisampled = graphics.newCanvas(100, 80, { msaa = 4 })
compare("multisampled", function(draw) through(multisampled, draw) end)
]]

describe("a world in LÖVE #installed", function()
  local love
  before_each(function()
    love = Love.open()
    love.folder:write("game/tile.lua", EFFECT)
    local tile = mote.image { width = 2, height = 2 }
    tile:set_pixel(0, 0, 255, 0, 0, 255)
    tile:set_pixel(1, 0, 0, 160, 0, 255)
    tile:set_pixel(0, 1, 90, 140, 255, 255)
    tile:set_pixel(1, 1, 255, 255, 0, 128)
    tile:save(love.folder:path("game/tile.png"))
  end)
  after_each(function()
    love:close()
  end)

  local function assert_same(name)
    local actual, expected, reds = love:picture(name), love:picture(name .. "-expected"), 0
    for y = 0, actual.height - 1 do
      for x = 0, actual.width - 1 do
        if Love.difference(actual, expected, x, y) > 2 then
          assert.same({ expected:pixel(x, y) }, { actual:pixel(x, y) }, ("%s, at %d, %d"):format(name, x, y))
        end
        local r, g = actual:pixel(x, y)
        reds = reds + (r == 255 and g == 0 and 1 or 0)
      end
    end
    assert.is_true(reds > 0, name .. " shows nothing")
  end

  for _, settings in ipairs { "t.gammacorrect = false", "t.gammacorrect = true", "t.window.msaa = 4" } do
    it("follows the transform, canvas and scissor as a sprite does, with " .. settings, function()
      local count = 0
      for name in love:run(GAME .. SCENES, settings):gmatch("[^\n]+") do
        assert_same(name)
        count = count + 1
      end
      assert.equal(13, count)
    end)
  end

  it("draws a world of metres with Y up, and its sprites upright", function()
    love:run(GAME .. [[
      world = mote.newWorld { meter = 32 }
      world:spawn("tile.lua", 0.5, 1, { scale = 1 / 32 })
      world:update(0.1)
      compare("metres", function(draw) draw() end, function() world:draw(4, 44) end)
    ]])
    assert_same("metres")
  end)

  it("draws again in a new window", function()
    love:run(GAME .. [[
      world:draw()
      world:release()
      love.window.close()
      love.window.setMode(140, 100)
      world = mote.newWorld()
      world:spawn("tile.lua", 20, 12)
      world:update(0.1)
      compare("again", function(draw) draw() end)
    ]])
    assert_same("again")
  end)

  it("leaves a clear canvas premultiplied, for alpha and for added light", function()
    love.folder:write("game/light.lua", (EFFECT:gsub("size = 16", "%0, blend = 'add'")))
    love:run(GAME .. [[
      world:spawn("light.lua", 60, 12)
      world:update(0.1)
      local canvas = graphics.newCanvas()
      compare("layer", function(draw)
        if draw == sprite then return world:draw() end
        graphics.setCanvas(canvas)
        world:draw()
        graphics.setCanvas()
        graphics.setBlendMode("alpha", "premultiplied")
        graphics.draw(canvas)
      end)
    ]])
    assert_same("layer")
  end)

  it("turns about the origin with the transform", function()
    love:run(GAME .. 'shoot("turned", function() world:draw(60, 30, math.pi / 2) end)')
    assert.same({ 255, 0, 0, 255 }, { love:picture("turned"):pixel(60 - 12 - 4, 30 + 20 - 4) })
  end)

  it("draws nothing through an empty scissor or a scale of zero", function()
    love:run(GAME .. [[
      shoot("none", function() world:draw(0, 0, 0, 0) graphics.setScissor(300, 0, 10, 10) world:draw() end)
    ]])
    assert.same({ 0, 0, 0, 255 }, { love:picture("none"):pixel(16, 8) })
  end)

  it("leaves LÖVE's shader, blend mode, colour mask and stencil test at work", function()
    love:run(GAME .. [[
      local swap = graphics.newShader "vec4 effect(vec4 c, Image t, vec2 uv, vec2 s) { return Texel(t, uv).grba; }"
      compare("state", function(draw)
        graphics.stencil(function() graphics.rectangle("fill", 0, 0, 70, 96) end)
        graphics.setStencilTest("equal", 1)
        graphics.setShader(swap)
        graphics.setBlendMode("add")
        graphics.setColorMask(true, true, false, true)
        graphics.draw(tile, 0, 40, 0, 8, 8)
        if draw == particle then world:update(0.1) world:draw(-100, 0) end
        graphics.draw(tile, 40, 40, 0, 20, 20)
        graphics.reset()
        sprite()
      end)
    ]])
    assert_same("state")
  end)
end)
