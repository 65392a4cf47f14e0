local canvas = require("spec.support.canvas")
local mote = require("mote")
local test_worlds = require("spec.support.test_worlds")

local ABOVE = mote.camera { position = { 0, 100, 0 }, up = { 0, 0, -1 }, height = 64 }

-- At a distance of 32, a unit is a pixel.
local function wide_lens(position, target)
  return mote.camera { position = position, target = target, fov = math.pi / 2 }
end

describe("alignment", function()
  for _, path in ipairs(canvas.PATHS) do
    it("to velocity turns a sprite's top along it, as " .. path.name, function()
      local function drawn(fields)
        local base = { align = "velocity", blend = "add", size = 4, aspect = 4, pivot = { 0, 0.5 } }
        return canvas.draw({ canvas.square(test_worlds.with(base, fields)) }, path.limit)
      end
      assert.same({ 16, 30, 16, 4 }, canvas.bounds(drawn { velocity = { 3, 0, 0 } }))
      assert.same({ 30, 16, 4, 16 }, canvas.bounds(drawn { velocity = { 0, -3, 9 } }))
      local slanted = drawn { velocity = { 1, 1, 0 } }
      canvas.assert_pixel(255, slanted, 24, 39)
      canvas.assert_pixel(0, slanted, 24, 33)
    end)

    it("with stretch reaches back to where the particle was, as " .. path.name, function()
      local streak = canvas.square { blend = "add", size = 4, velocity = { 40, 0, 0 }, stretch = 0.5 }
      assert.same({ 10, 30, 24, 4 }, canvas.bounds(canvas.draw({ streak }, path.limit)))
      -- From (16, 0, -32), which is 8 pixels right of the middle and 2 wide, to (16, 0, 0), which is 16 and 4.
      streak = test_worlds.with(streak, { offset = { 16, 0, 0 }, velocity = { 0, 0, 64 } })
      assert.same(
        { 39, 30, 11, 4 },
        canvas.bounds(canvas.draw({ streak }, path.limit, { camera = wide_lens { 0, 0, 32 } }))
      )
    end)

    it("shows a plain sprite for one that is still or flies along the line of sight, as " .. path.name, function()
      for _, speed in ipairs { 0, 50, -50, -1e6 } do
        local streak = canvas.square { blend = "add", size = 4, velocity = { 0, 0, speed }, stretch = 2 }
        assert.same(
          { 30, 30, 4, 4 },
          canvas.bounds(canvas.draw({ streak }, path.limit, { camera = wide_lens { 0, 0, 32 } }))
        )
      end
    end)
  end

  it("to the vertical stays upright, and turns to the camera", function()
    local world = canvas.world { canvas.square { align = "vertical", pivot = { 0, -0.5 } } }
    local function bounds(position)
      return canvas.bounds(canvas.capture(world, { camera = mote.camera { position = position, height = 64 } }))
    end
    assert.same({ 24, 16, 16, 16 }, bounds { 0, 0, 100 })
    assert.same({ 24, 16, 16, 16 }, bounds { -70, 0, 20 })
    assert.same({ 24, 24, 16, 8 }, bounds { 50, 50 * math.sqrt(3), 0 })
    assert.same({}, canvas.bounds(canvas.capture(world, { camera = ABOVE })))
  end)

  it("to the ground lies flat, and keeps the heading that it was born with", function()
    for space, after_turn in pairs { world = { 16, 30, 16, 4 }, ["local"] = { 30, 16, 4, 16 } } do
      local mark = canvas.square { align = "ground", space = space, size = 4, aspect = 4, pivot = { 0, -0.5 } }
      local world, fx = canvas.world({ mark }, nil, { rotation = mote.rotation({ 0, 1, 0 }, math.pi / 2) })
      -- A quarter turn takes its top from -Z to -X.
      assert.same({ 16, 30, 16, 4 }, canvas.bounds(canvas.capture(world, { camera = ABOVE })))
      assert.same({}, canvas.bounds(canvas.capture(world)))
      fx:set_rotation(mote.rotation({ 0, 1, 0 }, 0))
      world:update(0.1)
      assert.same(after_turn, canvas.bounds(canvas.capture(world, { camera = ABOVE })))
    end
  end)

  it("to the ground is in perspective, runs under the camera, and shows on a floor that it lies on", function()
    local world = canvas.world { canvas.square { align = "ground", size = 128, blend = "add" } }
    world:prop { shape = "plane", size = 1000, color = "#000000" }
    local image = canvas.capture(world, { camera = wide_lens({ 0, 8, 0 }, { 0, 8, -1 }) })
    -- Its far edge is 8 down at 64 ahead, which is 4 pixels.
    assert.same({ 0, 36, 64, 28 }, canvas.bounds(image))
    assert.near(64 * 28, canvas.light(image), 0.01)
  end)

  it("draws nothing of a sprite that is at the camera", function()
    for _, align in ipairs { "camera", "velocity", "vertical", "ground" } do
      local sprite = canvas.square { align = align, blend = "add", velocity = { 0, 0, 1 } }
      assert.same({}, canvas.bounds(canvas.draw({ sprite }, nil, { camera = wide_lens({ 0, 0, 0 }, { 0, 0, -1 }) })))
    end
  end)

  for words, fields in pairs {
    ['`stretch` needs align = "velocity"'] = { align = "ground", stretch = 1 },
    ["cannot go with `angle` or `spin`"] = { stretch = 1, spin = 2 },
    ["cannot go with `plane`"] = { align = "vertical", plane = "xy" },
    ["cannot go with `size_unit`"] = { align = "ground", size_unit = "pixels" },
    ['`depth_fade` cannot go with blend = "cutout"'] = { depth_fade = 1, blend = "cutout" },
  } do
    it("is refused by name: " .. words, function()
      assert.error_matches(function()
        mote.effect { emitters = { fields } }
      end, words, 1, true)
    end)
  end
end)
