local Game = require("spec.support.game")
local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")
local program = require("spec.support.program")
local scratch = require("spec.support.scratch")
local test_worlds = require("spec.support.test_worlds")

local STREAM = 'name = "dust", rate = 100, lifetime = 10, velocity = { 1, 0, 0 }, '

describe("restore", function()
  local game, world

  before_each(function()
    game = Game.new()
    world = game.world
  end)

  it("opens the fixture of each format, and its particles go on by the laws of motion", function()
    for version = 1, 2 do
      local file <close> = assert(io.open(("spec/fixtures/snapshots/format-%d.snapshot"):format(version), "rb"))
      local bursts = {}
      world:on("burst", function(e)
        bursts[#bursts + 1] = e.id
      end)
      world:restore(file:read("a"))
      local fx = world:find("volley")
      assert.same({ 12, "b", true, 3 }, { fx.state.score, fx.state.log[2], fx.state.restored, fx:get("brood") })
      assert.equal(mote.vec3(1, 2, 3), fx.state.aim)
      assert.equal(world:find("deck"), fx.state.deck)
      assert.equal(mote.vec3(100, 1, 0), world:find("crate"):world_position())
      world:find("air"):set { amount = 0 }

      test_worlds.run(world, 1)
      local now, shells = 181 / 60, fx.state.shells:particles()
      assert.same({ 10, 60, 12 }, { #shells, fx:emitter("spark"):count(), fx:emitter("star"):count() })
      for _, p in ipairs(shells) do
        local age = now - (p.id + 1) / 10
        particle_lists.assert_vector({ 100 + age, 5 * age - 5 * age ^ 2, 3 }, p.position, 1e-3)
        assert.equal(2 * p.id, p.mark)
      end
      particle_lists.assert_vector({ 101, -2, 3 }, fx:emitter("spark"):particles()[1].position, 1e-2)
      assert.same({ 9, 10, 11, 12, 13, 14, 15, 16, 17, 18 }, bursts)
      if version > 1 then
        local timer = world:find("timer")
        assert.same({ 7, 128, 128 }, { timer.state.rounds, timer.state.heard.sum, timer:emitter(1):count() })
      end
    end
  end)

  it("replaces what the world held, whose handles are then dead, and keeps its listeners", function()
    local fx = game:spawn("a.lua", Game.emitter(STREAM .. 'on_birth = { event = "born" }'), { name = "a" })
    local heard, node = 0, world:node { name = "old" }
    world:on("born", function()
      heard = heard + 1
    end)
    game:run(0.1, 10)
    local saved = world:save()
    world:spawn(mote.effect { emitters = { { rate = 5 } } })
    world:prop { name = "late", shape = "box" }
    world:add_force(mote.force.gravity { 0, -1, 0 })
    world:restore(saved)
    assert.same({ 1, 10 }, { #world:instances(), world:find("a"):emitter(1):count() })
    assert.is_nil(world:find("late"))
    assert.error_matches(function()
      fx:time()
    end, "instance has been destroyed")
    assert.error_matches(function()
      node:world_position()
    end, "has been destroyed")
    game:run(0.2, 10)
    assert.same({ 10, 0 }, { heard, world:find("a"):emitter(1):particles()[1].velocity.y })
  end)

  it("brings back a state's cycles, depth and handles, and leaves out what cannot be saved", function()
    local fx = game:spawn("a.lua", Game.emitter(""), { name = "a" })
    local deep = { bottom = math.mininteger }
    for _ = 1, 5000 do
      deep = { deep }
    end
    local key = {}
    fx.state = { deep = deep, [key] = "a\0b", key = key, [2.5] = 1 / 0, whole = 3.0, fx = fx, world = world, f = print }
    fx.state.me, fx.state.tint, fx.state.task = fx.state, mote.color("#ff0000"), fx:task(mote.wait)
    fx.state.turn, fx.state.map = mote.rotation({ 0, 0, 1 }, math.pi), mote.field { resolution = { 2, 2 }, fill = 4 }
    world:restore(world:save())
    local state = world:find("a").state
    deep = state.deep
    for _ = 1, 5000 do
      deep = deep[1]
    end
    assert.same(
      { math.mininteger, "a\0b", 1 / 0, "float" },
      { deep.bottom, state[state.key], state[2.5], math.type(state.whole) }
    )
    assert.is_true(state.me == state and state.fx == world:find("a") and state.world == world)
    assert.same({ 1, 4 }, { state.tint.r, state.map:get(1, 1) })
    particle_lists.assert_vector({ -1, 0, 0 }, state.turn * mote.vec3(1, 0, 0), 1e-6)
    assert.is_nil(state.f or state.task)
  end)

  it("keeps what on_start made, and does not run that again", function()
    game:write("puff.lua", Game.emitter(STREAM))
    local START = [[emitters = { { lifetime = 9 } }, on_start = function(fx)
      fx.state.starts = (fx.state.starts or 0) + 1
      fx.state.puff = fx.world:spawn("puff.lua")
      fx:emitter(1):emit(3)
    end,]]
    game:spawn("plain.lua", Game.effect(START), { name = "plain" })
    game:spawn("keeps.lua", Game.effect(START .. "on_reload = function() end"), { name = "keeps" })
    game:run(0.5)
    world:restore(world:save())
    game:run(0.1)
    for _, name in ipairs { "plain", "keeps" } do
      local fx = world:find(name)
      assert.same({ 1, 60, 3 }, { fx.state.starts, fx.state.puff:emitter(1):count(), fx:emitter(1):count() })
    end
    assert.equal(4, #world:instances())
    world:find("keeps"):destroy()
    assert.equal(2, #world:instances())
  end)

  it("finds a file by its mount's name, wherever that folder now is", function()
    game:write("old/fx/fire.lua", Game.emitter(STREAM))
    world:mount("base", game.folder:path("old/fx"))
    world:spawn("base:fire")
    game:run(0.5)
    local saved = world:save()
    game:write("new/fire.lua", Game.emitter('name = "dust", lifetime = 10'))
    world = test_worlds.world()
    world:mount("base", game.folder:path("new"))
    world:restore(saved)
    test_worlds.run(world, 0.5)
    assert.equal(50, world:instances()[1]:emitter(1):count())
  end)

  it("gives a scene its saved state, from one of its own hooks", function()
    game:write("puff.lua", Game.emitter(STREAM))
    local scene = game:play(
      "scene.lua",
      Game.script([[local saved
      return mote.scene {
        on_start = function(scene) scene.state = { puff = scene.world:spawn("puff.lua"), frames = 0 } end,
        on_reload = function() end,
        on_update = function(scene)
          scene.state.frames = scene.state.frames + 1
          if scene:key_down("l") then scene.world:restore(saved) end
        end,
        on_key = function(scene, key) if key == "s" then saved = scene.world:save() end end,
      }]])
    )
    game:run(0.5, 10)
    scene:send_key("s", true)
    game:run(1, 10)
    scene:send_key("l", true)
    game:run(0.1, 10)
    assert.same({}, world:errors())
    assert.same({ 5, 60 }, { scene.state.frames, scene.state.puff:emitter(1):count() })
    scene:destroy()
    assert.same({}, world:instances())
  end)

  it("brings back the effects that are written inside a scene, in a world that is not playing it too", function()
    local text =
      [[local EMITTER = { rate = 100, lifetime = mote.range(9, 10), forces = { mote.force.drag { amount = 0 } } }
      local first = mote.effect { emitters = { EMITTER } }
      return mote.scene { on_start = function(scene)
        local pace = 3
        scene.world:spawn(first, { name = "first" })
        scene.world:spawn(mote.effect { emitters = { { rate = 50, lifetime = 9, update = function(p) p.velocity.x = pace end } },
          on_update = function(fx) fx.state.pace = pace end }, { name = "second" })
      end }]]
    game:play("scene.lua", Game.script(text))
    game:run(0.5)
    local saved = world:save()
    for _, target in ipairs { world, test_worlds.world() } do
      target:restore(saved)
      target:restore(target:save())
      test_worlds.run(target, 0.5)
      local second = target:find("second")
      assert.same({ 100, 50 }, { target:find("first"):emitter(1):count(), second:emitter(1):count() })
      assert.same({ 3, 3, {} }, { second.state.pace, second:emitter(1):particles()[49].velocity.x, target:errors() })
    end
  end)

  it("brings back what was written in a script's field, and takes back what has been since", function()
    local text = [[local map = mote.field { resolution = { 300, 2 }, fill = %d }
      return mote.effect { on_update = function(fx)
        if fx.state.edit then map:set(table.unpack(fx.state.edit)) end
        fx.state.edit, fx.state.cells = nil, { map:get(0, 0), map:get(299, 1), map:get(5, 0) }
      end }]]
    local function cells(target, edit)
      target:find("a").state.edit = edit
      target:update(0)
      return target:find("a").state.cells
    end
    game:spawn("a.lua", Game.script(text:format(1)), { name = "a" })
    cells(world, { 299, 1, 7 })
    local saved, other = world:save(), test_worlds.world()
    assert.same({ 8, 7, 1 }, cells(world, { 0, 0, 8 }))
    for _, target in ipairs { world, other } do
      target:restore(saved)
      assert.same({ 1, 7, 1 }, cells(target))
    end
    game:edit("a.lua", Game.script(text:format(2)))
    assert.same({ 2, 7, 2 }, cells(world))
  end)

  it("leaves alone the game's own tables, though a script holds them", function()
    _G.score_board = { player = { points = 1 } }
    finally(function()
      _G.score_board = nil
    end)
    local text = [[local player = score_board.player
      return mote.effect { on_update = function() player.points = player.points + 1 end }]]
    game:spawn("a.lua", Game.script(text))
    local saved = world:save()
    game:run(0.5, 10)
    world:restore(saved)
    game:run(0.5, 10)
    assert.equal(11, _G.score_board.player.points)
  end)

  it("carries particles into an effect that has changed since, as a reload does", function()
    local function effect(params, first, second)
      return Game.effect(("params = { %s }, emitters = { { %s }, { %s } }"):format(params, first, second))
    end
    local old =
      effect("gone = 1, kept = 1", STREAM .. "attributes = { heat = mote.range(1, 2) }", 'name = "old", rate = 9')
    local fx = game:spawn("a.lua", old, { name = "a", params = { gone = 5, kept = 6 } })
    game:run(1)
    local before, saved = fx:emitter("dust"):particles(), world:save()
    game:write(
      "a.lua",
      effect("kept = 2, new = 3", 'name = "new", rate = 10', STREAM .. "attributes = { aim = { 1, 2, 3 }, heat = 0 }")
    )
    world = test_worlds.world()
    world:restore(saved)
    fx = world:find("a")
    for _, p in ipairs(before) do
      p.aim = mote.vec3(1, 2, 3)
    end
    assert.same(before, fx:emitter("dust"):particles())
    test_worlds.run(world, 0.55)
    assert.same(
      { 6, 3, 5, 155 },
      { fx:get("kept"), fx:get("new"), fx:emitter("new"):count(), fx:emitter("dust"):count() }
    )
  end)

  it("replays an emitter that has become stateless, or ceased to be", function()
    for _, order in ipairs { { "", "stateless = true" }, { "stateless = true", "" } } do
      game = Game.new()
      game:spawn("a.lua", Game.emitter(STREAM .. order[1]), { name = "a" })
      game:run(1)
      local saved = game.world:save()
      game:edit("a.lua", Game.emitter(STREAM .. order[2]))
      game.world:restore(saved)
      game:run(0.5)
      assert.equal(150, game.world:find("a"):emitter(1):count())
    end
  end)

  it("keeps to the last good version of an effect whose file is broken, which a later save replaces", function()
    game:spawn("a.lua", Game.emitter(STREAM), { name = "a" })
    game:run(1)
    game:save("a.lua", "return {{")
    world:restore(world:save())
    game:edit("a.lua", Game.emitter('name = "dust", lifetime = 10'))
    game:run(1)
    assert.equal(100, world:find("a"):emitter(1):count())
  end)

  it("compiles nothing, and leaves a script's field its own, in the world that saved", function()
    local heights = mote.field { resolution = { 2, 2 }, fill = 0 }
    world:add_collider(
      mote.collider.heightmap { field = heights, size = { 9, 1, 9 }, position = { 0, -2, 0 }, stick = true }
    )
    game:spawn(
      "a.lua",
      Game.emitter("bursts = { { count = 1 } }, lifetime = 9, velocity = { 0, -4, 0 }"),
      { name = "a" }
    )
    game:run(0.1)
    local before = world:stats()
    world:restore(world:save())
    for cell = 0, 3 do
      heights:set(cell % 2, cell // 2, 1)
    end
    game:run(1)
    local after = world:stats()
    assert.near(-1, world:find("a"):emitter(1):particles()[1].position.y, 0.01)
    assert.equal(before.shader_compiles, after.shader_compiles)
  end)

  it("finds the files of a game that has been moved", function()
    local first, second = scratch.folder(), scratch.folder()
    for _, folder in ipairs { first, second } do
      folder:write("effects/a.lua", Game.emitter(STREAM))
      folder:write("cube.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    end
    first:write(
      "main.lua",
      Game.script(
        [[local world = mote.world()
      world:spawn("effects/a.lua"); world:prop { file = "cube.obj", name = "p" }; world:advance(1); io.write(world:save())]]
      )
    )
    second:write("saved", program.run(first, { "script", first:path("main.lua") }).out)
    os.remove(first:path("effects/a.lua"))
    os.remove(first:path("cube.obj"))
    second:write(
      "main.lua",
      Game.script(
        [[local world = mote.world()
      world:restore(io.open("saved", "rb"):read("a")); print(world:instances()[1]:emitter(1):count(), world:find("p").name)]]
      )
    )
    assert.same({ status = 0, out = "100\tp\n", err = "" }, program.run(second, { "script", second:path("main.lua") }))
  end)

  it("still finishes an instance that was saved in the update that it finished in", function()
    local FLASH =
      "emitters = { { bursts = { { count = 1 } }, lifetime = 0.15 } }, on_reload = function(fx, why) fx.state.why = why end, "
    local text = Game.effect(FLASH .. "on_finish = function(fx) fx.state.ends = (fx.state.ends or 0) + 1 end")
    game:spawn("flash.lua", text, { once = true })
    local fx, saved = game:spawn("flash.lua", text, { name = "kept" }), nil
    fx:task(function()
      while not fx:finished() do
        mote.wait()
      end
      saved = world:save()
    end)
    game:run(1, 10)
    world:restore(saved)
    game:run(1, 10)
    assert.same({ 1, { ends = 1, why = "restore" } }, { #world:instances(), world:find("kept").state })
  end)

  it("ends a one-shot that was saved in its own on_finish", function()
    local text = [[emitters = { { bursts = { { count = 1 } }, lifetime = 0.1 } },
      on_finish = function(fx) fx.state.saved = fx.world:save() end]]
    local fx = game:spawn("flash.lua", Game.effect(text), { once = true })
    game:run(0.5)
    world:restore(fx.state.saved)
    assert.equal(1, #world:instances())
    world:update(0)
    assert.same({}, world:instances())
  end)

  it("goes on with the other instances' on_update, if one of them saved", function()
    local text = [[on_update = function(fx)
      fx.state.calls = (fx.state.calls or 0) + 1
      if fx.state.saves and fx.state.calls == 3 then fx.state.saves, fx.state.saved = nil, fx.world:save() end
    end]]
    local path, all = game:write("a.lua", Game.effect(text)), {}
    for index = 1, 3 do
      all[index] = world:spawn(path)
    end
    all[2].state.saves = true
    game:run(0.3, 10)
    world:restore(all[2].state.saved)
    world:instances()[2].state.saves = nil
    game:run(0.3, 10)
    for _, fx in ipairs(world:instances()) do
      assert.same({ 5, 5 }, { fx.state.calls, math.floor(fx:time() * 10 + 0.5) })
    end
  end)

  it("keeps two fields with the same cells apart", function()
    local fx = game:spawn("a.lua", Game.emitter(""), { name = "a" })
    for _, name in ipairs { "spare", "first", "second" } do
      fx.state[name] = mote.field { resolution = { 2, 2 } }
      if name ~= "spare" then world:add_collider(mote.collider.heightmap { field = fx.state[name] }) end
    end
    world:restore(world:save())
    local state = world:find("a").state
    state.first:set(0, 0, 1)
    state.spare:set(0, 0, 2)
    assert.same({ 1, 0, 2 }, { state.first:get(0, 0), state.second:get(0, 0), state.spare:get(0, 0) })
  end)

  it("leaks no GPU memory", function()
    game:spawn("a.lua", Game.emitter(STREAM .. 'capacity = 900, on_birth = { emit = "dust", event = "born" }'))
    game:run(0.5)
    local saved, held = world:save(), {}
    for round = 1, 12 do
      world:restore(saved)
      game:run(0.1)
      held[round] = { world:stats().gpu_bytes, world:stats().gl_objects }
    end
    assert.same(held[4], held[12])
  end)
end)
