local Game = require("spec.support.game")
local canvas = require("spec.support.canvas")
local lfs = require("lfs")
local mote = require("mote")
local program = require("spec.support.program")
local scratch = require("spec.support.scratch")
local test_worlds = require("spec.support.test_worlds")

-- Red for its first second, then green for one, then blue.
local LIGHTS = Game.emitter(Game.SQUARE .. [[color_over_life = mote.gradient {
  { 0.009, "#ff0000" }, { 0.01, "#00ff00" }, { 0.019, "#00ff00" }, { 0.02, "#0000ff" } }]])
local COLORS = { { 255, 0, 0, 255 }, { 0, 255, 0, 255 }, { 0, 0, 255, 255 } }

describe("mote render", function()
  local folder
  before_each(function()
    folder = scratch.folder()
  end)

  local function render(text, flags)
    local words = { "render", "fire.lua", "--size", "48x32" }
    for word in flags:gmatch("%S+") do
      words[#words + 1] = word
    end
    folder:write("fire.lua", text)
    return program.run(folder, words)
  end

  local function written()
    local names = {}
    for name in lfs.dir(folder.root) do
      if name:find("%.png") then names[#names + 1] = name end
    end
    table.sort(names)
    return names
  end

  local function picture(name)
    return mote.image(folder:path(name or "fire.png"))
  end

  -- A red square of 8 pixels in the middle.
  local function scene_of_square(intensity, start, update)
    folder:write("dot.lua", Game.emitter(Game.SQUARE .. 'color = "#ff0000", blend = "add", intensity = ' .. intensity))
    return Game.scene(([[on_start = function(scene)
      scene.camera = mote.camera.pixels(scene.width, scene.height)
      scene.state.dot = scene.world:spawn("dot.lua", { position = { 24, 16 }, scale = 8 })
      %s
    end, on_update = function(scene) %s end]]):format(start or "", update or ""))
  end

  it("writes numbered frames, 1 / fps apart, and counts them", function()
    local result = render(LIGHTS, "--frames 3 --fps 1 --time 0.5 -o out.png")
    assert.equal(0, result.status)
    assert.matches("frame 1 of 3\rframe 2 of 3\rframe 3 of 3\n", result.err, 1, true)
    assert.same({ "out_0000.png", "out_0001.png", "out_0002.png" }, written())
    for index, name in ipairs(written()) do
      assert.same(COLORS[index], { picture(name):pixel(24, 16) })
    end
  end)

  it("writes a sheet that the fields it prints will play", function()
    local result = render(LIGHTS, "--frames 3 --fps 1 --time 0.5 --sheet --transparent")
    assert.same({ 0, { "fire.png" } }, { result.status, written() })
    assert.same({ 96, 64 }, { picture().width, picture().height })
    assert.same({ 0, 0, 0, 0 }, { picture():pixel(72, 48) })
    local world = test_worlds.world()
    world:spawn(folder:write("player.lua", Game.emitter(Game.SQUARE .. result.out)), { scale = 48 })
    world:advance(0.5)
    for frame = 0, 3 do
      assert.same(COLORS[frame % 3 + 1], { canvas.capture(world):pixel(32, 32) })
      world:advance(1)
    end
  end)

  it("holds the whole span in one camera", function()
    local runner = "bursts = { { count = 1 } }, lifetime = 100, sprite = 'square', size = 4, velocity = { 1, 0, 0 }"
    assert.equal(0, render(Game.emitter(runner), "--frames 3 --fps 0.1 --time 20").status)
    local centers = {}
    for index, name in ipairs(written()) do
      local left, _, width = table.unpack(canvas.bounds(picture(name)))
      assert.is_true(left > 0 and left + width < 48 and width >= 4, name)
      centers[index] = left + width / 2
    end
    assert.near(24, centers[2], 1)
    assert.near(centers[2] - centers[1], centers[3] - centers[2], 1)
    assert.is_true(centers[3] - centers[1] > 24)
  end)

  it("frames particles that only a hook emits", function()
    local text = Game.effect([[emitters = { { lifetime = 100, sprite = "square", size = 1, offset = { 0, 500, 0 } } },
      on_start = function(fx) fx:emitter(1):emit(1) end]])
    assert.equal(0, render(text, "--frames 2").status)
    assert.same({ 255, 255, 255, 255 }, { picture("fire_0001.png"):pixel(24, 16) })
  end)

  it("gives light alpha for either kind of blending", function()
    assert.equal(0, render(scene_of_square(0.2), "--transparent").status)
    canvas.assert_pixel({ 255, 0, 0, 51 }, picture(), 24, 16, 1)
    assert.same({ 0, 0, 0, 0 }, { picture():pixel(2, 2) })
    assert.equal(0, render(scene_of_square(0.2), "--transparent --blend-space srgb").status)
    canvas.assert_pixel({ 255, 0, 0, 124 }, picture(), 24, 16, 1)
  end)

  it("lets bright light glow, unless a scene or a flag says otherwise", function()
    assert.equal(0, render(scene_of_square(10), "").status)
    assert.is_true(picture():pixel(30, 16) > 50)

    assert.equal(0, render(scene_of_square(10, "scene.bloom = false"), "").status)
    assert.same({ 20, 12, 8, 8 }, canvas.bounds(picture()))
    canvas.assert_light({ 1, 0.5, 0.5 }, picture())

    local own = scene_of_square(10, "scene.bloom, scene.exposure, scene.tone_map = 1, 0.3, 'filmic'")
    assert.equal(0, render(own, "--bloom 0 --tone-map reinhard").status)
    canvas.assert_light({ 3 / 4, 0, 0 }, picture())
  end)

  it("refuses flags that cannot work, and writes nothing", function()
    for flags, message in pairs {
      ["--frames 0"] = "--frames needs a whole number, 1 or more",
      ["--frames 100001"] = "--frames is at most 100000",
      ["--frames 2 --fps 0"] = "--fps needs a number from 0.001 to 10000",
      ["--frames 100 --fps 0.001"] = "the last frame would be past 86400 seconds",
      ["--fps 10"] = "--fps needs --frames",
      ["--sheet"] = "--sheet needs --frames",
      ["--frames 2 --columns 2"] = "--columns needs --sheet",
      ["--frames 2 --sheet --columns 3"] = "--columns 3 is more than --frames 2",
      ["--frames 4 --sheet --size 9000x10"] = "the sheet would be 18000x20 pixels",
      ["--frames 5000 --sheet"] = "a sheet of 71x71 cells",
      ["--frames 2 -o out.gif"] = "the name must end in .png",
      ["--transparent --background #ffffff"] = "give --transparent or --background, not both",
      ["--bloom 2"] = "--bloom needs a number from 0 to 1",
      ["--tone-map aces"] = "--tone-map needs one of bleach, filmic, reinhard, none",
    } do
      local result = render(LIGHTS, flags)
      assert.matches(message, result.err, 1, true)
      assert.same({ 2, {} }, { result.status, written() })
    end
  end)

  it("leaves an earlier export whole when it fails part of the way", function()
    folder:write("fire_0000.png", "earlier")
    local result = render(
      scene_of_square(1, "", "if scene.state.dot:time() > 1.5 then scene.bloom = 'much' end"),
      "--frames 4 --fps 1"
    )
    assert.matches("frame 2 of 4", result.err, 1, true)
    assert.matches("the scene: bloom must be a number", result.err, 1, true)
    assert.same({ 1, { "fire_0000.png" }, "earlier" }, { result.status, written(), folder:read("fire_0000.png") })
  end)

  it("finds out that it cannot write before it draws", function()
    assert(lfs.mkdir(folder:path("fire_0001.png")))
    for flags, path in pairs { ["--frames 2"] = "fire_0001.png", ["--frames 2 --sheet -o no/sheet.png"] = "no/sheet.png" } do
      local result = render(LIGHTS, flags)
      assert.matches("^cannot write " .. path .. ": ", result.err)
      assert.same({ 1, { "fire_0001.png" } }, { result.status, written() })
    end
  end)
end)
