-- What drivers do that llvmpipe does not. spec/support/faulty_driver.c plays their part.
local program = require("spec.support.program")
local scratch = require("spec.support.scratch")

local BUILD, MEBI = program.PATH:match("^(.*)/"), 1 << 20

local function run(folder, fault, words, path)
  return program.run(folder, words, {
    LD_PRELOAD = BUILD .. "/faulty_driver.so",
    MOTE_DRIVER_FAULT = fault,
    ASAN_OPTIONS = "verify_asan_link_order=0:" .. (os.getenv("ASAN_OPTIONS") or ""),
  }, path)
end

-- What a script prints.
local function output(fault, source)
  local folder = scratch.folder()
  local result = run(folder, fault, { "script", folder:write("script.lua", 'local mote = require "mote"\n' .. source) })
  assert.equal(0, result.status, result.err)
  return result.out
end

describe("the memory cap #compute", function()
  local function cap(dedicated, total)
    return tonumber(output(("memory %d %d"):format(dedicated, total), "print(mote.world():device().memory)")) / MEBI
  end

  it("is 90% of a card's own memory", function()
    assert.near(0.9 * 256, cap(256, 256), 1)
    assert.near(0.9 * 1000000, cap(1000000, 1001000), 1000)
  end)

  it("counts what an integrated GPU borrows, up to a quarter of the machine's memory", function()
    assert.near(0.9 * 320, cap(64, 320), 1)
    assert.equal(cap(0, 0), cap(64, 2000000))
  end)
end)

describe("offscreen rendering", function()
  for _, fault in ipairs { "first is old", "first needs a window" } do
    it("goes on to a later GPU when the " .. fault, function()
      local printed = output(fault, "print(mote.world():device().renderer)")
      assert.equal(output("none", "print(mote.world():device().renderer)"), printed)
    end)
  end

  it(
    "takes the fragment back end on a GPU with too few storage blocks, or a later GPU if compute is asked for #compute",
    function()
      local source = "local device = mote.world({ backend = %q }):device() print(device.renderer, device.backend)"
      assert.equal("the first GPU\tfragment\n", output("first lacks blocks", source:format("auto")))
      assert.equal(output("none", source:format("compute")), output("first lacks blocks", source:format("compute")))
    end
  )

  it("names the driver and its version when no GPU will do", function()
    local printed = output("every GPU is old", "print(pcall(mote.world))")
    assert.matches("mote needs OpenGL 3.3 or OpenGL ES 3.0, but the first GPU gives OpenGL 3.1", printed, 1, true)
  end)
end)

describe("a reset of the GPU #slow", function()
  local PLAYING = [=[
    io.open("family.lua", "w"):write([[return require("mote").effect { emitters = {
      { rate = 100, lifetime = 0.1, on_death = { { emit = "child" }, { event = "died" } } },
      { name = "child", lifetime = 0.1 } } }]]):close()
    local function play()
      local world = mote.world()
      local fx = world:spawn("family.lua")
      fx:on("died", function() end)
      for _ = 1, 20 do world:update(1 / 60) end
      return world, fx
    end
    local world, fx = play()
    local target, living = mote.target { width = 8, height = 8 }, #fx:emitter(2):particles()
    io.open("reset", "w"):close()
  ]=]

  for _, fault in ipairs { "reset", "reset hangs", "fence fails", "fence is refused" } do
    it(("is an error in each call from then on, and a new world plays, for the fault %q"):format(fault), function()
      local printed = output(fault, PLAYING .. [[
        print(pcall(world.update, world, 1 / 60))
        print(pcall(world.stats, world))
        print(pcall(target.image, target))
        target:destroy()
        local new_world, new_fx = play()
        print(pcall(world.update, world, 1 / 60))
        world:destroy()
        new_world:update(0)
        print(living > 0 and #new_fx:emitter(2):particles() == living)
      ]])
      assert.equal(4, select(2, printed:gsub("false\t[^\n]*the GPU was reset", "")), printed)
      assert.matches("\ntrue\n$", printed)
    end)
  end

  for _, call in ipairs {
    "fx:emitter(1):particles()",
    "fx:emitter(1):count()",
    "world:save()",
    "world:sync()",
    "target:image()",
  } do
    it("is noticed by " .. call, function()
      local printed = output("reset", PLAYING .. ("print(pcall(function() return %s end))"):format(call))
      assert.matches("^false\t.*the GPU was reset", printed)
    end)
  end

  it("is MOTE_ERROR_GPU_RESET in C", function()
    local result = run(scratch.folder(), "reset", {}, BUILD .. "/reset_host")
    assert.equal(0, result.status, result.err)
    assert.equal(("MOTE_ERROR_GPU_RESET\n"):rep(2) .. ("MOTE_SUCCESS\n"):rep(2), result.out)
  end)
end)
