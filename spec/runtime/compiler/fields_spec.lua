local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")
local test_worlds = require("spec.support.test_worlds")

local SEED = tonumber(os.getenv("MOTE_SEED")) or 1

local function noisy(resolution, of_vectors)
  return mote.field {
    resolution = resolution,
    fill = function()
      return of_vectors and { math.random(), math.random(), math.random() } or math.random()
    end,
  }
end

local function reading(field, point)
  return particle_lists.burst(1, {
    attributes = { found = field:sample(point) },
    update = function(p)
      p.found = field:sample(point)
    end,
  })
end

local function found_by(world, emitter)
  world:update(1 / 60)
  return emitter:particles()[1].found
end

describe("field:sample in per-particle Lua", function()
  before_each(function()
    math.randomseed(SEED)
  end)

  it("gives what it does in the VM, inside the field and past its edges", function()
    for _, resolution in ipairs { { 5, 3, 7 }, { 9, 6 }, { 1, 2, 1 } } do
      local wind, heat = noisy(resolution, true), noisy(resolution)
      local particles = particle_lists.born(500, {
        shape = mote.shape.box { size = 1.4 },
        offset = { 0.5, 0.5, 0.5 },
        attributes = { wind = mote.vec3(), heat = 0, flat = 0 },
        init = function(p)
          p.wind, p.heat = wind:sample(p.position), heat:sample(p.position)
          p.flat = heat:sample(p.position.x, p.position.y) + heat:sample { p.position.y, 0.5 }
        end,
      })
      for _, p in ipairs(particles) do
        particle_lists.assert_vector(wind:sample(p.position), p.wind, 1e-5)
        assert.near(heat:sample(p.position), p.heat, 1e-5)
        assert.near(heat:sample(p.position.x, p.position.y) + heat:sample { p.position.y, 0.5 }, p.flat, 1e-5)
      end
    end
  end)

  it("reads a field that is chosen at run time", function()
    local layers = { { map = noisy { 2, 2 } }, { map = noisy { 3, 3 } }, { map = noisy { 4, 4 } } }
    local function choose(id)
      return layers[id % 3 + 1].map:sample(0.3, 0.6) + (id < 2 and layers[3].map or layers[1].map):sample(1, 1)
    end
    local particles = particle_lists.born(6, {
      attributes = { found = 0 },
      init = function(p)
        p.found = choose(p.id)
      end,
    })
    for _, p in ipairs(particles) do
      assert.near(choose(p.id), p.found, 1e-5)
    end
  end)

  it("works in `look`, on every path, and sees a `set` with no update", function()
    for _, fields in ipairs { {}, { blend = "add" }, { stateless = true } } do
      local paint = mote.field { resolution = { 2, 2 }, fill = { 1, 0, 0 } }
      local world = test_worlds.spawn(particle_lists.burst(
        1,
        test_worlds.with(fields, {
          size = 3,
          size_unit = "pixels",
          sprite = "square",
          look = function(p)
            local found = paint:sample(1, 1)
            p.color = mote.color(found.x, found.y, found.z)
          end,
        })
      ))
      world:update(0)
      assert.same({ 255, 0, 0, 255 }, { world:capture({ width = 9, height = 9 }):pixel(4, 4) })
      paint:set(1, 1, { 0, 0, 1 })
      assert.same({ 0, 0, 255, 255 }, { world:capture({ width = 9, height = 9 }):pixel(4, 4) })
    end
  end)

  it("sees a `set` in every world, and compiles nothing", function()
    local field = noisy({ 33, 33, 33 }, true)
    local first, first_emitter = test_worlds.spawn(reading(field, { 0.5, 0.5, 1 }))
    local second, second_emitter = test_worlds.spawn(reading(field, { 0.5, 0.5, 1 }))
    found_by(first, first_emitter)
    local compiles = first:stats().shader_compiles
    for round = 1, 3 do
      field:set(16, 16, 32, { round, 2, 3 })
      particle_lists.assert_vector({ round, 2, 3 }, found_by(first, first_emitter), 1e-5)
    end
    particle_lists.assert_vector({ 3, 2, 3 }, found_by(second, second_emitter), 1e-5)
    assert.equal(compiles, first:stats().shader_compiles)
  end)

  it("sees each frame's edits in that frame, however far behind the GPU is", function()
    local field, sums = mote.field { resolution = { 4001, 1 } }, {}
    local world, emitter = test_worlds.spawn(particle_lists.burst(4001, {
      attributes = { sum = 0 },
      update = function(p)
        p.sum = p.sum + field:sample(p.id / 4000)
      end,
    }))
    world:update(0)
    test_worlds.run(world, 0.5, 60, function()
      for _ = 1, math.random(0, 8) do
        field:set(math.random(0, 4000), 0, math.random())
      end
      for cell = 0, 4000 do
        sums[cell] = (sums[cell] or 0) + field:get(cell, 0)
      end
    end)
    for _, p in ipairs(emitter:particles()) do
      assert.near(sums[p.id], p.sum, 0.02)
    end
  end)

  it("keeps each field whole while others come and go, and gives their memory back", function()
    local world, living = test_worlds.world(), {}
    local function spawn(side)
      local field = noisy { side, side }
      local fx = world:spawn(mote.effect { emitters = { reading(field, { 1, 1 }) } })
      living[#living + 1] = { fx = fx, field = field }
    end
    local function check()
      world:update(1 / 60)
      for _, each in ipairs(living) do
        assert.near(each.field:sample { 1, 1 }, each.fx:emitter(1):particles()[1].found, 1e-6)
      end
    end
    local function settled_bytes()
      test_worlds.run(world, 1)
      return world:stats().gpu_bytes
    end
    spawn(2)
    local level = settled_bytes()
    for _ = 1, 30 do
      if #living > 1 and math.random() < 0.4 then table.remove(living, math.random(2, #living)).fx:destroy() end
      spawn(math.random(1, 200))
      check()
    end
    assert.is_true(world:stats().gpu_bytes > level + 200000)
    while living[2] do
      table.remove(living).fx:destroy()
      check()
    end
    assert.near(level, settled_bytes(), 4096)
  end)

  it("is the only method that runs there", function()
    local heat, wind = noisy { 2, 2 }, noisy({ 2, 2 }, true)
    for words, init in pairs {
      ["use field:sample"] = function(p)
        p.size = heat:get(0, 0)
      end,
      ["call it from a hook"] = function()
        heat:set(0, 0, 1)
      end,
      ["with a colon"] = function(p)
        p.size = heat.sample(p.position)
      end,
      ["numbers or vectors"] = function(p)
        p.size = (p.id > 1 and heat or wind):sample(p.position)
      end,
    } do
      local ok, message = pcall(mote.effect, { emitters = { { init = init } } })
      assert.is_false(ok)
      assert.matches("fields_spec.lua:%d+: .*" .. words, message)
    end
  end)
end)
