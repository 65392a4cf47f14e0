local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")
local test_worlds = require("spec.support.test_worlds")

local vec3, near = mote.vec3, particle_lists.assert_vector
local SIZE, FALL = vec3(8, 4, 6), vec3(1, -3, 0)

local function snow(fields)
  local flakes = { shape = mote.shape.box { size = SIZE }, velocity = FALL, wrap = { size = SIZE } }
  return particle_lists.burst(2000, test_worlds.with(flakes, fields))
end

local function assert_fills_box(particles, centre)
  assert.equal(2000, #particles)
  particle_lists.assert_uniform(particles, function(at)
    local share = (at - centre) / SIZE + 0.5
    return share.x, share.y, share.z
  end)
end

-- Each is a whole number of boxes from where it would be if it did not wrap.
local function assert_moved_by(way, before, after, tolerance)
  for index, p in ipairs(after) do
    local boxes = (p.position - before[index].position - way) / SIZE
    near(vec3((boxes.x + 0.5) // 1, (boxes.y + 0.5) // 1, (boxes.z + 0.5) // 1) * SIZE, boxes * SIZE, tolerance)
  end
end

for _, hertz in ipairs { 30, 144 } do
  describe("wrap, at " .. hertz .. " Hz,", function()
    local function start(fields, position)
      local world = test_worlds.world()
      local camera = world:node { position = position or { 0, 0, 0 } }
      local emitter = world:spawn(mote.effect { emitters = { fields } }, { node = camera }):emitter(1)
      world:update(0)
      return world, camera, emitter
    end

    for _, stateless in ipairs { false, true } do
      for name, from in pairs { ["from the origin"] = vec3(0, 0, 0), ["2,000 km out"] = vec3(2e6, 0, -2e6) } do
        local title = "keeps %s snow around a node that flies 3 km %s, and leaves it at rest in the world"
        it(title:format(stateless and "stateless" or "stored", name), function()
          local world, camera, emitter = start(snow { stateless = stateless }, from)
          local velocity = vec3(1001.3, 0.7, -20.1)
          for second = 0, 2 do
            local before = emitter:particles()
            test_worlds.run(world, 1, hertz, function(t)
              camera:set_position(from + velocity * (second + t))
            end)
            assert_fills_box(emitter:particles(), from + velocity * (second + 1))
            assert_moved_by(FALL, before, emitter:particles(), 5e-3)
          end
        end)
      end
    end

    it("brings the snow along through a teleport of 2,000 km, and it falls as evenly there", function()
      local world, camera, emitter = start(snow())
      camera:teleport { 2e6, 5, 0 }
      world:update(1 / hertz)
      local before = emitter:particles()
      assert_fills_box(before, vec3(2e6, 5, 0))
      test_worlds.run(world, 1, hertz)
      assert_moved_by(FALL, before, emitter:particles(), 1e-4)
    end)

    it("leaves an axis with no size alone", function()
      local world, _, emitter =
        start(particle_lists.burst(1, { velocity = { 5, -5, 0 }, wrap = { size = { 4, 0, 4 } } }))
      test_worlds.run(world, 1, hertz)
      near({ 1, -5, 0 }, emitter:particles()[1].position)
    end)

    it("turns with the emitter of local particles", function()
      local world, camera, emitter =
        start(particle_lists.burst(1, { space = "local", velocity = { 5, 0, 0 }, wrap = { size = 4 } }))
      camera:set_position { 100, 0, 0 }
      camera:set_rotation(mote.rotation({ 0, 0, 1 }, math.pi / 2))
      test_worlds.run(world, 1, hertz)
      near({ 100, 1, 0 }, emitter:particles()[1].position)
    end)

    it("does not sweep a particle across the box, through what lies in it", function()
      local colliders = { mote.collider.sphere { radius = 0.5, kill = true } }
      local fields = { offset = { 1, 0, 0 }, velocity = { 2, 0, 0 }, wrap = { size = 4 }, colliders = colliders }
      local world, _, emitter = start(particle_lists.burst(1, fields))
      test_worlds.run(world, 1, hertz)
      near({ -1, 0, 0 }, emitter:particles()[1].position)
      test_worlds.run(world, 0.5, hertz)
      assert.equal(0, emitter:count())
    end)
  end)
end

describe("wrap", function()
  it("compiles nothing as its emitter travels", function()
    local world, emitter, fx = test_worlds.spawn(snow(), { position = { 0, 0, 0 } })
    world:update(0)
    local compiles = world:stats().shader_compiles
    test_worlds.run(world, 1, 30, function(t)
      fx:set_position { 5000 * t, 0, 0 }
    end)
    assert_fills_box(emitter:particles(), vec3(5000, 0, 0))
    assert.equal(compiles, world:stats().shader_compiles)
  end)
end)

describe("a parent that wraps", function()
  for _, hertz in ipairs { 7, 30, 144 } do
    it(("lays children by the distance that it flies, at %d Hz"):format(hertz), function()
      local world = test_worlds.world()
      local trail = { emit = "marks", rate_per_meter = 4 }
      local flier = particle_lists.burst(1, { velocity = { 25, 0, 0 }, wrap = { size = 2 }, while_alive = trail })
      local fx = world:spawn(mote.effect { emitters = { flier, { name = "marks", lifetime = 9 } } })
      test_worlds.run(world, 1, hertz)
      assert.equal(25 * 4, fx:emitter("marks"):count())
    end)
  end
end)
