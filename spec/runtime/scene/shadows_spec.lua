local canvas = require("spec.support.canvas")
local host = require("host_gl")
local mote = require("mote")
local test_worlds = require("spec.support.test_worlds")

local FAR, GL_NO_ERROR = 2e6, 0
local SUN =
  { kind = "directional", direction = { 1, 0, -1 }, shadows = true, shadow_distance = 150, shadow_resolution = 1024 }

local function panel(world, size, position, color)
  return world:prop { shape = "plane", size = size, normal = { 0, 0, 1 }, position = position, color = color }
end

-- A white wall, and 20 before it a panel that spans x from -24 to -16 and y from -4 to 4.
local function wall_and_panel(light, x)
  local world = test_worlds.world()
  panel(world, 200, { x or 0, 0, 0 }, "#ffffff")
  local caster = panel(world, 8, { (x or 0) - 20, 0, 20 }, "#ffffff")
  return world, world:light(light), caster
end

local function camera_at(x)
  return mote.camera { position = { x, 0, 100 }, target = { x, 0, 0 }, height = canvas.SIDE }
end

local function capture(world, x)
  return canvas.capture(world, { camera = camera_at(x or 0) })
end

-- { first, last } of the pixels in the middle row that have under half of the light of `unshadowed`.
local function shadow_span(image, unshadowed)
  local span = {}
  for x = 0, canvas.SIDE - 1 do
    if canvas.linear(image:pixel(x, 31)) < canvas.linear(unshadowed:pixel(x, 31)) / 2 then
      span = { span[1] or x, x }
    end
  end
  return span
end

local function without_shadows(world, light, x)
  light:set { shadows = false }
  return capture(world, x)
end

describe("a shadow", function()
  for _, x in ipairs { 0, FAR } do
    it(("from a directional light falls along it, %d m out"):format(x), function()
      local world, sun = wall_and_panel(SUN, x)
      local image = capture(world, x)
      canvas.assert_pixel(0, image, 32, 31)
      canvas.assert_pixel(canvas.byte(math.sqrt(0.5)), image, 40, 31)
      assert.same({ 28, 35 }, shadow_span(image, without_shadows(world, sun, x)))
    end)

    it(("from a spot light spreads from it, %d m out"):format(x), function()
      -- From (-40, 0, 40) the panel is half way, so its shadow is twice as wide, from -8 to 8.
      local spot =
        { kind = "spot", position = { x - 40, 0, 40 }, direction = { 1, 0, -1 }, range = 200, intensity = 2000 }
      local world, lamp = wall_and_panel(test_worlds.with(spot, { shadows = true }), x)
      local image = capture(world, x)
      canvas.assert_pixel(0, image, 32, 31)
      assert.same({ 24, 39 }, shadow_span(image, without_shadows(world, lamp, x)))
    end)

    it(("has a soft edge that stays put as the camera moves, %d m out"):format(x), function()
      local world = wall_and_panel(test_worlds.with(SUN, { shadow_resolution = 128 }), x)
      local still, moved, between = capture(world, x), capture(world, x + 3), 0
      for column = 20, 45 do
        local red = still:pixel(column, 31)
        canvas.assert_pixel(red, moved, column - 3, 31, 1)
        if red > 10 and red < 210 then between = between + 1 end
      end
      assert.is_true(between >= 4)
    end)
  end

  it("is cast from beyond the map, but not by a hidden prop or past the shadow distance", function()
    local world, sun, caster = wall_and_panel(SUN)
    caster:set_position { -5000, 0, 5000 }
    canvas.assert_light(0, capture(world))
    caster:set_visible(false)
    canvas.assert_light(math.sqrt(0.5), capture(world))
    caster:set_visible(true)
    sun:set { shadow_distance = 99 }
    canvas.assert_light(math.sqrt(0.5), capture(world))
  end)

  it("is each light's own, at its own resolution", function()
    local world = wall_and_panel(test_worlds.with(SUN, { color = "#ff0000", shadow_resolution = 512 }))
    world:light(test_worlds.with(SUN, { color = "#00ff00", direction = { 2, 0, -1 } }))
    local image = capture(world)
    canvas.assert_pixel({ 0, canvas.byte(math.sqrt(0.2)), 0 }, image, 32, 31)
    canvas.assert_pixel({ canvas.byte(math.sqrt(0.5)), 0, 0 }, image, 52, 31)
  end)

  it("leaves no acne on a wall or a ball, however the light slants", function()
    for _, solid in ipairs { { shape = "plane", size = 60, normal = { 0, 0, 1 } }, { shape = "sphere", radius = 25 } } do
      for _, z in ipairs { 50, 10, 3 } do
        local aimed = { direction = { -30, -20, -z }, shadows = true, shadow_resolution = 256 }
        for _, light in ipairs {
          SUN,
          { kind = "spot", position = { 30, 20, z }, angle = 1, range = 300, intensity = 900 },
        } do
          local world = test_worlds.world()
          world:prop(solid)
          local made = world:light(test_worlds.with(light, aimed))
          assert.is_true(canvas.difference(capture(world), without_shadows(world, made)) <= 2)
        end
      end
    end
  end)

  it("falls in a host's framebuffer, which stays bound", function()
    local world = wall_and_panel(SUN)
    host.bind(canvas.SIDE, "rgba16f", 0, 1)
    world:draw(camera_at(0))
    local shaded, open = host.red(32, 32), host.red(40, 32)
    assert.equal(GL_NO_ERROR, host.release())
    assert.near(0, shaded, 1e-3)
    assert.near(math.sqrt(0.5), open, 1e-3)
  end)

  it("takes 4 bytes a texel and a draw for each prop, and gives them back", function()
    local world, sun = wall_and_panel(SUN)
    without_shadows(world, sun)
    local before = world:stats()
    for _, side in ipairs { 64, 256 } do
      sun:set { shadows = true, shadow_resolution = side }
      capture(world)
      assert.equal(before.gpu_bytes + 4 * side * side, world:stats().gpu_bytes)
      assert.equal(4, world:stats().draws)
    end
    sun:destroy()
    assert.equal(before.gpu_bytes, world:stats().gpu_bytes)
    assert.equal(before.gl_objects, world:stats().gl_objects)
  end)
end)
