-- The names that files have on Windows, with real files.
local Game = require("spec.support.game")
local Modded = require("spec.support.modded")
local program = require("spec.support.program")
local scratch = require("spec.support.scratch")
local windows_files = require("windows_files")

local function version(number)
  return Game.effect(("params = { v = %d }"):format(number))
end

local function backslashed(path)
  return (path:gsub("/", "\\"))
end

describe("a file with many spellings", function()
  it("is one effect, which runs once and reloads once", function()
    local game, all = Game.new(), {}
    local path = game:write("Long folder name/élan.lua", "_G.runs = (_G.runs or 0) + 1; " .. version(1))
    local short = windows_files.short_path(backslashed(path))
    assert.matches("~", short, 1, true)
    finally(function()
      rawset(package.loaded._G, "runs", nil)
    end)
    for index, spelling in ipairs {
      path,
      backslashed(path),
      game.folder:path("LONG FOLDER NAME/ÉLAN.LUA"):gsub("^C", "c"),
      game.folder:path("none/../Long folder name./élan.lua. "),
      path:sub(3),
      "\\\\?\\" .. backslashed(path),
      short,
    } do
      all[index] = game.world:spawn(spelling)
    end
    assert.equal(1, package.loaded._G.runs)
    game:edit("Long folder name/élan.lua", version(2))
    for _, fx in ipairs(all) do
      assert.equal(2, fx:get("v"))
    end
  end)

  it("takes a mod's patch under any of them", function()
    local game = Modded.new()
    game:on_load("a", 'mod:patch("base:FIRE.Lua", function(def) def:emitter(1).rate = 30 end)')
    game:load_all()
    assert.equal(30, game:rate_of(game.world:spawn(backslashed(game.folder:path("Base/Fire.lua")))))
  end)

  it("is run in its mod's state under any of them", function()
    local game = Modded.new()
    game:mod("long mod name")
    local function probe(name)
      return game:write("mods/long mod name/" .. name, "assert(io == nil)\n" .. Game.emitter(""))
    end
    local spellings = {
      probe("a.lua"):gsub("mods/long", "MODS/Long"),
      probe("b.lua"):gsub("name/", "name./"),
      "\\\\?\\" .. backslashed(probe("c.lua")),
      windows_files.short_path(backslashed(probe("d.lua"))),
    }
    game:load_all()
    for _, spelling in ipairs(spellings) do
      game.world:spawn(spelling)
    end
  end)
end)

describe("a drive's letter", function()
  it("is not taken for a mount or a mod of that name", function()
    local game = Game.new()
    game:write("mounted/fire.lua", version(1))
    game.world:mount("C", game.folder:path("mounted"))
    assert.equal(1, game.world:spawn("C:fire"):get("v"))
    assert.equal(2, game:spawn("fire.lua", version(2)):get("v"))
    assert.error_matches(function()
      game.world:spawn(game.folder:path("none.lua"))
    end, "none.lua: cannot be read: No such file")
  end)
end)

describe("a mod", function()
  it("reads no stream, device, other drive or share", function()
    local game = Modded.new()
    local png = game:png(1, 2, 3)
    game:write("mods/a/own.png", png)
    local secret = game:write("private folder/secret.png", png)
    local refused = {
      ["./own.png::$DATA"] = "one of <",
      ["own.png:stream"] = "no mount or mod",
      ["own.png."] = "ends in a dot",
      [".. \\.. \\private folder\\secret.png"] = "ends in a dot",
      ["CON"] = "device",
      ["art/COM1.png"] = "device",
      ["CONIN$"] = "device",
      ["C:own.png"] = "no mount or mod",
      ["\\\\.\\NUL"] = "outside",
      ["\\\\?\\" .. backslashed(secret)] = "outside",
      ["\\\\localhost\\C$" .. backslashed(secret:sub(3))] = "outside",
      [secret:sub(3)] = "outside",
      [windows_files.short_path(backslashed(secret))] = "outside",
    }
    local body, expected = 'mote.shape.image { file = "OWN.PNG" }\n', {}
    for path, words in pairs(refused) do
      body = body .. ("say(mod, select(2, pcall(mote.shape.image, { file = %q })))\n"):format(path)
      expected[#expected + 1] = words
    end
    game:on_load("a", body)
    game:load_all()
    for index, words in ipairs(expected) do
      assert.matches(words, game.heard[index], 1, true)
    end
  end)
end)

describe("a script that is run as sub\\q.lua", function()
  local folder
  before_each(function()
    folder = scratch.folder()
    folder:write("scène/火.lua", 'require "tuning"; ' .. version(7))
    folder:write("scène/tuning.lua", "")
    folder:write("scène/q.lua", Game.script('io.write(mote.world():spawn("火.lua"):get("v") // 1 | 0)'))
  end)

  local function assert_runs(words, path, variables)
    assert.same({ status = 0, out = "7", err = "" }, program.run(folder, words, variables, path))
  end

  it("finds its neighbours under mote.exe and the zip's lua.exe", function()
    assert_runs { "script", "scène\\q.lua" }
    assert_runs({ "scène\\q.lua" }, (program.PATH:gsub("mote$", "lua")), { LUA_CPATH = ";;" })
  end)

  -- Such a Lua can open neither the zip's folder by a name in UTF-8, nor 火.lua by any name.
  it("finds them under a Lua that knows only the system's code page", function()
    assert_runs({ "scène\\q.lua" }, "C:/lua/stock/lua", { LUA_CPATH = program.PATH:gsub("mote$", "?.dll") })
  end)
end)

describe("the program", function()
  it("makes the folders of a path with backslashes, and draws over its earlier frames", function()
    local folder = scratch.folder()
    local made = program.run(folder, { "new", backslashed(folder:path("a/é/bouclier")), "--from", "shield" })
    assert.same({ 0, "" }, { made.status, made.err })
    assert.equal(0, program.run(folder, { "check", "a\\É\\Bouclier.lua" }).status)
    folder:write("a/fire.lua", Game.emitter(Game.SQUARE))
    for _ = 1, 2 do
      local drawn = program.run(folder, { "render", "a\\fire.lua", "--frames", "2", "--size", "8x8" })
      assert.equal(0, drawn.status, drawn.err)
    end
    assert.same({ "a", "fire_0000.png", "fire_0001.png", "stderr", "stdout" }, scratch.list(folder.root))
  end)
end)

describe("a save over a file that another program has locked", function()
  it("fails with the reason, and leaves the old file whole and nothing beside it", function()
    local folder = scratch.folder()
    local path, image = folder:write("a.png", "old"), require("mote").image { width = 1, height = 1 }
    local unlock = windows_files.lock(path)
    local _, failure = pcall(image.save, image, path)
    unlock()
    assert.matches("Another program is using it", failure, 1, true)
    assert.same({ "old", { "a.png" } }, { folder:read("a.png"), scratch.list(folder.root) })
  end)
end)
