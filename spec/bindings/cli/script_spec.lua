local Game = require("spec.support.game")
local program = require("spec.support.program")
local scratch = require("spec.support.scratch")

describe("mote script", function()
  local folder
  before_each(function()
    folder = scratch.folder()
  end)

  local function script(text, ...)
    folder:write("tools/main.lua", Game.script(text))
    return program.run(folder, { "script", "tools/main.lua", ... })
  end

  it("passes its arguments on unread", function()
    local result = script("print(arg[0], #arg, ...)", "--help", "two words")
    assert.same({ 0, "tools/main.lua\t2\t--help\ttwo words\n" }, { result.status, result.out })
  end)

  it("finds effects and modules beside the script", function()
    folder:write("tools/fire.lua", Game.emitter("rate = 10, lifetime = 9"))
    folder:write("tools/seconds.lua", "return 2")
    local result = script([[
      local world = mote.world()
      local fx = world:spawn("fire.lua")
      world:advance((require "seconds"))
      print(fx:emitter(1):count())]])
    assert.same({ 0, "20\n" }, { result.status, result.out })
  end)

  it("exits with 1 and the line of an error", function()
    assert.same({ status = 1, out = "", err = "tools/main.lua:2: oops\n" }, script("\nerror 'oops'"))
  end)

  it("exits with the script's own status", function()
    assert.equal(7, script("os.exit(7, true)").status)
  end)

  it("prints a hook's error and goes on, given no on_error", function()
    local result = script("mote.world():spawn(mote.effect {\non_start = function() error 'oops' end }); print 'on'")
    assert.same({ 0, "on\n" }, { result.status, result.out })
    assert.matches("tools/main.lua:2: oops\n", result.err, 1, true)
  end)
end)
