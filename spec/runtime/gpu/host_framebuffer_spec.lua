local host = require("host_gl")
local mote = require("mote")
local stage = require("spec.support.stage")

local SIDE, GL_NO_ERROR = 32, 0
local CAMERA = mote.camera { position = { 0, 0, 5 }, target = { 0, 0, 0 }, height = 2, near = 0, far = 10 }

local function encoded(light)
  return 1.055 * light ^ (1 / 2.4) - 0.055
end

-- Two squares of a quarter of white's light each, in the middle of the picture, at a depth of 0.5.
local function lights()
  local look = { sprite = "square", size = 4, size_unit = "pixels", blend = "add", intensity = 0.25 }
  return mote.effect { emitters = { stage.with(look, { bursts = { { count = 2 } } }) } }
end

local function two_lights(splat_limit)
  local world = stage.world { splat_limit = splat_limit }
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
