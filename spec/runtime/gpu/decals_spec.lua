local canvas = require("spec.support.canvas")
local mote = require("mote")
local surfaces = require("spec.support.surfaces")
local test_worlds = require("spec.support.test_worlds")

local linear, assert_quarters = canvas.linear, surfaces.assert_quarters

-- Its Y axis points at the eye, and its picture is upright.
local function decal(fields)
  return surfaces.square(
    "sprite",
    test_worlds.with({ decal = { depth = 1 }, rotation = { math.pi / 2, 0, 0 } }, fields)
  )
end

local function wall(fields)
  return surfaces.wall(test_worlds.with({ intensity = 0.25, layer = -1 }, fields))
end

for _, surface in ipairs(surfaces.ALL) do
  describe("a decal, drawn " .. surface.name .. ",", function()
    it("lays its picture on a wall, the right way round", function()
      local picture = canvas.texture(4, 2, function(x, y)
        return 51 * (x + 1 + y), 0, 0, 255
      end)
      local red = surfaces.draw(surface, { decal { texture = picture, filter = "nearest" }, wall() })
      assert_quarters({ linear(51), linear(102), linear(153), linear(204) }, red, 2)
      assert_quarters({ linear(102), linear(153), linear(204), 1 }, red, -2)
      assert_quarters({ 0.25, 0.25 }, red, 4.2)
    end)

    it("reaches its depth each way, and fades over the last tenth", function()
      for z, share in pairs { [0.85] = 1, [-0.85] = 1, [0.95] = 0.5, [1.05] = 0, [-1.05] = 0 } do
        assert.near(
          0.25 + 0.75 * share,
          surfaces.draw(surface, { wall(), decal { offset = { 0, 0, z } } })(0, 0),
          0.012
        )
      end
    end)

    it("is projected straight onto a slope", function()
      -- The slope is at z = -x, so the decal's edge at x = 4 is 20 m away, and shows at 3.2.
      local slope = wall { align = "fixed", rotation = { 0, math.pi / 4, 0 } }
      local red = surfaces.draw(surface, { slope, decal { decal = { depth = 6 } } })
      assert.near(1, red(3.05, 0), 0.01)
      assert.near(0.25, red(3.3, 0), 0.01)
    end)

    it("leaves alone what is in front, the sky, and what faces away", function()
      local post = surfaces.wall { offset = { -0.5, 0, 8 }, size = 1, intensity = 0.5, layer = -1 }
      local half = wall { offset = { -18, 0, 0 } }
      assert_quarters({ 1, 0.5, 1, 0 }, surfaces.draw(surface, { half, post, decal() }))
      assert_quarters({ 0.25 }, surfaces.draw(surface, { half, decal { rotation = { -math.pi / 2, 0, 0 } } }))
    end)

    it("shows from inside its box", function()
      assert_quarters({ 1, 1, 1, 1 }, surfaces.draw(surface, { wall(), decal { decal = { depth = 30 } } }))
    end)

    it("is lit by the normal of the surface", function()
      local world =
        surfaces.world(surface, { wall { align = "fixed", rotation = { 0, 0.5, 0 } }, decal { lit = true } })
      world:light { kind = "directional", direction = { math.sin(0.5), 0, -math.cos(0.5) } }
      assert.near(math.cos(1), surface.draw(world)(0, 0), 0.012)
    end)
  end)
end

describe("a decal", function()
  local surface = surfaces.ALL[1]

  it("draws nothing on a surface with no depth", function()
    assert_quarters({ 0.25, 0.25 }, surfaces.draw(surface, { wall { blend = "alpha" }, decal() }))
  end)

  it("is as wide and as long as its size, aspect and scale say", function()
    local red = surfaces.draw(surface, { wall(), decal { aspect = 0.5, scale = { 0.5, 1, 1.5 } } })
    assert_quarters({ 0.25, 1, 1, 0.25 }, red, 2.9)
    assert.near(0.25, red(0, 3.1), 0.01)
  end)

  it("lies under translucent particles, and a newer one over an older, wherever the eye is", function()
    local world = surfaces.world(surface, { wall(), surfaces.square("sprite", { blend = "add", intensity = 0.125 }) })
    local marks = mote.effect { params = { light = 1 }, emitters = { decal { intensity = mote.param("light") } } }
    world:spawn(marks, { position = { 0, 0, 0.5 }, params = { light = 0.75 } })
    world:spawn(marks, { position = { 0, 0, -0.5 }, params = { light = 0.5 } })
    test_worlds.run(world, 0.1)
    assert.near(0.625, surface.draw(world)(0, 0), 0.01)
  end)

  it("lands on what a particle hit, as a child that inherits the normal", function()
    local shot = {
      bursts = { { count = 1 } },
      lifetime = 9,
      offset = { 0, 0, 2 },
      velocity = { 0, 0, -4 },
      colliders = { mote.collider.plane { normal = { 0, 0, 1 }, kill = true } },
      on_collide = { emit = "mark", inherit = { normal = true } },
    }
    local mark = { name = "mark", decal = true, sprite = "disc", size = 4, lifetime = 9 }
    assert_quarters({ 0.25, 1, 1, 0.25 }, surfaces.draw(surface, { wall(), shot, mark }))
  end)
end)
