-- The rules for paths on Windows, tried on any system. The expected values are from Microsoft's pages "Naming Files,
-- Paths, and Namespaces" and "File path formats on Windows systems". No real file is looked at.
require("mote")
local private_require = debug.getregistry()["mote.require"]
local core = private_require("runtime.script.native.core")
local folder = private_require("runtime.script.mods.sandbox.folder")
local mounts = private_require("runtime.script.loading.mounts")
local path_rules = private_require("runtime.script.loading.path_rules")
local paths = private_require("runtime.script.loading.paths")
local vfs = private_require("runtime.script.loading.vfs")

-- Runs `f` under these rules, in this working folder. `real` gives the real paths of the only files that there are, by
-- their paths in lower case. It gives every path that was looked at.
local function pretend(rules, working_folder, real, f)
  local looked_at, usual_rules, usual_folder, usual_fold = {}, paths.rules, core.working_folder, core.fold_case
  local function look(path)
    looked_at[#looked_at + 1] = path
    return real[path:lower()]
  end
  local file_system = vfs.file_system {
    has_stock = true,
    real_path = look,
    list = look,
    read = look,
    stat = function(path)
      if look(path) then return 1, 1, 1 end
      return nil, "there is none"
    end,
  }
  paths.rules, core.fold_case = rules, string.upper
  function core.working_folder()
    return working_folder
  end
  local ok, failure = pcall(vfs.within, file_system, f)
  paths.rules, core.working_folder, core.fold_case = usual_rules, usual_folder, usual_fold
  assert(ok, failure)
  return looked_at
end

local function on_windows(f, real)
  return pretend(path_rules.WINDOWS, "D:/Work", real or {}, f)
end

describe("a path on Windows", function()
  it("is made whole from a drive, a share, the root or the working folder", function()
    on_windows(function()
      for written, whole in pairs {
        ["C:\\a\\.\\b//c.lua"] = "C:/a/b/c.lua",
        ["C:/../a"] = "C:/a",
        ["a\\..\\..\\b"] = "D:/b",
        ["\\a"] = "D:/a",
        ["\\\\localhost\\share\\..\\a"] = "//localhost/share/a",
        ["\\\\?\\C:\\a"] = "C:/a",
        ["\\\\.\\C:\\a"] = "C:/a",
        ["\\\\?\\UNC\\localhost\\share\\a"] = "//localhost/share/a",
      } do
        assert.equal(whole, paths.whole(written))
      end
    end)
  end)

  it("starts beside its script, unless it has a root", function()
    on_windows(function()
      assert.equal("sub/art/a.png", paths.beside("sub\\q.lua", "art\\a.png"))
      assert.equal("//localhost/share/a.png", paths.beside("\\\\localhost\\share\\q.lua", "a.png"))
      assert.equal("E:/a.png", paths.beside("sub\\q.lua", "E:\\a.png"))
      assert.equal("//localhost/share/a.png", paths.beside("C:/q.lua", "\\\\localhost\\share\\a.png"))
    end)
  end)

  it("has one identity for each of a file's spellings", function()
    local long = "D:/Work/Long Name"
    on_windows(function()
      local identity = paths.identity("Long Name/fire.lua")
      for _, other in ipairs { "d:\\WORK\\long name\\FIRE.LUA", "LONGNA~1/fire.lua", "Long Name./fire.lua. " } do
        assert.equal(identity, paths.identity(other))
      end
      assert.are_not.equal(identity, paths.identity("C:/Work/Long Name/fire.lua"))
    end, { ["d:/work/longna~1"] = long, ["d:/work/long name"] = long })
  end)

  it("takes one look for any number of short names that are not there", function()
    local looked_at = on_windows(function()
      paths.identity(("a~1.zip/"):rep(500))
    end)
    assert.same({ "D:/Work/a~1.zip" }, looked_at)
  end)

  it("keeps its own spelling within a folder", function()
    on_windows(function()
      assert.equal("Art/Fire.png", paths.within("d:/work/MODS", "mods\\Art\\Fire.png"))
      assert.equal("Work", paths.within("D:/", "."))
      assert.is_nil(paths.within("mods", "mods2/a"))
      assert.is_nil(paths.within("mods", "C:/Work/mods/a"))
    end)
  end)
end)

describe("a name with one letter before its colon", function()
  local world = { _mounts = { c = "base" } }

  it("is a drive's on Windows if a slash follows, and otherwise a mount's", function()
    on_windows(function()
      assert.is_nil(mounts.resolve(world, "c:/fire.lua"))
      assert.is_nil(mounts.resolve(world, "c:\\fire.lua"))
      mounts.refuse_unknown(world, "e:/fire.lua", "e:/fire.lua")
      assert.equal("base/fire.lua", (mounts.resolve(world, "c:fire")))
      assert.error_matches(function()
        mounts.refuse_unknown(world, "e:fire.lua", "e:fire.lua")
      end, 'there is no mount or mod called "e"')
    end, { ["e:fire.lua"] = "E:/fire.lua" })
  end)

  it("is always a mount's on Linux", function()
    pretend(path_rules.POSIX, "/work", {}, function()
      assert.equal("base/fire.lua", (mounts.resolve(world, "c:/fire.lua")))
      assert.equal("base/fire.lua", (mounts.resolve(world, "c:fire")))
    end)
  end)
end)

-- stylua: ignore
local NOT_FILES = {
  "CON", "nul", "COM1.txt", "art/Lpt9.a.b", "aux .png", "CONIN$", "conout$", "COM¹", "prn/a.png",
  "a.png:stream", "a.png::$DATA", "a.png.", "a.png ", "art./a.png", ".. /a.png", ".../a.png", "a*.png", "a?.png", "a<",
}

describe("a name that must be a plain file's on every system", function()
  it("is no device, stream or pattern, and stays in its folder", function()
    for _, names in ipairs { NOT_FILES, { "/a", "\\a", "C:/a", "c:a", "a/../b", "a\\..\\b", "..", "a\0b", "a\nb" } } do
      for _, name in ipairs(names) do
        assert.is_string(path_rules.unportable(name), name)
      end
    end
  end)

  it("may look like one", function()
    for _, name in ipairs { "console.lua", "COM10.png", "a.con", "con tour.png", "./a", "..a", " a", "é/火~1.png" } do
      assert.is_nil(path_rules.unportable(name), name)
    end
  end)
end)

describe("a mod on Windows", function()
  local mod = { folder = "mods/a", path = "mods/a/mod.lua" }

  it("is refused another root, a device or a stream before any file is looked at", function()
    local outside =
      { "\\\\localhost\\c$\\LONGNA~1\\a", "//localhost/share/../a", "\\\\.\\pipe\\a", "\\\\?\\UNC\\localhost\\s\\a" }
    for _, names in ipairs {
      NOT_FILES,
      outside,
      { "C:/Work/mods/a/b", "\\\\?\\C:\\a", "\\??\\D:\\Work\\mods\\a\\b", "d:a" },
    } do
      for _, name in ipairs(names) do
        local looked_at = on_windows(function()
          assert.is_false(pcall(folder.resolve, mod, name), name)
        end)
        assert.same({}, looked_at, name)
      end
    end
  end)

  it("names no device or stream through a mount", function()
    for _, name in ipairs { "base:con", "base:COM1.txt", "base:fire.lua:stream", "base:.. /fire", "base:mods./a/b" } do
      local looked_at = on_windows(function()
        assert.is_false(pcall(mounts.resolve, { _mounts = { base = "base" } }, name), name)
      end)
      assert.same({}, looked_at, name)
    end
  end)

  it("reads its own files in any case, and nothing through a junction", function()
    on_windows(function()
      assert.equal("mods/a/ART/a.png", folder.resolve(mod, "d:\\WORK\\Mods\\A\\ART\\a.png"))
      assert.error_matches(function()
        folder.resolve(mod, "junction/a.png")
      end, "is outside this mod's folder")
    end, {
      ["mods/a"] = "D:/Work/mods/a",
      ["mods/a/art/a.png"] = "D:/Work/mods/a/art/a.png",
      ["mods/a/junction/a.png"] = "C:/Private/a.png",
    })
  end)
end)
