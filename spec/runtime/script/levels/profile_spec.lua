local Game = require("spec.support.game")
local Modded = require("spec.support.modded")
local levels = require("spec.support.levels")
local mote = require("mote")

local function burst(count, fields)
  return Game.effect((fields or "") .. ([[emitters = { { bursts = { { count = %d } }, lifetime = 100, spread = 3,
    speed = mote.range(0, 1), size = 0.3, color = { 1, %f, 0, 0.5 } } }]]):format(count, count / 1000))
end

-- Lua that runs for at least this many milliseconds.
local function busy(milliseconds)
  return ("local stop = clock() + %f; repeat until clock() >= stop"):format(milliseconds / 1000)
end

describe("world:profile", function()
  local game, world

  before_each(function()
    game = Modded.new()
    world = game.world
  end)

  it("gives each effect's instances, particles and memory, in order of loading", function()
    local few, many = game:write("few.lua", burst(10)), game:write("many.lua", burst(640))
    world:spawn(few)
    world:spawn(many)
    world:spawn(many)
    world:preload(levels.textured(game, "idle", 256))
    world:spawn(mote.effect { emitters = { { bursts = { { count = 3 } }, lifetime = 100 } } })
    game:run(0.1)
    world:sync()
    local effects, counts = world:profile().effects, {}
    for index, effect in ipairs(effects) do
      counts[index] = { effect.instances, effect.particles }
    end
    assert.same({ { 1, 10 }, { 2, 1280 }, { 0, 0 }, { 1, 3 } }, counts)
    assert.same({ few, many }, { effects[1].name, effects[2].name })
    assert.matches("profile_spec.lua:%d+$", effects[4].name)
    -- A particle takes 32 bytes, and a texel at least 4.
    assert.near(1280 * 32, effects[2].gpu_bytes, 4096)
    assert.is_true(effects[3].gpu_bytes >= 4 * 256 * 256 and effects[3].gpu_bytes < world:stats().gpu_bytes)
    assert.same({}, world:profile().mods)
  end)

  it("gives the time of hooks, tasks and listeners to their own effect, for each update", function()
    local function effect(name, fields)
      game:write(name, "local clock = require('mote').clock; " .. burst(1, fields))
      return game.folder:path(name)
    end
    effect("inner.lua", ("on_start = function() %s end,"):format(busy(2)))
    world:spawn(effect("quiet.lua"))
    world:spawn(effect("hook.lua", ("on_update = function() %s end,"):format(busy(2))))
    world:spawn(
      effect(
        "task.lua",
        ("on_start = function(fx) fx:task(function() while true do mote.wait() %s end end) end,"):format(busy(2))
      )
    )
    world:spawn(effect("outer.lua", 'on_update = function(fx) fx.world:spawn "inner.lua" end,'))
    game:spawn(
      "event.lua",
      Game.effect(([[on_event = function() local clock = mote.clock; %s end,
      emitters = { { rate = 60, lifetime = 0.001, on_death = { event = "gone" } } }]]):format(busy(2)))
    )
    game:run(0.1)
    world:profile()
    local started = mote.clock()
    game:run(0.1)
    local passed, effects, total = (mote.clock() - started) * 1000 / 6, world:profile().effects, 0
    for _, each in ipairs(effects) do
      total = total + each.script_ms
      assert.is_true(
        each.script_ms >= 1.5 or each.name:find("quiet") ~= nil or each.name:find("outer") ~= nil,
        each.name
      )
    end
    assert.same({ 6, 0 }, { #effects, effects[1].script_ms })
    assert.is_true(total <= passed)
    assert.equal(effects[2].script_ms, world:profile().effects[2].script_ms)
  end)

  describe("and the GPU's time", function()
    local target, camera

    before_each(function()
      target, camera = mote.target { width = 64, height = 64 }, mote.camera { position = { 0, 0, 3 } }
    end)

    after_each(function()
      target:destroy()
    end)

    -- Gives the dispatches and draws of each frame, and the last picture.
    local function play(of, frames, each_frame)
      local work = {}
      for frame = 1, frames do
        of:update(1 / 60)
        target:clear()
        of:draw(camera, target)
        of:sync()
        work[frame] = of:stats().dispatches + of:stats().draws
        each_frame()
      end
      local image, pixels = target:image(), {}
      for index = 0, 64 * 64 - 1 do
        pixels[index + 1] = table.concat({ image:pixel(index % 64, index // 64) }, " ")
      end
      return work, table.concat(pixels, ",")
    end

    local function three_effects(of)
      for index = 1, 3 do
        of.world:spawn(of:write(index .. ".lua", burst(100 * index)), { seed = index })
      end
      return of.world
    end

    local function nothing() end

    it("is nil until an effect has had its turn", function()
      three_effects(game)
      world:preload("base:fire")
      local first = world:profile().effects
      assert.same({ nil, nil, nil, 0 }, { first[1].gpu_ms, first[2].gpu_ms, first[3].gpu_ms, first[4].gpu_ms })
      play(world, 12, function()
        world:profile()
      end)
      for index = 1, 3 do
        assert.is_true(world:profile().effects[index].gpu_ms > 0)
        assert.is_nil(world:profile({ gpu = false }).effects[index].gpu_ms)
      end
    end)

    it("splits the work of one frame in four while it is asked for, and changes no picture", function()
      local untimed = three_effects(Game.new())
      local usual, picture = play(untimed, 10, nothing)
      local usual_later = play(untimed, 6, nothing)
      three_effects(game)
      local work, timed_picture = play(world, 10, function()
        world:profile()
      end)
      for frame, each in ipairs(work) do
        assert.equal(frame % 4 == 2, each > usual[frame], frame)
      end
      assert.is_true(picture == timed_picture)
      assert.same(usual_later, (play(world, 6, nothing)))
    end)

    it("splits nothing with gpu = false", function()
      local usual = play(three_effects(Game.new()), 6, nothing)
      assert.same(usual, (play(three_effects(game), 6, function()
        world:profile { gpu = false }
      end)))
    end)

    it("survives a reload or an unload of the effect whose turn it is", function()
      local path = game:write("a.lua", burst(10))
      world:spawn(path)
      world:profile()
      play(world, 1, nothing)
      game:edit("a.lua", Game.effect("emitters = { { name = 'other', rate = 5 } }"))
      play(world, 1, nothing)
      play(world, 4, function()
        world:profile()
      end)
      world:clear()
      assert.is_true(world:unload(path))
      play(world, 6, function()
        assert.same({}, world:profile().effects)
      end)
    end)
  end)

  it("gives each mod's cost, in the order of world:mods", function()
    game:write("mods/busy/effects/own.lua", burst(200))
    game:on_load(
      "busy",
      [[mod.world:spawn "busy:own"; ballast = ("x"):rep(1 << 20)]],
      "on_update = function() for _ = 1, 1e4 do end end,"
    )
    game:on_load("idle", "")
    game:on_load("off", "")
    game:load_all()
    world:unload_mod("off")
    game:run(0.1)
    world:profile()
    game:run(0.1)
    local profile = world:profile { gpu = false }
    local busy_mod, idle, off = table.unpack(profile.mods)
    assert.same(
      { "busy", 1, 200, "busy" },
      { busy_mod.name, busy_mod.instances, busy_mod.particles, profile.effects[1].mod }
    )
    assert.is_true(busy_mod.gpu_bytes >= 200 * 32 and busy_mod.lua_bytes > idle.lua_bytes + (1 << 19))
    assert.is_true(busy_mod.script_ms > 0)
    assert.same({ "idle", 0, 0 }, { idle.name, idle.particles, idle.script_ms })
    assert.same({ name = "off", instances = 0, particles = 0, gpu_bytes = 0, lua_bytes = 0, script_ms = 0 }, off)
  end)
end)
