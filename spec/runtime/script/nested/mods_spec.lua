local Game = require("spec.support.game")
local Modded = require("spec.support.modded")
local test_worlds = require("spec.support.test_worlds")

local STREAM = Game.emitter("rate = 20, lifetime = 99")

describe("nested effects and variants in mods", function()
  local game, world
  before_each(function()
    game = Modded.new()
    world = game.world
    game:write("base/camp.lua", Game.effect('effects = { { effect = "fire.lua", name = "fire" } }'))
    game:write(
      "base/flood.lua",
      Game.effect('params = { n = 1 }, emitters = { { rate = mote.param "n", lifetime = 99 } }')
    )
  end)

  local function budget(limits)
    return test_worlds.with(Modded.AMPLE, limits)
  end

  local function assert_off(words)
    assert.is_false(game:entry("m").enabled)
    assert.matches(words, game:entry("m").error, 1, true)
  end

  it("a patch of an effect reaches it where it is nested", function()
    local fx = world:spawn("base:camp")
    game:on_load("m", 'mod:patch("base:fire", function(def) def:emitter(1).rate = 50 end)')
    game:load_all()
    game:run(1)
    assert.equal(50, fx:effect("fire"):emitter(1):count())
  end)

  it("a patch adds and varies them, until its mod is off", function()
    local fx = world:spawn("base:camp")
    game:write("mods/m/smoke.lua", STREAM)
    game:on_load(
      "m",
      [[mod:patch("base:camp", function(def)
        table.insert(def.effects, { effect = "smoke.lua", name = "smoke" })
        def:effect("fire").effect = mote.variant("base:fire", function(inner) inner:emitter("embers").rate = 30 end)
      end)]]
    )
    game:load_all()
    game:run(1)
    assert.same({ 30, 20 }, { fx:effect("fire"):emitter(1):count(), fx:effect("smoke"):emitter(1):count() })
    world:unload_mod("m")
    game:run(1)
    assert.same({ 1, 10, {} }, { #fx:effects(), fx:effect("fire"):emitter(1):count(), world:errors() })
  end)

  it("a patch may vary an entry by the path that it was given", function()
    game:on_load(
      "m",
      [[mod:patch("base:camp", function(def)
        def:effect(1).effect = mote.variant(def:effect(1).effect, function(inner) inner:emitter(1).rate = 30 end)
      end)]]
    )
    game:load_all()
    local fx = world:spawn("base:camp")
    game:run(1)
    assert.equal(30, fx:effect("fire"):emitter(1):count())
  end)

  it("a patch leaves the particles of the entries that it keeps", function()
    local fx = world:spawn("base:camp")
    game:run(1)
    game:on_load("m", 'mod:patch("base:camp", function(def) def:effect(1).position = { 1, 0, 0 } end)')
    game:load_all()
    assert.same({ 10, 1 }, { fx:effect("fire"):emitter(1):count(), fx:effect("fire"):position().x })
    world:unload_mod("m")
    assert.same({ 10, 0 }, { fx:effect("fire"):emitter(1):count(), fx:effect("fire"):position().x })
  end)

  it("a mod's variant of its own file reloads, and survives a snapshot", function()
    game:mod("m")
    game:write("mods/m/effects/smoke.lua", STREAM)
    game:write(
      "mods/m/effects/thick.lua",
      Game.effect([[effects = { { name = "a",
        effect = mote.variant("smoke.lua", function(def) def:emitter(1).rate = 2 * def:emitter(1).rate end) } }]])
    )
    game:load_all()
    world:spawn("m:thick", { name = "fx" })
    game:run(1)
    game:edit("mods/m/effects/smoke.lua", Game.emitter("rate = 1, lifetime = 99"))
    world:restore(world:save())
    game:run(1)
    assert.equal(42, world:find("fx"):effect("a"):emitter(1):count())
  end)

  for what, call in pairs {
    ["an entry"] = 'mod.world:spawn(mote.effect { effects = { { effect = "../../base/fire.lua" } } })',
    ["a variant"] = 'mote.variant("../../base/fire.lua", function() end)',
    ["a variant's texture"] = 'mote.variant("base:fire", function(def) def:emitter(1).texture = "../../a.png" end)',
    ["fx:spawn"] = 'mod.world:spawn("base:fire"):spawn("../../base/fire.lua")',
  } do
    it(what .. " cannot leave the mod's folder", function()
      game:on_load("m", call)
      game:load()
      assert_off("is outside this mod's folder")
    end)
  end

  it("a name with a colon is never a path", function()
    game:write("mods/m/x:/keep.txt", "")
    game:on_load("m", 'mod.world:spawn(mote.effect { effects = { { effect = "xy:/../../../base/fire.lua" } } })')
    game:load()
    assert_off('there is no mount or mod called "xy"')
  end)

  it("the game cannot run a mod's file as the source of its own variant", function()
    game:mod("m")
    game:write("mods/m/effects/smoke.lua", STREAM)
    game:load_all()
    assert.error_matches(function()
      game:spawn("mine.lua", Game.script('return mote.variant("m:smoke", print)'))
    end, 'belongs to the mod "m"', 1, true)
  end)

  it("a patch that makes an effect contain itself turns its mod off", function()
    game:on_load("m", 'mod:patch("base:fire", function(def) def.effects[1] = { effect = "base:camp" } end)')
    game:load()
    assert_off("cannot contain itself")
    assert.equal(1, #world:spawn("base:camp"):effects())
  end)

  local FLOOD = '{ effect = "base:flood", params = { n = 1e5 } }'
  for what, body in pairs {
    ["its own effect"] = "mod.world:spawn(mote.effect { effects = { " .. FLOOD .. " } })",
    ["its patch"] = 'mod:patch("base:camp", function(def) def.effects[2] = ' .. FLOOD .. " end)",
    ["its fx:spawn"] = 'mod.world:spawn("base:fire"):spawn("base:flood", { params = { n = 1e5 } })',
    ["its change to an entry's params"] = 'mod:patch("base:river", function(def) def:effect(1).params.n = 1e5 end)',
  } do
    it("a mod pays for the particles that are nested by " .. what, function()
      game:write("base/river.lua", Game.effect('effects = { { effect = "flood.lua" } }'))
      world:spawn("base:camp")
      world:spawn("base:river")
      game:on_load("m", body)
      game:load(budget { particles = 2000 })
      game:run(0.2)
      assert_off("budget of 2000 particles")
      assert.equal(4, world:stats().instances)
    end)
  end

  it("each counts among a mod's instances", function()
    game:on_load("m", 'for _ = 1, 3 do mod.world:spawn("base:camp") end')
    game:load(budget { instances = 5 })
    assert_off("budget of 5 instances")
    assert.equal(0, world:stats().instances)
  end)

  it("a mod's stop of the game's instance is taken back in those within it", function()
    local fx = world:spawn("base:camp", { name = "camp" })
    game:mod(
      "m",
      [[on_load = function(mod) mod:patch("base:camp", function() end) end,
        on_signal = function(mod) mod.world:find("camp"):stop(); mod.world:find("camp"):effect("fire"):pause() end]]
    )
    game:load_all()
    world:signal("stop", {})
    game:run(1)
    game:assert_on("m")
    world:unload_mod("m")
    game:run(1)
    assert.equal(10, fx:effect("fire"):emitter(1):count())
  end)
end)
