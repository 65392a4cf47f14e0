local Editing = require("spec.support.editing")
local Game = require("spec.support.game")
local scratch = require("spec.support.scratch")

local EFFECT = [[
local mote = require "mote"

return mote.effect {
  params = { power = 0.5 },
  emitters = {
    {
      rate = mote.range(10, 20),
      color = mote.hsv(0.5, 1, 1),
      size_over_life = mote.curve { { 0, 0, ease = "out" }, { 0.5, 0.5 }, { 1, 1 } },
      rotation = { 0, 0, 0 },
      scale_over_life = mote.curve { { 1, 1, 1 }, { 3, 0.5, 2 } },
      erode = { amount = 0.25 },
      light = { range = 4 },
    },
  },
  effects = {
    { effect = "part.lua", name = "late", delay = 0.50 },
  },
}
]]

describe("the editor #window", function()
  local folder, editing

  before_each(function()
    folder, editing = scratch.folder(), nil
  end)
  after_each(function()
    if editing then editing:close() end
  end)

  local function open()
    local lacks = Editing.lacks()
    if lacks then pending("it needs " .. lacks) end
    folder:write("part.lua", Game.effect("params = { heat = 2 }, emitters = { { rate = 30, lifetime = 99 } }"))
    folder:write("fx.lua", EFFECT)
    editing = Editing.open(folder, "fx.lua", 860, 860)
    editing:click("Defaults")
  end

  local function choose(widget, option)
    editing:click(widget)
    editing:click("choice " .. option)
  end

  local function saved()
    editing:click("Save")
    for name in pairs(editing:look()) do
      assert.not_matches("^error: ", name)
    end
    assert.equal("", folder:read("edit.log"))
    return folder:read("fx.lua")
  end

  it("changes a nested effect's entry, and counts its particles", function()
    open()
    editing:wait_for("its particles", function(seen)
      return seen["tally effect 1"] and seen["tally effect 1"][1] > 0
    end)
    editing:click("effect 1")
    editing:drag("effects.1.delay", 60, 0)
    choose("effects.1.params.heat menu", "Follow the param power")
    editing:drag("effects.1.rotation.2", 50, 0)
    editing:click("Copy")
    local text = saved()
    assert.is_true(tonumber(text:match('name = "late", delay = ([%d.]+)')) > 0.6)
    assert.matches('params = { heat = mote.param("power", { from = 2, to = 2 }) }', text, 1, true)
    assert.matches("rotation = { 0, math%.rad%([%d.]+%), 0 }", text)
    assert.matches('name = "late 2"', text, 1, true)

    for _ = 1, 2 do
      editing:click("effect 1")
      editing:click("Remove")
    end
    editing:click("effects")
    assert.matches('effects = {%s*{ name = "effect", effect = "mote:sparks" },?%s*}', saved())
  end)

  it("keeps and changes eases, and drags one axis of a key", function()
    open()
    editing:drag("emitters.1.size_over_life key 1", 0, -20)
    editing:click("emitters.1.size_over_life key 2")
    choose("emitters.1.size_over_life.2.ease", "in")
    editing:drag("emitters.1.scale_over_life key 2 axis 2", 0, -12)
    choose("emitters.1.scale_over_life", "in_out")
    local text = saved()
    assert.matches('mote.curve { { 0, 0%.%d+, ease = "out" }, { 0.5, 0.5, ease = "in" }, { 1, 1 } }', text)
    assert.is_true(tonumber(text:match('{ { 1, 1, 1 }, { 3, ([%d.]+), 2 }, ease = "in_out" }')) > 0.8)
  end)

  it("changes ranges, hues, rotations, materials and lights", function()
    open()
    editing:drag("emitters.1.rate.2", 60, 0)
    editing:drag("emitters.1.light.range", 60, 0)
    choose("emitters.1.erode.amount menu", "Over its life")
    editing:click("emitters.1.erode.edge_color")
    choose("emitters.1.rotation menu", "Axis and angle")
    editing:click("emitters.1.color")
    editing:click("picker", 0.3, 0.3)
    editing:click("section Effect")
    local text = saved()
    assert.is_true(tonumber(text:match("mote.range%(10, ([%d.]+)%)")) > 22)
    assert.is_true(tonumber(text:match("range = ([%d.]+)")) > 4.4)
    assert.matches('erode = { amount = mote.curve { 0, 1 }, edge_color = "#ffffff" }', text, 1, true)
    assert.matches("rotation = mote.rotation({ 0, 1, 0 }, math.rad(0))", text, 1, true)
    assert.matches("mote%.hsv%(0%.5, 0%.%d+, 0%.%d+%)", text)
  end)
end)
