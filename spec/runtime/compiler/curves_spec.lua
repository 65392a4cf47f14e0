local Game = require("spec.support.game")
local Modded = require("spec.support.modded")
local mote = require("mote")
local snippets = require("spec.support.snippets")

local function assert_parts(expected, actual)
  assert.equal(#expected, #actual)
  for index, number in ipairs(expected) do
    assert.near(number, actual[index], 1e-9)
  end
end

describe("sample, in the Lua VM,", function()
  it("blends between keys, holds its ends, and has jumped at the time of a jump", function()
    local curve = mote.curve { { 0.2, 2 }, { 0.4, 6 }, { 0.4, 10 }, { 0.8, 2 } }
    for t, expected in pairs { [-math.huge] = 2, [0.1] = 2, [0.3] = 4, [0.4] = 10, [0.5] = 8, [0.9] = 2, [7] = 2 } do
      assert.near(expected, curve:sample(t), 1e-9)
    end
    assert.equal(2, curve:sample(0 / 0))
  end)

  it("eases", function()
    for ease, expected in pairs { ["in"] = 1 / 16, out = 7 / 16, in_out = 5 / 32, linear = 1 / 4 } do
      assert.near(expected, mote.curve({ 0, 1, ease = ease }):sample(0.25), 1e-9)
    end
  end)

  it("gives vectors, colours, and the value of a wave", function()
    assert.equal(mote.vec3(2, 1.5, 4), mote.curve({ 1, { 3, 2, 7 } }):sample(0.5))
    assert.equal(mote.vec2(2, 1), mote.curve({ mote.vec2(1, 0), mote.vec2(3, 2) }):sample(0.5))
    assert.equal(mote.color(0.75, 0, 0.25, 0.75), mote.gradient({ "#ff0000", "#0000ff00" }):sample(0.25))
    assert.near(8, mote.wave({ offset = 3, amplitude = 5, frequency = 2 }):sample(0.125), 1e-9)
  end)

  it("refuses keys that vary, a t that is no number, and a dot", function()
    local curve = mote.curve { 0, 1 }
    for words, call in pairs {
      ["holds a range, a choice or a param"] = { mote.curve { 0, mote.range(1, 2) }, 0.5 },
      ["t must be a number, not nil"] = { curve },
      ["call sample with a colon"] = { 0.5 },
    } do
      assert.matches(words, select(2, pcall(curve.sample, table.unpack(call))), 1, true)
    end
  end)

  it("follows a curve that a restore puts back", function()
    local game = Game.new()
    local text = [[local curve = mote.curve { 0, 1 }
      return mote.effect { emitters = { {} }, on_update = function(fx)
        fx.state.value = curve:sample(0.5)
        curve = mote.curve { 0, 4 * fx.state.value }
      end }]]
    game:spawn("growing.lua", Game.script(text), { name = "growing" })
    game.world:update(0.1)
    local bytes = game.world:save()
    game:run(0.3, 10)
    game.world:restore(bytes)
    game.world:update(0.1)
    assert.equal(1, game.world:find("growing").state.value)
  end)
end)

describe("mote.hsv", function()
  it("goes round the wheel from red, and wraps", function()
    for sixths, expected in pairs {
      [0] = { 1, 0, 0, 1 },
      [0.5] = { 1, 0.5, 0, 1 },
      [2] = { 0, 1, 0, 1 },
      [3] = { 0, 1, 1, 1 },
      [4] = { 0, 0, 1, 1 },
      [-1] = { 1, 0, 1, 1 },
      [7] = { 1, 1, 0, 1 },
    } do
      assert_parts(expected, mote.hsv(sixths / 6, 1, 1))
    end
    assert_parts({ 0.4, 0.6, 0.8, 0.25 }, mote.hsv(7 / 12, 0.5, 0.8, 0.25))
    assert.matches("mote.hsv: v must be a number, not nil", select(2, pcall(mote.hsv, 0, 1)), 1, true)
  end)
end)

describe("sample and mote.hsv, on the GPU,", function()
  local ABOVE = [[
    local STEPS = mote.curve { { 0.25, 2, ease = "in" }, { 0.5, 6 }, { 0.5, 10 }, { 1, 2 }, ease = "out" }
    local CURVES = { STEPS, mote.curve { 7 }, mote.wave { offset = 3, amplitude = 5, frequency = 2, phase = 1 } }
    local PATH, FLAT = mote.curve { 1, { 3, 2, 7 }, smooth = true }, mote.curve { vec2(1, 0), vec2(3, 2) }
    local FIRE = mote.gradient { "#fff0b0", "#ff9028", "#40100000" }
    local function parts(v) return v[1], v[2], v[3], v[4] end]]

  it("agree with the VM", function()
    snippets.assert_agree {
      above = ABOVE,
      rows = { "-3, 1", "0, 2", "0.3125, 3", "0.5, 1", "0.625, 2", "0.875, 3", "1, 1", "2.125, 4" },
      tolerance = 1e-4,
      "STEPS:sample(a), STEPS:sample(a / 0), STEPS:sample(0.4)",
      "CURVES[b]:sample(a)",
      "parts(PATH:sample(a))",
      "parts(FLAT:sample(a))",
      "local c = FIRE:sample(a); c.a = c.a / 2; return c.r, c.g, c.b, c.a",
      "parts(mote.hsv(a, b / 4, 0.8))",
      "parts(mote.hsv(0.4, 1, 1, a))",
    }
  end)

  it("compile nothing when a key, a time or an ease is tuned", function()
    local function written(keys, hue)
      local body = ("p.size = C:sample(p.age) + C:sample(dt); p.color = mote.hsv(%s, dt, 1)"):format(hue)
      return snippets.write(body, "local C = mote.curve " .. keys)
    end
    local first = written("{ 0, 1, 0 }", "0")
    local second = written('{ { 0.1, 2.5 }, { 0.1, 2.5, ease = "in" }, { 0.9, -3 } }', "0.55")
    assert.equal(first.body, second.body)
    assert.are_not.equal(first.values, second.values)
  end)

  it("refuse keys that vary, and a choice between types", function()
    for body, words in pairs {
      ["p.size = RANDOM:sample(dt)"] = "holds a range, a choice or a param",
      ["p.size = (p.lit and STEPS or PATH):sample(dt)"] = "one type",
      ["p.size = STEPS.sample(dt)"] = "call sample with a colon",
      ["p.size = STEPS:sample(p.velocity)"] = "a number is needed",
    } do
      local _, message = pcall(snippets.check, body, ABOVE .. " local RANDOM = mote.curve { mote.range(0, 1) }")
      assert.matches("snippet.lua:5: update: ", message, 1, true)
      assert.matches(words, message, 1, true)
    end
  end)
end)

describe("a mod", function()
  it("samples curves and makes colours, in its hooks and in its particles", function()
    local game = Modded.new()
    game:on_load(
      "paint",
      [[local rise, fade = mote.curve { 0, 8 }, mote.gradient { mote.hsv(0, 1, 1), "#000000" }
      say(mod, rise:sample(0.25))
      say(mod, fade:sample(0.5).r)
      local function init(p) p.mark = rise:sample(p.id / 2) + mote.hsv(p.id / 3, 1, 1).g end
      local emitter = { bursts = { { count = 2 } }, attributes = { mark = 0 }, init = init }
      mod.world:spawn(mote.effect { emitters = { emitter } }, { name = "marks" })]]
    )
    game:load_all()
    game.world:update(0)
    assert.same({ 2, 0.5 }, game.heard)
    local particles = game.world:find("marks"):emitter(1):particles()
    assert.near(0, particles[1].mark, 1e-5)
    assert.near(5, particles[2].mark, 1e-5)
  end)
end)
