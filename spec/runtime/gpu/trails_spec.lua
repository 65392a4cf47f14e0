local canvas = require("spec.support.canvas")
local mote = require("mote")
local scratch = require("spec.support.scratch")
local test_worlds = require("spec.support.test_worlds")

-- It starts 24 pixels left of the middle, and flies right at 40 a second.
local function comet(trail, fields)
  local base =
    { size = 4, offset = { -24, 0, 0 }, velocity = { 40, 0, 0 }, trail = test_worlds.with({ head = false }, trail) }
  return canvas.square(test_worlds.with(base, fields))
end

local function flown(emitter, seconds, hertz, options)
  local world = canvas.world { emitter }
  test_worlds.run(world, seconds, hertz)
  return canvas.capture(world, options)
end

describe("a trail", function()
  it("covers the last `length` seconds at any frame rate, and starts at the birth", function()
    for _, hertz in ipairs { 4, 7, 60, 144 } do
      assert.same({ 28, 30, 20, 4 }, canvas.bounds(flown(comet {}, 1, hertz)))
    end
    assert.same({ 8, 30, 8, 4 }, canvas.bounds(flown(comet {}, 0.2)))
  end)

  it("keeps its length between marks, and does not overlap itself", function()
    local world = canvas.world { comet({ points = 4 }, { blend = "add", intensity = 0.25 }) }
    test_worlds.run(world, 0.5, 40)
    for step = 1, 20 do
      world:update(1 / 40)
      local image = canvas.capture(world)
      assert.same({ 8 + step, 30, 20, 4 }, canvas.bounds(image))
      assert.near(20, canvas.light(image), 0.2)
    end
  end)

  it("has the same curve at any frame rate", function()
    local arc = comet({ length = 1 }, { velocity = { 40, 80, 0 }, forces = { mote.force.gravity { 0, -160, 0 } } })
    local slow = flown(arc, 1, 4)
    canvas.assert_pixel(255, slow, 28, 12)
    assert.is_true(select(2, canvas.difference(slow, flown(arc, 1, 144))) <= 2)
  end)

  it("takes width and colour along its length", function()
    local fields = { width = 16, width_over_length = mote.curve { 1, 0 }, points = 22 }
    assert.near(160, canvas.light(flown(comet(fields), 1)), 4)
    local image = flown(comet { points = 22, color_over_length = mote.gradient { "#ff0000", "#0000ff" } }, 1)
    -- Pixel 42 is 5.5 of 20 from the head.
    canvas.assert_pixel({ 185, 0, 70 }, image, 42, 32, 2)
  end)

  it("stretches its own texture from the head, or tiles it in place", function()
    local texture = canvas.texture(2, 1, function(x)
      return 255 * (1 - x), 255 * x, 0, 255
    end)
    local image = flown(comet({ texture = texture, head = true }, { filter = "nearest" }), 1)
    canvas.assert_pixel(255, image, 48, 32)
    canvas.assert_pixel({ 255, 0, 0 }, image, 38, 32)
    canvas.assert_pixel({ 0, 255, 0 }, image, 37, 32)
    for _, seconds in ipairs { 0.9, 1 } do
      image = flown(comet({ texture = texture, tile = 8 }, { filter = "nearest" }), seconds)
      canvas.assert_pixel({ 0, 255, 0 }, image, 35, 32)
      canvas.assert_pixel({ 255, 0, 0 }, image, 36, 32)
    end
  end)

  it("follows a bounce, off its own collider or the world's", function()
    local floor = mote.collider.plane { position = { 0, -20, 0 }, bounce = 1 }
    for _, own in ipairs { true, false } do
      local world =
        canvas.world { comet({ length = 1 }, { velocity = { 40, -40, 0 }, colliders = { own and floor or nil } }) }
      if not own then world:add_collider(floor) end
      test_worlds.run(world, 1, 7)
      local image = canvas.capture(world)
      for _, pixel in ipairs { { 18, 42 }, { 28, 51 }, { 38, 41 } } do
        canvas.assert_pixel(255, image, pixel[1], pixel[2])
      end
      canvas.assert_pixel(0, image, 28, 56)
    end
  end)

  it("jumps with a particle that wraps", function()
    assert.same({ 12, 30, 4, 4 }, canvas.bounds(flown(comet({ length = 0.1 }, { wrap = { size = 56 } }), 1.6)))
    assert.same({ 2, 30, 4, 4 }, canvas.bounds(flown(comet({ length = 0.1 }, { wrap = { size = 56 } }), 1.35)))
  end)

  it("moves with its emitter in local space, and is as exact far away", function()
    for space, top in pairs { world = 30, ["local"] = 20 } do
      local world, fx = canvas.world({ comet({}, { space = space }) }, nil, { position = { 2e6, 0, 0 } })
      test_worlds.run(world, 1)
      fx:set_position { 2e6, 10, 0 }
      local camera = mote.camera { position = { 2e6, 0, 100 }, target = { 2e6, 0, 0 }, height = 64 }
      assert.same({ 28, top, 20, 4 }, canvas.bounds(canvas.capture(world, { camera = camera })))
    end
  end)

  it("follows children, and particles that fire or are sorted", function()
    local parent = comet({}, { on_birth = { emit = "child" }, sort = "depth" })
    local world = canvas.world { parent, comet({}, { name = "child", bursts = {}, offset = { 0, 8, 0 } }) }
    test_worlds.run(world, 1)
    local image = canvas.capture(world)
    assert.same({ 28, 22, 20, 12 }, canvas.bounds(image))
    assert.near(160, canvas.light(image), 0.01)
  end)

  it("outlasts merges of pages with other origins", function()
    local function thin(p)
      if p.id ~= 100 and p.id ~= 0 then p:kill() end
    end
    local world, fx = canvas.world { comet({ length = 1 }, { bursts = { { count = 64 } }, update = thin }) }
    fx:emitter(1):emit(64, { position = { 0, 10, 0 } })
    test_worlds.run(world, 1)
    local image = canvas.capture(world)
    assert.same({ 8, 20, 40, 14 }, canvas.bounds(image))
    assert.near(320, canvas.light(image), 0.01)
  end)

  it("outlasts a reload, which compiles nothing for a new number, and a snapshot", function()
    local folder, world = scratch.folder(), test_worlds.world()
    local function write(width, more)
      local text = [[return require("mote").effect { emitters = { { bursts = { { count = 1 } }, lifetime = 9,
        sprite = "square", offset = { -24, 0, 0 }, velocity = { 40, 0, 0 }, trail = { width = %d, head = false }, %s } } }]]
      return folder:write("comet.lua", text:format(width, more))
    end
    world:spawn(write(4, ""))
    test_worlds.run(world, 1)
    local compiles = world:stats().shader_compiles
    write(10, "")
    assert.equal(1, world:reload())
    assert.equal(compiles, world:stats().shader_compiles)
    write(8, "mass = require('mote').choice { 1, 2 }")
    assert.equal(1, world:reload())
    assert.same({ 28, 28, 20, 8 }, canvas.bounds(canvas.capture(world)))
    local other = test_worlds.world()
    other:restore(world:save())
    test_worlds.run(world, 0.1)
    test_worlds.run(other, 0.1)
    assert.same({ 32, 28, 20, 8 }, canvas.bounds(canvas.capture(other)))
    assert.equal(0, (canvas.difference(canvas.capture(world), canvas.capture(other))))
  end)

  it("is nothing if it has no length, is still, or flies along the line of sight", function()
    local camera = mote.camera { position = { 0, 0, 32 }, fov = math.pi / 2 }
    assert.same({}, canvas.bounds(flown(comet { length = 0 }, 1)))
    for _, speed in ipairs { 0, 20, 32, 40, -40 } do
      local emitter = comet({}, { offset = { 0, 0, 0 }, velocity = { 0, 0, speed } })
      assert.same({}, canvas.bounds(flown(emitter, 1, 60, { camera = camera })))
    end
  end)

  it("is cut at the near plane", function()
    local fields = { offset = { 0, -8, 0 }, velocity = { 0, 0, 64 }, size_unit = "pixels" }
    local camera = mote.camera { position = { 0, 0, 32 }, fov = math.pi / 2 }
    assert.same(
      { 30, 40, 4, 24 },
      canvas.bounds(flown(comet({ length = 1, points = 3 }, fields), 1, 60, { camera = camera }))
    )
  end)

  it("is refused on a stateless emitter", function()
    assert.error_matches(function()
      mote.effect { emitters = { { trail = {}, stateless = true } } }
    end, "`trail` cannot go with `stateless`", 1, true)
  end)
end)

describe("additive trails, as splats #compute", function()
  local stripes = function()
    return canvas.texture(8, 8, function(x, y)
      return 255, 30 * x, 30 * y, 255
    end)
  end

  -- A fountain round the camera, so that some trails cross the near plane or have long segments, behind a wall.
  for name, fields in pairs {
    plain = function()
      return { sprite = "square" }, {}
    end,
    ["soft and faded"] = function()
      return { sprite = "soft", depth_fade = 1, near_fade = 2 }, { width_over_length = mote.curve { 1, 0 } }
    end,
    textured = function()
      return {}, { texture = stripes(), tile = 2 }
    end,
  } do
    it("give the picture that the rasterizer does: " .. name, function()
      local own, trail = fields()
      local function drawn(splat_limit)
        local world = canvas.world({
          test_worlds.with({
            bursts = { { count = 150 } },
            lifetime = 9,
            speed = mote.range(3, 9),
            spread = 3,
            forces = { mote.force.gravity { 0, -4, 0 } },
            size = 0.3,
            blend = "add",
            intensity = 0.2,
            trail = test_worlds.with(
              { head = false, color_over_length = mote.gradient { "#ffffff", "#ff000000" } },
              trail
            ),
          }, own),
        }, splat_limit)
        world:prop { shape = "box", size = { 3, 20, 1 }, color = "#000000" }
        test_worlds.run(world, 0.8)
        local camera = mote.camera { position = { 1, 0, 5 }, fov = 1.4 }
        return world:capture { width = 128, height = 128, camera = camera }, world:stats().dispatches
      end
      local rasterized, fewer = drawn(0)
      local splatted, more = drawn(64)
      local _, differing, lit = canvas.difference(rasterized, splatted)
      assert.is_true(more > fewer and lit > 2000)
      assert.is_true(differing <= 0.02 * lit, ("%d of %d differ"):format(differing, lit))
      assert.near(1, canvas.light(splatted) / canvas.light(rasterized), 0.01)
    end)
  end
end)
