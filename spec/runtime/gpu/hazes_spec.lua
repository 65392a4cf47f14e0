local canvas = require("spec.support.canvas")
local host = require("host_gl")
local hosting = require("spec.support.hosting")
local mote = require("mote")
local surfaces = require("spec.support.surfaces")
local test_worlds = require("spec.support.test_worlds")

local assert_quarters = surfaces.assert_quarters

local function normals(red, green)
  return canvas.texture(1, 1, function()
    return red, green, 128, 255
  end)
end

-- It shifts the picture 32 pixels to the right, which is 2 m at the origin.
local function haze(form, fields)
  local shifts = { blend = "distort", normal_map = normals(255, 128), distortion = 1 / 8 }
  return surfaces.square(form, test_worlds.with(shifts, fields))
end

-- From left to right the view shows eight bands, each 32 pixels wide. Their reds are 0.1, 0.2, and so on.
local function bands(fields)
  local bytes = {}
  for index = 1, 8 do
    bytes[index] = math.floor(canvas.byte(index / 10) + 0.5)
  end
  local wall =
    { texture = surfaces.columns(table.unpack(bytes)), filter = "nearest", offset = { 0, 0, -16 }, size = 32 }
  return surfaces.wall(test_worlds.with(wall, fields))
end

for _, surface in ipairs(surfaces.ALL) do
  describe("a haze, drawn " .. surface.name .. ",", function()
    for form in pairs(surfaces.FORMS) do
      it("shifts what is behind a " .. form, function()
        local red = surfaces.draw(surface, { bands(), haze(form) })
        assert_quarters({ 0.2, 0.3, 0.4, 0.5 }, red)
        assert_quarters({ 0.3, 0.4, 0.5, 0.6 }, red, 5)
      end)
    end

    it("shifts by its alpha, along its own axes, and adds to another", function()
      local faint = haze("sprite", { distortion = 5 / 8, color = "#ffffff33", angle = math.pi })
      assert_quarters({ 0.4, 0.5, 0.6, 0.7 }, surfaces.draw(surface, { bands(), faint }))
      local up = haze("sprite", { normal_map = normals(128, 255), angle = -math.pi / 2 })
      assert_quarters({ 0.1, 0.2, 0.3, 0.4 }, surfaces.draw(surface, { bands(), haze("sprite"), up }))
    end)

    it("leaves no shift for the next draw", function()
      local world = surfaces.world(surface, { bands(), haze("sprite") })
      surface.draw(world)
      assert_quarters({ 0.2, 0.3, 0.4, 0.5 }, surface.draw(world))
    end)

    it("follows a mesh's own normals if it has no normal map", function()
      local turned = { blend = "distort", distortion = 1 / 4, rotation = { 0, math.pi / 6, 0 } }
      assert.near(0.4, surfaces.draw(surface, { bands(), surfaces.square("mesh", turned) })(1, 0), 0.01)
    end)

    it("neither shifts nor pulls in what is in front of it", function()
      -- It covers the second quarter.
      local post = surfaces.wall { offset = { -0.5, 0, 8 }, size = 1 }
      assert_quarters({ 0.2, 1, 0.5, 0.5 }, surfaces.draw(surface, { bands(), post, haze("sprite") }))
    end)

    it("shifts translucent particles that come before it, and none that come after", function()
      local glow = surfaces.square("sprite", { blend = "add", size = 2, offset = { -1, 0, 0 }, intensity = 0.25 })
      assert_quarters({ 0.2, 0.3, 0.65, 0.5 }, surfaces.draw(surface, { bands(), glow, haze("sprite") }))
      assert_quarters({ 0.2, 0.55, 0.4, 0.5 }, surfaces.draw(surface, { bands(), haze("sprite"), glow }))
    end)
  end)
end

describe("a haze", function()
  local surface = surfaces.ALL[1]
  after_each(hosting.close_all)

  it("shifts a picture that has no depth, in each of a host's formats and viewports", function()
    hosting.open()
    local camera = mote.camera { position = { 0, 0, 16 }, fov = 2 * math.atan(0.5) }
    local world = surfaces.world(surface, { bands { blend = "alpha" }, haze("sprite") })
    for format, stored in pairs { rgba16f = 0.4, srgb8 = canvas.byte(0.4) / 255, rgba8 = canvas.byte(0.4) / 255 } do
      for _, samples in ipairs { 0, 4 } do
        host.bind(96, format, samples)
        host.viewport(32, 16, 64, 64)
        local before = host.state()
        world:draw(camera)
        assert.same(before, host.state())
        local shifted, outside = host.red(32 + 36, 48), host.red(16, 48)
        assert.equal(0, host.release())
        assert.near(stored, shifted, 0.01, format)
        assert.equal(0, outside)
      end
    end
  end)

  it("shifts the ground that it lies on, both towards the eye and away", function()
    for _, green in ipairs { 0, 255 } do
      local tilt = { align = "fixed", rotation = { -1, 0, 0 } }
      local rows = canvas.texture(2, 2, function(_, y)
        return 255 * y, 0, 0, 255
      end)
      local ground = surfaces.wall(test_worlds.with(tilt, { texture = rows, filter = "nearest", size = 20 }))
      local ring = haze("sprite", test_worlds.with(tilt, { normal_map = normals(128, green) }))
      local red = surfaces.draw(surface, { ground, ring })
      assert.near(green / 255, red(0, 0.5), 0.01)
      assert.near(green / 255, red(0, -0.5), 0.01)
    end
  end)

  it("keeps its full size among particles at a reduced resolution", function()
    local world = surfaces.world(surface, { bands { blend = "alpha" }, haze("sprite") })
    local camera = mote.camera { position = { 0, 0, 16 }, fov = 2 * math.atan(0.5) }
    local image = world:capture { width = 256, height = 256, camera = camera, resolution = 0.5 }
    canvas.assert_pixel(canvas.byte(0.4), image, 144, 128, 1)
  end)

  it("copies the picture once for any number, and not at all while none is in view", function()
    local function cost(count, x)
      local world = surfaces.world(surface, { bands() })
      local effect = mote.effect { emitters = { haze("sprite"), surfaces.square("sprite") } }
      for index = 1, count do
        world:spawn(effect, { position = { x, 0, -index } })
      end
      test_worlds.run(world, 0.1)
      surface.draw(world)
      return world:stats()
    end
    local one, five, unseen = cost(1, 0), cost(5, 0), cost(5, 1000)
    assert.equal(one.draws, five.draws)
    -- The copy has 16 bytes for each pixel, and the shifts 8.
    assert.is_true(five.gpu_bytes - unseen.gpu_bytes >= 256 * 256 * 24)
    assert.is_true(five.gpu_bytes - one.gpu_bytes < 256 * 256 * 16)
    assert.equal(five.draws - 2, unseen.draws)
  end)
end)
