local Game = require("spec.support.game")
local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")
local test_worlds = require("spec.support.test_worlds")

local GRAVITY = mote.force.gravity { 0, -10, 0 }

-- It is at (3t, -5t², 0) until it dies, 1.01 s after its birth.
local ROCKET = {
  name = "rocket",
  bursts = { { count = 1 } },
  lifetime = 1.01,
  velocity = { 3, 0, 0 },
  forces = { GRAVITY },
  on_birth = { emit = "glow", follow = true },
}
local GLOW = { name = "glow", lifetime = 10, offset = { 0, 0, 1 }, velocity = { 0, 0, 2 } }

local function spawn(emitters, options)
  local world = test_worlds.world()
  return world, world:spawn(mote.effect { emitters = emitters }, options)
end

local function place_of(fx, name)
  return fx:emitter(name):particles()[1].position
end

describe("an action with `follow`", function()
  for _, hertz in ipairs { 4, 30, 144 } do
    it(("adds the parent's travel to the child's own until the parent dies, at %d Hz"):format(hertz), function()
      local world, fx = spawn { ROCKET, GLOW }
      test_worlds.run(world, 0.5, hertz)
      particle_lists.assert_vector({ 1.5, -1.25, 2 }, place_of(fx, "glow"))
      test_worlds.run(world, 1.5, hertz)
      particle_lists.assert_vector({ 3.03, -5 * 1.01 ^ 2, 5 }, place_of(fx, "glow"), 1e-3)
    end)
  end

  it("loses none of a slow parent's travel, however far it has carried the child", function()
    local world, fx = spawn { test_worlds.with(ROCKET, { space = "local", lifetime = 9, forces = {} }), GLOW }
    world:update(0.01)
    fx:teleport { 1e6, 0, 0 }
    test_worlds.run(world, 1, 144)
    assert.near(1e6 + 3.03, place_of(fx, "glow").x, 0.0625)
  end)

  it("keeps each child with its own parent, among emitters and instances whose ids are the same", function()
    local function parents(name, z)
      local action = { emit = "glow", rate = 20, follow = true }
      local lifetime = mote.range(0.1, 4)
      return {
        name = name,
        rate = 300,
        lifetime = lifetime,
        speed = 5,
        spread = 3,
        offset = { 0, 0, z },
        while_alive = action,
      }
    end
    local function remember_parent(p, env)
      p.parent = env.parent.id
      p.is_left = env.parent.position.z < 0
    end
    local glow =
      { name = "glow", lifetime = 0.09, attributes = { parent = 0, is_left = false }, init = remember_parent }
    local world = test_worlds.world()
    local effect = mote.effect { emitters = { parents("left", -100), glow, parents("right", 100) } }
    local instances = { world:spawn(effect), world:spawn(effect, { position = { 5000, 0, 0 } }) }
    test_worlds.run(world, 3, 30)
    for _, fx in ipairs(instances) do
      local places, followers = { left = {}, right = {} }, 0
      for name, by_id in pairs(places) do
        for _, p in ipairs(fx:emitter(name):particles()) do
          by_id[p.id] = p.position
        end
      end
      for _, p in ipairs(fx:emitter("glow"):particles()) do
        local place = places[p.is_left and "left" or "right"][p.parent]
        if place then particle_lists.assert_vector(place, p.position, 1e-3) end
        followers = followers + (place and 1 or 0)
      end
      assert.is_true(followers > 1500)
    end
  end)

  it("carries a grandchild along in the same step, and leaves other children behind", function()
    local actions = { { emit = "glow", follow = true }, { emit = "halo", count = 1 } }
    local glow = test_worlds.with(GLOW, { on_birth = { emit = "halo", follow = true } })
    local world, fx = spawn { { name = "halo", lifetime = 10 }, glow, test_worlds.with(ROCKET, { on_birth = actions }) }
    test_worlds.run(world, 0.5)
    local halos = fx:emitter("halo"):particles()
    particle_lists.assert_vector({ 0, 0, 0 }, halos[1].position)
    particle_lists.assert_vector({ 1.5, -1.25, 2 }, halos[2].position)
  end)

  for _, space in ipairs { "world", "local" } do
    it(("moves a child in %s space just once with a local parent's node"):format(space), function()
      local world = test_worlds.world()
      local node = world:node {}
      local rocket = test_worlds.with(ROCKET, { space = "local", forces = {} })
      local fx = world:spawn(mote.effect { emitters = { rocket, { name = "glow", space = space } } }, { node = node })
      world:update(0)
      test_worlds.run(world, 0.5, 60, function(time)
        node:set_position { 0, 8 * time, 0 }
      end)
      particle_lists.assert_vector({ 1.5, 4, 0 }, place_of(fx, "rocket"))
      particle_lists.assert_vector({ 1.5, 4, 0 }, place_of(fx, "glow"))
    end)
  end

  it("lays a follower's own children along the way that it was carried, with that velocity", function()
    local trail = { emit = "smoke", rate_per_meter = 50, inherit = { velocity = true } }
    local rocket = test_worlds.with(ROCKET, { forces = {} })
    local smoke = { name = "smoke", lifetime = 10, speed_over_life = mote.curve { 0 } }
    local world, fx = spawn { rocket, { name = "glow", while_alive = trail }, smoke }
    test_worlds.run(world, 0.5, 30)
    local puffs = fx:emitter("smoke"):particles()
    assert.equal(75, #puffs)
    for index, p in ipairs(puffs) do
      particle_lists.assert_vector({ index / 50, 0, 0 }, p.position)
      particle_lists.assert_vector({ 3, 0, 0 }, p.velocity, 1e-3)
    end
  end)

  it("goes on through a snapshot and a reload", function()
    local function text(more)
      return Game.effect([[emitters = {
        { name = "rocket", bursts = { { count = 1 } }, lifetime = 9, velocity = { 3, 0, 0 }, ]] .. more .. [[
          on_birth = { emit = "glow", follow = true } },
        { name = "glow", lifetime = 9, ]] .. more .. " } }")
    end
    local game = Game.new()
    local fx = game:spawn("rocket.lua", text(""), { name = "rocket" })
    game:run(0.5)
    game:edit("rocket.lua", text("mass = mote.choice { 1, 2 }, "))
    game:run(0.5)
    particle_lists.assert_vector({ 3, 0, 0 }, place_of(fx, "glow"))
    local restored = test_worlds.world()
    restored:restore(game.world:save())
    test_worlds.run(restored, 0.5)
    particle_lists.assert_vector({ 4.5, 0, 0 }, place_of(restored:find("rocket"), "glow"))
  end)

  it("is refused on a death, in a cycle, and with no children", function()
    for message, fields in pairs {
      ["a parent that has died cannot be followed"] = { on_death = { emit = "rocket", follow = true } },
      ["an emitter cannot be its own ancestor"] = { on_birth = { emit = "rocket", follow = true } },
      ["has `follow`, which needs `emit`"] = { on_birth = { event = "lit", follow = true } },
    } do
      assert.error_matches(function()
        mote.effect { emitters = { ROCKET, test_worlds.with(GLOW, fields) } }
      end, message)
    end
  end)
end)
