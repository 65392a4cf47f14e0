local mote = require("mote")
local test_worlds = require("spec.support.test_worlds")

local distance, vec3 = mote.math.distance, mote.vec3

local function spawn(world, name, options)
  return world:spawn("scripts/effects/" .. name .. ".lua", options)
end

-- The colour of a patch that is 5 cm wide, seen along a direction.
local function color_at(world, point, direction)
  local camera = mote.camera { position = vec3(point) - vec3(direction) * 4, target = point, height = 0.05 }
  return world:capture({ width = 3, height = 3, camera = camera }):pixel(1, 1)
end

local function hits_of(fx)
  local hits = {}
  fx:on("hit", function(e)
    hits[#hits + 1] = e
  end)
  return hits
end

describe("the fireball #slow", function()
  local EAST, LEVEL = { 1, 0, 0 }, { velocity = { 10, 0, 0 }, gravity = { 0, 0, 0 } }

  local function walled_world()
    local world = test_worlds.world()
    world:prop { shape = "box", position = { 5.5, 2, 0 }, size = { 1, 8, 10 }, color = "#c0c0c0" }
    world:add_collider(mote.collider.box { position = { 5.5, 2, 0 }, size = { 1, 8, 10 }, bounce = 0.5 })
    world:light { kind = "ambient", intensity = 0.5 }
    return world
  end

  it("bursts once on a wall, lights it, and leaves a mark there that clears", function()
    local world, struck, beside = walled_world(), { 5, 1.3, 0.3 }, { 5, 1.3, 3 }
    local clean = color_at(world, struck, EAST)
    local hits = hits_of(spawn(world, "fireball", { params = LEVEL, once = true }))
    test_worlds.run(world, 1.05)
    assert.equal(1, #hits)
    assert.near(0, distance(hits[1].position, vec3(5, 1.3, 0)), 0.01)
    local lights = world:particle_lights()
    assert.near(0, distance(lights[1].position, vec3(4.2, 1.3, 0)), 0.02)
    assert.is_true(color_at(world, beside, EAST) > clean + 5)
    world:advance(2.6)
    assert.is_true(color_at(world, struck, EAST) < clean / 2)
    assert.equal(clean, (color_at(world, beside, EAST)))
    world:advance(4)
    assert.equal(clean, (color_at(world, struck, EAST)))
    assert.same({ 1, {}, {} }, { #hits, world:instances(), world:errors() })
  end)

  it("lands on its caster's floor, the way that it is aimed", function()
    local world, west = test_worlds.world(), mote.rotation({ 0, 1, 0 }, math.pi)
    local params = { velocity = { 10, 0, 0 }, gravity = { 0, -10.4, 0 } } -- It falls 1.3 m in half a second.
    local hits = hits_of(spawn(world, "fireball", { position = { 0, 7, 0 }, rotation = west, params = params }))
    test_worlds.run(world, 1.2)
    assert.near(0, distance(hits[1].position, vec3(-5.5, 7, 0)), 0.02)
  end)

  it("bursts in the air when its fuse runs out", function()
    local world = test_worlds.world()
    local fx = spawn(world, "fireball", { params = test_worlds.with(LEVEL, { fuse = 0.3 }) })
    local hits = hits_of(fx)
    test_worlds.run(world, 1)
    assert.equal(1, #hits)
    assert.near(0, distance(fx:effect("impact"):position(), vec3(3.5, 1.3, 0)), 0.2)
  end)

  it("has a variant that leaves crystals and frost", function()
    local world = walled_world()
    local fx = spawn(world, "iceball", { params = LEVEL })
    test_worlds.run(world, 1.2)
    assert.is_true(fx:effect("impact"):emitter("crystals"):count() > 10)
    world:advance(2.6)
    local red, _, blue = color_at(world, { 5, 1.3, 0.3 }, EAST)
    assert.is_true(blue > red + 30)
  end)
end)

describe("the shield #slow", function()
  it("ripples outwards from where it is hit, on a node that is turned", function()
    local world, centre = test_worlds.world(), vec3(20, 3, 0)
    local params = { radius = 2, color = "#0000ff", hit_color = "#ff0000" }
    local fx = spawn(world, "shield", { position = centre, rotation = mote.rotation({ 0, 0, 1 }, 2), params = params })
    -- The mean distance of its red from the hit, in metres across the picture.
    local function spread()
      local camera = mote.camera { position = centre + vec3(0, 0, 9), target = centre, height = 4 }
      local image, total, weighted = world:capture { width = 64, height = 64, camera = camera }, 0, 0
      for index = 0, 64 * 64 - 1 do
        local x, y = index % 64, index // 64
        local red = image:pixel(x, y)
        total, weighted = total + red, weighted + red * math.sqrt((x - 63.5) ^ 2 + (y - 31.5) ^ 2) / 16
      end
      return total > 0 and weighted / total or nil
    end

    test_worlds.run(world, 0.7)
    assert.is_nil(spread())
    fx:emitter("hits"):emit(1, { position = centre + vec3(5, 0, 0) })
    test_worlds.run(world, 0.1)
    assert.near(0, distance(fx:emitter("hits"):particles()[1].position, centre + vec3(2, 0, 0)), 1e-3)
    local early = spread()
    test_worlds.run(world, 0.35)
    assert.is_true(early < 0.8 and spread() > early + 0.4)
    test_worlds.run(world, 0.5)
    assert.is_nil(spread())
  end)
end)

describe("the beam #slow", function()
  it("runs between its two nodes as they move, and no farther", function()
    local world, north = test_worlds.world(), { 0, 0, -1 }
    local muzzle, enemy = world:node { position = { 0, 0, 0 } }, world:node { position = { 3, 0, 0 } }
    spawn(world, "beam", { node = muzzle, nodes = { target = enemy }, params = { sparks = 0 } })
    test_worlds.run(world, 0.3)
    for _, ends in ipairs { { vec3(-4, 1, 0), vec3(6, 5, 0) }, { vec3(2, -9, 1), vec3(-7, -3, -1) } } do
      muzzle:set_position(ends[1])
      enemy:set_position(ends[2])
      world:update(1 / 60)
      for along, is_lit in pairs { [-0.2] = false, [0.02] = true, [0.5] = true, [0.98] = true, [1.2] = false } do
        local _, _, blue = color_at(world, mote.math.mix(ends[1], ends[2], along), north)
        assert.equal(is_lit and 255 or 0, blue, along)
      end
    end
  end)
end)

describe("a spell that plays once #slow", function()
  for name, seconds in pairs { heal = 3, shockwave = 2.5 } do
    it(name .. " ends by itself", function()
      local world = test_worlds.world()
      spawn(world, name, { once = true })
      test_worlds.run(world, seconds, 20)
      assert.same({ {}, {} }, { world:instances(), world:errors() })
    end)
  end
end)
