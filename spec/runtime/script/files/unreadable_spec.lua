local Game = require("spec.support.game")
local platform = require("spec.support.platform")

local private_require = debug.getregistry()["mote.require"]
local vfs = private_require("runtime.script.loading.vfs")

local function version(number)
  return Game.effect(("params = { v = %d }"):format(number))
end

-- Keeps mote from reading a file, which is still there, until the function that this gives is called.
local function lock(path)
  if platform.IS_WINDOWS then return require("windows_files").lock(path) end
  local read = vfs.SYSTEM.read
  function vfs.SYSTEM.read(each, size)
    if each == path then return nil, "Another program is using it" end
    return read(each, size)
  end
  return function()
    vfs.SYSTEM.read = read
  end
end

describe("a file that an editor has locked", function()
  local game, fx, unlock
  before_each(function()
    game = Game.new { watch = true }
    fx = game:spawn("fire.lua", version(1))
    game:write("fire.lua", version(2))
    platform.sleep(0.1) -- so that its stamp has settled
    unlock = lock(game.folder:path("fire.lua"))
  end)

  it("is waited for by a watcher, with no error", function()
    game.world:update(0)
    unlock()
    assert.equal(1, fx:get("v"))
    for _ = 1, 300 do
      if fx:get("v") == 2 then break end
      platform.sleep(0.01)
      game.world:update(0)
    end
    assert.equal(2, fx:get("v"))
    assert.same({}, game.announced)
  end)

  it("is reported by a reload, and loads once it is free", function()
    local reloaded = game.world:reload()
    unlock()
    assert.same({ 0, 1 }, { reloaded, fx:get("v") })
    assert.matches("Another program is using it", game.world:errors()[1].message, 1, true)
    assert.equal(1, game.world:reload())
    assert.same({ 2, {} }, { fx:get("v"), game.world:errors() })
  end)
end)

describe("a path in the wrong letter case", function()
  for what, case in pairs {
    ["a texture's"] = { Game.emitter('texture = "art\\\\spark.PNG"'), "Spark.png" },
    ["a folder's"] = { Game.emitter('texture = "Art/Spark.png"'), "art" },
    ["a module's"] = { 'require "tuning"; ' .. version(1), "Tuning.lua" },
  } do
    it(("works on Windows, and elsewhere its error has %s name"):format(what), function()
      local game = Game.new()
      game:write("art/Spark.png", game:png(1, 2, 3))
      game:write("Tuning.lua", "return {}")
      local ok, failure = pcall(game.spawn, game, "fire.lua", case[1])
      assert.equal(platform.IS_WINDOWS, ok)
      if not ok then
        assert.matches(('letter case matters here, and the name is "%s"'):format(case[2]), failure, 1, true)
      end
    end)
  end
end)
