local mote = require("mote")
local program = require("spec.support.program")
local scratch = require("spec.support.scratch")
local wine = require("spec.support.wine")

-- Both systems draw with the same driver, but their C libraries may round a sine or a power differently.
local function assert_alike(expected_path, actual_path)
  local expected, actual = mote.image(expected_path), mote.image(actual_path)
  assert.same({ expected.width, expected.height }, { actual.width, actual.height })
  local lit, unlike = 0, 0
  for y = 0, expected.height - 1 do
    for x = 0, expected.width - 1 do
      local r, g, b = expected:pixel(x, y)
      local other_r, other_g, other_b = actual:pixel(x, y)
      if r + g + b > 0 then lit = lit + 1 end
      if math.max(math.abs(r - other_r), math.abs(g - other_g), math.abs(b - other_b)) > 1 then unlike = unlike + 1 end
    end
  end
  assert.is_true(lit > 10, expected_path .. " shows nothing")
  assert.is_true(unlike <= lit / 200, ("%s: %d of %d lit pixels differ"):format(actual_path, unlike, lit))
end

local DRAW_ALL = [[
local world = require("mote").world { seed = 1 }
for _, name in ipairs(arg) do
  local fx = world:spawn("mote:" .. name)
  world:advance(0.25)
  world:capture({ width = 160, height = 120 }):save(name .. ".png")
  assert(not world:errors()[1], tostring(world:errors()[1]))
  fx:destroy()
end
]]

describe("on Windows", function()
  local linux, windows
  before_each(function()
    linux, windows = scratch.folder(), wine.folder()
  end)

  local function run_on_both(words)
    local expected = program.run(linux, words)
    assert.same({ 0, "" }, { expected.status, expected.err })
    assert.same(expected, wine.run(windows, "mote.exe", words))
  end

  it("each stock effect looks as it does on Linux", function()
    local names = {}
    for _, file in ipairs(scratch.list("scripts/effects")) do
      names[#names + 1] = file:match("^(.*)%.lua$")
    end
    assert.is_true(#names >= 20)
    linux:write("draw.lua", DRAW_ALL)
    windows:write("draw.lua", DRAW_ALL)
    run_on_both { "script", "draw.lua", table.unpack(names) }
    for _, name in ipairs(names) do
      assert_alike(linux:path(name .. ".png"), windows:path(name .. ".png"))
    end
  end)

  it("`mote render` draws the same, with its glow", function()
    run_on_both { "render", "mote:campfire", "--size", "160x120", "-o", "feu é.png" }
    assert_alike(linux:path("feu é.png"), windows:path("feu é.png"))
  end)

  it("a C host links the DLL through its import library, and draws the same", function()
    local compile =
      "x86_64-w64-mingw32-gcc-posix -Wall -Werror -I%s/include bindings/examples/minimal.c -L%s/lib -lmote -o %s"
    local zip = scratch.quote(wine.UNPACKED)
    assert(os.execute(compile:format(zip, zip, scratch.quote(windows:path("host.exe")))))
    local words, finished = { "mote:campfire", "out.png" }, { status = 0, out = "", err = "" }
    assert.same(finished, program.run(linux, words, {}, (program.PATH:gsub("mote$", "minimal_host"))))
    assert.same(finished, wine.run(windows, "./host.exe", words, { WINEPATH = os.getenv("MOTE_WINDOWS_BUILD") }))
    assert_alike(linux:path("out.png"), windows:path("out.png"))
  end)
end)
