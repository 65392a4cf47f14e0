local Game = require("spec.support.game")
local canvas = require("spec.support.canvas")
local mote = require("mote")
local program = require("spec.support.program")
local scratch = require("spec.support.scratch")

describe("mote render", function()
  local folder
  before_each(function()
    folder = scratch.folder()
  end)

  local function render(text, ...)
    folder:write("fire.lua", text)
    return program.run(folder, { "render", "fire.lua", "--size", "48x32", ... })
  end

  it("draws the moment that it is asked for, with no display", function()
    local colors = 'color_over_life = mote.gradient { { 0.02, "#ff0000" }, { 0.03, "#0000ff" } }'
    for time, expected in pairs { ["1"] = { 255, 0, 0, 255 }, ["4"] = { 0, 0, 255, 255 } } do
      assert.equal(0, render(Game.emitter(Game.SQUARE .. colors), "-o", "out.png", "--time", time).status)
      local image = mote.image(folder:path("out.png"))
      assert.same({ 48, 32 }, { image.width, image.height })
      assert.same(expected, { image:pixel(24, 16) })
    end
  end)

  it("frames nested effects, whether they wait or a hook spawns them at an event", function()
    folder:write("red.lua", Game.emitter(Game.SQUARE .. 'color = "#ff0000"'))
    local shot =
      'emitters = { { bursts = { { count = 1 } }, lifetime = 1, size = 0, velocity = { 40, 0, 0 }, on_death = { event = "hit" } } }'
    local hook = 'on_event = function(fx, _, e) fx:spawn("hit", { position = e.position, space = "world" }) end'
    for _, body in ipairs {
      'effects = { { effect = "red.lua", position = { 40, 0, 0 }, delay = 5 } }',
      ('effects = { { effect = "red.lua", name = "hit", active = false, scale = 9 } }, %s, %s'):format(shot, hook),
    } do
      assert.equal(0, render(Game.effect(body), "--time", "6").status)
      local image, reds = mote.image(folder:path("fire.png")), 0
      for x = 0, 47 do
        reds = reds + (image:pixel(x, 16) > 128 and 1 or 0)
      end
      assert.is_true(reds >= 3, body)
    end
  end)

  it("frames a mesh whose size follows a param from outside it", function()
    local shell =
      'bursts = { { count = 1 } }, lifetime = 9, mesh = mote.mesh.sphere {}, scale = 8, lit = false, size = mote.param "r"'
    assert.equal(0, render(Game.effect("params = { r = 3 }, emitters = { { " .. shell .. " } }")).status)
    local image = mote.image(folder:path("fire.png"))
    assert.same(
      { 255, 255, 0, 0 },
      { image:pixel(24, 16), image:pixel(24, 6), image:pixel(24, 0), (image:pixel(4, 16)) }
    )
  end)

  it("gives one picture for one seed", function()
    local function picture(seed)
      assert.equal(
        0,
        render(Game.emitter("rate = 50, shape = mote.shape.sphere {}, size = 0.3"), "--seed", seed).status
      )
      return folder:read("fire.png")
    end
    local first = picture("1")
    assert.is_true(first == picture("1"))
    assert.is_false(first == picture("2"))
  end)

  it("finds particles that `look` puts far from where they were born", function()
    local text = Game.effect([[params = { far = 300 }, emitters = { {
      bursts = { { count = 40 } }, lifetime = 100, size = 20, sprite = "square", stateless = true,
      look = function(p, env) p.position = mote.vec3(env.params.far + math.random(), -5000, 0) end } }]])
    assert.equal(0, render(text).status)
    local image, first = mote.image(folder:path("fire.png")), folder:read("fire.png")
    assert.same({ 255, 255, 255, 255 }, { image:pixel(24, 16) })
    assert.same({ 0, 0, 0, 255 }, { image:pixel(2, 16) })
    assert.equal(0, render(text).status)
    assert.is_true(first == folder:read("fire.png"))
  end)

  it("frames the start of a long fall, where the whole of it would be specks", function()
    for _, plane in ipairs { 'plane = "xy",', "" } do
      local text =
        Game.emitter(plane .. [[rate = 20, lifetime = 10, speed = 80, spread = 0.5, size = 20, sprite = "square",
        forces = { mote.force.gravity { 0, -300 } }]])
      assert.equal(0, render(text, "--size", "128x128").status)
      local image, light = mote.image(folder:path("fire.png")), 0
      for at = 0, 128 * 128 - 1 do
        light = light + image:pixel(at % 128, at // 128) / 255
      end
      -- After a second they lie within 60 by 90 units, which is 16 pixels of a view of the first 2,000.
      assert.is_true(light > 100, light)
    end
  end)

  it("looks for late children where their parents are, and not at their emitter", function()
    local text = Game.effect([[emitters = {
      { bursts = { { count = 40 } }, offset = { 0, 500, 0 }, lifetime = 3, sprite = "square", size = 1,
        on_death = { emit = "late" } },
      { name = "late", lifetime = 100, sprite = "square", size = 1, color = "#00ff00" } }]])
    assert.equal(0, render(text, "--time", "4").status)
    assert.same({ 0, 255, 0, 255 }, { mote.image(folder:path("fire.png")):pixel(24, 16) })
  end)

  it("shows the props that an effect makes, and does not follow its particles through their floor", function()
    local text = Game.effect([[
      emitters = { { rate = 60, lifetime = 4, offset = { 0, 2, 0 }, forces = { mote.force.gravity { 0, -10, 0 } },
                     size = 0.5, sprite = "square", color = "#00ff00" } },
      on_start = function(fx)
        fx.world:prop { shape = "plane", size = 1000, color = "#0000ff" }
        fx.world:prop { shape = "sphere", radius = 0.5, position = { 2, 0.5, 0 }, color = "#ff0000" }
      end]])
    assert.equal(0, render(text).status)
    local red, green, blue = 0, 0, 0
    for _, _, r, g, b in canvas.pixels(mote.image(folder:path("fire.png"))) do
      red, green, blue = red + math.min(r, 1), green + math.min(g, 1), blue + math.min(b, 1)
    end
    -- At 8 pixels to the metre or more, the ball covers 50 and the stream 64. The whole fall is 80 m.
    assert.is_true(red > 50 and green > 64 and blue > 48 * 32 / 2, ("%d %d %d"):format(red, green, blue))
  end)

  it("looks through a scene's camera", function()
    folder:write("dot.lua", Game.emitter(Game.SQUARE .. 'color = "#00ff00"'))
    local scene = Game.scene([[on_start = function(scene)
      scene.camera = mote.camera.pixels(scene.width, scene.height)
      scene.world:spawn("dot.lua", { position = { 8, 4 }, scale = 6 })
    end]])
    assert.equal(0, render(scene).status)
    local image = mote.image(folder:path("fire.png"))
    assert.same({ 0, 255, 0, 255 }, { image:pixel(8, 4) })
    assert.same({ 0, 0, 0, 255 }, { image:pixel(24, 16) })
  end)

  it("exits with 1 and writes nothing for a broken effect", function()
    local result = render(Game.emitter("\nrate = -1"))
    assert.equal(1, result.status)
    assert.matches("fire.lua:2: ", result.err, 1, true)
    assert.is_nil(io.open(folder:path("fire.png")))
  end)

  it("exits with 1 when a hook fails, and prints why", function()
    local result = render(Game.effect("\non_update = function() error 'oops' end"))
    assert.equal(1, result.status)
    assert.matches("fire.lua:2: oops\n", result.err, 1, true)
  end)

  it("exits with 1 when it cannot write", function()
    local result = render(Game.effect(""), "-o", "no/folder.png")
    assert.equal(1, result.status)
    assert.matches("cannot write no/folder.png", result.err, 1, true)
  end)
end)
