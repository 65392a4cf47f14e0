local Game = require("spec.support.game")

local function version(number)
  return Game.effect(([[
    params = { ["param %d"] = require "helper" },
    emitters = {
      { name = "kept", rate = 600, lifetime = 0.05, size = %d, texture = "spark.png" },
      { name = "emitter %d", rate = 600 },
    },
    on_start = function(fx)
      fx.world:spawn(mote.effect {}, { name = "child %d", node = fx.world:node { name = "node %d" } })
      fx:task(function() while true do mote.wait(1) end end)
    end]]):gsub("%%d", number))
end

describe("leaks:", function()
  it("1,000 reloads leave GPU bytes, GL objects and Lua memory at their level #slow", function()
    local game = Game.new()
    local pictures = { game:png(255, 0, 0), game:png(0, 255, 0) }
    game:write("spark.png", pictures[1])
    game:write("helper.lua", "return 0")
    game:spawn("fire.lua", version(0))

    local function level_after(first, last)
      for number = first, last do
        game:write("helper.lua", "return " .. number)
        game:write("spark.png", pictures[number % 2 + 1])
        if number % 10 == 5 then assert.equal(0, game:save("fire.lua", version(number) .. "broken")) end
        assert.equal(3, game:save("fire.lua", version(number)))
        game.world:update(1 / 60)
        -- Weak tables and Lua's table of strings keep the size that a whole cycle's garbage gave them.
        if number % 10 == 0 then collectgarbage() end
      end
      for index in ipairs(game.announced) do
        game.announced[index] = nil
      end
      game.world:sync()
      collectgarbage()
      collectgarbage()
      return game.world:stats(), collectgarbage("count")
    end

    local before, kibibytes_before = level_after(1, 50)
    local after, kibibytes_after = level_after(51, 1050)
    assert.equal(before.gpu_bytes, after.gpu_bytes)
    assert.equal(before.gl_objects, after.gl_objects)
    assert.equal(before.shader_compiles, after.shader_compiles)
    -- One empty table for each reload would be 55 KiB.
    assert.is_true(kibibytes_after - kibibytes_before < 40, kibibytes_after - kibibytes_before .. " KiB were kept")
  end)
end)
