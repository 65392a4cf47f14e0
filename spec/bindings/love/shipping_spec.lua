local Love = require("spec.support.love")

local function effect(body)
  return 'local mote = require "mote"\nreturn mote.effect {' .. body .. "}"
end

local SQUARE = 'bursts = { { count = 1 } }, lifetime = math.huge, plane = "xy", size = 16, sprite = "square"'

local FILES = {
  ["square.lua"] = effect("emitters = { { " .. SQUARE .. " } }"),
  ["deep.lua"] = effect("emitters = { { " .. SQUARE .. ", offset = { 0, 0, -5 }, layer = 2 } }"),
  ["screen.lua"] = effect("emitters = { { " .. SQUARE .. ', texture = "host:lent", filter = "nearest" } }'),
  ["effects/flash.lua"] = effect("emitters = { { bursts = { { count = 2 } }, lifetime = 0.1 } }"),
  ["mods/echo/mod.lua"] = [[return require("mote").mod {
    name = "echo", version = "2", author = "Ada", description = "Answers.", settings = { times = 1 },
    on_signal = function(mod, name, data)
      mod:send(name, { n = data.n * mod.settings.times, list = { "a", true } })
      mod.world:spawn("base:flash")
    end,
  }]],
  ["mods/prying/mod.lua"] = 'require "link"\nreturn require("mote").mod { name = "prying", version = "1" }',
  ["secret.lua"] = "return 1",
}

local GAME = [[
local mote, graphics = require "mote.love", love.graphics
local world = mote.newWorld()
local function run(seconds) for _ = 1, seconds * 20 do world:update(0.05) end end
local function failure(call) print(">" .. select(2, pcall(call)):gsub("^.-:%d+: ", "")) end
local function say(...)
  local words = {}
  for index = 1, select("#", ...) do words[index] = tostring((select(index, ...))) end
  print(">" .. table.concat(words, " "))
end
-- Says the colours at the top and at the bottom of a square at 8, 8.
local function look(draw)
  local canvas = graphics.newCanvas(16, 16)
  canvas:renderTo(function() graphics.clear(0, 0, 0) draw() end)
  local pixels = canvas:newImageData()
  local function at(y)
    local r, g, b = pixels:getPixel(8, y)
    return ("%x%x%x"):format(r * 15 + 0.25, g * 15 + 0.25, b * 15 + 0.25)
  end
  say(at(3), at(12))
end
local function all() world:draw() end
]]

describe("the binding for LÖVE, in a game that ships #installed", function()
  local love
  before_each(function()
    love = Love.open()
    for name, text in pairs(FILES) do
      love.folder:write("game/" .. name, text)
    end
  end)
  after_each(function()
    love:close()
  end)

  local function lines(main, settings)
    local found = {}
    for line in ("\n" .. love:run(GAME .. main, settings)):gmatch("\n>([^\n]*)") do
      found[#found + 1] = line
    end
    return found
  end

  it("tints, fogs, and draws and pauses groups apart", function()
    local said = lines([[
      local square = world:spawn("square.lua", 8, 8, { tint = { 1, 0, 0 } })
      world:spawn("deep.lua", 8, 8, { group = "ui", tint = { 0, 1, 0 } })
      run(0.1)
      look(all)
      look(function() world:drawOnly("world") end)
      look(function() world:drawOnly({ groups = {} }) end)
      square:setTint(0, 0, 1)
      look(function() world:drawOnly({ layers = { to = 1 } }) end)
      look(function() world:drawOnly({ layers = { to = 1 } }, 0, 8) end)
      world:setFog { color = { 1, 0, 1 }, from = 1, to = 4 }
      look(all)
      look(function() world:drawOnly("world") end)
      world:setFog(nil)
      look(all)
      failure(function() world:drawOnly { groups = { 3 } } end)
      say((pcall(world.drawOnly, world, "map")), (pcall(world.addGroup, world, "map")), (pcall(world.drawOnly, world, "map")))

      local slow, paused = world:spawn("effects/flash.lua", 0, 0, { group = "ui" }), world:spawn("effects/flash.lua")
      world:setGroup("world", { paused = true })
      world:setGroup("ui", { timeScale = 0.1 })
      run(0.5)
      say(slow:isFinished(), paused:isFinished())
      run(1)
      say(slow:isFinished(), paused:isFinished())
    ]])
    assert.same({
      "0f0 0f0",
      "f00 f00",
      "000 000",
      "00f 00f",
      "000 00f",
      "f0f f0f",
      "00f 00f",
      "0f0 0f0",
      "a group must be a string, not number",
      "false true true",
      "false false",
      "true false",
    }, said)
  end)

  it("takes an Image or a Canvas as a texture, and draws what LÖVE would", function()
    for _, settings in ipairs { "", "t.gammacorrect = true" } do
      local said = lines(
        [[
        local data = love.image.newImageData(1, 2)
        data:setPixel(0, 0, 0.6, 0, 0, 1)
        data:setPixel(0, 1, 0, 0, 1, 0.4)
        local image, canvas = graphics.newImage(data), graphics.newCanvas(1, 2)
        local decoy = graphics.newImage(love.image.newImageData(1, 2))
        image:setFilter("nearest")
        canvas:renderTo(function() graphics.draw(image) end)
        world:spawn("screen.lua", 8, 8)
        run(0.1)
        look(function() graphics.draw(image, 0, 0, 0, 16, 8) end)
        graphics.draw(decoy)
        world:setTexture("lent", image)
        look(all)
        world:setTexture("lent", canvas)
        look(all)
        canvas:renderTo(function() graphics.clear(0, 1, 0) end)
        look(all)
        say(image:getWrap())
        canvas:release()
        failure(all)
        failure(function() world:setTexture("lent", data) end)
      ]],
        settings
      )
      assert.matches("^900 00%x$", said[1])
      assert.same({
        said[1],
        said[1],
        said[1],
        "0f0 0f0",
        "clamp clamp clamp",
        'the texture for "host:lent" has been released: take it back with setTexture first',
        "setTexture takes a readable 2D Image or Canvas, or nil",
      }, said)
    end
  end)

  it("says when an instance finishes, spawns within one, and clears and unloads", function()
    local said = lines([[
      local function finished(name) return function(fx) say(name, fx:isDestroyed()) end end
      world:spawn("effects/flash.lua", 0, 0, { once = true, onFinish = finished("once") })
      local owner = world:spawn("square.lua", 10, 0)
      local part = owner:spawn("effects/flash.lua", 0, 5, { delay = 0.5, once = false, onFinish = finished("part") })
      say(part:getOwner() == owner, part:getPosition())
      collectgarbage()
      run(1.5)
      local profile = world:getProfile { gpu = false }
      for _, cost in ipairs(profile.effects) do say(cost.name, cost.instances, cost.particles, cost.gpuMs) end
      say(world:unload("square.lua"))
      world:clear()
      say(owner:isDestroyed(), world:unload("square.lua"), #world:getProfile().effects)

      world = mote.newWorld { maxUnusedBytes = 0, cacheFolder = "" }
      world:spawn("square.lua"):release()
      run(0.2)
      say(#world:getProfile().effects)
    ]])
    assert.same({
      "true 10 5",
      "once true",
      "part false",
      "effects/flash.lua 1 0 nil",
      "square.lua 1 1 nil",
      "false",
      "true true 1",
      "0",
    }, said)
  end)

  it("hears no more of a level once a listener has cleared it", function()
    love.folder:write(
      "game/pops.lua",
      effect('emitters = { { bursts = { { count = 5 } }, lifetime = 0.1, on_death = { event = "pop" } } }')
    )
    local said = lines([[
      local function change_level(why) return function() say(why) world:clear() end end
      world:on("pop", change_level("pop"))
      world:spawn("pops.lua")
      run(0.5)
      for _ = 1, 3 do world:spawn("effects/flash.lua", 0, 0, { onFinish = change_level("finish") }) end
      run(0.5)
    ]])
    assert.same({ "pop", "finish" }, said)
  end)

  it("loads mods, and lets none out of its folder by a link", function()
    love:shell("ln -s ../../secret.lua game/mods/prying/link.lua")
    local said = lines([[
      world:mount("base", "effects")
      world:setModSettings("echo", { times = 3 })
      world:loadMods("./mods/", { time = 10, loadTime = 10, totalTime = 10 })
      for _, mod in ipairs(world:getMods()) do
        say(mod.name, mod.enabled, mod.author, mod.description, mod.settings.times, (mod.error or ""):match("link"))
      end
      world:on("ping", function(e) say(e.mod, e.data.n, e.data.list[1], e.data.list[2]) end)
      world:signal("ping", { n = 2 })
      run(0.05)
      say(world:getProfile().mods[1].instances)
      world:setModEnabled("echo", false)
      say(world:getMods()[1].enabled)
    ]])
    assert.same(
      { "echo true Ada Answers. 3 nil", "prying false nil nil nil link", "echo 6 a true", "1", "false" },
      said
    )
  end)
end)
