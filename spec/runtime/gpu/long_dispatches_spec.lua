-- Work that could outlast a driver's watchdog is split into several dispatches.
local Modded = require("spec.support.modded")
local canvas = require("spec.support.canvas")
local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")
local specialising = require("spec.support.specialising")
local test_worlds = require("spec.support.test_worlds")

local COUNT = 20000

-- Its loop could make 4,096 passes, but makes one. That adds 1 to the particle's X.
local function could_be_long(p, env)
  for _ = 1, env.params.passes do
    local at = p.position
    p.position.x = at.x
      + 1
      + env.params.nothing * (mote.math.noise(at) + mote.math.noise(at * 2) + mote.math.curl(at).x)
    p.position.y = at.y + env.params.nothing * (mote.math.noise(at * 3) + mote.math.curl(at * 4).x)
  end
end

local function is_short(p)
  p.position.x = p.position.x + 1
end

local function call(stage, f)
  if stage ~= "update" then return f end
  return function(p, _, env)
    f(p, env)
  end
end

local function play(emitters)
  local world = test_worlds.world { splat_limit = 8 }
  local fx = world:spawn(mote.effect { params = { passes = 1, nothing = 0 }, emitters = emitters })
  world:update(1 / 60)
  return world, fx
end

local function assert_all_at(x, emitter)
  local particles = emitter:particles()
  assert.equal(COUNT, #particles)
  particle_lists.assert_all(particles, function(at)
    return at.x == x
  end)
end

for _, kernels in ipairs { "shared", "specialised" } do
  describe(
    ("in %s kernels, Lua that could run long is split, and reaches each particle once #slow"):format(kernels),
    function()
      before_each(kernels == "shared" and specialising.never or specialising.always)

      for _, stage in ipairs { "init", "update" } do
        it("in " .. stage, function()
          local short = play { particle_lists.burst(COUNT, { [stage] = call(stage, is_short) }) }
          local long, fx = play { particle_lists.burst(COUNT, { [stage] = call(stage, could_be_long) }) }
          assert.is_true(long:stats().dispatches > short:stats().dispatches)
          long:update(1 / 60)
          assert_all_at(stage == "init" and 1 or 2, fx:emitter(1))
        end)
      end

      it("in the init of children", function()
        local function family(init)
          local parent = particle_lists.burst(1, { on_birth = { { emit = "child", count = COUNT } } })
          return play { parent, { name = "child", lifetime = 9, init = init } }
        end
        local short, long, fx = family(is_short), family(could_be_long)
        assert.is_true(long:stats().dispatches > short:stats().dispatches)
        assert_all_at(1, fx:emitter(2))
      end)

      it("in look", function()
        local dispatches = {}
        for index, look in ipairs { is_short, could_be_long } do
          local faint =
            { bursts = { { count = COUNT } }, size = 2, blend = "add", intensity = 0.5 / COUNT, look = look }
          local world = play { canvas.square(faint) }
          local image = canvas.capture(world)
          assert.same({ 32, 31, 2, 2 }, canvas.bounds(image))
          canvas.assert_light(0.5, image, 3)
          dispatches[index] = world:stats().dispatches
        end
        assert.is_true(dispatches[2] > dispatches[1])
      end)
    end
  )
end

describe("collisions", function()
  it("are split by the most that they can cost in a mod's effect, and not in the game's", function()
    local source = [[local mote, colliders = require "mote", {}
      for index = 1, 8 do colliders[index] = mote.collider.plane { position = { 0, -index, 0 } } end
      return mote.effect { emitters = { { bursts = { { count = 20000 } }, lifetime = 9, colliders = colliders } } }]]
    local game, games = Modded.new(), test_worlds.world()
    local mods = game.world
    games:spawn(game:write("mods/rain/rain.lua", source))
    game:on_load("rain", 'mod.world:spawn "rain.lua"')
    game:load_all()
    test_worlds.run(games, 0.1)
    test_worlds.run(mods, 0.1)
    assert.same({ 20000, 20000 }, { games:stats().particles, mods:stats().particles })
    assert.is_true(mods:stats().dispatches > games:stats().dispatches)
  end)
end)
