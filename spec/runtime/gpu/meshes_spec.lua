local canvas = require("spec.support.canvas")
local mote = require("mote")
local scratch = require("spec.support.scratch")
local test_worlds = require("spec.support.test_worlds")

local CUBE = require("lfs").currentdir() .. "/spec/fixtures/meshes/cube.obj"

-- The plain light on a face towards +Z: halfway between ground and sky, and 0.48 of the key.
local FRONT = { 0.2 + 0.7 * 0.48, 0.21 + 0.67 * 0.48, 0.23 + 0.62 * 0.48 }

local function cube(fields)
  return test_worlds.with({ bursts = { { count = 1 } }, lifetime = math.huge, mesh = CUBE, size = 16 }, fields)
end

describe("a mesh particle", function()
  it("has its mesh's outline, in the plain light", function()
    for _, fields in ipairs { {}, { stateless = true }, { blend = "alpha", sort = "depth" } } do
      local image = canvas.draw { cube(fields) }
      assert.same({ 24, 24, 16, 16 }, canvas.bounds(image))
      canvas.assert_light(FRONT, image)
    end
  end)

  it("spins, or points along its velocity", function()
    local world = canvas.world { cube { align = "vertical", spin = math.pi / 4 } }
    world:update(0.25)
    world:advance(0.75)
    assert.same({ 21, 24, 22, 16 }, canvas.bounds(canvas.capture(world)))
    local dart = cube { align = "velocity", size = 4, aspect = 4, pivot = { 0, 0.5, 0 } }
    assert.same({ 16, 30, 16, 4 }, canvas.bounds(canvas.draw { test_worlds.with(dart, { velocity = { 3, 0, 0 } }) }))
    assert.same({ 30, 16, 4, 16 }, canvas.bounds(canvas.draw { test_worlds.with(dart, { velocity = { 0, -3, 0 } }) }))
    assert.same({ 30, 32, 4, 16 }, canvas.bounds(canvas.draw { dart }))
  end)

  it("tumbles about an axis of its own", function()
    -- Together, cubes that are turned all ways fill a ball as wide as their diagonal, which is 27.7.
    local bounds = canvas.bounds(canvas.draw { cube { bursts = { { count = 300 } }, angle = mote.range(0, 6) } })
    assert.same({ 18, 18, 28, 28 }, bounds)
  end)

  it("colours the same pixels when it is smaller than one, however tightly its file bounds it", function()
    local folder, shard = scratch.folder(), "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3\nf 2 3 4\n"
    local function grit(name, text)
      local world = canvas.world {
        cube {
          mesh = folder:write(name, text),
          bursts = { { count = 4000 } },
          shape = mote.shape.box { size = 60 },
          size = mote.range(0.05, 0.6),
          angle = mote.range(0, 6),
        },
      }
      return canvas.capture(world, { camera = mote.camera { position = { 10, 20, 70 }, target = { 0, 0, 0 } } })
    end
    -- A triangle that is far out and too thin to show makes the mesh too large to be left out.
    local wide = shard .. "v 99 99 99\nv 99.0001 99 99\nv 99 99.0001 99\nf 5 6 7\n"
    local most, _, lit = canvas.difference(grit("tight.obj", shard), grit("wide.obj", wide))
    assert.is_true(lit > 50, lit .. " pixels are lit")
    assert.equal(0, most)
  end)

  it("hides what is drawn behind it later", function()
    canvas.assert_light(FRONT, canvas.draw { cube(), canvas.square { offset = { 0, 0, -20 }, color = "#ff0000" } })
  end)

  it("takes a texture by its file's coordinates", function()
    local texture = canvas.texture(2, 2, function(x, y)
      return x + y == 0 and 255 or 0, 0, 0, 255
    end)
    assert.same({ 24, 24, 8, 8 }, canvas.bounds(canvas.draw { cube { texture = texture, filter = "nearest" } }))
  end)

  it("follows its file, and outlasts an empty one", function()
    local folder = scratch.folder()
    local path = folder:write("shard.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    local world = test_worlds.world { on_error = function() end }
    world:spawn(mote.effect { emitters = { cube { mesh = path } } })
    world:update(0)
    folder:write("shard.obj", "v 0 0 0\nv 1 0 0\nv 1 .5 0\nv 0 .5 0\nf 1 2 3 4\n")
    assert.equal(1, world:reload())
    folder:write("shard.obj", "")
    world:reload()
    assert.matches("there is no face", world:errors()[1].message)
    assert.same({ 32, 24, 16, 8 }, canvas.bounds(canvas.capture(world)))
  end)

  it("is refused a size in pixels", function()
    assert.error_matches(function()
      mote.effect { emitters = { cube { size_unit = "pixels" } } }
    end, '`mesh` cannot go with size_unit = "pixels"', 1, true)
  end)
end)
