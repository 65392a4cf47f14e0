local hosts = require("spec.support.hosts")
local lfs = require("lfs")
local scratch = require("spec.support.scratch")

local function lint(files)
  local folder, names = scratch.folder(), {}
  for name, text in pairs(files) do
    names[#names + 1] = name
    folder:write(name, text)
  end
  local tool = scratch.quote(lfs.currentdir() .. "/tools/layers.lua")
  local ran = hosts.shell(folder, ("lua5.4 %s %s"):format(tool, table.concat(names, " ")))
  assert.equal(ran.out == "" and 0 or 1, ran.status, ran.err)
  return ran.out
end

describe("the lint of the layers", function()
  it("passes a use of any lower layer", function()
    assert.equal("", lint { ["runtime/scene/a.c"] = '#include "runtime/base/b.h"', ["runtime/base/b.h"] = "" })
  end)

  it("names the line of an include or a require that goes up", function()
    local included = lint { ["runtime/base/a.c"] = '\n#include "runtime/scene/b.h"', ["runtime/scene/b.h"] = "" }
    assert.equal("runtime/base/a.c:2: runtime/base may not use runtime/scene/b.h\n", included)
    local required =
      lint { ["runtime/math/a.lua"] = '  return require("runtime.effect.b")', ["runtime/effect/b.lua"] = "" }
    assert.matches("^runtime/math/a.lua:1: ", required)
  end)

  it("keeps the headers of Lua and of the system in their layers", function()
    assert.matches("only runtime/script and bindings", lint { ["runtime/scene/a.c"] = "#include <lauxlib.h>" })
    assert.matches("only runtime/os", lint { ["bindings/cli/a.c"] = "#include <unistd.h>" })
  end)

  it("finds a cycle between two folders of one layer", function()
    local cycle = lint {
      ["runtime/script/a.lua"] = 'require("runtime.script.mods.b")',
      ["runtime/script/mods/b.lua"] = 'require("runtime.script.a")',
    }
    assert.matches("a cycle crosses folders", cycle)
  end)

  it("allows a folder 40 files, and no more", function()
    local files = {}
    for index = 1, 40 do
      files[("runtime/base/%d.c"):format(index)] = ""
    end
    assert.equal("", lint(files))
    files["runtime/base/41.c"] = ""
    assert.matches("runtime/base has more than 40 files", lint(files))
  end)

  it("refuses a folder that is in no layer", function()
    assert.matches("in no layer", lint { ["runtime/other/a.c"] = "" })
  end)
end)
