local canvas = require("spec.support.canvas")
local mote = require("mote")
local test_worlds = require("spec.support.test_worlds")

local GREY, RED = canvas.linear(128), { 1, 0, 0, 0.25 }

describe("a blend of two factors", function()
  local function over_grey(...)
    local emitters = {}
    for index, fields in ipairs { ... } do
      emitters[index] = canvas.square(fields)
    end
    return canvas.draw(emitters, 256, { background = "#808080" })
  end

  it("multiplies or screens, by its alpha", function()
    canvas.assert_light({ GREY, 0.75 * GREY, 0.75 * GREY }, over_grey { blend = "multiply", color = RED })
    canvas.assert_light({ 0.25 + 0.75 * GREY, GREY, GREY }, over_grey { blend = "screen", color = RED })
  end)

  it("takes any pair, with a colour that is premultiplied or not", function()
    local fields = { color = RED, blend_factors = { source = "destination_color", destination = "one" } }
    canvas.assert_light({ 1.25 * GREY, GREY, GREY }, over_grey(fields))
    canvas.assert_light({ 2 * GREY, GREY, GREY }, over_grey(test_worlds.with(fields, { blend = "premultiplied" })))
  end)

  it("acts on the splats before it, and leaves the emitters after it their own blends", function()
    local glow, shade = { blend = "add", color = RED }, { blend = "multiply", color = { 0, 0, 0, 0.5 } }
    canvas.assert_light({ (GREY + 0.25) / 2 + 0.25, GREY / 2, GREY / 2 }, over_grey(glow, shade, glow))
    canvas.assert_light({ 0.25 + 0.375 * GREY, 0.375 * GREY, 0.375 * GREY }, over_grey(shade, { color = RED }))
  end)

  it("takes no more light away for being brighter than white", function()
    local darken = { intensity = 9, blend_factors = { source = "zero", destination = "one_minus_source_color" } }
    canvas.assert_light({ 0.25, 0, 0 }, over_grey(darken, { blend = "add", color = RED }))
  end)

  it("is refused where it cannot apply", function()
    for diagnostic, fields in pairs {
      ["`blend_factors` needs blend"] = { blend = "add", blend_factors = {} },
      ["`cast_shadows` cannot go with"] = { blend = "screen", cast_shadows = true },
      ['did you mean "source_color"'] = { blend_factors = { source = "source_colour" } },
    } do
      assert.matches(diagnostic, select(2, pcall(mote.effect, { emitters = { fields } })), 1, true)
    end
  end)
end)
