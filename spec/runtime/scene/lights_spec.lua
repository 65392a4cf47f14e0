local Game = require("spec.support.game")
local canvas = require("spec.support.canvas")
local mote = require("mote")
local test_worlds = require("spec.support.test_worlds")

local AHEAD = { 0, 0, -1 }

-- A white wall that faces the camera, or a ball of radius 30, under one light.
local function lit(shape, light)
  local world = test_worlds.world()
  local solid = shape == "wall" and { shape = "plane", size = 64, normal = { 0, 0, 1 } }
    or { shape = "sphere", radius = 30 }
  world:prop(test_worlds.with(solid, { color = "#ffffff" }))
  return world, light and world:light(light)
end

local function picture(shape, light)
  return canvas.capture((lit(shape, light)))
end

local function assert_light(light, image, x, y)
  canvas.assert_pixel(canvas.byte(light), image, x, y, 1.5)
end

describe("a light", function()
  -- The middle of pixel 49, 31 is at (17.5, 0.5), where the ball's z is 24.362.
  it("that is directional shows white as 1 when faced, and follows the cosine", function()
    local image = picture("ball", { kind = "directional", direction = { 0, 0, -7 } })
    assert_light(1, image, 32, 31)
    assert_light(24.362 / 30, image, 49, 31)
    image = picture("ball", { kind = "directional", direction = { -1, 0, 0 }, intensity = 0.5 })
    assert_light(0.5 * 17.5 / 30, image, 49, 31)
    assert_light(0, image, 20, 31)
  end)

  it("that is a point or a spot lights a ball by cosine and distance", function()
    -- From (0, 0, 50) the square of the distance is 963.8, and the cosine (50 * 24.362 - 900) / 30 / 31.045 = 0.3415.
    local point = { kind = "point", position = { 0, 0, 50 }, intensity = 1000, range = 1000 }
    assert_light(0.3543, picture("ball", point), 49, 31)
    assert_light(
      0.3543,
      picture("ball", test_worlds.with(point, { kind = "spot", direction = AHEAD, angle = 1 })),
      49,
      31
    )
  end)

  it("that is ambient is even, or runs from the ground's colour to the sky's", function()
    assert_light(0.25, picture("ball", { kind = "ambient", intensity = 0.25 }), 49, 40)
    local image = picture("ball", { kind = "ambient", ground_color = "#000000" })
    assert_light(0.5 + 17.5 / 60, image, 32, 14)
    assert_light(0.5 - 17.5 / 60, image, 32, 49)
  end)

  it("that is a point falls with the square of the distance, to nothing at its range", function()
    local image = picture("wall", { kind = "point", position = { 0.5, 0.5, 12 }, intensity = 100, range = 20 })
    assert_light(100 / 144 * (1 - 0.6 ^ 4) ^ 2, image, 32, 31)
    assert_light(100 / 225 * 0.8 * (1 - 0.75 ^ 4) ^ 2, image, 41, 31)
    assert_light(0, image, 48, 31)
  end)

  it("that is a spot ends at its angle, and fades over its softness", function()
    local spot = { kind = "spot", position = { 0.5, 0.5, 12 }, direction = AHEAD, intensity = 144, range = 1000 }
    local hard = picture("wall", test_worlds.with(spot, { angle = math.atan(10.5, 12), softness = 0 }))
    assert.same({ 22, 21, 21, 21 }, canvas.bounds(hard))
    assert_light(0.8 ^ 3, hard, 41, 31)
    -- A cosine of 0.8 is half way from the edge's 0.6 to the axis.
    local soft = picture("wall", test_worlds.with(spot, { angle = math.acos(0.6), softness = 1 }))
    assert_light(0.8 ^ 3 / 2, soft, 41, 31)
  end)

  it("adds to the others in its sRGB colour, and replaces the default while it exists", function()
    local world = lit("wall")
    local default = { 0.2 + 0.7 * 0.48, 0.21 + 0.67 * 0.48, 0.23 + 0.62 * 0.48 }
    canvas.assert_light(default, canvas.capture(world))
    local sun = world:light { kind = "directional", direction = AHEAD, color = "#800000" }
    local sky = world:light { kind = "ambient", color = "#ffff00", intensity = 0.5 }
    canvas.assert_light({ 0.7159, 0.5, 0 }, canvas.capture(world))
    sky:destroy()
    sun:set_visible(false)
    canvas.assert_light(0, canvas.capture(world))
    sun:destroy()
    canvas.assert_light(default, canvas.capture(world))
  end)

  it("turns by itself and with its node, and is dark when that leaves it no direction", function()
    local world, sun = lit("wall", { kind = "directional", name = "sun" })
    assert.equal(sun, world:find("sun"))
    sun:set { rotation = mote.rotation({ 1, 0, 0 }, math.pi / 6) }
    canvas.assert_light(0.5, canvas.capture(world))
    local node = world:node { rotation = mote.rotation({ 1, 0, 0 }, math.pi / 3), scale = 3 }
    sun:attach(node)
    sun:set { intensity = 0.25, shadows = true, shadow_resolution = 64 }
    canvas.assert_light(0.25, canvas.capture(world))
    node:set_scale(0)
    canvas.assert_light(0, canvas.capture(world))
  end)

  it("is the same on a plain 8-bit surface, and compiles nothing", function()
    local world, target = lit("ball"), mote.target { width = canvas.SIDE, height = canvas.SIDE, format = "rgba8" }
    local compiles = world:stats().shader_compiles
    world:light({ kind = "spot", position = { 0, 50, 40 }, range = 99, intensity = 900 }):set { shadows = true }
    world:light { kind = "ambient", intensity = 0.2 }
    world:draw(mote.camera { position = { 0, 0, 100 }, height = canvas.SIDE }, target)
    assert.is_true(canvas.difference(canvas.capture(world), target:image()) <= 1)
    assert.equal(compiles, world:stats().shader_compiles)
  end)

  it("comes back from a snapshot, with its node and its changes", function()
    local world, sun = lit("ball", { kind = "directional", name = "sun", shadow_resolution = 64 })
    sun:set { intensity = 0.5, color = "#ff8040", shadows = true }
    world:light({ kind = "ambient" }):set_visible(false)
    world:light { kind = "ambient", ground_color = "#000080", intensity = 0.1 }
    local arm = world:node { name = "arm", position = { 10, 0, 0 } }
    world:light {
      kind = "spot",
      name = "lamp",
      node = arm,
      position = { 0, 0, 50 },
      direction = AHEAD,
      range = 90,
      intensity = 99,
    }
    local before = canvas.capture(world)
    world:restore(world:save())
    assert.equal(0, (canvas.difference(before, canvas.capture(world))))
    assert.are_not.equal(sun, world:find("sun"))
    world:find("arm"):set_position { 3, 0, 0 }
    assert.equal(3, world:find("lamp"):world_position().x)
  end)

  it("ends with the on_start that made it, and leaves its room to the next", function()
    local function scene(intensity)
      return Game.scene(([[on_start = function(scene)
        scene.world:prop { shape = "box", size = 8, color = "#ffffff" }
        for _ = 1, 16 do scene.world:light { kind = "directional", direction = { 0, 0, -1 }, intensity = %g } end
      end]]):format(intensity))
    end
    local game = Game.new()
    game:play("scene.lua", scene(1 / 64))
    canvas.assert_light(0.25, canvas.capture(game.world))
    game.folder:write("scene.lua", scene(1 / 32))
    game.world:reload()
    assert.same({}, game.world:errors())
    canvas.assert_light(0.5, canvas.capture(game.world))
  end)
end)

describe("a light refuses", function()
  it("options that make no sense, by name", function()
    for words, options in pairs {
      ["kind is missing"] = {},
      ['did you mean "spot"'] = { kind = "spt" },
      ["a point light takes no shadows"] = { kind = "point", shadows = true },
      ["an ambient light takes no direction"] = { kind = "ambient", direction = AHEAD },
      ["a spot light takes no ground_color"] = { kind = "spot", ground_color = "#000000" },
      ["direction must not be zero"] = { kind = "spot", direction = { 0, 0, 0 } },
      ["angle must be at most 1.5"] = { kind = "spot", angle = 30 },
      ["range must be at least"] = { kind = "point", range = 0 },
      ["intensity must be a number"] = { kind = "point", intensity = 0 / 0 },
    } do
      local world = test_worlds.world()
      assert.error_matches(function()
        world:light(options)
      end, words, 1, true)
    end
  end)

  it("to be a seventeenth, or a fifth with shadows", function()
    local world, last = test_worlds.world(), nil
    for index = 1, 16 do
      last = world:light { kind = "spot", shadows = index <= 4 }
    end
    assert.error_matches(function()
      world:light { kind = "ambient" }
    end, "at most 16 lights")
    assert.error_matches(function()
      last:set { shadows = true }
    end, "at most 4 lights may have shadows")
  end)

  it("the whole of a bad change, and every call once it is destroyed", function()
    local world, sky = lit("wall", { kind = "ambient", intensity = 0.5, name = "sky" })
    assert.error_matches(function()
      sky:set { intensity = 1, range = 2 }
    end, "takes no range")
    sky:set {}
    canvas.assert_light(0.5, canvas.capture(world))
    sky:destroy()
    assert.is_nil(world:find("sky"))
    for _, method in ipairs { "set", "set_position", "set_visible", "attach", "destroy" } do
      assert.error_matches(function()
        sky[method](sky)
      end, "this light has been destroyed")
    end
  end)
end)
