local assets = require("spec.support.assets")
local mote = require("mote")

-- A copy of the module that has made nothing yet, and leaves the real bridge alone.
local function fresh_constructors()
  local modules = {
    ["runtime.script.mods.sandbox.bridge"] = { handlers = {} },
    ["runtime.script.mods.sandbox.folder"] = {},
  }
  local function find(name)
    return modules[name] or assets.require(name)
  end
  local globals = setmetatable({ require = find }, { __index = _G })
  return assert(loadfile("runtime/script/mods/sandbox/constructors.lua", "t", globals))()
end

local function names_in(library)
  local names = {}
  for name, value in pairs(library) do
    names[name] = type(value) == "table" and names_in(value) or true
  end
  return names
end

-- Gives whether `f` finished before an error, such as Lua's when out of memory, struck at that instruction.
local function finishes_within(instructions, f)
  local thread = coroutine.create(f)
  debug.sethook(thread, error, "", instructions)
  return (coroutine.resume(thread, mote))
end

describe("the library that mods are given", function()
  it("is whole, wherever an error cut its first making short", function()
    local whole, instructions = names_in(fresh_constructors().library(mote)), 0
    repeat
      instructions = instructions + 1
      local constructors = fresh_constructors()
      local has_finished = finishes_within(instructions, constructors.library)
      assert.same(whole, names_in(constructors.library(mote)))
    until has_finished
    assert.is_true(instructions > 100)
  end)
end)
