-- What runtime/os does for the limits of Windows.
require("mote")
local Game = require("spec.support.game")
local program = require("spec.support.program")
local scratch = require("spec.support.scratch")
local windows_files = require("windows_files")

local core = debug.getregistry()["mote.require"]("runtime.script.native.core")

describe("on Windows", function()
  it("a path may be longer than 260 characters", function()
    local made = { [0] = scratch.folder().root }
    finally(function()
      for index = #made, 1, -1 do
        assert(os.remove(made[index]))
      end
    end)
    for depth = 1, 6 do
      made[depth] = made[depth - 1] .. "/" .. ("é"):rep(60)
      assert(core.make_folder(made[depth]))
    end
    made[7] = made[6] .. "/Fire.lua"
    assert(core.create_file(made[7], "old"))
    assert(core.save_file(made[7], "new"))
    assert.equal("new", core.read_file(made[7], 10))
    assert.same({ "Fire.lua" }, core.list_folder(made[6]))
    assert.equal(made[7], core.real_path(made[6] .. "\\fire.LUA"))
  end)

  it("a device is no file to read or to make, and takes what is saved to it", function()
    assert.same({ nil, "it is not a plain file" }, { core.stat("NUL") })
    assert.is_nil((core.read_file("NUL", 10)))
    assert.is_nil((core.create_file("NUL", "x")))
    assert.is_true(core.save_file("NUL", "x"))
  end)

  it("a save that keeps a file's size, within the same second, changes its stamp", function()
    local folder = scratch.folder()
    local before = core.stat(folder:write("a.lua", "1"))
    windows_files.sleep(0.05)
    assert.not_equal(before, (core.stat(folder:write("a.lua", "2"))))
  end)

  it("a file that another program has locked can still be watched, and reading it says why it fails", function()
    local path = scratch.folder():write("a.lua", "text")
    finally(windows_files.lock(path))
    assert.equal(4, (select(2, core.stat(path))))
    assert.same({ nil, "Another program is using it" }, { core.read_file(path, 10) })
  end)

  it("mote.exe expands wildcards, which the shell leaves to it", function()
    local folder = scratch.folder()
    folder:write("bon.lua", Game.emitter("rate = 1"))
    folder:write("cassé.lua", Game.emitter("rte = 1"))
    local path = program.PATH:gsub("/", "\\")
    os.execute(('cd /d "%s" && "%s.exe" check *.lua >out 2>&1'):format(folder.root:gsub("/", "\\"), path))
    assert.matches("cassé.lua:1:", folder:read("out"), 1, true)
  end)
end)
