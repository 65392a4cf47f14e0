local mote = require("mote")
local test_worlds = require("spec.support.test_worlds")

describe("the coins #slow", function()
  local function spawn(options)
    local world, landed = test_worlds.world(), {}
    world:on("coin", function(e)
      landed[#landed + 1] = e
    end)
    return world, world:spawn("scripts/effects/coins.lua", options), landed
  end

  for _, hertz in ipairs { 24, 60, 144 } do
    it(("all fly to the counter, add up there, and end, at %d Hz"):format(hertz), function()
      local counter = mote.vec3(-7, 12, 0)
      local world, fx, landed = spawn { position = { 3, 1, 0 }, params = { count = 10, value = 3, counter = counter } }
      local last_seen = {}
      test_worlds.run(world, 2, hertz, function()
        for _, p in ipairs(fx:emitter("coins"):particles()) do
          last_seen[p.id] = p
        end
      end)
      assert.same({ 10, 30 }, { #landed, fx:get("total") })
      for _, e in ipairs(landed) do
        local p = last_seen[e.id]
        assert.near(0, mote.math.distance(e.position, counter), 1e-3)
        -- It did not jump there.
        assert.is_true(mote.math.distance(p.position, counter) < 1.5 * mote.math.length(p.velocity) / hertz)
      end
      world:advance(2)
      assert.same({ true, {} }, { fx:finished(), world:errors() })
    end)
  end

  it("take a value from each emit, and find a counter that moves, in pixels", function()
    local world, fx, landed = spawn { scale = 100, params = { count = 0, total = 1000, y_down = 1, counter_time = 0 } }
    fx:emitter("coins"):emit(20, { position = { 100, 500, 0 }, attributes = { value = 1 } })
    fx:emitter("coins"):emit(2, { position = { 700, 500, 0 }, attributes = { value = 50 } })
    test_worlds.run(world, 0.3)
    local height = 0
    for _, p in ipairs(fx:emitter("coins"):particles()) do
      height = height + (500 - p.position.y) / 22
    end
    assert.is_true(height > 10)
    fx:set("counter", { 40, 30, 0 })
    test_worlds.run(world, 1.7)
    assert.same({ 22, 1120 }, { #landed, fx:get("total") })
    for _, e in ipairs(landed) do
      assert.near(0, mote.math.distance(e.position, { 40, 30, 0 }), 0.01)
    end
  end)
end)

describe("a damage number #slow", function()
  local GLYPHS, CELL, SPACING = "0123456789+-", 96, 0.55
  local font = mote.image("scripts/effects/textures/digits.png")

  -- The glyph of the font whose face is most like the middle of a cell of the picture.
  local function glyph_at(picture, left)
    local best, fewest = nil, math.huge
    for cell = 0, #GLYPHS - 1 do
      local misses = 0
      for y = 0, CELL - 1, 2 do
        for x = 28, CELL - 28, 2 do
          local _, painted = font:pixel(cell % 4 * CELL + x, cell // 4 * CELL + y)
          local _, shown = picture:pixel((left + x) // 1, y)
          if (painted > 140) ~= (shown > 140) then misses = misses + 1 end
        end
      end
      if misses < fewest then
        best, fewest = GLYPHS:sub(cell + 1, cell + 1), misses
      end
    end
    return fewest < 150 and best or "?"
  end

  -- Reads the picture around a number, once the digits have settled at their size.
  local function read(world, number, size, length)
    local centre = number.position
    local camera = mote.camera { position = centre + mote.vec3(0, 0, 500), target = centre, height = size }
    local picture, text = world:capture { width = 6 * CELL, height = CELL, camera = camera }, ""
    for place = 0, length - 1 do
      text = text .. glyph_at(picture, (2.5 + (place - (length - 1) / 2) * SPACING) * CELL)
    end
    return text
  end

  it("shows the amount that it is spawned with, at any scale, and ends", function()
    local world = test_worlds.world()
    local fx = world:spawn("scripts/effects/damage.lua", { scale = 100, params = { amount = 4096 }, once = true })
    test_worlds.run(world, 0.7, 30)
    assert.equal("4096", read(world, fx:emitter("hits"):particles()[1], 60, 4))
    world:advance(2)
    assert.same({ {}, {} }, { world:instances(), world:errors() })
  end)

  it("shows what each emit of one update gives it", function()
    local world, glyphs = test_worlds.world(), 0
    local fx = world:spawn("scripts/effects/damage.lua")
    local cases = {
      { "hits", 0, "0" },
      { "hits", 10, "10" },
      { "hits", 99.7, "99" },
      { "hits", -305, "-305" },
      { "hits", 1e12, "9999999" },
      { "criticals", 1234567, "1234567" },
      { "heals", 8000001, "+8000001" },
    }
    fx:stop()
    for index, case in ipairs(cases) do
      local options = { position = { 0, 5 * index, 0 }, size = 1, color = "#ffffff", attributes = { amount = case[2] } }
      fx:emitter(case[1]):emit(1, options)
    end
    test_worlds.run(world, 0.7, 30)
    local seen = {}
    for _, case in ipairs(cases) do
      local emitter, _, text = table.unpack(case)
      seen[emitter], glyphs = (seen[emitter] or 0) + 1, glyphs + #text
      assert.equal(text, read(world, fx:emitter(emitter):particles()[seen[emitter]], 1, #text))
    end
    assert.same({ glyphs, {} }, { fx:emitter("digits"):count(), world:errors() })
  end)
end)

describe("the burning scene #slow", function()
  it("gives embers where the figure burns, as it walks, until nothing is left", function()
    local world = test_worlds.world()
    local scene = world:play("scripts/scenes/burning.lua")
    local function newborn()
      local count, sum = 0, mote.vec3(0, 0, 0)
      for _, p in ipairs(scene.state.fire:emitter("embers"):particles()) do
        if p.age < 0.1 then
          assert.near(scene.state.walker:world_position().x, p.position.x, 0.75)
          count, sum = count + 1, sum + p.position
        end
      end
      return count, sum / math.max(count, 1)
    end

    test_worlds.run(world, 1, 20)
    local early, chest = newborn()
    test_worlds.run(world, 3.2, 20)
    local late, shins = newborn()
    test_worlds.run(world, 2.3, 20)
    assert.is_true(early > 50 and late > 20)
    assert.near(1.3, chest.y, 0.25)
    assert.near(0.3, shins.y, 0.25)
    assert.near(3.2, shins.x - chest.x, 0.4)
    assert.same({ 0, {}, 0 }, { newborn(), world:errors(), world:stats().dropped })
  end)
end)
