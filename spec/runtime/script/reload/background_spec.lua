local Game = require("spec.support.game")
local driver = require("spec.support.driver")
local mote = require("mote")
local specialising = require("spec.support.specialising")

local DRAG, GRAVITY = "mote.force.drag(1)", "mote.force.gravity { 0, -1, 0 }"

-- In a specialised emitter, each list of forces is different code.
local function version(number, forces)
  local text = "params = { v = %s }, emitters = { { %s forces = { %s } } }"
  return Game.effect(text:format(number, Game.SQUARE, forces or ""))
end

describe("a watched reload that needs new programs", function()
  local game, fx, slow, told

  before_each(function()
    specialising.always()
    told = {}
    game = Game.new {
      watch = true,
      on_reload = function(path)
        told[#told + 1] = path:match("[^/]*$")
      end,
    }
    fx = game:spawn("fire.lua", version(1))
    game:run(0.1)
  end)

  after_each(driver.restore)

  local function save_slowly(name, text)
    slow = driver.slow()
    game:write(name, text)
    game:run(0.1)
  end

  local function catch_up()
    slow.busy = false
    game.world:update(0)
  end

  it("lands by itself, however fast the driver is", function()
    game:write("fire.lua", version(2, DRAG))
    local patience = os.time() + 60
    repeat
      game.world:update(0)
    until fx:get("v") == 2 or os.time() > patience
    assert.equal(2, fx:get("v"))
    assert.same({ 255, 255, 255 }, game:middle())
  end)

  it("plays the old version, without waiting, until the first update after they are ready", function()
    save_slowly("fire.lua", version(2, DRAG))
    assert.same({ 1, 0, {} }, { fx:get("v"), slow.waits, told })
    assert.near(0.2, fx:time(), 1e-9)
    assert.same({ 255, 255, 255 }, game:middle())
    catch_up()
    assert.same({ 2, 1, { "fire.lua" } }, { fx:get("v"), fx:emitter(1):count(), told })
  end)

  it("runs the script once, whatever else is loaded meanwhile", function()
    local runs = game:write("runs", "")
    save_slowly("fire.lua", ("io.open(%q, 'a'):write('x'):close(); "):format(runs) .. version(2, DRAG))
    game:spawn("other.lua", version(1))
    game:run(0.1)
    catch_up()
    assert.same({ 2, "x" }, { fx:get("v"), game.folder:read("runs") })
  end)

  it("does not hold up a later save that needs none", function()
    local other = game:spawn("other.lua", version(1))
    save_slowly("fire.lua", version(2, DRAG))
    game:write("other.lua", version(2))
    game.world:update(0)
    assert.same({ 1, 2 }, { fx:get("v"), other:get("v") })
  end)

  it("lands together with files that were saved at the same moment", function()
    local other = game:spawn("other.lua", version(1))
    game:write("other.lua", version(2))
    save_slowly("fire.lua", version(2, DRAG))
    assert.same({ 1, 1 }, { fx:get("v"), other:get("v") })
    catch_up()
    assert.same({ 2, 2 }, { fx:get("v"), other:get("v") })
  end)

  it("gives way to a further save", function()
    save_slowly("fire.lua", version(2, DRAG))
    game:write("fire.lua", version(3, GRAVITY))
    game:run(0.1)
    assert.same({ 1, 0 }, { fx:get("v"), slow.waits })
    catch_up()
    assert.same({ 3, { "fire.lua" } }, { fx:get("v"), told })
  end)

  it("leaves nothing behind, however often it gives way", function()
    local function held_after_saves(count)
      for number = 1, count do
        game:write("fire.lua", version(number, number % 2 == 0 and DRAG or GRAVITY))
        game.world:update(0)
      end
      game:edit("fire.lua", version(0))
      return game.world:stats().gl_objects
    end
    driver.slow()
    game:edit("fire.lua", version(0))
    assert.equal(held_after_saves(4), held_after_saves(20))
  end)

  it("is dropped for a broken save, which is reported at once", function()
    save_slowly("fire.lua", version(2, DRAG))
    game:write("fire.lua", "error('broken') -- here")
    game.world:update(0)
    game:assert_error("fire.lua", "broken")
    catch_up()
    assert.same({ 1, {} }, { fx:get("v"), told })
  end)

  it("is finished by reload", function()
    save_slowly("fire.lua", version(2, DRAG))
    assert.equal(1, game.world:reload())
    assert.equal(2, fx:get("v"))
    catch_up()
    assert.same({ "fire.lua" }, told)
  end)

  it("carries over an instance that was spawned meanwhile", function()
    save_slowly("fire.lua", version(2, DRAG))
    local second = game.world:spawn(game.folder:path("fire.lua"))
    assert.same({ 1, 0 }, { second:get("v"), slow.waits })
    catch_up()
    assert.equal(2, second:get("v"))
  end)

  it("shares its unfinished programs with a spawn of another effect", function()
    save_slowly("fire.lua", version(2, DRAG))
    local other = game:spawn("other.lua", version(1, DRAG))
    game:run(0.1)
    assert.equal(1, other:emitter(1):count())
    catch_up()
    assert.equal(2, fx:get("v"))
  end)

  it("holds nothing once its file and its instances are gone", function()
    local function bytes_after_losing_the_file(text)
      game:write("fire.lua", version(1))
      game.world:reload()
      save_slowly("fire.lua", text)
      assert(os.remove(game.folder:path("fire.lua")))
      assert.equal(0, game.world:reload())
      return game.world:stats().gpu_bytes
    end
    fx:destroy()
    game:run(1)
    assert.equal(bytes_after_losing_the_file(version(1)), bytes_after_losing_the_file(version(2, DRAG)))
    assert.same({}, game.world:errors())
  end)

  it("ends with an effect that is unloaded", function()
    local texture = game:write("dot.png", game:png(255, 0, 0))
    local passed = game.world:spawn(mote.effect { emitters = { { texture = texture } } })
    game:write("dot.png", game:png(0, 255, 0))
    save_slowly("fire.lua", version(2, DRAG))
    passed:destroy()
    catch_up()
    assert.same({ 2, { "fire.lua" } }, { fx:get("v"), told })
  end)

  it("ends with the world", function()
    save_slowly("fire.lua", version(2, DRAG))
    game.world:destroy()
    assert.same({}, told)
  end)

  it("is all or nothing for files that share a module, if the driver refuses one", function()
    game:write("shared.lua", "return 1")
    local first = game:spawn("first.lua", version("require 'shared'"))
    game:spawn(
      "second.lua",
      Game.effect("params = { v = require 'shared' }, emitters = { {},\n{ name = 'bad' }, -- here\n}")
    )
    driver.spoil(2, "nonsense")
    save_slowly("shared.lua", "return 2")
    assert.same({ 1, {} }, { first:get("v"), game.world:errors() })
    catch_up()
    game:assert_error("second.lua", "the driver refused")
    game:run(0.1)
    assert.same({ 1, 1 }, { first:get("v"), #game.announced })
  end)

  describe("for a file that a hook could not load", function()
    local scene

    before_each(function()
      game:write("late.lua", "error('broken')")
      scene = game:play("scene.lua", Game.scene("on_start = function(s) s.state.fx = s.world:spawn('late.lua') end"))
      game:run(0.1)
      save_slowly("late.lua", version(2, DRAG))
    end)

    it("runs the hook again once they are ready", function()
      assert.same({ 0, 1 }, { slow.waits, #game.world:errors() })
      catch_up()
      assert.same({ 2, {} }, { scene.state.fx:get("v"), game.world:errors() })
    end)

    it("gives way to a further save", function()
      game:write("late.lua", version(3, GRAVITY))
      game:run(0.1)
      catch_up()
      assert.equal(3, scene.state.fx:get("v"))
    end)

    it("gives way to a spawn of that file, which stays watched", function()
      local spawned = game.world:spawn(game.folder:path("late.lua"))
      catch_up()
      game:edit("late.lua", version(3, DRAG))
      assert.same({ 3, 3 }, { spawned:get("v"), scene.state.fx:get("v") })
    end)
  end)
end)
