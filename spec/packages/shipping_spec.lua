-- Runs the commands of docs/shipping.md, and then the game, as a player would.
local packages = require("spec.support.packages")
local scratch = require("spec.support.scratch")

local function examples(heading, language)
  local next_block = packages.examples("docs/shipping.md", heading, language)
  return next_block(), next_block()
end

local CARRIED = { "minimal", "mote-compiler", "mote-effects", "mote-notices" }

describe("a shipped game #installed", function()
  local folder, prefix
  before_each(function()
    folder = scratch.folder()
    prefix = packages.install(folder)
  end)

  local function shell(script)
    return packages.shell(folder, packages.paths(prefix) .. 'cp "$CHECKOUT/bindings/examples/minimal.c" .\n' .. script)
  end

  local function assert_plays(built, is_shared)
    packages.shell(folder, ("mv %s player; rm -rf prefix game; player/minimal mote:campfire fire.png"):format(built))
    packages.assert_fire(folder:path("fire.png"))
    assert.same(is_shared and { "libmote.so.0", table.unpack(CARRIED) } or CARRIED, scratch.list(folder:path("player")))
    packages.assert_notices(folder:path("player/mote-notices"), true)
  end

  it("links statically with CMake", function()
    folder:write("CMakeLists.txt", (examples("With CMake", "cmake")))
    shell("cmake -B game && cmake --build game")
    assert_plays("game/ship")
  end)

  it("carries the shared library with CMake", function()
    local whole, ending = examples("With CMake", "cmake")
    folder:write("CMakeLists.txt", whole:match("^(.-)target_link_libraries") .. ending)
    shell("cmake -B game && cmake --build game")
    assert_plays("game/ship", true)
  end)

  it("links statically with pkg-config", function()
    shell((examples("With pkg-config", "sh")))
    assert_plays("ship")
  end)

  it("carries the shared library with pkg-config", function()
    shell(table.concat { examples("With pkg-config", "sh") })
    assert_plays("ship", true)
  end)

  -- Under another name, llvmpipe passes for a GPU, for which mote starts its compiler.
  it("starts the compiler that is beside it, when it is linked statically", function()
    shell((examples("With pkg-config", "sh")))
    folder:write("ship/mote-compiler", '#!/bin/sh\necho >"$0.started"')
    packages.shell(
      folder,
      "MOTE_CACHE= force_gl_renderer=GPU timeout 100 ship/minimal mote:campfire fire.png & "
        .. "while kill -0 $! && test ! -e ship/mote-compiler.started; do sleep 0.1; done; kill $! || :"
    )
    assert.equal("\n", folder:read("ship/mote-compiler.started"))
  end)

  it("packs a mod", function()
    folder:write("my-mod/mod.lua", 'return require("mote").mod { name = "my_mod" }')
    assert.matches("mod%.lua", shell(examples("Mods", "sh") .. "unzip -l my-mod.zip"))
  end)
end)
