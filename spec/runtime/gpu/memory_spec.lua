local canvas = require("spec.support.canvas")
local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")
local test_worlds = require("spec.support.test_worlds")

local function gpu_bytes(world)
  return world:stats().gpu_bytes
end

local function lua_kilobytes()
  collectgarbage()
  collectgarbage()
  return collectgarbage("count")
end

describe("GPU memory", function()
  it("is 32 bytes a particle and a little for pages, however many values are drawn #compute", function()
    local range = mote.range(1, 2)
    local fields = { lifetime = range, mass = range, size = range, spin = range, speed = range }
    local world, emitter = test_worlds.spawn(particle_lists.burst(2e5, fields))
    test_worlds.run(world, 0.1)
    assert.equal(2e5, emitter:count())
    assert.near(34, gpu_bytes(world) / 2e5, 2)
  end)

  it("stays level in a steady stream, within half again of what the living need", function()
    local world, emitter = test_worlds.spawn { rate = 1e5, lifetime = 0.5 }
    test_worlds.run(world, 0.75)
    local level = gpu_bytes(world)
    test_worlds.run(world, 1)
    assert.near(5e4, emitter:count(), 5)
    assert.equal(level, gpu_bytes(world))
    assert.is_true(level < 1.5 * 36 * 5e4 + test_worlds.working_bytes(world))
  end)

  it("grows without harm to the living", function()
    local world, emitter = test_worlds.spawn { lifetime = 99 }
    local velocities = {}
    for round = 1, 10 do
      emitter:emit(3 ^ (round - 1), { velocity = { round, 0, 0 } })
      for _ = 1, 3 ^ (round - 1) do
        velocities[#velocities + 1] = round
      end
      world:update(0.1)
    end
    assert.equal(#velocities, emitter:count())
    particle_lists.assert_all(emitter:particles(), function(at, p)
      local round = velocities[p.id + 1]
      return p.velocity.x == round and math.abs(at.x - round * (11 - round) / 10) < 1e-4
    end)
  end)

  it("is freed by an instance that finishes", function()
    local world, emitter, fx = test_worlds.spawn { lifetime = 0.1 }
    world:update(0.1)
    local idle = gpu_bytes(world)
    emitter:emit(1e5)
    world:update(0.05)
    assert.is_true(gpu_bytes(world) > 32e5)
    test_worlds.run(world, 0.2)
    assert.is_true(fx:finished())
    assert.near(idle, gpu_bytes(world), 1024)
  end)

  for _, order in ipairs { "before", "after" } do
    it(("is freed by a large instance that finishes, while a small one born %s it lives on"):format(order), function()
      local world = test_worlds.world()
      local effect = mote.effect { params = { life = 0.1 }, emitters = { { lifetime = mote.param "life" } } }
      local large, small = world:spawn(effect), world:spawn(effect, { params = { life = 99 } })
      local idle = gpu_bytes(world)
      for _, fx in ipairs(order == "before" and { small, large } or { large, small }) do
        fx:emitter(1):emit(fx == large and 2e5 or 3, { velocity = { 1, 0, 0 } })
        world:update(1 / 60)
      end
      local peak = gpu_bytes(world) - idle
      test_worlds.run(world, 1)
      assert.is_true(large:finished())
      assert.equal(3, small:emitter(1):count())
      for _, p in ipairs(small:emitter(1):particles()) do
        particle_lists.assert_vector({ p.age, 0, 0 }, p.position)
      end
      local kept = gpu_bytes(world) - idle
      assert.is_true(kept < peak / 10, ("%d of %d bytes are kept"):format(kept, peak))
    end)
  end

  it("is freed under an emitter that is having children, and those live on", function()
    local world = test_worlds.world()
    local blast = mote.effect { emitters = { particle_lists.burst(6e4, { lifetime = 0.2 }) } }
    for _ = 1, 4 do
      world:spawn(blast, { once = true })
    end
    world:update(1 / 60)
    local parent = { bursts = { { count = 1 } }, lifetime = 9, while_alive = { emit = "child", rate = 30 } }
    local child = { name = "child", lifetime = 9, velocity = { 1, 0, 0 } }
    local children = world:spawn(mote.effect { emitters = { parent, child } }):emitter("child")
    local peak = gpu_bytes(world)
    test_worlds.run(world, 1)
    assert.near(30, #children:particles(), 1)
    for _, p in ipairs(children:particles()) do
      particle_lists.assert_vector({ p.age, 0, 0 }, p.position)
    end
    assert.is_true(gpu_bytes(world) < peak / 5, ("%d of %d bytes are kept"):format(gpu_bytes(world), peak))
  end)

  it("is little more for a trail than its points take #compute", function()
    -- A point is 16 bytes.
    local world = test_worlds.spawn(particle_lists.burst(8000, { trail = { points = 32 } }))
    world:update(1 / 60)
    assert.is_true(gpu_bytes(world) < 8000 * 32 * 16 * 1.5, gpu_bytes(world) .. " bytes")
  end)
end)

describe("compaction", function()
  local MOSTLY_BRIEF = mote.choice { 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 30 }

  it("keeps the order and values of the survivors, and gives memory back", function()
    local fields = { lifetime = MOSTLY_BRIEF, speed = mote.range(1, 2), spread = 3, mass = mote.choice { 1, 2, 4 } }
    local world, emitter = test_worlds.spawn(particle_lists.burst(40000, fields))
    local idle = gpu_bytes(world)
    emitter:set_force { 0, 0, 4 }
    world:update(0)
    local born, peak = emitter:particles(), gpu_bytes(world) - idle
    world:update(0.05)
    local pushed, survivors = emitter:particles(), {}
    for index, p in ipairs(born) do
      p.acceleration = (pushed[index].velocity - p.velocity) * 20
      if p.lifetime == 30 then survivors[#survivors + 1] = p end
    end
    test_worlds.run(world, 1.95)
    local particles = emitter:particles()
    assert.same({ #survivors, #survivors }, { #particles, emitter:count() })
    for index, p in ipairs(particles) do
      local was = survivors[index]
      assert(p.id == was.id and p.lifetime == 30 and math.abs(p.age - 2) < 1e-5)
      particle_lists.assert_vector(was.velocity * 2 + was.acceleration * 2, p.position, 1e-3)
    end
    local kept = gpu_bytes(world) - idle
    assert.is_true(kept < peak / 3, ("%d of %d bytes are kept"):format(kept, peak))
  end)

  it("keeps survivors that have long trails", function()
    local fields = { lifetime = MOSTLY_BRIEF, speed = 1, trail = { points = 64 } }
    local world, emitter = test_worlds.spawn(particle_lists.burst(8000, fields))
    world:update(0.12)
    local survivors = #emitter:particles()
    test_worlds.run(world, 0.4)
    assert.near(8000 / 16, survivors, 100)
    assert.equal(survivors, #emitter:particles())
  end)

  it("keeps places and ages when it joins pages from other times and places", function()
    local world, emitter, fx = test_worlds.spawn({ rate = 400, lifetime = MOSTLY_BRIEF }, { position = { 0, 0, 0 } })
    test_worlds.run(world, 20, 10, function(time)
      fx:set_position { 30 * time, 0, 0 }
    end)
    local particles, last = emitter:particles(), -1
    assert.near(8000 / 16 + 37.5, #particles, 100)
    for _, p in ipairs(particles) do
      local birth = (p.id + 1) / 400
      assert(p.id > last and math.abs(20 - birth - p.age) < 1e-4)
      particle_lists.assert_vector({ 30 * birth, 0, 0 }, p.position, 1e-3)
      last = p.id
    end
  end)

  it("holds a stream to a few times what the living need #compute", function()
    local world, emitter = test_worlds.spawn { rate = 20000, lifetime = MOSTLY_BRIEF }
    test_worlds.run(world, 10, 30)
    assert.is_true(gpu_bytes(world) < 5 * 36 * emitter:count(), gpu_bytes(world) / emitter:count())
  end)

  it("does not change the picture", function()
    local fields = { lifetime = MOSTLY_BRIEF, shape = mote.shape.box { size = 60 }, size = 6, angle = mote.range(0, 7) }
    local world = canvas.world {
      particle_lists.burst(20000, test_worlds.with(fields, { color = mote.range("#ff0000", "#00ff00") })),
    }
    world:update(0.2)
    local before, peak = canvas.capture(world), gpu_bytes(world)
    test_worlds.run(world, 1)
    local most, _, lit = canvas.difference(before, canvas.capture(world))
    assert.is_true(gpu_bytes(world) < peak and lit > 3000)
    assert.equal(0, most)
  end)
end)

describe("more particles than one slab holds", function()
  -- A slab has at most 2^17 pages of 64, and fewer where a storage block is small.
  local MANY = 2 ^ 23 + 1000

  it("are all born, moved, drawn and freed", function()
    local world = test_worlds.world { splat_limit = 4 }
    local fields = canvas.square { bursts = {}, blend = "add", size = 1, lifetime = 0.3, intensity = mote.param "gain" }
    local effect = mote.effect { params = { gain = 0.5 / (MANY / 4096) }, emitters = { fields } }
    local crowd, last = world:spawn(effect), world:spawn(effect, { params = { gain = 0.5 }, scale = 8 })
    for part = 0, 4095 do
      local count = MANY // 4096 + (part == 0 and MANY % 4096 or 0)
      crowd:emitter(1):emit(count, { position = { part % 64 - 32.5, part // 64 - 31.5, 0 }, velocity = { 5, 0, 0 } })
    end
    last:emitter(1):emit(1, { velocity = { 100, 0, 0 } })
    world:update(0.1)
    world:update(0.1)
    assert.equal(MANY, crowd:emitter(1):count())
    particle_lists.assert_vector({ 20, 0, 0 }, last:emitter(1):particles()[1].position)
    local image = canvas.capture(world)
    for x, y in canvas.pixels(image) do
      local is_under_last = x >= 48 and x < 56 and y >= 28 and y < 36
      if x > 0 or y < 63 then canvas.assert_pixel(canvas.byte(is_under_last and 1 or 0.5), image, x, y, 2) end
    end
    test_worlds.run(world, 0.4, 10)
    assert.is_true(crowd:finished() and gpu_bytes(world) < 1e6)
  end)

  it("keep their columns, and are drawn in order across slabs", function()
    local world = test_worlds.world()
    local fields =
      canvas.square { bursts = {}, color = { 0.5, 0.5, 0.5, 0.5 }, intensity = mote.param("gain", { at = "birth" }) }
    local effect = mote.effect { params = { gain = 1 }, emitters = { fields } }
    local near = world:spawn(effect, { position = { 0, 0, 1 }, params = { gain = 0 } })
    local crowd, far = world:spawn(effect), world:spawn(effect, { params = { gain = 4 } })
    near:emitter(1):emit(1)
    crowd:emitter(1):emit(MANY)
    far:emitter(1):emit(1)
    crowd:set_visible(false)
    world:update(0)
    canvas.assert_light(canvas.linear(127.5), canvas.capture(world))
    crowd:destroy()
    world:update(0.1)
    canvas.assert_light(canvas.linear(127.5), canvas.capture(world))
  end)
end)

describe("leaks: none", function()
  local function assert_level(world, round)
    local function level(rounds)
      for number = 1, rounds do
        round(number)
      end
      test_worlds.run(world, 0.1)
      local stats = world:stats()
      return { stats.gpu_bytes, stats.gl_objects, stats.instances, stats.shader_compiles }, lua_kilobytes()
    end
    local before = level(50)
    -- Lua's own tables, such as that of its strings, take a long run to reach their size.
    local _, kilobytes_before = level(1000)
    local after, kilobytes_after = level(1000)
    assert.same(before, after)
    -- One leaked table a round would be 56 KB.
    assert.is_true(kilobytes_after < kilobytes_before + 20, kilobytes_after - kilobytes_before)
  end

  local function definition(texture)
    return mote.effect {
      params = { heat = 1 },
      emitters = {
        particle_lists.burst(100, { lifetime = 0.02, blend = "add" }),
        particle_lists.burst(9, { lifetime = 0.02, texture = texture }),
      },
      on_start = function(fx)
        fx:task(function()
          mote.wait(math.huge)
        end)
      end,
    }
  end

  it("in 1,000 rounds of spawn, update, draw and destroy", function()
    local texture = canvas.texture(4, 4, function()
      return 9, 9, 9
    end)
    local world, effect = test_worlds.world(), definition(texture)
    local target, camera = mote.target { width = 4, height = 4 }, mote.camera {}
    assert_level(world, function(number)
      local node = world:node { name = "node " .. number }
      local fx = world:spawn(effect, { name = "fx " .. number, node = node })
      fx:emitter(2):attach(node)
      world:update(0.01)
      if number % 10 == 0 then world:draw(camera, target) end
      fx:destroy()
      node:destroy()
    end)
  end)

  it("in 1,000 instances that end by themselves, beside one that stays", function()
    local world, effect = test_worlds.world(), definition()
    world:spawn(effect)
    assert_level(world, function()
      world:spawn(effect, { once = true })
      world:update(0.01)
    end)
  end)

  it("in 1,000 effects that are each made for one spawn", function()
    local world = test_worlds.world()
    assert_level(world, function(number)
      local fx = world:spawn(mote.effect { emitters = { particle_lists.burst(10, { speed = number }) } })
      world:update(0.01)
      fx:destroy()
    end)
  end)
end)
