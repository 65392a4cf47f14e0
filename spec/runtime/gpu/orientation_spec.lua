local canvas = require("spec.support.canvas")
local mote = require("mote")
local specialising = require("spec.support.specialising")
local test_worlds = require("spec.support.test_worlds")

local CUBE = require("lfs").currentdir() .. "/spec/fixtures/meshes/cube.obj"
local X, Y, Z, QUARTER = { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 }, math.pi / 2
local ABOVE = mote.camera { position = { 0, 100, 0 }, up = { 0, 0, -1 }, height = 64 }
local with = test_worlds.with

-- Each reaches 16 along its own +X and 8 along its own +Y, from a corner at the particle. The cube reaches 4 along +Z.
local FLAG = canvas.square { align = "fixed", scale = { 1, 0.5 }, pivot = { -0.5, -0.5 } }
local BRICK = {
  bursts = { { count = 1 } },
  lifetime = math.huge,
  mesh = CUBE,
  size = 16,
  align = "fixed",
  scale = { 1, 0.5, 0.25 },
  pivot = { -0.5, -0.5, -0.5 },
}

-- What a flag or a brick covers after 0 to 3 quarter turns about Z.
local TURNED = { [0] = { 32, 24, 16, 8 }, { 24, 16, 8, 16 }, { 16, 32, 16, 8 }, { 32, 32, 8, 16 } }

local function bounds(world, camera)
  return canvas.bounds(canvas.capture(world, { camera = camera }))
end

local function drawn(emitter, options, camera)
  return bounds(canvas.world({ emitter }, nil, options), camera)
end

for name, base in pairs { sprite = FLAG, mesh = BRICK } do
  describe(("a fixed %s"):format(name), function()
    it("is turned by a rotation or by Euler angles", function()
      for quarters = 0, 3 do
        assert.same(TURNED[quarters], drawn(with(base, { rotation = mote.rotation(Z, quarters * QUARTER) })))
        assert.same(TURNED[quarters], drawn(with(base, { rotation = { 0, 0, quarters * QUARTER } })))
      end
      -- About Z, its X goes to +Y and its Y to -X. About X, they go to +Z and -X. About Y, they go to +X and +Z.
      assert.same({ 32, 32, 16, 8 }, drawn(with(base, { rotation = { QUARTER, QUARTER, QUARTER } }), nil, ABOVE))
    end)

    it("starts from its emitter's frame, and only follows it in local space", function()
      for space, after in pairs { world = TURNED[1], ["local"] = TURNED[2] } do
        local world, fx = canvas.world({ with(base, { space = space }) }, nil, { rotation = mote.rotation(Z, QUARTER) })
        assert.same(TURNED[1], bounds(world))
        fx:set_rotation(mote.rotation(Z, 2 * QUARTER))
        world:update(0.1)
        assert.same(after, bounds(world))
      end
      -- Its own turn comes first. That takes its X to +Y and its Y to -X, and the frame then takes +Y to -Y.
      local turned = with(base, { rotation = { 0, 0, QUARTER } })
      assert.same({ 24, 32, 8, 16 }, drawn(turned, { rotation = mote.rotation(X, 2 * QUARTER) }))
    end)

    it("is mirrored with its emitter", function()
      for _, space in ipairs { "world", "local" } do
        local turned = with(base, { space = space, rotation = { 0, 0, QUARTER } })
        assert.same({ 32, 16, 8, 16 }, drawn(turned, { scale = { -1, 1, 1 } }))
        assert.same({ 24, 32, 8, 16 }, drawn(turned, { scale = { 1, -1, 1 } }))
        -- Its Y leans to +Z, which the mirror takes to -Z.
        local leaning = with(base, { space = space, rotation = { QUARTER, 0, 0 } })
        assert.same({ 32, 24, 16, 8 }, drawn(leaning, { scale = { 1, 1, -1 } }, ABOVE))
      end
    end)

    it("turns about its own axes by `angular_velocity`", function()
      -- Turned over, its +Z is the world's -Z, so it goes clockwise.
      local world =
        canvas.world { with(base, { rotation = { 2 * QUARTER, 0, 0 }, angular_velocity = { 0, 0, QUARTER } }) }
      assert.same({ 32, 32, 16, 8 }, bounds(world))
      world:advance(1)
      assert.same({ 24, 32, 8, 16 }, bounds(world))
    end)

    it("takes the normal of what its parent struck for its +Y", function()
      local world = canvas.world {
        {
          bursts = { { count = 1 } },
          offset = { 1, 0, 0 },
          velocity = { -10, 0, 0 },
          size = 0,
          colliders = { mote.collider.plane { normal = X, kill = true } },
          on_collide = { emit = "mark", inherit = { normal = true } },
        },
        with(base, { name = "mark", bursts = {} }),
      }
      test_worlds.run(world, 0.25)
      assert.same(TURNED[3], bounds(world))
    end)
  end)
end

describe("orientation", function()
  after_each(specialising.restore)

  local EVERYTHING = with(FLAG, {
    lifetime = 4,
    rotation = { 0, 0, QUARTER },
    angular_velocity = { 0, 0, QUARTER },
    spin_over_life = mote.curve { 0, 2 },
    scale_over_life = mote.curve { { 2, 0, 0 }, { 1, 1, 1 } },
    intensity_over_life = mote.curve { 1, 0 },
  })

  for _, kind in ipairs { "shared", "specialised", "stateless" } do
    it(("is the same in %s kernels"):format(kind), function()
      if kind == "specialised" then specialising.always() end
      local emitter = with(EVERYTHING, { stateless = kind == "stateless" })
      local world = canvas.world({ emitter }, nil, { rotation = mote.rotation(Z, QUARTER) })
      -- After 2 s the curve's integral is 1 s, which makes a third quarter turn, and its scale is 1.5 by 0.5.
      world:advance(2)
      local image = canvas.capture(world)
      assert.same({ 32, 32, 4, 24 }, canvas.bounds(image))
      canvas.assert_pixel(canvas.byte(0.5), image, 33, 40)
    end)
  end

  it("picks between two rotations evenly in angle, about their one axis", function()
    local many = { bursts = { { count = 3000 } }, size = 30, scale = { 1, 0.02 }, pivot = { -0.5, 0 } }
    local fan = with(with(FLAG, many), { rotation = mote.range(mote.rotation(Z, 0), mote.rotation(Z, 3 * QUARTER)) })
    local image = canvas.draw { fan }
    for _, place in ipairs { { 50, 14 }, { 14, 14 }, { 14, 50 } } do
      canvas.assert_pixel(255, image, place[1], place[2])
    end
    canvas.assert_pixel(0, image, 50, 50)
  end)

  it("follows a param in `rotation`, and keeps the one that `angular_velocity` had at birth", function()
    local world = test_worlds.world()
    local emitter =
      with(FLAG, { rotation = { 0, 0, mote.param "turn" }, angular_velocity = { 0, 0, mote.param "rate" } })
    local fx = world:spawn(mote.effect { params = { turn = 0, rate = QUARTER }, emitters = { emitter } })
    world:advance(1)
    fx:set("turn", QUARTER)
    fx:set("rate", 0)
    world:advance(1)
    assert.same(TURNED[3], bounds(world))
  end)

  it("turns a sprite about its Z by `angle`, and a mesh about its Y", function()
    assert.same(TURNED[1], drawn(with(FLAG, { angle = QUARTER })))
    assert.same({ 32, 16, 4, 16 }, drawn(with(BRICK, { angle = QUARTER }), nil, ABOVE))
  end)

  it("turns a mesh in 2D", function()
    assert.same(TURNED[1], drawn(with(BRICK, { plane = "xy", angle = QUARTER })))
    assert.same({ 16, 24, 16, 8 }, drawn(with(BRICK, { plane = "xy", rotation = mote.rotation(Y, 2 * QUARTER) })))
  end)

  for message, fields in pairs {
    ['`rotation` needs align = "fixed"'] = { rotation = { 0, 1, 0 }, align = "ground" },
    ["for one number, write `angle`"] = { rotation = 1 },
    ["only as Euler angles"] = { rotation = { mote.range(0, 1), 0, 0, 1 } },
    ["`ribbon` cannot go with `scale`"] = { scale = 2, ribbon = true },
    ['`ribbon` cannot go with align = "fixed"'] = { align = "fixed", ribbon = true },
    ["cannot go with `plane`"] = { rotation = { 0, 1, 0 }, plane = "xy" },
    ["must be 0 or more"] = { scale = { -1, 1, 1 } },
  } do
    it("is refused with: " .. message, function()
      local _, failure = pcall(mote.effect, { emitters = { fields } })
      assert.matches(message, tostring(failure), 1, true)
      assert.matches("orientation_spec.lua:%d+:", tostring(failure))
    end)
  end
end)

describe("`intensity_over_life`", function()
  it("is read for each particle of a ribbon", function()
    local fields = { bursts = {}, rate = 8, lifetime = 2, size = 4, velocity = { 32, 0, 0 }, offset = { -31.5, 0, 0 } }
    local ribbon = canvas.square(with(fields, { ribbon = true, intensity_over_life = mote.curve { 1, 0 } }))
    local world = canvas.world { ribbon }
    world:advance(2)
    local image = canvas.capture(world)
    for _, x in ipairs { 16, 32, 48 } do
      canvas.assert_pixel(canvas.byte(1 - x / 64), image, x, 32)
    end
  end)
end)

describe("scale", function()
  for _, path in ipairs(canvas.PATHS) do
    it("applies to sprites on the screen, as " .. path.name, function()
      local function shown(fields)
        local square = canvas.square(with({ blend = "add", size = 4, aspect = 2, scale = { 4, 0.5 } }, fields))
        return canvas.bounds(canvas.draw({ square }, path.limit))
      end
      assert.same({ 24, 30, 16, 4 }, shown {})
      assert.same({ 30, 24, 4, 16 }, shown { align = "velocity", velocity = X })
      assert.same({ 24, 30, 16, 4 }, shown { size_unit = "pixels", size = 1, scale = { 16, 2 } })
      assert.same({}, shown { scale = { 1, 0 } })
    end)
  end

  it("applies to upright and ground sprites, and to meshes of any alignment", function()
    assert.same({ 16, 28, 32, 8 }, drawn(canvas.square { align = "vertical", scale = { 2, 0.5 } }))
    assert.same({ 16, 28, 32, 8 }, drawn(canvas.square { align = "ground", scale = { 2, 0.5 } }, nil, ABOVE))
    assert.same({ 32, 32, 16, 4 }, drawn(with(BRICK, { align = "vertical" }), nil, ABOVE))
    assert.same({ 32, 32, 16, 4 }, drawn(with(BRICK, { scale = { 1, 0, 0.25 } }), nil, ABOVE))
  end)

  it("keeps a mesh's normals square to its faces", function()
    -- The slope x + z = 0 becomes x + 3 z = 0, whose normal has 3 / sqrt(10) towards a light behind the eye.
    local slope =
      require("spec.support.scratch").folder():write("slope.obj", "v -1 -1 1\nv 1 -1 -1\nv 0 1 0\nf 1 2 3\n")
    local world = canvas.world { with(BRICK, { mesh = slope, size = 4, scale = { 3, 2, 1 }, pivot = { 0, 0, 0 } }) }
    world:light { kind = "directional", direction = { 0, 0, -1 }, intensity = 0.5 }
    canvas.assert_light(0.5 * 3 / math.sqrt(10), canvas.capture(world))
  end)

  it("counts in an instance's bounds", function()
    for scale, visible in pairs { [1] = 0, [100] = 1 } do
      for _, base in ipairs { FLAG, with(BRICK, { rotation = { 0, QUARTER, 0 } }) } do
        local long = with(base, { size = 4, scale = base.mesh and { 1, 1, scale } or { scale, 1 } })
        local world = canvas.world({ long }, nil, { position = { -300, 0, 0 } })
        test_worlds.run(world, 0.25)
        assert.equal(visible == 1, bounds(world)[1] ~= nil)
        assert.equal(visible, world:stats().visible_instances)
      end
    end
  end)
end)
