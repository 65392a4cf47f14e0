local canvas = require("spec.support.canvas")
local mote = require("mote")
local specialising = require("spec.support.specialising")
local test_worlds = require("spec.support.test_worlds")

local with = test_worlds.with

local WORLD, UI = { groups = { "world" } }, { groups = { "ui" } }

local function camera_at(x)
  return mote.camera { position = { x, 0, 100 }, target = { x, 0, 0 }, height = canvas.SIDE }
end

local function effect_of(emitter, fields)
  return mote.effect(with({ emitters = { emitter } }, fields))
end

local function new_target()
  return mote.target { width = canvas.SIDE, height = canvas.SIDE }
end

-- The world is seen at the origin, and the HUD 1,000 units to its right, over a cleared depth buffer.
local function play(world, frames, order, hud_options)
  local target = new_target()
  for _ = 1, frames do
    world:update(1 / 60)
    for name in (order or "world ui"):gmatch("%a+") do
      target:clear()
      world:draw(camera_at(name == "ui" and 1000 or 0), target, name == "ui" and (hud_options or UI) or WORLD)
    end
  end
  target:destroy()
end

describe("a draw of some groups", function()
  after_each(specialising.restore)

  for kind, fields in pairs { stored = {}, stateless = { stateless = true }, specialised = { blend = "add" } } do
    it(("shows only those, of one %s effect"):format(kind), function()
      if kind == "specialised" then specialising.always() end
      local world, square = test_worlds.world { splat_limit = 256 }, effect_of(canvas.square(fields))
      world:spawn(square, { position = { -20, 0, 0 } })
      world:spawn(square, { group = "ui" })
      world:spawn(square, { position = { 20, 0, 0 }, group = "map" })
      world:update(0)
      local function bounds(groups)
        return canvas.bounds(canvas.capture(world, { groups = groups }))
      end
      assert.same({ 4, 24, 16, 16 }, bounds { "world" })
      assert.same({ 24, 24, 16, 16 }, bounds { "ui" })
      assert.equal(1, world:stats().visible_instances)
      assert.same({ 24, 24, 36, 16 }, bounds { "map", "ui" })
      assert.same({ 4, 24, 56, 16 }, bounds(nil))
      assert.same({}, bounds {})
    end)
  end

  it("takes a range of layers, with both of its ends", function()
    local world = canvas.world {
      canvas.square { layer = -1, offset = { -20, 0, 0 } },
      canvas.square {},
      canvas.square { layer = 2, offset = { 20, 0, 0 } },
    }
    local function bounds(layers)
      return canvas.bounds(canvas.capture(world, { layers = layers }))
    end
    assert.same({ 4, 24, 36, 16 }, bounds { from = -1, to = 0 })
    assert.same({ 24, 24, 36, 16 }, bounds { 0, 2 })
    assert.same({ 44, 24, 16, 16 }, bounds { from = 0.5 })
    assert.same({ 4, 24, 16, 16 }, bounds { -math.huge, -1 })
    assert.same({}, bounds { 3, math.huge })
  end)

  it("has the props only with layer 0 of the world", function()
    local world = test_worlds.world()
    world:prop { shape = "box", size = 16 }
    assert.same({ 24, 24, 16, 16 }, canvas.bounds(canvas.capture(world, WORLD)))
    assert.same({}, canvas.bounds(canvas.capture(world, UI)))
    assert.same({}, canvas.bounds(canvas.capture(world, { layers = { from = 1 } })))
  end)

  it("refuses an unknown group and a backward range, and takes a group that is empty", function()
    local world = test_worlds.world()
    world:add_group("weather")
    canvas.capture(world, { groups = { "ui", "weather" } })
    assert.error_matches(function()
      world:draw(camera_at(0), new_target(), { groups = { "wether" } })
    end, 'draw: unknown group "wether" %(did you mean "weather"%?%)')
    assert.error_matches(function()
      canvas.capture(world, { layers = { 2, 1 } })
    end, "capture: layers run from 2 to 1")
    assert.error_matches(function()
      canvas.capture(world, { groups = "ui" })
    end, "groups must be a list")
  end)

  for _, order in ipairs { "world ui", "ui world" } do
    it(("neither sleeps nor culls the groups that it leaves out, in the order %s"):format(order), function()
      local world = test_worlds.world()
      local stream = effect_of({ rate = 60, lifetime = 9 }, { when_unseen = "sleep", max_distance = 200 })
      local fire, icon = world:spawn(stream), world:spawn(stream, { group = "ui", position = { 1000, 0, 0 } })
      local under_hud = world:spawn(stream, { position = { 1000, 0, 0 } })
      play(world, 30, order)
      assert.same({ 30, 30, 1 }, { fire:emitter(1):count(), icon:emitter(1):count(), under_hud:emitter(1):count() })
      play(world, 10, "ui")
      assert.equal(40, fire:emitter(1):count())
    end)

    it(("leaves the world's depth to its collider, in the order %s"):format(order), function()
      for _, hud in ipairs { { group = "ui" }, { layer = 5 } } do
        local world = test_worlds.world()
        world:prop { shape = "box", size = { 100, 100, 2 }, position = { 0, 0, -1 } }
        local ball = world:spawn(effect_of(canvas.square {
          size = 1,
          offset = { 0, 0, 1 },
          velocity = { 0, 0, -6 },
          colliders = { mote.collider.depth { bounce = 0 } },
        }))
        world:spawn(effect_of(canvas.square { depth_fade = 1, layer = hud.layer }), {
          group = hud.group,
          position = { 1000, 0, 0 },
        })
        play(world, 30, order, hud.layer and { layers = { from = 5 } })
        assert.near(0, ball:emitter(1):particles()[1].position.z, 0.1)
      end
    end)
  end

  it("keeps the copy of depth that another draw of the frame needs, and frees it once none does", function()
    local world, target = test_worlds.world(), new_target()
    world:prop { shape = "box" }
    world:spawn(effect_of(canvas.square {}), { group = "ui", position = { 1000, 0, 0 } })
    local smoke = world:spawn(effect_of(canvas.square { depth_fade = 1 }))
    play(world, 3, "ui world")
    local objects = world:stats().gl_objects
    world:update(0)
    world:draw(camera_at(1000), target, UI)
    assert.equal(objects, world:stats().gl_objects)
    world:draw(camera_at(0), target, WORLD)
    smoke:set_visible(false)
    play(world, 3, "ui world")
    assert.equal(objects - 2, world:stats().gl_objects)
  end)

  it("is lit and shadowed by its own groups alone", function()
    local function picture(group, emitter)
      local world = test_worlds.world()
      world:prop { shape = "box", size = { 100, 100, 2 }, position = { 0, 0, -1 }, color = "#ffffff" }
      world:light {
        name = "sun",
        kind = "directional",
        direction = { 1, 0, -1 },
        shadows = true,
        shadow_distance = 150,
        intensity = 0.3,
      }
      if group then world:spawn(effect_of(emitter), { group = group }) end
      test_worlds.run(world, 3 / 60)
      return canvas.capture(world, WORLD), world
    end
    local lamp = canvas.square { size = 0, offset = { 0, 0, 20 }, light = { intensity = 200, range = 40 } }
    local caster = canvas.square { offset = { -45, 0, 45 }, cast_shadows = true }
    for _, emitter in ipairs { lamp, caster } do
      assert.is_true(canvas.difference(picture(nil), (picture("world", emitter))) > 20)
      assert.equal(0, (canvas.difference(picture(nil), (picture("ui", emitter)))))
    end
    local _, shaded = picture("world", caster)
    shaded:spawn(effect_of(canvas.square { lit = true }), { group = "ui" })
    shaded:update(0)
    local lit = canvas.capture(shaded, UI)
    shaded:find("sun"):set { shadows = false }
    assert.equal(0, (canvas.difference(lit, canvas.capture(shaded, UI))))
    assert.is_true(lit:pixel(32, 32) > 0)

    local _, world = picture("ui", lamp)
    assert.same({ 1, 1, 0 }, { #world:particle_lights(), #world:particle_lights(UI), #world:particle_lights(WORLD) })

    local _, layered = picture("world", with(caster, { layer = 3 }))
    assert.equal(0, (canvas.difference(canvas.capture(layered), canvas.capture(layered, { layers = { to = 0 } }))))
  end)

  it("sees each change to a camera between two draws", function()
    local world, camera = canvas.world { canvas.square {} }, camera_at(0)
    local function bounds()
      return canvas.bounds(canvas.capture(world, { camera = camera }))
    end
    assert.same({ 24, 24, 16, 16 }, bounds())
    camera.position.x, camera.target.x = 10, 10
    assert.same({ 14, 24, 16, 16 }, bounds())
    camera.width = 2 * canvas.SIDE
    assert.same({ 23, 24, 8, 16 }, bounds())
    camera.width = nil
    assert.same({ 14, 24, 16, 16 }, bounds())
  end)

  it("adds its work to the stats of the frame, until a group is drawn again", function()
    local world, target, square = test_worlds.world(), new_target(), effect_of(canvas.square {})
    world:spawn(square)
    world:spawn(square, { group = "ui" })
    world:update(0)
    local draws = {}
    for index, options in ipairs { WORLD, UI, WORLD, UI, {} } do
      world:draw(camera_at(0), target, options)
      draws[index] = world:stats().draws
    end
    assert.same({ 1, 2, 1, 2, 1 }, draws)
  end)
end)
