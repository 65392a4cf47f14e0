local Game = require("spec.support.game")
local driver = require("spec.support.driver")

local TWO = Game.effect('emitters = { { name = "good" },\n{ name = "bad" } }')

describe("a program that the driver refuses", function()
  local game

  before_each(function()
    game = Game.new()
  end)

  after_each(driver.restore)

  local function refusal()
    local ok, message = pcall(game.spawn, game, "fire.lua", TWO)
    assert.is_false(ok)
    return message
  end

  it("is blamed on its emitter, each time, and is not kept", function()
    driver.spoil(2, "float spoiled() { return undeclared_name; }")
    local first = refusal()
    assert.matches('fire.lua:2: emitter "bad": the driver refused .*undeclared_name', first)
    local objects = game.world:stats().gl_objects
    assert.equal(first, refusal())
    assert.equal(objects, game.world:stats().gl_objects)
    driver.restore()
    game:spawn("fire.lua", TWO)
  end)

  it("has its error told before any number of warnings", function()
    local lines = {}
    for index = 1, 100 do
      lines[index] = ("float unset_%d() { float x; return x; }"):format(index)
    end
    driver.spoil(2, table.concat(lines, "\n") .. "\nfloat spoiled() { return undeclared_name; }")
    assert.matches("undeclared_name", refusal():match("[^\n]*"))
  end)
end)
