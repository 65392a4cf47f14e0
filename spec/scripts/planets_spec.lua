local mote = require("mote")
local program = require("spec.support.program")
local scratch = require("spec.support.scratch")
local test_worlds = require("spec.support.test_worlds")
local system = dofile("scripts/scenes/planets/system.lua")

local SIDE = 96
local SUN = system.to_sun * system.sun_distance

describe("the planets scene #slow", function()
  local world, scene

  before_each(function()
    world = test_worlds.world()
    scene = world:play("scripts/scenes/planets.lua", { width = SIDE, height = SIDE })
    scene.state.ring:set("count", 60000)
    world:update(1 / 60)
  end)

  local function show_only(...)
    for _, fx in ipairs(world:instances()) do
      fx:set_visible(false)
    end
    for _, fx in ipairs { ... } do
      fx:set_visible(true)
    end
  end

  local function capture(view, exposure)
    view.far = 5000
    return world:capture { width = SIDE, height = SIDE, camera = mote.camera(view), exposure = exposure }
  end

  local function mean(image, measure)
    local total = 0
    for index = 0, SIDE * SIDE - 1 do
      total = total + measure(image:pixel(index % SIDE, index // SIDE))
    end
    return total / SIDE ^ 2
  end

  local function red(r)
    return r
  end

  it("sizes its sun by the key of its class, from red to blue", function()
    show_only(scene.state.sun)
    local sizes, last_blueness = { m = 0.5, k = 0.7, g = 0.8, f = 1, a = 4, b = 6, o = 10 }, -math.huge
    for key in ("mkgfabo"):gmatch(".") do
      scene:send_key(key, true)
      world:update(1 / 60)
      -- The disc is 32 m across at size 1, so in this view it is always 48 pixels.
      local image = capture({ position = { 0, 0, 0 }, target = SUN, height = 64 * sizes[key] }, 0.1)
      local function light(x)
        local r, g, b = image:pixel(x, 40)
        return r + g + b
      end
      assert.is_true(light(48 + 20) - light(48 + 25) > 2 * (light(48 + 25) - light(48 + 30)), key)
      local r, _, b = image:pixel(48, 40)
      assert.is_true(b / r > last_blueness, key)
      assert.equal(sizes[key] > 1, b > r)
      last_blueness = b / r
    end
  end)

  it("loses its flare behind the planet", function()
    local aside = mote.math.normalize(mote.math.cross(system.to_sun, { 0, 1, 0 }))
    local function sunlight_from(metres_aside)
      local eye = -system.to_sun * 60 + aside * metres_aside
      local view = { position = eye, target = eye + system.to_sun }
      show_only(scene.state.planet)
      local without = mean(capture(view), red)
      show_only(scene.state.planet, scene.state.sun)
      return mean(capture(view), red) - without
    end
    -- The sun's centre is on the planet's limb from 10.8 m aside.
    local clear, half, hidden = sunlight_from(16), sunlight_from(10.8), sunlight_from(0)
    assert.is_true(clear > 3 and half < 0.85 * clear and half > 0.2 * clear)
    assert.equal(0, hidden)
  end)

  local function ring_from_above(place, height)
    show_only(scene.state.ring)
    return capture { position = place + mote.vec3(0, 50, 0), target = place, up = { 0, 0, -1 }, height = height }
  end

  it("darkens the ring behind the planet, and nowhere else", function()
    local sunward = mote.math.normalize(mote.vec3(system.to_sun.x, 0, system.to_sun.z)) * 17
    local function light_at(turn)
      return mean(ring_from_above(mote.rotation({ 0, 1, 0 }, turn) * sunward, 2), red)
    end
    -- At this radius the shadow reaches asin(10 / 17), which is 0.63, to each side.
    local day = light_at(0)
    for _, side in ipairs { -1, 1 } do
      assert.is_true(light_at(math.pi + side * 0.45) < 0.25 * day)
      assert.near(day, light_at(math.pi + side * 0.8), 0.25 * day)
    end
  end)

  it("bands the ring by radius, and breaks it into grains up close", function()
    local function warmth(r, _, b)
      return r - b
    end
    local function is_black(r)
      return r == 0 and 1 or 0
    end
    assert.is_true(mean(ring_from_above(mote.vec3(-16, 0, 0), 1), warmth) > 5)
    assert.is_true(mean(ring_from_above(mote.vec3(-23.5, 0, 0), 1), warmth) < 0)
    assert.is_true(mean(ring_from_above(mote.vec3(-16, 0, 0), 1), is_black) > 0.7)
    assert.is_true(ring_from_above(mote.vec3(-16, 0, 0), 50):pixel(48, 48) > 60)
  end)

  it("flies forwards by key, and stops short of the planet", function()
    scene.camera.position, scene.camera.target = mote.vec3(0, 30, 30), mote.vec3(0, 0, 0)
    scene:send_key("up", true)
    test_worlds.run(world, 4, 20)
    assert.near(11, mote.math.length(scene.camera.position), 0.01)
    assert.same({}, world:errors())
  end)
end)

describe("the ring benchmark #slow", function()
  it("says that it is skipped away from the repository's root", function()
    local result = program.run(scratch.folder(), { "bench", "ring" })
    assert.equal(0, result.status)
    assert.matches("ring is skipped", result.err, 1, true)
  end)
end)
