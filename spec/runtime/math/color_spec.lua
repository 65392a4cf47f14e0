local Game = require("spec.support.game")
local mote = require("mote")

describe("a colour", function()
  it("is opaque unless it says otherwise", function()
    local color = mote.color("#FF3300")
    assert.same({ 1, 0.2, 0, 1 }, { color.r, color.g, color.b, color.a })
    assert.equal(0.4, mote.color("#00000066").a)
    assert.equal(color, mote.color(1, 0.2, 0))
    assert.equal(color, mote.color { 1, 0.2, 0 })
  end)

  it("draws the same in each of its forms", function()
    for _, form in ipairs { '"#336699"', '"#336699ff"', "{ 0.2, 0.4, 0.6 }", "mote.color(0.2, 0.4, 0.6, 1)" } do
      local game = Game.new()
      game:spawn("fire.lua", Game.emitter(Game.SQUARE .. "color = " .. form))
      game.world:update(0.1)
      assert.same({ 0x33, 0x66, 0x99 }, game:middle(), form)
    end
  end)

  it("is refused in any other", function()
    for _, wrong in ipairs { "red", "#12345", "ff0000", "#gg0000", { 1, 0 }, true } do
      assert.error_matches(function()
        mote.color(wrong)
      end, "needs a colour")
    end
  end)

  it("has operators that work on all four channels", function()
    local color = mote.color(1, 0.5, 0.25, 0.5)
    assert.equal(mote.color(0.5, 0.25, 0.125, 0.25), color / 2)
    assert.equal(mote.color(0, 0.5, 0.75, 0.5), 1 - color)
    assert.equal(mote.color(2, 1, 0.5, 1), color + color)
    assert.equal(mote.color(0, 0.5, 0, 0.5), color * { 0, 1, 0 })
    assert.equal(mote.color(1, 1, 0.75, 2), color * mote.vec4(1, 2, 3, 4))
    assert.equal(mote.color(-1, -0.5, -0.25, -0.5), -color)
  end)

  it("does not combine with a vector of fewer components", function()
    assert.error_matches(function()
      return mote.color(1, 1, 1) * mote.vec3(1)
    end, "cannot combine a mote.color with a mote.vec3")
    assert.error_matches(function()
      return mote.vec3(1) * mote.color(1, 1, 1)
    end, "cannot combine a mote.vec3 with a mote.color")
  end)

  it("reads and writes as a list too", function()
    local color = mote.color(1, 1, 1)
    color[2], color.a = 0, 0.5
    assert.same({ 1, 0, 1, 0.5 }, { table.unpack(color) })
    assert.equal(0, color.g)
  end)
end)
