local Game = require("spec.support.game")
local mote = require("mote")
local test_worlds = require("spec.support.test_worlds")

local function near(expected, actual)
  assert.near(0, mote.math.length(mote.vec3(expected) - actual), 2e-3)
end

local function record(source, name, into)
  into = into or {}
  source:on(name, function(e)
    into[#into + 1] = e
  end)
  return into
end

local function ids_of(events)
  local ids = {}
  for index, e in ipairs(events) do
    ids[index] = e.id
  end
  return ids
end

local BORN = { lifetime = 10, on_birth = { event = "born" } }

describe("events", function()
  it("arrive two updates after they are sent, however long those are", function()
    for _, dt in ipairs { 1 / 144, 0.25 } do
      local world, emitter, fx = test_worlds.spawn(BORN)
      local heard, counts = record(fx, "born"), {}
      emitter:emit(3)
      for update = 1, 4 do
        world:update(dt)
        counts[update] = #heard
      end
      assert.same({ 0, 0, 3, 3 }, counts)
    end
  end)

  it("tell of a collision's place, velocity and normal, 2,000 km out", function()
    local world, _, fx = test_worlds.spawn({
      bursts = { { count = 1 } },
      velocity = { 3, -4, 0 },
      colliders = { mote.collider.plane { position = { 0, -1, 0 }, normal = { 0, 1, 0 }, kill = true } },
      on_collide = { event = "hit" },
      on_death = { event = "gone" },
    }, { position = { 2e6, 0, 0 } })
    local heard = record(world, "gone", record(world, "hit"))
    test_worlds.run(world, 0.5)
    assert.same({ "hit", "gone", 2 }, { heard[1].name, heard[2].name, #heard })
    for _, e in ipairs(heard) do
      near({ 0.75, -1, 0 }, e.position - mote.vec3(2e6, 0, 0))
      near({ 3, -4, 0 }, e.velocity)
      near({ 0, 1, 0 }, e.normal)
      assert.same({ 0, 0, true }, { e.id, e.value, e.fx == fx })
    end
  end)

  it("carry the values of p:send, from init and from update", function()
    local world, emitter, fx = test_worlds.spawn {
      init = function(p)
        p:send("count", p.id + 0.5)
      end,
      update = function(p)
        p:send("count", -p.id)
        p:kill()
      end,
    }
    local heard, values = record(fx, "count"), {}
    emitter:emit(2)
    test_worlds.run(world, 0.1)
    for index, e in ipairs(heard) do
      values[index] = e.value
    end
    assert.same({ 0.5, 0, 1.5, -1 }, values)
  end)

  it("come in the order of births, through the hook, the instance and then the world", function()
    local world, calls = test_worlds.world(), {}
    local function note(who)
      return function(e)
        calls[#calls + 1] = who .. e.id
      end
    end
    world:on("born", note("world"))
    local fx = world:spawn(mote.effect {
      emitters = { BORN },
      on_event = function(own, name, e)
        note(own.state.who .. name)(e)
      end,
    })
    fx.state.who = "hook "
    fx:on("born", note("fx"))
    fx:on("other", note("wrong"))
    fx:emitter(1):emit(2)
    test_worlds.run(world, 0.1)
    assert.same({ "hook born0", "fx0", "world0", "hook born1", "fx1", "world1" }, calls)
  end)

  it("keep that order among thousands, from several instances", function()
    local world = test_worlds.world()
    local effect = mote.effect { emitters = { { lifetime = 0.1, on_death = { event = "gone", chance = 0.5 } } } }
    local first, second = world:spawn(effect), world:spawn(effect)
    local heard, own = record(world, "gone"), record(second, "gone")
    first:emitter(1):emit(5000)
    second:emitter(1):emit(5000)
    test_worlds.run(world, 0.2)
    assert.near(2500, #own, 150)
    assert.near(5000, #heard, 200)
    for index = 2, #heard do
      local e, before = heard[index], heard[index - 1]
      assert.is_true(e.fx == before.fx and e.id > before.id or index == #heard - #own + 1 and e.fx == second)
    end
  end)

  it("past 65,536 in an update, or 8 from one call, are dropped and counted", function()
    local world, emitter, fx = test_worlds.spawn(BORN)
    local count, last = 0, nil
    fx:on("born", function(e)
      count, last = count + 1, e.id
    end)
    emitter:emit(70000)
    test_worlds.run(world, 0.05)
    assert.same({ 65536, 65535, 70000 - 65536 }, { count, last, world:stats().dropped_events })

    world, emitter, fx = test_worlds.spawn {
      update = function(p)
        for index = 1, 11 do
          p:send("many", index)
        end
        p:kill()
      end,
    }
    local heard = record(fx, "many")
    emitter:emit(1)
    test_worlds.run(world, 0.05)
    assert.same({ 8, 8, 3 }, { #heard, heard[8].value, world:stats().dropped_events })
  end)

  it("stop for a listener that is cancelled, even by another in the same update", function()
    local world, emitter, fx = test_worlds.spawn(BORN)
    local heard, second = 0, nil
    fx:on("born", function(e)
      if e.id == 2 then second:cancel() end
    end)
    second = fx:on("born", function()
      heard = heard + 1
    end)
    emitter:emit(5)
    test_worlds.run(world, 0.1)
    second:cancel()
    assert.equal(2, heard)
  end)

  it("go on to the others when a listener fails or never returns", function()
    test_worlds.shorten_time_limit()
    local errors = {}
    local world = test_worlds.world {
      on_error = function(failure)
        errors[#errors + 1] = failure.message
      end,
    }
    local fx = world:spawn(mote.effect { emitters = { BORN } })
    fx:on("born", function()
      error("no good")
    end)
    local heard = record(fx, "born")
    world:on("born", function()
      repeat
      until false
    end)
    for _ = 1, 2 do
      fx:emitter(1):emit(3)
      test_worlds.run(world, 0.1)
    end
    assert.same({ 0, 1, 2, 3, 4, 5 }, ids_of(heard))
    assert.equal(2, #errors)
    assert.equal("no good", errors[1])
    assert.matches("ran too long", errors[2])
  end)

  it("go on after a lone listener's error, and stop for good if it is cancelled or never returns", function()
    test_worlds.shorten_time_limit()
    local function fail()
      error("no good")
    end
    local function cancel(listener)
      listener:cancel()
    end
    local function never_return()
      repeat
      until false
    end
    for ending, expected in pairs { [fail] = { 0, 1, 2, 3, 4, 5 }, [cancel] = { 0, 1 }, [never_return] = { 0, 1 } } do
      local world = test_worlds.world { on_error = function() end }
      local fx, ids, listener = world:spawn(mote.effect { emitters = { BORN } }), {}, nil
      listener = fx:on("born", function(e)
        ids[#ids + 1] = e.id
        if e.id % 3 == 1 then ending(listener) end
      end)
      for _ = 1, 2 do
        fx:emitter(1):emit(3)
        test_worlds.run(world, 0.1)
      end
      assert.same(expected, ids)
    end
  end)

  it("reach every listener, those behind one that never returns too", function()
    test_worlds.shorten_time_limit()
    local world = test_worlds.world { on_error = function() end }
    local fx, failing = world:spawn(mote.effect { emitters = { BORN } }), {}
    fx:on("born", function(e)
      failing[#failing + 1] = e.id
      error("no good")
    end)
    fx:on("born", function(e)
      repeat
      until e.id ~= 1
    end)
    local heard = record(world, "born")
    fx:emitter(1):emit(4)
    test_worlds.run(world, 0.1)
    assert.same({ { 0, 1, 2, 3 }, { 0, 1, 2, 3 } }, { failing, ids_of(heard) })
  end)

  it("let a listener destroy its instance, which the world's listeners outlast, or its world", function()
    for victim, expected in pairs { fx = { 1, 4 }, world = { 1, 0 } } do
      local world, emitter, fx = test_worlds.spawn(BORN)
      local calls = 0
      fx:on("born", function()
        calls = calls + 1
        local doomed = victim == "fx" and fx or world
        doomed:destroy()
      end)
      local heard = record(world, "born")
      emitter:emit(4)
      test_worlds.run(world, 0.05)
      assert.same(expected, { calls, #heard })
    end
  end)

  it("let a listener use an instance that has been destroyed, which answers with its last values", function()
    local world, seen = test_worlds.world(), {}
    local effect = mote.effect { params = { power = 1 }, emitters = { BORN } }
    local fx = world:spawn(effect, { position = { 4, 0, 0 }, params = { power = 7 } })
    world:on("born", function(e)
      seen[#seen + 1] = e.fx:position().x * e.fx:get("power")
      e.fx:emitter(1):emit(1)
      e.fx:destroy()
    end)
    fx:emitter(1):emit(3)
    test_worlds.run(world, 0.1)
    assert.same({ { 28, 28, 28 }, {} }, { seen, world:errors() })
    assert.is_false(pcall(fx.position, fx))
  end)

  for updates = 1, 2 do
    it(("are heard though their instance was destroyed %d updates after they were sent"):format(updates), function()
      local world, emitter, fx = test_worlds.spawn(BORN)
      local heard = record(world, "born")
      emitter:emit(3)
      test_worlds.run(world, updates / 60)
      fx:destroy()
      world:spawn(mote.effect { emitters = { BORN } })
      test_worlds.run(world, 0.1)
      assert.same({ 0, 1, 2 }, ids_of(heard))
      assert.equal(fx, heard[3].fx)
    end)
  end

  it("are all heard before a one-shot instance is destroyed", function()
    local world = test_worlds.world()
    local heard = record(world, "gone")
    local last = { bursts = { { count = 9 } }, lifetime = 0.1, on_death = { event = "gone" } }
    world:spawn(mote.effect { emitters = { last } }, { once = true })
    world:advance(1)
    assert.same({ 9, 0 }, { #heard, #world:instances() })
  end)

  it("are not sent by a prewarm or a seek, and those from before it still arrive", function()
    local world, emitter, fx = test_worlds.spawn(test_worlds.with(BORN, { rate = 1, prewarm = 5.5 }))
    local heard = record(fx, "born")
    emitter:emit(1)
    world:update(0.01)
    fx:seek(3)
    test_worlds.run(world, 0.1)
    assert.same({ 8, 1 }, { emitter:count(), #heard })
  end)

  it("cannot be changed", function()
    local world, emitter, fx = test_worlds.spawn(BORN)
    local heard = record(fx, "born")
    emitter:emit(1)
    test_worlds.run(world, 0.05)
    assert.error_matches(function()
      heard[1].value = 2
    end, "cannot be changed")
  end)

  it("in flight outlast a reload, which ends the listeners that on_start made", function()
    local game = Game.new()
    local SOURCE = [[return require("mote").effect {
      emitters = { { on_birth = { %s { event = "born" } } } },
      on_start = function(fx) fx:on("born", function() fx.state.score = (fx.state.score or 0) + %d end) end }]]
    local fx = game:spawn("score.lua", SOURCE:format("", 1))
    fx:emitter(1):emit(3)
    game.world:update(1 / 60)
    game:edit("score.lua", SOURCE:format('{ event = "another" },', 100))
    game:run(0.1)
    assert.equal(300, fx.state.score)
  end)
end)
