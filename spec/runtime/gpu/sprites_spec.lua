local canvas = require("spec.support.canvas")
local mote = require("mote")
local test_worlds = require("spec.support.test_worlds")

local square = canvas.square

for _, path in ipairs(canvas.PATHS) do
  local function draw(fields, options)
    local world = canvas.world({ square(test_worlds.with({ blend = "add" }, fields)) }, path.limit, options)
    return canvas.capture(world)
  end

  describe("a sprite drawn as " .. path.name, function()
    it("covers `size` from side to side, with X right and Y up", function()
      local image = draw { offset = { 10, 20, 0 }, size = 6 }
      assert.same({ 39, 9, 6, 6 }, canvas.bounds(image))
      assert.near(36, canvas.light(image), 1e-6)
    end)

    it("is `aspect` times as tall, and stands on its pivot", function()
      assert.same({ 28, 20, 8, 24 }, canvas.bounds(draw { size = 8, aspect = 3 }))
      assert.same({ 24, 8, 8, 24 }, canvas.bounds(draw { size = 8, aspect = 3, pivot = { 0.5, -0.5 } }))
    end)

    it("turns about its pivot, from +X towards +Y", function()
      local image = draw { size = 4, aspect = 5, pivot = { 0, -0.5 }, angle = math.pi / 2 }
      assert.same({ 12, 30, 20, 4 }, canvas.bounds(image))
    end)

    it("spins on from its angle", function()
      local fields = square { blend = "add", size = 8, pivot = { -2.5, 0 }, angle = 0.5, spin = 2 }
      local world = canvas.world({ fields }, path.limit)
      test_worlds.run(world, 1)
      local area, x, y = canvas.light(canvas.capture(world))
      assert.near(64, area, 3)
      assert.near(32 + 20 * math.cos(2.5), x, 0.3)
      assert.near(32 - 20 * math.sin(2.5), y, 0.3)
    end)

    it("grows with its node's scale", function()
      assert.same({ 20, 20, 24, 24 }, canvas.bounds(draw({ size = 8 }, { scale = { -3, 3, 3 } })))
    end)

    for _, space in ipairs { "world", "local" } do
      it(("turns and mirrors with its node in 2D, in %s space"):format(space), function()
        local fields = { plane = "xy", space = space, size = 4, aspect = 5, pivot = { 0, -0.5 }, angle = 0 }
        local turned = draw(fields, { rotation = mote.rotation({ 0, 0, 1 }, math.pi / 2) })
        assert.same({ 12, 30, 20, 4 }, canvas.bounds(turned))
        local mirrored = draw(test_worlds.with(fields, { angle = math.pi / 2 }), { scale = { -1, 1, 1 } })
        assert.same({ 32, 30, 20, 4 }, canvas.bounds(mirrored))
      end)
    end

    -- The soft sprite is (1 - r²)², whose mean over a disc is a third.
    for sprite, cover in pairs { square = 1, disc = math.pi / 4, triangle = 0.5, soft = math.pi / 12 } do
      it(("gives a %s's area of light, from a tenth of a pixel across to forty"):format(sprite), function()
        local world = test_worlds.world { splat_limit = path.limit }
        local fields = { blend = "add", sprite = sprite, size = mote.param "size", intensity = mote.param "gain" }
        local cloud = { bursts = { { count = mote.param "count" } }, shape = mote.shape.box { size = 20 } }
        local effect = mote.effect {
          params = { size = 1, gain = 1, count = 1 },
          emitters = { square(test_worlds.with(fields, cloud)) },
        }
        for _, size in ipairs { 0.1, 0.7, 1, 1.3, 2, 3.5, 9, 40 } do
          local count = size < 9 and 4000 or 50
          local gain = 100 / (count * size ^ 2)
          local fx = world:spawn(effect, { seed = 1, params = { size = size, gain = gain, count = count } })
          world:update(0)
          assert.near(100 * cover, canvas.light(canvas.capture(world)), 100 * cover * 0.05, "size " .. size)
          fx:destroy()
        end
      end)
    end

    it("is round as a disc, points up as a triangle, and fades outward when soft", function()
      local disc, triangle = draw { sprite = "disc", size = 40 }, draw { sprite = "triangle", size = 40 }
      local soft = draw { sprite = "soft", size = 40 }
      for x, y in canvas.pixels(disc) do
        local radius = math.sqrt((x - 31.5) ^ 2 + (y - 31.5) ^ 2)
        local inside = math.min((y - 11.5) / 2 - math.abs(x - 31.5), 2 * (51.5 - y))
        if math.abs(radius - 20) > 0.75 then canvas.assert_pixel(radius < 20 and 255 or 0, disc, x, y) end
        if math.abs(inside) > 0.75 then canvas.assert_pixel(inside > 0 and 255 or 0, triangle, x, y) end
        canvas.assert_pixel(canvas.byte(math.max(0, 1 - (radius / 20) ^ 2) ^ 2), soft, x, y, 1)
      end
    end)

    it("shrinks with distance, unless it is sized in pixels or held at min_pixels", function()
      -- At 90°, the 64 pixels span twice the distance.
      local function width_at(world, distance)
        local camera = mote.camera { position = { 0, 0, distance }, fov = math.pi / 2 }
        return canvas.bounds(canvas.capture(world, { camera = camera }))[3]
      end
      for _, case in ipairs {
        { { size = 2 }, 16, 2 },
        { { size = 2, min_pixels = 6 }, 16, 6 },
        { { size = 10, size_unit = "pixels" }, 10, 10 },
      } do
        local world = canvas.world({ square(test_worlds.with(case[1], { blend = "add" })) }, path.limit)
        assert.same({ case[2], case[3] }, { width_at(world, 4), width_at(world, 32) })
      end
    end)

    it("is cut by each edge of the picture, and does not wrap round", function()
      for _, size in ipairs { 4, 20 } do
        local half = size // 2
        assert.same({ 0, 0, half, half }, canvas.bounds(draw { offset = { -32, 32, 0 }, size = size }))
        assert.same({ 64 - half, 64 - half, half, half }, canvas.bounds(draw { offset = { 32, -32, 0 }, size = size }))
      end
      assert.near(64 * 64, canvas.light(draw { size = 1e9 }), 1e-6)
    end)

    it("a wrong first frame: never", function()
      for _, fields in ipairs {
        { size_over_life = mote.curve { 0, 1 } },
        { size_over_life = mote.curve { 0, 1 }, min_pixels = 3 },
        { color_over_life = mote.gradient { "#ffffff00", "#ffffff" }, intensity = 1000 },
        { color_over_life = mote.gradient { "#ffffff00", "#ffffff" }, blend = "alpha" },
      } do
        local world, fx =
          canvas.world({ square(test_worlds.with({ blend = "add", lifetime = 1 }, fields)) }, path.limit)
        assert.equal(1, fx:emitter(1):count())
        assert.same({}, canvas.bounds(canvas.capture(world)))
        world:update(0.25)
        assert.is_true(canvas.light(canvas.capture(world)) > 1)
      end
    end)

    it("a wrong first frame: nor for a birth at the very end of an update, or a wrong last one", function()
      local fields = { bursts = {}, rate = 10, duration = 0.25, lifetime = 0.1, intensity = 100, blend = "add" }
      fields.color_over_life = mote.gradient { "#ffffff00", "#ffffff" }
      local world, fx = canvas.world({ square(fields) }, path.limit)
      for _, living in ipairs { 1, 1, 0 } do
        world:update(0.1)
        assert.equal(living, fx:emitter(1):count())
        assert.same({}, canvas.bounds(canvas.capture(world)))
      end
    end)

    for _, space in ipairs { "world", "local" } do
      it(("culled by the emitter's place: never, in %s space"):format(space), function()
        for _, from in ipairs { mote.vec3(-5000, 0, 0), mote.vec3(0, 0, 5000) } do
          local fields = square { blend = "add", space = space, velocity = from * -4 }
          local world = canvas.world({ fields }, path.limit, { position = from })
          assert.same({}, canvas.bounds(canvas.capture(world)))
          world:update(0.25)
          assert.same({ 24, 24, 16, 16 }, canvas.bounds(canvas.capture(world)))
        end
      end)
    end

    it("shows a move, a hiding and a restart with no update between", function()
      local world, fx = canvas.world({ square { blend = "add", space = "local" } }, path.limit)
      fx:set_position { 8, 0, 0 }
      assert.same({ 32, 24, 16, 16 }, canvas.bounds(canvas.capture(world)))
      fx:set_visible(false)
      assert.same({}, canvas.bounds(canvas.capture(world)))
      fx:set_visible(true)
      assert.same({ 32, 24, 16, 16 }, canvas.bounds(canvas.capture(world)))
      fx:restart()
      assert.same({}, canvas.bounds(canvas.capture(world)))
    end)
  end)
end
