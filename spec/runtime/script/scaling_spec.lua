local mote = require("mote")
local test_worlds = require("spec.support.test_worlds")

-- Work is counted in Lua's instructions and in the memory that it takes, which no busy machine changes.
local function work_of(f, count)
  local world, instructions = test_worlds.world(), 0
  collectgarbage("stop")
  local before = collectgarbage("count")
  debug.sethook(function()
    instructions = instructions + 100
  end, "", 100)
  f(world, count)
  debug.sethook()
  local memory = collectgarbage("count") - before
  collectgarbage("restart")
  return instructions, memory
end

local function assert_linear(f)
  local few_instructions, little_memory = work_of(f, 256)
  local instructions, memory = work_of(f, 2560)
  assert.is_true(instructions < 12 * few_instructions, "instructions")
  assert.is_true(memory < 12 * little_memory, "memory")
end

describe("ten times as many cost at most twelve times as much:", function()
  it("listeners of one name", function()
    assert_linear(function(world, count)
      local listeners = {}
      for index = 1, count do
        listeners[index] = world:on("hit", print)
      end
      for _, listener in ipairs(listeners) do
        listener:cancel()
      end
    end)
  end)

  it("objects of one name, which are found oldest first", function()
    local effect = mote.effect {}
    assert_linear(function(world, count)
      local made = {}
      for index = 1, count do
        made[index] = index <= count / 2 and world:spawn(effect, { name = "same" }) or world:node { name = "same" }
      end
      for _, each in ipairs(made) do
        assert(world:find("same") == each)
        each:destroy()
      end
    end)
  end)
end)
