-- The zip's libraries beside whatever else a game links.
local games = require("spec.packages.games")
local packages = require("spec.support.packages")
local scratch = require("spec.support.scratch")
local wine = require("spec.support.wine")

local STATIC = '"$MOTE/lib/libmote-static.a" -lopengl32 -lgdi32 '
local LUA = 'LUA=$("$CHECKOUT/tools/source" lua5.4)/src\n'
local BOTH_WORLDS = "^apart: [^\n]*START\nshared: [^\n]*LAP\n7 7\n$"

describe("a game for Windows", function()
  local function play(source, flags, before)
    local folder = wine.folder()
    games.write_files(folder)
    folder:write("game.c", source)
    local compile = 'x86_64-w64-mingw32-gcc-posix -static game.c -o game.exe -I"$MOTE/include" '
    packages.shell(folder, ("MOTE=%s\n%s\n%s%s"):format(scratch.quote(wine.UNPACKED), before or "", compile, flags))
    local ran = wine.run(folder, "./game.exe", {})
    assert(ran.status == 0, ran.out .. ran.err)
    return ran.out
  end

  it("links statically beside its own glad, stb, zlib, minizip and names", function()
    local own = '-Wl,--whole-archive "$BUILD/windows/libmote_third_party.a" -l:libz.a -Wl,--no-whole-archive '
    assert.equal("7 untouched\n", play(games.CLASHING, own .. STATIC .. '-I"$BUILD/windows/generated/glad/include"'))
  end)

  it("shares a Lua that it links statically with the static library", function()
    local sources = LUA .. 'cp "$LUA"/*.[ch] .; rm lua.c luac.c'
    assert.matches(BOTH_WORLDS, play(games.TWO_WORLDS, STATIC .. "-I. l*.c", sources))
  end)

  it("shares the Lua of a DLL with libmote.dll", function()
    local libraries = LUA .. 'cp "$MOTE/libmote.dll" "$MOTE/lua54.dll" .'
    assert.matches(BOTH_WORLDS, play(games.TWO_WORLDS, '-I"$LUA" "$MOTE/lib/libmote.dll.a" lua54.dll', libraries))
  end)
end)
