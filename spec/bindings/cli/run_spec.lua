local Display = require("spec.support.display")
local Game = require("spec.support.game")
local program = require("spec.support.program")
local scratch = require("spec.support.scratch")

-- Its particles are all born in its first instant. A save moves that burst out of reach, so that whatever is seen
-- afterwards must be those same particles. They pulse, so that the picture shows whether time goes on.
local function effect(color, burst_time)
  return Game.emitter(([[
    bursts = { { time = %d, count = 40 } }, lifetime = 1000, shape = mote.shape.sphere {}, sprite = "square",
    size = 0.2, size_over_life = mote.wave { offset = 1, amplitude = 0.5, frequency = 500 }, color = "%s"
  ]]):format(burst_time, color))
end

-- How much of the screen is the particles' two colours, and the dark red paper of an error.
local function survey(display)
  local seen = { blue = 0, green = 0, paper = 0 }
  display:scan(function(_, _, r, g, b)
    if b > 240 and r + g < 16 then seen.blue = seen.blue + 1 end
    if g > 240 and r + b < 16 then seen.green = seen.green + 1 end
    if r > 120 and g < 50 and b < 50 then seen.paper = seen.paper + 1 end
  end)
  return seen
end

describe("mote run #window", function()
  local folder, display
  before_each(function()
    folder, display = scratch.folder(), nil
    folder:write("fire.lua", effect("#0000ff", 0))
  end)

  local function open_display()
    if not Display.is_installed() then pending("Xvfb is not installed") end
    display = Display.open(320, 240)
    finally(function()
      display:close()
    end)
  end

  local function wait_for(what, wanted)
    return Display.wait_for(what, function()
      local seen = survey(display)
      return wanted(seen) and seen
    end)
  end

  it("says so when there is no display", function()
    local result = program.run(folder, { "run", "fire.lua", "--frames", "1" })
    assert.equal(1, result.status)
    assert.matches("there is no display", result.err, 1, true)
  end)

  it("quits after --frames, having played that many", function()
    open_display()
    folder:write("scene.lua", Game.scene("on_update = function(scene) print(scene.width, scene.height) end"))
    local result =
      program.run(folder, { "run", "scene.lua", "--frames", "3", "--size", "200x100" }, display:variables())
    assert.same({ 0, ("200\t100\n"):rep(3) }, { result.status, result.out })
  end)

  it("blends sRGB values for an effect that asks for that", function()
    open_display()
    local half_blue = "{ " .. Game.SQUARE .. 'color = "#0000ff80" }'
    folder:write(
      "flat.lua",
      ('return require("mote").effect { blend_space = "srgb", emitters = { %s } }'):format(half_blue)
    )
    display:run(folder, "flat.lua")
    Display.wait_for("a blue of 128", function()
      local seen = 0
      display:scan(function(_, _, r, g, b)
        if math.abs(b - 128) <= 1 and r + g == 0 then seen = seen + 1 end
      end)
      return seen > 100
    end)
  end)

  it("lets bright light glow, in a window of any size", function()
    open_display()
    folder:write("dot.lua", Game.emitter(Game.SQUARE .. 'color = "#0000ff", blend = "add", intensity = 200'))
    folder:write(
      "scene.lua",
      Game.scene([[on_start = function(scene)
      scene.camera, scene.tone_map = mote.camera.pixels(scene.width, scene.height), false
      scene.world:spawn("dot.lua", { position = { 160, 140 }, scale = 10 })
    end]])
    )
    local result = program.run(folder, { "run", "scene.lua", "--frames", "2", "--size", "1x1" }, display:variables())
    assert.equal(0, result.status)
    display:run(folder, "scene.lua")
    -- The square itself is 25 of the pixels that are surveyed.
    wait_for("the glow", function(seen)
      return seen.blue > 100 and seen.paper == 0
    end)
    assert.equal(0, display:stop())
  end)

  it("recolours the living on a save, and plays on under the message of a broken one", function()
    open_display()
    display:run(folder, "fire.lua")
    wait_for("blue particles", function(seen)
      return seen.blue > 100 and seen.paper == 0
    end)

    folder:write("fire.lua", effect("#00ff00", 9000))
    wait_for("the same particles in green", function(seen)
      return seen.green > 100 and seen.blue == 0
    end)

    folder:write("fire.lua", "\nreturn return")
    local broken = wait_for("the message", function(seen)
      return seen.paper > 200 and seen.green > 100
    end)
    wait_for("the particles to pulse under it", function(seen)
      return seen.paper > 200 and seen.green > 100 and math.abs(seen.green - broken.green) > 100
    end)
    assert.matches("fire.lua:2: unexpected symbol", folder:read("run.log"), 1, true)

    folder:write("fire.lua", effect("#0000ff", 9000))
    wait_for("the mend", function(seen)
      return seen.blue > 100 and seen.green == 0 and seen.paper == 0
    end)
    assert.equal(0, display:stop())
  end)
end)
