local mote = require("mote")
local packages = require("spec.support.packages")
local scratch = require("spec.support.scratch")

local function example(heading, language)
  return packages.examples("docs/installing.md", heading, language)()
end

local MINIMAL = 'cp "$CHECKOUT/bindings/examples/minimal.c" .\n'

describe("an installation that has been moved #installed", function()
  local folder, prefix
  before_each(function()
    folder = scratch.folder()
    prefix = packages.install(folder)
  end)

  local function shell(script)
    return packages.shell(folder, packages.paths(prefix) .. script)
  end

  it("builds a host through pkg-config", function()
    shell(MINIMAL .. example("pkg-config", "sh") .. "./minimal mote:campfire fire.png")
    packages.assert_fire(folder:path("fire.png"))
    assert.equal(mote.version, shell("pkg-config --modversion mote"))
    assert.equal(prefix .. "/share/mote/effects", shell('realpath "$(pkg-config --variable=stockdir mote)"'))
  end)

  it("builds a host through find_package", function()
    folder:write("CMakeLists.txt", example("find_package", "cmake") .. 'file(WRITE stock "${MOTE_STOCK_DIR}")')
    shell(MINIMAL .. "cmake -B game && cmake --build game")
    packages.shell(folder, "game/minimal mote:campfire fire.png")
    packages.assert_fire(folder:path("fire.png"))
    assert.equal(prefix .. "/share/mote/effects", folder:read("stock"))
  end)

  it("has a program that finds its stock effects, through a link too", function()
    folder:write("stock.lua", 'print(require("mote").stock)')
    assert.equal(prefix .. "/share/mote/effects", shell("mote script stock.lua"))
    shell("ln -s prefix/bin/mote link && ./link render mote:campfire --size 160x120 --time 2")
    packages.assert_fire(folder:path("campfire.png"))
  end)

  it("starts a new effect, with the language server's definitions", function()
    shell("mote new game/fire --from campfire && mote check game/fire.lua")
    assert.matches('["' .. prefix .. '/share/mote/luals"]', folder:read("game/.luarc.json"), 1, true)
  end)

  it("restores a stock effect that was saved where it used to be", function()
    folder:write(
      "game/save.lua",
      [[
      local world, file = require("mote").world(), io.open("saved", "wb")
      world:spawn("mote:sparks", { name = "grinder" })
      file:write(world:save()):close()
    ]]
    )
    folder:write(
      "game/restore.lua",
      [[
      local world = require("mote").world()
      world:restore(io.open("saved", "rb"):read("a"))
      print(world:find("grinder") ~= nil)
    ]]
    )
    assert.equal("true", shell("mote script game/save.lua; mv prefix moved; moved/bin/mote script game/restore.lua"))
  end)

  it("has a module that stock Lua loads", function()
    folder:write("fire.lua", example("Stock effects", "lua"))
    assert.equal(prefix .. "/share/mote/effects", shell("lua5.4 fire.lua"))
    packages.assert_fire(folder:path("fire.png"))
  end)

  it("has every stock effect, and names neither the checkout nor its first place", function()
    assert.equal("", shell('diff -r "$CHECKOUT/scripts/effects" prefix/share/mote/effects'))
    assert.equal("", shell('grep -rIlF -e "$CHECKOUT/" -e "$BUILD/" -e "$PWD/first" prefix || :'))
  end)

  it("prefers stock effects that are beside the binary, and says when there are none", function()
    local stock = [[lua5.4 -e 'print(require("mote").stock)']]
    shell("mkdir prefix/lib/lua/5.4/mote-effects")
    assert.equal(prefix .. "/lib/lua/5.4/mote-effects", shell(stock))
    shell("rm -r prefix/lib/lua/5.4/mote-effects prefix/share/mote/effects")
    assert.equal("nil", shell(stock))
    assert.matches("mote:campfire: the stock effects are missing", shell("! mote check mote:campfire"))
  end)
end)

describe("a package #installed", function()
  local folder
  before_each(function()
    folder = scratch.folder()
  end)

  it("from FetchContent needs no SDL, and leaves its parent as it was", function()
    packages.copy_source(folder, "origin")
    -- The parent has another Lua, a target for each name that mote might take, and no version or build type.
    local before = [[
      find_package(PkgConfig)
      include(FetchContent)
      add_library(PkgConfig::LUA INTERFACE IMPORTED)
      target_link_libraries(PkgConfig::LUA INTERFACE no_such_library)
      foreach(name mote host_gl environment)
        add_custom_target(${name})
      endforeach()
      function(describe file)
        get_cmake_property(names CACHE_VARIABLES)
        foreach(name IN LISTS names)
          if(NOT name MATCHES "MOTE|mote|^GIT_|Git$|^prefix_result$")
            file(APPEND ${file} "${name}=${${name}}\n")
          endif()
        endforeach()
      endfunction()
      describe(before)
    ]]
    local after = [[
      describe(after)
      get_directory_property(targets DIRECTORY ${mote_SOURCE_DIR} BUILDSYSTEM_TARGETS)
      file(WRITE targets "${targets}")
      add_executable(whole minimal.c)
      set_target_properties(whole PROPERTIES RUNTIME_OUTPUT_DIRECTORY ship)
      target_link_libraries(whole PRIVATE mote::static)
      mote_copy_beside(whole)
    ]]
    local head, rest = example("FetchContent", "cmake"):match("^(.-\n\n)(.*)$")
    folder:write("CMakeLists.txt", head .. before .. rest .. after)
    packages.shell(folder, MINIMAL .. packages.HIDE_SDL .. [[
      git -C origin init -q
      git -C origin add .
      git -C origin -c user.name=spec -c user.email= commit -q --no-gpg-sign -m All
      cmake -B game -DMOTE_URL="file://$PWD/origin" -DCMAKE_BUILD_TYPE=
      grep -q CMAKE_C_FLAGS before
      diff before after
      cmake -B game -DCMAKE_BUILD_TYPE=Debug
      cmake --build game
      game/minimal mote:campfire fire.png
      game/ship/whole mote:campfire whole.png
      cmake --install game --prefix installed
      test ! -e installed
    ]])
    packages.assert_fire(folder:path("fire.png"))
    packages.assert_fire(folder:path("whole.png"))
    packages.assert_notices(folder:path("game/ship/mote-notices"), true)
    assert.matches("mote_library", folder:read("targets"))
    for target in folder:read("targets"):gmatch("[^;]+") do
      assert.matches("^mote_", target)
      assert.not_equal("mote_module", target)
    end
  end)

  it("from CPack is a .deb that names what it links, and works where it is unpacked", function()
    packages.shell(folder, 'ln -s "$BUILD" build\n' .. example("A .deb", "sh") .. "dpkg-deb -x mote_*.deb root")
    local depends = packages.shell(folder, "dpkg-deb --field mote_*.deb Depends")
    for _, name in ipairs {
      "libc6",
      "libegl1",
      "liblua5.4-0",
      "libsdl2-2.0-0",
      "libexpat1",
      "libcjson1",
      "libtiff",
    } do
      assert.truthy(depends:find(name, 1, true), depends)
    end
    local prefix = packages.shell(folder, "realpath root/usr")
    folder:write("fire.lua", example("Stock effects", "lua"))
    local stock = packages.shell(folder, packages.paths(prefix) .. MINIMAL .. example("pkg-config", "sh") .. [[
      ./minimal mote:campfire host.png
      mote script fire.lua
    ]])
    assert.equal(prefix .. "/share/mote/effects", stock)
    packages.assert_fire(folder:path("fire.png"))
    packages.assert_fire(folder:path("host.png"))
    packages.assert_notices(prefix .. "/share/mote/notices", true)
  end)

  it("from LuaRocks needs no SDL, and works in another tree", function()
    packages.copy_source(folder, "source")
    packages.shell(folder, packages.HIDE_SDL .. 'TREE="$PWD/first"; cd source\n' .. example("A rock", "sh"))
    folder:write("fire.lua", example("Stock effects", "lua"))
    local stock = packages.shell(
      folder,
      ([[
      mv source/mote-%s-*.rock .
      rm -r source first
      luarocks --lua-version 5.4 --tree second install --deps-mode none ./*.rock >log 2>&1
      eval "$(luarocks --lua-version 5.4 --tree second path)"
      lua5.4 fire.lua
    ]]):format(mote.version)
    )
    assert.equal(packages.shell(folder, "realpath second/lib/lua/5.4/mote-effects"), stock)
    packages.assert_notices(folder:path("second/lib/lua/5.4/mote-notices"), false)
    packages.assert_fire(folder:path("fire.png"))
  end)
end)
