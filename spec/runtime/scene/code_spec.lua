local Game = require("spec.support.game")
local canvas = require("spec.support.canvas")
local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")
local test_worlds = require("spec.support.test_worlds")

local vec3 = mote.vec3

describe("init", function()
  it("runs once, after the birth fields are drawn", function()
    local fields = { velocity = { 1, 0, 0 }, mass = 3, size = 0.5, attributes = { seen = 0, runs = 0 } }
    function fields.init(p)
      p.velocity.y = p.velocity.x * p.id
      p.seen, p.runs = p.mass + p.size + p.age, p.runs + 1
    end
    for _, p in ipairs(particle_lists.born(100, fields, nil, 1)) do
      particle_lists.assert_vector({ 1, p.id, 0 }, p.position, 1e-3)
      assert.same({ 3.5, 1 }, { p.seen, p.runs })
    end
  end)

  it("sees the time and the place of each birth, within a step", function()
    local fields = { rate = 100, lifetime = 10, attributes = { time = 0, origin = vec3() } }
    function fields.init(p, env)
      p.time, p.origin = env.time, env.origin
    end
    local world, emitter, fx = test_worlds.spawn(fields, { position = { 0, 0, 0 } })
    test_worlds.run(world, 1, 10, function(time)
      fx:set_position { 5 * time, 0, 0 }
    end)
    assert.equal(100, emitter:count())
    for _, p in ipairs(emitter:particles()) do
      assert.near((p.id + 1) / 100, p.time, 1e-5)
      particle_lists.assert_vector({ 5 * p.time, 0, 0 }, p.origin)
    end
  end)

  it("may outlive the `lifetime` field, and then finishes", function()
    local fields = { bursts = { { count = 4 } }, lifetime = 0.001 }
    function fields.init(p)
      p.lifetime = p.id + 0.5
    end
    local world, emitter, fx = test_worlds.spawn(fields)
    for second = 1, 4 do
      test_worlds.run(world, 1)
      assert.equal(4 - second, emitter:count())
    end
    assert.is_true(fx:finished())
  end)

  it("may start a particle part of the way through its life", function()
    local fields = { lifetime = 2 }
    function fields.init(p)
      p.age = 0.5
    end
    assert.near(1.5, particle_lists.born(1, fields, nil, 1)[1].age, 1e-5)
  end)
end)

describe("update", function()
  it("is given all of a particle's life, in steps that start where the last ended", function()
    local fields = { rate = 70, lifetime = 10, prewarm = 0.5, attributes = { total = 0, gap = 0, born = 0 } }
    function fields.update(p, dt, env)
      p.gap = math.max(p.gap, math.abs(p.age - p.total), dt - 1 / 30)
      p.total, p.born = p.total + dt, env.time - p.age
    end
    local world, emitter = test_worlds.spawn(fields)
    test_worlds.run(world, 1, 7)
    assert.equal(105, emitter:count())
    for _, p in ipairs(emitter:particles()) do
      assert.near(p.age, p.total, 1e-4)
      assert.near(0, p.gap, 1e-4)
      if p.total > 0 then assert.near((p.id + 1) / 70 - 0.5, p.born, 1e-4) end
    end
  end)

  it("runs before the step's motion", function()
    local fields = {}
    function fields.update(p, dt)
      p.velocity.y = p.velocity.y - 10 * dt
    end
    -- Semi-implicit Euler falls g t (t + dt) / 2.
    assert.near(-5 * (1 + 1 / 60), particle_lists.born(1, fields, nil, 1)[1].position.y, 1e-3)
  end)

  it("does not run in an update of no time, or while paused", function()
    local fields = particle_lists.burst(1, { attributes = { runs = 0 } })
    function fields.update(p)
      p.runs = p.runs + 1
    end
    local world, emitter, fx = test_worlds.spawn(fields)
    world:update(0)
    test_worlds.run(world, 0.5)
    world:update(0)
    fx:pause()
    test_worlds.run(world, 0.5)
    assert.equal(30, emitter:particles()[1].runs)
  end)

  it("kills, and the instance then finishes and frees its memory", function()
    local fields = particle_lists.burst(1000)
    function fields.update(p)
      if p.age > (p.id % 2 + 1) * 0.25 then p:kill() end
    end
    local world, emitter, fx = test_worlds.spawn(fields)
    local idle = world:stats().gpu_bytes
    test_worlds.run(world, 0.4)
    assert.equal(500, emitter:count())
    test_worlds.run(world, 0.4)
    assert.is_true(fx:finished())
    assert.near(idle, world:stats().gpu_bytes, 1024)
  end)

  it("reads params, nodes and the emitter's frame", function()
    local fields =
      particle_lists.burst(1, { attributes = { a = vec3(), b = vec3(), c = vec3(), d = mote.color "#000000", e = 0 } })
    function fields.update(p, _, env)
      p.a, p.b, p.c = env.nodes.hand, env.to_world(env.params.reach), env.to_local(env.nodes.hand)
      p.d, p.e = env.params.tint, env.params.heat
    end
    local world = test_worlds.world()
    local effect = mote.effect { params = { reach = { 1, 0, 0 }, tint = "#ff0000", heat = 1 }, emitters = { fields } }
    local fx = world:spawn(effect, {
      position = { 10, 0, 0 },
      rotation = mote.rotation({ 0, 0, 1 }, math.pi / 2),
      scale = 2,
      nodes = { hand = world:node { position = { 10, 4, 6 } } },
    })
    fx:set("heat", 7)
    world:update(0.01)
    local p = fx:emitter(1):particles()[1]
    particle_lists.assert_vector({ 10, 4, 6 }, p.a)
    particle_lists.assert_vector({ 10, 2, 0 }, p.b)
    particle_lists.assert_vector({ 2, 0, 3 }, p.c)
    assert.same({ mote.color "#ff0000", 7 }, { p.d, p.e })
  end)

  it("sees a param that was declared as a vec2 as one", function()
    local fields = particle_lists.burst(1, { attributes = { a = mote.vec2() } })
    function fields.init(p, env)
      p.a = env.params.mouse - mote.vec2(1, 1)
    end
    local world = test_worlds.world()
    local fx = world:spawn(mote.effect { params = { mouse = mote.vec2(3, 4) }, emitters = { fields } })
    world:update(0)
    assert.equal(mote.vec2(2, 3), fx:emitter(1):particles()[1].a)
  end)

  it("moves a particle as finely 2,000 km out as at the origin", function()
    local function flight(x)
      local fields = { offset = { 1, 0, 0 } }
      function fields.update(p, dt, env)
        p.position = p.position + (env.origin - p.position) * dt
      end
      return particle_lists.born(1, fields, { position = { x, 0, 0 } }, 1)[1].position.x - x
    end
    assert.near((1 - 1 / 60) ^ 60, flight(0), 1e-5)
    assert.near((1 - 1 / 60) ^ 60, flight(2e6), 1e-5)
  end)

  it("has a math.random that differs by particle and by step, and repeats by seed", function()
    local fields = { attributes = { first = 0, last = 0, now = 0 } }
    function fields.init(p)
      p.first = math.random()
    end
    function fields.update(p)
      p.last, p.now = p.now, math.random()
    end
    local particles = particle_lists.born(5000, fields, { seed = 3 }, 0.1)
    particle_lists.assert_uniform(particles, function(_, p)
      return p.first, p.last, p.now
    end)
    assert.same(particles, particle_lists.born(5000, fields, { seed = 3 }, 0.1))
  end)

  it("kills a particle whose position is NaN or infinite, and no other", function()
    local fields = particle_lists.burst(300, { velocity = { 1, 0, 0 } })
    function fields.update(p)
      if p.age > 0.1 and p.id % 3 == 0 then p.position.y = math.sqrt(-p.age) end
      if p.id % 3 == 1 then p.velocity.z = 1 / p.position.y end
    end
    local world, emitter = test_worlds.spawn(fields)
    test_worlds.run(world, 1)
    assert.equal(100, emitter:count())
    for index, p in ipairs(emitter:particles()) do
      assert.equal(3 * index - 1, p.id)
      particle_lists.assert_vector({ 1, 0, 0 }, p.position)
    end
  end)
end)

describe("attributes", function()
  it("take their type from their default", function()
    local defaults = {
      number = 2.5,
      flag = true,
      off = false,
      flat = mote.vec2(1, 2),
      place = { 1, 2 },
      wide = mote.vec4(1, 2, 3, 4),
      tint = "#ff000000",
      nearest = math.huge,
    }
    local p = particle_lists.born(1, { attributes = defaults })[1]
    assert.same({ 2.5, true, false, math.huge }, { p.number, p.flag, p.off, p.nearest })
    assert.equal(mote.vec2(1, 2), p.flat)
    assert.equal(vec3(1, 2, 0), p.place)
    assert.equal(mote.vec4(1, 2, 3, 4), p.wide)
    assert.equal(mote.color(1, 0, 0, 0), p.tint)
    assert.is_nil(p[1])
  end)

  it("may start from a range", function()
    particle_lists.assert_uniform(
      particle_lists.born(3000, { attributes = { a = mote.range(0, 1), b = mote.range(2, 4) } }),
      function(_, p)
        return p.a, p.b / 2 - 1
      end
    )
  end)

  it("stay with their particle while the pool is compacted", function()
    local fields = { rate = 20000, lifetime = mote.choice { 0.05, 0.05, 0.05, 0.05, 5 }, attributes = { tag = 0 } }
    function fields.init(p)
      p.tag = p.id
    end
    local world, emitter = test_worlds.spawn(fields)
    test_worlds.run(world, 1)
    particle_lists.assert_all(emitter:particles(), function(_, p)
      return p.tag == p.id
    end)
  end)

  it("are refused by name if they are no value, or hide a field", function()
    for words, declared in pairs {
      ["attributes.f must be a number, a boolean"] = { f = print },
      ['every particle has a "size"'] = { size = 1 },
      ["attributes need names"] = { 1 },
    } do
      assert.error_matches(function()
        mote.effect { emitters = { { attributes = declared } } }
      end, words, nil, true)
    end
  end)

  it("cost a word each, as does each field that code writes, and reading is free #compute", function()
    local function bytes(fields)
      local world = test_worlds.spawn(particle_lists.burst(1 << 18, fields))
      world:update(0.01)
      return world:stats().gpu_bytes / (1 << 18)
    end
    local plain = bytes {}
    assert.near(plain + 16, bytes { attributes = { a = 0, b = vec3() } }, 0.5)
    local fields = {}
    function fields.update(p)
      p.velocity.x = p.size * p.mass * p.color.r * p.lifetime
    end
    function fields.look(p)
      p.size, p.color = 1, mote.color(1, 0, 0)
    end
    assert.near(plain, bytes(fields), 0.5)
    function fields.init(p)
      p.color.a, p.mass = 0.5, 2
    end
    assert.near(plain + 8, bytes(fields), 0.5)
  end)
end)

for _, path in ipairs(canvas.PATHS) do
  describe("drawn as " .. path.name, function()
    it("look moves, sizes and colours a sprite, and none of it lasts", function()
      local fields = canvas.square { blend = "add", size_over_life = mote.curve { 0.5, 0.5 } }
      function fields.look(p, env)
        p.position.x, p.size, p.color = p.position.x + env.camera.z / 10, p.size / 2, mote.color(0, 1, 0)
      end
      local world, fx = canvas.world({ fields }, path.limit)
      for _ = 1, 2 do
        local image = canvas.capture(world)
        assert.same({ 40, 30, 4, 4 }, canvas.bounds(image))
        canvas.assert_pixel({ 0, 255, 0 }, image, 41, 31)
        world:update(0.1)
      end
      particle_lists.assert_vector({ 0, 0, 0 }, fx:emitter(1):particles()[1].position)
    end)

    it("a kill in look only hides, and math.random there is the same in each frame", function()
      local fields = canvas.square { blend = "add", size = 2, bursts = { { count = 20 } } }
      function fields.look(p)
        p.position = vec3(math.random(-30, 30), math.random(-30, 30), 0)
        if p.id > 0 then p:kill() end
      end
      local world, fx = canvas.world({ fields }, path.limit)
      local first = canvas.bounds(canvas.capture(world))
      world:update(0.1)
      assert.same({ first[1], first[2], 2, 2 }, canvas.bounds(canvas.capture(world)))
      assert.equal(20, fx:emitter(1):count())
    end)

    it("what update writes to the size, angle and a channel is drawn", function()
      local fields = canvas.square { blend = "add", aspect = 0.5, color = "#ffff00" }
      function fields.update(p)
        p.size, p.angle, p.color.r = 8, math.pi / 2, 0
      end
      local world = canvas.world({ fields }, path.limit)
      world:update(0.1)
      local image = canvas.capture(world)
      assert.same({ 30, 28, 4, 8 }, canvas.bounds(image))
      canvas.assert_light({ 0, 1, 0 }, image)
    end)
  end)
end

describe("a loop past the cap at run time", function()
  local function effect(stage_name, parameters)
    return Game.effect(([[params = { turns = 10 }, emitters = { {
      bursts = { { count = 100 } }, lifetime = 100, attributes = { sum = 0 },
      %s = function(%s)
        for _ = 1, p.id %% 2 == 0 and env.params.turns or 4000 do -- here
          p.sum = p.sum + 1
        end
      end } }]]):format(stage_name, parameters))
  end

  it("kills only that particle, and errors() names the line until it is mended", function()
    local game = Game.new()
    local fx = game:spawn("loop.lua", effect("update", "p, dt, env"))
    game.world:update(0.01)
    for _, p in ipairs(fx:emitter(1):particles()) do
      assert.equal(p.id % 2 == 0 and 10 or 4000, p.sum)
    end
    assert.same({}, game.world:errors())
    fx:set("turns", 1e15)
    game:run(3 / 60)
    game:assert_error("loop.lua", "4096 passes")
    assert.equal(50, fx:emitter(1):count())
    game:edit("loop.lua", Game.emitter("lifetime = 100"))
    game:run(0.1)
    game.world:sync()
    assert.same({ {}, 1 }, { game.world:errors(), #game.announced })
  end)

  it("is told from init, where no particle is left", function()
    local game = Game.new()
    game:spawn("loop.lua", (effect("init", "p, env"):gsub("4000", "5000")), { params = { turns = 5000 } })
    game:run(0.1)
    game:assert_error("loop.lua", "4096 passes")
  end)

  it("is told from look", function()
    local game = Game.new()
    game:spawn("loop.lua", effect("look", "p, env"), { params = { turns = 5000 } })
    game.world:update(0)
    game:middle()
    game:assert_error("loop.lua", "4096 passes")
  end)
end)
