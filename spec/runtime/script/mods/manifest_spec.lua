local Game = require("spec.support.game")
local Modded = require("spec.support.modded")
local mote = require("mote")

local game
before_each(function()
  game = Modded.new()
end)

describe("a mod's author and description", function()
  it("are listed, though the mod is off", function()
    game:mod("a", 'author = "Zoë", description = "Two\\nlines", depends = { "gone" }')
    local entry = game:load()[1]
    assert.same({ "Zoë", "Two\nlines", false }, { entry.author, entry.description, entry.enabled })
  end)

  it("must be short texts", function()
    game:mod("a", '\nauthor = { "me" } -- here')
    game:load()
    game:assert_off("a", "author must be a text in UTF-8, of up to 256 bytes")
    game:mod("b", '\ndescription = ("x"):rep(4097) -- here')
    game:load()
    game:assert_off("b", "description must be a text in UTF-8, of up to 4096 bytes")
  end)
end)

describe("an optional dependency", function()
  local function asking(name, other, fields)
    game:on_load(name, ('say(mod, mod.name .. " " .. tostring(mod:has(%q)))'):format(other), fields)
  end

  it("loads first if it is there, and is not needed", function()
    asking("a", "z", 'optional = { "z", "gone" },')
    asking("b", "z", 'optional = { "z >= 2" },')
    asking("c", "broken", 'optional = { "broken" },')
    asking("z", "gone")
    game:on_load("broken", "error('oops')")
    game:load()
    assert.same({ "c false", "z false", "a true", "b false" }, game.heard)
    game.world:unload_mod("z")
    game:assert_on("a")
  end)

  it("gives way in a circle", function()
    asking("a", "b", 'depends = { "b" },')
    asking("b", "a", 'optional = { "a" },')
    game:load_all()
    assert.same({ "b false", "a true" }, game.heard)
  end)
end)

describe("a mod's settings", function()
  local FIELDS = "settings = { rate = 20, loud = true, tint = mote.color(1, 0, 0), sizes = { 1, 2 } },"
  local BODY = [[mod.state.loads = (mod.state.loads or 0) + 1; say(mod, mod.state.loads)
    if mod.settings.rate < 0 then error("too few") end
    mod:patch("base:fire", function(def) def:emitter("embers").rate = mod.settings.rate end)]]

  before_each(function()
    game:on_load("a", BODY, FIELDS)
  end)

  it("have defaults, which the game's list cannot change", function()
    game:load()[1].settings.sizes[1] = 5
    assert.same({ rate = 20, loud = true, tint = mote.color(1, 0, 0), sizes = { 1, 2 } }, game:entry("a").settings)
    assert.equal(20, game:rate_of(game.world:spawn("base:fire")))
  end)

  it("take the game's values from before the load", function()
    game.world:set_mod_settings("a", { rate = 30, loud = false, tint = { 0, 1, 0 } })
    game:load_all()
    assert.same({ rate = 30, loud = false, tint = mote.color(0, 1, 0), sizes = { 1, 2 } }, game:entry("a").settings)
    assert.equal(30, game:rate_of(game.world:spawn("base:fire")))
  end)

  it("run on_load again when they change, and last through a save of the mod", function()
    game:load_all()
    local fx = game.world:spawn("base:fire")
    game.world:set_mod_settings("a", { rate = 20 })
    game.world:set_mod_settings("a", { rate = 40 })
    assert.same({ 1, 2 }, game.heard)
    assert.equal(40, game:rate_of(fx))
    game:on_load("a", BODY, FIELDS .. "version = 2,")
    game.world:reload()
    assert.equal(40, game:rate_of(fx))
  end)

  it("leave the mod as it was if it fails with the new ones", function()
    game:load_all()
    game.world:set_mod_settings("a", { rate = -1 })
    assert.matches("too few", game.world:errors()[1].message)
    assert.equal(20, game:rate_of(game.world:spawn("base:fire")))
    game.world:set_mod_settings("a", { rate = 30 })
    assert.same({}, game.world:errors())
  end)

  it("refuse a wrong name or type, and keep none of that call", function()
    game:load_all()
    for words, given in pairs {
      ['has no setting "rat" (did you mean "rate"?)'] = { loud = false, rat = 1 },
      ['the setting "rate" of the mod "a" must be a number, not "5"'] = { loud = false, rate = "5" },
      ["must be a boolean, a number"] = { rate = print },
    } do
      assert.matches(words, select(2, pcall(game.world.set_mod_settings, game.world, "a", given)), 1, true)
    end
    assert.is_true(game:entry("a").settings.loud)
  end)

  it("refuse anything but numbers for a colour", function()
    game:mod("b", "settings = { tint = mote.color(1, 0, 0) }")
    game:load_all()
    for _, value in ipairs { "#00ff00", { "green" }, {} } do
      assert.error_matches(function()
        game.world:set_mod_settings("b", { tint = value })
      end, "must be a mote.color or a list of numbers")
    end
  end)

  it("cannot hold one long list many times, which each save would go through", function()
    game:mod(
      "b",
      [[settings = (function() local list, all = {}, {}
        for index = 1, 256 do list[index], all["s" .. index] = ("x"):rep(4096), list end
        return all end)()]]
    )
    game:load()
    assert.matches("the strings of settings may take 1 MB in all", game:entry("b").error, 1, true)
  end)

  it("only report an earlier value that this version of the mod has no place for", function()
    game.world:set_mod_settings("a", { old = 1, rate = 30 })
    game:load()
    game:assert_on("a")
    assert.matches('has no setting "old"', game.world:errors()[1].message, 1, true)
    assert.equal(30, game:rate_of(game.world:spawn("base:fire")))
  end)

  it("stay as they are in a restore, which runs on_load again only if they differ from the snapshot's", function()
    game:load_all()
    local saved = game.world:save()
    game.world:restore(saved)
    assert.same({ 1 }, game.heard)
    game.world:set_mod_settings("a", { rate = 40 })
    game.world:restore(saved)
    assert.same({ 1, 2, 2 }, game.heard)
    assert.equal(40, game:rate_of(game.world:spawn("base:fire")))
  end)
end)

describe("on_unload", function()
  local function leaving(name, fields)
    game:mod(name, (fields or "") .. " on_unload = function(mod) say(mod, mod.name) end")
  end

  it("runs when the game unloads a mod, after that of each mod that needs it", function()
    leaving("a")
    leaving("b", 'depends = { "a" },')
    leaving("c", 'optional = { "a" },')
    game:load_all()
    game.world:unload_mod("a")
    game.world:unload_mod("a")
    assert.same({ "b", "a" }, game.heard)
    game.world:load_mod("a")
    game.world:destroy()
    assert.same({ "b", "a", "c", "b", "a" }, game.heard)
  end)

  it("does not run for a save or a failure, but does in those that needed the mod that failed", function()
    leaving("a")
    leaving("b", 'depends = { "a" },')
    game:load_all()
    leaving("a", "on_signal = function() error('oops') end,")
    game.world:reload()
    game.world:signal("go")
    assert.same({ "b" }, game.heard)
  end)

  it("cannot hang the game, or leave anything behind", function()
    game:mod("a", 'on_unload = function(mod) mod.world:spawn("base:fire")\nwhile true do end -- here\nend')
    game:load_all { time = 0.02, load_time = 20 }
    game.world:unload_mod("a")
    assert.matches("a/mod.lua:2: .*endless loop", tostring(game.announced[1]))
    assert.same({}, game.world:instances())
    assert.is_true(game.world:load_mod("a"))
  end)
end)

describe("the traceback of a mod's error", function()
  local HELPER = "local M = {}\nfunction M.explode()\n  error('boom')\nend\nreturn M"

  local function assert_traceback(...)
    local expected = table.concat({ "stack traceback:", ... }, "\n\t")
    assert.equal(expected, game:entry("a").traceback)
    assert.same({ expected, expected }, { game.announced[1].traceback, game.world:errors()[1].traceback })
  end

  before_each(function()
    game:write("mods/a/lib/helper.lua", HELPER)
  end)

  it("has the mod's own calls, from the mod's folder", function()
    game:mod("a", 'on_signal = function()\nlocal function go()\nrequire("lib.helper").explode()\nend\ngo()\nend')
    game:load_all()
    game.world:signal("go")
    assert_traceback(
      "lib/helper.lua:3: in function 'explode'",
      "mod.lua:3: in function 'go'",
      "mod.lua:5: in function <mod.lua:1>"
    )
  end)

  it("goes through a require", function()
    game:write("mods/a/early.lua", 'require("lib.helper").explode()')
    game:on_load("a", '\nrequire "early"')
    game:load()
    assert_traceback(
      "lib/helper.lua:3: in function 'explode'",
      "early.lua:1: in main chunk",
      "mod.lua:2: in function <mod.lua:1>"
    )
  end)

  it("is that of a task", function()
    game:on_load("a", 'mod:task(function()\nrequire("lib.helper").explode()\nend)')
    game:load()
    game:run(0.1)
    assert_traceback("lib/helper.lua:3: in function 'explode'", "mod.lua:2: in function <mod.lua:1>")
  end)

  it("is that of a patch", function()
    game:on_load("a", 'mod:patch("base:fire", function(def)\ndef:emitter("none")\nend)')
    game:load()
    assert_traceback("mod.lua:2: in function <mod.lua:1>")
  end)

  it("is cut short in an endless recursion", function()
    game:on_load("a", "local function f()\nf()\nend\nf()")
    local traceback = game:load()[1].traceback
    assert.equal("stack traceback:" .. ("\n\tmod.lua:2: in function 'f'"):rep(16) .. "\n\t...", traceback)
  end)

  it("is missing where none of the mod's code ran", function()
    game:write("mods/a/mod.lua", Game.script("return ="))
    assert.is_nil(game:load()[1].traceback)
  end)
end)
