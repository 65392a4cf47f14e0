local canvas = require("spec.support.canvas")
local mote = require("mote")
local test_worlds = require("spec.support.test_worlds")

local square = canvas.square

local RED, GREEN, BLUE = { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 }

for _, path in ipairs(canvas.PATHS) do
  describe("blending, with additive sprites as " .. path.name, function()
    local function draw(emitters, options)
      return canvas.draw(emitters, path.limit, options)
    end

    it("mixes each blend with the background in linear light", function()
      local grey = canvas.linear(128)
      for blend, light in pairs {
        alpha = { 0.25 + 0.75 * grey, 0.75 * grey, 0.75 * grey },
        add = { 0.25 + grey, grey, grey },
        premultiplied = { 1, 0.75 * grey, 0.75 * grey },
        cutout = grey,
      } do
        canvas.assert_light(
          light,
          draw({ square { blend = blend, color = { 1, 0, 0, 0.25 } } }, { background = "#808080" })
        )
      end
    end)

    it("applies the four blends of one effect in the emitters' order", function()
      local image = draw {
        square { blend = "cutout", color = { 1, 0, 0, 0.6 } },
        square { blend = "add", color = GREEN, intensity = 0.8 },
        square { blend = "alpha", color = { 0, 0, 1, 0.5 } },
        square { blend = "add", color = RED, intensity = 0.1, size = 2 },
        square { blend = "premultiplied", color = { 0, 1, 0, 0.5 }, intensity = 0.1 },
        square { blend = "add", color = BLUE, intensity = 0.5 },
      }
      canvas.assert_light({ 0.3, 0.3, 0.75 }, image)
    end)

    it("hides what is behind a cutout, and shows what is in front or seen past its edge", function()
      for _, case in ipairs { { "add", 2 }, { "add", 30 }, { "alpha", 30 }, { "cutout", 30 } } do
        local blend, size = case[1], case[2]
        local world = canvas.world({
          square { blend = "cutout", sprite = "disc", color = RED, size = 20 },
          square { blend = blend, size = size, color = GREEN, offset = { 0, 0, -1 } },
          square { blend = blend, size = 2, size_unit = "pixels", color = GREEN, offset = { -9, 9, -1 } },
          square { blend = blend, size = 2, size_unit = "pixels", color = BLUE, offset = { 4, 0, 1 } },
        }, path.limit)
        local perspective = mote.camera { position = { 0, 0, 100 }, fov = 2 * math.atan(0.32) }
        for _, image in ipairs { canvas.capture(world), canvas.capture(world, { camera = perspective }) } do
          canvas.assert_light(RED, image)
          canvas.assert_pixel({ 0, 255, 0 }, image, 22, 22)
          canvas.assert_pixel({ blend == "add" and 255 or 0, 0, 255 }, image, 36, 32)
        end
      end
    end)

    it("lets no other blend hide what is drawn after it", function()
      local behind = square { blend = "add", color = GREEN, offset = { 0, 0, -5 } }
      local elsewhere = square { blend = "cutout", offset = { 24, 24, 0 } }
      for _, blend in ipairs { "alpha", "add", "premultiplied" } do
        canvas.assert_light({ 1, 1, 0 }, draw { elsewhere, square { blend = blend, color = RED }, behind })
      end
    end)

    it("adds up light far fainter than a byte", function()
      for _, size in ipairs { 2, 6 } do
        local faint = square { blend = "add", size = size, bursts = { { count = 50000 } }, intensity = 4e-6 }
        canvas.assert_light(0.2, draw { faint }, 1.5)
      end
    end)

    it("saturates bright light, and never wraps round or spills into another channel", function()
      for _, case in ipairs { { 4096, 16 }, { 4, 16384 }, { 1, 65536 }, { 20000, 1e9 }, { 3, 1e15 } } do
        local bright =
          square { blend = "add", size = 2, color = GREEN, bursts = { { count = case[1] } }, intensity = case[2] }
        local image = draw { bright, square { blend = "add", size = 2, color = RED, intensity = 0.5 } }
        canvas.assert_light({ 0.5, 1, 0 }, image)
        assert.same({ 31, 31, 2, 2 }, canvas.bounds(image))
      end
    end)

    it("keeps light above white for what is drawn over it", function()
      local image = draw { square { blend = "add", intensity = 50 }, square { color = { 0, 0, 0, 0.99 } } }
      canvas.assert_light(0.5, image)
    end)

    it("leaves no light behind for the next picture, of any size", function()
      local world, fx = canvas.world({ square { blend = "add", space = "local", intensity = 0.25 } }, path.limit)
      for _, side in ipairs { 64, 33, 100, 64 } do
        fx:set_position { side / 5, side / 7, 0 }
        canvas.capture(world, { width = side, height = side + 3 })
        fx:set_position { 0, 0, 0 }
        local image = canvas.capture(world)
        assert.same({ 24, 24, 16, 16 }, canvas.bounds(image))
        canvas.assert_light(0.25, image)
      end
    end)
  end)
end

describe("draw order", function()
  local function tinted(fields)
    return mote.effect {
      params = { tint = RED },
      emitters = { square(test_worlds.with({ color = mote.param "tint" }, fields)) },
    }
  end

  local function spawn(world, effect, z, tint)
    return world:spawn(effect, { position = { 0, 0, z }, params = { tint = tint } })
  end

  local function assert_on_top(color, world, camera)
    world:update(0)
    canvas.assert_light(color, canvas.capture(world, { camera = camera }))
  end

  it("goes by layer before depth or the emitters' order", function()
    local world = test_worlds.world()
    spawn(world, tinted { layer = 0.5 }, -9, GREEN)
    spawn(world, tinted(), 9, RED)
    assert_on_top(GREEN, world)
    canvas.assert_light(BLUE, canvas.draw { square { color = BLUE }, square { color = RED, layer = -1 } })
  end)

  it("takes instances from back to front, whatever their effects and whatever else exists", function()
    local world = test_worlds.world()
    local spread, between = tinted(), tinted()
    spawn(world, spread, -9, RED)
    spawn(world, between, 0, GREEN)
    assert_on_top(GREEN, world)
    world:spawn(spread, { position = { 24, 24, 9 } })
    assert_on_top(GREEN, world)
    spawn(world, spread, 5, RED)
    assert_on_top(RED, world)
  end)

  it("takes instances that overlap in depth emitter by emitter, and others one after the other", function()
    local effect =
      mote.effect { emitters = { square { color = RED }, square { color = GREEN, offset = { 20, 0, -2 } } } }
    for z, on_top in pairs { [1] = GREEN, [9] = RED } do
      local world = test_worlds.world()
      world:spawn(effect, { position = { -20, 0, 0 } })
      world:spawn(effect, { position = { 0, 0, z } })
      for _ = 1, 12 do
        assert_on_top(on_top, world)
      end
    end
  end)

  it("takes instances from back to front, from either side", function()
    local world, effect = test_worlds.world(), tinted()
    for k = 1, 300 do
      local z = k * 113 % 301 - 150
      spawn(world, effect, z / 10, z == 150 and GREEN or z == -149 and BLUE or RED)
    end
    assert_on_top(GREEN, world)
    assert_on_top(BLUE, world, mote.camera { position = { 0, 0, -100 }, height = 64 })
  end)

  it("puts the newest particle on top, as pages are used again", function()
    local world = test_worlds.world()
    local fields = { bursts = {}, rate = 3000, lifetime = 0.1, size = 2, color = mote.param("tint", { at = "birth" }) }
    local fx = world:spawn(tinted(fields))
    for frame = 1, 30 do
      fx:set("tint", { frame / 30, 0, 0 })
      world:update(1 / 60)
      canvas.assert_pixel({ 255 * frame / 30, 0, 0 }, canvas.capture(world), 32, 32)
    end
  end)
end)
