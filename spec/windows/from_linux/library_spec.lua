-- libmote.dll in a game's process, whose code page is not UTF-8.
local Game = require("spec.support.game")
local scratch = require("spec.support.scratch")
local wine = require("spec.support.wine")

local LOG = 'local log <close> = assert(io.open("é火/log 火.txt", "a")); log:write(os.getenv("GREETING"), "\\n"); '

-- The game carries the library, and those other files of the zip.
local function play(carried)
  local folder, zip = wine.folder(), scratch.quote(wine.UNPACKED)
  folder:write("é火/red.lua", LOG .. Game.emitter(Game.SQUARE .. 'color = "#ff0000"'))
  local build = "x86_64-w64-mingw32-gcc-posix -Wall -Werror -I%s/include spec/support/windows/wgl_host.c "
    .. "-L%s/lib -lmote -lopengl32 -lgdi32 -o %s/game.exe && cd %s && cp libmote.dll %s %s"
  local root = scratch.quote(folder.root)
  assert(os.execute(build:format(zip, zip, root, zip, carried, root)))
  -- Under another name, Mesa's software driver is treated as a GPU.
  local variables = { force_gl_renderer = "GPU", MESA_DEBUG = "silent", GREETING = "café 火" }
  return wine.run(folder, "./game.exe", {}, variables), folder
end

describe("libmote.dll", function()
  it("draws in the game's context, has mote-compiler compile, and gives its Lua UTF-8", function()
    local result, folder = play("mote-compiler.exe")
    assert.same({ status = 0, out = "keeps its context: 1\npixel: 255 0 0\ncompiles: 0\n", err = "" }, result)
    assert.equal("café 火\ncafé 火\n", folder:read("é火/log 火.txt"))
  end)

  it("compiles by itself where it is shipped alone", function()
    assert.matches("pixel: 255 0 0\ncompiles: [1-9]", play("").out)
  end)
end)
