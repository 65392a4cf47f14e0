-- Each stock effect plays on both back ends, with one seed. docs/host-gl.md states these tolerances.
local canvas = require("spec.support.canvas")
local mote = require("mote")
local scratch = require("spec.support.scratch")
local test_worlds = require("spec.support.test_worlds")

local METERS, LIGHT_SHARE, UNLIKE_SHARE = 0.001, 0.01, 0.02

-- A bounce magnifies the last bit of a float, so one particle in a hundred may be farther apart than that.
local STRAYS = 0.01

local SECONDS = { fireworks = 2.2 }
local CAMERAS = { fireworks = mote.camera { position = { 0, 12, 40 }, target = { 0, 12, 0 } } }
local CAMERA = mote.camera { position = { 0, 1.5, 5 }, target = { 0, 1, 0 } }

local function world_on(backend)
  return test_worlds.world { backend = backend, seed = 1, splat_limit = 0 }
end

-- It moves, so that ribbons and births by distance have something to show.
local function play(world, name, seconds)
  local fx = world:spawn("scripts/effects/" .. name .. ".lua")
  test_worlds.run(world, seconds, 30, function(time)
    fx:set_position { math.sin(3 * time), 0, 0 }
  end)
  return world
end

-- A list for each emitter of these instances, and of those that are nested in them.
local function particles_of(instances, lists)
  for _, fx in ipairs(instances) do
    for _, emitter in ipairs(fx:emitters()) do
      lists[#lists + 1] = emitter:particles()
      assert.equal(#lists[#lists], emitter:count())
    end
    particles_of(fx:effects(), lists)
  end
  return lists
end

local function distance(a, b)
  return math.sqrt((a.x - b.x) ^ 2 + (a.y - b.y) ^ 2 + (a.z - b.z) ^ 2)
end

local function assert_same_particles(first, second)
  local expected, actual = particles_of(first:instances(), {}), particles_of(second:instances(), {})
  local total, strays = 0, 0
  assert.equal(#expected, #actual)
  for emitter, list in ipairs(expected) do
    assert.equal(#list, #actual[emitter], "emitter " .. emitter)
    for index, p in ipairs(list) do
      local other = actual[emitter][index]
      total = total + 1
      if p.id ~= other.id or distance(p.position, other.position) > METERS then strays = strays + 1 end
    end
  end
  assert.is_true(total > 0)
  assert.is_true(strays <= total * STRAYS, ("%d of %d particles are apart"):format(strays, total))
end

local function assert_same_picture(first, second, camera)
  local options = { width = 160, height = 120, camera = camera }
  local expected, actual = first:capture(options), second:capture(options)
  local _, unlike, lit = canvas.difference(expected, actual)
  assert.is_true(lit > 10)
  assert.is_true(unlike <= lit * UNLIKE_SHARE, ("%d of %d lit pixels differ"):format(unlike, lit))
  assert.near(1, canvas.light(actual) / canvas.light(expected), LIGHT_SHARE)
end

describe("on both back ends #slow #compute #many_shaders", function()
  -- These two keep each back end's programs from one spec to the next.
  local keepers
  lazy_setup(function()
    keepers = { mote.world { backend = "compute" }, mote.world { backend = "fragment" } }
    for _, world in ipairs(keepers) do
      world:preload(mote.effect { emitters = { { rate = 1 } } })
    end
  end)
  lazy_teardown(function()
    keepers[1]:destroy()
    keepers[2]:destroy()
  end)

  for _, file in ipairs(scratch.list("scripts/effects")) do
    local name = file:match("^(.*)%.lua$")
    if name then
      it(name .. " has the same particles and picture, and its snapshots cross over", function()
        local seconds = SECONDS[name] or 0.4
        local compute, fragment = play(world_on("compute"), name, seconds), play(world_on("fragment"), name, seconds)
        assert_same_particles(compute, fragment)
        assert_same_picture(compute, fragment, CAMERAS[name] or CAMERA)

        local from_compute, from_fragment = world_on("fragment"), world_on("compute")
        from_compute:restore(compute:save())
        from_fragment:restore(fragment:save())
        for _, world in ipairs { compute, fragment, from_compute, from_fragment } do
          test_worlds.run(world, 0.1, 30)
          assert.same({}, world:errors())
        end
        assert_same_particles(compute, from_compute)
        assert_same_particles(fragment, from_fragment)
        assert_same_picture(compute, from_compute, CAMERAS[name] or CAMERA)
      end)
    end
  end
end)
