local Game = require("spec.support.game")
local assets = require("spec.support.assets")
local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")
local test_worlds = require("spec.support.test_worlds")

local function floor_at(y, copies)
  return assets.face({ { 0, y, 0 }, { 0, y, 1 }, { 1, y, 0 } }):rep(copies or 1)
end

local function wind_of(x, side)
  return assets.fga({ side, side, side }, function()
    return x, 0, 0
  end)
end

local game
before_each(function()
  game = Game.new()
end)

local function newest(fx, world)
  local emitter = fx:emitter(1)
  emitter:emit(1);
  (world or game.world):update(1 / 60)
  return table.remove(emitter:particles())
end

describe("a shape's file", function()
  local MESHED = Game.emitter('\nshape = mote.shape.mesh { file = "art/floor.obj" } -- here')
  local fx
  before_each(function()
    game:write("art/floor.obj", floor_at(1))
    fx = game:spawn("dust.lua", MESHED)
  end)

  it("reloads at another size, and compiles nothing", function()
    assert.equal(1, newest(fx).position.y)
    local compiles = game.world:stats().shader_compiles
    game:edit("art/floor.obj", floor_at(2, 500))
    assert.equal(2, newest(fx).position.y)
    assert.equal(compiles, game.world:stats().shader_compiles)
  end)

  it("stays as it was while it is broken or gone", function()
    game:save("art/floor.obj", floor_at(2) .. "f 1 2 9\n")
    game:assert_error("dust.lua", 'art/floor.obj:5: "9" is out of range')
    assert.equal(1, newest(fx).position.y)
    assert(os.remove(game.folder:path("art/floor.obj")))
    game.world:reload()
    game:assert_error("dust.lua", "art/floor.obj: cannot be read")
    assert.equal(1, newest(fx).position.y)
    game:edit("art/floor.obj", floor_at(3))
    assert.equal(3, newest(fx).position.y)
  end)

  it("waits for the rest of its effect to be sound", function()
    game:write("art/floor.obj", floor_at(2))
    game:save("dust.lua", (MESHED:gsub("} %-%- here", '}, texture = "absent.png" -- here')))
    game:assert_error("dust.lua", "absent.png")
    assert.equal(1, newest(fx).position.y)
    assert.equal(2, game:save("dust.lua", MESHED .. "\n"))
    assert.equal(2, newest(fx).position.y)
  end)

  it("loads once it is made, if it was named first", function()
    game:save("dust.lua", (MESHED:gsub("floor", "later")))
    game:assert_error("dust.lua", "later.obj")
    game:edit("art/later.obj", floor_at(4))
    assert.equal(4, newest(fx).position.y)
  end)

  it("is found beside the module that names it, even when that is not run again", function()
    game:write("lib/floor.obj", floor_at(5))
    game:write("lib/shapes.lua", Game.script('return { floor = mote.shape.mesh { file = "floor.obj" } }'))
    for _, rest in ipairs { "", ", size = 2" } do
      game:edit("dust.lua", Game.emitter('shape = require("lib.shapes").floor' .. rest))
      assert.equal(5, newest(fx).position.y)
    end
  end)

  it("may be an image", function()
    game:write("dot.png", game:png(255, 0, 0))
    game:edit(
      "dust.lua",
      Game.emitter('shape = mote.shape.image { file = "dot.png", size = 0 }, sprite = "square", size = 1')
    )
    newest(fx)
    assert.same({ 255, 0, 0 }, game:middle())
    game:edit("dot.png", game:png(0, 255, 0))
    newest(fx)
    assert.same({ 0, 255, 0 }, game:middle())
  end)

  it("is on the GPU once for all of its effects, and leaves nothing behind", function()
    local function settled()
      game:run(1)
      return game.world:stats().gpu_bytes
    end
    local level = settled()
    game:edit("art/floor.obj", floor_at(1, 10000))
    local with_one = settled()
    assert.is_true(with_one > level + 1000000)
    local other =
      game.world:spawn(mote.effect { emitters = { { shape = mote.shape.mesh(game.folder:path("art/floor.obj")) } } })
    assert.is_true(settled() < with_one + 100000)
    other:destroy()
    for round = 1, 4 do
      game:write("art/extra.obj", floor_at(round, 1000))
      game:save("dust.lua", (MESHED:gsub("floor", "extra"):gsub("} %-%- here", '}, texture = "absent.png"')))
      game:write("art/floor.obj", floor_at(round))
      game:save("dust.lua", MESHED)
    end
    assert.same({}, game.world:errors())
    assert.equal(level, settled())
    game:edit("dust.lua", Game.emitter(""))
    assert.is_true(settled() < level - 100000)
  end)
end)

describe("a field's file", function()
  local BLOWN = Game.script(
    [[
    local wind = mote.field "wind.fga" -- here
    return mote.effect { emitters = { { lifetime = 9, update = function(p) p.velocity = wind:sample(p.position) end } } }]]
  )

  it("reloads onto the living, or is blamed where it is named", function()
    game:write("wind.fga", wind_of(1, 2))
    local fx = game:spawn("leaves.lua", BLOWN)
    newest(fx)
    game:save("wind.fga", wind_of(2, 3):sub(1, -9))
    game:assert_error("leaves.lua", "wind.fga:29: the file has fewer numbers")
    assert.near(1, newest(fx).velocity.x, 1e-6)
    game:edit("wind.fga", wind_of(2, 3))
    game:run(0.1)
    assert.near(2, fx:emitter(1):particles()[1].velocity.x, 1e-6)
  end)

  it("reloads into a field that the game made, for every world, and `set` still acts", function()
    local wind = mote.field(game:write("wind.fga", wind_of(1, 2)))
    local emitter = {
      update = function(p)
        p.velocity = wind:sample(0, 0, 0)
      end,
    }
    local fx = game.world:spawn(mote.effect { emitters = { emitter } })
    local other, _, other_fx = test_worlds.spawn(emitter)
    game:edit("wind.fga", wind_of(2, 4))
    assert.same({ 4, 4, 4 }, wind.resolution)
    particle_lists.assert_vector({ 2, 0, 0 }, newest(fx).velocity)
    particle_lists.assert_vector({ 2, 0, 0 }, newest(other_fx, other).velocity)
    wind:set(0, 0, 0, { 0, 7, 0 })
    other:reload()
    particle_lists.assert_vector({ 0, 7, 0 }, newest(fx).velocity)
    particle_lists.assert_vector({ 0, 7, 0 }, newest(other_fx, other).velocity)
  end)

  it("gives each of its fields cells of their own", function()
    game:write("wind.fga", wind_of(1, 2))
    local fx =
      game:spawn("leaves.lua", (BLOWN:gsub("local wind", 'mote.field("wind.fga"):set(0, 0, 0, { 9, 9, 9 }); %0')))
    particle_lists.assert_vector({ 1, 0, 0 }, newest(fx).velocity)
  end)
end)

describe("a held file", function()
  local references = assets.require("runtime.script.loading.resources")
  local function hold_floor(on_change)
    return references.reference(
      game.world,
      { kind = "resource", form = "surface", path = game.folder:path("floor.obj") },
      on_change
    )
  end

  it("keeps its index through reloads, and its last good version through a bad one", function()
    game:write("floor.obj", floor_at(1))
    local level, told = game.world:stats(), {}
    local reference = hold_floor(function(changed)
      told[#told + 1] = { changed.asset_index, changed.triangles }
    end)
    local index = reference.asset_index
    game:edit("floor.obj", floor_at(1, 3))
    assert.equal(0, game:save("floor.obj", floor_at(1) .. "f 1 2\n"))
    game:save("unrelated.obj", "")
    assert.same({ game.folder:path("floor.obj"), 5 }, { game.world:errors()[1].file, game.world:errors()[1].line })
    assert.equal(1, #game.announced)
    game:edit("floor.obj", floor_at(1, 7))
    assert.same({ { index, 3 }, { index, 7 } }, told)
    reference:release()
    assert.same({ level.gpu_bytes, level.gl_objects }, { game.world:stats().gpu_bytes, game.world:stats().gl_objects })
  end)

  it("is reloaded once with the effects that share it, and outlasts them", function()
    game:write("floor.obj", floor_at(1))
    local changes = 0
    local reference = hold_floor(function()
      changes = changes + 1
    end)
    local fx = game:spawn("dust.lua", Game.emitter('shape = mote.shape.mesh "floor.obj"'))
    game:edit("floor.obj", floor_at(2, 2))
    assert.same({ 1, 2, 2 }, { changes, reference.triangles, newest(fx).position.y })
    game:edit("dust.lua", Game.emitter(""))
    game:edit("floor.obj", floor_at(2, 5))
    assert.equal(5, reference.triangles)
  end)

  it("is refused past a world's 4096, until another is released", function()
    local held = {}
    for index = 1, 4096 do
      held[index] = references.reference(game.world, { kind = "resource", grid = mote.field { resolution = { 1, 1 } } })
    end
    game:write("floor.obj", floor_at(1))
    assert.error_matches(hold_floor, "a world can use 4096 fields and meshes at once", 1, true)
    held[100]:release()
    assert.equal(held[100].asset_index, hold_floor().asset_index)
  end)

  it("raises if it does not load", function()
    assert.error_matches(hold_floor, "floor.obj: cannot be read", 1, true)
  end)
end)
