local hosts = require("spec.support.hosts")
local mote = require("mote")
local scratch = require("spec.support.scratch")

local STRICT = "-Wall -Wextra -Wpedantic -Wshadow -Werror -I " .. scratch.quote(hosts.BUILD .. "/include")
local LIBRARY = scratch.quote(hosts.BUILD .. "/libmote.so")

-- With pointers of 64 bits. A new field takes its room from `reserved`.
local SIZES = {
  MoteValues = 16,
  MoteValue = 48,
  MoteFileInfo = 56,
  MoteFileReader = 32,
  MoteWorldDesc = 224,
  MoteDeviceInfo = 128,
  MoteWorldStats = 216,
  MoteErrorInfo = 56,
  MoteCostInfo = 128,
  MoteProfileInfo = 96,
  MoteNodeDesc = 160,
  MoteNodeBinding = 16,
  MoteSpawnDesc = 200,
  MoteNestingDesc = 48,
  MoteInstanceInfo = 112,
  MoteEmitDesc = 96,
  MoteMeshDesc = 128,
  MoteFixtureDesc = 104,
  MoteParticleLightInfo = 104,
  MoteEventInfo = 200,
  MoteModBudget = 112,
  MoteModInfo = 112,
  MoteCameraDesc = 264,
  MoteLayerRange = 16,
  MoteSurfaceDesc = 168,
  MoteFogDesc = 120,
  MoteTextureDesc = 80,
  MoteTargetDesc = 80,
  MotePictureDesc = 96,
}

local function output(command, folder)
  local ran = hosts.shell(folder or scratch.folder(), command)
  assert(ran.status == 0, command .. "\n" .. ran.err)
  return ran.out
end

local function sorted_matches(text, pattern)
  local list = {}
  for match in text:gmatch(pattern) do
    list[#list + 1] = match
  end
  table.sort(list)
  return list
end

local function header()
  local file <close> = assert(io.open("bindings/c/mote.h"))
  return file:read("a")
end

describe("mote.h", function()
  it("includes only C's own headers, and compiles as C99 and C11", function()
    assert.same({ "<stdbool.h>", "<stddef.h>", "<stdint.h>" }, sorted_matches(header(), "#include (%S+)"))
    for _, standard in ipairs { "c99", "c11" } do
      output(("echo '#include <mote.h>' | cc -std=%s %s -fsyntax-only -x c -"):format(standard, STRICT))
    end
  end)

  it("compiles and links as C++", function()
    local folder = scratch.folder()
    folder:write(
      "main.cpp",
      [[#include <mote.h>
      #include <cstdio>
      int main() {
          MoteValue params[] = {mote_number("heat", 2)};
          MoteSpawnDesc desc = {};
          desc.params = {params, 1};
          std::printf("%s %s", mote_version(), mote_result_name(mote_spawn({}, "fire.lua", &desc, nullptr)));
      }]]
    )
    local sanitize = output("nm -D " .. LIBRARY):find("__asan") and "-fsanitize=address,undefined" or ""
    local command = "c++ -std=c++11 %s %s main.cpp %s -Wl,-rpath,%s && ./a.out"
    local printed = output(command:format(STRICT, sanitize, LIBRARY, scratch.quote(hosts.BUILD)), folder)
    assert.equal(mote.version .. " MOTE_ERROR_NULL_HANDLE", printed)
  end)

  it("declares all that libmote exports, and no more", function()
    local declared = sorted_matches(header():gsub("/%*.-%*/", ""), "(mote_[%l_]+)%(")
    assert.is_true(#declared > 50)
    assert.same(declared, sorted_matches(output("nm -D --defined-only " .. LIBRARY), "(%S+)\n"))
  end)

  it("has a library with a soname, which needs no SDL and no Lua", function()
    local dynamic = output("readelf -d " .. LIBRARY)
    assert.matches("soname: %[libmote%.so%.0%]", dynamic)
    assert.not_matches("liblua", dynamic)
    assert.not_matches("SDL", dynamic)
  end)

  it("keeps the size of each struct, on which built programs rely", function()
    local folder, checks = scratch.folder(), { "#include <mote.h>" }
    for name in header():gmatch("\n} (Mote%a+);") do
      if not header():find("typedef enum " .. name .. " ") then
        assert(SIZES[name], name .. " is new: add its size here")
        checks[#checks + 1] = ('_Static_assert(sizeof(void *) != 8 || sizeof(%s) == %d, "%s");'):format(
          name,
          SIZES[name],
          name
        )
      end
    end
    folder:write("sizes.c", table.concat(checks, "\n"))
    output("cc -fsyntax-only sizes.c " .. STRICT, folder)
  end)
end)
