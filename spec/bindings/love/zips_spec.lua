local Game = require("spec.support.game")
local Love = require("spec.support.love")
local Modded = require("spec.support.modded")
local zips = require("spec.support.zips")

describe("a mod's zip in LÖVE #installed", function()
  local function frost(heat)
    local effect = Game.effect(("params = { heat = require('heat') + %d }"):format(heat))
    local entries = { { "frost/mod.lua", Modded.manifest("frost") }, { "frost/heat.lua", "return 1" } }
    entries[3] = { "frost/effects/dots.lua", effect }
    return zips.make(entries)
  end

  it("loads from love.filesystem, and reloads when the player replaces it", function()
    local love = Love.open()
    finally(function()
      love:close()
    end)
    love.folder:write("game/mods/Frost (1).zip", frost(1))
    love.folder:write("game/new", frost(5))
    local said = love:run([[
      local mote = require "mote.love"
      local world = mote.newWorld()
      mote.call("mote_load_mods", world.id, "mods", nil)
      print("heat", world:spawn("frost:dots"):get("heat"))
      love.filesystem.createDirectory("mods")
      love.filesystem.write("mods/Frost (1).zip", (love.filesystem.read("new")))
      world:reload()
      print("heat", world:spawn("frost:dots"):get("heat"))
    ]])
    assert.matches("heat\t2\nheat\t6", said, 1, true)
  end)
end)
