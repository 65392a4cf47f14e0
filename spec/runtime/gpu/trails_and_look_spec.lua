local canvas = require("spec.support.canvas")
local mote = require("mote")
local specialising = require("spec.support.specialising")
local test_worlds = require("spec.support.test_worlds")

local with = test_worlds.with

local function comet(fields)
  return canvas.square(with({ size = 2, trail = { length = 0.5, points = 32, head = false } }, fields))
end

local function flown(emitter, seconds, hertz)
  local world = canvas.world { emitter }
  test_worlds.run(world, seconds, hertz)
  return canvas.capture(world), world
end

-- Once round a circle of radius 20 in a second, from +X.
local function orbit(p)
  p.position = p.position + mote.vec3(math.cos(2 * math.pi * p.age), math.sin(2 * math.pi * p.age), 0) * 20
end

-- Every lit pixel lies on the lower half of that circle, and the half is whole.
local function assert_lower_half(image)
  for x, y, red in canvas.pixels(image) do
    local off = math.abs(math.sqrt((x - 31.5) ^ 2 + (y - 31.5) ^ 2) - 20)
    if off > 1.1 or y < 31 then assert.equal(0, red) end
    if off < 0.9 and y > 32 then assert.equal(255, red) end
  end
end

describe("a trail whose particle `look` moves", function()
  after_each(specialising.restore)

  it("follows that path at any frame rate", function()
    for _, hertz in ipairs { 10, 30, 144 } do
      assert_lower_half((flown(comet { look = orbit }, 1, hertz)))
    end
  end)

  it("follows it in specialised kernels, in local space, and after a snapshot", function()
    assert_lower_half((flown(comet { look = orbit, space = "local" }, 1)))
    specialising.always()
    assert_lower_half((flown(comet { look = orbit }, 1)))
    specialising.restore()

    local path = require("spec.support.scratch").folder():write(
      "orbit.lua",
      [[
      local mote = require "mote"
      return mote.effect { emitters = { { bursts = { { count = 1 } }, lifetime = 9, sprite = "square", size = 2,
        trail = { length = 0.5, points = 32, head = false },
        look = function(p)
          p.position = p.position + mote.vec3(math.cos(2 * math.pi * p.age), math.sin(2 * math.pi * p.age), 0) * 20
        end } } }]]
    )
    local world, restored = test_worlds.world(), test_worlds.world()
    world:spawn(path)
    test_worlds.run(world, 0.75)
    restored:restore(world:save())
    test_worlds.run(restored, 0.25)
    assert_lower_half(canvas.capture(restored))
  end)

  it("starts where `look` put the particle at its birth", function()
    assert.same({ 32, 11, 21, 21 }, canvas.bounds((flown(comet { look = orbit }, 0.25))))
  end)

  it("follows what `update` keeps, on top of the particle's own flight", function()
    local emitter = comet {
      velocity = { -16, 0, 0 },
      attributes = { gone = 0 },
      update = function(p, dt)
        p.gone = p.gone + 40 * dt
      end,
      look = function(p)
        p.position = p.position + mote.vec3(p.gone, 0, 0)
      end,
    }
    assert.same({ 44, 31, 12, 2 }, canvas.bounds((flown(emitter, 1))))
  end)

  it("moves whole with the camera, and outlasts a time in which `look` hides the particle", function()
    local emitter = comet {
      velocity = { 16, 0, 0 },
      look = function(p, env)
        if p.age > 0.6 and p.age < 0.8 then p:kill() end
        p.position = p.position + mote.vec3(0, env.camera.z / 10, 0)
      end,
    }
    assert.same({ 40, 21, 8, 2 }, canvas.bounds((flown(emitter, 1))))
  end)
end)
