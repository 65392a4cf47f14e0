local Game = require("spec.support.game")
local Modded = require("spec.support.modded")
local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")
local test_worlds = require("spec.support.test_worlds")

local PUFF = Game.emitter('bursts = { { count = 1 } }, lifetime = 0.5, on_birth = { event = "born" }')
local CAMP = Game.effect('effects = { { effect = "fire.lua" }, { effect = "fire.lua" } }')

describe("a nested effect", function()
  local game, world
  before_each(function()
    game = Modded.new()
    world = game.world
    game:write("base/puff.lua", PUFF)
    game:write("base/boom.lua", Game.effect('effects = { { effect = "puff.lua", name = "puff" } }'))
    game:write("base/flood.lua", Game.effect('params = { n = 1 }, emitters = { { rate = mote.param "n" } }'))
  end)

  describe("that a mod has destroyed", function()
    it("lets its `once` owner end", function()
      game:on_load("m", 'mod:patch("base:puff", function(def) def.on_update = function(fx) fx:destroy() end end)')
      game:load_all()
      world:spawn("base:boom", { once = true })
      game:run(1)
      assert.equal(0, world:stats().instances)
    end)

    it("is no longer found by mods", function()
      local boom = world:spawn("base:boom", { name = "boom" })
      game:mod(
        "m",
        [[on_load = function(mod) mod:patch("base:boom", function() end) end,
          on_signal = function(mod)
            local fx = mod.world:find("boom")
            fx:effect("puff"):destroy()
            say(mod, { #fx:effects(), fx:effect("puff") == nil })
          end]]
      )
      game:load_all()
      world:signal("go")
      assert.same({ { { 0, true } }, 1 }, { game.heard, #boom:effects() })
    end)
  end)

  it("goes back under its owner when a mod that moved it before a snapshot goes off", function()
    world:spawn("base:boom", { name = "boom" })
    game:mod(
      "m",
      [[on_load = function(mod) mod:patch("base:boom", function() end) end,
        on_signal = function(mod) mod.world:find("boom"):effect("puff"):set_position { 0, 5, 0 } end]]
    )
    game:load_all()
    world:signal("go")
    world:restore(world:save())
    world:unload_mod("m")
    world:find("boom"):set_position { 30, 0, 0 }
    assert.equal(mote.vec3(30, 0, 0), world:find("boom"):effect("puff"):position())
  end)

  for _, game_restarts in ipairs { false, true } do
    it("is as the game left it, after a mod's restart" .. (game_restarts and " and the game's own" or ""), function()
      local fx = world:spawn(game:write("base/camp.lua", CAMP), { name = "camp" })
      game:mod(
        "m",
        [[on_load = function(mod) mod:patch("base:camp", function() end) end,
          on_signal = function(mod) mod.world:find("camp"):restart() end]]
      )
      game:load_all()
      fx:stop()
      game:run(0.1)
      world:signal("go")
      assert.is_false(fx:finished())
      if game_restarts then fx:restart() end
      world:unload_mod("m")
      game:run(1)
      assert.equal(game_restarts and 10 or 0, fx:effects()[1]:emitter(1):count())
    end)
  end

  for how, body in pairs {
    ["an entry"] = 'mod.world:spawn("base:camp", { once = true })',
    ["fx:spawn"] = 'first = first or mod.world:spawn("base:fire", { once = true }); first:spawn("base:fire")',
  } do
    it("ends a mod's oldest other instance, if " .. how .. " passes its budget in an answer", function()
      game:write("base/camp.lua", CAMP)
      game:mod("m", "on_signal = function(mod) " .. body .. " end")
      game:load_all(test_worlds.with(Modded.AMPLE, { instances = 7 }))
      for _ = 1, 20 do
        world:signal("go")
      end
      game:assert_on("m")
      assert.near(6.5, world:stats().instances, 0.5)
    end)
  end

  for how, body in pairs {
    ["an entry"] = 'effects = { { effect = "flood.lua", params = { n = mote.param "n" } } }',
    ["fx:spawn"] = 'on_start = function(fx) fx:spawn("flood.lua", { params = { n = mote.param "n" } }) end',
  } do
    it("is charged to a mod that raises the default of a param that it follows by " .. how, function()
      game:write("base/river.lua", Game.effect("params = { n = 1 }, " .. body))
      world:spawn("base:river")
      game:on_load("greedy", 'mod:patch("base:river", function(def) def.params.n = 1e5 end)')
      game:on_load("modest", 'mod:patch("base:river", function(def) def.max_distance = 1000 end)')
      game:load(test_worlds.with(Modded.AMPLE, { particles = 2000 }))
      game:run(0.2)
      assert.matches("budget of 2000 particles", game:entry("greedy").error or "")
      game:assert_on("modest")
    end)
  end

  for _, is_restored in ipairs { false, true } do
    it("is heard by its owner after it has ended" .. (is_restored and ", in a restored world" or ""), function()
      local text = Game.effect([[effects = { { effect = "base:boom", name = "boom" } },
        on_event = function(fx, _, e) fx.state.heard = { e.fx.name, e.fx:owner() == fx } end]])
      local fx = game:spawn("top.lua", text, { name = "top" })
      world:update(0.01)
      fx:effect("boom"):destroy()
      if is_restored then world:restore(world:save()) end
      game:run(0.1)
      assert.same({ "puff", true }, world:find("top").state.heard)
    end)
  end

  it("is left where its owner was, if it is spawned in the world with no position", function()
    local text =
      Game.effect('effects = { { effect = "base:puff", name = "puff", active = false, position = { 1, 0 } } }')
    local fx = game:spawn("top.lua", text, { position = { 10, 0, 0 }, scale = 2 })
    local puff = fx:spawn("puff", { space = "world" })
    fx:set_position { 0, 0, 0 }
    game:run(0.1)
    particle_lists.assert_vector({ 12, 0, 0 }, puff:emitter(1):particles()[1].position)
  end)

  it("that is written in an entry is not changed by a variant of its owner, and nor is a mesh", function()
    local ring = mote.mesh.ring {}
    local inner = mote.effect { emitters = { { rate = 10, lifetime = 9 } } }
    local source = mote.effect { emitters = { { mesh = ring } }, effects = { { effect = inner } } }
    assert.error_matches(function()
      mote.variant(source, function(def)
        local emitter = def:effect(1).effect.emitters[1]
        emitter.rate, emitter.lifetime = 50, nil
      end)
    end, '"lifetime" cannot be set in a nested effect: put a mote.variant of it in its place', 1, true)
    assert.error_matches(function()
      mote.variant(source, function(def)
        def:emitter(1).mesh.outer = 3
      end)
    end, '"outer" cannot be set on a mote.mesh', 1, true)
    local fx = world:spawn(source)
    game:run(1)
    assert.same({ 10 }, { fx:effects()[1]:emitter(1):count(), ring.outer })
  end)

  it("never takes a node for its mesh, whatever name that is bound to", function()
    game:write("dust.lua", Game.emitter('rate = 60, shape = mote.shape.mesh { mesh = "body" }'))
    local fx = game:spawn("top.lua", Game.effect('effects = { { effect = "dust.lua", name = "dust" } }'))
    world:prop { mesh = mote.mesh.box }
    world:node()
    fx:bind("\0mesh body", world:node())
    game:run(0.1)
    assert.equal(0, fx:effect("dust"):emitter(1):count())
  end)

  it("is suggested for a name that no entry has", function()
    assert.error_matches(function()
      world:spawn("base:boom"):spawn("pufff")
    end, 'spawn: this effect has no entry "pufff" (did you mean "puff"?)', 1, true)
  end)

  it("has the node and the mesh that were bound before a reload that failed", function()
    game:write(
      "dust.lua",
      Game.emitter([[rate = 60, lifetime = 0.1, shape = mote.shape.mesh { mesh = "body" },
        init = function(p, env) p.position.z = env.nodes.home.z end]])
    )
    local function owner(place, ending)
      local body = [[effects = { { effect = "dust.lua", name = "dust" } }, on_start = function(fx)
        local x = %d
        fx:bind("home", fx.world:node { position = { 0, 0, x } })
        fx:bind_mesh("body", mote.mesh { positions = { { x, 0, 0 }, { x, 1, 0 }, { x, 0, 1 } }, triangles = { { 1, 2, 3 } } })
        %s end]]
      return Game.effect(body:format(place, ending))
    end
    local fx = game:spawn("top.lua", owner(5, ""))
    assert.equal(0, game:save("top.lua", owner(9, 'error("no")')))
    world:prop { mesh = mote.mesh.box }
    game:run(0.2)
    local position = fx:effect("dust"):emitter(1):particles()[1].position
    assert.same({ 5, 5 }, { position.x, position.z })
  end)
end)
