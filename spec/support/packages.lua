-- What a user does with a package: shell commands in a folder of their own, far from the checkout.
local assert = require("luassert")
local mote = require("mote")
local program = require("spec.support.program")
local scratch = require("spec.support.scratch")

local packages = {}

packages.BUILD = program.PATH:match("^(.*)/")

-- Builds are unoptimized, for speed, and no path of the caller's leads to another mote.
local PRELUDE = [[set -e
unset DISPLAY WAYLAND_DISPLAY LD_LIBRARY_PATH LUA_PATH LUA_CPATH LUA_PATH_5_4 LUA_CPATH_5_4 CMAKE_PREFIX_PATH
unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE
export CMAKE_BUILD_TYPE=Debug CMAKE_BUILD_PARALLEL_LEVEL="$(nproc)" CHECKOUT="$PWD" BUILD=%s
cd %s
]]

-- Gives the output of a script, which must succeed. It has $CHECKOUT and $BUILD.
function packages.shell(folder, script)
  local prelude = PRELUDE:format(scratch.quote(packages.BUILD), scratch.quote(folder.root))
  local pipe = io.popen("exec 2>&1 </dev/null\n" .. prelude .. script)
  local output = pipe:read("a")
  if not pipe:close() then error(("this failed:\n%s\n%s"):format(script, output:sub(-3000)), 2) end
  return (output:gsub("\n$", ""))
end

-- The blocks of code in a language, from a heading of a page to its end.
function packages.examples(page, heading, language)
  local file <close> = io.open(page, "rb")
  local text = file:read("a")
  local start = text:find("# " .. heading .. "\n", 1, true) or error(page .. " has no heading " .. heading, 2)
  return text:gmatch("```" .. language .. "\n(.-)```", start)
end

local next_command = packages.examples("docs/installing.md", "To a prefix", "sh")
local INSTALL, PATHS = next_command(), next_command()

-- The commands that lead a shell to an installation.
function packages.paths(prefix)
  return "PREFIX=" .. scratch.quote(prefix) .. "\n" .. PATHS
end

-- Installs this build, and moves it to `prefix` in the folder. Gives its full path, with no links.
function packages.install(folder)
  packages.shell(folder, 'ln -s "$BUILD" build; PREFIX="$PWD/first"\n' .. INSTALL .. "mv first prefix")
  return packages.shell(folder, "realpath prefix")
end

-- Copies the files of the checkout as they stand, committed or not, to `name` in the folder.
function packages.copy_source(folder, name)
  local pack = 'tar c -C "$CHECKOUT" --exclude="./.*" --exclude="*.rock" --exclude-tag-all=CMakeCache.txt .'
  packages.shell(folder, ("mkdir %s; %s | tar x -C %s"):format(name, pack, name))
end

-- Lets the commands after it find all that mote needs but SDL, with pkg-config.
packages.HIDE_SDL = [[
mkdir pkgconfig
for path in $(pkg-config --variable=pc_path pkg-config | tr : ' '); do cp -n "$path"/*.pc pkgconfig 2>/dev/null || :; done
rm pkgconfig/sdl2.pc
export PKG_CONFIG_LIBDIR="$PWD/pkgconfig" PKG_CONFIG_PATH=
]]

-- A fire is orange and yellow, fills some of the picture, and leaves its corner dark.
function packages.assert_fire(path)
  local image, fiery = mote.image(path), 0
  for y = 0, image.height - 1 do
    for x = 0, image.width - 1 do
      local r, g, b = image:pixel(x, y)
      if r > 200 and g > 80 and b < r - 60 then fiery = fiery + 1 end
    end
  end
  local share = fiery / (image.width * image.height)
  assert.is_true(share > 0.002 and share < 0.3, share .. " of the picture is fire")
  assert.is_true(image:pixel(0, 0) < 60, "the corner is lit")
end

-- Words of each licence, by the name of its notice.
local NOTICES = {
  lua = "Lua%.org, PUC%-Rio.*Permission is hereby granted",
  zlib = "Jean%-loup Gailly.*Permission is granted",
  minizip = "Gilles Vollant.*Permission is granted",
  stb = "Sean Barrett.*Permission is hereby granted",
  cglm = "Recep Aslantas.*Permission is hereby granted",
  glad = "David Herberth.*TERMS AND CONDITIONS FOR USE",
}

-- Only the library includes Lua.
function packages.assert_notices(path, has_lua)
  for name, words in pairs(NOTICES) do
    local file <close> = io.open(("%s/%s.txt"):format(path, name), "rb")
    assert.equal(has_lua or name ~= "lua", file and file:read("a"):find(words) ~= nil or false, name)
  end
end

return packages
