local Game = require("spec.support.game")
local Modded = require("spec.support.modded")
local mote = require("mote")

local STEADY = Game.emitter("rate = 10, lifetime = 100")

-- Each of its particles sends "gone" in the first update.
local function talker(fields)
  return Game.effect((fields or "") .. [[
    emitters = { { bursts = { { count = 5 } }, lifetime = 0.001, on_death = { event = "gone" } } }]])
end

describe("world:clear", function()
  local game, world

  before_each(function()
    game = Modded.new()
    world = game.world
  end)

  after_each(function()
    _G.seen = nil
  end)

  it("ends every instance, node, prop, light, force and collider", function()
    local node = world:node { name = "node" }
    local all = {
      node,
      world:node { name = "child", parent = node },
      game:spawn("steady.lua", STEADY, { name = "fx", node = node }),
      game:spawn("owner.lua", Game.effect('effects = { { effect = "steady.lua", delay = 5 } }'), { name = "owner" }),
      world:prop { name = "prop", shape = "box", node = node },
      world:light { name = "light", kind = "point" },
      world:add_force(mote.force.drag { amount = 1 }, { name = "force" }),
      world:add_collider(mote.collider.plane {}, { name = "collider" }),
    }
    world:clear()
    for _, object in ipairs(all) do
      assert.is_nil(world:find(object.name))
      assert.error_matches(function()
        object:destroy()
      end, "has been destroyed")
    end
    game:run(0.1)
    assert.same({ 0, 0, {} }, { world:stats().instances, world:stats().particles, world:instances() })
    assert.equal(10, game:rate_of(world:spawn(game.folder:path("steady.lua"))))
  end)

  it("ends instances' tasks and listeners with no on_finish, and leaves the game's listeners", function()
    _G.seen = {}
    game:spawn(
      "busy.lua",
      Game.effect([[
        on_start = function(fx) fx:task(function() mote.wait(0.05) seen.task = true end) end,
        on_update = function(fx) fx.world:on("gone", function() seen.listener = true end) end,
        on_finish = function() seen.finish = true end,
        emitters = { { bursts = { { count = 1 } }, lifetime = 0.05 } }]]),
      { once = true }
    )
    world:on("gone", function()
      _G.seen.game = true
    end)
    world:update(1 / 60)
    world:clear()
    game:spawn("talker.lua", talker())
    game:run(0.2)
    assert.same({ game = true }, _G.seen)
  end)

  it("drops the events that are on their way", function()
    local heard = 0
    world:on("gone", function()
      heard = heard + 1
    end)
    local early = game:spawn("talker.lua", talker())
    game:spawn("talker.lua", talker())
    world:update(1 / 60)
    early:destroy()
    world:clear()
    game:run(0.1)
    assert.equal(0, heard)
  end)

  for listeners = 1, 2 do
    it(("ends a delivery to %d listeners at the event whose listener calls it"):format(listeners), function()
      local heard = 0
      for _ = 1, listeners do
        world:on("gone", function(e)
          heard = heard + 1
          world:clear()
          assert.same(mote.vec3(0, 0, 0), e.fx:position())
        end)
      end
      game:spawn("talker.lua", talker())
      game:spawn("talker.lua", talker())
      game:run(0.1)
      assert.same({ listeners, {} }, { heard, world:errors() })
      heard = 0
      game:spawn("talker.lua", talker())
      game:run(0.1)
      assert.equal(listeners, heard)
    end)
  end

  it("drops the events that a snapshot's update had still to deliver", function()
    local heard, bytes, action = 0, nil, nil
    world:on("gone", function()
      heard, bytes = heard + 1, bytes or world:save()
      if action then action(world) end
    end)
    game:spawn("talker.lua", talker())
    game:run(0.1)
    local function heard_after_restore(at_once, in_listener)
      heard, action = 0, in_listener
      world:restore(bytes)
      if at_once then at_once(world) end
      game:run(0.1)
      return heard
    end
    assert.same(
      { 4, 0, 1 },
      { heard_after_restore(), heard_after_restore(world.clear), heard_after_restore(nil, world.clear) }
    )
  end)

  it("lets a scene change level from a task, and go on", function()
    game:write("steady.lua", STEADY)
    local scene = game:play(
      "scene.lua",
      Game.scene([[on_start = function(scene)
        scene:task(function()
          for level = 1, 3 do
            scene.world:clear()
            scene.world:spawn("steady.lua", { name = "level " .. level })
            mote.wait(0.1)
          end
        end)
      end, on_update = function(scene) scene.state.updates = (scene.state.updates or 0) + 1 end]])
    )
    game:run(0.5)
    assert.same({ {}, 1, "level 3" }, { world:errors(), #world:instances(), world:instances()[1].name })
    assert.equal(30, scene.state.updates)
  end)

  it("may be called by a hook of an instance that it ends", function()
    for _, hook in ipairs { "on_start", "on_update", "on_finish", "on_event" } do
      local limited = Game.new { max_unused_bytes = 0 }
      limited:spawn("steady.lua", STEADY)
      limited:spawn("ender.lua", talker(hook .. " = function(fx) fx.world:clear() end,"), { once = true })
      limited:run(0.2)
      assert.same(
        { {}, {}, {} },
        { limited.world:errors(), limited.world:instances(), limited.world:profile().effects }
      )
    end
  end)

  it("leaves what a reloaded on_start spawns after it", function()
    local scene = Game.script([[local fire = mote.effect { emitters = { { rate = RATE, lifetime = 99 } } }
      return mote.scene { on_start = function(scene) scene.world:clear() scene.world:spawn(fire) end }]])
    game:play("scene.lua", (scene:gsub("RATE", "10")))
    game:run(0.5)
    game:edit("scene.lua", (scene:gsub("RATE", "20")))
    game:run(0.5)
    assert.equal(1, #world:instances())
    assert.equal(10, world:instances()[1]:emitter(1):count())
  end)

  it("is taken back with the rest of a reload that fails", function()
    local fx = game:spawn("steady.lua", STEADY)
    game:play("scene.lua", Game.scene("on_start = function() end"))
    game:save("scene.lua", Game.scene('on_start = function(scene) scene.world:clear() error("no") end'))
    assert.same({ fx }, world:instances())
    game:edit("scene.lua", Game.scene("on_start = function(scene) scene.world:clear() end"))
    assert.same({}, world:instances())
  end)

  it("leaves what mods have made, which hear of a node's end as they asked", function()
    game:write(
      "base/lamp.lua",
      Game.effect([[effects = { { effect = "fire.lua" } },
      on_start = function(fx) fx.world:light { name = "glow", kind = "point" } end]])
    )
    world:node { name = "car", position = { 1, 2, 3 } }
    game:on_load(
      "extra",
      [[local car = mod.world:find "car"
      mod.world:node { name = "own" }
      mod.world:spawn("base:lamp", { name = "lamp" })
      mod.world:spawn("base:fire", { name = "stays", node = car })
      mod.world:spawn("base:fire", { name = "goes", node = car, on_node_end = "destroy" })]]
    )
    game:load_all()
    world:spawn("base:fire", { name = "game's" })
    world:clear()
    game:run(0.1)
    game:assert_on("extra")
    for name, is_there in pairs { own = true, lamp = true, glow = true, stays = true, goes = false, car = false } do
      assert.equal(is_there, world:find(name) ~= nil, name)
    end
    assert.same({ 2, 1 }, { #world:instances(), #world:find("lamp"):effects() })
    assert.same(mote.vec3(1, 2, 3), world:find("stays"):position())
  end)

  it("ends the game's instance of a mod's effect, and one that a mod has changed", function()
    game:write("mods/extra/effects/own.lua", STEADY)
    world:spawn("base:fire", { name = "fire" })
    game:on_load(
      "extra",
      'mod:patch("base:fire", function() end)',
      [[on_signal = function(mod) mod.world:find("fire"):set_position { 1, 0, 0 } end,]]
    )
    game:load_all()
    world:signal("move")
    assert.same(mote.vec3(1, 0, 0), world:find("fire"):position())
    world:spawn("extra:own")
    world:clear()
    assert.same({}, world:instances())
    world:unload_mod("extra")
    assert.same({}, world:errors())
  end)

  it("raises in a world that has been destroyed", function()
    world:destroy()
    assert.error_matches(function()
      world:clear()
    end, "this world has been destroyed")
  end)
end)
