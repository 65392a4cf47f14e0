local Game = require("spec.support.game")
local lfs = require("lfs")
local mote = require("mote")
local platform = require("spec.support.platform")
local program = require("spec.support.program")
local scratch = require("spec.support.scratch")
local test_worlds = require("spec.support.test_worlds")

local SCENES = lfs.currentdir() .. "/scripts/scenes/"

local function read(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read("a")
end

describe("mote new", function()
  local folder
  before_each(function()
    folder = scratch.folder()
  end)

  local function new(...)
    return program.run(folder, { "new", ... })
  end

  it("writes an effect that plays, and settings that lead to the definitions", function()
    assert.equal(0, new("fx/torch").status)
    local world = test_worlds.world()
    local fx = world:spawn(folder:path("fx/torch.lua"))
    world:advance(0.2)
    assert.is_true(fx:emitter("flame"):count() > 100)
    local library = folder:read("fx/.luarc.json"):match('"workspace.library": %["(.-)"%]')
    assert.equal(read("bindings/luals/mote.lua"), read(library .. "/mote.lua"))
    assert.not_matches("luarc", new("fx/second.lua").out)
  end)

  it("copies the nested effects, and the sources of variants, with the files that they put together", function()
    folder:write(
      "from/ice.lua",
      Game.script('return mote.variant("fire.lua", function(def) def:effect(1).delay = 1 end)')
    )
    folder:write(
      "from/fire.lua",
      Game.effect('effects = { { effect = "../shared/glow.lua" }, { effect = "mote:sparks" } }')
    )
    folder:write("shared/glow.lua", Game.emitter('rate = 5, texture = "glow" .. ".png"'))
    folder:write("shared/glow.png", read(mote.stock .. "/textures/glow.png"))
    assert.equal(0, new("to/frost", "--from", "from/ice.lua").status)
    assert.matches("give the copy another name", new("other/fire", "--from", "from/ice.lua").err, 1, true)
    assert(scratch.remove(folder:path("from")) and scratch.remove(folder:path("shared")))
    assert.equal(2, #test_worlds.world():spawn(folder:path("to/frost.lua")):effects())
  end)

  it("overwrites nothing, through a link either", function()
    folder:write("mine.lua", "mine")
    assert.same({ status = 1, out = "", err = "mote: mine.lua already exists\n" }, new("mine"))
    if platform.LACKS_LINKS then pending(platform.LACKS_LINKS) end
    assert(lfs.link("elsewhere", folder:path("link.lua"), true))
    assert.equal(1, new("link").status)
    assert.same({ "mine" }, { folder:read("mine.lua"), (lfs.attributes(folder:path("elsewhere"))) })
  end)

  it("leaves settings that are there, and says what to add", function()
    folder:write(".luarc.json", "// mine\n{}")
    assert.matches('add ".*/luals" to "workspace.library" in .luarc.json', new("torch").out)
    assert.equal("// mine\n{}", folder:read(".luarc.json"))
  end)

  it("copies a stock effect with only what it needs, and shares that with the next copy", function()
    assert.equal(0, new("fire", "--from", "campfire").status)
    assert.equal(read(mote.stock .. "/campfire.lua"), folder:read("fire.lua"))
    for _, name in ipairs { "meshes/logs.obj", "textures/bark.png", "textures/flame.png" } do
      assert.equal(read(mote.stock .. "/" .. name), folder:read(name))
    end
    assert.is_nil((lfs.attributes(folder:path("textures/ship.png"))))
    assert.not_matches("textures", new("other", "--from", "mote:campfire").out)
  end)

  it("copies modules, paths that are put together, and files from outside the source's folder", function()
    local picture = read(mote.stock .. "/textures/glow.png")
    folder:write("old/art/a.png", picture)
    folder:write("old/fx/b.png", picture)
    folder:write("old/fx/parts/look.lua", 'return { texture = "../../art/a.png" }')
    local fields = 'emitters = { require "parts.look", { texture = "b" .. ".png" } }'
    folder:write("old/fx/source.lua", 'return require("mote").effect { ' .. fields .. " }")
    assert.equal(0, new("new/copy", "--from", "old/fx/source.lua").status)
    assert.equal('return { texture = "../art/a.png" }', folder:read("new/parts/look.lua"))
    assert(os.rename(folder:path("old"), folder:path("gone")))
    assert.same({ status = 0, out = "", err = "" }, program.run(folder, { "check", "new/copy.lua" }))
  end)

  it("copies a scene with its effects, and the art that those name by its folder", function()
    assert.equal(0, new("falls", "--from", SCENES .. "waterfall.lua").status)
    assert.matches('"../effects/textures/', folder:read("waterfall/water.lua"), 1, true)
    assert.equal(read(mote.stock .. "/textures/haze.png"), folder:read("effects/textures/haze.png"))
  end)

  it("suggests the editor for an effect, and not for a scene", function()
    assert.matches("`mote edit fire.lua`", new("fire", "--from", "campfire").out, 1, true)
    local advice = new("stars", "--from", SCENES .. "galaxy.lua").out
    assert.matches("`mote run stars.lua`", advice, 1, true)
    assert.not_matches("mote edit", advice, 1, true)
  end)

  it("writes nothing if it cannot write all", function()
    folder:write("a/textures/flame.png", "mine")
    assert.matches("a/textures/flame.png", new("a/fire", "--from", "campfire").err)
    folder:write("b/textures", "a file")
    assert.matches("cannot write b/textures/", new("b/fire", "--from", "campfire").err)
    for _, name in ipairs { "a/fire.lua", "b/fire.lua", "b/meshes" } do
      assert.is_nil((lfs.attributes(folder:path(name))))
    end
  end)

  it("explains a wrong name or source", function()
    assert.matches('did you mean "campfire"', new("fire", "--from", "campfir").err)
    folder:write("broken.lua", "\nreturn {")
    assert.matches("^broken.lua:2: ", new("fire", "--from", "broken.lua").err)
    for _, name in ipairs { "", "fx/", "..", ".lua" } do
      assert.equal(2, new(name).status)
    end
  end)
end)
