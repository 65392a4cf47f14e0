local canvas = require("spec.support.canvas")
local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")
local test_worlds = require("spec.support.test_worlds")

local function spray(blend, fields)
  return test_worlds.with({
    blend = blend,
    rate = 3000,
    lifetime = mote.choice { 0.03, 0.05, 0.1, 0.1, 0.2, 1.2 },
    speed = mote.range(5, 30),
    spread = math.pi,
    size = mote.range(0.3, 7),
    spin = mote.range(-3, 3),
    color = mote.range("#ff200090", "#20c0ff"),
    intensity = blend == "add" and 0.05 or 1,
    forces = { mote.force.gravity { 0, -9.8, 0 }, mote.force.drag(0.5) },
  }, fields)
end

local BUSY = mote.effect {
  emitters = {
    spray("cutout", { rate = 300 }),
    spray("alpha", { capacity = 500 }),
    spray("add", { rate = 8000, rate_per_meter = 5 }),
    spray("premultiplied", { rate = 300, space = "local" }),
  },
}

-- `pry(world, fx)` runs after each update.
local function play(seed, pry)
  local world = test_worlds.world { seed = seed, splat_limit = 5 }
  local node = world:node {}
  local instances = { world:spawn(BUSY, { node = node }), world:spawn(BUSY, { position = { 9, 0, 0 } }) }
  for frame = 1, 70 do
    node:set_position { 20 * math.sin(frame / 9), 0, 0 }
    if frame == 30 then
      instances[2]:destroy()
      instances[2] = world:spawn(BUSY)
    end
    instances[1]:emitter(2):emit(frame % 7)
    world:update((1 + frame % 3) / 120)
    if pry then pry(world, instances[1]) end
  end
  local parts = {}
  for _, fx in ipairs(instances) do
    for index = 1, 4 do
      parts[#parts + 1] = particle_lists.bytes(fx:emitter(index))
    end
  end
  return table.concat(parts), canvas.capture(world), world:stats().dropped
end

describe("two runs", function()
  it("with one seed agree bit for bit, whether or not one waits for the GPU and draws", function()
    local particles, picture, dropped = play(7)
    local again, picture_again, dropped_again = play(7, function(world, fx)
      world:stats()
      fx:emitter(3):count()
      world:capture { width = 8, height = 8 }
    end)
    local most, _, lit = canvas.difference(picture, picture_again)
    assert.is_true(#particles > 100000 and lit > 1000 and dropped > 0)
    assert.is_true(particles == again)
    assert.same({ 0, dropped }, { most, dropped_again })
    assert.is_false(particles == play(8))
  end)
end)

describe("instances", function()
  local effect = mote.effect { emitters = { particle_lists.burst(2, { speed = 1, spread = 3 }) } }

  it("with no seed all differ, even one that takes another's place", function()
    local world, seen = test_worlds.world(), {}
    for _ = 1, 100 do
      local fx = world:spawn(effect)
      world:update(0)
      local bytes = particle_lists.bytes(fx:emitter(1))
      assert.is_nil(seen[bytes])
      seen[bytes] = true
      fx:destroy()
    end
  end)

  it("with one seed agree, whatever their world's seed and whatever is beside them", function()
    local quiet, crowded = test_worlds.world { seed = 1 }, test_worlds.world { seed = 2 }
    for _ = 1, 5 do
      crowded:spawn(effect)
    end
    crowded:update(0.1)
    local first, second = quiet:spawn(effect, { seed = 3 }), crowded:spawn(effect, { seed = 3 })
    quiet:update(0.1)
    crowded:update(0.1)
    assert.equal(2, first:emitter(1):count())
    assert.is_true(particle_lists.bytes(first:emitter(1)) == particle_lists.bytes(second:emitter(1)))
  end)

  it("take as many dispatches and draws at 2,000 as at 10 #compute", function()
    local function emitter(blend)
      return { rate = 120, lifetime = 0.1, size = 2, blend = blend, capacity = 100 }
    end
    local crowd = mote.effect { emitters = { emitter "alpha", emitter "add" } }
    local function cost(instances)
      local world = test_worlds.world()
      for k = 1, instances do
        world:spawn(crowd, { position = { k % 50 - 25, k // 50 - 20, k % 7 } })
      end
      test_worlds.run(world, 0.2)
      canvas.capture(world)
      local stats = world:stats()
      assert.same({ instances, instances * 24 }, { stats.instances, stats.particles })
      assert.is_true(stats.dispatches > 0 and stats.draws > 0)
      return { stats.dispatches, stats.draws }
    end
    assert.same(cost(10), cost(2000))
  end)
end)
