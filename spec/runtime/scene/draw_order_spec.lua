local canvas = require("spec.support.canvas")
local mote = require("mote")
local test_worlds = require("spec.support.test_worlds")

local RED, GREEN, BLUE = { 255, 0, 0 }, { 0, 255, 0 }, { 0, 0, 255 }

local function squares(...)
  local emitters = {}
  for index, fields in ipairs { ... } do
    emitters[index] = canvas.square(fields)
  end
  return mote.effect { emitters = emitters }
end

-- The middle shows this colour from the first frame, and still once the GPU's bounds have come back.
local function assert_on_top(color, world)
  for _ = 1, 5 do
    world:update(1 / 60)
    canvas.assert_pixel(color, canvas.capture(world), 32, 32)
  end
end

describe("the order of drawing", function()
  it("has an instance's emitters in their order, whatever their depths", function()
    local world = test_worlds.world()
    world:spawn(squares({ color = "#ff0000", offset = { 0, 0, 5 } }, { color = "#00ff00" }))
    assert_on_top(GREEN, world)
  end)

  it("covers a far instance's last emitter with a near instance's first", function()
    local world = test_worlds.world()
    local bonfire = squares({ color = "#ff0000", offset = { 40, 0, 0 } }, { color = "#00ff00" })
    world:spawn(bonfire, { position = { -40, 0, 50 } })
    world:spawn(bonfire, { position = { 0, 0, -50 } })
    assert_on_top(RED, world)
  end)

  it("is not changed by an instance that is out of view", function()
    local world, red = test_worlds.world(), squares { color = "#ff0000" }
    world:spawn(red, { position = { 0, 0, -100 } })
    world:spawn(squares { color = "#00ff00" }, { position = { 0, 0, -50 } })
    world:spawn(red, { position = { 900, 0, 50 } })
    assert_on_top(GREEN, world)
  end)

  it("goes by where the particles are, and not their node", function()
    local world = test_worlds.world()
    world:spawn(squares { color = "#0000ff", offset = { 0, 0, 80 } }, { position = { 0, 0, -60 } })
    world:spawn(squares { color = "#ff0000" })
    assert_on_top(BLUE, world)
  end)

  it("puts `layer` first", function()
    local world = test_worlds.world()
    world:spawn(squares { color = "#0000ff", layer = 1 }, { position = { 0, 0, -50 } })
    world:spawn(squares { color = "#ff0000" })
    assert_on_top(BLUE, world)
  end)

  it("shows the nearest of random instances that are apart in depth", function()
    local effects = { squares { color = "#ff0000" }, squares { color = "#00ff00" }, squares { color = "#0000ff" } }
    math.randomseed(3)
    for _ = 1, 8 do
      local world, nearest, on_top = test_worlds.world(), -math.huge, nil
      for index = 1, 20 do
        local kind, z, is_in_view = math.random(3), -40 * math.random(20) - index, index == 1 or math.random(3) > 1
        world:spawn(effects[kind], { position = { is_in_view and 0 or 500, 0, z } })
        if is_in_view and z > nearest then
          nearest, on_top = z, ({ RED, GREEN, BLUE })[kind]
        end
      end
      assert_on_top(on_top, world)
    end
  end)
end)
