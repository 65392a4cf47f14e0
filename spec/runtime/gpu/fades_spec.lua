local canvas = require("spec.support.canvas")
local mote = require("mote")
local test_worlds = require("spec.support.test_worlds")

local function lens(z)
  return { camera = mote.camera { position = { 0, 0, z }, fov = 1 } }
end

describe("depth_fade", function()
  for _, case in ipairs { { "alpha", 0 }, { "add", 0 }, { "add", 256 }, { "alpha", 0, "vertical" } } do
    it(("scales a sprite by its gap to the scene: %s"):format(table.concat(case, " ")), function()
      local soft = canvas.square { blend = case[1], align = case[3], depth_fade = 4 }
      local world, fx = canvas.world({ test_worlds.with(soft, { space = "local" }) }, case[2])
      canvas.assert_pixel(255, canvas.capture(world), 32, 32)
      -- The wall fills the left half.
      world:prop { shape = "box", size = { 100, 100, 2 }, position = { -50, 0, -1 }, color = "#000000" }
      for gap, share in pairs { [-1] = 0, [1] = 0.25, [3] = 0.75, [6] = 1 } do
        fx:set_position { 0, 0, gap }
        for _, view in ipairs { {}, lens(40) } do
          local image = canvas.capture(world, view)
          canvas.assert_pixel(canvas.byte(share), image, 28, 32)
          canvas.assert_pixel(255, image, 36, 32)
        end
      end
    end)
  end
end)

describe("near_fade", function()
  it("fades a sprite from its distance down to half of that", function()
    local world = canvas.world { canvas.square { near_fade = 8 } }
    for z, share in pairs { [20] = 1, [8] = 1, [5] = 0.25, [4] = 0, [1] = 0 } do
      canvas.assert_pixel(canvas.byte(share), canvas.capture(world, lens(z)), 32, 32)
    end
  end)
end)

describe("what is opaque", function()
  it("shrinks where others fade", function()
    local solid =
      { bursts = { { count = 1 } }, mesh = { file = "spec/fixtures/meshes/cube.obj" }, lit = false, size = 8 }
    for _, emitter in ipairs { canvas.square { blend = "cutout" }, solid } do
      -- The camera is 100 away, which is halfway through each fade.
      local whole = canvas.bounds(canvas.draw { emitter })[3]
      assert.equal(whole / 2, canvas.bounds(canvas.draw { test_worlds.with(emitter, { near_fade = 400 / 3 }) })[3])
      local world = test_worlds.world()
      world:spawn(mote.effect { max_distance = 1000 / 9, emitters = { emitter } })
      world:update(0)
      assert.equal(whole / 2, canvas.bounds(canvas.capture(world))[3])
    end
  end)
end)

describe("max_distance", function()
  it("fades an instance over its last fifth, and then draws nothing", function()
    for _, fields in ipairs { {}, { blend = "add" }, { stateless = true } } do
      local world = test_worlds.world()
      local effect =
        mote.effect { params = { reach = 1 }, max_distance = mote.param("reach"), emitters = { canvas.square(fields) } }
      world:spawn(effect, { params = { reach = 100 } })
      world:update(0)
      for z, share in pairs { [79] = 1, [90] = 0.5, [101] = 0 } do
        canvas.assert_pixel(canvas.byte(share), canvas.capture(world, lens(z)), 32, 32)
      end
    end
  end)

  it("leaves out no burst that a camera could come near in time to see", function()
    local world = test_worlds.world()
    local emitters = {
      { bursts = { { time = 0.3, count = 100 } }, lifetime = 2 },
      { bursts = { { time = 0.3, count = 10, every = 0.5 } }, lifetime = 600 },
      { bursts = { { time = 0.3, count = 10, every = 0.5 } }, lifetime = 2 },
    }
    local fx = world:spawn(mote.effect { max_distance = 50, emitters = emitters })
    test_worlds.run(world, 1, 10, function()
      canvas.capture(world, lens(60))
    end)
    assert.same({ 100, 20, 0 }, { fx:emitter(1):count(), fx:emitter(2):count(), fx:emitter(3):count() })
  end)

  it("stops an instance's births while it is far from every camera, and its cost with them", function()
    local world = test_worlds.world()
    local fx = world:spawn(mote.effect { max_distance = 50, emitters = { { rate = 100, lifetime = 0.5 } } })
    local function count_after_drawing_from(...)
      local distances = { ... }
      test_worlds.run(world, 1, 10, function()
        for _, z in ipairs(distances) do
          canvas.capture(world, lens(z))
        end
      end)
      return fx:emitter(1):count()
    end
    assert.equal(50, count_after_drawing_from(10, 60))
    assert.equal(50, count_after_drawing_from(60, 10))
    assert.equal(0, count_after_drawing_from(60))
    assert.same({ 0, 0, false }, { world:stats().dispatches, world:stats().draws, fx:finished() })
    assert.equal(50, count_after_drawing_from(10))
  end)
end)
