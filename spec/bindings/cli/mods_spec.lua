local Game = require("spec.support.game")
local Modded = require("spec.support.modded")
local lfs = require("lfs")
local program = require("spec.support.program")
local scratch = require("spec.support.scratch")
local zips = require("spec.support.zips")

local folder
before_each(function()
  folder = scratch.folder()
  folder:write("base/fire.lua", Modded.FIRE)
end)

local function mod(fields)
  folder:write("mods/frost/mod.lua", Modded.manifest("frost", fields))
end

local function assert_fails(result, words)
  assert.matches(words, result.err, 1, true)
  assert.equal(1, result.status)
end

local function assert_passes(result)
  assert.equal(0, result.status, result.err)
end

describe("mote check --mods", function()
  local function check(...)
    return program.run(folder, { "check", "--mods", "mods", "--mount", "base=base", ... })
  end

  it("runs each mod for a second, and gives the traceback", function()
    local fields = "on_load = function(mod) mod:task(function() mote.wait(%g)\nerror('late') end) end"
    mod(fields:format(0.9))
    local expected =
      'mods/frost/mod.lua:2: mod "frost" is off: late\nstack traceback:\n\tmod.lua:2: in function <mod.lua:1>'
    assert_fails(check(), expected)
    mod(fields:format(1.1))
    assert_passes(check())
  end)

  it("sends each signal, with any data", function()
    mod([[on_signal = function(mod, name, data) mod.state[#mod.state + 1] = name .. (data.power or "") end,
      on_unload = function(mod) error("heard " .. table.concat(mod.state, ",")) end]])
    assert_fails(check("--signal", "crash", "--signal", "hit={ power = 3 }"), "is off: heard crash,hit3")
    assert.equal(2, check("--signal", "hit={").status)
  end)

  it("plays what a mod patches, and leaves out the errors of the game's own hooks", function()
    folder:write("base/fire.lua", Game.effect('on_start = function(fx) fx.world:find("car"):destroy() end'))
    mod('on_load = function(mod) mod:patch("base:fire", function() end) end')
    assert_passes(check())
    mod('on_load = function(mod) mod:patch("base:fire", function(def) def.on_update = function() f() end end) end')
    assert_fails(check(), "attempt to call a nil value")
  end)

  it("finds an error that a patch causes in the game's own hook", function()
    local fields = 'emitters = { { name = "embers" } }, on_start = function(fx) fx:emitter "embers" end'
    folder:write("base/fire.lua", Game.effect(fields))
    mod('on_load = function(mod) mod:patch("base:fire", function(def) def:emitter(1).name = "ice" end) end')
    assert_fails(check(), "base/fire.lua:1: ")
  end)

  it("does not fail a mod for nodes that only the game has, but finds the faults behind them", function()
    local fields = [[on_load = function(mod) local old = mod.world:find "own"; if old then old:destroy() end
      local car, gun = mod.world:find "car", mod.world:find "gun"
      mod.world:node { parent = assert(car), name = gun.name .. "s" }
      %s end]]
    mod(fields:format(""))
    assert_passes(check())
    mod(fields:format("car:postion()"))
    assert_fails(check(), "mod.lua:4: mod \"frost\" is off: attempt to call a nil value (method 'postion')")
    mod('on_load = function(mod) mod.world:find("car"):set_position(0, 1, 0) end')
    assert_fails(check(), "set_position: this node is not the mod's")
  end)

  it("does not fail a mod for a group that only the game has", function()
    mod('on_load = function(mod) mod.world:spawn("base:fire", { group = "weather" }) end')
    assert_passes(check())
  end)

  it("checks the effects in subfolders too, as mote pack does", function()
    mod()
    folder:write("mods/frost/effects/parts/looks.lua", "return { rate = 1 }")
    assert_passes(check())
    folder:write("mods/frost/effects/ui/icon.lua", Game.emitter('texture = "gone.png"'))
    assert_fails(check(), "mods/frost/effects/ui/icon.lua:1: ")
    assert_fails(program.run(folder, { "pack", "mods/frost" }), "mods/frost/effects/ui/icon.lua:1: ")
  end)

  it("checks zips, reports what is not loaded, and takes a module among the effects", function()
    local function zip(text)
      local entries = { { "mod.lua", Modded.manifest("frost") }, { "effects/looks.lua", "return { rate = 1 }" } }
      entries[3] = { "effects/ice.lua", Game.emitter(text) }
      folder:write("mods/frost.zip", zips.make(entries))
    end
    zip('rate = require("looks").rate')
    assert_passes(check())
    zip("rat = 1")
    folder:write("mods/other.rar", "")
    local result = check()
    assert_fails(result, 'mods/frost.zip/effects/ice.lua:1: emitter 1: unknown field "rat"')
    assert_fails(result, "mods/other.rar: is not loaded as a mod")
  end)
end)

describe("mote pack", function()
  local function pack(...)
    return program.run(folder, { "pack", "mods/frost", ... })
  end

  before_each(function()
    mod('on_load = function(mod) mod:replace("base:fire", "effects/été.lua") end')
    folder:write("mods/frost/effects/été.lua", Game.emitter("rate = 20, lifetime = 100"))
  end)

  it("makes a zip that loads, with no hidden files and no litter", function()
    for name in
      (".git/config .env mod.lua~ mod.lua.bak #mod.lua# Thumbs.db effects/a.lua.0123abcd.unsaved"):gmatch("%S+")
    do
      folder:write("mods/frost/" .. name, "not Lua")
    end
    folder:write("mods/frost/empty.txt", "")
    local result = pack("--mount", "base=base")
    assert_passes(result)
    assert.not_matches("warning: the mod", result.err)
    assert.matches("^frost.zip: 3 files", result.out)
    assert.same({ "effects/été.lua", "empty.txt", "mod.lua" }, zips.names(folder:read("frost.zip")))
    local game = Modded.new()
    game:write("mods/frost.zip", folder:read("frost.zip"))
    game:load_all()
    assert.equal(20, game:rate_of(game.world:spawn("base:fire")))
  end)

  it("gives the same bytes again, whatever the files' times, and never packs its own zip", function()
    assert_passes(pack("-o", "mods/frost/out.zip"))
    local first = folder:read("mods/frost/out.zip")
    assert(lfs.touch(folder:path("mods/frost/mod.lua"), 1e9, 1e9))
    assert_passes(program.run(folder, { "pack", "mods/frost/effects/..", "-o", "mods/frost/out.zip" }))
    assert.equal(first, folder:read("mods/frost/out.zip"))
  end)

  it("checks the effects of a mod whose game or dependencies are not there, and runs no other mod", function()
    folder:write("mods/other/mod.lua", "error('not this one')")
    mod('depends = { "other" }')
    local result = pack()
    assert_passes(result)
    assert.matches('checked only in part: .*it needs the mod "other"', result.err)
    folder:write("mods/frost/effects/bad.lua", Game.emitter("rat = 1"))
    assert_fails(pack(), 'mods/frost/effects/bad.lua:1: emitter 1: unknown field "rat"')
  end)

  for what, case in pairs {
    ["an error in mod.lua"] = { "mod.lua", "\nerror('oops')", "mods/frost/mod.lua:2: " },
    ["a syntax error in a script that has not run"] = { "lib/late.lua", "\n\nreturn =", "mods/frost/lib/late.lua:3: " },
    ["a need for a hidden file"] = {
      "effects/a.lua",
      Game.emitter('texture = ".a.png"'),
      "among those that are packed",
    },
    ["too many bytes"] = { "big.bin", ("x"):rep(2 << 20), "big.bin: with this file, the mod is over" },
  } do
    it("keeps the old zip of a mod with " .. what, function()
      folder:write("frost.zip", "old")
      folder:write("mods/frost/effects/.a.png", Game.new():png(0, 0, 0))
      folder:write("mods/frost/" .. case[1], case[2])
      assert_fails(pack("--zip-size", "1"), case[3])
      assert.equal("old", folder:read("frost.zip"))
    end)
  end

  it("refuses a folder that is no mod", function()
    assert_fails(program.run(folder, { "pack", "mods" }), "mods: is not a folder that has a mod.lua")
  end)

  it("follows no link out of the folder, and refuses names that Windows cannot have", function()
    if package.config:sub(1, 1) == "\\" then return pending("Windows can make neither") end
    folder:write("secret/key.txt", "secret")
    local links = { key = "../../secret/key.txt", all = "../../secret", loop = ".", gone = "none", same = "mod.lua" }
    for name, target in pairs(links) do
      assert(lfs.link(target, folder:path("mods/frost/" .. name), true))
    end
    local result = pack()
    assert.matches("mods/frost/key: warning: left out", result.err, 1, true)
    assert.same({ "effects/été.lua", "mod.lua", "same" }, zips.names(folder:read("frost.zip")))
    for name, words in pairs { ["aux.lua"] = "keeps for a device", ["MOD.lua"] = "only in letter case" } do
      local path = folder:write("mods/frost/" .. name, "")
      assert_fails(pack(), words)
      os.remove(path)
    end
  end)
end)
