local mote = require("mote")
local test_worlds = require("spec.support.test_worlds")

local vec3 = mote.vec3

local function near(expected, actual, tolerance)
  local apart = mote.math.length(vec3(expected) - actual)
  assert.is_true(apart <= (tolerance or 1e-3), ("expected %s, and got %s"):format(vec3(expected), actual))
end

-- One parent that goes along +X at 2 m/s for half a second, and an emitter of children that stand still for ever.
local function family(parent, child)
  return mote.effect {
    params = { brood = 4 },
    emitters = {
      test_worlds.with({ name = "parent", bursts = { { count = 1 } }, lifetime = 0.5, velocity = { 2, 0, 0 } }, parent),
      test_worlds.with({ name = "child", lifetime = math.huge }, child),
    },
  }
end

local function children_after(seconds, hertz, parent, child, options)
  local world = test_worlds.world()
  local fx = world:spawn(family(parent, child), options)
  test_worlds.run(world, seconds, hertz)
  return fx:emitter("child"):particles(), world, fx
end

describe("children", function()
  for _, hertz in ipairs { 7, 30, 144 } do
    it(("are born where and when their parent dies, at %d Hz"):format(hertz), function()
      local children = children_after(
        1,
        hertz,
        { lifetime = 0.41, on_death = { emit = "child", count = 5 } },
        { velocity = { 0, 3, 0 }, forces = { mote.force.gravity { 0, -10, 0 } } }
      )
      assert.equal(5, #children)
      for index, child in ipairs(children) do
        assert.equal(index - 1, child.id)
        assert.near(0.59, child.age, 1e-4)
        near({ 0.82, 3 * 0.59 - 5 * 0.59 ^ 2, 0 }, child.position)
      end
    end)

    it(("are born where and when their parent collides, at %d Hz"):format(hertz), function()
      local children = children_after(1, hertz, {
        lifetime = 2,
        colliders = { mote.collider.plane { position = { 0.7, 0, 0 }, normal = { -1, 0, 0 }, bounce = 1 } },
        on_collide = { emit = "child", inherit = { normal = true } },
      }, { speed = 1 })
      assert.equal(1, #children)
      assert.near(0.65, children[1].age, 2e-3)
      near({ -1, 0, 0 }, children[1].velocity)
      near({ 0.05, 0, 0 }, children[1].position, 5e-3)
    end)

    it(("are laid evenly along their parent's path, at %d Hz"):format(hertz), function()
      for _, trail in ipairs { { rate = 100 }, { rate_per_meter = 50 }, { rate = 60, rate_per_meter = 20 } } do
        local children = children_after(1, hertz, { while_alive = test_worlds.with({ emit = "child" }, trail) })
        assert.equal(50, #children)
        for index, child in ipairs(children) do
          near({ index / 50, 0, 0 }, child.position)
          assert.near(1 - index / 100, child.age, 1e-3)
        end
      end
    end)
  end

  it("are born with each parent, where it starts", function()
    local children =
      children_after(1.01, 60, { bursts = {}, rate = 20, offset = { 0, 1, 0 }, on_birth = { emit = "child" } })
    assert.equal(20, #children)
    for index, child in ipairs(children) do
      near({ 0, 1, 0 }, child.position)
      assert.near(61 / 60 - index / 20, child.age, 1e-4)
    end
  end)

  it("come of a parent that lives for less than a step", function()
    local children = children_after(0.1, 30, { lifetime = 0.001, on_death = { emit = "child" } })
    assert.equal(1, #children)
    near({ 0.002, 0, 0 }, children[1].position, 1e-5)
  end)

  it("come of a kill's collision, and then of its death", function()
    local children = children_after(1, 60, {
      colliders = { mote.collider.plane { position = { 0.5, 0, 0 }, normal = { -1, 0, 0 }, kill = true } },
      on_collide = { emit = "child", inherit = { velocity = 0.5 } },
      on_death = { emit = "child" },
    })
    assert.equal(2, #children)
    near({ 1, 0, 0 }, children[1].velocity)
    near({ 0.5, 0, 0 }, children[2].position, 2e-3)
  end)

  it("come of a collider that the world has added", function()
    local world = test_worlds.world()
    world:add_collider(mote.collider.plane { position = { 0.5, 0, 0 }, normal = { -1, 0, 0 }, stick = true })
    local fx = world:spawn(family { on_collide = { emit = "child", count = 3 } })
    test_worlds.run(world, 1)
    assert.equal(3, fx:emitter("child"):count())
  end)

  it("inherit velocity, colour and size", function()
    local children = children_after(1, 60, {
      size = 0.8,
      color = { 1, 0.5, 0.25, 1 },
      on_death = { emit = "child", inherit = { velocity = 0.25, color = true, size = 0.5 } },
    }, {
      velocity = { 0, 1, 0 },
      color = { 0.5, 1, 1, 1 },
      attributes = { seen_color = "#000000", seen_size = 0 },
      update = function(p)
        p.seen_color, p.seen_size = p.color, p.size
      end,
    })
    near({ 0.5, 1, 0 }, children[1].velocity)
    assert.equal(mote.color(0.5, 0.5, 0.25, 1), children[1].seen_color)
    assert.near(0.4, children[1].seen_size, 1e-6)
  end)

  it("read their parent in init", function()
    local children = children_after(1, 60, { bursts = { { count = 3 } }, size = 2, on_death = { emit = "child" } }, {
      offset = { 0, 5, 0 },
      attributes = { from = { 0, 0, 0 }, facts = mote.vec4(0) },
      init = function(p, env)
        local parent = env.parent
        p.from, p.facts = parent.position, mote.vec4(parent.id, parent.size, parent.age, parent.velocity.x)
      end,
    }, { position = { 100, 0, 0 } })
    for index, child in ipairs(children) do
      near({ 101, 5, 0 }, child.position)
      near({ 101, 0, 0 }, child.from)
      assert.near(0, mote.math.length(child.facts - mote.vec4(index - 1, 2, 0.5, 2)), 1e-4)
    end
    assert.equal(3, #children)
  end)

  it("follow a chance, a fraction of a count, a range and a param", function()
    local function count(action, options)
      local parent =
        { bursts = { { count = 4000 } }, lifetime = 0.05, on_death = test_worlds.with({ emit = "child" }, action) }
      return #children_after(0.2, 30, parent, nil, options)
    end
    -- Four standard deviations.
    assert.near(1000 * 2, count { chance = 0.25, count = 2 }, 4 * 2 * math.sqrt(4000 * 0.25 * 0.75))
    assert.near(4000 * 1.5, count { count = 1.5 }, 4 * math.sqrt(4000 * 0.25))
    assert.near(4000 * 2, count { count = mote.range(1, 3) }, 4 * math.sqrt(4000 * 0.5))
    assert.equal(4000 * 3, count({ count = mote.param("brood") }, { params = { brood = 3 } }))
  end)

  it("come of p:emit, in init and in update", function()
    local children = children_after(1, 50, {
      attributes = { done = false },
      init = function(p)
        p:emit("child", 2)
      end,
      update = function(p)
        if p.position.x > 0.5 and not p.done then
          p.done, p.position.y = true, 7
          for _ = 1, 3 do
            p:emit("child")
          end
        end
      end,
    })
    assert.equal(5, #children)
    for index, child in ipairs(children) do
      near(index <= 2 and { 0, 0, 0 } or { 0.52, 7, 0 }, child.position)
    end
  end)

  it("tell update of a collision in the step after it", function()
    local _, _, fx = children_after(1, 60, {
      lifetime = 5,
      colliders = { mote.collider.plane { position = { 0.51, 0, 0 }, normal = { -1, 0, 0 }, bounce = 1 } },
      attributes = { hits = 0, at = 0 },
      update = function(p)
        if p.collided then
          p.hits, p.at = p.hits + 1, p.age
        end
      end,
    })
    local parent = fx:emitter("parent"):particles()[1]
    assert.equal(1, parent.hits)
    assert.near(16 / 60, parent.at, 1e-4)
  end)

  it("go several generations deep, within one long update too", function()
    local function generation(name, next_name)
      local action = next_name and { emit = next_name, count = 6 }
      return { name = name, lifetime = next_name and 0.04 or 10, velocity = { 1, 0, 0 }, on_death = action }
    end
    local first = test_worlds.with(generation("a", "b"), { bursts = { { count = 6 } } })
    local effect = mote.effect { emitters = { generation("d"), generation("c", "d"), first, generation("b", "c") } }
    for _, hertz in ipairs { 4, 60 } do
      local world = test_worlds.world()
      local fx = world:spawn(effect)
      test_worlds.run(world, 0.5, hertz)
      local last = fx:emitter("d"):particles()
      assert.same({ 6 ^ 4, 0 }, { #last, world:stats().dropped })
      near({ 0.5, 0, 0 }, last[#last].position)
    end
  end)

  it("stop at capacity where an emitter feeds itself", function()
    for capacity, expected in pairs { [500] = 500, [false] = 100000 } do
      local world, emitter = test_worlds.spawn {
        name = "cell",
        bursts = { { count = 10 } },
        lifetime = math.huge,
        capacity = capacity or nil,
        on_birth = { emit = "cell", count = 9 },
      }
      test_worlds.run(world, 0.25)
      world:sync()
      assert.equal(expected, emitter:count())
      assert.is_true(world:stats().dropped > 0)
    end
  end)

  it("stay within max_particles", function()
    local world = test_worlds.world { max_particles = 3000 }
    local fx =
      world:spawn(family { bursts = {}, rate = 600, lifetime = 0.1, on_death = { emit = "child", count = 50 } })
    test_worlds.run(world, 1, 60, function()
      assert.is_true(fx:emitter(1):count() + fx:emitter(2):count() <= 3000)
    end)
    assert.is_true(fx:emitter(2):count() > 2500)
  end)

  it("share ids with their emitter's own births, and none is used twice", function()
    local children = children_after(
      2,
      60,
      { bursts = {}, rate = 50, on_birth = { emit = "child", count = 3 } },
      { rate = 70 }
    )
    assert.equal(2 * (150 + 70), #children)
    for index, child in ipairs(children) do
      assert.equal(index - 1, child.id)
    end
  end)

  it("stay with their own instance", function()
    local world, instances = test_worlds.world(), {}
    local effect = family { bursts = { { count = 70 } }, on_death = { emit = "child", count = mote.param("brood") } }
    for index = 1, 20 do
      instances[index] = world:spawn(effect, { position = { 0, index, 0 }, params = { brood = index } })
      world:update(1 / 60)
    end
    instances[3]:destroy()
    instances[4]:pause()
    test_worlds.run(world, 0.6)
    for index = 5, 20 do
      local children = instances[index]:emitter("child"):particles()
      assert.equal(70 * index, #children)
      near({ 1, index, 0 }, children[#children].position)
    end
    assert.equal(0, instances[4]:emitter("child"):count())
  end)

  it("cross between local and world space, 2,000 km out", function()
    local placed = { position = { 2e6, 0, 0 }, rotation = mote.rotation({ 0, 0, 1 }, math.pi / 2), scale = 2 }
    for _, spaces in ipairs { { "local", "world" }, { "world", "local" }, { "local", "local" }, { "world", "world" } } do
      local parent = { space = spaces[1], on_death = { emit = "child", inherit = { velocity = 1 } } }
      local children = children_after(1, 60, parent, { space = spaces[2] }, placed)
      near({ 0, 4, 0 }, children[1].position - vec3(2e6, 0, 0))
    end
  end)

  it("allow for the motion of a local parent's emitter, or their own, within a step", function()
    local function after_flight(parent, child)
      local world = test_worlds.world()
      local fx = world:spawn(
        family(test_worlds.with({ lifetime = 0.505, velocity = { 0, 0, 0 } }, parent), child),
        { position = { 0, 0, 0 } }
      )
      test_worlds.run(world, 1, 30, function(time)
        fx:set_position { 100 * time, 0, 0 }
      end)
      return fx:emitter("child"):particles()
    end
    local thrown = after_flight { space = "local", on_death = { emit = "child", inherit = { velocity = 0.5 } } }
    near({ 50.5 + 50 * 0.495, 0, 0 }, thrown[1].position, 0.01)
    near({ 49.5, 0, 0 }, after_flight({ on_death = { emit = "child" } }, { space = "local" })[1].position, 0.01)
    local laid = after_flight { space = "local", while_alive = { emit = "child", rate_per_meter = 1 } }
    assert.equal(50, #laid)
    for index, child in ipairs(laid) do
      near({ index, 0, 0 }, child.position, 0.01)
    end
  end)

  it("are the same, bit for bit, for the same seed", function()
    local function run()
      return (
        children_after(0.6, 60, {
          bursts = {},
          rate = 3000,
          lifetime = mote.range(0.05, 0.3),
          speed = 2,
          spread = 3,
          on_death = { emit = "child", count = mote.range(0, 6), chance = 0.7 },
          while_alive = { emit = "child", rate = 10 },
        }, { lifetime = mote.range(0.1, 0.4), speed = 1, spread = 3 }, { seed = 5 })
      )
    end
    local first = run()
    assert.is_true(#first > 1000)
    assert.same(first, run())
  end)

  it("are prewarmed with their parents, and replayed by seek", function()
    local parent = { bursts = {}, rate = 10, prewarm = 2.02, on_death = { emit = "child" } }
    local children, _, fx = children_after(0, 60, parent)
    assert.equal(15, #children)
    fx:seek(1)
    assert.equal(25, fx:emitter("child"):count())
  end)

  it("keep their instance from finishing, which then frees its memory", function()
    local world = test_worlds.world()
    local fx = world:spawn(family({ on_death = { emit = "child", count = 5000 } }, { lifetime = 0.5 }))
    local finished_at, most = nil, 0
    test_worlds.run(world, 1.5, 60, function(time)
      finished_at = finished_at or fx:finished() and time
      most = math.max(most, world:stats().gpu_bytes)
    end)
    assert.is_true(finished_at > 1 and finished_at < 1.15)
    assert.is_true(most - world:stats().gpu_bytes >= 5000 * 32)
  end)

  it("are drawn in the update that they are born in, in each kind of blend", function()
    for _, blend in ipairs { "alpha", "add" } do
      local look = { sprite = "square", size = 4, size_unit = "pixels", color = "#ff0000", blend = blend }
      local _, world = children_after(0.5, 60, { lifetime = 0.495, size = 0, on_death = { emit = "child" } }, look)
      local camera = mote.camera { position = { 0, 0, 5 }, height = 4 }
      assert.same({ 255, 0, 0, 255 }, { world:capture({ width = 64, height = 64, camera = camera }):pixel(48, 32) })
    end
  end)
end)
