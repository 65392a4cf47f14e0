local Game = require("spec.support.game")
local platform = require("spec.support.platform")
local program = require("spec.support.program")
local scratch = require("spec.support.scratch")

describe("mote check", function()
  local folder
  before_each(function()
    folder = scratch.folder()
    folder:write("good.lua", Game.emitter("rate = 1"))
    folder:write("bad.lua", Game.emitter('name = "embers",\nlifetme = 1'))
  end)

  it("passes an effect and a scene in silence", function()
    folder:write("scene.lua", Game.scene('on_start = function(scene) scene.world:spawn("good.lua") end'))
    local result = program.run(folder, { "check", "good.lua", "scene.lua" })
    assert.same({ 0, "" }, { result.status, result.out })
    assert.not_matches("%.lua", result.err)
  end)

  it("gives file, line and message for each that fails", function()
    folder:write("hook.lua", Game.effect("\n\non_start = function() error 'oops' end"))
    local result = program.run(folder, { "check", "bad.lua", "good.lua", "missing.lua", "hook.lua" })
    assert.equal(1, result.status)
    local expected = 'bad.lua:2: emitter "embers": unknown field "lifetme" (did you mean "lifetime"?)\n'
      .. "missing.lua: cannot be read: No such file or directory\n"
      .. "hook.lua:3: oops\n"
    assert.equal(expected, result.err:sub(-#expected))
  end)

  it("warns of angles that look like degrees, and passes", function()
    local fields = 'name = "e",\nspread = 45,\nangle = mote.range(0, 360),\nspin = mote.param "turning"'
    folder:write("degrees.lua", Game.effect("params = { turning = -180 }, emitters = { { " .. fields .. " } }"))
    local result = program.run(folder, { "check", "degrees.lua", "degrees.lua" })
    local format =
      'degrees.lua:%d: warning: emitter "e": %s is in radians, and %d looks like degrees: write math.rad(%d)\n'
    local expected = format:format(2, "spread", 45, 45)
      .. format:format(3, "angle", 360, 360)
      .. format:format(4, "spin", -180, -180)
    assert.same({ 0, expected }, { result.status, result.err:match("degrees%.lua.*") })
  end)

  it("warns of Euler angles too, and checks the nested effects that only a hook plays", function()
    folder:write("part.lua", Game.emitter("rotation = { 0, mote.range(0, 45), 0 }"))
    folder:write(
      "owner.lua",
      Game.effect('effects = { { effect = "part.lua", name = "a", active = false, rotation = { 90, 0, 0 } } }')
    )
    local err = program.run(folder, { "check", "owner.lua" }).err
    assert.matches('owner.lua:1: warning: nested effect "a": rotation is in radians, and 90 looks', err, 1, true)
    assert.matches("part.lua:1: warning: emitter 1: rotation is in radians, and 45 looks", err, 1, true)
  end)

  it("does not warn of large angles in radians", function()
    folder:write("radians.lua", Game.emitter("spread = 2 * math.pi, angle = math.rad(720), spin = mote.range(-30, 30)"))
    local result = program.run(folder, { "check", "radians.lua" })
    assert.equal(0, result.status)
    assert.not_matches("warning", result.err)
  end)

  it("sends another program's effect to mote import", function()
    folder:write("Fire.PEX", "<particleEmitterConfig/>")
    local result = program.run(folder, { "check", "Fire.PEX" })
    assert.equal(1, result.status)
    assert.matches("Fire.PEX: is not Lua: `mote import` makes an effect of it", result.err, 1, true)
  end)

  it("finds the fault in an effect that a scene spawns", function()
    folder:write("scene.lua", Game.scene('on_start = function(scene) scene.world:spawn("bad.lua") end'))
    local result = program.run(folder, { "check", "scene.lua" })
    assert.equal(1, result.status)
    assert.matches("bad.lua:2: ", result.err, 1, true)
  end)

  it("says so when OpenGL is older than 3.3, and OpenGL ES than 3.0", function()
    if platform.IS_WINDOWS then pending("under Wine, a program cannot pass a variable to Mesa") end
    if not require("spec.support.test_worlds").world():device().renderer:find("llvmpipe") then
      return pending("only Mesa can play an older driver")
    end
    local result = program.run(
      folder,
      { "check", "good.lua" },
      { MESA_GL_VERSION_OVERRIDE = "2.1", MESA_GLES_VERSION_OVERRIDE = "2.0" }
    )
    assert.equal(1, result.status)
    assert.matches("mote needs OpenGL 3.3 or OpenGL ES 3.0, but llvmpipe", result.err, 1, true)
  end)
end)
