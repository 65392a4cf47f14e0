local hosts = require("spec.support.hosts")
local lfs = require("lfs")
local mote = require("mote")
local scratch = require("spec.support.scratch")

local function read(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read("a")
end

describe("docs/embedding.md", function()
  local page = read("docs/embedding.md")

  it("starts with minimal.c, of at most 40 lines, which draws an effect", function()
    local example = page:match("```c\n(.-)```")
    assert.equal(read("bindings/examples/minimal.c"), example)
    assert.is_true(select(2, example:gsub("\n", "")) <= 40)

    local folder, effect = scratch.folder(), lfs.currentdir() .. "/scripts/effects/campfire.lua"
    assert.same(
      { status = 0, out = "", err = "" },
      hosts.run(folder, "minimal_host", scratch.quote(effect) .. " a.png")
    )
    local red, _, blue = mote.image(folder:path("a.png")):pixel(320, 230)
    assert.is_true(red > 200 and blue < red)

    local refused = hosts.run(folder, "minimal_host", "missing.lua a.png")
    assert.equal(1, refused.status)
    assert.matches("^MOTE_ERROR_LOAD_FAILED: missing.lua: cannot be read", refused.err)
  end)

  it("has other examples that all run, and in which no call fails", function()
    local game = read("spec/docs/embedding_game.c")
    for name in page:gmatch("\n%a+ ([%l_]+)%(") do
      assert(game:find(name .. "(", 1, true), name .. " is never called")
    end
    local folder = scratch.folder()
    folder:write(
      "effects/exhaust.lua",
      [[local mote = require "mote"
      return mote.effect { params = { throttle = 0 }, emitters = { { rate = mote.param "throttle", lifetime = 9 } } }]]
    )
    folder:write(
      "effects/sparks.lua",
      [[return require("mote").effect {
        emitters = { { bursts = { { count = 5 } }, lifetime = 0.1, on_death = { event = "burn" } } },
      }]]
    )
    folder:write(
      "effects/burning.lua",
      [[local mote = require "mote"
      return mote.effect { emitters = { { bursts = { { count = 7 } }, shape = mote.shape.mesh { mesh = "body" } } } }]]
    )
    folder:write(
      "effects/glitter.lua",
      'return require("mote").effect { emitters = { { bursts = { { count = 3 } } } } }'
    )
    folder:write(
      "mods/laps/mod.lua",
      [[return require("mote").mod {
        name = "laps", version = "1", on_signal = function(mod, _, lap) mod:send("score", { points = lap.number }) end,
      }]]
    )
    assert.same({ status = 0, out = "", err = "" }, hosts.run(folder, "manual_host"))
  end)
end)
