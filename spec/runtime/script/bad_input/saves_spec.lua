local Game = require("spec.support.game")

local function second_emitter(field)
  return Game.effect(([[
    params = { heat = 1 },
    emitters = {
      { name = "smoke", rate = 10, lifetime = 9,
        size = 1, color = "#ffffff" },
      { name = "embers",
        layer = 1,
        %s, -- here
        blend = "add" },
    }]]):format(field))
end

local FIELDS = {
  { "lifetme = 2", 'emitter "embers": unknown field "lifetme" (did you mean "lifetime"?)' },
  { 'rate = "fast"', 'rate must be a number, not "fast"' },
  { "rate = 0 / 0", "rate must be a number, not NaN" },
  { "velocity = { 0, 0 / 0, 0 }", "not NaN" },
  { "rate =\u{a0}10", "no-break space" },
  { "sprite = \u{201c}disc\u{201d}", "curly quote" },
  { "rate = -10", "rate must be 0 or more" },
  { "lifetime = -9", "lifetime must be 0 or more" },
  { "lifetime = mote.range(-1, 1)", "lifetime must be 0 or more" },
  { "duration = mote.range(1, 2)", "cannot be a mote.range" },
  { 'color = "#ff00"', "must be a colour" },
  { "color = { 255, 128, 0 }", "channels run from 0 to 1" },
  { 'sprite = "disk"', 'did you mean "disc"?' },
  { 'size = mote.param "haet"', 'did you mean "heat"?' },
  { 'size = mote.param "heat" * 2', "give it `from` and `to`" },
  { "shape = mote.shape.spere {}", 'did you mean "sphere"?' },
  { "shape = mote.shape.sphere { raduis = 1 }", 'did you mean "radius"?' },
  { "forces = mote.force.gravity { 0, -1, 0 }", "must be a list" },
  { "size_over_life = { 1, 0 }", "must be a mote.curve" },
  { "size_over_life = mote.curv { 1, 0 }", "curv" },
  { "bursts = { { count = -1 } }", "count must be 0 or more" },
  { "bursts = { count = 5 }", "must be a list" },
  { 'texture = "missing.png"', "missing.png" },
  { 'texture = "fire.lua"', 'texture "fire.lua"' },
  { "rate = 1e14", "GPU memory" },
  { "capacity = 1e14", "GPU memory" },
  { "bursts = { { count = 1e14 } }", "GPU memory" },
}

local SCRIPTS = {
  ["an emitter in a local"] = [[
    local smoke = { name = "smoke", rate = 10 }
    local embers = {
      rate = -1, -- here
      name = "embers",
    }
    return mote.effect { emitters = { smoke, embers } }]],
  ["one of several nameless emitters"] = [[
    local fast = -1
    return mote.effect { emitters = {
      { rate = 1 - fast },
      { rate = fast }, -- here
      { rate = 2 - fast },
    } }]],
  ["an emitter that a function builds"] = [[
    local function jet(name, power)
      return { name = name,
        rate = 100 * power } -- here
    end
    return mote.effect { emitters = { jet("left", 1), jet("right", -1) } }]],
  ["a field that is assigned later"] = [[
    local smoke = { name = "smoke", rate = 10, size = 1 }
    smoke.rate = -1 -- here
    return mote.effect { emitters = { smoke } }]],
  ["a field that is merged over a base"] = [[
    local function with(changes)
      local emitter = { size = 1, speed = 2, lifetime = 3, rate = 4 }
      for name, value in pairs(changes) do emitter[name] = value end
      return emitter
    end
    return mote.effect { emitters = {
      with { rate = 5 },
      with { rate = -1 }, -- here
    } }]],
  ["a field among comments and strings that look like it"] = [==[
    local note = "{ rate = -1 }" --[[ { rate = -1 }
    ]] return mote.effect { emitters = { {
      rate = -1, -- here
    } } }]==],
}

describe("a bad save names its file, line and cause, and the effect runs on:", function()
  local function check(name, text, words, offender)
    local game = Game.new()
    local fx = game:spawn(name, Game.emitter('name = "smoke", rate = 10, lifetime = 9'))
    game.world:update(0.25)
    if offender then game:write(offender.name, offender.text) end
    assert.equal(0, game:save(name, text))
    game:assert_error(offender and offender.name or name, words)
    game.world:update(0.25)
    assert.equal(5, fx:emitter("smoke"):count())
  end

  for _, case in ipairs(FIELDS) do
    it(case[1], function()
      check("fire.lua", second_emitter(case[1]), case[2])
    end)
  end

  for name, text in pairs(SCRIPTS) do
    it(name, function()
      check("fire.lua", Game.script(text), "rate must be 0 or more")
    end)
  end

  it("an emitter from a helper module", function()
    local helper = { name = "parts.lua", text = "return function()\nreturn { size = 1,\nrate = -1 } -- here\nend" }
    check("fire.lua", Game.effect('emitters = { require "parts"() }'), "rate must be 0 or more", helper)
  end)

  it("two emitters of one name", function()
    check(
      "fire.lua",
      Game.effect('emitters = { { name = "a" },\n{ name = "a" } } -- here'),
      "another emitter has this name"
    )
  end)

  it("a misspelt hook", function()
    check("fire.lua", Game.effect("\non_strat = function() end -- here"), 'did you mean "on_start"?')
  end)

  it("a file that returns no effect", function()
    check("fire.lua", Game.script("\nlocal effect = mote.effect {} -- here"), "must return mote.effect")
  end)

  for _, fault in ipairs {
    { "rate = -1", "0 or more" },
    { "rate = = 1", "near '='" },
    { "rate = nil + 1", "arithmetic" },
  } do
    it(fault[1] .. ", under a path too long for Lua's own messages", function()
      check(("a rather long folder/"):rep(12) .. "fire.lua", second_emitter(fault[1]), fault[2])
    end)
  end
end)
