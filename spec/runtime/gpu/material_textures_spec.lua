local canvas = require("spec.support.canvas")
local mote = require("mote")
local surfaces = require("spec.support.surfaces")
local test_worlds = require("spec.support.test_worlds")

local surface, with = surfaces.ALL[1], test_worlds.with

-- Its upper half is white, and its lower half black.
local function rows()
  return canvas.texture(2, 2, function(_, y)
    return 255 * (1 - y), 255 * (1 - y), 255 * (1 - y), 255
  end)
end

describe("an oblong texture that is drawn at its own size", function()
  local function stripes()
    return canvas.texture(64, 4, function(x)
      return 255 * (x % 2), 255 * (x % 2), 255 * (x % 2), 255
    end)
  end

  local function sample(_, px)
    return px:sample("stripes", px.uv)
  end

  it("keeps every texel in a material, in a mask and in `pixel`", function()
    for _, fields in ipairs {
      { texture = stripes(), uv_scroll = { 1, 0 } },
      { mask = { texture = stripes() } },
      { textures = { stripes = stripes() }, pixel = sample },
    } do
      local image = canvas.draw { canvas.square(with({ size = 64, aspect = 1 / 16 }, fields)) }
      assert.near(0, canvas.linear((image:pixel(30, 32))), 0.01)
      assert.near(1, canvas.linear((image:pixel(31, 32))), 0.01)
    end
  end)

  it("is blended where it shrinks, though its scale is 0 on the other axis", function()
    canvas.assert_light(0.5, canvas.draw { canvas.square { texture = stripes(), uv_scale = { 7.3, 0 } } }, 2)
  end)
end)

describe("a grey texture that is too fine to see", function()
  it("masks and erodes by the mean of its brightness, as a white one with alpha does", function()
    for _, lines in ipairs {
      surfaces.columns(255, 0, 0, 0),
      canvas.texture(4, 4, function(x)
        return 255, 255, 255, x == 0 and 255 or 0
      end),
    } do
      canvas.assert_light(0.25, canvas.draw { canvas.square { mask = { texture = lines, scale = 64 } } })
      local erode = { texture = lines, scale = 64, amount = 0.5, softness = 1 }
      canvas.assert_light(0.25, canvas.draw { canvas.square { erode = erode } })
    end
  end)
end)

describe("a texture's far edge", function()
  for form in pairs(surfaces.FORMS) do
    it(("does not show through across a %s, where nothing moves it that way"):format(form), function()
      for _, fields in ipairs {
        { mask = { texture = rows() } },
        { texture = rows(), uv_scroll = { mote.range(1, 2), 0 }, uv_scale = { 3, 1 } },
      } do
        local red = surfaces.draw(surface, { surfaces.square(form, fields) })
        assert.near(1, math.abs(red(0, 3.9) - red(0, -3.9)), 0.01)
      end
    end)
  end

  it("does not show through on a built-in mesh with no material", function()
    local red = surfaces.draw(surface, { surfaces.square("mesh", { texture = rows() }) })
    assert.near(1, red(0, 3.9), 0.01)
    assert.near(0, red(0, -3.9), 0.01)
    red = surfaces.draw(surface, { surfaces.square("mesh", { texture = rows(), mesh = mote.mesh.ring {} }) })
    assert.near(1, red(0, 3.8), 0.01)
    assert.near(0, red(0, 2.1), 0.01)
  end)

  it("meets its near edge where a ring closes, and on a mesh whose seams are not known", function()
    local columns = surfaces.columns(255, 0)
    local ring = surfaces.square("mesh", { texture = columns, mesh = mote.mesh.ring {} })
    assert.near(0.5, surfaces.draw(surface, { ring })(3, 0), 0.02)
    local quad = mote.mesh {
      positions = { { -0.5, -0.5 }, { 0.5, -0.5 }, { 0.5, 0.5 }, { -0.5, 0.5 } },
      uvs = { { 0, 0 }, { 2, 0 }, { 2, 1 }, { 0, 1 } },
      triangles = { { 1, 2, 3 }, { 1, 3, 4 } },
    }
    local tiled = surfaces.square("mesh", { texture = columns, mesh = quad, filter = "nearest" })
    surfaces.assert_quarters({ 1, 0, 1, 0 }, surfaces.draw(surface, { tiled }))
  end)

  it("comes round along the one axis that scrolls", function()
    local fields = { texture = rows(), filter = "nearest", uv_scroll = { 0, mote.param("speed") } }
    local world = surfaces.world(surface, { surfaces.square("sprite", fields) }, { params = { speed = 0.5 } })
    assert.near(1, surface.draw(world)(0, -2), 0.01)
  end)

  it("comes round once the editor has tuned an offset away from 0", function()
    local embedded = debug.getregistry()["mote.require"]
    local definition, plan = embedded("runtime.effect.definition"), embedded("runtime.effect.plan")
    local fields = { texture = rows(), filter = "nearest", uv_offset = { 0, 0 } }
    local world, fx = surfaces.world(surface, { surfaces.square("sprite", fields) })
    local asset, core = fx._behaviour.asset, fx._core
    local tuned = definition.tuned(asset.current.plan.definition, 1, "uv_offset", { 0, 0.5 })
    assert.is_nil(core:effect_draft(asset.handle, plan.tuned(asset.current.plan, tuned, 1)))
    assert.is_nil(core:effect_finish(asset.handle))
    core:effect_commit(asset.handle)
    assert.near(1, surface.draw(world)(0, -2), 0.01)
  end)
end)

describe("emitters with more textures than a draw call holds", function()
  for index = 1, 2 do
    it("each keep their own, drawn " .. surfaces.ALL[index].name, function()
      local emitters, expected = {}, {}
      for i = 1, 14 do
        local grey, mask, erosion = 255 - 10 * i, 255 - 15 * i, 100 + 10 * i
        local fields = { size = 0.8, offset = { i - 7.5, 0, 0 }, texture = surfaces.columns(grey) }
        expected[i] = canvas.linear(grey)
        if i % 3 > 0 then
          fields.mask, expected[i] = { texture = surfaces.columns(mask) }, expected[i] * mask / 255
        end
        if i % 2 > 0 then
          fields.erode = { texture = surfaces.columns(erosion), amount = 0.5, softness = 1 }
          expected[i] = expected[i] * erosion / 255
        end
        emitters[i] = surfaces.square("sprite", fields)
      end
      local red = surfaces.draw(surfaces.ALL[index], emitters)
      for i, light in ipairs(expected) do
        assert.near(light, red(i - 7.5, 0), 0.012)
      end
    end)
  end
end)
