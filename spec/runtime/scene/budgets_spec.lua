local canvas = require("spec.support.canvas")
local mote = require("mote")
local scratch = require("spec.support.scratch")
local test_worlds = require("spec.support.test_worlds")

local MB = 1000000

local function handle_of(fx)
  return fx._behaviour.asset.handle
end

local function spawn_charged(world, budget_handle, emitters, params)
  local fx = world:spawn(mote.effect { emitters = emitters, params = params })
  world._core:effect_set_budget(handle_of(fx), budget_handle)
  return fx
end

-- A new world with one instance, whose effect has a budget.
local function charged(particles, bytes, emitters, params)
  local world = test_worlds.world()
  local budget_handle = world._core:new_budget(particles, bytes)
  return world, budget_handle, spawn_charged(world, budget_handle, emitters, params)
end

local function assert_over_budget(world, budget_handle, limit, fx)
  assert.same({ budget_handle, limit, handle_of(fx) }, { world._core:take_over_budget() })
  assert.is_nil((world._core:take_over_budget()))
end

local function assert_solvent(world)
  assert.same({}, { world._core:take_over_budget() })
end

local function at_most(limit, actual)
  assert.is_true(actual <= limit, ("%s is over %s"):format(actual, limit))
end

describe("a budget's particles", function()
  it("may reach its limit, and not pass it", function()
    local world, budget_handle, fx = charged(100, math.huge, { { lifetime = 9 } })
    fx:emitter(1):emit(100)
    test_worlds.run(world, 0.1)
    assert_solvent(world)
    assert.equal(100, (world._core:budget_usage(budget_handle)))
    fx:emitter(1):emit(1)
    world:update(0.01)
    assert_over_budget(world, budget_handle, "particles", fx)
    assert.equal(100, fx:emitter(1):count())
  end)

  local FLOODS = {
    ["a rate"] = { rate = mote.param("many") },
    ["a burst"] = { bursts = { { count = mote.param("many") } } },
    ["a prewarm"] = { rate = 1e6, prewarm = 5 },
    ["a prewarm in short steps"] = { rate = 200, prewarm = 8, capacity = 1e6 },
    ["a capacity"] = { rate = mote.param("many"), capacity = 1e6 },
    ["a rate by the metre"] = { rate_per_meter = mote.param("many") },
    ["bursts with no end"] = { bursts = { { count = 0, every = 0.001 } }, prewarm = 3600 },
    ["a stateless rate"] = { rate = mote.param("many"), stateless = true },
  }
  for name, fields in pairs(FLOODS) do
    it("are not flooded by " .. name, function()
      local world, budget_handle, fx = charged(
        1000,
        math.huge,
        { test_worlds.with({ lifetime = 9 }, fields) },
        { many = 0 }
      )
      fx:set("many", 1e11)
      for step = 1, 2 do
        fx:set_position { step, 0, 0 }
        world:update(1 / 60)
      end
      assert_over_budget(world, budget_handle, "particles", fx)
      assert.equal(0, fx:emitter(1):count())
      at_most(MB, world:stats().gpu_bytes)
    end)
  end

  it("cannot be spread over thousands of stateless bursts", function()
    local emitter = { bursts = { { count = 1, every = 0.001 } }, lifetime = 9, prewarm = 9, stateless = true }
    local world, budget_handle, fx = charged(20000, math.huge, { emitter })
    world:update(0.01)
    assert_over_budget(world, budget_handle, "particles", fx)
  end)

  it("are not drawn, if a stateless emitter passes the limit after the update", function()
    local world, budget_handle, fx = charged(1000, math.huge, { canvas.square { stateless = true } })
    test_worlds.run(world, 1)
    canvas.assert_pixel(255, canvas.capture(world), 32, 32)
    fx:emitter(1):set_rate(2000)
    canvas.assert_pixel(0, canvas.capture(world), 32, 32)
    assert_over_budget(world, budget_handle, "particles", fx)
  end)

  it("are summed over its effects, and leave all others alone", function()
    local world, budget_handle, first = charged(100, math.huge, { { rate = 60, lifetime = 9 } })
    local second = spawn_charged(world, budget_handle, { { lifetime = 9 } })
    local other = spawn_charged(world, world._core:new_budget(100, MB), { { rate = 60, lifetime = 9 } })
    test_worlds.run(world, 0.5)
    second:emitter(1):emit(80)
    test_worlds.run(world, 0.5)
    assert_over_budget(world, budget_handle, "particles", second)
    assert.same({ 31, 0, 60 }, { first:emitter(1):count(), second:emitter(1):count(), other:emitter(1):count() })
  end)

  it("are born again once the effect is moved, or the budget destroyed", function()
    local world, budget_handle, moved = charged(0, math.huge, { { rate = 60, lifetime = 9 } })
    local left = spawn_charged(world, budget_handle, { { rate = 60, lifetime = 9 } })
    test_worlds.run(world, 0.5)
    world._core:effect_set_budget(handle_of(moved), nil)
    test_worlds.run(world, 0.5)
    world._core:budget_destroy(budget_handle)
    test_worlds.run(world, 0.5)
    assert.same({ 60, 30 }, { moved:emitter(1):count(), left:emitter(1):count() })
    assert_solvent(world)
    assert.error_matches(function()
      world._core:budget_usage(budget_handle)
    end, "this budget has been destroyed")
  end)

  it("include those of an instance that names it, and of no other", function()
    local world, effect = test_worlds.world(), mote.effect { emitters = { { lifetime = 9 } } }
    local own, other, budget_handle = world:spawn(effect), world:spawn(effect), world._core:new_budget(100, math.huge)
    world._core:instance_set_budget(own._handle, budget_handle)
    own:emitter(1):emit(500)
    other:emitter(1):emit(500)
    world:update(0.01)
    assert_over_budget(world, budget_handle, "particles", own)
    assert.same({ 0, 500 }, { own:emitter(1):count(), other:emitter(1):count() })
  end)

  it("include those that lived before the effect was moved to it", function()
    local world, old, fx = charged(1000, math.huge, { { bursts = { { count = 500 } }, lifetime = 9 } })
    test_worlds.run(world, 0.1)
    local new = world._core:new_budget(100, math.huge)
    world._core:effect_set_budget(handle_of(fx), new)
    assert.same({ 0, 0 }, { world._core:budget_usage(old) })
    assert.equal(500, (world._core:budget_usage(new)))
    world:update(0.01)
    assert_over_budget(world, new, "particles", fx)
  end)

  local HONEST = {
    ["mixed lives"] = { rate = 1000, lifetime = mote.range(0.01, 1) },
    ["a capacity"] = { rate = 1e5, lifetime = 9, capacity = 600 },
    ["bursts that replace each other"] = { bursts = { { count = 600, every = 0.25 } }, lifetime = 0.25 },
  }
  for name, emitter in pairs(HONEST) do
    it("leave out the dead, with " .. name, function()
      local world, budget_handle, fx = charged(700, math.huge, { emitter })
      test_worlds.run(world, 1.6)
      assert_solvent(world)
      at_most(world._core:budget_usage(budget_handle), fx:emitter(1):count())
    end)
  end
end)

describe("a budget's steps", function()
  local SWIRL = { bursts = { { count = 1 } }, lifetime = math.huge, forces = { mote.force.turbulence {} } }

  local function in_quiet_world(emitter)
    local world = test_worlds.world { on_error = function() end }
    return world, spawn_charged(world, world._core:new_budget(100, math.huge), { emitter })
  end

  it("cannot stall the game with a long prewarm", function()
    local world, fx = in_quiet_world(test_worlds.with(SWIRL, { prewarm = 3600 }))
    world:update(0.25)
    assert.matches("would need 108000 steps .* the limit is 1024", world:errors()[1].message)
    assert.near(0.25, fx:emitter(1):particles()[1].age, 1e-5)
  end)

  it("cannot stall it with a time scale, and still keep up with the game's own long update", function()
    local world, fx = in_quiet_world(SWIRL)
    world._core:update(20, 0, 1)
    assert.same({ 20, {} }, { fx:time(), world:errors() })
    fx:set_time_scale(1000)
    world:update(0.25)
    assert.matches("would need 7500 steps .* the limit is 256", world:errors()[1].message)
  end)
end)

describe("a budget's children", function()
  local function breeders(lifetime)
    local on_death = { emit = "cell", count = 20 }
    return { { name = "cell", bursts = { { count = 1 } }, lifetime = lifetime, on_death = on_death } }
  end

  for _, lifetime in ipairs { 0.001, 0.1 } do
    it(("cannot multiply past its particles, with lives of %g s"):format(lifetime), function()
      local world, budget_handle, fx = charged(5000, math.huge, breeders(lifetime))
      test_worlds.run(world, 1, 60, function()
        at_most(5000, fx:emitter(1):count())
      end)
      assert_over_budget(world, budget_handle, "particles", fx)
      assert.equal(0, fx:emitter(1):count())
    end)
  end

  it("cannot multiply past its memory", function()
    local world, budget_handle, fx = charged(math.huge, MB, breeders(0.05))
    test_worlds.run(world, 1, 60, function()
      at_most(MB, select(2, world._core:budget_usage(budget_handle)))
      at_most(2 * MB + test_worlds.working_bytes(world), world:stats().gpu_bytes)
    end)
    assert_over_budget(world, budget_handle, "gpu_memory", fx)
  end)

  it("are the same as with no budget, where only the bound on them is too great", function()
    local function sparks(limit)
      local world, _, fx = charged(limit, math.huge, {
        { rate = 50, lifetime = mote.range(0.2, 2), speed = 1, on_death = { emit = "spark", count = 200 } },
        { rate = 5, lifetime = 0.5, on_death = { emit = "smoke", count = 100 } },
        { name = "spark", lifetime = 0.1, speed = 2 },
        { name = "smoke", lifetime = 0.1 },
      })
      test_worlds.run(world, 2)
      assert_solvent(world)
      assert.equal(0, world:stats().dropped)
      return fx:emitter("spark"):particles()
    end
    local free = sparks(math.huge)
    assert.is_true(#free > 0)
    assert.same(free, sparks(5000))
  end)
end)

describe("a budget's memory", function()
  local function script(emitter)
    return ("local mote = require('mote')\nreturn mote.effect { emitters = { { %s } } }"):format(emitter)
  end

  -- An effect with a budget of 1 MB, reloaded with a new emitter.
  local function reloaded(folder, before, after)
    local world = test_worlds.world { on_error = function() end }
    local fx, budget_handle =
      world:spawn(folder:write("effect.lua", script(before))), world._core:new_budget(math.huge, MB)
    world._core:effect_set_budget(handle_of(fx), budget_handle)
    world:update(0.01)
    assert_solvent(world)
    folder:write("effect.lua", script(after))
    world:reload()
    return world, budget_handle, fx
  end

  it("counts what trails store", function()
    local burst = { bursts = { { count = 10000 } }, lifetime = 9 }
    local world, budget_handle = charged(math.huge, MB, { burst })
    world:update(0.01)
    assert_solvent(world)
    assert.near(10000 * 32, select(2, world._core:budget_usage(budget_handle)), 20000)
    local fx = spawn_charged(world, budget_handle, { test_worlds.with(burst, { trail = {} }) })
    world:update(0.01)
    assert_over_budget(world, budget_handle, "gpu_memory", fx)
    assert.equal(0, fx:emitter(1):count())
  end)

  it("keeps a pool from growing past it", function()
    local world, budget_handle, fx = charged(math.huge, 8 * MB, { { rate = 6e5, lifetime = 9 } })
    test_worlds.run(world, 0.5)
    assert_over_budget(world, budget_handle, "gpu_memory", fx)
    at_most(9 * MB + test_worlds.working_bytes(world), world:stats().gpu_bytes)
  end)

  it("counts the page that each scattered particle takes", function()
    local world, budget_handle, fx = charged(math.huge, 100000, { { lifetime = 9 } })
    for index = 1, 1000 do
      fx:emitter(1):emit(1, { position = { 1000 * index, 0, 0 } })
    end
    world:update(0.01)
    assert_over_budget(world, budget_handle, "gpu_memory", fx)
    at_most(100000 / (64 * 32), fx:emitter(1):count())
  end)

  it("is not passed by a reload that gives trails to the living", function()
    local burst = "bursts = { { count = 20000 } }, lifetime = 9"
    local world, budget_handle, fx = reloaded(scratch.folder(), burst, burst .. ", trail = {}")
    assert_over_budget(world, budget_handle, "gpu_memory", fx)
    assert.equal(0, fx:emitter(1):count())
  end)

  it("counts a texture and a field once, for as long as an effect has them", function()
    local path = scratch.folder():path("dot.png")
    mote.image({ width = 96, height = 64 }):save(path)
    local field = mote.field { resolution = { 16, 16, 16 }, fill = { 1, 0, 0 } }
    local emitter = { texture = path, forces = { mote.force.field { field = field } } }
    local world, budget_handle, first = charged(0, MB, { emitter, emitter })
    local second = spawn_charged(world, budget_handle, { emitter })
    first:destroy()
    assert.equal(96 * 64 * 4 * 4 / 3 + 16 ^ 3 * 16, select(2, world._core:budget_usage(budget_handle)))
    second:destroy()
    assert.same({ 0, 0 }, { world._core:budget_usage(budget_handle) })
  end)

  it("refuses a texture by its header alone", function()
    local folder = scratch.folder()
    mote.image({ width = 512, height = 512 }):save(folder:path("wide.png"))
    folder:write("wide.png", folder:read("wide.png"):sub(1, 64))
    local world, budget_handle, fx = reloaded(folder, "rate = 1", "texture = 'wide.png'")
    assert_over_budget(world, budget_handle, "gpu_memory", fx)
    assert.matches("wide.png.* the budget is 1 MB", tostring(world:errors()[1]))
  end)
end)
