local Game = require("spec.support.game")
local Modded = require("spec.support.modded")
local mote = require("mote")

describe("a running mod", function()
  local game
  before_each(function()
    game = Modded.new()
  end)

  it("has globals and a library of its own", function()
    game:on_load("a", "_G.shared, string.upper, math.pi = 1, nil, 3; getmetatable(mote.vec3()).__add = nil")
    game:on_load("b", 'say(mod, { _G.shared or false, ("x"):upper(), math.pi, mote.vec3(1) + mote.vec3(2) })')
    game:load_all()
    assert.same({ { false, "X", math.pi, mote.vec3(3) } }, game.heard)
    assert.equal("mote.vec3", getmetatable(game.heard[1][4]).__name)
  end)

  it("hears signals as copies, and answers with its name", function()
    game:mod("a", 'on_signal = function(mod, name, data) data.list[1] = "spoilt"; mod:send(name, data) end')
    game:mod("b", "on_signal = function(mod, _, data) say(mod, { data.list[1], data.at.y, data.itself == data }) end")
    game:load_all()
    local data, answers = { list = { "whole" }, at = mote.vec3(1, 2, 3) }, {}
    data.itself = data
    game.world:on("crash", function(answer, name)
      answers[#answers + 1] = { answer.list[1], name }
    end)
    game.world:signal("crash", data)
    assert.same({ { { "spoilt", "a" } }, { { "whole", 2, true } }, "whole" }, { answers, game.heard, data.list[1] })
  end)

  it("passes seeded random data there and back whole", function()
    math.randomseed(tonumber(os.getenv("MOTE_SEED")) or 1)
    local function random_value(depth)
      local plain = { true, false, math.random(0), math.random(), "", "a\0\255", math.huge, mote.color("#123456") }
      if depth == 0 or math.random(3) == 1 then return plain[math.random(#plain)] end
      local made = {}
      for index = 1, math.random(0, 5) do
        made[({ index, "key" .. index, index + 0.5, true })[math.random(4)]] = random_value(depth - 1)
      end
      return made
    end
    game:mod("echo", "on_signal = function(mod, _, data) say(mod, data.what) end")
    game:load_all()
    for round = 1, 200 do
      local value = random_value(4)
      game.world:signal("go", { what = value })
      assert.same(value, game.heard[round])
    end
  end)

  it("takes data of any depth", function()
    local chain = {}
    for _ = 1, 20000 do
      chain = { chain }
    end
    game:mod("a", "on_signal = function(mod, _, t) local n = 0; while t[1] do t, n = t[1], n + 1 end; say(mod, n) end")
    game:load_all()
    game.world:signal("go", chain)
    assert.same({ 20000 }, game.heard)
  end)

  it("runs on_update and tasks on the world's time", function()
    game:on_load(
      "a",
      "mod.state.time = 0; mod:task(function(owner, n) mote.wait(0.5); say(owner, { n, mod.state.time }) end, 7)",
      "on_update = function(mod, dt) mod.state.time = mod.state.time + dt end,"
    )
    game:load_all()
    game:run(1, 8)
    assert.same({ { 7, 0.5 } }, game.heard)
  end)

  it("has the whole effect language", function()
    game:write("mods/a/lib/forces.lua", "return { lift = function(p, dt) p.velocity.y = p.velocity.y + 2 * dt end }")
    game:write(
      "mods/a/effects/rocket.lua",
      Game.script([[local forces, Base = require "lib.forces", { __index = { size = 3 } }
        local SETTINGS, TINT = setmetatable({}, Base), mote.color "#ff8000"
        local ramp = mote.field { resolution = { 2, 2 }, fill = function(x) return 10 * x end }
        return mote.effect {
          emitters = {
            { name = "shell", bursts = { { count = 1 } }, lifetime = 0.45, shape = mote.shape.point,
              attributes = { a = 0 }, update = forces.lift, on_death = { emit = "stars", count = 6, event = "bang" },
              init = function(p) p.a = SETTINGS.size + TINT.r + ramp:sample(0.5, 0) + mote.math.length(mote.vec2(3, 4)) end },
            { name = "stars", lifetime = mote.range(50, 60), size_over_life = mote.curve { 1, 0 } },
          },
          on_start = function(fx)
            fx.state.bangs = 0
            fx:on("bang", function(e) e.fx.state.bangs = e.fx.state.bangs + 1 end)
          end,
          on_event = function(fx, name, e) fx.state.height = e.position.y end,
          on_update = function(fx) if fx.state.bangs == 1 then fx:emitter("stars"):emit(100); fx.state.bangs = 2 end end,
        }]])
    )
    game:mod("a")
    game:load_all()
    local fx = game.world:spawn("a:rocket")
    game:run(0.25, 20)
    local shell = fx:emitter("shell"):particles()[1]
    assert.near(3 + 1 + 5 + 5, shell.a, 1e-4)
    assert.near(0.5, shell.velocity.y, 1e-4)
    game:run(0.75, 20)
    game:assert_on("a")
    assert.equal(106, fx:emitter("stars"):count())
  end)

  it("keeps an instance's state through collections, and lets it go with the instance", function()
    game:write(
      "mods/a/effects/heavy.lua",
      Game.effect([[on_start = function(fx) fx.state.load = ("x"):rep(100000) end,
        on_update = function(fx) collectgarbage(); assert(#fx.state.load == 100000) end]])
    )
    game:mod("a")
    game:load_all { time = 5, memory = 2 << 20 }
    game.world:spawn("a:heavy")
    collectgarbage("stop")
    finally(function()
      collectgarbage("restart")
    end)
    for _ = 1, 100 do
      local fx = game.world:spawn("a:heavy")
      game:run(1 / 60)
      fx:destroy()
    end
    game:assert_on("a")
  end)

  it("follows the game's nodes, and cannot move or end what is the game's", function()
    local car = game.world:node { name = "car", position = { 5, 0, 0 } }
    game.world:spawn("base:fire", { name = "fire" })
    game:on_load(
      "a",
      [[local car, fire = mod.world:find "car", mod.world:find "fire"
      say(mod, mod.world:spawn("base:fire", { node = car }):position().x)
      for _, call in ipairs {
        function() car:set_position { 0, 0, 0 } end,
        function() fire:destroy() end,
        function() fire:emitter(1):emit(1) end,
        function() mod.world:set_gravity { 0, 1, 0 } end,
        function() mod.world:capture() end,
        function() car.world_position(fire) end,
      } do say(mod, select(2, pcall(call)):match ":%d+: (.*)") end
      say(mod, mod.world._core or fire._behaviour or false)]]
    )
    game:load_all()
    assert.same({
      5,
      "set_position: this node is not the mod's, so the mod can only look at it",
      "destroy: this instance is not the mod's, so the mod can only look at it",
      "emit: this emitter is not the mod's, so the mod can only look at it",
      "a mod cannot call world:set_gravity",
      "a mod cannot call world:capture",
      "call world_position with a colon, as in node:world_position(...)",
      false,
    }, game.heard)
    assert.equal(5, car:world_position().x)
  end)

  local MAKES_ALL = [[local world = mod.world
    world:spawn("a:mist", { node = world:node { name = "made" } })
    world:spawn("base:fire")
    world:spawn(mote.effect { emitters = { { rate = 5 } } })
    world:add_force(mote.force.gravity { 0, 1, 0 }, { name = "made" })
    world:light { kind = "point", name = "made" }
    world:on("ping", function() say(mod, "pong") end)
    mod:task(function() while true do mote.wait(); say(mod, "tick") end end)]]

  for how, fields in pairs {
    ["is unloaded"] = "",
    ["fails in a hook"] = 'if name == "end" then error("no") end',
  } do
    it("frees all that it made when it " .. how, function()
      game:write("mods/a/effects/mist.lua", Game.emitter("rate = 100"))
      game:mod("a", ('on_signal = function(mod, name) %s\nif name == "go" then %s end end'):format(fields, MAKES_ALL))
      local own = game.world:spawn("base:fire")
      game:load_all()
      local from_mod = game.world:spawn("a:mist")
      game.world:signal("go")
      game:run(0.1)
      assert.equal(5, #game.world:instances())
      game.world:signal("end")
      if fields == "" then game.world:unload_mod("a") end
      game.heard = {}
      game:run(0.1)
      assert.same({ {}, 1 }, { game.heard, game.world:stats().instances })
      assert.is_nil(game.world:find("made"))
      assert.is_false(own:finished())
      assert.matches("destroyed", select(2, pcall(from_mod.time, from_mod)))
      assert.matches('the mod "a" is off', select(2, pcall(game.world.spawn, game.world, "a:mist")))
    end)
  end

  it("leaves no memory behind, however often it is loaded", function()
    game:write("mods/a/effects/mist.lua", Game.emitter("rate = 100, update = function(p) p.angle = 1 end"))
    game:on_load("a", MAKES_ALL .. '; mod:patch("base:fire", function(def) def:emitter(1).rate = 20 end)')
    game:load_all()
    local function level_after(rounds)
      for _ = 1, rounds do
        game.world:load_mod("a")
        game:run(2 / 60)
        game.world:unload_mod("a")
        game.heard = {}
      end
      game:run(5)
      collectgarbage()
      collectgarbage()
      return collectgarbage("count"), game.world:stats()
    end
    local memory, before = level_after(20)
    local later_memory, after = level_after(40)
    assert.same({ before.gpu_bytes, before.gl_objects }, { after.gpu_bytes, after.gl_objects })
    assert.is_true(later_memory - memory < 100)
  end)

  for where, body in pairs {
    ["a task"] = "mod:task(function() mote.wait(0.1)\nerror({}) -- here\nend)",
    ["a listener"] = 'mod.world:on("said", function()\nerror("no") -- here\nend); say(mod, 1)',
    ["a wrong call"] = 'mod:task(function() mote.wait()\nmod.world:node { position = "far" } -- here\nend)',
    ["a patched hook"] = [[mod:patch("base:fire", function(def) def.on_update = function()
      error("no") -- here
      end end)]],
  } do
    it("is turned off at the line of an error in " .. where, function()
      game:on_load("bad", body)
      local fx = game.world:spawn("base:fire")
      game:load()
      assert.equal(10, game:rate_of(fx))
      game:assert_off("bad", "")
      assert.equal(1, #game.announced)
    end)
  end

  it("may be unloaded, or its world destroyed, from within its own call", function()
    game:write("base/trap.lua", Game.effect("on_start = function(fx) TRAP(fx.world) end"))
    game:mod("a", 'on_signal = function(mod) mod.world:spawn("base:trap"); say(mod, "after") end')
    game:load_all()
    finally(function()
      rawset(_G, "TRAP", nil)
    end)
    rawset(_G, "TRAP", function(world)
      world:unload_mod("a")
    end)
    game.world:signal("go")
    assert.same({ {}, {}, false }, { game.heard, game.world:instances(), game:entry("a").enabled })
    game.world:load_mod("a")
    rawset(_G, "TRAP", game.world.destroy)
    game.world:signal("go")
    assert.same({ {}, {} }, { game.heard, game.announced })
  end)
end)
