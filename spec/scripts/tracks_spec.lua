local mote = require("mote")
local test_worlds = require("spec.support.test_worlds")

describe("the tracks scene #slow", function()
  local world, scene, car

  before_each(function()
    world = test_worlds.world()
    scene = world:play("scripts/scenes/tracks.lua", { width = 160, height = 90 })
    world:find("ground"):set("specks", 1000)
    car = scene.state.car
  end)

  local function counts(emitter)
    local found = {}
    for _, fx in ipairs(world:instances()) do
      if fx.name == "wheel" then found[#found + 1] = fx:emitter(emitter):count() end
    end
    return found
  end

  -- Facing +X.
  local function take_over(x, z, speed)
    scene:send_key("space", true)
    car.position, car.velocity, car.heading = mote.vec3(x, 0, z), mote.vec3(speed, 0, 0), 0
    world:find("car"):teleport(car.position)
  end

  local function hold(key, seconds)
    scene:send_key(key, true)
    test_worlds.run(world, seconds, 30)
    scene:send_key(key, false)
  end

  local function from_above(x, z)
    local camera = mote.camera { position = { x, 20, z }, target = { x, 0, z }, up = { 0, 0, -1 }, height = 4 }
    local image = world:capture { width = 80, height = 80, camera = camera }
    return function(at_x, at_z)
      return (image:pixel(40 + (at_x - x) * 20 // 1, 40 + (at_z - z) * 20 // 1))
    end
  end

  it("drives itself round both loops, until a key is pressed", function()
    local least, most = 0, 0
    test_worlds.run(world, 9, 20, function()
      least, most = math.min(least, car.position.x), math.max(most, car.position.x)
    end)
    assert.is_true(least < -11 and most > 11)
    scene:send_key("space", true)
    test_worlds.run(world, 6, 10)
    assert.is_true(mote.math.length(car.velocity) < 0.3)
    assert.same({ {}, 0 }, { world:errors(), world:stats().dropped })
  end)

  it("leaves tracks and dust from each wheel, only while it skids", function()
    take_over(-10, 8, 0)
    hold("up", 1.2)
    assert.is_true(car.position.x > -5)
    assert.same({ { 0, 0, 0, 0 }, { 0, 0, 0, 0 } }, { counts("track"), counts("dust") })

    hold("down", 0.3)
    local laid = counts("track")
    assert.is_true(math.min(table.unpack(laid)) >= 10 and math.min(table.unpack(counts("dust"))) >= 3)
    hold("up", 0.5)
    assert.same(laid, counts("track"))
  end)

  it("breaks a track between two skids", function()
    take_over(-12, 8, 14)
    hold("down", 0.2)
    local first_end = car.position.x
    hold("up", 0.6)
    local second_start = car.position.x
    hold("down", 0.2)
    car.velocity = mote.vec3(0, 0, 0)
    test_worlds.run(world, 4, 10)

    local function darkening(x)
      local light = from_above(x, 8)
      return light(x, 8.82) / light(x, 8.4)
    end
    assert.is_true(darkening(first_end - 2) < 0.75)
    assert.near(1, darkening((first_end + second_start) / 2), 0.2)
  end)

  it("throws shadows from its headlights", function()
    take_over(-8, 8, 0)
    test_worlds.run(world, 0.1, 30)
    local open = from_above(0, 8)
    world:prop { shape = "box", size = { 0.2, 2, 1.4 }, position = { -2.5, 1, 8 } }
    local shaded = from_above(0, 8)
    assert.is_true(shaded(0, 8) < 0.5 * open(0, 8))
    assert.near(open(0, 9.9), shaded(0, 9.9), 3)
  end)
end)
