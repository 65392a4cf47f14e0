-- The binding for LÖVE, under the LuaJIT and the SDL that LÖVE is made of. A table stands in for `love`.
local scratch = require("spec.support.scratch")
local wine = require("spec.support.wine")

local GAME = [==[
local ffi = require("ffi")
ffi.cdef([[
int SDL_Init(uint32_t flags);
void *SDL_CreateWindow(const char *title, int x, int y, int width, int height, uint32_t flags);
void *SDL_GL_CreateContext(void *window);
]])
local sdl, VIDEO, HIDDEN_OPENGL = ffi.load("SDL2"), 0x20, 0xa
assert(sdl.SDL_Init(VIDEO) == 0)
assert(sdl.SDL_GL_CreateContext(sdl.SDL_CreateWindow("", 0, 0, 64, 64, HIDDEN_OPENGL)) ~= nil)

love = { filesystem = {} }
function love.getVersion() return 11 end
function love.filesystem.getSource() return %q end
function love.filesystem.getSourceBaseDirectory() return %q end
function love.filesystem.getInfo() end

local world = require("mote.love").newWorld()
world:spawn("mote:campfire")
for _ = 1, 30 do world:update(1 / 60) end
print(world:getCount() > 0)
world:release()
]==]

-- `source` is the game's name in its folder, and `place` is where its copy of the library goes.
local function play(source, place)
  local built <close> = assert(io.popen("tools/windows/love_stand_in"))
  local folder = wine.folder()
  local function copy(from, to)
    assert(os.execute(("mkdir -p %s && cp -r %s %s"):format(to, from, to)))
  end
  local zip, root = scratch.quote(wine.UNPACKED), scratch.quote(folder.root)
  copy(scratch.quote(assert(built:read("l"))) .. "/* " .. zip .. "/share/lua/5.1/mote", root)
  if place then copy(("%s/libmote.dll %s/mote-effects"):format(zip, zip), scratch.quote(folder:path(place))) end
  local base = folder.root:gsub("^.*/drive_c", "C:") .. "/jeu é"
  folder:write("main.lua", GAME:format(base .. "/" .. source, base))
  return wine.run(folder, "./luajit.exe", { "main.lua" })
end

describe("the binding for LÖVE on Windows", function()
  local PLAYS = { status = 0, out = "true\n", err = "" }

  it("finds the DLL in the game's folder", function()
    assert.same(PLAYS, play("game", "jeu é/game"))
  end)

  it("finds it beside a fused game", function()
    assert.same(PLAYS, play("game.exe", "jeu é"))
  end)

  it("says where to put it", function()
    assert.matches("put libmote.dll beside the game or on PATH", play("game.exe").err, 1, true)
  end)
end)
