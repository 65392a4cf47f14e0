local Game = require("spec.support.game")
local Modded = require("spec.support.modded")

describe("a mod's patches and replacements", function()
  local game
  before_each(function()
    game = Modded.new()
  end)

  local function patch(name, body, fields)
    game:on_load(name, 'mod:patch("base:fire", function(def) local e = def:emitter(1); ' .. body .. "\nend)", fields)
  end

  local function replace(name, fields)
    game:on_load(name, 'mod:replace("base:fire", "effects/new.lua")')
    game:write("mods/" .. name .. "/effects/new.lua", Game.emitter('name = "embers", ' .. fields))
  end

  it("reach living instances, and are undone in them with no particle lost", function()
    local fx = game.world:spawn("base:fire")
    assert.equal(10, game:rate_of(fx))
    patch("more", 'def:emitter("embers").rate = 50')
    game:load_all()
    assert.equal(50, game:rate_of(fx))
    game.world:unload_mod("more")
    assert.equal(10, game:rate_of(fx))
    assert.equal(70, fx:emitter(1):count())
  end)

  it("bring back what was replaced", function()
    replace("blue", 'rate = 10, lifetime = 100, size = 1, sprite = "square", color = "#0000ff"')
    game:load_all()
    local fx = game.world:spawn("base:fire")
    game:run(1, 10)
    assert.same({ 0, 0, 255 }, game:middle())
    game.world:unload_mod("blue")
    assert.same({ 255, 0, 0 }, game:middle())
    assert.equal(10, fx:emitter(1):count())
    game.world:load_mod("blue")
    assert.same({ 0, 0, 255 }, game:middle())
  end)

  it("apply in the order of dependencies, on top of the last replacement", function()
    patch("a", "e.rate = e.rate * 2", 'depends = { "b" },')
    patch("b", "e.rate = e.rate + 5")
    replace("x", "rate = 100, lifetime = 100")
    replace("y", "rate = 20, lifetime = 100")
    game:load_all()
    local fx = game.world:spawn("base:fire")
    assert.equal(50, game:rate_of(fx))
    local conflict = { "x and y both replace base:fire, and y wins" }
    assert.same(
      { conflict, conflict, {} },
      { game:entry("x").conflicts, game:entry("y").conflicts, game:entry("a").conflicts }
    )
    game.world:unload_mod("y")
    assert.equal(210, game:rate_of(fx))
    assert.same({}, game:entry("x").conflicts)
  end)

  it("leave the game its params", function()
    replace("bare", "rate = 1")
    game:load_all()
    local fx = game.world:spawn("base:fire", { params = { heat = 3 } })
    game.world:unload_mod("bare")
    assert.equal(3, fx:get("heat"))
  end)

  it("wrap per-particle functions and hooks, across mods", function()
    game:write(
      "base/fire.lua",
      Game.script([[local function add(a, b) return a + b end
        return mote.effect { on_start = function(fx) fx.state.started = true end, emitters = { {
          bursts = { { count = 1 } }, attributes = { n = 0 }, init = function(p) p.n = add(1, 2) end } } }]])
    )
    local wrap = [[local init, start, K = e.init, def.on_start, { by = %d }
      e.init = function(p, env) init(p, env); p.n = p.n * 10 + math.abs(-K.by) end
      def.on_start = function(fx) start(fx); say(mod, mod.name) end]]
    patch("a", wrap:format(4))
    patch("b", wrap:format(5))
    game:load_all()
    local fx = game.world:spawn("base:fire")
    game:run(0.1)
    assert.equal(345, fx:emitter(1):particles()[1].n)
    assert.same({ { started = true }, { "a", "b" } }, { fx.state, game.heard })
  end)

  it("add emitters and forces, and keep the game's textures and shapes", function()
    game:write("base/art/green.png", game:png(0, 255, 0))
    game:write("base/art/shard.obj", "v 0 0 0\nv 0.01 0 0\nv 0 0.01 0\nf 1 2 3\n")
    local files = 'texture = "art/green.png", shape = mote.shape.mesh { file = "art/shard.obj" }, forces = {}'
    game:write("base/fire.lua", Game.emitter(Game.SQUARE .. files))
    game:write("mods/a/art/green.png", game:png(0, 0, 255))
    patch("a", "table.insert(e.forces, mote.force.gravity { 0, 0, -2 })")
    patch("b", "def.emitters[2] = { rate = 5 }")
    game:load_all()
    local fx = game.world:spawn("base:fire")
    game:run(1, 10)
    assert.near(-1, fx:emitter(1):particles()[1].position.z, 1e-3)
    assert.equal(2, #fx:emitters())
    game.world:unload_mod("b")
    assert.same({ 0, 255, 0 }, game:middle())
  end)

  it("find a patch's texture in its own mod, under later patches too", function()
    game:write("mods/a/blue.png", game:png(0, 0, 255))
    patch("a", 'e.texture, e.color = "blue.png", nil')
    patch("b", "e.rate = 20")
    game:load_all()
    game.world:spawn("base:fire")
    game:run(0.5)
    assert.same({ 0, 0, 255 }, game:middle())
  end)

  for what, case in pairs {
    ["raises"] = { "\nerror('no') -- here", "no" },
    ["names no emitter"] = { '\ndef:emitter("ember").rate = 1 -- here', 'no emitter "ember" (did you mean "embers"?)' },
    ["leaves a wrong value"] = { 'e.rate = "fast" -- here', 'emitter "embers": rate must be' },
    ["names a missing texture"] = { 'e.texture = "gone.png" -- here', "gone.png" },
    ["changes a param's kind"] = { 'def.params.heat = "#ff0000" -- here', 'the param "heat" must stay a number' },
    ["has code that the GPU cannot run"] = { "e.update = function(p)\nwhile true do end -- here\nend", "while" },
  } do
    it("turn off a mod whose patch " .. what .. ", and no other", function()
      patch("a", "e.rate = 20")
      patch("bad", case[1])
      patch("c", "e.size = 2")
      game:load()
      game:assert_off("bad", case[2])
      game:assert_on("a")
      game:assert_on("c")
      assert.equal(20, game:rate_of(game.world:spawn("base:fire")))
    end)
  end

  it("turn off a mod whose replacement is broken, at the line in that", function()
    replace("bad", "\nrat = 1 -- here")
    game:load()
    game:assert_off("bad", 'did you mean "rate"', "effects/new.lua")
    assert.equal(10, game:rate_of(game.world:spawn("base:fire")))
  end)

  it("turn off a mod that edits an effect which is not there", function()
    game:on_load("bad", '\nmod:patch("base:ice", print) -- here')
    game:load()
    game:assert_off("bad", "base/ice.lua: cannot be read")
  end)

  it("apply to another mod's effect", function()
    game:mod("a")
    game:write("mods/a/effects/mist.lua", Game.emitter("rate = 10, lifetime = 100"))
    game:on_load("b", 'mod:patch("a:mist", function(def) def.emitters[1].rate = 30 end)', 'depends = { "a" },')
    game:load_all()
    assert.equal(30, game:rate_of(game.world:spawn("a:mist")))
    game.world:unload_mod("a")
    assert.same({}, game.world:instances())
  end)
end)

describe("a patch of emitters that have no names", function()
  local EMITTERS = "emitters = { { lifetime = math.huge, bursts = { { count = 100 } } }, "
    .. "{ lifetime = math.huge, bursts = { { count = 30 } } } }"

  local function counts(fx)
    local list = {}
    for index, emitter in ipairs(fx:emitters()) do
      list[index] = emitter:count()
    end
    return list
  end

  for what, case in pairs {
    ["one is put first"] = { "table.insert(list, 1, { rate = 5, lifetime = 9 })", { 5, 101, 32 }, { 101, 32 } },
    ["they are swapped"] = { "list[1], list[2] = list[2], list[1]", { 32, 101 }, { 101, 32 } },
    ["the first is removed"] = { "table.remove(list, 1)", { 32 }, { 100, 32 } },
    ["one is written anew"] = { "list[1] = { lifetime = math.huge }", { 101, 32 }, { 101, 32 } },
  } do
    it("leaves each its own particles when " .. what, function()
      local game = Modded.new()
      game:write("base/marks.lua", Game.effect(EMITTERS))
      game:on_load("a", 'mod:patch("base:marks", function(def) local list = def.emitters; ' .. case[1] .. " end)")
      local fx = game.world:spawn("base:marks")
      fx:emitter(1):emit(1)
      fx:emitter(2):emit(2)
      game:run(0.1)
      game:load_all()
      game:run(1)
      assert.same(case[2], counts(fx))
      game.world:unload_mod("a")
      game:run(1)
      assert.same(case[3], counts(fx))
    end)
  end
end)
