local Game = require("spec.support.game")
local Modded = require("spec.support.modded")
local mote = require("mote")

local MEBIBYTE = 1 << 20

local function with(budget)
  budget.time, budget.load_time = Modded.AMPLE.time, Modded.AMPLE.load_time
  return budget
end

describe("a world's lights, forces and colliders", function()
  local game, world
  before_each(function()
    game = Modded.new()
    world = game.world
  end)

  local function crowd(count, call)
    for number = 1, 5 do
      game:on_load("m" .. number, ("for _ = 1, %d do mod.world:%s end"):format(count, call))
    end
    game:load_all()
  end

  local function wall()
    world:prop { shape = "plane", size = 50, normal = { 0, 0, 1 }, color = "#ffffff" }
  end

  it("are the game's first, and the mods' lights shine in the places that it leaves", function()
    wall()
    crowd(4, 'light { kind = "directional", direction = { 0, 0, -1 }, color = "#ff0000", intensity = 1 / 16 }')
    assert.same({ 255, 0, 0 }, game:middle())
    local green = { kind = "directional", direction = { 0, 0, -1 }, color = "#00ff00", intensity = 1 / 16 }
    for _ = 1, 16 do
      world:light(green)
    end
    assert.same({ 0, 255, 0 }, game:middle())
    world:restore(world:save())
    assert.same({ 0, 255, 0 }, game:middle())
    assert.error_matches(function()
      world:light(green)
    end, "at most 16 lights")
  end)

  it("give the game its four shadows", function()
    wall()
    world:prop { shape = "box", size = 2, position = { -4, 0, 4 } }
    local sun = { kind = "directional", direction = { 1, 0, -1 }, shadows = true, shadow_resolution = 512 }
    world:light(sun)
    crowd(2, 'light { kind = "spot", position = { 500, 0, 0 }, shadows = true, shadow_resolution = 64 }')
    for _ = 1, 3 do
      world:light(sun)
    end
    assert.same({ 0, 0, 0 }, game:middle())
  end)

  it("leave the game's places to it when a mod spawns the game's lit effect", function()
    game:write("base/torch.lua", Game.effect('on_start = function(fx) fx.world:light { kind = "point" } end'))
    crowd(5, 'spawn("base:torch")')
    world:restore(world:save())
    for _ = 1, 16 do
      world:light { kind = "point" }
    end
    assert.same({}, world:errors())
  end)

  it("give the game its 32 forces, and the mods' act in the places that it leaves", function()
    local function pull()
      local fx = game:spawn("dot.lua", Game.emitter("bursts = { { count = 1 } }, lifetime = 9"))
      game:run(1, 8)
      return fx:emitter(1):particles()[1].velocity
    end
    crowd(8, "add_force(mote.force.gravity { 1, 0, 0 })")
    for count = 1, 32 do
      world:add_force(mote.force.gravity { 0, 1, 0 })
      if count == 2 or count == 32 then
        world:restore(world:save())
        local velocity = pull()
        assert.near(32 - count, velocity.x, 1e-3)
        assert.near(count, velocity.y, 1e-3)
      end
    end
    assert.error_matches(function()
      world:add_force(mote.force.drag())
    end, "at most 32 forces")
  end)

  it("give the game its 32 colliders", function()
    crowd(8, "add_collider(mote.collider.sphere { position = { 500, 0, 0 } })")
    for count = 1, 32 do
      world:add_collider(mote.collider.plane { position = { 0, count - 33, 0 }, bounce = 0 })
    end
    local fields = "bursts = { { count = 1 } }, lifetime = 9, size = 0, forces = { mote.force.gravity { 0, -10, 0 } }"
    local fx = game:spawn("dot.lua", Game.emitter(fields))
    game:run(1, 8)
    assert.near(-1, fx:emitter(1):particles()[1].position.y, 0.01)
  end)
end)

describe("a mod's GPU memory", function()
  local game
  before_each(function()
    game = Modded.new()
    game.world:prop { shape = "box" }
  end)

  local function sun(side)
    return ('mod.world:light { kind = "directional", shadows = true, shadow_resolution = %d }; '):format(side)
  end

  -- How many MiB a draw adds.
  local function drawn(budget)
    game:middle()
    local before = game.world:stats().gpu_bytes
    game:load(with(budget))
    game:middle()
    local after = game.world:stats().gpu_bytes
    game.world:update(0)
    return (after - before) / MEBIBYTE
  end

  it("holds shadow maps that fit", function()
    game:on_load("a", sun(512) .. sun(512))
    assert.near(2, drawn { gpu_memory = 2 * MEBIBYTE }, 0.1)
    game:assert_on("a")
  end)

  it("never holds shadow maps that do not", function()
    game:on_load("a", sun(1024) .. sun(64) .. "-- here")
    assert.near(0, drawn { gpu_memory = 6 * MEBIBYTE }, 0.1)
    game:assert_off("a", "budget of 6 MB of GPU memory")
  end)

  it("pays for making the game's maps larger, and not for the game's large maps", function()
    game.world:light { kind = "directional", shadows = true, shadow_resolution = 512 }
    game:on_load("large", sun(1024) .. "-- here")
    game:on_load("small", sun(64))
    assert.near(1, drawn { gpu_memory = MEBIBYTE / 2 * 9 }, 0.1)
    game:assert_off("large", "GPU memory")
    game:assert_on("small")
  end)

  it("is not passed by storage that grows ahead of its particles", function()
    game:write("mods/a/effects/flood.lua", Game.emitter("rate = 12000, lifetime = 5"))
    game:on_load("a", 'mod.world:spawn("a:flood")')
    game.world:spawn("base:fire")
    game:run(0.1)
    local before, most = game.world:stats().gpu_bytes, 0
    game:load_all(with { gpu_memory = 1.7 * MEBIBYTE })
    for _ = 1, 50 do
      game.world:update(0.1)
      most = math.max(most, (game.world:stats().gpu_bytes - before) / MEBIBYTE)
    end
    assert.near(1.75, most, 0.15)
  end)

  local HEIGHTS = "mote.field { resolution = { 400, 400 } }"
  for what, body in pairs {
    ["its props' fields"] = "for _ = 1, 2 do mod.world:prop { field = %s } end",
    ["its colliders' fields"] = "for _ = 1, 2 do mod.world:add_collider(mote.collider.heightmap { field = %s }) end",
    ["a field that it sets"] = "local small = mote.collider.heightmap { field = mote.field { resolution = { 2, 2 } } }; "
      .. "for _ = 1, 2 do mod.world:add_collider(small):set { field = %s } end",
  } do
    it("holds " .. what, function()
      game:on_load("a", body:format(HEIGHTS) .. " -- here")
      game:load(with { gpu_memory = MEBIBYTE })
      game:assert_off("a", "budget of 1 MB of GPU memory")
    end)
  end

  it("holds a field once, and only while it is in use", function()
    local shared = "local field = %s; mod.world:prop { field = field }; mod.world:prop { field = field }"
    game:on_load("a", ("mod.world:prop { field = %s }:destroy(); " .. shared):format(HEIGHTS, HEIGHTS))
    game:load_all(with { gpu_memory = MEBIBYTE })
  end)
end)
