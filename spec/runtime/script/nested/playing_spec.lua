local Game = require("spec.support.game")
local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")

local STREAM =
  "params = { heat = 1, tint = '#ffffff' }, emitters = { { rate = mote.param('heat', { from = 0, to = 10 }), lifetime = 9 } }"
local SHOT = "emitters = { { bursts = { { count = 3 } }, lifetime = 1, velocity = { 1, 0, 0 } } }"

local function count(fx, name)
  return fx:effect(name):emitter(1):count()
end

describe("a nested effect", function()
  local game, world
  before_each(function()
    game = Game.new()
    world = game.world
    game:write("parts/stream.lua", Game.effect(STREAM))
    game:write("parts/shot.lua", Game.effect(SHOT))
  end)
  after_each(function()
    assert.same({}, game.announced)
  end)

  local function owner(entries, more, options)
    return game:spawn("owner.lua", Game.effect(("effects = { %s }, %s"):format(entries, more or "")), options)
  end

  it("is placed in its owner's frame, and moves with it", function()
    local fx = owner(
      '{ effect = "parts/shot.lua", name = "a", position = { 1, 0, 0 }, scale = 2, rotation = mote.rotation({ 0, 0, 1 }, math.pi / 2) }',
      nil,
      { position = { 10, 0, 0 }, scale = 3 }
    )
    game:run(0.5)
    particle_lists.assert_vector({ 13, 3, 0 }, fx:effect("a"):emitter(1):particles()[1].position, 1e-4)
    fx:set_position { 0, 5, 0 }
    particle_lists.assert_vector({ 3, 5, 0 }, fx:effect("a"):position(), 1e-6)
  end)

  it("may be turned by Euler angles, about Z, then X, then Y", function()
    local fx = owner('{ effect = "parts/shot.lua", name = "a", rotation = { math.pi / 2, math.pi / 6, math.pi / 2 } }')
    game:run(0.5)
    particle_lists.assert_vector({ 0.5, 0, 0.75 ^ 0.5 }, fx:effect("a"):emitter(1):particles()[1].velocity, 1e-5)
  end)

  it("is reached through its owner alone", function()
    local fx = owner('{ effect = "parts/shot.lua", name = "a" }, { effect = "parts/shot.lua" }')
    assert.same({ 2, "a" }, { #fx:effects(), fx:effects()[1].name })
    assert.equal(fx, fx:effect("a"):owner())
    assert.equal(1, #world:instances())
    assert.same({}, { world:find("a"), fx:effect("b"), fx:owner() })
  end)

  it("finds its file beside the file that names it", function()
    game:write("parts/pair.lua", Game.effect('effects = { { effect = "shot.lua", name = "inner" } }'))
    game:write("lib/entry.lua", 'return { effect = "../parts/pair.lua", name = "pair" }')
    local fx = owner('(require "lib.entry")')
    game:run(0.1)
    assert.equal(3, count(fx:effect("pair"), "inner"))
  end)

  for name, pass in pairs {
    ["at 60 Hz"] = function()
      game:run(1)
    end,
    ["at 7 Hz"] = function()
      game:run(1, 7)
    end,
    ["in an advance"] = function()
      world:advance(1)
    end,
    ["in a seek"] = function(fx)
      fx:seek(1)
    end,
  } do
    it("starts exactly at its delay " .. name, function()
      game:write("pair.lua", Game.effect('effects = { { effect = "parts/shot.lua", name = "b", delay = 0.02 } }'))
      local fx = owner('{ effect = "pair.lua", name = "a", delay = 0.31 }')
      pass(fx)
      assert.near(0.69, fx:effect("a"):time(), 1e-9)
      assert.near(0.67, fx:effect("a"):effect("b"):emitter(1):particles()[1].position.x, 1e-5)
    end)
  end

  it("runs no hook and shows nothing until then", function()
    game:write(
      "late.lua",
      Game.effect([[emitters = { { rate = 10, prewarm = 1, lifetime = 9, size = 1, sprite = "square" } },
        on_start = function(fx) fx.state.started = fx:owner():time() end,
        on_update = function(fx) fx.state.updated = true end]])
    )
    local late = owner('{ effect = "late.lua", name = "a", delay = 0.55 }'):effect("a")
    game:run(0.5, 10)
    assert.same({ {}, { 0, 0, 0 } }, { late.state, game:middle() })
    game:run(0.2, 10)
    assert.near(0.5, late.state.started, 1e-9)
    assert.same({ true, { 255, 255, 255 } }, { late.state.updated, game:middle() })
  end)

  it("pauses and changes speed with its owner, and keeps settings of its own", function()
    local fx =
      owner('{ effect = "parts/stream.lua", name = "a" }, { effect = "parts/stream.lua", name = "b", delay = 1 }')
    local a, b = fx:effect("a"), fx:effect("b")
    a:set_time_scale(3)
    fx:set_time_scale(2)
    game:run(1)
    fx:pause()
    game:run(1)
    assert.near(6, a:time(), 1e-9)
    assert.near(1, b:time(), 1e-9)
    b:pause()
    fx:resume()
    game:run(1)
    assert.near(12, a:time(), 1e-9)
    assert.near(1, b:time(), 1e-9)
  end)

  it("hides with its owner, and stays hidden if it was hidden itself", function()
    game:write("square.lua", Game.emitter(Game.SQUARE))
    local fx = owner('{ effect = "square.lua", name = "a" }')
    game:run(0.1)
    assert.equal(255, game:middle()[1])
    fx:set_visible(false)
    assert.equal(0, game:middle()[1])
    fx:effect("a"):set_visible(false)
    fx:set_visible(true)
    assert.equal(0, game:middle()[1])
    fx:effect("a"):set_visible(true)
    assert.equal(255, game:middle()[1])
  end)

  it("stops with its owner, and then never starts if it was waiting", function()
    local fx = owner(
      '{ effect = "parts/stream.lua", name = "a" }, { effect = "parts/shot.lua", name = "b", delay = 2 }',
      "on_finish = function(fx) fx.state.finished = fx:time() end"
    )
    game:run(1)
    fx:stop()
    game:run(1.5)
    assert.same({ 10, 0, false }, { count(fx, "a"), count(fx, "b"), fx:finished() })
    game:run(8)
    assert.near(10, fx.state.finished, 0.06)
  end)

  it("lets its owner finish when a stop ends its wait", function()
    local fx = owner('{ effect = "parts/shot.lua", delay = 5 }', nil, { once = true })
    game:run(1)
    fx:stop()
    game:run(0.1)
    assert.equal(0, world:stats().instances)
  end)

  it("keeps its owner from finishing, and a `once` owner from ending", function()
    local finishes = {}
    local effect = mote.effect {
      effects = { { effect = game.folder:path("parts/shot.lua"), delay = 1 } },
      on_finish = function(fx)
        finishes[#finishes + 1] = fx:time()
      end,
    }
    local fx = world:spawn(effect, { once = true })
    game:run(1.9)
    assert.same({ false, 2, 3 }, { fx:finished(), world:stats().instances, world:stats().particles })
    game:run(0.5)
    assert.same({ 1, 0 }, { #finishes, world:stats().instances })
    assert.near(2, finishes[1], 0.06)
  end)

  it("keeps a `once` owner while its own task sleeps", function()
    game:write(
      "slow.lua",
      Game.effect([[emitters = { { lifetime = 1 } },
        on_start = function(fx) fx:task(function() mote.wait(1); fx:emitter(1):emit(5) end) end]])
    )
    local fx = owner('{ effect = "slow.lua", name = "a" }', nil, { once = true })
    game:run(1.5)
    assert.equal(5, count(fx, "a"))
    game:run(1)
    assert.equal(0, world:stats().instances)
  end)

  it("lets what its hooks spawned in the world play out, when a `once` owner ends", function()
    game:write("lit.lua", Game.effect('on_start = function(fx) fx.world:spawn("parts/shot.lua") end'))
    owner('{ effect = "lit.lua" }', nil, { once = true })
    game:run(0.5)
    assert.same({ 1, 3 }, { world:stats().instances, world:stats().particles })
    game:run(1)
    assert.equal(0, world:stats().instances)
  end)

  it("ends with its owner, and lets it finish if it is destroyed first", function()
    local fx = owner('{ effect = "parts/stream.lua", name = "a" }')
    fx:destroy()
    assert.equal(0, world:stats().instances)
    fx = world:spawn(game.folder:path("owner.lua"), { once = true })
    game:run(0.5)
    fx:effect("a"):destroy()
    game:run(0.1)
    assert.equal(0, world:stats().instances)
  end)

  it("starts again with its owner, even if it was destroyed", function()
    local fx =
      owner('{ effect = "parts/stream.lua", name = "a", delay = 0.5 }, { effect = "parts/shot.lua", name = "b" }')
    local a = fx:effect("a")
    game:run(2)
    fx:effect("b"):destroy()
    fx:restart()
    game:run(0.25)
    assert.same({ 0, 3 }, { a:emitter(1):count(), count(fx, "b") })
    game:run(0.8)
    assert.equal(5, a:emitter(1):count())
  end)

  it("waits again after a seek to before its delay", function()
    local fx = owner('{ effect = "parts/stream.lua", name = "a", delay = 1 }')
    game:run(2)
    fx:seek(0.5)
    assert.equal(0, count(fx, "a"))
    game:run(1.05)
    assert.equal(5, count(fx, "a"))
  end)

  it("takes params that are fixed, or that follow its owner's at any depth", function()
    game:write(
      "pair.lua",
      Game.effect([[params = { size = 0 },
        effects = { { effect = "parts/stream.lua", name = "b", params = { heat = mote.param "size" } } }]])
    )
    local fx = owner(
      [[{ effect = "pair.lua", name = "a", params = { size = mote.param("power", { from = 2, to = 4 }) } },
        { effect = "parts/stream.lua", name = "c",
          params = { heat = 7, tint = mote.param("power", { from = "#000000", to = "#ff0000" }) } }]],
      "params = { power = 0 }",
      { params = { power = 0.5 } }
    )
    assert.same(
      { 3, 7, 0.5 },
      { fx:effect("a"):effect("b"):get("heat"), fx:effect("c"):get("heat"), fx:effect("c"):get("tint").r }
    )
    fx:set("power", 2)
    game:run(1)
    assert.same({ 60, 1 }, { count(fx:effect("a"), "b"), fx:effect("c"):get("tint").r })
  end)

  it("has the nodes that are bound to its owner", function()
    game:write(
      "pulled.lua",
      Game.emitter(
        'rate = 10, lifetime = 9, forces = { mote.force.attract { node = "to", strength = 5, falloff = 0 } }'
      )
    )
    local fx =
      owner('{ effect = "pulled.lua", name = "a" }', nil, { nodes = { to = world:node { position = { 50, 0, 0 } } } })
    game:run(0.5)
    assert.is_true(fx:effect("a"):emitter(1):particles()[1].velocity.x > 1)
    fx:bind("to", world:node { position = { 0, 50, 0 } })
    game:run(0.5)
    assert.is_true(fx:effect("a"):emitter(1):particles()[1].velocity.y > 1)
  end)

  it("has the meshes that are bound to its owner", function()
    game:write("skin.lua", Game.emitter('rate = 10, lifetime = 9, shape = mote.shape.mesh { mesh = "body" }'))
    local fx = owner('{ effect = "skin.lua", name = "a" }')
    fx:bind_mesh(
      "body",
      mote.mesh { positions = { { 0, 7, 0 }, { 1, 7, 0 }, { 0, 7, 1 } }, triangles = { { 1, 2, 3 } } }
    )
    world:restore(world:save())
    game:run(0.5)
    assert.near(7, world:instances()[1]:effect("a"):emitter(1):particles()[1].position.y, 1e-4)
  end)

  it("repeats with its owner's seed, and differs from its twin", function()
    game:write("spray.lua", Game.emitter("bursts = { { count = 1 } }, speed = 1, spread = 3"))
    local first = owner('{ effect = "spray.lua", name = "a" }, { effect = "spray.lua", name = "b" }', nil, { seed = 4 })
    local second = world:spawn(game.folder:path("owner.lua"), { seed = 4 })
    local third = world:spawn(game.folder:path("owner.lua"))
    game:run(0.1)
    local function velocity(fx, name)
      return fx:effect(name):emitter(1):particles()[1].velocity
    end
    assert.equal(velocity(first, "a"), velocity(second, "a"))
    assert.not_equal(velocity(first, "a"), velocity(first, "b"))
    assert.not_equal(velocity(first, "a"), velocity(third, "a"))
  end)

  it("sends its events to its owner too", function()
    game:write("pop.lua", Game.emitter('bursts = { { count = 1 } }, lifetime = 0.1, on_death = { event = "pop" }'))
    local fx = owner('{ effect = "pop.lua", name = "a" }', "on_event = function(fx, _, e) fx.state.from = e.fx end")
    local heard = 0
    fx:on("pop", function()
      heard = heard + 1
    end)
    game:run(0.5)
    assert.equal(1, heard)
    assert.equal(fx:effect("a"), fx.state.from)
  end)

  it("is loaded by a preload that does not wait, and is drawn in the same order", function()
    game:write("red.lua", Game.emitter(Game.SQUARE .. 'color = "#ff0000"'))
    local path = game:write("owner.lua", Game.effect('effects = { { effect = "red.lua" } }'))
    world:preload(path, { wait = false })
    game:spawn("green.lua", Game.emitter(Game.SQUARE .. 'color = "#00ff00"'))
    while world:loading() > 0 do
      world:update(0)
    end
    os.remove(game.folder:path("red.lua"))
    world:spawn(path)
    game:run(0.1)
    assert.same({ 3, { 0, 255, 0 } }, { world:stats().instances, game:middle() })
  end)

  it("is unloaded with its owner, if neither has a file", function()
    local function nest(effect)
      return mote.effect { effects = { { effect = effect }, { effect = effect } } }
    end
    local fx = world:spawn(nest(nest(mote.effect { emitters = { { rate = 1 } } })))
    assert.equal(7, world:stats().instances)
    fx:destroy()
    assert.same({}, world._assets)
  end)

  describe("from fx:spawn", function()
    it("is beside the hook's file, follows its owner, and ends when it finishes", function()
      game:write(
        "parts/gun.lua",
        Game.effect('on_start = function(fx) fx:spawn("shot.lua", { name = "a", position = { 0, 1, 0 } }) end')
      )
      local fx = world:spawn(game.folder:path("parts/gun.lua"))
      fx:set_position { 5, 0, 0 }
      game:run(0.5)
      assert.same({ mote.vec3(5, 1, 0), false }, { fx:effect("a"):position(), fx:finished() })
      game:run(1)
      assert.same({ {}, true }, { fx:effects(), fx:finished() })
    end)

    it("plays an entry that is not active, in the world, before a `once` owner ends", function()
      local fx = owner(
        '{ effect = "parts/shot.lua", name = "hit", active = false, delay = 0.2 }',
        [[emitters = { { bursts = { { count = 1 } }, lifetime = 0.5, velocity = { 0, 4, 0 }, on_death = { event = "hit" } } },
          on_event = function(fx, _, e) fx:spawn("hit", { position = e.position, space = "world" }) end,
          on_finish = function(fx) fx.state.finishes = (fx.state.finishes or 0) + 1 end]],
        { once = true, position = { 7, 0, 0 } }
      )
      game:run(0.4)
      assert.is_nil(fx:effect("hit"))
      game:run(0.25)
      assert.equal(0, count(fx, "hit"))
      fx:set_position { 0, 0, 0 }
      game:run(0.5)
      assert.equal(3, count(fx, "hit"))
      particle_lists.assert_vector({ 7, 2, 0 }, fx:effect("hit"):position(), 1e-4)
      game:run(1)
      assert.same({ 0, 1 }, { world:stats().instances, fx.state.finishes })
    end)

    it("may follow a param and outlast its finish, but not a restart", function()
      local fx = owner("", "params = { power = 2 }")
      local kept =
        fx:spawn(game.folder:path("parts/stream.lua"), { once = false, params = { heat = mote.param("power") } })
      fx:set("power", 0)
      kept:stop()
      game:run(0.2)
      assert.same({ 0, true }, { kept:get("heat"), kept:finished() })
      fx:restart()
      assert.same({}, fx:effects())
    end)
  end)
end)
