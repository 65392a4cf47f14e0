local canvas = require("spec.support.canvas")
local mote = require("mote")
local surfaces = require("spec.support.surfaces")
local test_worlds = require("spec.support.test_worlds")

local surface, with, assert_quarters = surfaces.ALL[1], test_worlds.with, surfaces.assert_quarters

describe("a material that changes nothing", function()
  for name, fields in pairs {
    ["the rim of a slanted disc"] = { sprite = "disc", size = 40, rotation = { 1.4, 0, 0 } },
    ["the edges of a trail"] = { sprite = "disc", size = 5.3, velocity = { 30, 10, 0 }, trail = { length = 1 } },
    ["an additive sprite with no dark side"] = { blend = "add", lit = true },
  } do
    it("leaves " .. name, function()
      local images = {}
      for index, material in ipairs { {}, { fresnel = 0 } } do
        local world = canvas.world({ canvas.square(with(fields, material)) }, 0)
        world:light { kind = "directional", direction = { 1, 0, 0 } }
        test_worlds.run(world, 1, 20)
        images[index] = canvas.capture(world)
      end
      local most, _, lit = canvas.difference(images[1], images[2])
      assert.is_true(lit > 100)
      assert.is_true(most <= 1)
    end)
  end
end)

describe("a mask", function()
  it("fades a premultiplied particle as it does any other, on a surface that blends sRGB values", function()
    for _, blend in ipairs { "alpha", "premultiplied" } do
      local emitter = canvas.square { blend = blend, mask = { texture = surfaces.columns(102) } }
      local world, target = canvas.world { emitter }, mote.target { width = 8, height = 8, format = "rgba8" }
      target:clear()
      world:draw(mote.camera(), target)
      canvas.assert_pixel(102, target:image(), 4, 4)
    end
  end)
end)

describe("erosion by a particle's own picture", function()
  it("leaves whole the premultiplied glow that has no alpha, while that is bright enough", function()
    local glow = canvas.texture(1, 1, function()
      return 255, 255, 255, 0
    end)
    local emitter = canvas.square { blend = "premultiplied", texture = glow, erode = { amount = 0.5 } }
    canvas.assert_light(1, canvas.draw { emitter })
  end)
end)

describe("the rim of a sprite at the side of the picture", function()
  local function rim(_, px)
    return mote.color(1, 1, 1, 1 - math.abs(mote.math.dot(px.normal, px.view)))
  end

  it("is the same all round, by `fresnel` or by `pixel`", function()
    for _, fields in ipairs { { fresnel = 1 }, { pixel = rim } } do
      local bubble = surfaces.square("sprite", with({ offset = { 5.5, 0, 0 }, size = 5 }, fields))
      local red = surfaces.draw(surface, { bubble })
      -- At 0.6 of a ball's radius, its normal has a cosine of 0.8.
      for x, expected in pairs { [4] = 0.2, [5.5] = 0, [6.95] = 0.2 } do
        assert.near(expected, red(x, 0), 0.015)
      end
    end
  end)
end)

describe("the material of a ribbon", function()
  it("picks a range once for all of it", function()
    local fields = { name = "strip", texture = surfaces.columns(255, 204, 102, 51), uv_scale = { 0, 1 } }
    fields.uv_offset = { mote.range(0, 1), 0 }
    local world, fx = surfaces.world(surface, { surfaces.square("ribbon", fields) })
    for x = 4, -4, -2 do
      fx:emitter("strip"):emit(1, { position = { x, 0, 0 } })
    end
    world:update(0)
    local red = surface.draw(world)
    local first = red(-3, 0)
    assert.is_true(first > 0)
    assert_quarters({ first, first, first, first }, red)
  end)

  it("slides with its tail, and so does not jump as a particle dies", function()
    local fields = { name = "strip", lifetime = 2, intensity_over_life = mote.curve { 1, 0 }, fresnel = 0 }
    local world, fx = surfaces.world(surface, { surfaces.square("ribbon", fields) })
    fx:emitter("strip"):emit(1, { position = { 12, 0, 0 } })
    world:advance(1)
    fx:emitter("strip"):emit(1, { position = { -4, 0, 0 } })
    world:advance(0.5)
    -- The head has an intensity of 3/4. The tail has slid halfway from a particle that has 1/4, and is at x = 4.
    assert_quarters({ 23 / 32, 21 / 32, 19 / 32, 17 / 32 }, surface.draw(world))
  end)
end)

describe("a decal whose particle is out of view", function()
  for name, fields in pairs {
    depth = { decal = { depth = 50 }, rotation = { 0.5, 0, 0 }, offset = { 0, 40 * math.cos(0.5), 40 * math.sin(0.5) } },
    length = { decal = true, scale = { 1, 1, 50 }, rotation = { math.pi / 2, 0, 0 }, offset = { 0, 40, 0 } },
  } do
    it("does not sleep while its " .. name .. " reaches into it", function()
      local world = surfaces.world(surface, { surfaces.wall { intensity = 0.25, layer = -1 } })
      local mark = surfaces.square("sprite", with({ size = 2 }, fields))
      world:spawn(mote.effect { when_unseen = "sleep", emitters = { mark } })
      local red
      for _ = 1, 8 do
        world:update(1 / 60)
        red = surface.draw(world)
      end
      assert.equal(2, world:stats().visible_instances)
      assert.near(1, red(0, 0), 0.01)
    end)
  end
end)
