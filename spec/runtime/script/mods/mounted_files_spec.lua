local Game = require("spec.support.game")
local Modded = require("spec.support.modded")
local lfs = require("lfs")

local game
before_each(function()
  game = Modded.new()
end)

local function triangle(height)
  return ("v 0 %d 0\nv 1 %d 0\nv 0 %d 1\nf 1 2 3\n"):format(height, height, height)
end

local function middle_of(effect)
  local fx = game.world:spawn(effect)
  game:run(0.1)
  local color = game:middle()
  fx:destroy()
  return color
end

local function textured(name)
  return Game.emitter(("%s\ntexture = %q -- here"):format(Game.SQUARE, name))
end

describe("a mounted file", function()
  before_each(function()
    game:write("base/textures/blue.png", game:png(0, 0, 255))
    game:write("secret.png", game:png(255, 0, 0))
  end)

  it("is a texture of the game's effect, which reloads, and stays through a patch", function()
    game:write("base/deep/square.lua", textured("base:textures/blue.png"))
    assert.same({ 0, 0, 255 }, middle_of("base:deep/square"))
    game:on_load("a", 'mod:patch("base:deep/square", function(def) def:emitter(1).size = 2 end)')
    game:load_all()
    game:edit("base/textures/blue.png", game:png(0, 255, 0))
    assert.same({ 0, 255, 0 }, middle_of("base:deep/square"))
  end)

  it("is a texture of a mod's effect or patch, and may be another mod's", function()
    game:write("base/square.lua", Game.emitter(Game.SQUARE))
    game:write("mods/a/effects/own.lua", textured("base:textures/blue.png"))
    game:write("mods/a/art/green.png", game:png(0, 255, 0))
    game:mod("a")
    game:on_load("b", 'mod:patch("base:square", function(def) def:emitter(1).texture = "a:art/green.png" end)')
    game:load_all()
    assert.same({ 0, 0, 255 }, middle_of("a:own"))
    assert.same({ 0, 255, 0 }, middle_of("base:square"))
  end)

  it("is a mesh or a field, for the game and for a mod", function()
    game:write("base/high.obj", triangle(7))
    game:write("base/wind.fga", "1,1,1, 0,0,0, 1,1,1, 0,3,0,")
    local text = Game.emitter([[bursts = { { count = 1 } }, speed = 0,
      shape = mote.shape.mesh { file = "base:high.obj" }, lifetime = mote.field("base:wind.fga"):get(0, 0, 0).y]])
    game:write("elsewhere/own.lua", text)
    game:write("mods/a/effects/own.lua", text)
    game:on_load("a", 'mod.world:prop { mesh = "base:high.obj" }')
    game:load_all()
    for _, effect in ipairs { game.folder:path("elsewhere/own.lua"), "a:own" } do
      local fx = game.world:spawn(effect)
      game:run(0.1)
      local particle = fx:emitter(1):particles()[1]
      assert.near(7, particle.position.y, 1e-4)
      assert.near(3, particle.lifetime, 1e-4)
    end
    game.world:prop { mesh = "base:high.obj" }
    game.world:restore(game.world:save())
    assert.same({}, game.world:errors())
  end)

  for name, words in pairs {
    ["base:../secret.png"] = "cannot have `..` in it",
    ["base:textures\\..\\..\\secret.png"] = "cannot have `..` in it",
    ["bsae:textures/blue.png"] = 'there is no mount or mod called "bsae" (did you mean "base"?)',
    ["base:link.png"] = "a link that leaves its mount's folder",
  } do
    it("cannot be " .. name, function()
      if name == "base:link.png" then
        if package.config:sub(1, 1) == "\\" then return pending("making a link needs a privilege on Windows") end
        assert(lfs.link(game.folder:path("secret.png"), game.folder:path("base/link.png"), true))
      end
      local _, failure = pcall(game.spawn, game, "own.lua", textured(name))
      assert.matches("own.lua:2: ", tostring(failure), 1, true)
      assert.matches(words, tostring(failure), 1, true)
      game:write("mods/a/effects/own.lua", textured(name))
      game:on_load("a", 'mod.world:preload "a:own"')
      assert.matches(words, game:load()[1].error, 1, true)
    end)
  end

  it("cannot be a mod's while mod.lua runs, and the error says where it can", function()
    game:mod("a", [[x = mote.effect { emitters = { { texture = "a:blue.png" } } }]])
    assert.matches("name a mod's file in on_load", game:load()[1].error, 1, true)
  end)
end)

describe("a replacement by a mounted effect", function()
  it("plays a stock effect, until the mod is unloaded", function()
    local fx, stock = game.world:spawn("base:fire"), game.world:spawn("mote:sparks")
    game:on_load("a", 'mod:replace("base:fire", "mote:sparks")')
    game:load_all()
    assert.equal(stock:emitter(1).name, fx:emitter(1).name)
    game.world:restore(game.world:save())
    game.world:unload_mod("a")
    assert.equal(10, game:rate_of(game.world:spawn("base:fire")))
  end)

  it("runs the game's file with its own modules, hooks and code, and reloads with it", function()
    local function ice(rate)
      return Game.effect(([[on_start = function(fx) fx.state.word = require "word" end,
        emitters = { { rate = %d, lifetime = 100, init = function(p) p.size = 2 end } }]]):format(rate))
    end
    game:write("base/word.lua", 'return "brr"')
    game:write("base/ice.lua", ice(20))
    game:on_load("a", 'mod:replace("base:fire", "base:ice")')
    game:load_all()
    collectgarbage()
    local fx = game.world:spawn("base:fire")
    assert.same({ "brr", 20 }, { fx.state.word, game:rate_of(fx) })
    game:edit("base/ice.lua", ice(30))
    assert.equal(30, game:rate_of(fx))
  end)

  it("may be another mod's, and then goes off with that", function()
    game:write("mods/a/effects/ice.lua", Game.emitter("rate = io and 1 or 20, lifetime = 100"))
    game:mod("a")
    game:on_load("b", '\nmod:replace("base:fire", "a:ice") -- here')
    game:load_all()
    local fx = game.world:spawn("base:fire")
    assert.equal(20, game:rate_of(fx))
    game.world:unload_mod("a")
    game:assert_off("b", 'the mod "a" is off')
    assert.equal(10, game:rate_of(fx))
  end)
end)

describe("world:effects", function()
  local function but_stock(names)
    local others = {}
    for _, name in ipairs(names) do
      others[#others + 1] = not name:find("^mote:") and name or nil
    end
    return others
  end

  it("lists the effects of mounts and of mods that are on, and runs no file", function()
    game:write("base/effects/rain.lua", 'local rain = require("mote").effect {}\r\nreturn rain\r\n')
    game:write("base/weather/snow.lua", 'return require "mote".variant("base:rain", function()\n  return\nend)')
    game:write("base/torch.lua", 'local looks = require "looks"\nreturn looks.flame { size = 2 }')
    game:write(
      "base/looks.lua",
      Game.script("local M = {}\nfunction M.flame()\n  return mote.effect {}\nend\nreturn M")
    )
    game:write("base/level.lua", Game.scene(""))
    game:write("base/main.lua", "os.exit(3)")
    game:write("mods/a/effects/ice.lua", Game.emitter(""))
    game:write("mods/b/effects/ice.lua", Game.emitter(""))
    game:mod("a", "on_signal = function(mod) say(mod, mod.world:effects()) end")
    game:mod("b", 'depends = { "gone" }')
    game:load()
    game.world:signal("list")
    assert.same({ "a:ice", "base:fire", "base:rain", "base:torch", "base:weather/snow" }, but_stock(game.heard[1]))
    assert.same(game.world:effects(), game.heard[1])
  end)

  it("lists the stock effects, and nothing that is no effect", function()
    local own = debug.getregistry()["mote.require"]
    local Files, Loader = own("runtime.script.loading.files"), own("runtime.script.loading.loader")
    local mote, expected = require("mote"), { "base:fire" }
    local function add(folder)
      for name in lfs.dir(mote.stock .. "/" .. folder) do
        local script = name:find("%.lua$") and Loader.new(Files.new(), mote):load(mote.stock .. "/" .. folder .. name)
        expected[#expected + 1] = script and script.value.emitters and "mote:" .. folder .. name:sub(1, -5) or nil
        if not name:find(".", 1, true) then add(folder .. name .. "/") end
      end
    end
    add("")
    table.sort(expected)
    assert.same(expected, game.world:effects())
  end)

  it("leaves out the folder of mods, if that is in a mount", function()
    game.world:mount("all", game.folder:path("."))
    game:write("mods/stray.lua", Game.emitter(""))
    game:load_all()
    assert.same({ "all:base/fire", "base:fire" }, but_stock(game.world:effects()))
  end)
end)

describe("the places for meshes and fields", function()
  it("cannot all be taken by mods", function()
    local body = [[for n = 1, 4096 do
      mod.world:prop { mesh = mote.mesh { positions = { { n, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } }, triangles = { { 1, 2, 3 } } } }
    end]]
    game:on_load("a", ("say(mod, select(2, pcall(function() %s end)))"):format(body))
    game:load_all { time = 5, load_time = 60, memory = math.huge, instances = 2000 }
    assert.matches("a mod may have 512 meshes and fields", game.heard[1], 1, true)
    game:write("base/high.obj", triangle(7))
    game.world:prop { mesh = "base:high.obj" }
  end)
end)
