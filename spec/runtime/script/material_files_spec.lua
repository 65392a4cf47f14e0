local Game = require("spec.support.game")
local Modded = require("spec.support.modded")
local canvas = require("spec.support.canvas")

-- The middle of the picture shows this share of white.
local function assert_share(expected, game)
  assert.near(canvas.byte(expected), game:middle()[1], 1)
end

describe("a mask", function()
  it("comes and goes with a reload, follows its file, and leaves nothing behind", function()
    local game = Game.new()
    game:write("mask.png", game:png(102, 102, 102))
    game:spawn("fx.lua", Game.emitter(Game.SQUARE))
    game:run(0.1)
    assert_share(1, game)
    local before = game.world:stats()
    game:edit("fx.lua", Game.emitter(Game.SQUARE .. 'mask = { texture = "mask.png" }'))
    assert_share(0.4, game)
    game:edit("mask.png", game:png(51, 51, 51))
    assert_share(0.2, game)
    game:edit("fx.lua", Game.emitter(Game.SQUARE))
    assert_share(1, game)
    assert.equal(before.gl_objects, game.world:stats().gl_objects)
  end)
end)

describe("the textures of a material that a mod patches", function()
  local function patched(edit)
    local game = Modded.new()
    game:write("base/grey.png", game:png(102, 102, 102))
    game:write("base/other.png", game:png(255, 255, 255))
    game:write("base/fire.lua", Game.emitter(Game.SQUARE .. 'mask = { texture = "grey.png" }'))
    game:write("mods/paint/grey.png", game:png(51, 51, 51))
    game:on_load("paint", ('mod:patch("base:fire", function(def) local e = def.emitters[1]; %s end)'):format(edit))
    game.world:spawn("base:fire")
    game:load()
    game:run(0.1)
    return game
  end

  it("stay the game's own, unless the mod names one from its folder", function()
    assert_share(0.4, patched("e.mask.scroll = { 1, 0 }"))
    assert_share(0.2, patched('e.mask.texture = "grey.png"'))
    assert_share(0.2, patched('e.mask = { texture = "grey.png" }'))
  end)

  it("cannot come from outside the mod's folder", function()
    for _, edit in ipairs {
      'e.mask.texture = "../../base/other.png"',
      'e.erode = { texture = "../../base/other.png" }',
      'e.textures = { a = "../../base/other.png" }; e.pixel = function(p, px) return px.color end',
    } do
      local game = patched(edit)
      assert.matches("outside", game:entry("paint").error)
      assert_share(0.4, game)
    end
  end)
end)
