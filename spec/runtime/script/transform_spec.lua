local mote = require("mote")
local test_worlds = require("spec.support.test_worlds")

local types = debug.getregistry()["mote.require"]("runtime.effect.schema.types")

local function movables(world)
  return {
    node = world:node(),
    instance = world:spawn(mote.effect { emitters = { {} } }),
    prop = world:prop { shape = "box" },
    light = world:light { kind = "point" },
  }
end

local function assert_refused(f, pattern)
  assert.matches(pattern, (select(2, pcall(f))))
end

describe("setting a transform", function()
  it("makes no garbage", function()
    local list, vector, rotation = { 1, 2, 3 }, mote.vec3(4, 5, 6), mote.rotation({ 0, 1, 0 }, 1)
    finally(function()
      collectgarbage("restart")
    end)
    for noun, object in pairs(movables(test_worlds.world())) do
      collectgarbage("stop")
      local before
      for round = 0, 1000 do
        if round == 1 then before = collectgarbage("count") end
        object:set_position(list)
        object:teleport(vector)
        object:set_rotation(rotation)
        object:set_scale(2)
      end
      local after = collectgarbage("count")
      assert.equal(before, after, noun)
    end
  end)

  it("names the object when it has been destroyed, or when the colon is missing", function()
    for noun, object in pairs(movables(test_worlds.world())) do
      assert_refused(function()
        object.set_position { 1, 2, 3 }
      end, ("transform_spec.lua:%%d+: call set_position with a colon, as in %s:set_position"):format(noun))
      object:destroy()
      assert_refused(function()
        object:teleport { 1, 2, 3 }
      end, ("transform_spec.lua:%%d+: this %s has been destroyed"):format(noun))
    end
  end)

  it("takes and refuses what an effect's vectors and rotations do, in the same words", function()
    math.randomseed(math.tointeger(tonumber(os.getenv("MOTE_SEED"))) or 1)
    local ODD = { 0, 1e9, -1e9, 2e9, -2e9, 2e15, -2e15, math.huge, 0 / 0, "1", false, {} }
    local KEYS = { { 1, 2, 3, 4, 5 }, { "x", "y", "z", "w", "name" }, { 1, 2, "x", 0, 1.5 }, { "x", "y", 2, "w", 3 } }
    local function component()
      return math.random(8) > 1 and math.random(-4, 4) / 2 or ODD[math.random(#ODD)]
    end
    local function random_value()
      if math.random(10) == 1 then return component() end
      local keys, value = KEYS[math.random(math.random(#KEYS))], {}
      for index = 1, math.random(0, 5) do
        if math.random(15) > 1 then value[keys[index]] = component() end
      end
      return value
    end
    local expected = {
      position = types.vector { min = -1e9, max = 1e9 },
      scale = types.vector { min = -1e9, max = 1e9, spreads = true, is_scale = true },
      rotation = types.rotation {},
    }
    local world, taken = test_worlds.world(), 0
    for _ = 1, 2000 do
      local value = random_value()
      for part, type in pairs(expected) do
        local node, method = world:node(), "set_" .. part
        local should_take, checked = pcall(types.argument, method, "the " .. part, type, value)
        local took, message = pcall(node[method], node, value)
        assert.equal(should_take, took, message)
        if took then
          local moved = world:node { parent = node, position = { 1, 2, 3 } }
          local made = world:node { parent = world:node { [part] = checked }, position = { 1, 2, 3 } }
          assert.near(0, mote.math.distance(made:world_position(), moved:world_position()), 1e-6)
          taken = taken + 1
        else
          assert.equal(checked:match(": (.*)"), message:match(": (.*)"))
        end
      end
    end
    assert.is_true(taken > 500 and taken < 5000)
  end)
end)
