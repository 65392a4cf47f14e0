-- What mote-windows.zip holds, and what its binaries need.
local lfs = require("lfs")
local scratch = require("spec.support.scratch")
local wine = require("spec.support.wine")

-- Every Windows has these.
local SYSTEM = "advapi32 gdi32 imm32 kernel32 msvcrt ole32 oleaut32 opengl32 setupapi shell32 user32 version winmm"

-- Each binary, and the DLLs of the zip that it may need.
local BINARIES = {
  ["drive.exe"] = { "libmote" },
  ["libmote.dll"] = {},
  ["lua.exe"] = { "lua54" },
  ["lua54.dll"] = {},
  ["mote-compiler.exe"] = {},
  ["mote.dll"] = { "lua54" },
  ["mote.exe"] = { "lua54" },
}

local function read(name)
  local file <close> = assert(io.open(wine.UNPACKED .. "/" .. name, "rb"))
  return file:read("a")
end

local function headers_of(name)
  local pipe <close> = assert(io.popen("x86_64-w64-mingw32-objdump -p " .. scratch.quote(wine.UNPACKED .. "/" .. name)))
  return pipe:read("a")
end

local function matches(text, pattern)
  local found = {}
  for word in text:gmatch(pattern) do
    found[word] = true
  end
  return found
end

local function exports_of(name)
  return matches(headers_of(name):match("%[Ordinal/Name Pointer%] Table(.-\n)\n"), "%] (%S+)\n")
end

describe("the zip for Windows", function()
  it("has binaries that need only Windows and each other", function()
    local needs, system = {}, matches(SYSTEM, "%S+")
    for _, name in ipairs(scratch.list(wine.UNPACKED)) do
      if name:find("%.exe$") or name:find("%.dll$") then
        needs[name] = {}
        for needed in headers_of(name):lower():gmatch("dll name: (%S+)%.dll") do
          if not system[needed] then table.insert(needs[name], needed) end
        end
      end
    end
    assert.same(BINARIES, needs)
  end)

  it("has a library that exports the functions of mote.h and no others, as its .def file says", function()
    local declared = matches(read("include/mote.h"):gsub("/%*.-%*/", ""), "[ *](mote_[%w_]+)%(")
    assert.is_true(declared.mote_make_world)
    assert.same(declared, exports_of("libmote.dll"))
    assert.same(declared, matches(read("lib/libmote.def"), "\n(mote_%S+)"))
  end)

  it("has a module that exports only its opener", function()
    assert.same({ luaopen_mote = true }, exports_of("mote.dll"))
  end)

  it("has the editor's font, the definitions and the stock effects", function()
    assert.equal("\0\1\0\0", read("DejaVuSans.ttf"):sub(1, 4))
    assert.equal("file", lfs.attributes(wine.UNPACKED .. "/share/mote/luals/schema.lua", "mode"))
    assert.same(scratch.list("scripts/effects"), scratch.list(wine.UNPACKED .. "/mote-effects"))
  end)

  it("has a notice for all that it includes", function()
    local included = "cglm cjson dejavu expat gcc-runtime glad imgui lua mingw-w64 minizip sdl2 stb tiff zlib"
    for name in included:gmatch("%S+") do
      assert.matches("copyright", read(("mote-notices/%s.txt"):format(name)):lower())
    end
  end)
end)
