local Game = require("spec.support.game")
local assets = require("spec.support.assets")
local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")
local test_worlds = require("spec.support.test_worlds")

local near = particle_lists.assert_vector

describe("a world's own forces and colliders", function()
  local game, world, emitter
  before_each(function()
    game = Game.new()
    world = game.world
    emitter = world:spawn(mote.effect { emitters = { particle_lists.burst(1) } }):emitter(1)
    world:update(0)
  end)

  local function after(seconds)
    game:run(seconds)
    return emitter:particles()[1]
  end

  it("compile nothing when they are added, moved, changed or destroyed", function()
    local needs = {
      constant = { 1, 0, 0 },
      wind = { 1, 0, 0 },
      field = { field = mote.field { resolution = { 2, 2, 2 }, fill = { 1, 0, 0 } } },
      heightmap = { field = mote.field { resolution = { 2, 2 } } },
      mesh = { file = game:write("box.obj", assets.box({ 0, 0, 0 }, { 1, 1, 1 })) },
    }
    local compiles, node, added = world:stats().shader_compiles, world:node(), {}
    for kind, make in pairs(mote.force) do
      added[#added + 1] = world:add_force(make(needs[kind]), { node = node })
    end
    for kind, make in pairs(mote.collider) do
      added[#added + 1] = world:add_collider(make(needs[kind]), { node = node })
      added[#added]:set { bounce = 0.5 }
    end
    assert.equal(15, #added)
    for index, each in ipairs(added) do
      node:set_position { index, 0, 0 }
      world:update(1 / 60)
      each:destroy()
    end
    world:update(1 / 60)
    assert.is_true(particle_lists.length(emitter:particles()[1].position) > 0)
    assert.equal(compiles, world:stats().shader_compiles)
  end)

  it("take changes to some fields, keep the rest, and end when destroyed", function()
    local wind = world:add_force(mote.force.wind { velocity = { 2, 0, 0 }, amount = 30 })
    near({ 2, 0, 0 }, after(1).velocity)
    wind:set { velocity = { 0, 0, 5 } }
    near({ 0, 0, 5 }, after(1).velocity)
    wind:set { velocity = { 9, 9, 9 } }
    wind:destroy()
    near({ 0, 0, 5 }, after(1).velocity)
  end)

  it("are left as they were by a set that fails", function()
    local wind = world:add_force(mote.force.wind { velocity = { 2, 0, 0 }, amount = 30 })
    assert.is_false(pcall(wind.set, wind, { velocity = { 7, 0, 0 }, amount = -1 }))
    near({ 2, 0, 0 }, after(1).velocity)
  end)

  it("follow a node once attached, and stay where they are when it goes", function()
    world:set_gravity { 0, -10, 0 }
    local floor, lift = world:add_collider(mote.collider.plane {}), world:node { position = { 0, -1, 0 } }
    floor:attach(lift)
    near({ 0, -1, 0 }, after(1).position)
    lift:destroy()
    near({ 0, -1, 0 }, after(1).position)
    floor:set { position = { 0, -2, 0 } }
    near({ 0, -3, 0 }, after(1).position)
  end)

  it("add to an emitter's own", function()
    local fields = { forces = { mote.force.gravity { 2, 0, 0 } }, colliders = { mote.collider.plane {} } }
    emitter = world:spawn(mote.effect { emitters = { particle_lists.burst(1, fields) } }):emitter(1)
    world:update(0)
    world:add_force(mote.force.gravity { 0, -10, 4 })
    world:add_collider(mote.collider.plane { normal = { 0, 0, -1 }, position = { 0, 0, 1 } })
    near({ 1, 0, 1 }, after(1).position)
  end)

  it("do not reach a stateless emitter", function()
    local still = world:spawn(mote.effect { emitters = { particle_lists.burst(1, { stateless = true }) } }):emitter(1)
    world:add_force(mote.force.gravity { 0, -10, 0 })
    near({ 0, -5, 0 }, after(1).position)
    near({ 0, 0, 0 }, still:particles()[1].position)
  end)

  it("all act when there are as many as there may be", function()
    for index = 1, 32 do
      world:add_force(mote.force.gravity { index / 528, -1, 0 })
      world:add_collider(mote.collider.box { size = 100, position = { 0, 17 + index, 0 }, inside = true })
    end
    near({ 0.5, -1, 0 }, after(1).position)
  end)

  it("give the same bits each time", function()
    local function run()
      local other, sparks = test_worlds.spawn(particle_lists.burst(500, { spread = 3, speed = 4 }))
      other:add_force(mote.force.turbulence { strength = 20 })
      other:add_collider(mote.collider.sphere { inside = true, bounce = 0.5, friction = 0.1 })
      test_worlds.run(other, 1)
      return particle_lists.bytes(sparks)
    end
    assert.is_true(run() == run())
  end)

  it("give back the memory of a field that is replaced or destroyed", function()
    local function steady(x)
      return mote.field { resolution = { 40, 40, 40 }, fill = { x, 0, 0 } }
    end
    after(0.5)
    local bytes = world:stats().gpu_bytes
    local force = world:add_force(mote.force.field { field = steady(1), size = 100 })
    near({ 1, 0, 0 }, after(1).velocity)
    force:set { field = steady(2) }
    near({ 3, 0, 0 }, after(1).velocity)
    force:destroy()
    after(0.5)
    assert.near(bytes, world:stats().gpu_bytes, 40 ^ 3 * 16 / 2)
  end)

  it("follow the file of a mesh", function()
    world:set_gravity { 0, -10, 0 }
    world:add_collider(mote.collider.mesh { file = game:write("rock.obj", assets.box({ -2, -4, -2 }, { 2, -1, 2 })) })
    near({ 0, -1, 0 }, after(1).position)
    game:edit("rock.obj", assets.box({ -2, -4, -2 }, { 2, -2, 2 }))
    near({ 0, -2, 0 }, after(1).position)
  end)

  it("end with the on_start that added them, when its scene is reloaded", function()
    local SCENE = "on_start = function(scene) scene.world:add_force(mote.force.gravity { %d, 0, 0 }) end"
    local scene = game:play("scene.lua", Game.scene(SCENE:format(1)))
    near({ 1, 0, 0 }, after(1).velocity)
    game:edit("scene.lua", Game.scene(SCENE:format(10)))
    near({ 11, 0, 0 }, after(1).velocity)
    scene:destroy()
    near({ 11, 0, 0 }, after(1).velocity)
  end)
end)
