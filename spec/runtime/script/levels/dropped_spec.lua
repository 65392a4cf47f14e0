local Game = require("spec.support.game")
local Modded = require("spec.support.modded")
local levels = require("spec.support.levels")
local mote = require("mote")

local use, loaded = levels.use, levels.loaded

local RED, GREEN, BLUE = { 255, 0, 0 }, { 0, 255, 0 }, { 0, 0, 255 }

local function square(color)
  return Game.emitter(Game.SQUARE .. ("color = '#%02x%02x%02x'"):format(table.unpack(color)))
end

local COUNTER = Game.script([[local count = 0
  return mote.effect { emitters = { {} }, on_start = function(fx) count = count + 1; fx.state.count = count end }]])

-- The same things are expected of a world that keeps every effect, and of one that keeps none.
for title, limit in pairs { ["an effect that has been kept"] = math.huge, ["an effect that has been dropped"] = 0 } do
  describe(title, function()
    local game, world

    local function new_game(options)
      game = Modded.new { max_unused_bytes = limit, watch = options and options.watch }
      world = game.world
    end

    before_each(new_game)

    -- Plays it alone, and leaves it unused.
    local function color_of(effect)
      local fx = world:spawn(effect)
      world:update(1 / 60)
      local color = game:middle()
      fx:destroy()
      world:update(1 / 60)
      return color
    end

    local function count_of(effect)
      local fx = world:spawn(effect)
      local count = fx.state.count
      fx:destroy()
      world:update(1 / 60)
      assert.equal(limit == 0, loaded(game) == "")
      collectgarbage()
      return count
    end

    it("changes only with a reload, which counts its file", function()
      local path = game:write("a.lua", square(RED))
      assert.same(RED, color_of(path))
      assert.equal(limit == 0, loaded(game) == "")
      assert.equal(0, world:reload())
      game:edit("a.lua", square(GREEN))
      assert.same(GREEN, color_of(path))
      game:write("a.lua", square(BLUE))
      assert.same(GREEN, color_of(path))
      assert.equal(1, world:reload())
      assert.same(BLUE, color_of(path))
    end)

    it("is reloaded by a world that watches, when a module of its changes", function()
      new_game { watch = true }
      game:write("color.lua", "return { 1, 0, 0 }")
      local path = game:write("a.lua", Game.emitter(Game.SQUARE .. 'color = require "color"'))
      assert.same(RED, color_of(path))
      game:write("color.lua", "return { 0, 0.0, 1 }")
      game:run(0.1)
      assert.same(BLUE, color_of(path))
    end)

    it("plays its last good version while its file is broken or gone", function()
      local path = game:write("a.lua", square(RED))
      use(game, path)
      game:save("a.lua", "return ) -- here")
      game:assert_error("a.lua", "unexpected symbol")
      assert.same({ RED, RED, 1 }, { color_of(path), color_of(path), #game.announced })
      game:edit("a.lua", square(GREEN))
      assert.same(GREEN, color_of(path))
      os.remove(path)
      assert.same({ 0, GREEN, GREEN, {} }, { world:reload(), color_of(path), color_of(path), world:errors() })
      assert.equal(limit == 0, loaded(game) == "")
    end)

    it("follows its source, if it is a variant, and only with a reload", function()
      game:write("source.lua", square(RED))
      local path = game:write("a.lua", Game.script('return mote.variant("source.lua", function() end)'))
      use(game, path)
      game:write("source.lua", square(GREEN))
      assert.same(RED, color_of(path))
      assert.same({ 1, GREEN }, { world:reload(), color_of(path) })
    end)

    it("has its variables, if it is a scene", function()
      local path = game:write("a.lua", (COUNTER:gsub("effect { emitters = { {} },", "scene {")))
      for count = 1, 3 do
        local scene = world:play(path)
        assert.equal(count, scene.state.count)
        scene:destroy()
        world:update(1 / 60)
      end
    end)

    it("loads in the background as it was", function()
      local path = game:write("a.lua", square(RED))
      use(game, path)
      game:write("a.lua", "return )")
      world:preload(path, { wait = false })
      while world:loading() > 0 do
        world:update(0)
      end
      assert.same({ RED, {} }, { color_of(path), world:errors() })
    end)

    it("follows a texture that has been renamed in its script too", function()
      local function textured(name)
        return Game.emitter(Game.SQUARE:gsub('sprite = "square", ', "") .. ("texture = %q"):format(name))
      end
      game:write("old.png", game:png(0, 255, 0))
      local path = game:write("a.lua", textured("old.png"))
      use(game, path)
      os.rename(game.folder:path("old.png"), game.folder:path("new.png"))
      game:save("a.lua", textured("new.png"))
      assert.same({ GREEN, {} }, { color_of(path), world:errors() })
    end)

    it("has the variables that its hooks left, in its script and in its modules", function()
      local own = game:write("own.lua", COUNTER)
      game:write("tally.lua", "return { count = 0 }")
      local shared = Game.effect([[emitters = { {} }, on_start = function(fx)
        local tally = require "tally"; tally.count = tally.count + 1; fx.state.count = tally.count end]])
      local a, b = game:write("a.lua", shared), game:write("b.lua", shared)
      assert.same({ 1, 2, 3 }, { count_of(own), count_of(own), count_of(own) })
      assert.same({ 1, 2, 3 }, { count_of(a), count_of(b), count_of(a) })
    end)

    it("has those variables in a snapshot", function()
      local path = game:write("own.lua", COUNTER)
      count_of(path)
      local bytes = world:save()
      assert.equal(2, count_of(path))
      world:restore(bytes)
      assert.equal(2, count_of(path))
      new_game()
      world:restore(bytes)
      assert.equal(2, count_of(path))
    end)

    describe("keeps its place among effects that tie in depth", function()
      local paths

      local function topmost()
        for _, path in ipairs(paths) do
          world:spawn(path)
        end
        world:update(1 / 60)
        local color = game:middle()
        for _, fx in ipairs(world:instances()) do
          fx:destroy()
        end
        world:update(1 / 60)
        return color
      end

      it("in a world, and through a snapshot", function()
        paths = { game:write("a.lua", square(RED)), game:write("b.lua", square(GREEN)) }
        assert.same(GREEN, topmost())
        paths = { paths[2], paths[1] }
        assert.same(GREEN, topmost())
        local bytes = world:save()
        new_game()
        world:restore(bytes)
        assert.equal(limit == 0, loaded(game) == "")
        assert.same(GREEN, topmost())
      end)

      it("with the effects in its entries", function()
        game:write("inner.lua", square(RED))
        local owner = game:write(
          "owner.lua",
          Game.effect(([[effects = { { effect = "inner.lua" },
            { effect = mote.effect { emitters = { { %s color = "#00ff00" } } } } }]]):format(Game.SQUARE))
        )
        paths = { owner }
        assert.same({ GREEN, GREEN }, { topmost(), topmost() })
        paths = { game:write("later.lua", square(BLUE)), owner }
        assert.same({ BLUE, BLUE }, { topmost(), topmost() })
      end)
    end)

    it("has the patches and replacements of the mods that are on", function()
      game:write("base/a.lua", square(RED))
      game:write("base/b.lua", square(RED))
      game:write("mods/paint/other.lua", square(BLUE))
      game:on_load(
        "paint",
        [[mod:patch("base:a", function(def) def.emitters[1].color = "#00ff00" end)
        mod:replace("base:b", "other.lua")]]
      )
      use(game, "base:a")
      game:load_all()
      for _ = 1, 2 do
        assert.same({ GREEN, BLUE }, { color_of("base:a"), color_of("base:b") })
      end
      assert.equal(limit == 0, loaded(game) == "")
      world:unload_mod("paint")
      assert.same({ RED, RED }, { color_of("base:a"), color_of("base:b") })
    end)

    it("has the variables of a mod's hooks, for as long as that mod is on", function()
      game:write(
        "mods/tally/effects/own.lua",
        Game.script([[local count = 0
        return mote.effect { params = { count = 0 }, emitters = { {} },
          on_start = function(fx) count = count + 1; fx:set("count", count) end }]])
      )
      game:on_load(
        "tally",
        [[mod:patch("base:fire", function(def)
          local count = 0
          def.on_start = function(fx) count = count + 1; fx:set("heat", count) end
        end)]]
      )
      game:load_all()
      local function counts()
        local own, patched = world:spawn("tally:own"), world:spawn("base:fire")
        local found = { own:get("count"), patched:get("heat") }
        world:clear()
        assert.equal(limit == 0, loaded(game) == "")
        return found
      end
      assert.same({ { 1, 1 }, { 2, 2 } }, { counts(), counts() })
      local bytes = world:save()
      assert.same({ 3, 3 }, counts())
      world:restore(bytes)
      assert.same({ 3, 3 }, counts())
      world:unload_mod("tally")
      world:load_mod("tally")
      assert.same({ 1, 1 }, counts())
    end)

    it("still has its events heard", function()
      local names = {}
      world:on("gone", function(e)
        names[#names + 1] = e.fx.name
      end)
      local text = Game.emitter('bursts = { { count = 2 } }, lifetime = 0.001, on_death = { event = "gone" }')
      local fx = game:spawn("a.lua", text, { name = "a" })
      world:update(1 / 60)
      fx:destroy()
      world:update(1 / 60)
      world:restore(world:save())
      game:run(0.1)
      assert.same({ "a", "a" }, names)
    end)

    it("gives the particles that a new world does", function()
      local path = game:write("a.lua", Game.emitter("rate = 100, speed = mote.range(1, 2), spread = 1"))
      local function particles(of)
        local fx = of:spawn(path, { seed = 3 })
        of:advance(0.5)
        return fx:emitter(1):particles()
      end
      use(game, path)
      local other = mote.world()
      assert.same(particles(other), particles(world))
      other:destroy()
    end)
  end)
end
