local Game = require("spec.support.game")
local Modded = require("spec.support.modded")
local lfs = require("lfs")
local mote = require("mote")
local zips = require("spec.support.zips")

local own = debug.getregistry()["mote.require"]
local vfs = own("runtime.script.loading.vfs")

local ON_LOAD = 'on_load = function(mod) mod:replace("base:fire", "effects/ice.lua"); say(mod, require "lib.word") end,'

local function ice(rate, more)
  return Game.emitter(('name = "embers", rate = %d, lifetime = 100, %s'):format(rate, more or ""))
end

-- The files of a mod that replaces the fire, as entries under `top`.
local function frost(top, rate, fields)
  return {
    { top .. "mod.lua", Modded.manifest("frost", ON_LOAD .. (fields or "")) },
    { top .. "effects/ice.lua", ice(rate or 20) },
    { top .. "lib/word.lua", 'return "brr"' },
  }
end

local function with(entries, ...)
  return table.move({ ... }, 1, select("#", ...), #entries + 1, entries)
end

local function each(entries, change)
  for _, entry in ipairs(entries) do
    change(entry)
  end
  return entries
end

local function setting(entries, key, value)
  return each(entries, function(entry)
    entry[key] = value
  end)
end

local function assert_frost_plays(game)
  game:assert_on("frost")
  assert.same({ "brr" }, game.heard)
  assert.equal(20, game:rate_of(game.world:spawn("base:fire")))
end

describe("a mod in a zip", function()
  local game
  before_each(function()
    game = Modded.new()
  end)

  for maker, bytes in pairs {
    ["with no entries for folders"] = zips.make(frost("")),
    ["with nothing compressed"] = zips.make(setting(frost(""), "method", 0)),
    ["by Explorer, of a folder"] = zips.make(with(frost("frost/"), { "frost/effects/", method = 0 })),
    ["by PowerShell, with backslashes"] = zips.make(each(with(frost("frost/"), { "frost/lib/" }), function(entry)
      entry[1] = entry[1]:gsub("/", "\\")
    end)),
    ["with Zip64's fields"] = zips.make(setting(frost(""), "is_wide", true)),
    ["by tar, with dots"] = zips.make(with(frost("./"), { "./" })),
    ["by Dropbox, with an entry for the root"] = zips.make(with(frost(""), { "/" })),
    ["by macOS"] = zips.make(
      setting(
        with(
          frost("frost/"),
          { "frost/.DS_Store", "\0\0\0\1Bud1" },
          { "frost/Icon\r" },
          { "__MACOSX/frost/._mod.lua", "\0\5\22\7" },
          { "__MACOSX/mod.lua", "\0\5\22\7" }
        ),
        "flags",
        8
      )
    ),
    ["by GitHub, of a repository that has more"] = zips.make(
      with(frost("frost-main/mod/"), { "frost-main/README.md", "Frost" }, { "frost-main/mod/tests/a/mod.lua", "?" }),
      ("f"):rep(40)
    ),
  } do
    it("loads when it is made " .. maker, function()
      game:write("mods/My Mod v1.2 (1).ZIP", bytes)
      game:load_all()
      assert_frost_plays(game)
      assert.equal(1, #game.world:mods())
    end)
  end

  local function unicode_path(stored, name)
    return ("<I2s2"):pack(0x7075, ("<BI4"):pack(1, zips.crc(stored)) .. name)
  end

  for form, entry in pairs {
    ["UTF-8"] = { "effects/été.lua", flags = 1 << 11 },
    ["macOS's decomposed letters"] = { "effects/e\u{301}te\u{301}.lua" },
    ["code page 437"] = { "effects/\x82t\x82.lua" },
    ["an extra field"] = { "effects/_t_.lua", extra = unicode_path("effects/_t_.lua", "effects/été.lua") },
  } do
    it("has names in " .. form, function()
      entry[2] = ice(30)
      game:write("mods/givré.zip", zips.make(with(frost(""), entry)))
      game:load_all()
      assert.equal(30, game:rate_of(game.world:spawn("frost:été")))
    end)
  end

  it("reads its textures and meshes, and unpacks nothing to disk", function()
    local entries = frost("frost/")
    entries[2][2] = Game.emitter(Game.SQUARE .. 'texture = "../art/blue.png"')
    local triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"
    local shard = Game.emitter('rate = 20, lifetime = 100, shape = mote.shape.mesh { file = "art/a.obj" }')
    with(entries, { "frost/art/blue.png", game:png(0, 0, 255) }, { "frost/art/a.obj", triangle })
    game:write("mods/frost.zip", zips.make(with(entries, { "frost/effects/shard.lua", shard })))
    game:load_all()
    game.world:spawn("base:fire")
    game:run(0.1)
    assert.same({ 0, 0, 255 }, game:middle())
    assert.equal(20, game:rate_of(game.world:spawn("frost:shard")))
    local names = vfs.list(game.folder:path("mods"))
    table.sort(names)
    assert.same({ "frost.zip", "read me.txt" }, names)
  end)

  it("reads nothing outside itself", function()
    game:write("mods/secret.lua", ice(1))
    local text = Modded.manifest("nosy", 'on_load = function(mod)\nmod.world:spawn("../secret.lua") end')
    game:write("mods/nosy.zip", zips.make { { "nosy/mod.lua", text }, { "secret.lua", ice(1) } })
    game:load()
    assert.matches("nosy.zip/mod.lua:2: .*outside this mod's folder", game:entry("nosy").error)
  end)

  it("loads through a file system that has only the zip", function()
    local files = { ["mods/frost.zip"] = zips.make(frost("frost/")), ["base/fire.lua"] = Modded.FIRE }
    local function find(path)
      return files[path:match("[^/]+/[^/]+$") or ""]
    end
    local packed = vfs.file_system {
      stat = function(path)
        return find(path) and 1, #(find(path) or ""), math.huge
      end,
      read = find,
      list = function(folder)
        return ({ mods = { "frost.zip" }, base = { "fire.lua" } })[folder]
      end,
      real_path = function() end,
    }
    local world = vfs.within(packed, mote.world)
    finally(function()
      world:destroy()
    end)
    world:mount("base", "base")
    assert.is_true(world:load_mods("mods", Modded.AMPLE)[1].enabled)
    local fx = world:spawn("base:fire")
    world:advance(1)
    assert.equal(20, fx:emitter(1):count())
  end)

  it("reloads what has changed when the zip is replaced, whatever its inner folder is now called", function()
    game:write("mods/frost.zip", zips.make(frost("frost-1.0/")))
    game:load_all()
    local fx = game.world:spawn("base:fire")
    game:edit("mods/frost.zip", zips.make(frost("frost-1.1/", 50)))
    assert.equal(50, game:rate_of(fx))
    assert.same({ "brr" }, game.heard)
    game:edit("mods/frost.zip", zips.make(frost("", 50, "version = 2")))
    assert.same({ "2", "brr", "brr" }, { game:entry("frost").version, table.unpack(game.heard) })
  end)

  it("goes on as it was while the new zip is broken, and can be saved meanwhile", function()
    local new = zips.make(frost("", 50))
    game:write("mods/frost.zip", zips.make(frost("")))
    game:load_all()
    game:save("mods/frost.zip", new:sub(1, -30))
    assert.matches("frost.zip: the zip is cut short", tostring(game.world:errors()[1]), 1, true)
    assert.equal(1, #game.announced)
    assert.equal(20, game:rate_of(game.world:spawn("frost:ice")))
    game.world:restore(game.world:save())
    game:save("mods/frost.zip", new)
    assert.same({}, game.world:errors())
    assert.equal(50, game:rate_of(game.world:spawn("base:fire")))
  end)

  it("starts when a broken zip is replaced by a whole one", function()
    game:write("mods/frost.zip", "")
    assert.is_false(game:load()[1].enabled)
    game:save("mods/frost.zip", zips.make(frost("")))
    assert.same({}, game.world:errors())
    assert_frost_plays(game)
  end)

  it("goes on from a snapshot that was saved while it was a folder", function()
    local entries = frost(
      "",
      20,
      [[on_signal = function(mod) mod.world:spawn("frost:ice", { name = "own" })
        mod:task(function() mote.wait(2); say(mod, "later") end) end]]
    )
    for _, entry in ipairs(entries) do
      game:write("mods/frost/" .. entry[1], entry[2])
    end
    game:load_all()
    game.world:signal("go")
    game:run(1, 10)

    local later = Modded.new()
    later:write(
      "mods/Frost 2.zip",
      zips.make(each(entries, function(entry)
        entry[1] = "inner/" .. entry[1]
      end))
    )
    later:load_all()
    later.world:restore(game.world:save())
    later:run(1.5, 10)
    assert.equal(50, later.world:find("own"):emitter(1):count())
    assert.same({ "brr", "later" }, later.heard)
    game.world:restore(later.world:save())
    assert.equal(50, game.world:find("own"):emitter(1):count())
  end)

  local whole, zeros, many, shared = zips.make(frost("")), zips.deflate("\0", 4000), frost(""), frost("")
  for index = 1, 10000 do
    many[#many + 1] = { "f" .. index, method = 0 }
  end
  for index = 1, 20 do
    shared[#shared + 1] = { "f" .. index, ("x"):rep(1000), shares = index > 1 }
  end

  for what, case in pairs {
    ["is cut short"] = { whole:sub(1, #whole // 2), "the zip is cut short" },
    ["has lost its last byte of data"] = { whole:sub(1, 50) .. whole:sub(52), "damaged" },
    ["is empty"] = { zips.make {}, "the zip has no mod.lua" },
    ["is a web page"] = { "<!DOCTYPE html>", "it is not a zip" },
    ["holds a zip"] = { zips.make { { "frost.zip", whole } }, 'has no mod.lua, but it has "frost.zip"' },
    ["holds two mods"] = { zips.make(with(frost("a/"), table.unpack(frost("b/")))), 'holds 2 mods, such as "a/" and' },
    ["has `..`"] = { zips.make(with(frost(""), { "a/../../evil.lua" })), '"a/../../evil.lua", a name that leads' },
    ["has `..` and backslashes"] = { zips.make(with(frost(""), { "..\\evil.lua" })), "a name that leads outside" },
    ["has an absolute name"] = { zips.make(with(frost(""), { "/evil.lua" })), '"/evil.lua", a name that leads' },
    ["has a drive"] = { zips.make(with(frost(""), { "C:\\evil.lua" })), "a name that leads outside" },
    ["has a very long name"] = { zips.make(with(frost(""), { ("a"):rep(60000) })), "over 512 bytes long" },
    ["has a file twice"] = { zips.make(with(frost(""), { "lib//word.lua" })), 'holds "lib/word.lua" twice' },
    ["is encrypted"] = { zips.make(setting(frost(""), "flags", 1)), "the zip is encrypted" },
    ["uses LZMA"] = { zips.make(setting(frost(""), "method", 14)), "compressed with LZMA" },
    ["has a wrong checksum"] = {
      zips.make(with(frost(""), { "a.txt", "a", crc = 1 })),
      '"a.txt" in the zip is damaged',
    },
    ["says too small a size"] = {
      zips.make(with(frost(""), { "a", packed = zeros, size = 9 })),
      '"a" in the zip is dam',
    },
    ["says too large a size"] = { zips.make(with(frost(""), { "a", "a", size = 9999 })), '"a" in the zip is damaged' },
    ["unpacks to too much"] = {
      zips.make(with(frost(""), { "a", packed = zeros, size = 3 << 30 })),
      "holds 3072 MB, and its budget of zip_size is 64 MB",
    },
    ["has too many entries"] = { zips.make(many), "has 10003 entries, and the most is 10000" },
    ["has entries that share their bytes"] = { zips.make(shared), "damaged" },
  } do
    it("is refused if it " .. what .. ", and the game goes on", function()
      local path = game:write("mods/bad.zip", case[1])
      game:mod("good")
      game:load()
      local entry = game:entry("bad")
      assert.matches(path .. ': mod "bad" is off: ', entry.error, 1, true)
      assert.matches(case[2], entry.error, 1, true)
      assert.same({ false, entry.error }, { entry.enabled, tostring(game.announced[1]) })
      game:assert_on("good")
      assert.equal(10, game:rate_of(game.world:spawn("base:fire")))
    end)
  end

  it("is not read if it is far larger than its budget", function()
    game:write("mods/frost.zip", ("x"):rep(20 << 20))
    assert.matches(
      "the zip holds 20 MB, and its budget of zip_size is 1 MB",
      game:load({ zip_size = 1 << 20 })[1].error
    )
  end)

  it("answers to the budget of each world that loads it", function()
    local size = 1 + 258 * 4000
    local entry = { "a", packed = zeros, size = size, crc = zips.crc(("\0"):rep(size)) }
    game:write("mods/frost.zip", zips.make(with(frost(""), entry)))
    for _, limit in ipairs { size // 2, 2 * size, size // 2 } do
      local other = Modded.new()
      local mod = other.world:load_mods(game.folder:path("mods"), { zip_size = limit, load_time = 20 })[1]
      assert.equal(limit > size, mod.enabled, mod.error)
    end
  end)

  it("is refused, or else has its true files, whatever seeded damage it has", function()
    math.randomseed(tonumber(os.getenv("MOTE_SEED")) or 1)
    local contents, entries = own("runtime.script.mods.zips.contents"), frost("frost/")
    entries[1].is_wide, entries[2].flags, entries[3].method = true, 8, 0
    local sound, true_contents, refused = zips.make(entries), { [""] = true }, 0
    for _, entry in ipairs(entries) do
      true_contents[entry[2]] = true
    end
    local function damaged()
      local bytes = sound
      for _ = 1, math.random(3) do
        local at, length = math.random(#bytes + 1), math.random(8)
        local forms = { "", ("\255"):rep(length), ("\0"):rep(length), ("i8"):pack(math.random(0)):sub(1, length) }
        local cut = ({ 0, length, length, length, #bytes })[math.random(5)]
        bytes = bytes:sub(1, at - 1) .. forms[math.random(#forms)] .. bytes:sub(at + cut)
      end
      return bytes
    end
    for round = 1, 3000 do
      local bytes = damaged()
      local found, reason = contents.read(bytes, 1 << 20)
      refused = refused + (found and 0 or 1)
      assert.is_true(found ~= nil or type(reason) == "string")
      for _, entry in pairs(found and found.files or {}) do
        assert.is_true(true_contents[found.zip:read(entry.offset, entry.size)])
      end
      if round % 100 == 0 then game:write(("mods/%d.zip"):format(round), bytes) end
    end
    assert.is_true(refused > 1500 and refused < 3000)
    for _, mod in ipairs(game:load()) do
      assert.is_true(mod.enabled or mod.error ~= nil)
    end
    assert.equal(30, #game.world:mods())
  end)
end)

describe("the folder of mods", function()
  local game
  before_each(function()
    game = Modded.new()
  end)

  local function write_frost(folder)
    for _, entry in ipairs(frost("mods/" .. folder .. "/")) do
      game:write(entry[1], entry[2])
    end
  end

  for _, folder in ipairs { "Frost v1.2 (1)/frost", "FrostMod/frost", "frost2/frost", "frost/frost-main" } do
    it("loads a mod that was unpacked into " .. folder .. ", once", function()
      write_frost(folder)
      game:write("mods/" .. folder:gsub("/", "/__MACOSX/") .. "/._mod.lua", "")
      game:load_all()
      game:load_all()
      assert_frost_plays(game)
      assert.equal(1, #game.world:mods())
    end)
  end

  it("loads a folder that is named as a zip", function()
    write_frost("frost.zip")
    game:load_all()
    assert_frost_plays(game)
  end)

  it("prefers the zip of the highest version, and reports the others", function()
    for _, version in ipairs { "1.1", "1.10", "1.9" } do
      local manifest = Modded.manifest("frost", ("version = %q"):format(version))
      game:write(("mods/frost-%s.zip"):format(version), zips.make { { "mod.lua", manifest } })
    end
    local enabled = {}
    for _, mod in ipairs(game:load()) do
      enabled[mod.version] = mod.enabled
    end
    assert.same({ ["1.1"] = false, ["1.10"] = true, ["1.9"] = false }, enabled)
    assert.equal(2, #game.announced)
  end)

  it("prefers a folder to its zip, and reports the zip", function()
    write_frost("frost")
    game:write("mods/frost.zip", zips.make(frost("", 50)))
    local mods = game:load()
    assert_frost_plays(game)
    assert.matches("frost.zip/mod.lua:1: .*another mod has this name, in .*/mods/frost$", mods[2].error)
  end)

  for file, words in pairs {
    ["frost.rar"] = "only folders and zips can be read",
    ["Frost.7Z"] = "only folders and zips can be read",
    ["frost.tar.gz"] = "only folders and zips can be read",
    ["mod.lua"] = "a mod needs a folder of its own",
    ["disabled/frost/mod.lua"] = "too deep: move disabled/frost into the folder of mods",
    ["off/offroad/mod.lua"] = "too deep: move off/offroad into",
    ["pack/a/b/mod.lua"] = "too deep: move pack/a/b into",
    ["frost/mod.lua.txt"] = "it has no mod.lua: rename mod.lua.txt",
    ["frost/frost.zip"] = "it has no mod.lua, but it has frost.zip",
  } do
    it("reports " .. file .. " once, until it has gone", function()
      local path, name = game:write("mods/" .. file, Modded.manifest("frost", ON_LOAD)), file:match("^[^/]*")
      game:load()
      local mods = game:load()
      assert.same({ { name = name, enabled = false, error = tostring(game.announced[1]), conflicts = {} } }, mods)
      assert.matches(game.folder:path("mods/" .. name) .. ": is not loaded as a mod: ", mods[1].error, 1, true)
      assert.matches(words, mods[1].error, 1, true)
      game.world:unload_mod(name)
      assert.is_false(game.world:load_mod(name))
      assert.equal(1, #game.announced)
      assert(os.remove(path))
      assert.same({ {}, {} }, { game:load(), game.world:errors() })
    end)
  end

  it("says nothing of other files, nor of an inner folder of mods once that is loaded", function()
    game:write("mods/pictures/a.png", "")
    assert(lfs.mkdir(game.folder:path("mods/empty")))
    write_frost("workshop/frost")
    game:load()
    game.world:load_mods(game.folder:path("mods/workshop"), Modded.AMPLE)
    game:load_all()
    assert_frost_plays(game)
    assert.equal(1, #game.world:mods())
  end)
end)
