local canvas = require("spec.support.canvas")
local mote = require("mote")
local surfaces = require("spec.support.surfaces")
local test_worlds = require("spec.support.test_worlds")

local linear, assert_quarters = canvas.linear, surfaces.assert_quarters

-- Its columns have a brightness of 1, 0.8, 0.4 and 0.2.
local function steps()
  return surfaces.columns(255, 204, 102, 51)
end

for _, surface in ipairs(surfaces.ALL) do
  for form in pairs(surfaces.FORMS) do
    describe(("the material of a %s, drawn %s,"):format(form, surface.name), function()
      local function draw(fields)
        return surfaces.draw(surface, { surfaces.square(form, test_worlds.with({ filter = "nearest" }, fields)) })
      end

      it("scrolls and repeats its texture", function()
        assert_quarters(
          { linear(204), linear(102), linear(51), 1 },
          draw { texture = steps(), uv_scroll = { 0.25, 0 } }
        )
        assert_quarters({ linear(102), linear(51), 1, linear(204) }, draw { texture = steps(), uv_offset = { 0.5, 0 } })
        -- The quarters are read at 3/8, 9/8, 15/8 and 21/8.
        assert_quarters({ linear(204), 1, linear(51), linear(102) }, draw { texture = steps(), uv_scale = { 3, 1 } })
      end)

      it("multiplies its alpha by a mask, which moves by itself", function()
        local mask = { texture = steps(), scroll = { -0.5, 0 }, offset = { 0.25, 0 } }
        assert_quarters({ 0.2, 1, 0.8, 0.4 }, draw { mask = mask })
      end)

      it("erodes from the darkest, with an edge that glows", function()
        -- The threshold is halfway from -0.4 to 1. The edge is whole up to 0.5, and has faded out by 0.7.
        local erode = { texture = steps(), amount = 0.5, softness = 0.2, edge_width = 0.2 }
        erode.edge_color, erode.edge_intensity = "#ff0000", 1.5
        assert_quarters({ 0.25, 0.25, 0.5 * 1.5, 0 }, draw { erode = erode, intensity = 0.25 })
      end)

      it("erodes over its life", function()
        local erode =
          { texture = steps(), amount = mote.curve { { 0, 0 }, { 0.5, 1 } }, softness = 0, offset = { 0.25, 0 } }
        assert_quarters({ 1, 0, 0, 1 }, draw { erode = erode })
      end)

      it("takes its colour from a ramp", function()
        local ramp = mote.gradient { { 0.2, "#ff0000" }, { 0.6, "#000000" }, { 1, "#cc000080" } }
        local expected = { linear(204) * 128 / 255, linear(102) * (1 + 128 / 255) / 2, linear(127.5), 1 }
        assert_quarters(expected, draw { texture = steps(), color_ramp = ramp })
      end)

      it("is drawn over what is in front of it with depth_test = false", function()
        for tests, expected in pairs { [true] = 0, [false] = 1 } do
          local wall = surfaces.wall { color = "#000000", offset = { 0, 0, 2 } }
          local red = surfaces.draw(surface, { wall, surfaces.square(form, { depth_test = tests }) })
          assert_quarters({ expected, expected }, red)
        end
      end)
    end)
  end

  describe("a material, drawn " .. surface.name .. ",", function()
    local function draw(form, fields)
      return surfaces.draw(surface, { surfaces.square(form, fields) })
    end

    it("counts v from the top", function()
      local rows = canvas.texture(2, 2, function(_, y)
        return 255 * (1 - y), 0, 0, 255
      end)
      for _, form in ipairs { "sprite", "mesh" } do
        local red = draw(form, { texture = rows, filter = "nearest", uv_scroll = { 0, 0.25 } })
        for y, expected in pairs { [3] = 1, [1] = 0, [-1] = 0, [-3] = 1 } do
          assert.near(expected, red(0, y), 0.01)
        end
      end
    end)

    it("shows a slanted face by its fresnel", function()
      -- It is turned so that the cosine to the eye is 0.6.
      local turned = { align = "fixed", rotation = { 0, math.acos(0.6), 0 } }
      for _, form in ipairs { "sprite", "mesh" } do
        assert.near(0.4 ^ 2, draw(form, test_worlds.with(turned, { fresnel = 2 }))(0, 0), 0.012)
        assert.near(0.6, draw(form, test_worlds.with(turned, { fresnel = -1 }))(0, 0), 0.012)
      end
      local solid = test_worlds.with(turned, { fresnel = 1, blend = "cutout", intensity = 0.5 })
      assert.near(0.5 * 1.4, draw("mesh", solid)(0, 0), 0.012)
    end)

    it("has a highlight where the normal is halfway between the light and the eye", function()
      for form in pairs(surfaces.FORMS) do
        local fields = { color = "#000000", specular = 0.5, shininess = 4, lit = true }
        local world = surfaces.world(surface, { surfaces.square(form, fields) })
        world:light { kind = "directional", direction = { -math.sin(1), 0, -math.cos(1) } }
        assert.near(0.5 * math.cos(1) * math.cos(0.5) ^ 4, surface.draw(world)(0, 0), 0.012, form)
      end
    end)

    it("hides a back, or shows it under the front, by two_sided", function()
      local box = { mesh = mote.mesh.box {}, size = 4, color = "#ffffff80" }
      local half = 128 / 255
      assert.near(half, draw("mesh", box)(0, 0), 0.01)
      assert.near(half * (2 - half), draw("mesh", test_worlds.with(box, { two_sided = true }))(0, 0), 0.01)
      assert.near(half, draw("mesh", test_worlds.with(box, { two_sided = false, blend = "add" }))(0, 0), 0.01)
      for turn, expected in pairs { [0] = 1, [math.pi] = 0 } do
        assert.near(
          expected,
          draw("sprite", { align = "fixed", rotation = { 0, turn, 0 }, two_sided = false })(0, 0),
          0.01
        )
      end
    end)

    it("keeps its place in the order, between plain sprites and other materials", function()
      local red = surfaces.draw(surface, {
        surfaces.square("sprite", { intensity = 0.5 }),
        surfaces.square("sprite", { mask = { texture = steps() }, filter = "nearest" }),
        surfaces.square("sprite", { color = "#00000080" }),
        surfaces.square(
          "sprite",
          { color = "#000000", mask = { texture = surfaces.columns(0, 0, 0, 255) }, filter = "nearest" }
        ),
      })
      local left = 127 / 255
      assert_quarters({ left, 0.9 * left, 0.7 * left, 0 }, red)
    end)
  end)
end

describe("a material", function()
  local surface = surfaces.ALL[1]

  it("that changes nothing draws what a plain particle does, with every blend and fade", function()
    local picture = canvas.texture(4, 4, function(x, y)
      return 60 * x, 255 - 50 * y, 90, 100 + 50 * x
    end)
    for _, blend in ipairs { "alpha", "add", "premultiplied", "cutout", "multiply" } do
      local plain =
        { texture = picture, blend = blend, color = "#c0ff80e0", intensity = 0.8, size = 40, near_fade = 120 }
      local images = {}
      for index, fields in ipairs { plain, test_worlds.with(plain, { fresnel = 0 }) } do
        images[index] = canvas.draw { canvas.square { size = 64, color = "#404040" }, canvas.square(fields) }
      end
      assert.is_true(canvas.difference(images[1], images[2]) <= 1, blend)
    end
  end)

  it("is whole at an amount of 0 and gone at 1, whatever its edge", function()
    local erode = { texture = surfaces.columns(255, 255, 0, 0), edge_color = "#000000", amount = mote.param("gone") }
    local emitter = surfaces.square("sprite", { erode = erode, filter = "nearest" })
    local world, fx = surfaces.world(surface, { emitter }, { params = { gone = 0 } })
    assert_quarters({ 1, 1, 1, 1 }, surface.draw(world))
    fx:set("gone", 1)
    assert_quarters({ 0, 0, 0, 0 }, surface.draw(world))
  end)

  it("erodes smoothly between the particles of a ribbon", function()
    local world, fx = surfaces.world(surface, {
      surfaces.square(
        "ribbon",
        { name = "strip", lifetime = 2, erode = { softness = 1, amount = mote.curve { 0.5, 1.5 } } }
      ),
    })
    fx:emitter("strip"):emit(1, { position = { 4, 0, 0 } })
    world:advance(1)
    fx:emitter("strip"):emit(1, { position = { -4, 0, 0 } })
    world:update(0)
    -- The amount runs from 0.5 at the head to 1 at the tail, which has not begun to slide.
    assert_quarters({ 7 / 8, 5 / 8, 3 / 8, 1 / 8 }, surface.draw(world))
  end)

  it("draws the backs of a two-sided mesh before its fronts", function()
    -- The front of the tube has a u of 0.25 or 0.75, and its back the other.
    local tube = { mesh = mote.mesh.cylinder {}, texture = surfaces.columns(255, 255, 51, 51), filter = "nearest" }
    for _, turn in ipairs { 0.7, 0.7 + math.pi } do
      tube.rotation = { 0, turn, 0 }
      local front = surfaces.draw(surface, { surfaces.square("mesh", tube) })(0, 0)
      local both =
        surfaces.draw(surface, { surfaces.square("mesh", test_worlds.with(tube, { two_sided = true })) })(0, 0)
      assert.is_true(front > 0)
      assert.equal(front, both)
    end
  end)

  it("casts the shadow of what is left of it", function()
    local erode = { texture = steps(), amount = 0.5, softness = 0 }
    local caster = { erode = erode, filter = "nearest", blend = "cutout", cast_shadows = true, offset = { 0, 8, 4 } }
    local world = surfaces.world(surface, { surfaces.square("mesh", caster) })
    world:prop { shape = "plane", normal = { 0, 0, 1 }, size = 40, color = "#ffffff" }
    world:light {
      kind = "directional",
      direction = { 0, -2, -1 },
      shadows = true,
      shadow_resolution = 512,
      shadow_distance = 30,
    }
    local lit = 1 / math.sqrt(5)
    assert_quarters({ 0, 0, lit, lit }, surface.draw(world))
  end)

  it("works for stateless and specialised emitters", function()
    for _, fields in ipairs { { stateless = true }, { rate = 1e5, delay = 0, active = true, capacity = 1 } } do
      local emitter =
        surfaces.square("sprite", test_worlds.with({ mask = { texture = steps() }, filter = "nearest" }, fields))
      assert_quarters({ 1, 0.8, 0.4, 0.2 }, surfaces.draw(surface, { emitter }))
    end
  end)

  it("compiles nothing for a second emitter, and shares its draw call", function()
    local world = surfaces.world(surface, { surfaces.square("sprite", { mask = { texture = steps() } }) })
    surface.draw(world)
    local before = world:stats()
    local fields =
      { texture = steps(), uv_scroll = { 1, 0 }, erode = true, color_ramp = mote.gradient { "#ff0000" }, fresnel = 1 }
    world:spawn(mote.effect { emitters = { surfaces.square("sprite", fields) } })
    world:update(0)
    surface.draw(world)
    assert.equal(before.shader_compiles, world:stats().shader_compiles)
    assert.equal(before.draws, world:stats().draws)
  end)
end)
