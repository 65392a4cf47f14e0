local canvas = require("spec.support.canvas")
local mote = require("mote")
local test_worlds = require("spec.support.test_worlds")

local square = canvas.square

local function dot_at(position, fields)
  return canvas.world(
    { square(test_worlds.with({ size = 4, size_unit = "pixels" }, fields)) },
    nil,
    { position = position }
  )
end

describe("a camera", function()
  it("has a vertical fov, and square pixels in a wide picture", function()
    -- At 90° and 4 m, the 32 rows span 8 m.
    local world = canvas.world { square { size = 2, offset = { 6, 1, 0 } } }
    local camera = mote.camera { position = { 0, 0, 4 }, fov = math.pi / 2 }
    assert.same({ 68, 8, 8, 8 }, canvas.bounds(world:capture { width = 96, height = 32, camera = camera }))
  end)

  it("with a height shows the same at any distance", function()
    local world = canvas.world { square { size = 2, offset = { 6, 1, 0 } } }
    for _, distance in ipairs { 1, 900 } do
      local camera = mote.camera { position = { 0, 0, distance }, height = 8 }
      assert.same({ 68, 8, 8, 8 }, canvas.bounds(world:capture { width = 96, height = 32, camera = camera }))
    end
  end)

  it("looks at its target with its `up` upward, and sprites face it", function()
    local world = dot_at { 0, 10, -20 }
    local from_the_side = mote.camera { position = { 50, 0, 0 }, height = 64 }
    assert.same({ 50, 20, 4, 4 }, canvas.bounds(canvas.capture(world, { camera = from_the_side })))
    local rolled = mote.camera { position = { 50, 0, 0 }, up = { 0, 0, 1 }, height = 64 }
    assert.same({ 40, 50, 4, 4 }, canvas.bounds(canvas.capture(world, { camera = rolled })))
  end)

  for _, path in ipairs(canvas.PATHS) do
    it(("shows %s only between `near` and `far`"):format(path.name), function()
      local world = canvas.world({ square { blend = "add", size = 4, size_unit = "pixels" } }, path.limit)
      for _, lens in ipairs { { fov = 1 }, { height = 10 } } do
        for z, width in pairs { [-5] = 0, [0] = 0, [0.9] = 0, [1.1] = 4, [9.9] = 4, [10.1] = 0 } do
          local camera = mote.camera(
            test_worlds.with(lens, { position = { 0, 0, z }, target = { 0, 0, z - 1 }, near = 1, far = 10 })
          )
          assert.equal(width, canvas.bounds(canvas.capture(world, { camera = camera }))[3] or 0)
        end
      end
    end)

    it(("shows %s that are far off, but within the default `far`"):format(path.name), function()
      local world = canvas.world({ square { blend = "add", size = 4, size_unit = "pixels" } }, path.limit)
      -- With the default `near`, a float cannot tell the last 1% or so from `far` itself.
      for distance = 9000, 9700, 50 do
        canvas.assert_light(1, canvas.capture(world, { camera = mote.camera { position = { 0, 0, distance } } }))
      end
    end)
  end

  it("in pixels counts from the top left, with Y down and textures upright", function()
    local texture = canvas.texture(2, 2, function(x, y)
      return 255 * x, 255 * y, 255
    end)
    local world = canvas.world { square { size = 2, texture = texture, plane = "xy", offset = { 11, 5 } } }
    local image = world:capture { width = 80, height = 30, camera = mote.camera.pixels(80, 30) }
    assert.same({ 10, 4, 2, 2 }, canvas.bounds(image))
    canvas.assert_pixel({ 255, 0, 255 }, image, 11, 4, 16)
  end)

  it("in pixels turns a sprite from +X towards +Y, which is down", function()
    local world = dot_at({ 20, 20 }, { pivot = { -2.5, 0 }, angle = math.pi / 2 })
    assert.same({ 18, 28, 4, 4 }, canvas.bounds(canvas.capture(world, { camera = mote.camera.pixels(64, 64) })))
  end)

  it("gives rays on which a particle is drawn at that very pixel", function()
    local world, fx = dot_at({ 0, 0, 0 }, { space = "local" })
    local oblique = { position = { 3, 4, 5 }, target = { -1, 0, 2 }, up = { 1, 3, 0 } }
    for _, camera in ipairs {
      mote.camera(test_worlds.with(oblique, { fov = 1.2 })),
      mote.camera(test_worlds.with(oblique, { height = 7 })),
      mote.camera.pixels(96, 48),
    } do
      local origin, direction = camera:ray(80, 10, 96, 48)
      for _, distance in ipairs { 2, 300 } do
        fx:set_position(origin + direction * distance)
        assert.same({ 78, 8, 4, 4 }, canvas.bounds(world:capture { width = 96, height = 48, camera = camera }))
      end
    end
  end)
end)

describe("a target", function()
  local camera = mote.camera { position = { 0, 0, 100 }, height = 64 }

  for _, format in ipairs { "rgba32f", "rgba16f", "rgba8" } do
    for _, path in ipairs(canvas.PATHS) do
      it(("in %s keeps its background, colours and depth, with %s"):format(format, path.name), function()
        local texture = canvas.texture(1, 1, function()
          return 128, 64, 0
        end)
        local world = canvas.world({
          square { blend = "cutout", color = "#802000" },
          square { blend = "add", texture = texture, size = 40, offset = { 0, 0, -1 } },
          square { color = "#808080", size = 4, offset = { -28, 28, 0 } },
        }, path.limit)
        local target = mote.target { width = 64, height = 64, format = format }
        target:clear("#000050")
        world:draw(camera, target)
        local image = target:image()
        canvas.assert_pixel({ 0, 0, 80, 255 }, image, 63, 63, 0)
        canvas.assert_pixel({ 128, 32, 0, 255 }, image, 32, 32, 0)
        canvas.assert_pixel({ 128, 64, 80, 255 }, image, 16, 32, 0)
        canvas.assert_pixel({ 128, 128, 128, 255 }, image, 4, 4, 0)
      end)
    end
  end

  for _, format in ipairs { "rgba32f", "rgba16f" } do
    it(("in %s adds one draw to the last, in linear light"):format(format), function()
      local world = canvas.world { square { blend = "add", intensity = 0.25 } }
      local target = mote.target { width = 64, height = 64, format = format }
      world:draw(camera, target)
      world:draw(camera, target)
      canvas.assert_light(0.5, target:image())
    end)
  end

  it("keeps one world's depth for the next, until it is cleared", function()
    local wall = canvas.world { square { blend = "cutout", color = "#ff0000" } }
    local glow = canvas.world { square { blend = "add", color = "#00ff00", size = 2, offset = { 0, 0, -1 } } }
    local target = mote.target { width = 64, height = 64 }
    wall:draw(camera, target)
    glow:draw(camera, target)
    canvas.assert_light({ 1, 0, 0 }, target:image())
    target:clear("#000000")
    glow:draw(camera, target)
    canvas.assert_light({ 0, 1, 0 }, target:image())
  end)

  it("with a clear background gives straight colour and alpha", function()
    local image = canvas.draw({ square { color = "#ff800080" } }, nil, { background = "#00000000" })
    canvas.assert_pixel({ 255, 128, 0, 128 }, image, 32, 32)
    canvas.assert_pixel({ 0, 0, 0, 0 }, image, 0, 0)
  end)

  it("may be one pixel, or tall and odd", function()
    local world = canvas.world({ square { blend = "add", size = 2, size_unit = "pixels" } }, 4)
    canvas.assert_light(1, canvas.capture(world, { width = 1, height = 1 }))
    assert.same({ 0, 149, 1, 2 }, canvas.bounds(canvas.capture(world, { width = 1, height = 300 })))
  end)
end)
