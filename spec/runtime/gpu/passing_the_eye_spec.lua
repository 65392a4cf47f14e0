-- Long things with one end behind the camera are clipped.
local canvas = require("spec.support.canvas")
local mote = require("mote")
local specialising = require("spec.support.specialising")
local test_worlds = require("spec.support.test_worlds")

-- The least picture that is blended in tiles.
local SIDE = 256
local MIDDLE = SIDE / 2

local PATHS = {
  { name = "quads", limit = 0 },
  { name = "splats", limit = 32 },
  { name = "tiles #slow", limit = 128, blend = "alpha" },
  { name = "splats of a specialised emitter #slow", limit = 32, is_specialised = true },
}

local function capture(world)
  local camera = mote.camera { position = { 0, 0, 0 }, target = { 0, 0, -1 }, fov = math.pi / 2 }
  return world:capture { width = SIDE, height = SIDE, camera = camera }
end

local function height_at(image, x)
  local height = 0
  for y = 0, SIDE - 1 do
    height = height + canvas.linear((image:pixel(x, y)))
  end
  return height
end

-- A line 1 m to the right of the eye runs from `left` to the picture's edge. `height(x)` is in pixels, `x` from the middle.
local function assert_line(image, left, height)
  local bounds = canvas.bounds(image)
  assert.near(left, bounds[1] or -1, 1)
  assert.equal(SIDE, bounds[1] + bounds[3])
  for x = math.ceil(left) + 4, SIDE - 1, 21 do
    assert.near(height(x + 0.5 - MIDDLE), height_at(image, x), 1.01)
  end
end

local function fifth(x)
  return 0.2 * x
end

local function six()
  return 6
end

for _, path in ipairs(PATHS) do
  describe("as " .. path.name, function()
    before_each(path.is_specialised and specialising.always or specialising.never)

    local function world_of(fields)
      return (
        canvas.world(
          { canvas.square(test_worlds.with({ blend = path.blend or "add", size = 0.2 }, fields)) },
          path.limit
        )
      )
    end

    it("a streak that passes the eye, coming or going, is drawn in perspective up to the picture's edge", function()
      for _, near_end in ipairs { -0.4, 0, 0.4 } do
        local left = MIDDLE + MIDDLE * 0.9 / (8 - near_end)
        local coming = { offset = { 1, 0, near_end }, velocity = { 0, 0, 16 }, stretch = 0.5 }
        local going = { offset = { 1, 0, near_end - 8 }, velocity = { 0, 0, -16 }, stretch = 0.5 }
        for _, streak in ipairs { coming, going } do
          local image = capture(world_of(streak))
          assert.near(left, canvas.bounds(image)[1], 1)
          assert.near(fifth(MIDDLE), height_at(image, SIDE - 1), 3)
          assert.near(fifth(MIDDLE / 2), height_at(image, MIDDLE + MIDDLE // 2), 2)
        end
      end
    end)

    it("a streak that is sized in pixels keeps its width", function()
      for offset, speed in pairs { [0.4] = 16, [-7.6] = -16 } do
        local streak = { offset = { 1, 0, offset }, velocity = { 0, 0, speed }, stretch = 0.5 }
        streak.size, streak.size_unit = 6, "pixels"
        assert_line(capture(world_of(streak)), MIDDLE + MIDDLE / 7.6 - 3, six)
      end
    end)

    it("a streak that passes the eye fades along its length, by `near_fade`", function()
      for offset, speed in pairs { [0.4] = 16, [-7.6] = -16 } do
        local streak = { offset = { 1, 0, offset }, velocity = { 0, 0, speed }, stretch = 0.5, near_fade = 4 }
        local image = capture(world_of(streak))
        for _, x in ipairs { 24, 40, 50, 70, 120 } do
          -- Each end juts out by half of its size, so its middle line is at x = 1.09 - 0.025 * distance.
          local distance = 1.09 / ((x + 0.5) / MIDDLE + 0.025)
          local light = canvas.linear((image:pixel(MIDDLE + x, MIDDLE)))
          assert.near(math.max(0, math.min(distance / 2 - 1, 1)), light, 0.03)
        end
      end
    end)

    it("a streak that is sized in pixels, or seen from its end, keeps the part past `near_fade`", function()
      for offset, speed in pairs { [0.4] = 16, [-0.5] = 16, [-7.6] = -16 } do
        local streak = { offset = { 1, 0, offset }, velocity = { 0, 0, speed }, stretch = 0.5, near_fade = 4 }
        local bounds = canvas.bounds(capture(world_of(test_worlds.with(streak, { size = 6, size_unit = "pixels" }))))
        assert.near(MIDDLE + MIDDLE / 4 + 3, bounds[1] + bounds[3], 1)
        streak.offset[1] = 0
        local width = canvas.bounds(capture(world_of(streak)))[3]
        assert.near(0.2 * MIDDLE / (speed > 0 and 4 or 7.6), width, 1.01)
      end
    end)

    it("a streak that is wholly behind the eye is not drawn", function()
      assert.same({}, canvas.bounds(capture(world_of { offset = { 1, 0, 9 }, velocity = { 0, 0, 16 }, stretch = 0.5 })))
    end)

    for unit, height in pairs { world = fifth, pixels = six } do
      local size = unit == "pixels" and { size = 6, size_unit = unit } or {}

      it("a trail in " .. unit .. " units that passes the eye is clipped", function()
        local comet = { offset = { 1, 0, -12 }, velocity = { 0, 0, 16 }, trail = { length = 0.5, points = 4 } }
        local world = world_of(test_worlds.with(comet, size))
        test_worlds.run(world, 0.8, 10)
        assert_line(capture(world), MIDDLE + MIDDLE / 7.2, height)
      end)

      it("a ribbon in " .. unit .. " units that goes behind the eye and comes back is clipped on both sides", function()
        local world, fx = canvas.world({
          test_worlds.with({
            lifetime = math.huge,
            sprite = "square",
            size = 0.2,
            blend = path.blend or "add",
            ribbon = { attached = false },
          }, size),
        }, path.limit)
        for _, position in ipairs { { -1, 0, -8 }, { -1, 0, -4 }, { 0, 0, 4 }, { 1, 0, -4 }, { 1, 0, -8 } } do
          fx:emitter(1):emit(1, { position = position })
        end
        world:update(0)
        local image = capture(world)
        for _, x in ipairs { 60, 100, 127 } do
          assert.near(height_at(image, MIDDLE - 1 - x), height_at(image, MIDDLE + x), 0.01)
          assert.is_true(height_at(image, MIDDLE + x) >= 5)
          if unit == "pixels" then assert.near(6, height_at(image, MIDDLE + x), 1.01) end
        end
      end)
    end
  end)
end
