local Game = require("spec.support.game")

describe("a texture", function()
  local TEXTURED = Game.emitter(Game.SQUARE .. '\ntexture = "art/spark.png" -- here')
  local game
  before_each(function()
    game = Game.new()
    game:write("art/spark.png", game:png(255, 0, 0))
    game:spawn("fire.lua", TEXTURED)
    game:run(0.1)
  end)

  it("reloads onto the living, and compiles nothing", function()
    assert.same({ 255, 0, 0 }, game:middle())
    local compiles = game.world:stats().shader_compiles
    game:edit("art/spark.png", game:png(0, 255, 0))
    assert.same({ 0, 255, 0 }, game:middle())
    assert.equal(compiles, game.world:stats().shader_compiles)
  end)

  it("stays as it was while its file is half written or gone", function()
    local blue = game:png(0, 0, 255)
    game:save("art/spark.png", blue:sub(1, 40))
    game:assert_error("fire.lua", "spark.png")
    assert.same({ 255, 0, 0 }, game:middle())
    assert(os.remove(game.folder:path("art/spark.png")))
    game.world:reload()
    game:assert_error("fire.lua", "cannot be read")
    assert.same({ 255, 0, 0 }, game:middle())
    game:edit("art/spark.png", blue)
    assert.same({ 0, 0, 255 }, game:middle())
  end)

  it("loads once it is painted, if it was named first", function()
    game:save("fire.lua", (TEXTURED:gsub("spark", "later")))
    game:assert_error("fire.lua", "later.png")
    game:edit("art/later.png", game:png(0, 255, 0))
    assert.same({ 0, 255, 0 }, game:middle())
  end)

  it("is found beside the module that names it", function()
    game:write("lib/glow.png", game:png(0, 0, 255))
    game:write("lib/glow.lua", "return { " .. Game.SQUARE .. 'texture = "glow.png" }')
    game:edit("fire.lua", Game.effect('emitters = { (require "lib.glow") }'))
    assert.same({ 0, 0, 255 }, game:middle())
  end)

  for name, module in pairs { module = "lib.glow", ["module's module"] = "all" } do
    it(("stays beside the %s that names it, when a reload does not run that again"):format(name), function()
      local effect = Game.effect(("emitters = { (require %q) }"):format(module))
      game:write("glow.png", game:png(0, 255, 0))
      game:write("lib/glow.png", game:png(0, 0, 255))
      game:write("lib/glow.lua", "return { " .. Game.SQUARE .. 'texture = "glow.png" }')
      game:write("all.lua", 'return (require "lib.glow")')
      game:edit("fire.lua", effect)
      game:edit("fire.lua", effect .. "\n-- saved again")
      assert.same({ 0, 0, 255 }, game:middle())
    end)
  end

  it("is found beside the right script, when two emitters differ only in their functions", function()
    local fields = Game.SQUARE .. 'blend = "add", texture = "glow.png", '
    local own = "{ " .. fields .. "init = function(p) local x, y = 1, 1; p.size = x * y end }"
    game:write("glow.png", game:png(0, 255, 0))
    game:write("lib/glow.png", game:png(0, 0, 255))
    game:write("lib/glow.lua", "return { " .. fields .. "init = function(p) p.size = 1 end }")
    game:edit("fire.lua", Game.effect('emitters = { (require "lib.glow") }'))
    assert.same({ 0, 0, 255 }, game:middle())
    game:edit("fire.lua", Game.effect('emitters = { (require "lib.glow"), ' .. own .. " }"))
    game:run(0.1)
    assert.same({ 0, 255, 255 }, game:middle())
  end)

  for assignment, folder in pairs {
    ['e.texture = "glow.png"'] = "lib/",
    ['e.texture --[=[ soft ]=] = "glow.png"'] = "lib/",
    ['e.texture, e.layer = "glow.png", 0'] = "",
    ['e.layer, e.texture = 0, "glow.png"'] = "",
    ['e["texture"] = "glow.png"'] = "",
  } do
    it(("is found as %sglow.png when a module in lib runs %s"):format(folder, assignment), function()
      game:write(folder .. "glow.png", game:png(0, 0, 255))
      game:write("lib/glow.lua", "return function(e) " .. assignment .. " return e end")
      game:edit("fire.lua", Game.effect('emitters = { require("lib.glow") { ' .. Game.SQUARE .. " } }"))
      assert.same({ 0, 0, 255 }, game:middle())
    end)
  end

  it("reloads in an effect that has no file", function()
    local mote = require("mote")
    local path = game:write("other.png", game:png(0, 255, 0))
    local emitter = { bursts = { { count = 1 } }, size = 1, texture = path, layer = 1 }
    game.world:spawn(mote.effect { emitters = { emitter } })
    game:run(0.1)
    game:edit("other.png", game:png(0, 0, 255))
    assert.same({ 0, 0, 255 }, game:middle())
  end)
end)
