local Game = require("spec.support.game")

local function version(number)
  return Game.effect(("params = { v = %d }"):format(number))
end

describe("watching", function()
  it("is off unless it is asked for", function()
    local game = Game.new()
    local fx = game:spawn("fire.lua", version(1))
    game:write("fire.lua", version(2))
    game:run(0.1)
    assert.equal(1, fx:get("v"))
  end)

  it("sees each of many quick saves of one size in the next update", function()
    local game = Game.new { watch = true }
    local fx = game:spawn("fire.lua", version(10))
    for number = 11, 60 do
      game:write("fire.lua", version(number))
      game.world:update(0)
      assert.equal(number, fx:get("v"))
    end
  end)

  it("an editor's save is missed: no, both renames over the effect load", function()
    local game = Game.new { watch = true }
    local fx = game:spawn("fire.lua", version(1))
    for number = 2, 3 do
      assert(os.rename(game:write("fire.lua.tmp", version(number)), game.folder:path("fire.lua")))
      game.world:update(1 / 60)
      assert.equal(number, fx:get("v"))
    end
  end)

  it("sees an older file that is moved into place", function()
    local game = Game.new { watch = true }
    local backup = game:write("backup.lua", version(2))
    assert(require("lfs").touch(backup, 1000, 1000))
    local fx = game:spawn("fire.lua", version(1))
    assert(os.rename(backup, game.folder:path("fire.lua")))
    game.world:update(1 / 60)
    assert.equal(2, fx:get("v"))
  end)

  it("says nothing while an editor has emptied or removed the file", function()
    local game = Game.new { watch = true }
    local fx = game:spawn("fire.lua", version(1))
    game:write("fire.lua", "")
    game.world:update(0)
    game:write("fire.lua", version(2))
    game.world:update(0)
    assert(os.remove(game.folder:path("fire.lua")))
    game.world:update(0)
    game:write("fire.lua", version(3))
    game.world:update(0)
    assert.equal(3, fx:get("v"))
    assert.same({}, game.announced)
  end)

  it("goes on while the world is paused", function()
    local game = Game.new { watch = true }
    local fx = game:spawn("fire.lua", version(1))
    game.world:pause()
    game:write("fire.lua", version(2))
    game.world:update(1 / 60)
    assert.equal(2, fx:get("v"))
  end)

  it("gets round to each of a hundred files", function()
    local game, all = Game.new { watch = true }, {}
    for index = 1, 100 do
      all[index] = game:spawn(index .. ".lua", version(1))
    end
    game:run(0.1)
    for index = 1, 100 do
      game:write(index .. ".lua", version(2))
    end
    game:run(0.1)
    for _, fx in ipairs(all) do
      assert.equal(2, fx:get("v"))
    end
  end)
end)
