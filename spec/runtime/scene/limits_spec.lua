local Game = require("spec.support.game")
local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")
local test_worlds = require("spec.support.test_worlds")

local function dropped(world)
  world:sync()
  return world:stats().dropped
end

describe("capacity", function()
  it("overflow corrupts: never", function()
    local world = test_worlds.world()
    local full, beside =
      particle_lists.burst(150, { capacity = 100, speed = 1 }), particle_lists.burst(70, { speed = 2 })
    local fx = world:spawn(mote.effect { emitters = { beside, full, beside } })
    test_worlds.run(world, 1)
    assert.equal(50, dropped(world))
    for index, count in ipairs { 70, 100, 70 } do
      local particles = fx:emitter(index):particles()
      assert.same({ count, count }, { #particles, fx:emitter(index):count() })
      for number, p in ipairs(particles) do
        assert.equal(number - 1, p.id)
        particle_lists.assert_vector({ 0, index == 2 and 1 or 2, 0 }, p.position)
      end
    end
  end)

  it("overflow corrupts: nor at a page's edge, with each instance held to its own", function()
    local world = test_worlds.world()
    local effect =
      mote.effect { params = { most = 1 }, emitters = { particle_lists.burst(0, { capacity = mote.param "most" }) } }
    local emitters, asked, kept = {}, 0, 0
    for _, most in ipairs { 0, 1, 63, 64, 65, 128, 257 } do
      emitters[most] = world:spawn(effect, { params = { most = most } }):emitter(1)
    end
    for _ = 1, 4 do
      for _, emitter in pairs(emitters) do
        emitter:emit(40)
        emitter:emit(30)
        asked = asked + 70
      end
      world:update(1 / 60)
    end
    for most, emitter in pairs(emitters) do
      assert.same({ most, most }, { emitter:count(), #emitter:particles() })
      kept = kept + most
    end
    assert.equal(asked - kept, dropped(world))
  end)

  it("drops the new and keeps the old", function()
    local world, emitter = test_worlds.spawn { rate = 10, lifetime = 9, capacity = 3 }
    test_worlds.run(world, 1)
    particle_lists.assert_births({ 0.1, 0.2, 0.3 }, emitter, 1)
    assert.equal(7, dropped(world))
  end)

  it("admits births again as the old die, in short updates or one long advance", function()
    local world, emitter, fx = test_worlds.spawn { rate = 10, lifetime = 0.45, capacity = 2 }
    test_worlds.run(world, 1.3)
    particle_lists.assert_births({ 1.1, 1.2 }, emitter, 1.3)
    assert.equal(7, dropped(world))
    fx:restart()
    world:advance(1.3)
    particle_lists.assert_births({ 1.1, 1.2 }, emitter, 1.3)
  end)

  it("drops nothing when it is just enough", function()
    local world, emitter = test_worlds.spawn { rate = 1000, lifetime = 0.1, capacity = 100 }
    test_worlds.run(world, 1, 50)
    assert.same({ 100, 0 }, { emitter:count(), dropped(world) })
  end)

  it("drops nothing when lives are shorter than a frame and few are alive at once", function()
    local world, emitter = test_worlds.spawn { rate = 3000, lifetime = mote.range(0.001, 0.01), capacity = 40 }
    test_worlds.run(world, 0.5, 30)
    assert.is_true(emitter:count() > 0)
    assert.equal(0, dropped(world))
  end)

  -- Each gives 100 alive, and makes the births of a step come before its deaths, unless they are held back.
  local FLOOR = { position = { 0, 1, 0 }, normal = { 0, -1, 0 }, kill = true }
  for name, case in pairs {
    ["a world's force"] = { lifetime = 0.1, force = mote.force.drag { amount = 0 } },
    ["a collider that kills"] = { lifetime = 9, colliders = { mote.collider.plane(FLOOR) } },
    ["events"] = { lifetime = 0.1, on_birth = { event = "born" } },
    ["code and events"] = {
      lifetime = 0.1,
      on_birth = { event = "born" },
      update = function(p, dt)
        p.size = p.size + dt
      end,
    },
  } do
    for _, hertz in ipairs { 30, 144 } do
      it(("drops nothing that fits, with %s, at %d Hz"):format(name, hertz), function()
        local fields = test_worlds.with(case, { rate = 1000, speed = 10, capacity = 102 })
        fields.force = nil
        local world, emitter = test_worlds.spawn(fields)
        local heard = 0
        if case.force then world:add_force(case.force) end
        world:on("born", function()
          heard = heard + 1
        end)
        test_worlds.run(world, 0.5, hertz)
        assert.near(100, emitter:count(), 1)
        for _, p in ipairs(emitter:particles()) do
          assert.near(0.5 - (p.id + 1) / 1000, p.age, 1e-4)
          particle_lists.assert_vector({ 0, 10 * p.age, 0 }, p.position, 1e-3)
        end
        assert.equal(0, dropped(world))
        test_worlds.run(world, 2 / hertz, hertz)
        if case.on_birth then assert.near(500, heard, 1) end
      end)
    end
  end

  it("gives a birth that it drops no children and no events, and each other birth all of its own", function()
    local world, heard = test_worlds.world(), 0
    local action = { emit = "marks", event = "born" }
    local parents = { rate = 1000, lifetime = 0.1, capacity = 50, on_birth = action }
    local fx = world:spawn(mote.effect { emitters = { parents, { name = "marks", lifetime = 9 } } })
    fx:on("born", function()
      heard = heard + 1
    end)
    test_worlds.run(world, 0.5, 50, function()
      assert.is_true(fx:emitter(1):count() <= 50)
    end)
    fx:stop()
    test_worlds.run(world, 0.2, 50)
    assert.same({ 250, 250, 250 }, { heard, fx:emitter("marks"):count(), dropped(world) })
  end)

  for _, hertz in ipairs { 30, 144 } do
    it(("gives no room to those that are born and die within a frame, at %d Hz"):format(hertz), function()
      -- About 300 are alive, give or take 10.
      local world, emitter = test_worlds.spawn { rate = 15000, lifetime = mote.range(0, 0.04), capacity = 350 }
      test_worlds.run(world, 0.5, hertz)
      assert.near(300, emitter:count(), 45)
      assert.equal(0, dropped(world))
    end)
  end

  it("gives no room to those that `init` kills", function()
    local function one_in_four(p)
      if p.id % 4 > 0 then p:kill() end
    end
    for capacity, expected in pairs { [300] = 250, [100] = 100 } do
      local world, emitter = test_worlds.spawn(particle_lists.burst(1000, { capacity = capacity, init = one_in_four }))
      world:update(1 / 60)
      assert.equal(expected, emitter:count())
      assert.equal(4 * (expected - 1), emitter:particles()[expected].id)
      assert.equal(expected == 250 and 0 or 1000 - 397, dropped(world))
    end
  end)

  it("gives no room to those that `init` kills, when it kills nearly all", function()
    local function one_in_a_hundred(p)
      if p.id % 100 > 0 then p:kill() end
    end
    local world = test_worlds.world()
    local parents =
      particle_lists.burst(20000, { capacity = 250, init = one_in_a_hundred, on_birth = { emit = "marks" } })
    local fx = world:spawn(mote.effect { emitters = { parents, { name = "marks" } } })
    world:update(1 / 60)
    assert.same({ 200, 200, 0 }, { fx:emitter(1):count(), fx:emitter("marks"):count(), dropped(world) })
  end)

  it("counts the living, and not the slots of the dead", function()
    local world, emitter =
      test_worlds.spawn(particle_lists.burst(1000, { capacity = 1000, lifetime = mote.choice { 0.1, 9 } }))
    test_worlds.run(world, 0.2)
    local room = 1000 - emitter:count()
    emitter:emit(1000)
    world:update(0.01)
    assert.same({ 1000, 1000 - room }, { emitter:count(), dropped(world) })
  end)

  it("takes no memory for what it goes on dropping", function()
    local world, emitter = test_worlds.spawn { rate = 6000, lifetime = math.huge, capacity = 100 }
    test_worlds.run(world, 2)
    local bytes = world:stats().gpu_bytes
    test_worlds.run(world, 10)
    assert.is_true(world:stats().gpu_bytes <= bytes + 65536)
    assert.same({ 100, 12 * 6000 - 100 }, { emitter:count(), dropped(world) })
  end)

  it("makes a burst of a thousand million harmless", function()
    local world, emitter = test_worlds.spawn(particle_lists.burst(1e9, { capacity = 10 }))
    world:update(0.1)
    assert.same({ 10, 1e9 - 10 }, { emitter:count(), dropped(world) })
  end)
end)

describe("a cap on lives that only the GPU knows to be short", function()
  -- Each life is 0.01 s, so 10 are alive.
  local CEILING = mote.collider.plane { position = { 0, 0.1, 0 }, normal = { 0, -1, 0 }, kill = true }
  local function shorten(p)
    p.lifetime = 0.01
  end

  local function play(case, hertz, capacity, most)
    local world = test_worlds.world { max_particles = most }
    local fields = { name = "brief", lifetime = 5, speed = 10, capacity = capacity, init = case.init }
    fields.colliders, fields.rate = case.colliders, case.are_children and 0 or 1000
    local parents = case.are_children and { rate = 500, lifetime = 0.1, on_death = { emit = "brief", count = 2 } }
    if case.floor then world:add_collider(case.floor) end
    local emitter = world:spawn(mote.effect { emitters = { fields, parents or nil } }):emitter(1)
    test_worlds.run(world, 1 / 3, hertz)
    return world, emitter
  end

  for name, case in pairs {
    ["`init`"] = { init = shorten },
    ["a collider"] = { colliders = { CEILING } },
    ["a world's collider"] = { floor = CEILING },
    ["a collider, as children"] = { colliders = { CEILING }, are_children = true },
  } do
    it(("drops nothing that fits at any frame rate, where they are ended by %s"):format(name), function()
      for _, hertz in ipairs { 30, 144 } do
        for _, caps in ipairs { { 14 }, not case.are_children and { nil, 14 } or nil } do
          local world, emitter = play(case, hertz, caps[1], caps[2])
          assert.near(10, emitter:count(), 2)
          assert.equal(0, dropped(world))
        end
      end
    end)
  end

  it("takes no more steps while the cap is far off", function()
    local function note_step(p, dt)
      p.longest = math.max(p.longest, dt)
      if p.age >= 0.005 then p:kill() end
    end
    local fields = { rate = 10000, lifetime = 5, capacity = 1100, attributes = { longest = 0 }, update = note_step }
    local world, emitter = test_worlds.spawn(fields)
    test_worlds.run(world, 0.5)
    assert.near(1 / 60, emitter:particles()[1].longest, 1e-6)
  end)
end)

describe("max_particles", function()
  it("is shared by all effects, and counts what it drops", function()
    local world = test_worlds.world { max_particles = 100 }
    local first = world:spawn(mote.effect { emitters = { particle_lists.burst(70) } })
    local second = world:spawn(mote.effect { emitters = { particle_lists.burst(70) } })
    world:update(0.1)
    assert.same({ 100, 40 }, { first:emitter(1):count() + second:emitter(1):count(), dropped(world) })
  end)

  it("is never passed, and stays nearly full, while lives of all lengths end", function()
    local world = test_worlds.world { max_particles = 1000 }
    local effect = mote.effect { emitters = { { rate = 2000, lifetime = mote.range(0.05, 2) } } }
    local first, second = world:spawn(effect):emitter(1), world:spawn(effect):emitter(1)
    for frame = 1, 180 do
      world:update(1 / 60)
      local living = first:count() + second:count()
      assert.is_true(living <= 1000 and (frame < 30 or living >= 900), living)
    end
  end)

  local function living(world)
    local count = 0
    for _, fx in ipairs(world:instances()) do
      count = count + fx:emitter(1):count() + fx:emitter(2):count()
    end
    return count
  end

  for name, parent in pairs {
    ["rates"] = {},
    ["children"] = { on_death = { emit = "other", count = 3 } },
    ["the children of p:emit"] = {
      init = function(p)
        p:emit("other", p.id % 4)
      end,
    },
  } do
    for _, hertz in ipairs { 30, 100 } do
      it(
        ("drops none of %s when it is just enough, and is full when it is not, at %d Hz"):format(name, hertz),
        function()
          local effect = mote.effect {
            emitters = {
              test_worlds.with({ rate = 1500, lifetime = mote.range(0.05, 0.15) }, parent),
              { name = "other", rate = 300, lifetime = 0.1 },
            },
          }
          local function play(most)
            local world, peak = test_worlds.world { max_particles = most }, 0
            world:spawn(effect)
            world:spawn(effect)
            for _ = 1, hertz // 2 do
              world:update(1 / hertz)
              peak = math.max(peak, living(world))
            end
            return peak, dropped(world)
          end
          local peak = play(nil)
          assert.same({ peak, 0 }, { play(peak) })
          local held, lost = play(peak // 2)
          assert.equal(peak // 2, held)
          assert.is_true(lost > 0)
        end
      )
    end
  end

  it("holds after a restore, which counts what does not fit", function()
    local game, small = Game.new(), test_worlds.world { max_particles = 250 }
    local emitters = "{ bursts = { { count = 100 } }, lifetime = 9 }, { rate = 100, lifetime = 9 }"
    for _ = 1, 2 do
      game:spawn("crowd.lua", Game.effect("emitters = { " .. emitters .. " }"))
    end
    game:run(1)
    small:restore(game.world:save())
    assert.same({ 250, 150 }, { living(small), dropped(small) })
    test_worlds.run(small, 0.5)
    assert.same({ 250, 250 }, { living(small), dropped(small) })
  end)

  it("is not used up by what an emitter's capacity drops", function()
    local world = test_worlds.world { max_particles = 200 }
    local fx = world:spawn(
      mote.effect { emitters = { { rate = 6000, capacity = 50, lifetime = 9 }, { rate = 100, lifetime = 9 } } }
    )
    test_worlds.run(world, 1)
    assert.same({ 50, 100 }, { fx:emitter(1):count(), fx:emitter(2):count() })
  end)

  it("gives the room of a destroyed instance to the next at once", function()
    local world = test_worlds.world { max_particles = 100 }
    local effect = mote.effect { emitters = { particle_lists.burst(100) } }
    for _ = 1, 5 do
      local fx = world:spawn(effect)
      world:update(1 / 60)
      assert.equal(100, fx:emitter(1):count())
      fx:destroy()
    end
  end)
end)
