-- With no cap set, no child is dropped, however many come at once.
local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")
local test_worlds = require("spec.support.test_worlds")

local function family(parent, params)
  return mote.effect { params = params, emitters = { parent, { name = "child", lifetime = 9 } } }
end

local function assert_children(expected, world, fx)
  world:sync()
  assert.same({ expected, 0 }, { fx:emitter("child"):count(), world:stats().dropped })
end

local function ask(p, env)
  p:emit("child", env.params.count)
end

describe("a flood of children", function()
  it("is all born where many instances ask at once", function()
    local world, instances = test_worlds.world(), {}
    local effect = family(particle_lists.burst(1, {
      init = function(p)
        p:emit("child", 1500)
      end,
    }))
    for index = 1, 200 do
      instances[index] = world:spawn(effect, { position = { index, 0, 0 } })
    end
    world:update(1 / 60)
    for _, fx in ipairs(instances) do
      assert_children(1500, world, fx)
    end
    particle_lists.assert_vector({ 200, 0, 0 }, instances[200]:emitter("child"):particles()[1500].position)
  end)

  it("is all born where its parents were born while time stood still", function()
    local world = test_worlds.world()
    local fx = world:spawn(family(particle_lists.burst(3, { init = ask }), { count = 50 }))
    for _ = 1, 4 do
      world:update(0)
    end
    world:update(1 / 60)
    fx:emitter(1):emit(1)
    world:update(1 / 60)
    assert_children(200, world, fx)
  end)

  it("is all born from one particle, and has children of its own", function()
    local world = test_worlds.world()
    local fx = world:spawn(mote.effect {
      params = { count = 300000 },
      emitters = {
        particle_lists.burst(1, {
          init = function(p, env)
            p:emit("middle", env.params.count)
          end,
        }),
        { name = "middle", lifetime = 0.04, on_death = { emit = "child" } },
        { name = "child", lifetime = 9 },
      },
    })
    test_worlds.run(world, 0.1, 30)
    assert_children(300000, world, fx)
  end)

  for name, speed in pairs { ["its definition"] = 80, ["a param"] = mote.param("speed") } do
    it("is all laid along fast paths, whose speed is from " .. name, function()
      local world = test_worlds.world()
      local trail = { emit = "child", rate_per_meter = 1000 }
      local fx = world:spawn(family(particle_lists.burst(100, { speed = speed, while_alive = trail }), { speed = 80 }))
      test_worlds.run(world, 1 / 16, 64)
      world:sync()
      assert.near(100 * 80 * 1000 / 16, fx:emitter("child"):count(), 100)
      assert.equal(0, world:stats().dropped)
    end)
  end

  it("leaves room for the next frame's, when the param that counts them falls", function()
    local world = test_worlds.world()
    local parent = { lifetime = 9, on_birth = { emit = "child", count = mote.param("count") } }
    local fx = world:spawn(family(parent, { count = 1 }))
    for _, count in ipairs { 500, 2, 70, 1 } do
      fx:set("count", count)
      fx:emitter(1):emit(1)
      world:update(1 / 60)
    end
    assert_children(573, world, fx)
  end)

  it("is counted where it passes the limit for one particle", function()
    local world = test_worlds.world()
    local child = { name = "child", lifetime = 9, capacity = 10 }
    local fx = world:spawn(
      mote.effect { params = { count = 2 ^ 25 }, emitters = { particle_lists.burst(1, { init = ask }), child } }
    )
    world:update(1 / 60)
    world:sync()
    assert.same({ 10, 2 ^ 25 - 10 }, { fx:emitter("child"):count(), world:stats().dropped })
  end)
end)
