local program = require("spec.support.program")
local scratch = require("spec.support.scratch")

local function read(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read("a")
end

describe("the page on modding", function()
  local folder
  before_each(function()
    local blocks = read("docs/modding.md"):gmatch("```lua\n(.-)```")
    folder = scratch.folder()
    folder:write("fire.lua", read("README.md"):match("```lua\n(.-)```"))
    for _, name in ipairs { "mods/frost/mod.lua", "mods/frost/effects/shards.lua", "game.lua" } do
      folder:write(name, blocks())
    end
  end)

  it("has a game and a mod that work together", function()
    local result = program.run(folder, { "script", "game.lua" })
    assert.equal(0, result.status, result.err)
  end)

  it("has a mod that turns the fire blue on the command line", function()
    local function red_over_blue(...)
      local result = program.run(folder, { "render", "fire.lua", "--size", "32x32", "-o", "out.png", ... })
      assert.equal(0, result.status, result.err)
      local red, _, blue = require("mote").image(folder:path("out.png")):pixel(16, 18)
      return red - blue
    end
    assert.is_true(red_over_blue() > 20)
    assert.is_true(red_over_blue("--mods", "mods") < -20)
  end)

  it("has a check that passes it, and finds the faults of other mods", function()
    local check = { "check", "--mods", "mods", "--mount", "base=." }
    assert.equal(0, program.run(folder, check).status)
    folder:write("mods/frost/effects/mist.lua", '\nreturn require("mote").effect { emiters = {} }')
    folder:write("mods/other/mod.lua", '\n\nerror("oops")')
    local result = program.run(folder, check)
    assert.equal(1, result.status)
    assert.matches('mods/other/mod.lua:3: mod "other" is off: oops\n', result.err, 1, true)
    assert.matches('mods/frost/effects/mist.lua:2: mote.effect: unknown field "emiters"', result.err, 1, true)
  end)
end)
