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

  it("goes by where stateless particles have flown to", function()
    local world = test_worlds.world()
    world:spawn(squares { color = "#0000ff", velocity = { 0, 0, 20 }, stateless = true }, { position = { 0, 0, -30 } })
    world:spawn(squares { color = "#ff0000" })
    world:advance(3)
    test_worlds.run(world, 0.05)
    assert_on_top(BLUE, world)
  end)

  it("goes by the particles that a node has left behind", function()
    local world = test_worlds.world()
    local fx = world:spawn(squares { color = "#0000ff" }, { position = { 0, 0, 10 } })
    world:spawn(squares { color = "#ff0000" })
    test_worlds.run(world, 0.05)
    fx:teleport { 0, 0, -50 }
    assert_on_top(BLUE, world)
  end)

  it("sorts two instances that overlap together, though a third overlaps only one of them", function()
    local function init(p, env)
      p.position.z = p.position.z + 4 * p.id - 2
      p.color = p.id == 0 and env.params.far or env.params.near
    end
    local clear = mote.color(0, 0, 0, 0)
    local emitter = canvas.square { bursts = { { count = 2 } }, sort = "depth", init = init }
    local world, effect =
      test_worlds.world(), mote.effect { params = { far = clear, near = clear }, emitters = { emitter } }
    world:spawn(effect, { position = { 0, 0, -6 } })
    world:spawn(effect, { position = { 0, 0, -3 }, params = { near = "#00ff00" } })
    world:spawn(effect, { params = { far = "#ff0000" } })
    assert_on_top(GREEN, world)
  end)

  it("holds still while the particles of steady effects come and go", function()
    local function cloud(color, rate)
      return { rate = rate, lifetime = 1, size = 40, sprite = "square", color = color, shape = mote.shape.sphere {} }
    end
    local clear = mote.color(0, 0, 0, 0)
    local layered = mote.effect {
      params = { under = clear, over = clear },
      emitters = { cloud(mote.param "under", 10), cloud(mote.param "over", 10) },
    }
    local twins, copies = test_worlds.world { seed = 1 }, test_worlds.world { seed = 1 }
    twins:spawn(mote.effect { emitters = { cloud("#00ff00", 30) } })
    twins:spawn(mote.effect { emitters = { cloud("#ff0000", 3) } })
    copies:spawn(layered, { position = { 0, 0, -1.4 }, params = { over = "#ff0000" } })
    copies:spawn(layered, { params = { under = "#00ff00" } })
    for _, world in ipairs { twins, copies } do
      test_worlds.run(world, 3, 10)
      test_worlds.run(world, 5, 10, function()
        canvas.assert_pixel(RED, canvas.capture(world), 32, 32)
      end)
    end
  end)
end)
