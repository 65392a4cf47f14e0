local Modded = require("spec.support.modded")
local mote = require("mote")

local CASES = {
  { "mote.range(1, 2) * 3", "mote.range(3, 6)" },
  { "0.5 * mote.range(1, 2) + 1", "mote.range(1.5, 2)" },
  { "10 - mote.range(1, 2) / 4", "mote.range(9.75, 9.5)" },
  { "-mote.range(1, math.huge)", "mote.range(-1, -math.huge)" },
  { "mote.range({ 1, 2 }, mote.vec3(1, 2, 3)) * 2", "mote.range({ 2, 4 }, mote.vec3(2, 4, 6))" },
  { "1 + mote.choice { 1, mote.range(2, 3) }", "mote.choice { 2, mote.range(3, 4) }" },
  {
    'mote.param("heat", { from = 1, to = 2, at = "birth" }) * 2',
    'mote.param("heat", { at = "birth", from = 2, to = 4 })',
  },
  { "mote.curve { 0, mote.range(1, 2), smooth = true } * 2", "mote.curve { 0, mote.range(2, 4), smooth = true }" },
  { 'mote.curve { { 0, 1, ease = "out" }, { 0.5, 3 } } - 1', 'mote.curve { { 0, 0, ease = "out" }, { 0.5, 2 } }' },
  { "mote.curve { { 1, 2, 3 }, mote.vec2(1, 2) } * 2", "mote.curve { { 2, 4, 6 }, mote.vec2(2, 4) }" },
  { "1 - 2 * mote.wave { frequency = 3 }", "mote.wave { amplitude = -2, frequency = 3, offset = 1 }" },
  { 'mote.gradient { "#ff0000", mote.color(0, 0, 1) }', 'mote.gradient { "#ff0000", mote.color(0, 0, 1, 1) }' },
  { 'mote.param "heat"', 'mote.param("heat")' },
}

local REFUSALS = {
  { "mote.range(1, 2) * mote.range(1, 2)", "a mote.range can be combined only with a number, not a mote.range" },
  { "1 / mote.range(1, 2)", "a number cannot be divided by a mote.range" },
  { 'mote.param "heat" * 2', 'the param "heat" has no value yet to do arithmetic on' },
  { 'mote.range("#000000", "#ffffff") * 2', 'arithmetic needs numbers or vectors, not "#000000"' },
  { 'mote.gradient { "#ff0000" } * 2', "arithmetic needs numbers or vectors, not a mote.gradient" },
  { "(function(t) t[1] = t; return mote.range(t, t) end) {} * 2", "this value is over 16 deep" },
}

local function evaluate(text)
  return assert(load("return " .. text, "=case", "t", { mote = mote, math = math }))()
end

describe("arithmetic on a range, a choice or a curve", function()
  it("gives a new one, which prints as its source", function()
    for _, case in ipairs(CASES) do
      assert.equal(case[2], tostring(evaluate(case[1])))
      assert.equal(case[2], tostring(evaluate(case[2])))
    end
  end)

  it("agrees with the same arithmetic on each sample, and leaves the original alone", function()
    for _, curve in ipairs { mote.curve { 1, 4, 2, ease = "in" }, mote.wave { offset = 2, phase = 1 } } do
      for step = 0, 10 do
        local before = curve:sample(step / 10)
        assert.near(5 - 3 * before / 2 + 1, (5 - 3 * curve / 2 + 1):sample(step / 10), 1e-12)
        assert.equal(before, curve:sample(step / 10))
      end
    end
  end)

  it("refuses what has no meaning", function()
    for _, case in ipairs(REFUSALS) do
      assert.matches(case[2], select(2, pcall(evaluate, case[1])), 1, true)
    end
  end)

  it("prints a value that holds itself", function()
    local ends = {}
    ends[1], ends[2] = ends, ends
    assert.is_true(#tostring(mote.range(ends, ends)) < 100000)
  end)

  it("does little work for a large table that a value holds many times", function()
    local function doubled(value, times)
      for _ = 1, times do
        value = mote.range(value, value)
      end
      return value
    end
    assert.is_true(#tostring(doubled({ [("x"):rep(10000)] = 1 }, 8)) < 10000)
    local key = { 0, 1 }
    for index = 1, 20000 do
      key[-index] = 1
    end
    assert.equal("mote.range({ ... })", tostring(doubled(key, 1)))
    assert.error_matches(function()
      return doubled(mote.curve { key }, 3) * 2
    end, "has over 65536 parts")
  end)

  it("is the same in a mod", function()
    local game, lines = Modded.new(), {}
    for _, list in ipairs { CASES, REFUSALS } do
      for _, case in ipairs(list) do
        lines[#lines + 1] = ("say(mod, tostring(select(2, pcall(function() return %s end))))"):format(case[1])
      end
    end
    game:on_load("a", table.concat(lines, "\n"))
    game:load_all()
    for index, case in ipairs(CASES) do
      assert.equal(case[2], game.heard[index])
    end
    for index, case in ipairs(REFUSALS) do
      assert.matches(case[2], game.heard[#CASES + index], 1, true)
    end
  end)

  it("lets a patch scale a field, whatever the game wrote there", function()
    local game = Modded.new()
    local fields = "bursts = { { count = mote.range(50, 50) } }, lifetime = 100, speed = mote.range(1, 2)"
    game:write("base/fire.lua", Modded.emitter(fields))
    game:on_load(
      "a",
      [[mod:patch("base:fire", function(def) local e = def:emitter(1)
        e.speed, e.bursts[1].count = 30 - e.speed * 10, 150 - e.bursts[1].count end)]]
    )
    game:load_all()
    local fx = game.world:spawn("base:fire")
    game:run(0.1)
    local particles = fx:emitter(1):particles()
    assert.equal(100, #particles)
    for _, particle in ipairs(particles) do
      assert.near(15, mote.math.length(particle.velocity), 5.001)
    end
  end)
end)
