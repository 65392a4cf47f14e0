local host = require("host_gl")
local hosting = require("spec.support.hosting")
local mote = require("mote")
local test_worlds = require("spec.support.test_worlds")

local SIDE, GL_NO_ERROR = 32, 0
local CAMERA = mote.camera { position = { 0, 0, 5 }, target = { 0, 0, 0 }, height = 2, near = 0, far = 10 }

local function encoded(light)
  return 1.055 * light ^ (1 / 2.4) - 0.055
end

-- Two squares of a quarter of white's light each, in the middle of the picture, at a depth of 0.5.
local function lights()
  local look = { sprite = "square", size = 4, size_unit = "pixels", blend = "add", intensity = 0.25 }
  return mote.effect { emitters = { test_worlds.with(look, { bursts = { { count = 2 } } }) } }
end

local function two_lights(splat_limit)
  local world = test_worlds.world { splat_limit = splat_limit }
  world:spawn(lights())
  world:update(0)
  return world
end

describe("a draw with no target", function()
  -- Plain bytes add up as they are stored, and clip.
  local STORED = { rgba16f = 0.5, srgb8 = encoded(0.5), rgba8 = math.min(1, 2 * encoded(0.25)) }

  for path, limit in pairs { splats = 4, quads = 0 } do
    for format, expected in pairs(STORED) do
      for _, samples in ipairs { 0, 4 } do
        it(("adds %s to a bound %s framebuffer of %d samples"):format(path, format, samples), function()
          local world = two_lights(limit)
          host.bind(SIDE, format, samples)
          world:draw(CAMERA)
          local inside, outside = host.red(16, 16), host.red(4, 16)
          assert.equal(GL_NO_ERROR, host.release())
          assert.near(expected, inside, 0.01)
          assert.equal(0, outside)
        end)
      end
    end

    it(("keeps %s to the viewport, and leaves no light for the next draw"):format(path), function()
      local world = two_lights(limit)
      host.bind(SIDE, "rgba16f", 0)
      host.viewport(16, 8, 16, 16)
      world:draw(CAMERA)
      world:draw(CAMERA)
      local moved, middle = host.red(24, 16), host.red(16, 16)
      assert.equal(GL_NO_ERROR, host.release())
      assert.near(1, moved, 0.01)
      assert.equal(0, middle)
    end)
  end

  it("is hidden by the host's depth, and only where that is nearer", function()
    for depth, expected in pairs { [0.4] = 0, [0.6] = 0.5 } do
      local world = two_lights(4)
      host.bind(SIDE, "rgba16f", 0, depth)
      world:draw(CAMERA)
      local red = host.red(16, 16)
      host.release()
      assert.near(expected, red, 0.01)
    end
  end)

  it("still finds the host's framebuffer bound after a capture", function()
    local world = two_lights(4)
    host.bind(SIDE, "rgba16f", 0)
    world:capture { width = 8, height = 8 }
    world:draw(CAMERA)
    local red = host.red(16, 16)
    host.release()
    assert.near(0.5, red, 0.01)
  end)
end)

describe("mote.framebuffer", function()
  after_each(hosting.close_all)

  it("names a framebuffer and a viewport that are not the bound ones", function()
    hosting.open { window = true }
    local world, id = two_lights(4), host.bind(SIDE, "rgba16f", 0)
    host.use(0)
    local before = host.state()
    world:draw(CAMERA, mote.framebuffer { id = id, viewport = { 16, 8, 16, 16 } })
    assert.same(before, host.state())
    host.use(id)
    assert.near(0.5, host.red(24, 16), 0.01)
    assert.equal(0, host.red(16, 16))
  end)

  for _, case in ipairs {
    { "rgba8", "linear", 0.25 },
    { "rgba8", "srgb", encoded(0.25) },
    { "srgb8", "linear", encoded(0.25) },
    { "srgb8", "srgb", encoded(0.25) },
    { "rgba16f", "srgb", encoded(0.25) },
  } do
    it(("writes %s values to %s"):format(case[2], case[1]), function()
      hosting.open()
      local world = test_worlds.spawn { bursts = { { count = 1 } }, sprite = "square", size = 1, intensity = 0.25 }
      world:update(0)
      host.bind(SIDE, case[1], 0)
      world:draw(CAMERA, mote.framebuffer { encoding = case[2] })
      assert.near(case[3], host.red(16, 16), 0.01)
    end)
  end

  it("lets additive sprites be splats where its depth is a texture #compute", function()
    hosting.open()
    local world, dispatches = two_lights(4), {}
    for _, is_texture in ipairs { false, true } do
      local id, depth = host.bind(SIDE, "rgba16f", 0, 1, "24", is_texture)
      world:draw(CAMERA, mote.framebuffer { id = id, depth_texture = depth })
      dispatches[is_texture] = world:stats().dispatches
      assert.near(0.5, host.red(16, 16), 0.01)
    end
    -- Splats need no order of drawing.
    assert.is_true(dispatches[true] < dispatches[false])
  end)

  it("refuses what cannot be drawn into, and raises no GL error", function()
    hosting.open()
    local world = two_lights(4)
    local function refuses(message, fields)
      assert.error_matches(function()
        world:draw(CAMERA, mote.framebuffer(fields))
      end, message)
    end
    refuses("99 is not a framebuffer", { id = 99 })
    refuses("framebuffer 0 is not complete", { id = 0 })
    refuses("viewport%[3%] must be 0 or more", { viewport = { 0, 0, -1, 1 } })
    refuses("viewport must be { x, y, width, height }", { viewport = { 640, 360 } })
    refuses("texture 99 is not the depth attachment", { id = host.bind(SIDE, "rgba8", 0, 1), depth_texture = 99 })
    assert.equal(GL_NO_ERROR, host.error())
  end)
end)

describe("preload", function()
  it("compiles nothing for the twin of an effect that was drawn to a plain surface", function()
    local world = two_lights(4)
    world:draw(CAMERA, mote.target { width = SIDE, height = SIDE, format = "rgba8" })
    local compiles = world:stats().shader_compiles
    world:preload(lights())
    assert.equal(compiles, world:stats().shader_compiles)
  end)

  it("leaves nothing to compile for a plain surface that the world has drawn to", function()
    local world, target = two_lights(), mote.target { width = SIDE, height = SIDE, format = "rgba8" }
    local effect = mote.effect { emitters = { { rate = 99, blend = "add", sprite = "disc" }, { rate = 99 } } }
    world:draw(CAMERA, target)
    world:preload(effect)
    local compiles = world:stats().shader_compiles
    world:spawn(effect)
    world:update(0.1)
    world:draw(CAMERA, target)
    assert.equal(compiles, world:stats().shader_compiles)
  end)
end)
