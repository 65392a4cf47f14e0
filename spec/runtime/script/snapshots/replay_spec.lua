local Game = require("spec.support.game")
local canvas = require("spec.support.canvas")
local mote = require("mote")
local program = require("spec.support.program")
local scratch = require("spec.support.scratch")
local snapshot_game = require("spec.support.snapshot_game")
local test_worlds = require("spec.support.test_worlds")

-- A failure shows the first line that differs.
local function assert_same_lines(expected, actual)
  local next_line = actual:gmatch("[^\n]+")
  for line in expected:gmatch("[^\n]+") do
    assert.equal(line, next_line())
  end
  assert.is_nil(next_line())
end

local function started(game, frames, options)
  local world = test_worlds.world(test_worlds.with({ seed = 3 }, options))
  game.start(world)
  game.play(world, 1, frames)
  return world
end

describe("a restored world", function()
  it("goes on in a new process as the saved one does, bit for bit, with its children and events", function()
    local folder = scratch.folder()
    local game = snapshot_game.install(folder)
    local world = started(game, 100)
    folder:write("saved", world:save())
    local expected = game.play(world, 101, 200)
    for _, kind in ipairs { "burst", "hit", "bounce", "rocket", "spark", "smoke", "stars" } do
      assert.is_true(select(2, expected:gsub("\n" .. kind .. " ", "")) > 20, kind)
    end
    local resumed = program.run(folder, { "script", "resume.lua" })
    assert.same({ 0, "" }, { resumed.status, resumed.err })
    assert_same_lines(expected, resumed.out)
  end)

  it("does so from any frame, in the same world, and a save changes nothing #slow", function()
    local game = snapshot_game.install(scratch.folder())
    for _, options in ipairs { {}, { max_particles = 1500 } } do
      local undisturbed = game.play(started(game, 47, options), 48, 66)
      local world, saves = started(game, 38, options), {}
      for frame = 39, 47 do
        game.play(world, frame, frame)
        saves[frame] = world:save()
      end
      assert_same_lines(undisturbed, game.play(world, 48, 66))
      for frame = 39, 47 do
        world:restore(saves[frame])
        game.play(world, frame + 1, 47)
        assert_same_lines(undisturbed, game.play(world, 48, 66))
      end
    end
  end)

  it("gives a queued emit the params that it saw", function()
    local game = Game.new()
    local text = Game.effect('params = { power = 1 }, emitters = { { lifetime = 9, speed = mote.param "power" } }')
    game:spawn("hit.lua", text)
    local fx = game:spawn("hit.lua", text, { name = "hit" })
    for power = 2, 3 do
      fx:emitter(1):emit(1)
      fx:set("power", power)
    end
    game.world:restore(game.world:save())
    game:run(0.1)
    local particles = game.world:find("hit"):emitter(1):particles()
    assert.same({ 1, 2 }, { particles[1].velocity.y, particles[2].velocity.y })
  end)

  it("merges sparse pages as the saved one does", function()
    local game, saves = Game.new(), {}
    local THINNING =
      "rate = 3000, lifetime = 60, speed = 1, spread = 3, init = function(p) if p.id % 9 > 0 then p:kill() end end"
    game:spawn("thin.lua", Game.emitter(THINNING), { name = "thin" })
    local function finish(from)
      for frame = from, 40 do
        game.world:find("thin"):set_position { 17.3 * frame, 0, 0 }
        game.world:update(0.21)
        saves[frame] = saves[frame] or frame > 20 and frame <= 28 and game.world:save()
      end
      return game.world:find("thin"):emitter(1):particles()
    end
    local expected = finish(1)
    for frame = 21, 28 do
      game.world:restore(saves[frame])
      assert.same(expected, finish(frame + 1))
    end
  end)

  it("draws the same picture at once", function()
    local game = snapshot_game.install(scratch.folder())
    local world, other = started(game, 30), test_worlds.world()
    world:prop { shape = "sphere", color = "#4080c0", position = { 5001, 2, 0 } }
    other:restore(world:save())
    local view =
      { width = 96, height = 96, camera = mote.camera { position = { 5000, 3, 9 }, target = { 5000, 2, 0 } } }
    -- Additive quads are blended in the order of their pages, and so may round differently.
    local function unlike(of)
      local picture, count = of:capture(view), 0
      for x, y, r, g, b in canvas.pixels(world:capture(view)) do
        local other_r, other_g, other_b = picture:pixel(x, y)
        if math.max(math.abs(r - other_r), math.abs(g - other_g), math.abs(b - other_b)) > 1 then count = count + 1 end
      end
      return count
    end
    assert.equal(0, unlike(other))
    assert.is_true(unlike(test_worlds.world()) > 500)
  end)

  it("draws its instances in the same order, and has the same ones asleep", function()
    local game, other = Game.new(), test_worlds.world()
    local world, view = game.world, { camera = mote.camera { position = { 0, 0, 100 }, height = 8 } }
    local flier = Game.emitter(Game.SQUARE .. 'color = "#0000ff", forces = { mote.force.gravity { 0, 0, 100 } }')
    game:spawn("flier.lua", flier, { position = { 0, 0, -30 } })
    game:spawn("red.lua", Game.emitter(Game.SQUARE .. 'color = "#ff0000"'))
    game:spawn("torch.lua", Game.effect('when_unseen = "sleep", emitters = { { rate = 60 } }'), { name = "torch" })
    world:find("torch"):teleport { 500, 0, 0 }
    test_worlds.run(world, 1, 30, function()
      canvas.capture(world, view)
    end)
    local time = world:find("torch"):time()
    assert.is_true(time < 0.5)
    other:restore(world:save())
    for _ = 1, 4 do
      other:update(1 / 60)
      canvas.assert_pixel({ 0, 0, 255 }, canvas.capture(other, view), 32, 32)
    end
    assert.equal(time, other:find("torch"):time())
  end)
end)
