local every_renderer = require("spec.support.every_renderer")
local host = require("host_gl")
local hosting = require("spec.support.hosting")
local mote = require("mote")
local scratch = require("spec.support.scratch")
local test_worlds = require("spec.support.test_worlds")

local SIDE, GL_NO_ERROR, NEAR, FAR = 32, 0, 1, 21

local function moved(x, y, z)
  return { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1 }
end

-- 5 m ahead, each shows 8 m of the world, so a metre is 4 pixels. `depth` is what a buffer holds at a distance.
local function perspective(a, b)
  return { 1.25, 0, 0, 0, 0, 1.25, 0, 0, 0, 0, a, -1, 0, 0, b, 0 }
end
local function orthographic(a, b)
  return { 0.25, 0, 0, 0, 0, 0.25, 0, 0, 0, 0, a, 0, 0, 0, b, 1 }
end
local function hyperbolic(distance)
  return (1 - NEAR / distance) / (1 - NEAR / FAR)
end
local function linear(distance)
  return (distance - NEAR) / (FAR - NEAR)
end
local function endless(distance)
  return 1 - NEAR / distance
end

local LENSES = {
  { "perspective", hyperbolic, { projection = perspective(-1.1, -2.1) } },
  { "perspective from 0", hyperbolic, { projection = perspective(-1.05, -1.05), zero_to_one = true } },
  { "reversed perspective", hyperbolic, { projection = perspective(1.1, 2.1), reversed_z = true } },
  { "endless perspective", endless, { projection = perspective(-1, -2) } },
  {
    "endless reversed perspective from 0",
    endless,
    { projection = perspective(0, 1), reversed_z = true, zero_to_one = true },
  },
  { "orthographic", linear, { projection = orthographic(-0.1, -1.1) } },
  {
    "reversed orthographic from 0",
    linear,
    { projection = orthographic(0.05, 1.05), reversed_z = true, zero_to_one = true },
  },
}

local function camera_of(fields, changes)
  return mote.camera.matrices(test_worlds.with(test_worlds.with(fields, { view = moved(0, 0, -5) }), changes))
end

local function changed(matrix, entries)
  return test_worlds.with(matrix, entries)
end

local function lone(fields)
  return test_worlds.with(
    { bursts = { { count = 1 } }, lifetime = 9, sprite = "square", blend = "add", intensity = 0.5 },
    fields
  )
end

local function world_of(...)
  local world = test_worlds.world { splat_limit = 4 }
  world:spawn(mote.effect { emitters = { ... } })
  world:update(0)
  return world
end

describe("a host's depth, under", function()
  after_each(hosting.close_all)

  -- Rows from the bottom: splats at 4 and 5, a quad from 8 to 14, and a soft quad from 18 to 24. All cross the middle.
  local function three_kinds()
    return world_of(
      lone { offset = { 0, -2.75, 0 }, size = 1, aspect = 0.5 },
      lone { offset = { 0, -1.25, 0 }, size = 1.5 },
      lone { offset = { 0, 1.25, 0 }, size = 1.5, depth_fade = 2 }
    )
  end

  -- A wall 4 m from the eye fills the left half, and one at 6 m the right.
  local function hides_and_softens(lens, bind)
    local function depth(distance)
      return lens[3].reversed_z and 1 - lens[2](distance) or lens[2](distance)
    end
    local into = bind(depth(6))
    host.wall(depth(6), 0, SIDE)
    host.wall(depth(4), 0, SIDE / 2)
    three_kinds():draw(camera_of(lens[3]), into)
    local whole = into.encoding == "srgb" and 0.735 or 0.5
    for row, expected in pairs { [4] = whole, [11] = whole, [21] = whole / 2 } do
      assert.equal(0, host.red(15, row))
      assert.near(expected, host.red(16, row), 0.01)
      assert.equal(0, host.red(20, row))
    end
    assert.equal(GL_NO_ERROR, host.error())
  end

  for name, projection in pairs { perspective = perspective(-1.1, -2.1), orthographic = orthographic(-0.1, -1.1) } do
    it(name .. " with an oblique near plane, softens by the true distance", function()
      hosting.open()
      local oblique = changed(projection, { [3] = 0.1 * projection[1], [7] = -0.2 * projection[6] })
      local world = world_of(lone { offset = { 0, 0, 0 }, size = 6, depth_fade = 2 })
      world:prop { shape = "box", size = { 40, 40, 2 }, position = { 0, 0, -2 }, color = "#000000" }
      host.bind(SIDE, "rgba16f", 0, 1, "32f", true)
      world:draw(camera_of { projection = oblique })
      for _, pixel in ipairs { { 6, 6 }, { 25, 6 }, { 16, 25 } } do
        assert.near(0.25, host.red(table.unpack(pixel)), 0.01)
      end
    end)
  end

  local function buffer(samples, format, is_texture)
    return function(depth)
      local id, texture = host.bind(SIDE, "rgba16f", samples, depth, format, is_texture)
      return mote.framebuffer { id = id, depth_texture = texture }
    end
  end

  for _, lens in ipairs(LENSES) do
    it(lens[1] .. ", hides splats and quads, and softens", function()
      hosting.open()
      hides_and_softens(lens, buffer(0, "32f", true))
    end)

    it(lens[1] .. ", takes a prop's, covers a flare, and stops a particle", function()
      hosting.open()
      local world = world_of(
        lone { offset = { -2, 2, 0 }, size = 1, flare = true },
        lone { offset = { 2, 2, 0 }, size = 1, flare = true },
        lone {
          offset = { -2, -2, 2 },
          velocity = { 0, 0, -2 },
          size = 0,
          colliders = { mote.collider.depth { bounce = 0.5 } },
        }
      )
      local function depth(distance)
        return lens[3].reversed_z and 1 - lens[2](distance) or lens[2](distance)
      end
      host.bind(SIDE, "rgba16f", 0, lens[3].reversed_z and 0 or 1, "24+8")
      host.wall(depth(4), 0, SIDE / 2)
      world:prop { shape = "box", position = { 2, -2, -0.5 } }
      world:draw(camera_of(lens[3]))
      assert.near(depth(5), host.depth(24, 8), 1e-5)
      assert.equal(0, host.red(8, 24))
      assert.near(0.5, host.red(24, 24), 0.01)
      -- It meets the wall, at z = 1, after 0.5 s, and comes back at 1 m/s.
      test_worlds.run(world, 1)
      local particle = world:instances()[1]:emitter(3):particles()[1]
      assert.near(1.5, particle.position.z, 0.02)
      assert.near(1, particle.velocity.z, 0.02)
    end)
  end

  for name, bind in pairs {
    ["a texture with stencil"] = buffer(0, "24+8", true),
    ["a multisampled texture"] = buffer(4, "32f", true),
    ["a renderbuffer"] = buffer(0, "16"),
    ["a multisampled renderbuffer with stencil"] = buffer(4, "32f+8"),
    ["the window's"] = function()
      return mote.framebuffer { id = 0, encoding = "srgb" }
    end,
  } do
    it("reversed Z, may be " .. name, function()
      hosting.open { window = true }
      hides_and_softens(LENSES[5], bind)
    end)
  end

  it("multisampling, shows a mesh that lies between the centres of pixels", function()
    hosting.open()
    local cube = require("lfs").currentdir() .. "/spec/fixtures/meshes/cube.obj"
    local world = world_of { bursts = { { count = 1 } }, mesh = cube, size = 0.2, lit = false }
    -- It is 0.8 pixels wide, on the corner of four. Each has one of its four samples within 0.375 of that corner.
    world:draw(camera_of(LENSES[6][3]), buffer(4, "32f")(1))
    assert.near(0.25, host.red(16, 16), 0.01)
  end)

  it("reversed Z from 0, tells a centimetre at 10 km", function()
    hosting.open()
    local world = world_of(lone { offset = { 0, 0, -9995 }, size = 4, size_unit = "pixels" })
    for _, is_texture in ipairs { false, true } do
      for wall, expected in pairs { [9999.99] = 0, [10000.01] = 0.5 } do
        world:draw(camera_of(LENSES[5][3]), buffer(0, "32f", is_texture)(1 / wall))
        assert.near(expected, host.red(16, 16), 0.01)
        host.release()
      end
    end
  end)
end)

describe("mote.camera.matrices", function()
  local PLAIN = LENSES[1][3]

  local function picture(world, camera, width, height)
    return world:capture { width = width or SIDE, height = height or width or SIDE, camera = camera }
  end

  -- Left, top, right and bottom, of the lit pixels.
  local function bounds(image)
    local box = { math.huge, math.huge, -1, -1 }
    for y = 0, image.height - 1 do
      for x = 0, image.width - 1 do
        if image:pixel(x, y) > 0 then
          box = { math.min(box[1], x), math.min(box[2], y), math.max(box[3], x), math.max(box[4], y) }
        end
      end
    end
    return box
  end

  it("puts a metre's square where the matrices say", function()
    local world = world_of(lone { offset = { 1.5, 2.5, 0 }, size = 1 })
    local function seen(changes)
      return bounds(picture(world, camera_of(PLAIN, changes)))
    end
    local lens = PLAIN.projection
    assert.same({ 20, 4, 23, 7 }, seen())
    assert.same({ 12, 8, 15, 11 }, seen { projection = changed(lens, { [9] = 0.5, [10] = 0.25 }) })
    assert.same({ 20, 24, 23, 27 }, seen { projection = changed(lens, { [6] = -1.25 }) })
    assert.same({ 8, 4, 11, 7 }, seen { view = changed(moved(0, 0, -5), { [1] = -1 }) })
    assert.same({ 20, 4, 23, 7 }, seen { view = { 2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 0, -10, 1 } })
    assert.same({ 20, 4, 23, 7 }, seen { view = moved(0, 0, 5), projection = changed(lens, { [11] = 1.1, [12] = 1 }) })
  end)

  it("keeps a sprite upright in a 2D world whose Y points down, however far it has scrolled", function()
    for _, left in ipairs { 0, 2e6 } do
      local world = test_worlds.world()
      local spire = lone { size = 4, aspect = 2, pivot = { 0, -0.5 } }
      world:spawn(mote.effect { emitters = { spire } }, { position = { left + 6, 20 } })
      world:update(0)
      local lens = { 1 / 16, 0, 0, 0, 0, -1 / 16, 0, 0, 0, 0, -1, 0, -1 - left / 16, 1, 0, 1 }
      assert.same({ 4, 12, 7, 19 }, bounds(picture(world, mote.camera.matrices { projection = lens, y_down = true })))
      lens = changed(lens, { [6] = 1 / 16, [14] = -1 })
      assert.same({ 4, 12, 7, 19 }, bounds(picture(world, mote.camera.matrices { projection = lens, y_down = true })))
    end
  end)

  it("gives the line of sight through a pixel", function()
    local origin, direction = camera_of(PLAIN):ray(31, 16, SIDE, SIDE)
    assert.same({ 0, 0, 5 }, { origin.x, origin.y, origin.z })
    assert.near(0.6, direction.x, 1e-9)
    assert.near(-0.8, direction.z, 1e-9)
    origin, direction = camera_of(LENSES[7][3]):ray(20, 4, SIDE, SIDE)
    assert.same({ 1, 3, 5, -1 }, { origin.x, origin.y, origin.z, direction.z })
  end)

  describe("shows all forms, lights and shadows as mote's own camera does", function()
    local WIDE, FAR_OUT = 64, 2e6

    local function scene(x)
      local world = test_worlds.world { splat_limit = 4 }
      every_renderer.furnish(world, { x, 0, 0 })
      world:spawn(every_renderer.write(scratch.folder()), { position = { x, 0, 0 }, seed = 1 })
      test_worlds.run(world, 0.5, 10)
      return world
    end

    -- `place(x, y)` finds a pixel of the second in the first. Edges may fall either way.
    local function assert_alike(expected, actual, place, name)
      local unlike = 0
      for y = 0, actual.height - 1 do
        for x = 0, actual.width - 1 do
          if math.abs(expected:pixel(place(x, y)) - actual:pixel(x, y)) > 4 then unlike = unlike + 1 end
        end
      end
      assert(unlike <= 8, ("%s: %d pixels differ"):format(name, unlike))
    end

    local function same(x, y)
      return x, y
    end

    -- From (x, 3, 4), at the point (x, 0, 0).
    local function view_at(x)
      return { 1, 0, 0, 0, 0, 0.8, 0.6, 0, 0, -0.6, 0.8, 0, -x, 0, -5, 1 }
    end
    local function own(fields)
      return mote.camera(test_worlds.with({ position = { 0, 3, 4 }, near = NEAR, far = FAR }, fields))
    end
    local function zoomed(lens, changes)
      local projection = changed(lens.projection, { [1] = 2 * lens.projection[1], [6] = 2 * lens.projection[6] })
      return camera_of(lens, { view = view_at(0), projection = changed(projection, changes) })
    end

    it("under each kind of depth, and mirrored", function()
      local world = scene(0)
      local seen =
        { [0] = picture(world, own { fov = 2 * math.atan(0.4) }, WIDE), picture(world, own { height = 4 }, WIDE) }
      for _, lens in ipairs(LENSES) do
        assert_alike(seen[lens[3].projection[16]], picture(world, zoomed(lens[3]), WIDE), same, lens[1])
      end
      assert_alike(seen[0], picture(world, zoomed(PLAIN, { [6] = -2.5 }), WIDE), function(x, y)
        return x, WIDE - 1 - y
      end, "Y")
      assert_alike(seen[0], picture(world, zoomed(PLAIN, { [1] = -2.5 }), WIDE), function(x, y)
        return WIDE - 1 - x, y
      end, "X")
    end)

    it("2,000 km out", function()
      local x = FAR_OUT + 0.3
      local world, camera = scene(x), zoomed(LENSES[5][3])
      local expected =
        picture(world, own { position = { x, 3, 4 }, target = { x, 0, 0 }, fov = 2 * math.atan(0.4) }, WIDE)
      camera.view = view_at(x)
      assert_alike(expected, picture(world, camera, WIDE), same, "far")
    end)
  end)

  it("lights a sprite and shades the ground alike, however far off centre", function()
    local world = test_worlds.world()
    world:light { kind = "directional", direction = { 0.6, 0, -0.8 }, shadows = true, shadow_distance = 8 }
    world:prop { shape = "box", size = { 90, 90, 1 }, position = { 0, 0, -0.5 }, color = "#ffffff" }
    world:prop { shape = "box", size = { 4, 4, 0.01 }, position = { 37, 0, 4 } }
    world:spawn(mote.effect {
      emitters = {
        lone { offset = { 36, 2.7, 0.5 }, size = 2, lit = true, blend = "alpha", intensity = 1, light_wrap = 0 },
      },
    })
    world:update(0)
    -- It sees the wall from x = 36 to 44, and the plate's shadow falls from 38 to 42.
    local image = picture(world, camera_of(PLAIN, { projection = changed(PLAIN.projection, { [9] = 10 }) }))
    assert.equal(0, (image:pixel(16, 16)))
    assert.near(231, image:pixel(2, 16), 1)
    -- Half a pixel from the sprite's middle, its normal is (-0.11, 0.11, 0.99).
    assert.near(238, image:pixel(15, 3), 1)
  end)

  for message, fields in pairs {
    ["projection is missing"] = {},
    ["projection must be a list of 16 numbers"] = { projection = { 1, 2, 3 } },
    ["view%[2%] must be a number"] = { projection = PLAIN.projection, view = changed(moved(0, 0, 0), { [2] = 0 / 0 }) },
    ["is it transposed"] = { projection = PLAIN.projection, view = changed(moved(0, 0, 0), { [12] = -5 }) },
    ["must both have an inverse"] = { projection = changed(PLAIN.projection, { [1] = 0 }) },
    ["both have an inverse"] = { projection = orthographic(0, 0) },
    ["reversed_z must be true"] = { projection = perspective(0, 1) },
    ["reversed_z must be false"] = { projection = PLAIN.projection, reversed_z = true },
    ["eye must be within"] = { projection = PLAIN.projection, view = moved(1e10, 0, 0) },
  } do
    it("says that " .. message, function()
      assert.matches("host_matrices_spec.lua:%d+: .*" .. message, select(2, pcall(mote.camera.matrices, fields)))
    end)
  end
end)
