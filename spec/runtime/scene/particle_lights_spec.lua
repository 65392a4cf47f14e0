local canvas = require("spec.support.canvas")
local mote = require("mote")
local scratch = require("spec.support.scratch")
local specialising = require("spec.support.specialising")
local test_worlds = require("spec.support.test_worlds")

local with = test_worlds.with

-- It is not drawn, and stands 20 m in front of the picture's middle. What faces it there gets LAMP_LIGHT.
local LAMP = {
  bursts = { { count = 1 } },
  lifetime = 4,
  size = 0,
  offset = { 0.5, -0.5, 20 },
  light = { intensity = 200, range = 40 },
}
local LAMP_LIGHT = 200 / 20 ^ 2 * (1 - 0.5 ^ 4) ^ 2

-- A white wall through the origin, in the dark.
local function room(emitters, options)
  local world, fx = canvas.world(emitters, nil, options)
  world:light { kind = "ambient", intensity = 0 }
  local wall = world:prop { shape = "box", size = { 100, 100, 2 }, position = { 0, 0, -1 }, color = "#ffffff" }
  return world, fx, wall
end

local function listed(world)
  test_worlds.run(world, 3 / 60)
  return world:particle_lights()
end

describe("a particle's light", function()
  after_each(specialising.restore)

  it("falls on a prop in the frame of its birth, with its colour, alpha and intensity over life", function()
    canvas.assert_light(LAMP_LIGHT, canvas.capture((room { LAMP })))
    local world = room {
      with(LAMP, {
        color = "#ff8000",
        intensity = 4,
        color_over_life = mote.gradient { "#ffffff", "#ffffff00" },
        intensity_over_life = mote.curve { 1, 0 },
      }),
    }
    world:advance(2)
    canvas.assert_light({ LAMP_LIGHT, LAMP_LIGHT * canvas.linear(128), 0 }, canvas.capture(world))
    world:advance(2)
    canvas.assert_light(0, canvas.capture(world))
  end)

  it("comes from a stateless particle that is itself drawn, beside a light with shadows", function()
    local world = room { canvas.square(with(LAMP, { stateless = true, size = 2, pivot = { -5, 0 } })) }
    world:light { kind = "directional", color = "#000000", shadows = true, shadow_resolution = 64 }
    local image = canvas.capture(world)
    canvas.assert_light(LAMP_LIGHT, image)
    canvas.assert_pixel(255, image, 42, 32)
  end)

  it("falls on lit sprites, specks, meshes and strips, and not on others", function()
    local cube = require("lfs").currentdir() .. "/spec/fixtures/meshes/cube.obj"
    for _, case in ipairs {
      { LAMP_LIGHT, canvas.square { lit = true, align = "fixed" } },
      { LAMP_LIGHT, canvas.square { lit = true, blend = "add" } },
      { LAMP_LIGHT, { bursts = { { count = 1 } }, mesh = cube, size = 8, offset = { 0, 0, -4 } } },
      {
        LAMP_LIGHT,
        canvas.square { lit = true, offset = { -10, 0, 0 }, velocity = { 80, 0, 0 }, trail = { head = false } },
      },
      { 1, canvas.square {} },
    } do
      local world = canvas.world { LAMP, case[2] }
      world:light { kind = "ambient", intensity = 0 }
      test_worlds.run(world, 0.25)
      canvas.assert_light(case[1], canvas.capture(world))
    end
  end)

  it("follows its node and its `look`, far from the origin, and goes out with a hidden instance", function()
    local function bring_nearer(p)
      p.position = p.position - mote.vec3(0, 0, 5)
    end
    local lamp = with(LAMP, { space = "local", offset = { 0.5, -0.5, 25 }, look = bring_nearer })
    local world, fx, wall = room { lamp }
    local camera = mote.camera { position = { 2e6, 0, 100 }, target = { 2e6, 0, 0 }, height = 64 }
    fx:set_position { 2e6, 0, 0 }
    wall:set_position { 2e6, 0, -1 }
    canvas.assert_light(LAMP_LIGHT, canvas.capture(world, { camera = camera }))
    assert.same({ 2e6 + 0.5, -0.5, 20 }, { table.unpack(listed(world)[1].position) })
    fx:set_visible(false)
    canvas.assert_light(0, canvas.capture(world, { camera = camera }))
  end)

  for _, kind in ipairs { "shared", "specialised", "stateless" } do
    it(("comes from the brightest of each instance, and the oldest of equals, in %s kernels"):format(kind), function()
      if kind == "specialised" then specialising.always() end
      local world = test_worlds.world()
      local effect = mote.effect {
        emitters = {
          {
            bursts = { { count = 500 } },
            stateless = kind == "stateless",
            light = { most = 5 },
            look = function(p)
              p.position = p.position + mote.vec3(p.id, 0, 0)
              p.color.a = p.id == 450 and 1 or p.id % 200 == 130 and 0.5 or p.id % 70 == 69 and 0.25 or 0.125
            end,
          },
        },
      }
      world:spawn(effect)
      world:spawn(effect, { position = { 1000, 0, 0 } })
      local places, intensities = {}, {}
      for index, light in ipairs(listed(world)) do
        places[index], intensities[index] = light.position.x, math.floor(light.intensity * 8 + 0.5)
      end
      assert.same({ 450, 1450, 130, 330, 1130, 1330, 69, 139, 1069, 1139 }, places)
      assert.same({ 8, 8, 4, 4, 4, 4, 2, 2, 2, 2 }, intensities)
    end)
  end

  it("is one of 32 in a draw, where those that reach nothing in view do not count", function()
    local world = room {}
    local function spawn(count, intensity, position)
      local effect = mote.effect { emitters = { with(LAMP, { intensity = intensity }) } }
      for _ = 1, count do
        world:spawn(effect, { position = position })
      end
    end
    spawn(20, 1 / 64)
    spawn(40, 100, { 500, 0, 0 })
    spawn(20, 1 / 32)
    assert.equal(80, #listed(world))
    canvas.assert_light((20 / 32 + 12 / 64) * LAMP_LIGHT, canvas.capture(world))
  end)

  it("is listed two updates late, as a point light that would give the same", function()
    local world, _, fx = test_worlds.spawn(with(LAMP, { color = "#804000", velocity = { 1, 0, 0 }, lifetime = 0.25 }))
    local counts = {}
    for update = 1, 5 do
      world:update(0.1)
      counts[update] = #world:particle_lights()
      if update == 4 then
        local light = world:particle_lights()[1]
        assert.near(0.5 + 0.2, light.position.x, 1e-5)
        assert.near(200 * canvas.linear(128), light.intensity, 0.01)
        assert.near(canvas.byte(canvas.linear(64) / canvas.linear(128)) / 255, light.color.g, 1e-4)
        assert.equal(40, light.range)
        world:light(with(light, { kind = "point" }))
      end
    end
    assert.same({ 0, 0, 1, 1, 0 }, counts)
    fx:destroy()
    assert.same({}, listed(world))
  end)

  it("goes out while the editor mutes its emitter", function()
    local world, fx = room { LAMP }
    fx._core:emitter_set_muted(fx._handle, 0, true)
    canvas.assert_light(0, canvas.capture(world))
  end)

  it("is none where code makes it NaN", function()
    local function spoil(p)
      p.color.r = (p.age - p.age) / (p.age - p.age)
    end
    local world = room { with(LAMP, { look = spoil }), LAMP }
    assert.equal(1, #listed(world))
    canvas.assert_light(LAMP_LIGHT, canvas.capture(world))
  end)

  it("comes and goes with a reload, is in a snapshot, and costs no dispatch once it has gone", function()
    local folder, world, fx = scratch.folder(), room {}
    fx:destroy()
    local function write(field)
      local form = [[return require("mote").effect { emitters = {
        { bursts = { { count = 1 } }, lifetime = 99, size = 0, offset = { 0.5, -0.5, 20 }, %s } } }]]
      return folder:write("lamp.lua", form:format(field))
    end
    local function dispatches()
      listed(world)
      canvas.capture(world)
      return world:stats().dispatches
    end
    world:spawn(write "")
    local without = dispatches()
    world:reload(write "light = { intensity = 200, range = 40 }")
    assert.equal(without + (test_worlds.has_compute(world) and 7 or 22), dispatches())
    local restored = test_worlds.world()
    restored:restore(world:save())
    canvas.assert_light(LAMP_LIGHT, canvas.capture(restored))
    world:reload(write "light = false")
    assert.equal(without, dispatches())
    canvas.assert_light(0, canvas.capture(world))
  end)

  it("is refused past 32 for an instance", function()
    local _, failure = pcall(mote.effect, { emitters = { { light = { most = 33 } } } })
    assert.matches("particle_lights_spec.lua:%d+: .*most must be at most 32", tostring(failure))
  end)
end)
