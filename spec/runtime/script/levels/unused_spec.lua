local Game = require("spec.support.game")
local host = require("host_gl")
local hosting = require("spec.support.hosting")
local levels = require("spec.support.levels")
local mote = require("mote")

local textured, use, loaded = levels.textured, levels.use, levels.loaded

local MEBI, SIDE = 1 << 20, 512

describe("effects with no instance", function()
  -- Of one texture on the GPU.
  local bytes

  setup(function()
    local game = Game.new()
    game.world:preload(textured(game, "one", SIDE))
    bytes = game.world:profile().effects[1].gpu_bytes
    assert.is_true(bytes >= 4 * SIDE * SIDE)
    game.world:destroy()
  end)

  describe("and max_unused_bytes", function()
    it("are dropped from the least recently used on", function()
      local game = Game.new { max_unused_bytes = 2.5 * bytes }
      local a, b, c = textured(game, "a", SIDE), textured(game, "b", SIDE), textured(game, "c", SIDE)
      use(game, a)
      use(game, b)
      local two = game.world:stats().gpu_bytes
      use(game, a)
      use(game, c)
      assert.equal("a c", loaded(game))
      assert.near(two, game.world:stats().gpu_bytes, 4096)
    end)

    it("stay if they were preloaded, or are nested in one that stays", function()
      local game = Game.new { max_unused_bytes = 0 }
      for _, name in ipairs { "a", "b", "c", "d" } do
        textured(game, name, 2)
      end
      local function owner(name, inner)
        return game:write(
          name,
          Game.effect(('effects = { { effect = %q, name = "inner", active = false } }'):format(inner))
        )
      end
      game.world:preload(owner("early.lua", "a.lua"))
      game.world:preload(game.folder:path("b.lua"), { wait = false })
      game.world:spawn(owner("playing.lua", "c.lua"))
      use(game, owner("over.lua", "d.lua"))
      while game.world:loading() > 0 do
        game.world:update(0)
      end
      assert.equal("a b c early playing", loaded(game))
    end)

    it("count a texture once, and not at all while an effect that plays has it", function()
      local game = Game.new { max_unused_bytes = 1.5 * bytes }
      use(game, textured(game, "a", SIDE))
      use(game, game:write("a2.lua", game.folder:read("a.lua")))
      assert.equal("a a2", loaded(game))
      game:spawn("a3.lua", game.folder:read("a.lua"))
      use(game, textured(game, "b", SIDE))
      assert.equal("a a2 a3 b", loaded(game))
    end)

    it("count that texture from the moment that the effect which plays it has ended", function()
      local game = Game.new { max_unused_bytes = 1.5 * bytes }
      local fx = game.world:spawn(textured(game, "a", SIDE))
      use(game, game:write("a2.lua", game.folder:read("a.lua")))
      use(game, textured(game, "b", SIDE))
      assert.equal("a a2 b", loaded(game))
      fx:destroy()
      game.world:update(1 / 60)
      assert.equal("a", loaded(game))
    end)

    it("push no other out for one that is too large by itself", function()
      local game = Game.new { max_unused_bytes = bytes / 2 }
      use(game, textured(game, "small", 2))
      use(game, textured(game, "large", SIDE))
      assert.equal("small", loaded(game))
    end)

    local HEAVY = {
      ["nested effects"] = Game.effect('effects = { { effect = "inner.lua" } }'),
      ["effects in their entries"] = Game.effect(
        'effects = { { effect = mote.effect { emitters = { { texture = "inner.png" } } } } }'
      ),
      ["variants"] = Game.script('return mote.variant("inner.lua", function() end)'),
      ["fields"] = Game.emitter(
        "forces = { mote.force.field { field = mote.field { resolution = { 40, 40, 40 }, fill = { 1, 0, 0 } } } }"
      ),
      ["Lua's heap"] = Game.script([[local all = {} for i = 1, 20000 do all[i] = { i } end
        return mote.effect { emitters = { {} }, on_start = function() return all end }]]),
    }
    for what, text in pairs(HEAVY) do
      it("count their " .. what, function()
        for limit, expected in pairs { [MEBI] = false, [8 * MEBI] = true } do
          local game = Game.new { max_unused_bytes = limit }
          textured(game, "inner", SIDE)
          local before = levels.heap()
          use(game, game:write("heavy.lua", text))
          assert.equal(expected, loaded(game) ~= "")
          assert.is_true(expected or levels.heap() - before < MEBI / 2)
        end
      end)
    end

    it("are not loaded over and over under the default, though they do not fit", function()
      local game = Game.new()
      local path = game:write(
        "hit.lua",
        Game.script([[local ballast = ("x"):rep(65 << 20); runs[1] = runs[1] + 1
        return mote.effect { emitters = { {} }, on_start = function() return ballast end }]])
      )
      _G.runs = { 0 }
      finally(function()
        _G.runs = nil
      end)
      for _ = 1, 8 do
        use(game, path)
        game.world:advance(3)
      end
      assert.equal(3, _G.runs[1])
      game.world:advance(10)
      assert.equal("", loaded(game))
    end)

    it("include a definition with no file, from its second load on", function()
      local game = Game.new()
      local effect = mote.effect { emitters = { { rate = 1 } } }
      use(game, effect)
      assert.equal("", loaded(game))
      use(game, effect)
      assert.equal("no file", loaded(game))
      assert.is_true(game.world:unload(effect))
      assert.equal("", loaded(game))
    end)

    it("do not include a definition with no file once its texture has changed or gone", function()
      local game = Game.new()
      local path = game:write("icon.png", game:png(1, 0, 0))
      local effect = mote.effect {
        emitters = { { bursts = { { count = 1 } }, lifetime = 100, size = 1, sprite = "square", texture = path } },
      }
      use(game, effect)
      use(game, effect)
      game:write("icon.png", game:png(0, 1, 0))
      local fx = game.world:spawn(effect)
      game:run(0.1)
      local colour = game:middle()
      assert.is_true(colour[2] > 0.5 and colour[1] < 0.1)
      fx:destroy()
      assert.equal("no file", loaded(game))
      os.remove(path)
      game.world:reload()
      assert.same({ {}, "" }, { game.world:errors(), loaded(game) })
    end)

    it("include only the last 32 definitions with no file, whose hooks hold the game's memory", function()
      local game, enemies = Game.new(), setmetatable({}, { __mode = "v" })
      for index = 1, 50 do
        local enemy = {}
        local effect = mote.effect {
          on_start = function()
            enemy.is_hit = true
          end,
          emitters = { { rate = 1 } },
        }
        enemies[index] = enemy
        use(game, effect)
        use(game, effect)
      end
      levels.heap()
      for index = 1, 50 do
        assert.equal(index > 18, enemies[index] ~= nil)
      end
    end)

    it("refuses a limit that is no amount", function()
      assert.error_matches(function()
        mote.world { max_unused_bytes = -1 }
      end, "max_unused_bytes")
    end)
  end)

  describe("and world:clear", function()
    it("stay if the level that ends has used them, or were preloaded", function()
      local game = Game.new()
      local hit = textured(game, "hit", 2)
      game.world:preload(textured(game, "early", 2))
      for _, name in ipairs { "a", "b" } do
        game.world:spawn(textured(game, name, 2))
        use(game, hit)
        game.world:clear()
        game.world:clear()
        assert.equal(name .. " early hit", loaded(game))
      end
    end)

    it("leave GPU memory and Lua's heap after twenty levels where the first did", function()
      local game, first, kept = Game.new(), nil, {}
      local world, target = game.world, mote.target { width = 32, height = 32 }
      local camera = mote.camera { position = { 0, 0, 5 } }
      for level = 1, 20 do
        local name = ("level%02d"):format(level)
        game:write(name .. ".obj", ("v 0 0 0\nv %d 0 0\nv 0 1 0\nf 1 2 3\n"):format(level))
        textured(game, name, SIDE, "on_update = function(fx, dt) fx.state.age = dt end,")
        local path = game:write(
          name .. "all.lua",
          Game.effect(([[effects = { { effect = "%s.lua" } }, emitters = {
            { rate = 1000, lifetime = 0.02, shape = mote.shape.mesh { file = "%s.obj" }, on_death = { event = "gone" } },
          }]]):format(name, name))
        )
        for index = 1, 10 do
          kept[level] = world:spawn(path, { name = name .. index, node = world:node { name = name } })
        end
        world:light { kind = "point" }
        game:run(0.05)
        world:draw(camera, target)
        world:clear()
        game:run(0.05)
        local stats, heap = world:stats(), levels.heap()
        first = first or { stats = stats, heap = heap }
        assert.same({ first.stats.gl_objects, {} }, { stats.gl_objects, world:errors() })
        assert.near(first.stats.gpu_bytes, stats.gpu_bytes, 16 << 10)
        -- The texts of dropped scripts take up to 128 KiB, and this spec holds an instance of each level.
        assert.near(first.heap, heap, (128 << 10) + level * (4 << 10))
      end
      assert.equal("level0110", kept[1].name)
      target:destroy()
    end)
  end)

  describe("and world:unload", function()
    it("give back all that they took, preloaded or not", function()
      local game = Game.new()
      use(game, textured(game, "first", 2))
      local before = game.world:stats()
      local a, b = textured(game, "a", SIDE), textured(game, "b", SIDE)
      game.world:preload(a)
      use(game, b)
      assert.same({ true, true, true }, { game.world:unload(a), game.world:unload(b), game.world:unload(b) })
      assert.same({ "first", before.gl_objects }, { loaded(game), game.world:stats().gl_objects })
      assert.near(before.gpu_bytes, game.world:stats().gpu_bytes, 4096)
    end)

    it("are not those that have an instance, or that are nested in such a one", function()
      local game = Game.new()
      local inner = textured(game, "inner", 2)
      local owner =
        game:write("owner.lua", Game.effect('effects = { { effect = "inner.lua", name = "inner", active = false } }'))
      local fx = game.world:spawn(owner)
      assert.same({ false, false }, { game.world:unload(owner), game.world:unload(inner) })
      fx:destroy()
      game:run(0.05)
      assert.equal("inner owner", loaded(game))
    end)

    it("take along the nested effects that nothing else has", function()
      local game = Game.new()
      for _, name in ipairs { "own", "shared", "early" } do
        textured(game, name, 2)
      end
      local owner = game:write(
        "owner.lua",
        Game.effect('effects = { { effect = "own.lua" }, { effect = "shared.lua" }, { effect = "early.lua" } }')
      )
      game.world:preload(owner)
      game.world:preload(game.folder:path("early.lua"))
      use(game, game:write("other.lua", Game.effect('effects = { { effect = "shared.lua" } }')))
      game.world:unload(owner)
      assert.equal("early other shared", loaded(game))
    end)

    it("may be nested in one that is unused, but not in one that was preloaded", function()
      local game = Game.new()
      local inner = textured(game, "inner", 2)
      local owner = game:write("owner.lua", Game.effect('effects = { { effect = "inner.lua" } }'))
      use(game, owner)
      assert.same({ true, "owner" }, { game.world:unload(inner), loaded(game) })
      assert.equal(1, #game.world:spawn(owner):effects())
      game.world:preload(owner)
      game.world:clear()
      assert.same({ false, "inner owner" }, { game.world:unload(inner), loaded(game) })
    end)

    it("include one that is still loading", function()
      local game = Game.new()
      local path = textured(game, "a", 2)
      game.world:preload(path, { wait = false })
      game.world:update(0)
      assert.is_true(game.world:unload(path))
      game:run(0.1)
      assert.same({ 0, "" }, { game.world:loading(), loaded(game) })
    end)

    it("go at the end of the update if a hook asks, unless they are spawned meanwhile", function()
      local game = Game.new()
      use(game, textured(game, "a", 2))
      use(game, textured(game, "b", 2))
      game:play(
        "scene.lua",
        Game.scene([[on_update = function(scene)
          assert(scene.world:unload "a.lua" and scene.world:unload "b.lua")
          scene.world:spawn "b.lua"
        end]])
      )
      game.world:update(1 / 60)
      assert.same({ "b", {} }, { loaded(game), game.world:errors() })
    end)

    it("are read afresh when they are next spawned", function()
      local game = Game.new()
      local path = game:write("a.lua", Game.emitter(Game.SQUARE .. 'color = "#ff0000"'))
      use(game, path)
      game.world:unload(path)
      game:spawn("a.lua", Game.emitter(Game.SQUARE .. 'color = "#00ff00"'))
      game:run(0.05)
      assert.same({ 0, 255, 0 }, game:middle())
    end)

    it("wait for the next update if the world's context is not current", function()
      local context = hosting.open()
      finally(hosting.close_all)
      local game = Game.new()
      local path, before = textured(game, "a", SIDE), game.world:stats().gpu_bytes
      game.world:spawn(path)
      textured(game, "b", SIDE)
      game.world:spawn(mote.effect { emitters = { { texture = game.folder:path("b.png") } } })
      hosting.open()
      game.world:clear()
      assert.is_true(game.world:unload(path))
      host.enter(context)
      assert.is_true(game.world:stats().gpu_bytes > before + 1.9 * bytes)
      game.world:update(1 / 60)
      assert.near(before, game.world:stats().gpu_bytes, 4096)
    end)

    it("must be effects or scenes", function()
      assert.error_matches(function()
        Game.new().world:unload(5)
      end, "unload: needs a file's path or a mote.effect { ... }, not 5", 1, true)
    end)
  end)
end)
