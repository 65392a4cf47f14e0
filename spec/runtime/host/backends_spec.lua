-- Which back end a world takes, and the older contexts that the fragment back end is for.
local hosts = require("spec.support.hosts")
local mesa = require("spec.support.mesa")
local mote = require("mote")
local program = require("spec.support.program")
local scratch = require("spec.support.scratch")
local test_worlds = require("spec.support.test_worlds")

local FLAT = mote.camera { position = { 0, 0, 5 }, height = 2, far = 10 }

local function need_compute()
  local made, world = pcall(mote.world, { backend = "compute" })
  if not made then pending("this context has no compute back end") end
  world:destroy()
end

-- What a script prints, in a process whose driver is held to these variables.
local function output(variables, source)
  if not test_worlds.world():device().renderer:find("llvmpipe") then pending("only Mesa can play an older driver") end
  local folder = scratch.folder()
  local start = ('package.cpath = %q local mote = require "mote"\n'):format(hosts.BUILD .. "/?.so")
  local all = test_worlds.with({ MOTE_BACKEND = "" }, variables)
  local result = program.run(folder, { "script", folder:write("script.lua", start .. source) }, all)
  assert.equal(0, result.status, result.err)
  return result.out
end

describe("a world's back end", function()
  it("is the one that its options name, and otherwise the one in MOTE_BACKEND", function()
    need_compute()
    local source = 'print(mote.world():device().backend, mote.world({ backend = "compute" }):device().backend)'
    assert.equal("compute\tcompute\n", output({}, source))
    assert.equal("fragment\tcompute\n", output({ MOTE_BACKEND = "fragment" }, source))
  end)

  it("must have a known name", function()
    assert.error_matches(function()
      mote.world { backend = "fragmant" }
    end, 'backend must be one of .*did you mean "fragment"')
    assert.matches(
      'MOTE_BACKEND must be .* not "vulkan"',
      output({ MOTE_BACKEND = "vulkan" }, "print(pcall(mote.world))")
    )
  end)

  it("has no splats if it is the fragment one", function()
    assert.equal(0, test_worlds.world({ backend = "fragment", splat_limit = 64 }):device().splat_limit)
  end)

  it("may differ from that of another world that draws into the same target", function()
    need_compute()
    local target = mote.target { width = 8, height = 8 }
    for _, backend in ipairs { "compute", "fragment", "compute", "fragment" } do
      local world = test_worlds.world { backend = backend }
      world:spawn(mote.effect {
        emitters = { { bursts = { { count = 1 } }, sprite = "square", size = 1, blend = "add", intensity = 0.125 } },
      })
      world:update(0)
      world:draw(FLAT, target)
    end
    -- Half of full light is 188 in sRGB.
    assert.near(188, target:image():pixel(4, 4), 1)
    target:destroy()
  end)

  it("has no function later than OpenGL 3.3 if it is the fragment one, whatever the driver has #compute", function()
    need_compute()
    local compute = "compute glVertexAttribDivisor glDrawArraysIndirect glTexStorage2D glMemoryBarrier glObjectLabel\n"
    assert.equal(
      compute .. "fragment glVertexAttribDivisor\n" .. compute,
      hosts.run(scratch.folder(), "loader_host").out
    )
  end)
end)

describe("an error says what a context lacks", function()
  for _, case in ipairs {
    { "3.3", {}, "compute", "the compute back end needs OpenGL 4.3, but llvmpipe .* gives OpenGL 3.3" },
    { "ES 3.0", {}, "compute", "the compute back end needs OpenGL 4.3, but llvmpipe .* gives OpenGL ES 3.0" },
    {
      "ES 3.0",
      { MESA_GLES_VERSION_OVERRIDE = "2.0" },
      "auto",
      "needs OpenGL 3.3 or OpenGL ES 3.0, but .* OpenGL 2.1",
    },
    { "ES 3.0", { MESA_EXTENSION_OVERRIDE = "-GL_EXT_float_blend" }, "auto", "lacks EXT_float_blend\n" },
    { "ES 3.0", { MESA_EXTENSION_OVERRIDE = "-GL_EXT_color_buffer_float" }, "auto", "lacks EXT_color_buffer_float\n" },
  } do
    local kind, variables, backend, pattern = table.unpack(case)
    it((pattern:gsub("\n", "")), function()
      local all = test_worlds.with(mesa[kind], variables)
      assert.matches(
        "false\t.*" .. pattern,
        output(all, ("print(pcall(mote.world, { backend = %q }))"):format(backend))
      )
    end)
  end
end)

describe("a host's context", function()
  -- A grey square, 1 m wide, is half hidden by the host's depth. Its texture is the host's, and it is soft.
  local GAME = [[
    local host = require "host_gl"
    mote.world():destroy()
    host.enter(host.open())
    host.bind(32, "srgb8", 4, 1, "24+8")
    host.wall(0.1, 16, 16)
    local grey = host.texture(1, 1, "rgba8", { 128 / 255, 128 / 255, 128 / 255, 1 })
    host.dirty_state()
    local before, world = host.state(), mote.world()
    local function check(step)
      assert(host.error() == 0, step)
      for name, value in pairs(host.state()) do
        assert(value == before[name], step .. " has changed " .. name)
      end
    end
    world:set_texture("grey", grey)
    local fx = world:spawn(mote.effect { emitters = {
      { bursts = { { count = 1 } }, size = 1, texture = "host:grey", depth_fade = 0.1, sort = "depth" },
    } })
    check("a spawn")
    world:update(0.1)
    check("an update")
    world:draw(mote.camera { position = { 0, 0, 5 }, height = 2, near = 1, far = 10 })
    check("a draw")
    assert(#fx:emitter(1):particles() == 1)
    check("a reading")
    host.relent()
    local function red(x)
      return math.floor(255 * host.red(x, 16) + 0.5)
    end
    print(host.version():match("^(.-%d%.%d)"), world:device().backend, red(7), red(8), red(15), red(16))
    world:destroy()
  ]]

  for kind, version in pairs { ["3.3"] = "3.3", ["4.1 forward"] = "4.1", ["ES 3.0"] = "OpenGL ES 3.0" } do
    it("of " .. kind .. " is drawn into whatever its state, which is left as it was", function()
      assert.equal(version .. "\tfragment\t0\t128\t128\t0\n", output(mesa[kind], GAME))
    end)
  end
end)
