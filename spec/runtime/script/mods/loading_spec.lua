local Game = require("spec.support.game")
local Modded = require("spec.support.modded")

describe("mounts", function()
  it("name the effects in a folder, and share them with their paths", function()
    local game = Modded.new()
    game:write("base/weather/rain.lua", Game.emitter("rate = 20, lifetime = 100"))
    assert.equal(20, game:rate_of(game.world:spawn("base:weather/rain")))
    game.world:spawn("base:fire")
    game.world:spawn(game.folder:path("base/fire.lua"))
    game:run(0.1)
    game:edit("base/fire.lua", (Modded.FIRE:gsub("rate = 10", "rate = 30")))
  end)

  it("include the stock effects", function()
    assert.equal("effect", Modded.new().world:preload("mote:sparks"))
  end)

  for name, words in pairs {
    ["bsae:fire"] = 'there is no mount or mod called "bsae" (did you mean "base"?)',
    ["base:ice"] = "base/ice.lua: cannot be read",
    ["base:../secret"] = "cannot have `..`",
  } do
    it("refuse " .. name, function()
      local world = Modded.new().world
      assert.matches(words, select(2, pcall(world.spawn, world, name)), 1, true)
    end)
  end
end)

describe("loading mods", function()
  local game
  before_each(function()
    game = Modded.new()
  end)

  local function mod_that_speaks(name, fields)
    game:on_load(name, "say(mod, mod.name)", fields)
  end

  it("goes by dependency, and then by name", function()
    mod_that_speaks("a", 'depends = { "c >= 1.9" },')
    mod_that_speaks("b")
    mod_that_speaks("c", 'version = "1.10", depends = { "d" },')
    mod_that_speaks("d")
    mod_that_speaks("e")
    game:load_all()
    assert.same({ "b", "d", "c", "a", "e" }, game.heard)
    assert.same({ name = "c", version = "1.10", enabled = true, conflicts = {} }, game.world:mods()[3])
  end)

  it("puts every mod after those that it needs, in seeded graphs", function()
    math.randomseed(tonumber(os.getenv("MOTE_SEED")) or 1)
    local names, needs = {}, {}
    for index = 1, 25 do
      names[index], needs[index] = ("m%03d_%d"):format(math.random(999), index), {}
      for _ = 1, math.min(index - 1, math.random(0, 3)) do
        table.insert(needs[index], names[math.random(index - 1)])
      end
      mod_that_speaks(
        names[index],
        needs[index][1] and ('depends = { "%s" },'):format(table.concat(needs[index], '", "'))
      )
    end
    game:load_all()
    local places = {}
    for place, name in ipairs(game.heard) do
      places[name] = place
    end
    assert.equal(#names, #game.heard)
    for index, name in ipairs(names) do
      for _, needed in ipairs(needs[index]) do
        assert.is_true(places[needed] < places[name])
      end
    end
  end)

  for what, case in pairs {
    ["a missing dependency"] = { 'depends = { "gone" } -- here', 'it needs the mod "gone", which is missing' },
    ["too early a version"] = { 'depends = { "good >= 2" } -- here', '"good" at 2 or later, and that is at 1.5' },
    ["a dependency on itself"] = { 'depends = { "bad" } -- here', "circular: bad -> bad" },
    ["a dependency that makes no sense"] = { '\ndepends = { "good > 1" } -- here', 'must be "name" or "name >= 1.2"' },
    ["a misspelt field"] = { "\n\non_laod = print -- here", 'did you mean "on_load"' },
    ["a syntax error"] = { "\nversion = = 1 -- here", "unexpected symbol" },
    ["an error in on_load"] = { "on_load = function()\nlocal x = nil + 1 -- here\nend", "arithmetic on a nil value" },
    ["an error with no message"] = { "on_load = function()\nerror({}) -- here\nend", "raised with a table" },
  } do
    it("names a mod with " .. what .. ", and loads the others", function()
      game:mod("bad", case[1])
      mod_that_speaks("good", "version = 1.5,")
      game:load()
      game:assert_off("bad", case[2])
      game:assert_on("good")
      assert.same({ "good" }, game.heard)
      assert.equal(1, #game.world:errors())
    end)
  end

  it("names each mod of a circle, and those that need them", function()
    game:mod("a", 'depends = { "b" }')
    game:mod("b", 'depends = { "a" }')
    game:mod("c", 'depends = { "b" }')
    game:mod("d")
    game:load()
    assert.matches("circular: a -> b -> a", game:entry("a").error, 1, true)
    assert.matches("circular: b -> a -> b", game:entry("b").error, 1, true)
    assert.matches('it needs the mod "b", which is off', game:entry("c").error, 1, true)
    game:assert_on("d")
  end)

  it("gives a name to the first of two mods that ask for it", function()
    game:write("mods/x/mod.lua", Modded.manifest("twin", "version = 1"))
    game:write("mods/y/mod.lua", Modded.manifest("twin", "version = 2"))
    local mods = game:load()
    assert.same({ "1", true, "2", false }, { mods[1].version, mods[1].enabled, mods[2].version, mods[2].enabled })
    assert.matches("y/mod.lua:1: .*another mod has this name, in .*/x$", mods[2].error)
  end)

  it("refuses a mod.lua that returns something else, or takes a mount's name", function()
    game:write("mods/empty/mod.lua", "")
    game:write("mods/table/mod.lua", 'return { name = "table" }')
    game:mod("base")
    game:load()
    assert.matches("must return mote.mod { ... }, not nil", game:entry("empty").error, 1, true)
    assert.matches("must return mote.mod { ... }, not a table", game:entry("table").error, 1, true)
    assert.matches("mounted a folder under this name", game:entry("base").error, 1, true)
  end)

  it("reads files as Windows saves them, in a folder with spaces and accents", function()
    local function saved(text)
      return "\239\187\191" .. text:gsub("\n", "\r\n")
    end
    local on_load = 'on_load = function(mod)\nmod:replace("base:fire", "effects\\\\bleu.lua")\nend'
    game:write("mods/feu d'été/mod.lua", saved(Modded.manifest("été", on_load)))
    game:write("mods/feu d'été/effects/bleu.lua", saved(Game.emitter("rate = 20,\nlifetime = 100")))
    game:load_all()
    assert.equal(20, game:rate_of(game.world:spawn("base:fire")))
    assert.equal(20, game:rate_of(game.world:spawn("été:bleu")))
  end)

  it("takes only the new folders of a second call", function()
    mod_that_speaks("b")
    mod_that_speaks("needy", 'depends = { "a" },')
    game:load()
    mod_that_speaks("a")
    game:load_all()
    assert.same({ "b", "a", "needy" }, game.heard)
  end)

  it("unloads those that need a mod with it, and loads them again with it", function()
    mod_that_speaks("a")
    mod_that_speaks("b", 'depends = { "a" },')
    game:load_all()
    game.world:unload_mod("a")
    assert.same({ name = "a", version = "0", enabled = false, conflicts = {} }, game:entry("a"))
    assert.matches('it needs the mod "a", which is off', game:entry("b").error, 1, true)
    assert.is_true(game.world:load_mod("a"))
    assert.same({ "a", "b", "a", "b" }, game.heard)
    assert.same({}, game.world:errors())
  end)

  it("raises for a wrong call", function()
    game:mod("fireworks")
    game:load_all()
    local world = game.world
    for words, call in pairs {
      ['there is no mod "firework" (did you mean "fireworks"?)'] = { world.unload_mod, "firework" },
      ["cannot be read: No such file"] = { world.load_mods, game.folder:path("nowhere") },
      ['unknown field "memry"'] = { world.load_mods, game.folder:path("mods"), { memry = 1 } },
      ["a mod has the name"] = { world.mount, "fireworks", "." },
      ["the data must be plain, and it holds a function"] = { world.signal, "go", { deep = { print } } },
    } do
      assert.matches(words, select(2, pcall(call[1], world, table.unpack(call, 2))), 1, true)
    end
  end)
end)
