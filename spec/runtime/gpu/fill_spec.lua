-- The ways in which large sprites are made cheaper: reduced resolution, outlines and tiles.
local canvas = require("spec.support.canvas")
local every_renderer = require("spec.support.every_renderer")
local mote = require("mote")
local scratch = require("spec.support.scratch")
local test_worlds = require("spec.support.test_worlds")

describe("reduced resolution", function()
  for _, resolution in ipairs { 0.5, 0.25 } do
    local reduced = { resolution = resolution, background = "#0000ff" }

    it(("lays particles over the background at %g"):format(resolution), function()
      local smoke = canvas.square { size = 32, color = { 1, 0, 0, 0.5 } }
      local image =
        canvas.draw({ smoke, canvas.square { color = "#00ff00", blend = "add", intensity = 0.25 } }, 0, reduced)
      canvas.assert_light({ 0.5, 0.25, 0.5 }, image)
      canvas.assert_pixel({ 0, 0, 255 }, image, 4, 4)
    end)

    it(("keeps the edge of what is in front sharp at %g"):format(resolution), function()
      local world = canvas.world { canvas.square { size = 100, color = "#ff0000" } }
      world:prop { shape = "box", size = 22, position = { 0, 0, 30 }, color = "#00ff00" }
      assert.is_true(canvas.difference(canvas.capture(world, reduced), canvas.capture(world)) <= 1)
    end)

    it(("shows all of a sprite that lies on a floor at %g"):format(resolution), function()
      local world = canvas.world { canvas.square { align = "ground", size = 6, color = "#ff0000" } }
      world:prop { shape = "plane", size = 60, color = "#000000" }
      local camera = mote.camera { position = { 0, 3, 4 }, target = { 0, 0, 0 } }
      local image = world:capture { width = 127, height = 125, camera = camera, resolution = resolution }
      for index = 0, 63 do
        canvas.assert_pixel({ 255, 0, 0 }, image, 60 + index % 8, 60 + index // 8)
      end
    end)

    it(("clamps and rounds as the full surface does at %g"):format(resolution), function()
      local function middle(format, emitters)
        local target = mote.target { width = 8, height = 8, format = format }
        canvas.world(emitters):draw(mote.camera(), target, { resolution = resolution })
        return target:image()
      end
      -- Ten times white is white in 8 bits, and the smoke leaves a quarter of that.
      local fire, smoke = { blend = "add", intensity = 10 }, { color = { 0, 0, 0, 0.75 } }
      canvas.assert_pixel(255 / 4, middle("rgba8", { canvas.square(fire), canvas.square(smoke) }), 4, 4, 1)
      local glow = { blend = "add", intensity = 0.5 }
      local faint = { blend = "add", intensity = 2e-4, bursts = { { count = 2000 } } }
      canvas.assert_light(0.9, middle("rgba32f", { canvas.square(glow), canvas.square(faint) }), 1)
    end)
  end

  it("blurs a sprite's own edges, and leaves cutouts whole", function()
    local function difference(blend)
      local world = canvas.world { canvas.square { size = 18, angle = 0.5, blend = blend } }
      return (canvas.difference(canvas.capture(world, { resolution = 0.5 }), canvas.capture(world)))
    end
    assert.is_true(difference("alpha") > 50)
    assert.equal(0, difference("cutout"))
  end)

  it("is an option of `draw`, and takes only its three values", function()
    local world, target = canvas.world { canvas.square() }, mote.target { width = 9, height = 9 }
    local camera = mote.camera { position = { 0, 0, 100 }, height = 4 }
    world:draw(camera, target, { resolution = 0.25 })
    canvas.assert_light(1, target:image())
    assert.error_matches(function()
      world:draw(camera, target, { resolution = 0.3 })
    end, "resolution")
  end)
end)

describe("a sprite that is trimmed to its texture's outline", function()
  it("loses no texel that shows", function()
    local function is_painted(x, y)
      return x >= 5 and x < 9 and y >= 20 and y < 27 or x == 17 and y == 11
    end
    local texture = canvas.texture(32, 32, function(x, y)
      return 255, 255, 255, is_painted(x, y) and 255 or 0
    end)
    local image = canvas.draw { { bursts = { { count = 1 } }, size = 64, texture = texture, filter = "nearest" } }
    for x, y, r in canvas.pixels(image) do
      assert.equal(is_painted(x // 2, y // 2) and 255 or 0, r)
    end
  end)

  it("loses none of the light that a coarse level spreads across an oblong texture", function()
    local texture = canvas.texture(512, 32, function(_, y)
      return 255, 255, 255, y >= 12 and y < 20 and 255 or 0
    end)
    local image, light = canvas.draw { { bursts = { { count = 1 } }, size = 26, texture = texture } }, 0
    for y = 0, canvas.SIDE - 1 do
      light = light + canvas.linear((image:pixel(32, y)))
    end
    assert.near(26 / 4, light, 0.08)
  end)
end)

describe("tiles #compute", function()
  for _, resolution in ipairs { 1, 0.5 } do
    it(("blend as the rasterizer does, at a resolution of %g #slow"):format(resolution), function()
      local path, pictures, draws = every_renderer.write(scratch.folder()), {}, {}
      local smoke = { rate = 400, lifetime = 9, speed = 2, spread = 3, size = 0.7, color = "#4080ff30", sort = "depth" }
      for index, splat_limit in ipairs { 63, 64 } do
        local world = test_worlds.world { splat_limit = splat_limit, seed = 1 }
        every_renderer.furnish(world)
        world:spawn(path)
        world:spawn(mote.effect { emitters = { smoke } })
        test_worlds.run(world, 0.8, 10)
        local camera = mote.camera { position = { 1, 1, 5 } }
        pictures[index] = world:capture { width = 300, height = 250, camera = camera, resolution = resolution }
        draws[index] = world:stats().draws
      end
      assert.is_true(draws[2] < draws[1], "no tile was used")
      local _, beyond_one, lit = canvas.difference(pictures[1], pictures[2])
      assert.is_true(lit > 20000 and beyond_one < lit / 200, ("%d of %d pixels differ"):format(beyond_one, lit))
    end)
  end
end)
