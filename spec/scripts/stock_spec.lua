local mote = require("mote")
local test_worlds = require("spec.support.test_worlds")

local EFFECTS = {
  "campfire",
  "smoke",
  "sparks",
  "explosion",
  "snow",
  "rain",
  "magic",
  "fountain",
  "tornado",
  "fireworks",
  "lightning",
  "portal",
  "fireball",
  "iceball",
  "shield",
  "beam",
  "heal",
  "shockwave",
}

local function share_lit(world, camera)
  local image, lit = world:capture { width = 160, height = 120, camera = camera }, 0
  for y = 0, image.height - 1 do
    for x = 0, image.width - 1 do
      local r, g, b = image:pixel(x, y)
      if r + g + b > 30 then lit = lit + 1 end
    end
  end
  return lit / (image.width * image.height)
end

describe("a stock effect #slow", function()
  for _, name in ipairs(EFFECTS) do
    it(name .. " shows, drops nothing, and ends when it is stopped", function()
      local world = test_worlds.world()
      local fx = world:spawn("scripts/effects/" .. name .. ".lua")
      test_worlds.run(world, 0.5)
      assert.is_true(share_lit(world, mote.camera { position = { 0, 1.5, 5 }, target = { 0, 1, 0 } }) > 0.002)
      assert.is_false(fx:finished())
      fx:stop()
      world:advance(60)
      assert.is_true(fx:finished())
      assert.same({ {}, 0 }, { world:errors(), world:stats().dropped })
    end)
  end

  it("snow stays around a node that moves, in a gale", function()
    local world = test_worlds.world()
    local fx = world:spawn("scripts/effects/snow.lua", { params = { amount = 0.1, wind = { 15, 0, 0 } } })
    test_worlds.run(world, 0.1)
    fx:set_position { 0, 0, 40 }
    test_worlds.run(world, 0.1)
    local flakes = fx:emitter("powder"):particles()
    assert.is_true(#flakes > 400)
    for _, p in ipairs(flakes) do
      assert.near(0, p.position.x, 6.001)
      assert.near(40, p.position.z, 6.001)
    end
  end)

  it("tornado turns about its node, and widens as it rises", function()
    local world = test_worlds.world()
    local fx = world:spawn("scripts/effects/tornado.lua", { position = { 30, 0, 0 } })
    test_worlds.run(world, 0.1)
    local widest_low, narrowest_high = 0, math.huge
    local turning, puffs = 0, fx:emitter("funnel"):particles()
    for _, p in ipairs(puffs) do
      local x, y, z = p.position.x - 30, p.position.y, p.position.z
      local away = math.sqrt(x * x + z * z)
      if y < 2 then widest_low = math.max(widest_low, away) end
      if y > 9 then narrowest_high = math.min(narrowest_high, away) end
      turning = turning + (z * p.velocity.x - x * p.velocity.z) / away ^ 2 / #puffs
    end
    assert.is_true(widest_low > 0 and widest_low < narrowest_high and narrowest_high < 5)
    assert.near(4, turning, 0.6)
  end)

  it("rain splashes on the ground and on a world's roof, around a node that moves", function()
    local world = test_worlds.world()
    world:add_collider(mote.collider.box { position = { 3, 2, 40 }, size = { 4, 0.2, 20 }, kill = true })
    local fx = world:spawn("scripts/effects/rain.lua", { params = { amount = 0.2 } })
    test_worlds.run(world, 0.1, 30)
    fx:set_position { 0, 0, 40 }
    test_worlds.run(world, 0.6, 30)
    local splashes, on_roof = fx:emitter("splashes"):particles(), 0
    for _, p in ipairs(splashes) do
      assert.near(40, p.position.z, 6.001)
      if p.position.y > 0.01 then
        assert.near(2.1, p.position.y, 0.11)
        on_roof = on_roof + 1
      end
    end
    assert.near(1 / 3, on_roof / #splashes, 0.15)
    assert.is_true(fx:emitter("droplets"):count() > #splashes / 2)
  end)

  it("fireworks burst in their rocket's colour, and then crackle", function()
    local world = test_worlds.world()
    local fx = world:spawn("scripts/effects/fireworks.lua", { params = { rate = 0, stars = 50 }, seed = 1 })
    local function hue_at(position)
      local camera = mote.camera { position = position + mote.vec3(0, 0, 30), target = position, height = 0.5 }
      local r, g, b = world:capture({ width = 8, height = 8, camera = camera }):pixel(4, 0)
      return { r > g, g > b, b > r }
    end
    test_worlds.run(world, 1, 30)
    local rocket = hue_at(fx:emitter("rockets"):particles()[1].position)
    test_worlds.run(world, 1.3, 30)
    local stars = fx:emitter("stars"):particles()
    assert.same({ 0, 50 }, { fx:emitter("rockets"):count(), #stars })
    assert.is_true(stars[1].position.y > 5)
    assert.same(rocket, hue_at(stars[1].position))
    local crackles = 0
    test_worlds.run(world, 2, 10, function()
      crackles = crackles + fx:emitter("crackle"):count()
    end)
    assert.is_true(crackles > 100)
    assert.equal(0, world:stats().dropped)
  end)

  it("explosion ends by itself", function()
    local world = test_worlds.world()
    world:spawn("scripts/effects/explosion.lua", { once = true })
    world:advance(10)
    assert.same({}, world:instances())
  end)
end)

describe("the ship scene #slow", function()
  it("flies two engines side by side", function()
    local world = test_worlds.world()
    local scene = world:play("scripts/scenes/ship.lua")
    local function engines()
      local places = {}
      for _, fx in ipairs(world:instances()) do
        if fx.name and fx.name:find("engine") then places[#places + 1] = fx:position() end
      end
      assert.equal(2, #places)
      return places
    end
    local function length(v)
      return math.sqrt(v.x ^ 2 + v.y ^ 2 + v.z ^ 2)
    end

    test_worlds.run(world, 0.5)
    local before = engines()
    test_worlds.run(world, 1)
    local after = engines()
    assert.is_true(length(after[1] - before[1]) > 1)
    assert.is_true(length(after[1] - after[2]) < 1)
    assert.is_true(share_lit(world, scene.camera) > 0.01)
    assert.same({}, world:errors())
  end)
end)
