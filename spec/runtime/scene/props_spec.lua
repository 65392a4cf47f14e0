local Game = require("spec.support.game")
local canvas = require("spec.support.canvas")
local host = require("host_gl")
local mote = require("mote")
local scratch = require("spec.support.scratch")
local test_worlds = require("spec.support.test_worlds")

local FAR, GL_NO_ERROR = 2e6, 0
local FROM_ABOVE = { camera = mote.camera { position = { 0, 100, 0 }, height = canvas.SIDE } }
local TRIANGLE = "v 0 0 0\nv 20 0 0\nv 0 10 0\nf 1 2 3\n"

local function picture(description, options)
  local world = test_worlds.world()
  world:prop(description)
  return canvas.capture(world, options)
end

local function covered(image)
  return select(3, canvas.difference(image, image))
end

local function ramp()
  return mote.field {
    resolution = { 8, 4 },
    fill = function(x)
      return x
    end,
  }
end

describe("a prop", function()
  it("is a box of full widths, centred on its position", function()
    local image = picture { shape = "box", size = { 20, 10, 4 }, position = { 6, 3, 0 } }
    assert.same({ 28, 24, 20, 10 }, canvas.bounds(image))
    assert.equal(200, covered(image))
  end)

  it("is a plane in XZ, which shows from both sides", function()
    local below = { camera = mote.camera { position = { 0, -100, 0 }, height = canvas.SIDE } }
    for _, size in ipairs { { 20, 10 }, { 20, 0, 10 } } do
      assert.same({ 22, 27, 20, 10 }, canvas.bounds(picture({ shape = "plane", size = size }, FROM_ABOVE)))
    end
    assert.equal(400, covered(picture({ shape = "plane", size = 20 }, below)))
  end)

  it("is a plane that faces its normal", function()
    assert.same({ 22, 27, 20, 10 }, canvas.bounds(picture { shape = "plane", size = { 20, 10 }, normal = { 0, 0, 7 } }))
    -- Seen from above, a slope of 3 in 4 is 4/5 as wide. Its end at -X is the higher, and rises 6 above its middle.
    local world = test_worlds.world()
    world:prop { shape = "plane", size = { 20, 10 }, normal = { 3, 4, 0 } }
    assert.same({ 24, 27, 16, 10 }, canvas.bounds(canvas.capture(world, FROM_ABOVE)))
    world:prop { shape = "plane", size = 64, color = "#000000" }
    assert.same({ 24, 27, 8, 10 }, canvas.bounds(canvas.capture(world, FROM_ABOVE)))
  end)

  it("is a sphere, as wide as its tangents in perspective", function()
    assert.near(math.pi * 30 ^ 2, covered(picture { shape = "sphere", radius = 30 }), 20)
    local camera = mote.camera { position = { 0, 0, 5 }, fov = math.rad(90) }
    -- The tangent is the long side of a 3, 4, 5 triangle, so the radius is 3/4 of half the picture.
    assert.near(math.pi * 24 ^ 2, covered(picture({ shape = "sphere", radius = 3 }, { camera = camera })), 20)
  end)

  it("is a mesh in its file's coordinates, which a reload changes", function()
    local folder, world = scratch.folder(), test_worlds.world()
    world:prop { file = folder:write("shape.obj", TRIANGLE) }
    local image = canvas.capture(world)
    assert.equal(100, covered(image))
    assert.same({ 32, 22, 19, 10 }, canvas.bounds(image))

    folder:write("shape.obj", "v 0 0 0\nv 20 0 0\nv 20 10 0\nv 0 10 0\nf 1 2 3 4\n")
    world:reload()
    assert.equal(200, covered(canvas.capture(world)))
  end)

  it("is a height map, which rises from its position", function()
    local description = { field = ramp(), size = { 40, 20, 10 } }
    assert.same({ 12, 27, 40, 10 }, canvas.bounds(picture(description, FROM_ABOVE)))
    -- From 45 degrees up, its middle line is a diagonal of slope 1/2, foreshortened.
    local image = picture(description, { camera = mote.camera { position = { 0, 50, 50 }, height = canvas.SIDE } })
    for _, x in ipairs { -9.5, 0.5, 9.5 } do
      local rise, half_depth = (x + 20) / 2 / math.sqrt(2), 5 / math.sqrt(2)
      local function shows(y)
        return image:pixel(math.floor(32 + x), math.floor(32 - y)) > 0
      end
      assert.is_true(shows(rise + half_depth - 1) and shows(rise - half_depth + 1))
      assert.is_false(shows(rise + half_depth + 1) or shows(rise - half_depth - 1))
    end
  end)

  it("is a height map with v along +Z, which follows a set and a reload", function()
    local from_the_side = { camera = mote.camera { position = { 100, 0, 0 }, height = canvas.SIDE } }
    local world, heights = test_worlds.world(), ramp()
    world:prop { field = heights, size = { 40, 20, 30 } }
    assert.same({ 17, 12, 30, 20 }, canvas.bounds(canvas.capture(world, from_the_side)))
    heights:set(7, 3, 0, 1.5)
    local image = canvas.capture(world, from_the_side)
    -- +Z is on the left. The edge falls from 30 to 20 over the 10 m to the next sample.
    assert.same({ true, false }, { image:pixel(18, 5) > 0, image:pixel(45, 5) > 0 })

    local function slope(top)
      return canvas.texture(2, 2, function(x)
        return x * top, x * top, x * top
      end)
    end
    local game = Game.new()
    local path = game.folder:path("heights.png")
    mote.image(slope(255)):save(path)
    game.world:prop { field = path, size = { 40, 20, 30 } }
    assert.same({ 17, 12, 30, 20 }, canvas.bounds(canvas.capture(game.world, from_the_side)))
    mote.image(slope(102)):save(path)
    game.world:reload()
    assert.same({ 17, 24, 30, 8 }, canvas.bounds(canvas.capture(game.world, from_the_side)))
  end)

  it("moves by itself and with its node", function()
    local world = test_worlds.world()
    local node = world:node { position = { 10, 0, 0 }, scale = 2 }
    local prop = world:prop { shape = "box", size = { 4, 2, 2 }, node = node, name = "crate" }
    assert.equal(prop, world:find("crate"))
    prop:set_position { 0, 5, 0 }
    prop:set_rotation(mote.rotation({ 0, 0, 1 }, math.pi / 2))
    assert.same({ 40, 18, 4, 8 }, canvas.bounds(canvas.capture(world)))
    node:set_position { -10, 0, 0 }
    assert.same({ 20, 18, 4, 8 }, canvas.bounds(canvas.capture(world)))
    prop:attach(nil)
    node:set_position { 0, 0, 0 }
    assert.near(-10, prop:world_position().x, 1e-6)
  end)

  it("looks the same 2,000 km out", function()
    local function at(x)
      local camera = mote.camera { position = { x + 0.3, 0.2, 0.5 }, target = { x, 0, 0 } }
      return picture({ shape = "box", size = 0.2, position = { x + 0.01, 0, 0 } }, { camera = camera })
    end
    local most, _, lit = canvas.difference(at(0), at(FAR))
    assert.is_true(most <= 1 and lit > 500)
  end)

  it("can be hidden and recoloured", function()
    local world = test_worlds.world()
    local prop = world:prop { shape = "box", size = 8, color = "#ff0000" }
    prop:set_visible(false)
    assert.equal(0, covered(canvas.capture(world)))
    prop:set_visible(true)
    prop:set_color("#00ff0000")
    local r, g, b, a = canvas.capture(world):pixel(32, 32)
    assert.same({ 0, true, 0, 255 }, { r, g > 100, b, a })
  end)
end)

describe("a prop's shading", function()
  it("is in linear light, and brighter on top", function()
    local function red(color, options)
      return canvas.linear((picture({ shape = "box", size = 8, color = color }, options):pixel(32, 32)))
    end
    assert.near(canvas.linear(128), red("#808080") / red("#ffffff"), 0.01)
    assert.is_true(red("#ffffff", FROM_ABOVE) > red("#ffffff"))
  end)

  it("is the sum of the sky, the ground and the key light", function()
    -- Facing +Z, it takes the mean of the sky and the ground, and 0.48 of the key.
    local expected = { 0.2 + 0.48 * 0.7, 0.21 + 0.48 * 0.67, 0.23 + 0.48 * 0.62 }
    canvas.assert_light(expected, picture { shape = "box", size = 8, color = "#ffffff" })
    for _, normal in ipairs { "0 0 1", "0 0 -1", "1 0 0" } do
      local text = "v -9 -9 0\nv 9 -9 0\nv 0 9 0\nvn " .. normal .. "\nf 1//1 2//1 3//1\n"
      canvas.assert_light(expected, picture { file = scratch.folder():write("face.obj", text), color = "#ffffff" })
    end
  end)

  it("follows a height map's slope", function()
    local hill = picture({ field = ramp(), size = { 40, 30, 10 } }, FROM_ABOVE)
    canvas.assert_pixel(
      { picture({ shape = "plane", normal = { -3, 4, 0 } }, FROM_ABOVE):pixel(32, 32) },
      hill,
      32,
      32,
      1
    )
  end)

  it("does not change in a mirror", function()
    local plain = picture { shape = "sphere", radius = 20 }
    assert.is_true(canvas.difference(plain, picture { shape = "sphere", radius = 20, scale = { -1, 1, 1 } }) <= 1)
  end)

  it("follows the surface under an uneven scale", function()
    local world, ball = test_worlds.world(), picture { shape = "sphere", radius = 20 }
    local stretched = world:node { scale = { 1, 1, 4 / 3 } }
    world:prop { shape = "plane", size = 20, node = stretched, rotation = mote.rotation({ 1, 0, 0 }, math.pi / 4) }
    -- Its normal is (0, 4, 3) / 5, as the ball's is 16 pixels above its middle.
    canvas.assert_pixel({ ball:pixel(32, 16) }, canvas.capture(world), 32, 32, 3)
  end)

  it("is the same on a plain 8-bit surface, with nothing more to compile", function()
    local world, target =
      test_worlds.world(), mote.target { width = canvas.SIDE, height = canvas.SIDE, format = "rgba8" }
    world:prop { shape = "sphere", radius = 20, color = "#c08040" }
    local compiles = world:stats().shader_compiles
    world:draw(mote.camera { position = { 0, 0, 100 }, height = canvas.SIDE }, target)
    assert.is_true(canvas.difference(canvas.capture(world), target:image()) <= 1)
    assert.equal(compiles, world:stats().shader_compiles)
  end)

  it("is lit from the top of the picture under a pixel camera", function()
    local camera = mote.camera.pixels(canvas.SIDE, canvas.SIDE)
    local flat = picture({ shape = "sphere", radius = 20, position = { 32, 32 } }, { camera = camera })
    assert.is_true(canvas.difference(picture { shape = "sphere", radius = 20 }, flat) <= 1)
  end)
end)

describe("a prop hides", function()
  for _, path in ipairs(canvas.PATHS) do
    it(path.name .. " that are behind it, and no others", function()
      for z, expected in pairs { [-3] = { 32, 24, 8, 16 }, [3] = { 24, 24, 16, 16 } } do
        local world = canvas.world({ canvas.square { blend = "add", offset = { 0, 0, z } } }, path.limit)
        world:prop { shape = "box", size = { 20, 20, 4 }, position = { -10, 0, 0 }, color = "#000000" }
        assert.same(expected, canvas.bounds(canvas.capture(world)))
      end
    end)
  end

  it("props that are behind it, whichever was made first", function()
    for _, z in ipairs { 5, -5 } do
      local world = test_worlds.world()
      world:prop { shape = "box", size = 8, position = { 0, 0, z }, color = "#000000" }
      world:prop { shape = "box", size = 8 }
      assert.equal(z > 0 and 0 or 64, covered(canvas.capture(world)))
    end
  end)
end)

describe("a prop in a host's framebuffer", function()
  local CAMERA = mote.camera { position = { 0, 0, 5 }, height = 4, far = 10 }

  local function red(...)
    local world = test_worlds.world()
    world:prop { shape = "box", size = 2, color = "#ffffff" }
    host.bind(32, ...)
    world:draw(CAMERA)
    local stored = host.red(16, 16)
    assert.equal(GL_NO_ERROR, host.release())
    return stored * 255, world:capture { width = 32, height = 32, camera = CAMERA }:pixel(16, 16)
  end

  it("shows its front, with or without depth and samples", function()
    for _, framebuffer in ipairs { { "rgba8", 0 }, { "srgb8", 0, 1 }, { "rgba8", 4, 1, "24+8" } } do
      local stored, captured = red(table.unpack(framebuffer))
      assert.near(captured, stored, 1.5)
    end
  end)

  it("is hidden by the host's nearer depth", function()
    assert.equal(0, (red("rgba8", 0, 0.39)))
    assert.is_true(red("rgba8", 0, 0.41) > 0)
  end)
end)

describe("world:prop", function()
  it("says what is wrong with a description, and makes nothing", function()
    local world, folder = test_worlds.world(), scratch.folder()
    for message, description in pairs {
      ["needs a shape"] = {},
      ['did you mean "sphere"'] = { shape = "spere" },
      ['did you mean "color"'] = { shape = "box", colour = "#ffffff" },
      ["a sphere takes no size"] = { shape = "sphere", size = 1 },
      ["a box takes no normal"] = { shape = "box", normal = { 0, 1, 0 } },
      ["normal must not be zero"] = { shape = "plane", normal = { 0, 0, 0 } },
      ["normal or rotation"] = { shape = "plane", normal = { 0, 1, 0 }, rotation = mote.rotation({ 0, 1, 0 }, 1) },
      ["a mesh needs a file"] = { shape = "mesh" },
      ["a heightmap needs a field"] = { shape = "heightmap" },
      ["0 or more"] = { shape = "box", size = { 1, -1, 1 } },
      ["radius must be a number"] = { shape = "sphere", radius = 0 / 0 },
      ["another world"] = { shape = "box", node = test_worlds.world():node() },
      ["missing.obj"] = { file = folder:path("missing.obj") },
      ["broken.obj"] = { file = folder:write("broken.obj", "v 0 0 0\nf 1 2 3\n") },
    } do
      assert.error_matches(function()
        world:prop(description)
      end, message, 1, true)
    end
    canvas.capture(world)
    assert.equal(0, world:stats().draws)
  end)

  it("names the file and line of a wrong call", function()
    for words, description in pairs {
      ["takes no radius"] = "{ shape = 'box', radius = 1 }",
      ["cone"] = "{ shape = 'cone' }",
      ["missing.obj"] = "{ file = 'missing.obj' }",
    } do
      local game = Game.new()
      game:play(
        "scene.lua",
        Game.scene("on_start = function(scene)\n scene.world:prop " .. description .. " -- here\n end")
      )
      game:assert_error("scene.lua", words)
    end
  end)

  it("gives a handle that refuses every call once it is destroyed", function()
    local world = test_worlds.world()
    local prop = world:prop { shape = "box", size = 8, name = "crate" }
    world:prop { shape = "box", size = 2 }
    prop:destroy()
    assert.equal(4, covered(canvas.capture(world)))
    assert.is_nil(world:find("crate"))
    for _, method in ipairs { "set_position", "set_scale", "set_color", "set_visible", "attach", "destroy" } do
      assert.error_matches(function()
        prop[method](prop, { 1, 1, 1 })
      end, "this prop has been destroyed")
    end
  end)

  it("leaks nothing", function()
    local world, file = test_worlds.world(), scratch.folder():write("shape.obj", TRIANGLE)
    local function cycle()
      local props = { world:prop { file = file }, world:prop { field = ramp() }, world:prop { shape = "box" } }
      canvas.capture(world)
      for _, prop in ipairs(props) do
        prop:destroy()
      end
      world:update(1 / 60)
      local stats = world:stats()
      return { stats.gpu_bytes, stats.gl_objects, stats.shader_compiles }
    end
    local first = cycle()
    for _ = 1, 20 do
      assert.same(first, cycle())
    end
  end)

  it("is not doubled when a scene reloads", function()
    local folder, world = scratch.folder(), test_worlds.world()
    local scene =
      'return require("mote").scene { on_start = function(s) s.world:prop { shape = "box", size = %d } end }'
    world:play(folder:write("scene.lua", scene:format(10)))
    world:update(0)
    assert.equal(100, covered(canvas.capture(world)))
    folder:write("scene.lua", scene:format(4))
    world:reload()
    assert.equal(16, covered(canvas.capture(world)))
  end)

  it("ends with the instance whose on_start made it", function()
    local game = Game.new()
    local fx =
      game:spawn("fx.lua", Game.effect('on_start = function(fx) fx.world:prop { shape = "box", size = 10 } end'))
    assert.equal(100, covered(canvas.capture(game.world)))
    fx:destroy()
    assert.equal(0, covered(canvas.capture(game.world)))
  end)
end)
