local Game = require("spec.support.game")
local Modded = require("spec.support.modded")
local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")
local program = require("spec.support.program")
local scratch = require("spec.support.scratch")
local test_worlds = require("spec.support.test_worlds")

local LATER = { wait = false }
local RED = Game.emitter(Game.SQUARE .. 'color = "#ff0000", update = function(p, dt) p.mass = p.mass + dt end')

local function finish_loading(world)
  local updates = 0
  while world:loading() > 0 do
    world:update(1 / 60)
    updates = updates + 1
  end
  return updates
end

describe("a preload that does not wait", function()
  it("returns at once, and loads over several updates", function()
    local game = Game.new()
    local path = game:write("red.lua", RED)
    assert.is_nil(game.world:preload(path, LATER))
    game.world:preload(path, LATER)
    game.world:preload("mote:campfire", LATER)
    assert.same({ 2, 0 }, { game.world:loading(), game.world:stats().shader_compiles })
    assert.is_true(finish_loading(game.world) > 2)
    assert.same({}, game.world:errors())
  end)

  it("leaves nothing to compile in the effect's first frames", function()
    local game = Game.new()
    game:middle()
    game.world:preload(game:write("red.lua", RED), LATER)
    finish_loading(game.world)
    local compiles = game.world:stats().shader_compiles
    game.world:spawn(game.folder:path("red.lua"))
    game:run(0.1)
    assert.same({ 255, 0, 0 }, game:middle())
    assert.equal(compiles, game.world:stats().shader_compiles)
  end)

  it("is finished by a spawn, which plays the same however far the load had got", function()
    local expected
    for _, updates in ipairs { 0, 1, 3, 8, 60 } do
      local world = test_worlds.world { seed = 1 }
      world:preload("mote:magic", LATER)
      for _ = 1, updates do
        world:update(0)
      end
      local fx = world:spawn("mote:magic")
      assert.equal(0, world:loading())
      test_worlds.run(world, 0.5, 10)
      expected = expected or particle_lists.bytes(fx:emitter(1))
      assert.is_true(#expected > 0 and expected == particle_lists.bytes(fx:emitter(1)))
    end
  end)

  it("lists a bad file's error with its line, and goes on to the next", function()
    local game = Game.new()
    game.world:preload(game:write("bad.lua", Game.emitter('\nrate = "fast", -- here')), LATER)
    game.world:preload(game:write("red.lua", RED), LATER)
    finish_loading(game.world)
    game:assert_error("bad.lua", "rate must be")
    assert.equal(1, #game.announced)
  end)

  it("forgets the error once the file loads", function()
    local game = Game.new()
    game.world:preload(game:write("red.lua", "return {{"), LATER)
    finish_loading(game.world)
    assert.equal(1, #game.world:errors())
    game:save("red.lua", RED)
    game.world:spawn(game.folder:path("red.lua"))
    assert.same({}, game.world:errors())
  end)

  it("takes in a save that a reload has found meanwhile", function()
    local game = Game.new()
    local path = game:write("jet.lua", Game.emitter("rate = 60, lifetime = 9"))
    game.world:preload(path, LATER)
    game.world:update(0)
    game:save("jet.lua", Game.emitter("rate = 120, lifetime = 9"))
    finish_loading(game.world)
    local fx = game.world:spawn(path)
    game:run(0.5)
    assert.near(60, fx:emitter(1):count(), 1)
  end)

  it("reads a mesh collider, or gives the line at fault in it", function()
    local game = Game.new()
    local falling = "bursts = { { count = 1 } }, lifetime = 9, offset = { 0, 2, 0 }, velocity = { 0, -2, 0 }, "
    local function collides_with(file)
      return Game.emitter(falling .. ("colliders = { mote.collider.mesh { file = %q, stick = true } }"):format(file))
    end
    game:write("bad.obj", "v 0 0 0\nf 1 2 3\n")
    game.world:preload(game:write("bad.lua", collides_with("bad.obj")), LATER)
    local cube = require("lfs").currentdir() .. "/spec/fixtures/meshes/cube.obj"
    game.world:preload(game:write("good.lua", collides_with(cube)), LATER)
    finish_loading(game.world)
    assert.equal(1, #game.world:errors())
    assert.matches("bad.obj:2:", game.world:errors()[1].message, 1, true)
    local fx = game.world:spawn(game.folder:path("good.lua"))
    game:run(1.5)
    assert.near(0.5, fx:emitter(1):particles()[1].position.y, 0.05)
  end)

  it("stops a script that never ends", function()
    test_worlds.shorten_time_limit()
    local game = Game.new()
    game.world:preload(game:write("endless.lua", Game.script("\nwhile true do end -- here")), LATER)
    finish_loading(game.world)
    game:assert_error("endless.lua", "")
  end)

  it("takes in the mods that were loaded meanwhile", function()
    local game = Modded.new()
    game:on_load("more", 'mod:patch("base:fire", function(fire) fire.emitters[1].rate = 50 end)')
    game.world:preload("base:fire", LATER)
    game.world:update(0)
    game:load_all()
    finish_loading(game.world)
    assert.near(50, game:rate_of(game.world:spawn("base:fire")), 1)
  end)

  it("may be left unfinished when its world is destroyed", function()
    local world = mote.world()
    world:preload("mote:explosion", LATER)
    test_worlds.run(world, 0.2)
    world:destroy()
    assert.error_matches(function()
      world:loading()
    end, "destroyed")
  end)
end)

describe("the compiler's process #slow", function()
  it("compiles the programs of a GPU, and leaves them in the cache", function()
    local folder = scratch.folder()
    folder:write("red.lua", RED)
    folder:write(
      "game.lua",
      [[
local world = require("mote").world()
world:spawn("red.lua")
world:update(0.1)
local red, stats = world:capture({ width = 32, height = 32 }):pixel(16, 16), world:stats()
local shell = io.popen(("cat /proc/%s/task/*/children"):format(io.open("/proc/self/stat"):read("n")))
local living = select(2, shell:read("a"):gsub("%d+", "")) - 1
-- One that has been idle for long has ended, and its page faults are then in the eleventh field.
local faults = io.open("/proc/self/stat"):read("a"):match("%) " .. ("%S+ "):rep(8) .. "(%d+)")
print(red, living > 0 or faults ~= "0", stats.shader_cache_hits > 0)]]
    )
    assert.matches("^255\tfalse", program.run(folder, { "script", "game.lua" }).out)
    -- Under another name, Mesa's software driver is treated as a GPU.
    local variables = { force_gl_renderer = "GPU", MESA_DEBUG = "silent", MOTE_CACHE = folder:path("cache") }
    assert.equal("255\ttrue\tfalse\n", program.run(folder, { "script", "game.lua" }, variables).out)
    assert.matches("^255\t%a+\ttrue\n", program.run(folder, { "script", "game.lua" }, variables).out)
  end)
end)
