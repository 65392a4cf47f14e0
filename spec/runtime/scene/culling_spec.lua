local canvas = require("spec.support.canvas")
local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")
local random_emitters = require("spec.support.random_emitters")
local test_worlds = require("spec.support.test_worlds")

local SEED = math.tointeger(tonumber(os.getenv("MOTE_SEED") or "")) or 1

local function effect_of(emitter, when_unseen)
  return mote.effect { emitters = { emitter }, when_unseen = when_unseen }
end

local function looking_at(x)
  return { camera = mote.camera { position = { x, 0, 100 }, target = { x, 0, 0 }, height = canvas.SIDE } }
end

-- Updates at 60 Hz, and draws each view after each update. It gives the last picture.
local function play(world, frames, ...)
  local image
  for _ = 1, frames do
    world:update(1 / 60)
    for _, view in ipairs { ... } do
      image = canvas.capture(world, view)
    end
  end
  return image
end

describe("culling", function()
  -- The wide view has every instance in it, and the narrow view's picture in its middle.
  local SIDE, WIDER, INSTANCES = 32, 7, 12

  local function crowd(seed)
    math.randomseed(SEED, seed)
    local world, instances = test_worlds.world { seed = seed, splat_limit = 0 }, {}
    local effects = { effect_of(random_emitters.emitter()), effect_of(random_emitters.emitter()) }
    for index = 1, INSTANCES do
      local position = { math.random(-14, 14), math.random(-14, 14), -30 * index }
      instances[index] = world:spawn(effects[index % 2 + 1], { position = position })
    end
    return world, instances
  end

  local function draw(world, times)
    local camera = mote.camera { position = { 0, 0, 20 }, height = 6 * times }
    return world:capture { width = SIDE * times, height = SIDE * times, camera = camera }
  end

  for seed = 1, 6 do
    it(("leaves the picture of random crowd %d as it is%s"):format(seed, seed > 1 and " #slow" or ""), function()
      local culled, culled_instances = crowd(seed)
      local whole, whole_instances = crowd(seed)
      local fewest, lit = INSTANCES, 0
      for frame = 1, 24 do
        local moved, x, y = math.random(INSTANCES), math.random(-5, 5), math.random(-5, 5)
        for _, instances in ipairs { culled_instances, whole_instances } do
          if frame % 3 == 0 then instances[moved]:teleport { x, y, -30 * moved } end
          if frame % 5 == 0 then instances[moved]:emitter(1):emit(3, { position = { x, y, -30 * moved } }) end
        end
        culled:update(1 / 30)
        whole:update(1 / 30)
        local narrow, wide, differing = draw(culled, 1), draw(whole, WIDER), 0
        assert.equal(INSTANCES, whole:stats().visible_instances)
        fewest = math.min(fewest, culled:stats().visible_instances)
        local margin = SIDE * (WIDER // 2)
        for column, row, r, g, b in canvas.pixels(narrow) do
          local r2, g2, b2 = wide:pixel(column + margin, row + margin)
          if math.max(math.abs(r - r2), math.abs(g - g2), math.abs(b - b2)) > 2 then differing = differing + 1 end
          if r + g + b > 0 then lit = lit + 1 end
        end
        assert.is_true(differing <= 3, ("%d pixels differ in frame %d"):format(differing, frame))
      end
      assert.is_true(fewest < INSTANCES and lit > 100, "the crowd does not test culling")
    end)
  end

  it("counts the instances of the last draw", function()
    local world, effect = test_worlds.world(), effect_of(canvas.square())
    for _, x in ipairs { 0, 10, 500, 510, 520 } do
      world:spawn(effect, { position = { x, 0, 0 } })
    end
    for x, visible in pairs { [0] = 2, [510] = 3, [-500] = 0 } do
      play(world, 4, looking_at(x))
      assert.equal(visible, world:stats().visible_instances)
    end
  end)

  it("draws a particle in the frame in which it jumps into view", function()
    local world = test_worlds.world()
    local function look(p)
      if p.age > 0.19 then p.position.x = 0 end
    end
    world:spawn(effect_of(canvas.square { look = look }), { position = { 900, 0, 0 } })
    canvas.assert_light(0, play(world, 11, looking_at(0)))
    assert.equal(0, world:stats().visible_instances)
    canvas.assert_light(1, play(world, 1, looking_at(0)))
  end)

  it("draws a trail whose particle has left the view", function()
    local world = test_worlds.world()
    world:spawn(
      effect_of(canvas.square { velocity = { 3000, 0, 0 }, trail = { length = 1 } }),
      { position = { -200, 0, 0 } }
    )
    assert.is_true(play(world, 12, looking_at(0)):pixel(32, 32) > 0)
  end)

  for _, when_unseen in ipairs { "play", "sleep" } do
    it(("keeps the shadow that an unseen instance casts, set to %s"):format(when_unseen), function()
      local world = test_worlds.world()
      world:light { kind = "directional", direction = { 0, -1, 0 }, shadows = true, shadow_resolution = 64 }
      world:prop { shape = "plane", size = 40 }
      local caster = canvas.square { size = 6, align = "ground", cast_shadows = true }
      local view = { camera = mote.camera { position = { 0, 2, 1 }, target = { 0, 0, 0 } } }
      local unshadowed = play(world, 1, view):pixel(32, 32)
      world:spawn(effect_of(caster, when_unseen), { position = { 0, 12, 0 } })
      assert.is_true(play(world, 8, view):pixel(32, 32) < unshadowed / 4)
      assert.equal(0, world:stats().visible_instances)
    end)
  end
end)

describe('when_unseen = "sleep"', function()
  local STEADY = { rate = 60, lifetime = 100, size = 4, velocity = { 0, 1, 0 } }

  local function sleeper(x)
    local world, hooks = test_worlds.world(), { count = 0 }
    local effect = mote.effect {
      emitters = { STEADY },
      when_unseen = "sleep",
      on_update = function()
        hooks.count = hooks.count + 1
      end,
    }
    local fx = world:spawn(effect, { position = { x, 0, 0 } })
    return world, fx:emitter(1), fx, hooks
  end

  it("pauses particles and emission out of view, while hooks go on", function()
    local world, emitter, _, hooks = sleeper(500)
    play(world, 6, looking_at(0))
    local before = particle_lists.bytes(emitter)
    play(world, 10, looking_at(0))
    assert.equal(before, particle_lists.bytes(emitter))
    assert.equal(16, hooks.count)
  end)

  it("goes on from where it was once a camera finds it, or it moves into view", function()
    local world, emitter, fx = sleeper(500)
    play(world, 10, looking_at(0))
    local count = emitter:count()
    play(world, 11, looking_at(500))
    assert.near(count + 10, emitter:count(), 1)
    play(world, 10, looking_at(0))
    count = emitter:count()
    fx:teleport { 0, 0, 0 }
    play(world, 11, looking_at(0))
    assert.near(count + 10, emitter:count(), 1)
  end)

  local function place_in_view(p)
    p.position.x = 0
  end

  for name, fields in pairs {
    ["fly into view"] = { velocity = { -1500, 0, 0 } },
    ["are pulled into view"] = { forces = { mote.force.gravity { -8000, 0, 0 } } },
    ["are wide enough to show, but late"] = { size = 1000, delay = 0.2 },
    ["are placed in view by a param"] = { offset = mote.param "offset", delay = 0.2 },
    ["are placed in view by `init`"] = { init = place_in_view, delay = 0.2 },
  } do
    it("stays awake if its particles " .. name, function()
      local world, emitter = test_worlds.world(), { rate = 60, lifetime = 2, size = 60, sprite = "square" }
      local effect = mote.effect {
        params = { offset = { -500, 0, 0 } },
        emitters = { test_worlds.with(emitter, fields) },
        when_unseen = "sleep",
      }
      local fx = world:spawn(effect, { position = { 500, 0, 0 } })
      canvas.assert_light(1, play(world, 30, looking_at(0)))
      assert.near(0.5, fx:time(), 1e-6)
    end)
  end

  it("wakes when the node of one of its emitters comes into view", function()
    local world, emitter = sleeper(500)
    local node = world:node { position = { 500, 0, 0 } }
    emitter:attach(node)
    play(world, 10, looking_at(0))
    local count = emitter:count()
    node:teleport { 0, 0, 0 }
    play(world, 11, looking_at(0))
    assert.is_true(count < 6)
    assert.near(count + 10, emitter:count(), 1)
  end)

  it("plays while it is hidden", function()
    local world, emitter, fx = sleeper(500)
    fx:set_visible(false)
    play(world, 20, looking_at(0))
    assert.near(20, emitter:count(), 1)
  end)

  it("plays while any of a frame's views has it", function()
    local world, emitter = sleeper(500)
    play(world, 20, looking_at(500), looking_at(0))
    assert.near(20, emitter:count(), 1)
  end)

  it("plays in a world that is never drawn", function()
    local world, emitter = sleeper(500)
    play(world, 20)
    assert.near(20, emitter:count(), 1)
  end)

  it("is not the default", function()
    local world = test_worlds.world()
    local emitter = world:spawn(effect_of(STEADY), { position = { 500, 0, 0 } }):emitter(1)
    play(world, 20, looking_at(0))
    assert.near(20, emitter:count(), 1)
  end)
end)
