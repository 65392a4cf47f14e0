local Game = require("spec.support.game")
local Modded = require("spec.support.modded")
local canvas = require("spec.support.canvas")
local host = require("host_gl")
local hosting = require("spec.support.hosting")
local mote = require("mote")
local scratch = require("spec.support.scratch")
local surfaces = require("spec.support.surfaces")
local test_worlds = require("spec.support.test_worlds")

local linear, GL_NO_ERROR = canvas.linear, 0

-- As `canvas.texture`, in OpenGL.
local function upload(width, height, paint, format, name)
  local numbers = {}
  for index = 0, width * height - 1 do
    for _, byte in ipairs { paint(index % width, index // width) } do
      numbers[#numbers + 1] = byte / 255
    end
  end
  return host.texture(width, height, format or "rgba8", numbers, name)
end

local function plain(r, g, b, a)
  return function()
    return r, g or r, b or r, a or 255
  end
end

local function mottled(x, y)
  return x * 37 % 256, y * 53 % 256, (x + y) * 29 % 256, 255 - x * y * 7 % 200
end

local function show(name, fields, options)
  local emitter = canvas.square(test_worlds.with({ texture = "host:picture" }, fields))
  emitter.sprite = nil
  local world = test_worlds.world { on_error = function() end }
  world:set_texture("picture", name, options)
  world:spawn(mote.effect { emitters = { emitter } })
  world:update(0)
  return world
end

describe("a texture of the game's", function()
  before_each(function()
    hosting.open()
  end)
  after_each(hosting.close_all)

  for name, fields_for in pairs {
    ["a sprite"] = function(texture)
      return { texture = texture, size = 48 }
    end,
    ["a small sprite, which reads its mipmaps"] = function(texture)
      return { texture = texture, size = 5, blend = "add" }
    end,
    ["a cell of an atlas"] = function(texture)
      return { texture = texture, size = 48, atlas = { columns = 2, rows = 4 }, frame = 5 }
    end,
    ["a premultiplied sprite"] = function(texture)
      return { texture = texture, size = 48, blend = "premultiplied" }
    end,
    ["a mask"] = function(texture)
      return { sprite = "square", size = 48, mask = { texture = texture, scale = { 2, 1 } } }
    end,
    ["a normal map"] = function(texture)
      return { texture = canvas.texture(1, 1, plain(255)), size = 48, lit = true, normal_map = texture }
    end,
  } do
    it("looks as a file with the same bytes does, as " .. name, function()
      local function draw(texture, format)
        local world = test_worlds.world()
        world:set_texture("picture", format and upload(16, 16, mottled, format))
        local emitter = test_worlds.with({ bursts = { { count = 1 } } }, fields_for(texture))
        world:spawn(mote.effect { emitters = { emitter } })
        world:update(0)
        return canvas.capture(world)
      end
      local expected = draw(canvas.texture(16, 16, mottled))
      for _, format in ipairs { "rgba8", "srgb8" } do
        local most, _, lit = canvas.difference(expected, draw("host:picture", format))
        assert.is_true(lit >= 16)
        assert.near(0, most, 3)
      end
      assert.equal(GL_NO_ERROR, host.error())
    end)
  end

  it("is drawn in a host's framebuffer, whose state it leaves alone", function()
    local name = upload(4, 1, function(x)
      return 255 - 60 * x, 0, 0, 255
    end)
    for _, surface in ipairs(surfaces.ALL) do
      local world = surfaces.world(surface, { surfaces.square("trail", { texture = "host:fade", filter = "nearest" }) })
      world:set_texture("fade", name)
      surfaces.assert_quarters({ 1, linear(195), linear(135), linear(75) }, surface.draw(world))
    end
    local world = show(name, { filter = "nearest" })
    local expected = canvas.capture(world)
    host.dirty_state()
    local before = host.state()
    world:set_texture("picture", name)
    local image = canvas.capture(world)
    assert.same(before, host.state())
    host.relent()
    assert.equal(0, (canvas.difference(expected, image)))
  end)

  it("takes floats as linear light, which may be above white, unless it is told otherwise", function()
    local name = host.texture(1, 1, "rgba16f", { 4, 0.5, 0, 1 })
    canvas.assert_light({ 0.5, 0.0625, 0 }, canvas.capture(show(name, { intensity = 0.125 })))
    canvas.assert_light({ 1, linear(127.5), 0 }, canvas.capture(show(name, {}, { encoding = "srgb" })))
    canvas.assert_light(0.4, canvas.capture(show(upload(1, 1, plain(102)), {}, { encoding = "linear" })))
  end)

  it("may be upside down, or premultiplied", function()
    local name = upload(1, 2, function(_, y)
      return 51 + 51 * y, 0, 0, 102
    end)
    local image = canvas.capture(show(name, { filter = "nearest" }, { flip = true, premultiplied = true }))
    canvas.assert_pixel({ canvas.byte(0.4), 0, 0 }, image, 32, 28, 1)
    canvas.assert_pixel({ canvas.byte(0.4 * linear(127.5)), 0, 0 }, image, 32, 36, 1)
  end)

  it("follows what the game draws into it, and its size, unless it is not live", function()
    local name = upload(1, 1, plain(200))
    local live, still = show(name), show(name, {}, { live = false })
    canvas.assert_light(linear(200), canvas.capture(live))
    canvas.assert_light(linear(200), canvas.capture(still))
    local bytes = live:stats().gpu_bytes
    -- A sprite of 16 pixels shows the mean of this chequer only if its level of detail follows the size.
    upload(64, 64, function(x, y)
      return plain((x // 2 + y // 2) % 2 * 255)()
    end, "rgba8", name)
    if hosting.is_es() then live:set_texture("picture", name) end
    canvas.assert_light(0.5, canvas.capture(live), 1.5)
    assert.near(64 * 64 * 4 * 4 / 3, live:stats().gpu_bytes - bytes, 64)
    canvas.assert_light(linear(200), canvas.capture(still))
    still:set_texture("picture", name, { live = false })
    canvas.assert_light(0.5, canvas.capture(still), 1.5)
  end)

  it("counts against max_unused_bytes at the size that it was given after its effect had loaded", function()
    local game = Game.new { max_unused_bytes = 2 << 20 }
    local fx = game:spawn("screen.lua", Game.emitter('bursts = { { count = 1 } }, texture = "host:screen"'))
    game.world:set_texture("screen", host.texture(1024, 1024, "rgba8", {}))
    game.world:update(0)
    canvas.capture(game.world)
    local bytes = game.world:stats().gpu_bytes
    fx:destroy()
    game.world:update(0)
    assert.is_true(bytes - game.world:stats().gpu_bytes >= 4 * 1024 * 1024)
  end)

  it("is white until it is set, with an error at the effect's line, which setting it clears", function()
    local path = scratch.folder():write(
      "screen.lua",
      'local mote = require "mote"\nreturn mote.effect { emitters = { { bursts = { { count = 1 } }, size = 16,\n'
        .. 'texture = "host:screen" } } }'
    )
    local world = test_worlds.world { on_error = function() end }
    world:spawn(path)
    world:update(0)
    canvas.assert_light(1, canvas.capture(world))
    assert.equal(1, #world:errors())
    assert.matches('screen.lua:3: .*texture "host:screen" has not been set', tostring(world:errors()[1]))
    world:set_texture("screen", upload(1, 1, plain(90)))
    canvas.assert_light(linear(90), canvas.capture(world))
    assert.same({}, world:errors())
  end)

  it("keeps its last picture once it has been deleted, even if another takes its name", function()
    hosting.open { compatible = true }
    local name = upload(1, 1, plain(200))
    local world = show(name)
    canvas.capture(world)
    host.delete_texture(name)
    -- The compatibility profile lets a program choose a texture's name.
    upload(1, 1, plain(20), "rgba8", name)
    canvas.assert_light(linear(200), canvas.capture(world))
    assert.equal(1, #world:errors())
    assert.matches('texture "host:picture" has been deleted', world:errors()[1].message)
    assert.equal(GL_NO_ERROR, host.error())
  end)

  it("is reported once if it has been deleted, and the draw goes on", function()
    local name = upload(1, 1, plain(200))
    local world = show(name)
    host.delete_texture(name)
    canvas.assert_light(1, canvas.capture(world))
    canvas.capture(world)
    assert.equal(1, #world:errors())
    assert.matches('texture "host:picture" has been deleted', world:errors()[1].message)
  end)

  it("is refused unless it is a 2D texture of colours, and the one before stays", function()
    local world = show(upload(1, 1, plain(200)))
    for name, message in pairs {
      [987654] = "987654 is not a texture of this OpenGL context",
      [host.texture(1, 1, "array", {})] = "is not a GL_TEXTURE_2D",
      [host.texture(1, 1, "integers", {})] = "holds integers or depths",
      [host.texture(0, 0, "rgba8", {})] = "has no image",
    } do
      assert.error_matches(function()
        world:set_texture("picture", name)
      end, "set_texture: .*" .. message)
    end
    assert.error_matches(function()
      world:set_texture("fire.png", 1)
    end, "a name has only letters, digits")
    canvas.assert_light(linear(200), canvas.capture(world))
    assert.equal(GL_NO_ERROR, host.error())
  end)

  it("reports one that is too small for its atlas", function()
    local world = show(nil, { atlas = { columns = 4, rows = 4 } })
    world:set_texture("picture", upload(2, 2, plain(200)))
    canvas.assert_light(1, canvas.capture(world))
    assert.matches("is 2x2 pixels, too small for an atlas of 4x4 cells", world:errors()[1].message)
  end)

  it("stays through a restore and a variant", function()
    local world = test_worlds.world()
    world:set_texture("picture", upload(1, 1, plain(200)))
    local emitters = 'emitters = { { name = "a", bursts = { { count = 1 } }, size = 16, texture = "host:picture" } }'
    local path = scratch.folder():write("picture.lua", Modded.effect(emitters))
    world:spawn(path)
    world:update(0)
    world:restore(world:save())
    canvas.assert_light(linear(200), canvas.capture(world))
    world:instances()[1]:destroy()
    world:spawn(mote.variant(path, function(def)
      def.emitters[1].size = 20
    end))
    world:update(0)
    canvas.assert_light(linear(200), canvas.capture(world))
  end)

  it("may be used by a mod, which pays for its copy", function()
    local game = Modded.new()
    game.world:set_texture("flag", upload(1, 1, plain(200)))
    game:on_load(
      "flags",
      'mod.world:spawn(mote.effect { emitters = { { bursts = { { count = 1 } }, size = 16, texture = "host:flag" } } })'
    )
    game:load_all(test_worlds.with(Modded.AMPLE, { gpu_memory = 4e6 }))
    game.world:update(0)
    canvas.assert_light(linear(200), canvas.capture(game.world))
    game.world:set_texture("flag", host.texture(1024, 1024, "rgba8", {}))
    canvas.capture(game.world)
    test_worlds.run(game.world, 0.1, 30)
    assert.matches("GPU memory", game:entry("flags").error)
  end)
end)
