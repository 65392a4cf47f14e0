local Game = require("spec.support.game")
local Modded = require("spec.support.modded")
local canvas = require("spec.support.canvas")
local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")
local test_worlds = require("spec.support.test_worlds")

local RED, GREEN, BLUE, WHITE = { 255, 0, 0 }, { 0, 255, 0 }, { 0, 0, 255 }, { 255, 255, 255 }

local function triangle(changes)
  local lists = { positions = { { 0, 0, 0 }, { 1, 0, 0 }, mote.vec3(0, 1, 0) }, triangles = { { 1, 2, 3 } } }
  return test_worlds.with(lists, changes)
end

-- Red and green are at the top, and blue and white at the bottom.
local function quarters()
  return canvas.texture(2, 2, function(x, y)
    return table.unpack(({ RED, GREEN, BLUE, WHITE })[1 + x + 2 * y])
  end)
end

local function shown(mesh, fields)
  local emitter = { mesh = mesh, size = 48, align = "vertical", lit = false, texture = quarters(), filter = "nearest" }
  return particle_lists.burst(1, test_worlds.with(emitter, fields))
end

local function assert_quarters(image, near, far)
  canvas.assert_pixel(RED, image, near, near)
  canvas.assert_pixel(GREEN, image, far, near)
  canvas.assert_pixel(BLUE, image, near, far)
  canvas.assert_pixel(WHITE, image, far, far)
end

local function born_on(mesh)
  return particle_lists.born(4000, { shape = mote.shape.mesh { mesh = mesh }, direction = "outward", speed = 1 })
end

describe("a built-in mesh", function()
  it("shows a texture upright from the front, and is as wide as its size", function()
    for _, case in ipairs {
      { mote.mesh.quad },
      { mote.mesh.box {} },
      { mote.mesh.sphere {}, { angle = math.pi / 2 } },
      { mote.mesh.cylinder {}, { angle = math.pi / 2 } },
      { mote.mesh.cylinder { arc = math.pi }, { angle = math.pi } },
    } do
      local image = canvas.draw { shown(case[1], case[2]) }
      assert.same({ 8, 8, 48, 48 }, canvas.bounds(image))
      assert_quarters(image, 22, 42)
    end
  end)

  it("that is a ring has the texture's top outermost, and u running clockwise", function()
    local image = canvas.draw { shown(mote.mesh.ring { arc = math.pi }) }
    assert.same({ 8, 8, 48, 24 }, canvas.bounds(image))
    canvas.assert_pixel(RED, image, 17, 17)
    canvas.assert_pixel(GREEN, image, 46, 17)
    canvas.assert_pixel(BLUE, image, 21, 21)
    canvas.assert_pixel(WHITE, image, 42, 21)
    canvas.assert_pixel(0, image, 32, 26)
  end)

  it("has normals that point out of it", function()
    particle_lists.assert_all(born_on(mote.mesh.sphere), function(at, p)
      return particle_lists.length(at * 2 - p.velocity) < 0.02
    end)
    particle_lists.assert_all(born_on(mote.mesh.cylinder { top = 0, bottom = 2, height = 2 }), function(at, p)
      local radius = math.sqrt(at.x ^ 2 + at.z ^ 2)
      return math.abs(radius + at.y - 1) < 0.01 and math.abs(p.velocity.y - math.sqrt(0.5)) < 0.01
    end)
  end)

  it("is shared with its equals, and drawn with them", function()
    assert.is_true(rawequal(mote.mesh.ring { inner = 0.25 }, mote.mesh.ring()))
    local function draws(second)
      local world = canvas.world { shown(mote.mesh.box {}), shown(second) }
      canvas.capture(world)
      return world:stats().draws
    end
    assert.equal(draws(mote.mesh.quad {}) - 1, draws(mote.mesh.box {}))
  end)
end)

describe("env.uv", function()
  it("runs from the top left of a mesh's texture or of an image, and is zero on other shapes", function()
    local function born(shape)
      local function init(p, env)
        p.uv = env.uv
      end
      return particle_lists.born(50, { shape = shape, plane = "xy", attributes = { uv = mote.vec2(9) }, init = init })
    end
    for _, shape in ipairs { mote.shape.mesh(mote.mesh.quad), mote.shape.image { file = quarters() } } do
      particle_lists.assert_all(born(shape), function(at, p)
        return math.abs(p.uv.x - (0.5 + at.x)) + math.abs(p.uv.y - (0.5 - at.y)) < 1e-5
      end)
    end
    assert.equal(mote.vec2(0), born(mote.shape.disc {})[1].uv)
  end)
end)

describe("a mesh from lists", function()
  it("is a shape", function()
    local particles = born_on(mote.mesh(triangle()))
    particle_lists.assert_uniform(particles, function(at)
      return (at.x + at.y) ^ 2, at.x / (at.x + at.y)
    end)
    particle_lists.assert_vector({ 0, 0, 1 }, particles[1].velocity)
  end)

  it("is a prop and a collider, in a snapshot too", function()
    local game = Game.new()
    game.world:prop { mesh = mote.mesh.box, scale = 16 }
    local floor = game.world:add_collider(mote.collider.mesh { mesh = mote.mesh.sphere {}, scale = 2, bounce = 0 })
    floor:set { mesh = mote.mesh.box {} }
    local drop = [[emitters = { { bursts = { { count = 1 } }, lifetime = 9, offset = { 0.9, 2, 0.9 }, size = 0,
      forces = { mote.force.gravity { 0, -10, 0 } } } }]]
    game:write("drop.lua", Game.effect(drop))
    game.world:spawn(game.folder:path("drop.lua"), { name = "drop" })
    local world = test_worlds.world()
    world:restore(game.world:save())
    test_worlds.run(world, 1, 30)
    assert.near(1, world:find("drop"):emitter(1):particles()[1].position.y, 0.03)
    assert.same({ 24, 24, 16, 16 }, canvas.bounds(canvas.capture(world)))
  end)

  it("follows a reload, and leaves nothing on the GPU", function()
    local game = Game.new()
    local function write(outer)
      local fields = "emitters = { { bursts = { { count = 1 } }, lifetime = math.huge, align = 'vertical', size = 16, "
      game:write("ring.lua", Game.effect(fields .. ("mesh = mote.mesh.ring { outer = %g } } }"):format(outer)))
      game.world:reload()
    end
    write(0.5)
    game.world:spawn(game.folder:path("ring.lua"))
    game.world:update(0)
    assert.equal(16, canvas.bounds(canvas.capture(game.world))[3])
    local bytes = game.world:stats().gpu_bytes
    for step = 1, 8 do
      write(0.5 + step / 16)
    end
    assert.equal(32, canvas.bounds(canvas.capture(game.world))[3])
    assert.is_true(game.world:stats().gpu_bytes < bytes + 3 * 112 * mote.mesh.ring().triangle_count)
  end)

  it("can be made by a mod, and passes through a patch", function()
    local game = Modded.new()
    game:write(
      "base/fire.lua",
      Game.effect [[emitters = { { bursts = { { count = 1 } }, lifetime = 9,
      mesh = mote.mesh.quad {}, align = "vertical" } }]]
    )
    game:on_load(
      "wide",
      [[mod:patch("base:fire", function(def) def.emitters[1].size = 8 * def.emitters[1].mesh.triangle_count end)
      mod.world:prop { mesh = mote.mesh { positions = { { 0, 0 }, { 20, 0 }, { 20, 4 }, { 0, 4 } },
        triangles = { { 1, 2, 3 }, { 1, 3, 4 } } } }
      mod.world:prop { mesh = mote.mesh.box {}, position = { 0, -10, 0 }, scale = 4 }]]
    )
    game:load_all()
    game.world:spawn("base:fire")
    game.world:update(0)
    assert.same({ 24, 24, 28, 20 }, canvas.bounds(canvas.capture(game.world)))
  end)

  it("counts against a mod's memory", function()
    local game = Modded.new()
    game:on_load("hoard", "local all = {} for i = 1, 1000 do all[i] = mote.mesh.ring { outer = i, segments = 256 } end")
    game:load(test_worlds.with(Modded.AMPLE, { memory = 4e6 }))
    assert.matches("budget of memory", game:entry("hoard").error)
  end)

  local ONE, THREE = { { 1 }, { 1 }, { 1 } }, { { 1, 2 }, { 1 }, { 1 } }
  for words, changes in pairs {
    ["triangles[2] names vertex 4, but there are 3 positions"] = { triangles = { { 1, 2, 3 }, { 1, 2, 4 } } },
    ["triangles[1] names vertex 0"] = { triangles = { { 0, 1, 2 } } },
    ["triangles[1] names vertex 1.5"] = { triangles = { { 1.5, 2, 3 } } },
    ["triangles[1] must be three indices"] = { triangles = { 1, 2, 3 } },
    ["there is no triangle with an area"] = { triangles = { { 1, 2, 2 } } },
    ["positions[2] has a NaN"] = { positions = { { 0, 0 }, { 0 / 0, 0 }, { 0, 1 } } },
    ["positions[1] has too large a number"] = { positions = { { math.huge, 0 }, { 1, 0 }, { 0, 1 } } },
    ["positions[3] must be { x, y, z }"] = { positions = { { 0, 0 }, { 1, 0 }, { 0, "1" } } },
    ["uvs needs an entry for each of the 3 positions, and has 1"] = { uvs = { { 0, 0 } } },
    ["needs both joints and weights"] = { joints = ONE },
    ["joints[1] has 2 bones, but weights[1] has 1"] = { joints = THREE, weights = ONE },
    ["joints[2] names bone 0, but bones are numbered from 1 to 1024"] = {
      joints = { { 1 }, { 0 }, { 1 } },
      weights = ONE,
    },
    ["weights[3] sum to zero"] = { joints = ONE, weights = { { 1 }, { 1 }, { 0 } } },
    ["weights[1] has a negative weight"] = { joints = THREE, weights = { { 2, -1 }, { 1 }, { 1 } } },
    ['unknown field "uv"'] = { uv = {} },
  } do
    it("is refused at its line: " .. words, function()
      local ok, message = pcall(function()
        return mote.mesh(triangle(changes))
      end)
      assert.is_false(ok)
      assert.matches("memory_meshes_spec.lua:%d+: mote.mesh: ", message)
      assert.matches(words, message, 1, true)
    end)
  end

  it("is refused past its limits, and where it cannot serve", function()
    local many = {}
    for index = 1, 250001 do
      many[index] = many[1] or { 1, 2, 3 }
    end
    local skin = { joints = ONE, weights = ONE }
    for words, f in pairs {
      ["a skinned mesh may have 250000 triangles"] = function()
        mote.mesh(triangle(test_worlds.with(skin, { triangles = many })))
      end,
      ["a collider cannot follow a skinned mesh"] = function()
        mote.collider.mesh { mesh = mote.mesh(triangle(skin)) }
      end,
      ["mote.shape.mesh: file is missing: give it, or `mesh`"] = function()
        mote.shape.mesh {}
      end,
      ["mesh must be a file's path or a mote.mesh, not a mote.shape"] = function()
        mote.effect { emitters = { { mesh = mote.shape.box {} } } }
      end,
      ["not both"] = function()
        mote.shape.mesh { file = "a.obj", mesh = mote.mesh.box }
      end,
      ["inner radius must be less"] = function()
        mote.mesh.ring { inner = 0.5 }
      end,
      ['there is no mote.mesh.spere (did you mean "sphere"?)'] = function()
        return mote.mesh.spere
      end,
    } do
      assert.error_matches(f, words, 1, true)
    end
  end)
end)
