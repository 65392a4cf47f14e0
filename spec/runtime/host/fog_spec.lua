local canvas = require("spec.support.canvas")
local host = require("host_gl")
local mote = require("mote")
local surfaces = require("spec.support.surfaces")
local test_worlds = require("spec.support.test_worlds")

local linear = canvas.linear

local FOG = { color = "#cc0000", density = 0.05 }

-- What Beer's law lets through to the eye, from the middle of each quarter of a square.
local function quarters(light_of)
  local expected = {}
  for index = 1, 4 do
    expected[index] = light_of(math.exp(-FOG.density * math.sqrt(16 ^ 2 + (2 * index - 5) ^ 2)))
  end
  return expected
end

for _, surface in ipairs(surfaces.ALL) do
  describe("fog, drawn " .. surface.name .. ",", function()
    local function draw(...)
      local world = surfaces.world(surface, { ... })
      world:set_fog(FOG)
      return surface.draw(world)
    end

    for form in pairs(surfaces.FORMS) do
      for _, kind in ipairs { "plain", "masked" } do
        it(("turns a %s %s to its colour, and dims one that adds light"):format(kind, form), function()
          local fields = { mask = kind == "masked" and { texture = surfaces.columns(255) } or nil }
          local covering = test_worlds.with(fields, { color = { 0.4, 0, 0, 0.5 } })
          surfaces.assert_quarters(
            quarters(function(share)
              return 0.5 * (linear(102) * share + linear(204) * (1 - share))
            end),
            draw(surfaces.square(form, covering))
          )
          surfaces.assert_quarters(
            quarters(function(share)
              return share
            end),
            draw(surfaces.square(form, test_worlds.with(fields, { blend = "add" })))
          )
        end)
      end
    end

    it("weakens what multiplies the scene", function()
      local wall = surfaces.wall { color = FOG.color, offset = { 0, 0, -1 } }
      surfaces.assert_quarters(
        quarters(function(share)
          return linear(204) * (1 - share)
        end),
        draw(wall, surfaces.square("sprite", { blend = "multiply", color = "#000000" }))
      )
    end)
  end)
end

describe("fog", function()
  -- The camera is orthographic, and 100 m from the origin.
  local function draw(fog, fields, splat_limit)
    local world = canvas.world({ canvas.square(fields) }, splat_limit)
    world:set_fog(fog)
    return canvas.capture(world), world
  end

  it("thickens evenly from `from` to `to`, and hides no more than its alpha", function()
    canvas.assert_light(1, (draw { color = "#000000", from = 100, to = 140 }))
    canvas.assert_light(0.75, (draw { color = "#000000", from = 90, to = 130 }))
    canvas.assert_light(0.5, (draw { color = "#000000", to = 200 }))
    canvas.assert_light({ 0, 0, 1 }, (draw { color = "#0000ff", from = 50, to = 50 }))
    canvas.assert_light(0.25, (draw { color = { 0, 0, 0, 0.75 }, to = 10 }))
    canvas.assert_light(1, (draw { color = "#000000", density = 0 }))
  end)

  it("dims splats, whether of a small emitter, a stateless one or a trail", function()
    local fog = { color = "#ffffff", density = 0.01 }
    for _, fields in ipairs {
      { blend = "add" },
      { blend = "add", stateless = true, lifetime = 9 },
      { blend = "add", size = 2, offset = { 0.5, -0.5, 0 } },
    } do
      canvas.assert_light(math.exp(-1), (draw(fog, fields, 256)))
    end
    local trail =
      { blend = "add", offset = { -8, 0, 0 }, velocity = { 16, 0, 0 }, trail = { length = 1, head = false } }
    local _, world = draw(fog, trail, 256)
    test_worlds.run(world, 1, 30)
    canvas.assert_light(math.exp(-1), canvas.capture(world))
  end)

  it("lies over props, cutouts and what is drawn at a reduced resolution", function()
    local fog = { color = "#0000ff", to = 400 }
    canvas.assert_light({ 0.75, 0.75, 1 }, (draw(fog, { blend = "cutout" })))
    local _, world = draw(fog)
    canvas.assert_light({ 0.75, 0.75, 1 }, canvas.capture(world, { resolution = 0.5 }))
    world:prop { shape = "box", size = 20, position = { 0, 0, 10 }, color = "#000000" }
    canvas.assert_light({ 0, 0, 0.2 }, canvas.capture(world))
  end)

  it("lies over a decal as it does over the ground", function()
    local world = canvas.world { canvas.square { decal = true, color = "#ff0000" } }
    world:prop { shape = "plane", size = 60, color = "#000000" }
    world:set_fog { color = "#0000ff", to = 40 }
    local camera = mote.camera { position = { 0, 10, 0 }, up = { 0, 0, -1 }, height = 64 }
    canvas.assert_light({ 0.75, 0, 0.25 }, canvas.capture(world, { camera = camera }))
  end)

  it("mixes sRGB values on a surface that blends them", function()
    local _, world = draw({ color = "#330000", to = 200 }, { color = "#cc0000" })
    host.bind(canvas.SIDE, "rgba8", 0)
    world:draw(mote.camera { position = { 0, 0, 100 }, height = canvas.SIDE })
    assert.near(0.5, host.reds()[canvas.SIDE * 32 + 33], 0.005)
    host.release()
  end)

  it('leaves a draw of the group "ui" alone', function()
    local world = canvas.world({ canvas.square() }, nil, { group = "ui" })
    world:set_fog { color = "#000000", to = 200 }
    canvas.assert_light(1, canvas.capture(world, { groups = { "ui" } }))
    canvas.assert_light(0.5, canvas.capture(world))
  end)

  it("is saved in a snapshot, and nil takes it away", function()
    local world = test_worlds.world()
    world:prop { shape = "box", size = 20, position = { 0, 0, -10 }, color = "#000000" }
    world:set_fog { color = "#ffffff", from = 50, to = 150 }
    local foggy = world:save()
    world:set_fog()
    canvas.assert_light(0, canvas.capture(world))
    local clear = world:save()
    world:restore(foggy)
    canvas.assert_light(0.5, canvas.capture(world))
    world:restore(clear)
    canvas.assert_light(0, canvas.capture(world))
  end)

  it("cannot be taken away from a world that has been destroyed", function()
    local destroyed = mote.world()
    destroyed:destroy()
    assert.error_matches(function()
      destroyed:set_fog()
    end, "has been destroyed")
  end)

  it("refuses settings that make no sense, and keeps the ones that it had", function()
    local _, world = draw { color = "#000000", to = 200 }
    for fog, message in pairs {
      [{ density = 1 }] = "color",
      [{ color = "#ffffff" }] = "give either `density`, or `from` and `to`",
      [{ color = "#ffffff", from = 3 }] = "give either",
      [{ color = "#ffffff", density = 1, to = 3 }] = "give either",
      [{ color = "#ffffff", from = 4, to = 3 }] = "`to` must not be less than `from`",
      [{ color = "#ffffff", density = -1 }] = "density",
      [{ color = "#ffffff", density = 0 / 0 }] = "density",
    } do
      assert.error_matches(function()
        world:set_fog(fog)
      end, "set_fog: .*" .. message)
    end
    canvas.assert_light(0.5, canvas.capture(world))
  end)
end)
