local canvas = require("spec.support.canvas")
local mote = require("mote")
local test_worlds = require("spec.support.test_worlds")

local ABOVE = { camera = mote.camera { position = { 0, 20, 0 }, up = { 0, 0, -1 }, height = 64 } }
local CUBE = "../../fixtures/meshes/cube.obj"

local function assert_light(expected, image, x, y, tolerance)
  assert.near(expected, canvas.linear(image:pixel(x, y)), tolerance or 0.015)
end

describe("a lit sprite", function()
  -- The centre of pixel (x, y) on a ball of radius 24.
  local function normal_at(x, y)
    local across, up = (x + 0.5 - 32) / 24, (32 - y - 0.5) / 24
    return mote.vec3(across, up, math.sqrt(1 - across ^ 2 - up ^ 2))
  end

  it("is shaded as a sphere, however it is turned, and light wraps round it", function()
    local to_light = mote.math.normalize(mote.vec3(2, 1, 0.5))
    for _, case in ipairs { { angle = 0, light_wrap = 0 }, { angle = 2, light_wrap = 0.5 } } do
      local world = canvas.world { canvas.square(test_worlds.with({ lit = true, sprite = "disc", size = 48 }, case)) }
      world:light { kind = "directional", direction = -to_light }
      local image = canvas.capture(world)
      for _, at in ipairs { { 32, 32 }, { 48, 24 }, { 20, 32 }, { 14, 40 }, { 32, 14 } } do
        local cosine = mote.math.dot(normal_at(at[1], at[2]), to_light)
        assert_light(math.max(cosine + case.light_wrap, 0) / (1 + case.light_wrap), image, at[1], at[2])
      end
    end
  end)

  it("takes its normals from a map, which turns with it", function()
    -- (0.6, 0, 0.8), as bytes.
    local tilted = canvas.texture(2, 2, function()
      return 204, 128, 230, 255
    end)
    for angle, light in pairs { [0] = 0.6, [math.pi / 3] = 0.3, [math.pi] = 0 } do
      local world = canvas.world { canvas.square { normal_map = tilted, angle = angle } }
      world:light { kind = "directional", direction = { -1, 0, 0 } }
      assert_light(light, canvas.capture(world), 32, 32)
    end
  end)

  for _, path in ipairs(canvas.PATHS) do
    it("that adds light takes all that reaches its centre, as " .. path.name, function()
      local world = canvas.world({ canvas.square { lit = true, blend = "add" } }, path.limit)
      world:light { kind = "point", position = { 0, 0, -2 }, range = 1000 }
      canvas.assert_light(0.25, canvas.capture(world))
    end)
  end

  it("on the ground is flat, and each pixel has its own light", function()
    local world = canvas.world { canvas.square { lit = true, align = "ground", size = 60 } }
    world:light { kind = "point", position = { 0.5, 10, 0.5 }, intensity = 80, range = 1e4 }
    local image = canvas.capture(world, ABOVE)
    assert_light(0.8, image, 32, 32)
    assert_light(80 / 200 * math.sqrt(0.5), image, 42, 32)
  end)
end)

describe("a lit form", function()
  it("that is a mesh follows the world's lights, unless it is told not to", function()
    for light, fields in pairs { [0.5] = {}, [1] = { lit = false } } do
      local world = canvas.world { test_worlds.with({ bursts = { { count = 1 } }, mesh = CUBE, size = 10 }, fields) }
      world:light { kind = "directional", direction = { -math.sqrt(3), 0, -1 } }
      assert_light(light, canvas.capture(world), 32, 32)
    end
  end)

  it("that is a ribbon on the ground has the ground's normal, or its map's", function()
    -- Tilted towards the picture's right, which is the ribbon's tail.
    local tilted = canvas.texture(2, 2, function()
      return 204, 128, 230, 255
    end)
    local white = canvas.texture(2, 2, function()
      return 255, 255, 255, 255
    end)
    for light, fields in pairs { [0.8] = { lit = true }, [0.28] = { normal_map = tilted, texture = white } } do
      local track = { rate = 100, lifetime = 9, size = 8, sprite = "square", align = "ground", ribbon = {} }
      local world, fx = canvas.world({ test_worlds.with(track, fields) }, nil, { position = { -20, 0, 0 } })
      fx:set_position { 20, 0, 0 }
      world:update(0.2)
      world:light { kind = "directional", direction = { -0.6, -0.8, 0 } }
      assert_light(light, canvas.capture(world, ABOVE), 32, 32)
    end
  end)
end)

describe("a particle's shadow", function()
  -- The light comes down at 45 degrees, so what is 10 up at x = -10 shades the ground at x = 0.
  local function stage_with(emitters)
    local world = canvas.world(emitters)
    world:light { kind = "directional", direction = { 1, -1, 0 }, intensity = math.sqrt(2), shadows = true }
    return world
  end
  local function caster(fields)
    return canvas.square(test_worlds.with({ offset = { -10, 10, 0 }, size = 8, cast_shadows = true }, fields))
  end

  it("passes what its alpha does, and has its edge where the geometry puts it", function()
    for passed, emitters in pairs {
      [0.5] = { caster { color = { 1, 1, 1, 0.5 }, align = "ground" } },
      [0.25] = { caster { color = { 1, 1, 1, 0.5 }, align = "ground", bursts = { { count = 2 } }, sort = "depth" } },
      [0] = { caster { blend = "cutout", align = "ground", stateless = true } },
      [1] = { caster { cast_shadows = false, align = "ground" } },
    } do
      local world = stage_with(emitters)
      world:prop { shape = "plane", size = 100, color = "#ffffff" }
      local image = canvas.capture(world, ABOVE)
      for x, expected in pairs { [27] = 1, [28] = passed, [35] = passed, [36] = 1 } do
        assert_light(expected, image, x, 32, 0.03)
      end
    end
  end)

  it("of a sprite or a mesh falls on other particles, and not on itself", function()
    local floor = canvas.square { lit = true, align = "ground", size = 60 }
    for _, fields in ipairs { { sprite = "disc", lit = true }, { mesh = CUBE, size = 4 } } do
      local thrower = caster(fields)
      if fields.mesh then thrower.sprite = nil end
      local shaded = canvas.capture(stage_with { floor, thrower }, ABOVE)
      local plain = canvas.capture(stage_with { floor, test_worlds.with(thrower, { cast_shadows = false }) }, ABOVE)
      assert_light(0, shaded, 32, 32)
      assert_light(1, shaded, 50, 32)
      assert_light(1, plain, 32, 32)
      for x = 21, 23 do
        assert_light(canvas.linear(plain:pixel(x, 32)), shaded, x, 32)
      end
    end
  end)

  it("of a prop falls across a lit sprite", function()
    local world = stage_with { canvas.square { lit = true, align = "ground", size = 60 } }
    world:prop { shape = "plane", size = 8, position = { -10, 10, 0 } }
    local image = canvas.capture(world, ABOVE)
    assert_light(0, image, 35, 32, 0.03)
    assert_light(1, image, 36, 32, 0.03)
  end)
end)

describe("a flare", function()
  local function flare_world(fields)
    local ghosts = { { position = -0.5, size = 0.125, color = "#ff0000", shape = "disc" } }
    local glow =
      canvas.square { offset = { 16, 0, 0 }, size = 24, intensity = 0.8, flare = { radius = 4, ghosts = ghosts } }
    return canvas.world { test_worlds.with(glow, fields) }
  end

  it("has a glow at its source, and ghosts on the line through the centre", function()
    for _, fields in ipairs { {}, { stateless = true } } do
      local image = canvas.capture((flare_world(fields)))
      canvas.assert_pixel(canvas.byte(0.8), image, 48, 32)
      canvas.assert_pixel({ canvas.byte(0.8), 0, 0 }, image, 24, 32)
      assert.same({ 20, 20, 40, 24 }, canvas.bounds(image))
    end
  end)

  it("fades with the share of its source that is hidden, and is drawn over what hides it", function()
    local world = flare_world()
    local wall = world:prop { shape = "box", size = { 40, 60, 1 }, color = "#000000" }
    -- Its right edge is at 20 more than its x. A chord at half the radius cuts off 19.55% of a disc.
    for x, share in pairs { [-9] = 1, [-6] = 0.8045, [-4] = 0.5, [1] = 0 } do
      wall:set_position { x, 0, 10 }
      local image = canvas.capture(world)
      assert_light(0.8 * share, image, 40, 32, 0.03)
      assert_light(0.8 * share, image, 24, 32, 0.03)
    end
    wall:set_position { 1, 0, -10 }
    assert_light(0.8, canvas.capture(world), 40, 32)
  end)

  it("is hidden by opaque particles and by the picture's edge, and not by a ball of its own radius", function()
    local world, fx = flare_world { space = "local" }
    world:prop { shape = "sphere", radius = 4, position = { 16, 0, 0 }, color = "#000000" }
    assert_light(0.8, canvas.capture(world), 48, 32)
    fx:set_position { 16, 0, 0 }
    assert_light(0.4, canvas.capture(world), 60, 32, 0.03)
    fx:set_position { 0, 0, 0 }
    local planet = canvas.square { blend = "cutout", color = "#000000", offset = { 16, 0, 20 } }
    world:spawn(mote.effect { emitters = { planet } })
    world:update(0)
    assert.same({}, canvas.bounds(canvas.capture(world)))
  end)

  it("is hidden by opaque particles in a world with a depth collider, which still does not meet them", function()
    local world = flare_world {}
    local planet = canvas.square { blend = "cutout", color = "#000000", offset = { 16, 0, 20 } }
    local shot = canvas.square { size = 0, offset = { 16, 0, 22 }, velocity = { 0, 0, -40 } }
    shot.colliders = { mote.collider.depth { stick = true } }
    assert_light(0.8, canvas.capture(world), 48, 32)
    local fx = world:spawn(mote.effect { emitters = { planet, shot } })
    world:update(0)
    assert.same({}, canvas.bounds(canvas.capture(world)))
    world:update(0.1)
    assert.near(18, fx:emitter(2):particles()[1].position.z, 1e-3)
  end)
end)

describe("a look that cannot work", function()
  for words, fields in pairs {
    ["`flare` cannot go with `ribbon`"] = { flare = true, ribbon = {} },
    ['`flare` is light, so it needs blend = "add"'] = { flare = true, blend = "alpha" },
    ["`light_wrap` needs lit = true"] = { light_wrap = 0.5 },
    ["`normal_map` needs lit = true"] = { normal_map = "bumps.png", lit = false },
    ['`cast_shadows` cannot go with blend = "add"'] = { cast_shadows = true, blend = "add" },
  } do
    it("is refused by name: " .. words, function()
      assert.error_matches(function()
        mote.effect { emitters = { fields } }
      end, words, 1, true)
    end)
  end
end)
