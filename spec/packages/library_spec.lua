-- libmote beside whatever else a game links.
local Display = require("spec.support.display")
local games = require("spec.packages.games")
local packages = require("spec.support.packages")
local scratch = require("spec.support.scratch")

local LIBRARIES = {
  ["libmote.so"] = '-L"$BUILD" -lmote -Wl,-rpath,"$BUILD"',
  ["libmote-static.a"] = '"$BUILD/libmote-static.a" -lm',
}

local NO_EGL = 'mkdir broken; : >broken/libEGL.so.1; export LD_LIBRARY_PATH="$PWD/broken"\n'

describe("a game #installed", function()
  local folder
  before_each(function()
    folder = scratch.folder()
    games.write_files(folder)
  end)

  local function shell(script)
    return packages.shell(folder, script)
  end

  local function build(source, flags)
    folder:write("game.c", source)
    shell('cc game.c -o game -I"$BUILD/include" ' .. flags)
  end

  it("gets binaries that need only the C library", function()
    for _, binary in ipairs { "libmote.so", "mote-compiler", "mote.so" } do
      local needed = shell(('readelf -d "$BUILD/%s" | grep NEEDED'):format(binary))
      for name in needed:gmatch("%[(.-)%]") do
        assert(name == "libc.so.6" or name == "libm.so.6" or name:find("^ld%-linux"), binary .. " needs " .. name)
      end
    end
  end)

  it("gets the same names from the static library as from the shared one, and only mote's", function()
    local shared = shell('nm -D --defined-only -j "$BUILD/libmote.so" | sort')
    assert.equal(shared, shell('nm -g --defined-only -j "$BUILD/libmote-static.a" | grep -v "^$\\|:$" | sort'))
    assert.equal("", (shared:gsub("mote_[%l_]+\n?", "")))
  end)

  for name, library in pairs(LIBRARIES) do
    it("links LuaJIT with " .. name .. ", and is told that mote cannot use it", function()
      build(games.OTHER_LUA, library .. " $(pkg-config --cflags --libs luajit)")
      local refusal = "MOTE_ERROR_BAD_ARGUMENT: mote_make_world: the lua_state must be of Lua 5%.4"
      assert.matches("^7 MOTE_ERROR_BAD_ARGUMENT\nLua 5%.1\n" .. refusal, shell("./game"))
    end)
  end

  it("links Lua 5.1 statically, and is told the same", function()
    build(games.OTHER_LUA, LIBRARIES["libmote-static.a"] .. " $(pkg-config --cflags lua5.1) -l:liblua5.1.a -lm")
    assert.matches("^7 MOTE_ERROR_BAD_ARGUMENT\nLua 5%.1\n.*must be of Lua 5%.4", shell("./game"))
  end)

  -- The structs of this Lua have other layouts, so either Lua's code would crash on the other's state.
  it("shares a Lua 5.4 that differs from mote's, and calls back and forth between the two", function()
    shell([[
      cp -r "$("$CHECKOUT/tools/source" lua5.4)/src" lua
      rm lua/lua.c lua/luac.c
      sed -i 's/^  void \*ud;.*/& char moved[72];/' lua/lstate.h
      sed -i 's/^  unsigned int alimit;/char moved[40]; &/' lua/lobject.h
      test "$(cat lua/*.h | grep -c 'char moved')" = 2
      cd lua && cc -c -w -I"$BUILD/generated/lua" ./*.c && ar rcs liblua.a ./*.o
    ]])
    for name, library in pairs(LIBRARIES) do
      build(games.TWO_WORLDS, library .. ' -Ilua -I"$BUILD/generated/lua" lua/liblua.a -lm')
      local output = shell("./game")
      assert.matches("^apart: [^\n]*START\nshared: [^\n]*LAP\n7 7$", output, name)
    end
  end)

  it("shares a Lua 5.4 that it has opened apart from its LuaJIT", function()
    build(games.OPENED_LUA, LIBRARIES["libmote.so"] .. " -Wl,--no-as-needed $(pkg-config --libs luajit)")
    assert.equal("7", shell("./game"))
  end)

  it("links statically beside its own glad, stb, zlib, minizip and names", function()
    local own = '-Wl,--whole-archive "$BUILD/libmote_third_party.a" -l:libz.a -Wl,--no-whole-archive '
    build(games.CLASHING, '-I"$BUILD/generated/glad/include" ' .. own .. LIBRARIES["libmote-static.a"])
    assert.equal("7 untouched", shell("./game"))
  end)

  it("is told that a script in mote's own Lua cannot load a C module", function()
    folder:write("files.lua", '\nrequire "lfs"')
    build(games.PLAIN, LIBRARIES["libmote.so"])
    assert.matches('^MOTE_ERROR_LOAD_FAILED: files%.lua:2: "lfs" is a C module', shell("./game files.lua"))
  end)

  it("is told that EGL is missing, if it has no context", function()
    build(games.PLAIN, LIBRARIES["libmote.so"])
    assert.matches("^MOTE_ERROR_NO_OPENGL: .*libEGL%.so%.1.*install libegl1", shell(NO_EGL .. "./game seven.lua"))
  end)

  it("needs no EGL if it has a GLX context", function()
    local display = Display.open(32, 32)
    finally(function()
      display:close()
    end)
    build(games.GLX, LIBRARIES["libmote.so"] .. " $(pkg-config --cflags --libs sdl2)")
    assert.equal("7", shell(NO_EGL .. ("DISPLAY=%s SDL_VIDEODRIVER=x11 ./game"):format(display.name)))
  end)
end)
