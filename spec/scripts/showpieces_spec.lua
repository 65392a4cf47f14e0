local mote = require("mote")
local test_worlds = require("spec.support.test_worlds")

local function spawn(name, options)
  local world = test_worlds.world()
  return world, world:spawn("scripts/effects/" .. name .. ".lua", options)
end

describe("the slash #slow", function()
  it("sweeps an arc about its node, and ends by itself", function()
    local world = test_worlds.world()
    local shoulder = mote.vec3(5, 1.4, 0)
    local fx = world:spawn("scripts/effects/slash.lua", { node = world:node { position = shoulder }, once = true })
    test_worlds.run(world, 0.25)
    local points, swept = fx:emitter("edge"):particles(), 0
    for index = 2, #points do
      assert.near(1.45, mote.math.distance(points[index].position, shoulder), 0.02)
      swept = swept + mote.math.distance(points[index].position, points[index - 1].position) / 1.45
    end
    assert.near(4.6, swept, 0.15)
    assert.is_true(fx:emitter("sparks"):count() > 100)
    world:advance(2)
    assert.same({ {}, {} }, { world:instances(), world:errors() })
  end)
end)

describe("the lightning #slow", function()
  -- The brightest column in each row from 8 m down to 2 m, or false where the bolt does not cross it.
  local function path(world)
    local camera = mote.camera { position = { 20, 5, 20 }, target = { 20, 5, 0 }, height = 6 }
    local image, columns = world:capture { width = 120, height = 120, camera = camera }, {}
    for y = 0, 119 do
      local column, brightest = false, 200
      for x = 0, 119 do
        local _, _, blue = image:pixel(x, y)
        if blue > brightest then
          column, brightest = x, blue
        end
      end
      columns[y + 1] = column
    end
    return columns
  end

  local function rows_crossed(columns)
    local count = 0
    for _, column in ipairs(columns) do
      if column then count = count + 1 end
    end
    return count
  end

  it("comes down unbroken, goes dark, and strikes again by another path", function()
    local world, fx = spawn("lightning", { position = { 20, 0, 0 }, params = { period = 1 } })
    world:advance(0.05)
    local first = path(world)
    world:advance(0.85)
    assert.same({ 0, 1 }, { rows_crossed(path(world)), fx:emitter("scorch"):count() })
    world:advance(0.15)
    local second = path(world)
    assert.same({ 120, 120 }, { rows_crossed(first), rows_crossed(second) })
    assert.are_not.same(first, second)
  end)
end)

describe("the portal #slow", function()
  it("draws its streams round and in, in the plane of its node", function()
    local centre = mote.vec3(10, 1.4, 0)
    local world, fx = spawn("portal", { position = { 10, 0, 0 }, rotation = mote.rotation({ 0, 1, 0 }, math.pi / 2) })
    test_worlds.run(world, 0.1)
    local old = 0
    for _, p in ipairs(fx:emitter("streams"):particles()) do
      assert.near(10, p.position.x, 0.001)
      if p.age > 1.5 then
        old = old + 1
        assert.is_true(mote.math.distance(p.position, centre) < 0.6)
        assert.is_true(mote.math.cross(p.position - centre, p.velocity).x > 0)
      end
    end
    assert.is_true(old > 20)
  end)
end)

describe("the debris #slow", function()
  it("bounces, lies still on the ground under its node, and ends by itself", function()
    local world, fx = spawn("debris", { position = { 0, 3, 0 }, params = { amount = 0.5 }, once = true, seed = 1 })
    local fell, bounced = false, false
    world:update(0.1)
    test_worlds.run(world, 4.4, 10, function()
      local rising = fx:emitter("rocks"):particles()[1].velocity.y
      fell, bounced = fell or rising < 0, bounced or fell and rising > 0
    end)
    assert.is_true(bounced)
    local rocks = fx:emitter("rocks"):particles()
    assert.equal(11, #rocks)
    for _, p in ipairs(rocks) do
      assert.near(3.13, p.position.y, 0.005)
      assert.equal(0, mote.math.length(p.velocity))
    end
    assert.equal(0, world:stats().dropped)
    world:advance(5)
    assert.same({ {}, {} }, { world:instances(), world:errors() })
  end)
end)
