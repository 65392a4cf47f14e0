local assets = require("spec.support.assets")
local foreign = require("spec.support.foreign")
local lfs = require("lfs")
local program = require("spec.support.program")
local scratch = require("spec.support.scratch")

local KILLED = 9

-- Runs `mote import`, and ends the process with nothing cleaned up just before its n-th change to a folder.
local KILLER = ([[
local private, left = debug.getregistry()["mote.require"], tonumber(arg[1])
for name, owner in pairs { save_file = private "runtime.script.native.core", rename = os, remove = os } do
  local change = owner[name]
  owner[name] = function(...)
    left = left - 1
    if left == 0 then os.exit(%d) end
    return change(...)
  end
end
os.exit(private "bindings.cli.main" { "import", table.unpack(arg, 2) })
]]):format(KILLED)

describe("an import that is killed", function()
  local folder

  local function picture(version)
    return assets.png { width = 1, type = "grey", { version } }
  end

  before_each(function()
    folder = scratch.folder()
    folder:write("killer.lua", KILLER)
    for version = 1, 3 do
      folder:write(version .. ".png", picture(version))
      folder:write(version .. ".pex", foreign.pex { maxParticles = version, textureFileName = version .. ".png" })
    end
  end)

  -- Whether it was killed.
  local function import(version, output, change, ...)
    local result =
      program.run(folder, { "script", "killer.lua", tostring(change), version .. ".pex", "-o", output, ... })
    assert.equal("", result.err)
    return result.status == KILLED
  end

  -- The version of the effect, which must be that of the texture that it names.
  local function version_of(name)
    if not lfs.attributes(folder:path(name .. "/fx.lua")) then return nil end
    local text = folder:read(name .. "/fx.lua")
    local version = tonumber(text:match("capacity = (%d)"))
    assert.equal(picture(version), folder:read(name .. "/" .. text:match('texture = "(.-)"')))
    return version
  end

  local function assert_finished(name, version)
    local names = {}
    for entry in lfs.dir(folder:path(name)) do
      names[#names + 1] = entry
    end
    table.sort(names)
    assert.same({ ".", "..", "fx.lua", "fx.png" }, names)
    assert.equal(version, version_of(name))
  end

  it("leaves the old effect or the new one, each with its own texture, and so does the next", function()
    local seen = {}
    for change = 1, math.huge do
      local name = "out" .. change
      import(1, name .. "/fx.lua", 0)
      if not import(2, name .. "/fx.lua", change, "--force") then break end
      seen[version_of(name)] = true
      import(3, name .. "/fx.lua", change, "--force")
      assert(version_of(name))
      import(3, name .. "/fx.lua", 0, "--force")
      assert_finished(name, 3)
    end
    assert.same({ true, true }, seen)
  end)

  it("leaves no effect or a whole one in a new folder, and can be run again as it was", function()
    local kills = 0
    while import(1, kills .. "/fx.lua", kills + 1) do
      assert.is_true(version_of(kills) == 1 or not lfs.attributes(folder:path(kills .. "/fx.png")))
      import(1, kills .. "/fx.lua", 0)
      assert_finished(kills, 1)
      kills = kills + 1
    end
    assert.is_true(kills > 2)
  end)
end)
