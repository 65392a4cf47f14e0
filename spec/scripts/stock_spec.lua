local mote = require("mote")
local stage = require("spec.support.stage")

local EFFECTS = { "campfire", "smoke", "sparks", "explosion", "snow", "rain", "magic", "fountain" }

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

describe("a stock effect", function()
  for _, name in ipairs(EFFECTS) do
    it(name .. " shows, drops nothing, and ends when it is stopped", function()
      local world = stage.world()
      local fx = world:spawn("scripts/effects/" .. name .. ".lua")
      stage.run(world, 0.5)
      assert.is_true(share_lit(world, mote.camera { position = { 0, 1.5, 5 }, target = { 0, 1, 0 } }) > 0.002)
      assert.is_false(fx:finished())
      fx:stop()
      world:advance(60)
      assert.is_true(fx:finished())
      assert.same({ {}, 0 }, { world:errors(), world:stats().dropped })
    end)
  end

  it("explosion ends by itself", function()
    local world = stage.world()
    world:spawn("scripts/effects/explosion.lua", { once = true })
    world:advance(10)
    assert.same({}, world:instances())
  end)
end)

describe("the ship scene", function()
  it("flies two engines side by side", function()
    local world = stage.world()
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

    stage.run(world, 0.5)
    local before = engines()
    stage.run(world, 1)
    local after = engines()
    assert.is_true(length(after[1] - before[1]) > 1)
    assert.is_true(length(after[1] - after[2]) < 1)
    assert.is_true(share_lit(world, scene.camera) > 0.01)
    assert.same({}, world:errors())
  end)
end)
