local Game = require("spec.support.game")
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
