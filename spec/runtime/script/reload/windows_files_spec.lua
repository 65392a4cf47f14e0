local Game = require("spec.support.game")

local BOM = "\239\187\191"

local function crlf(text)
  return (text:gsub("\n", "\r\n"))
end

local function utf16(text)
  return "\255\254" .. text:gsub(".", "%0\0")
end

describe("files from Windows fail: no,", function()
  local game
  before_each(function()
    game = Game.new()
  end)

  it("a byte-order mark, CRLF, accents, spaces and backslashes draw as the clean file does", function()
    game:write("Mes effets été/art work/étoile.png", game:png(0, 255, 0))
    game:write("Mes effets été/helper.lua", BOM .. crlf("-- é\nreturn 'art work\\\\étoile.png'\n"))
    local text = BOM .. crlf(Game.emitter(Game.SQUARE .. '\ntexture = (require "helper")'))
    game:spawn("Mes effets été/feu de camp.lua", text)
    game:run(0.1)
    assert.same({ 0, 255, 0 }, game:middle())
  end)

  it("a script's path may have backslashes", function()
    game:write("effects/fire.lua", Game.effect("params = { v = 1 }"))
    assert.equal(1, game.world:spawn(game.folder.root .. "\\effects\\fire.lua"):get("v"))
  end)

  it("a backslash that Lua took for an escape is explained", function()
    game:spawn("fire.lua", Game.effect(""))
    game:save("fire.lua", Game.emitter('\ntexture = "art\\flame.png" -- here'))
    game:assert_error("fire.lua", "write \\\\ or / between folders")
  end)

  local ENCODINGS = {
    ["UTF-8 with a mark"] = function(text)
      return BOM .. crlf(text)
    end,
    ["UTF-16"] = function(text)
      return utf16(crlf(text))
    end,
  }
  for name, encode in pairs(ENCODINGS) do
    it("errors have the right lines in " .. name, function()
      game:spawn("fire.lua", encode(Game.effect("")))
      for _, fault in ipairs { "lifetme = 1,", "rate = = 1,", "rate = nil + 1," } do
        game:save("fire.lua", encode(Game.emitter("--[[ two\nlines ]]\nsize = 1,\n" .. fault .. "\nspeed = 1")))
        assert.equal(4, game.world:errors()[1].line)
      end
    end)
  end
end)
