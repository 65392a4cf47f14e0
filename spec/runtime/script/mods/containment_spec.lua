local Game = require("spec.support.game")
local Modded = require("spec.support.modded")
local lfs = require("lfs")
local platform = require("spec.support.platform")

local LOOP = "while true do end"
local TIME, MEMORY, STRING = "budget of time", "budget of memory", "a string of over 1 MB"

local function closing(body)
  return ("local _ <close> = setmetatable({}, { __close = function() %s end })"):format(body)
end

-- Each is one line, and would never return or never stop growing.
local RUNAWAYS = {
  ["a loop"] = { LOOP, TIME },
  ["a loop around pcall"] = { "while true do pcall(function() " .. LOOP .. " end) end", TIME },
  ["a loop around xpcall"] = { "while true do xpcall(function() " .. LOOP .. " end, tostring) end", TIME },
  ["a loop in an xpcall handler"] = { "xpcall(error, function() " .. LOOP .. " end)", TIME },
  ["a loop in the handler of a loop"] = { ("xpcall(function() %s end, function() %s end)"):format(LOOP, LOOP), TIME },
  ["a loop in __gc"] = { "pcall(setmetatable, {}, { __gc = function() " .. LOOP .. " end }); collectgarbage()", "__gc" },
  ["a loop in __close"] = { closing(LOOP), TIME },
  ["a loop in the __close of a loop"] = { closing(LOOP) .. LOOP, TIME },
  ["a loop in a coroutine"] = {
    "while true do coroutine.resume(coroutine.create(function() " .. LOOP .. " end)) end",
    TIME,
  },
  ["a loop in the __close of a wrapped loop"] = {
    "coroutine.wrap(function() " .. closing(LOOP) .. LOOP .. " end)()",
    TIME,
  },
  ["a loop in the __close of a closed coroutine"] = {
    "local c = coroutine.create(function() "
      .. closing(LOOP)
      .. " coroutine.yield() end); coroutine.resume(c); coroutine.close(c)",
    TIME,
  },
  ["a tree of short coroutines"] = {
    "local function f(n) for _ = 1, n > 0 and 3 or 0 do coroutine.resume(coroutine.create(f), n - 1) end end; f(60)",
    TIME,
  },
  ["a loop in an error's __tostring"] = {
    "error(setmetatable({}, { __tostring = function() " .. LOOP .. " end }))",
    "a table",
  },
  ["nested coroutine.close"] = {
    "local last; for _ = 1, 5000 do local before = last; last = coroutine.create(function() " .. closing(
      "if before then coroutine.close(before) end"
    ) .. " coroutine.yield() end); coroutine.resume(last) end; coroutine.close(last)",
    "coroutine.close nest too deep",
    { time = 20 },
  },
  ["endless recursion"] = { "local function f() return 1 + f() end; while true do pcall(f) end", "budget of" },
  ["backtracking in find"] = { '("a"):rep(100):find(("a*"):rep(30) .. "b")', TIME },
  ["backtracking in match"] = { '("a"):rep(50):match(("a?"):rep(50) .. ("a"):rep(50) .. "b")', TIME },
  ["backtracking in gmatch"] = { 'for _ in ("a"):rep(100):gmatch((".-"):rep(30) .. "b") do end', TIME },
  ["backtracking in gsub"] = { 'string.gsub(("a"):rep(100), ("[a-z]+"):rep(30) .. "b", "")', TIME },
  ["a long plain search"] = { '("a"):rep(1000000):find(("a"):rep(500000) .. "b", 1, true)', TIME },
  ["a long empty replacement"] = { '("a"):rep(1000000):gsub("", ("%0"):rep(500000))', TIME },
  ["a balance that never closes"] = { '("("):rep(1000000):find("%b()")', TIME },
  ["string.rep of nothing"] = { '(""):rep(math.maxinteger)', TIME },
  ["string.rep of much"] = { 'pcall(string.rep, "x", 1 << 30)', STRING },
  ["a string that doubles"] = { 'local s = "x"; while true do s = s .. s end', STRING, { time = 20 } },
  ["string.pack of much"] = { 'string.pack("c2000000000", "")', MEMORY, { time = 20, memory = 1 << 20 } },
  ["comparing long strings"] = { 'local a, b = ("\\0"):rep(999999), ("\\0"):rep(1000000); while a < b do end', TIME },
  ["table.move"] = { "table.move({}, 1, math.maxinteger - 1, 2)", TIME },
  ["table.sort"] = {
    "table.sort(setmetatable({}, { __len = function() return 1 << 30 end, __index = rawlen, __newindex = rawequal }))",
    TIME,
  },
  ["table.concat"] = { 'table.concat(setmetatable({}, { __index = type }), "", 1, math.maxinteger)', "budget of" },
  ["table.insert"] = { "table.insert(setmetatable({}, { __len = function() return 1 << 60 end }), 1, 0)", TIME },
  ["table.remove"] = { "table.remove(setmetatable({}, { __len = function() return 1 << 60 end }), 1)", TIME },
  ["a text that is slow to parse"] = {
    'while true do load("if a then " .. ("elseif a then "):rep(70000) .. "end") end',
    TIME,
  },
  ["a reader that never ends"] = { 'load(function() return " " end)', "budget of" },
  ["a table that grows"] = {
    "local t = {}; while true do pcall(function() t[#t + 1] = {} end) end",
    MEMORY,
    { time = 20 },
  },
  ["a large field"] = { "mote.field { resolution = { 1000, 1000, 1000 } }", MEMORY },
  ["many fields"] = {
    "local t = {}; for i = 1, 1e9 do t[i] = mote.field { resolution = { 64, 64 } } end",
    MEMORY,
    { time = 20, memory = 1 << 20 },
  },
  ["a loop of calls into mote"] = { 'while true do pcall(mod.world.find, mod.world, "x") end', TIME },
  ["spawning"] = {
    'while true do pcall(mod.world.spawn, mod.world, "base:fire") end',
    "50 instances",
    { time = 20, instances = 50 },
  },
  ["making nodes"] = { "while true do mod.world:node() end", "4000 nodes, props, tasks and listeners", { time = 20 } },
  ["taking the world's lights"] = { 'while true do mod.world:light { kind = "point" } end', "4 lights", { time = 20 } },
  ["sending"] = { 'while true do mod:send("noise") end', "over 10000 messages", { time = 20 } },
  ["emitting"] = { 'mod.world:spawn("base:fire"):emitter(1):emit(1e9)', "1000000 particles", { time = 20 } },
}

describe("a mod", function()
  local game
  before_each(function()
    game = Modded.new()
  end)

  for what, case in pairs(RUNAWAYS) do
    it("is turned off for " .. what .. ", and the game goes on", function()
      game:mod("bad", "on_update = function(mod)\n" .. case[1] .. " -- here\nend")
      game:load {
        time = case[3] and case[3].time,
        load_time = 20,
        memory = case[3] and case[3].memory,
        instances = case[3] and case[3].instances,
      }
      game:write("others/good/mod.lua", Modded.manifest("good", "on_update = function(mod) say(mod, 1) end"))
      game.world:load_mods(game.folder:path("others"), Modded.AMPLE)
      assert.equal(10, game:rate_of(game.world:spawn("base:fire")))
      game:assert_off("bad", case[2])
      assert.same({ 10, 1 }, { #game.heard, #game.world:instances() })
    end)
  end

  for where, files in pairs {
    ["mod.lua"] = { ["mod.lua"] = "\n" .. LOOP .. " -- here" },
    ["on_load"] = { ["mod.lua"] = Modded.manifest("bad", "on_load = function()\n" .. LOOP .. " -- here\nend") },
    ["a patch"] = {
      ["mod.lua"] = Modded.manifest(
        "bad",
        'on_load = function(mod) mod:patch("base:fire", function()\n' .. LOOP .. " -- here\nend) end"
      ),
    },
  } do
    it("is turned off for a loop in " .. where, function()
      game:write("mods/bad/mod.lua", files["mod.lua"])
      game:load { load_time = 0.1 }
      game:assert_off("bad", TIME)
    end)
  end

  it("is not charged for another mod's loop in its call", function()
    game:write("slow/bad/mod.lua", Modded.manifest("bad"))
    game:write("slow/bad/effects/stuck.lua", Game.effect("on_start = function() " .. LOOP .. " end"))
    game.world:load_mods(game.folder:path("slow"), { time = 1, load_time = 20 })
    game.world:preload("bad:stuck")
    game:mod("a", 'on_signal = function(mod) mod.world:spawn("bad:stuck"); say(mod, "after") end')
    game:load { time = 0.5, load_time = 20 }
    game.world:signal("go")
    assert.same({ { "after" }, true, false }, { game.heard, game:entry("a").enabled, game:entry("bad").enabled })
  end)

  it("has no io, os, debug, C modules or bytecode", function()
    game:write("mods/a/code.lua", string.dump(function() end))
    game:on_load(
      "a",
      ([[for _, name in ipairs { "io", "os", "debug", "package", "dofile", "loadfile" } do
        assert(_ENV[name] == nil and load("return " .. name)() == nil and not pcall(require, name))
      end
      assert(string.dump == nil and ("").dump == nil and mote.world == nil and mote.image == nil)
      say(mod, select(2, load(%q, "x", "b")))
      say(mod, select(2, pcall(require, "code")))
      say(mod, select(2, pcall(require, "lfs")))]]):format(string.dump(function() end))
    )
    game:load_all()
    assert.matches("attempt to load a binary chunk", game.heard[1])
    assert.matches("code.lua: attempt to load a binary chunk", game.heard[2])
    assert.matches("a mod can require only what is in its own folder", game.heard[3])
  end)

  describe("reads nothing outside its folder, by", function()
    local USES = {
      'require(dir .. "secret")',
      'mod.world:spawn(dir .. "secret.lua")',
      'mod:replace("base:fire", dir .. "secret.lua")',
      'mote.field(dir .. "secret.png")',
      'mote.shape.image { file = dir .. "secret.png" }',
      'mote.collider.mesh { file = dir .. "secret.obj" }',
      'mote.collider.heightmap { field = dir .. "secret.png" }',
      'mod.world:prop { shape = "mesh", file = dir .. "secret.obj" }',
      'mod.world:add_collider(mote.collider.heightmap { field = mote.field { resolution = { 2, 2 } } }):set { field = dir .. "secret.png" }',
      'mote.effect { emitters = { { texture = dir .. "secret.png" } } }',
      'mote.effect { emitters = { { trail = { texture = dir .. "secret.png" } } } }',
      'mote.effect { emitters = { { mesh = dir .. "secret.obj" } } }',
    }
    for way, dir in pairs {
      ["a whole path"] = "ROOT/private/",
      ["`..`"] = "../../private/",
      ["backslashes"] = "..\\..\\private\\",
      ["a link to a folder"] = "link/",
      ["links to files"] = "",
      ["a folder whose name starts the same"] = "../a-twin/",
    } do
      it(way, function()
        local has_links = way:find("link")
        if has_links and platform.LACKS_LINKS then pending(platform.LACKS_LINKS) end
        for name, content in pairs {
          lua = Game.emitter(""),
          png = game:png(1, 2, 3),
          obj = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3",
        } do
          game:write("mods/a-twin/secret." .. name, content)
          game:write("mods/a/keep", "")
          local secret = game:write("private/secret." .. name, content)
          if has_links then assert(lfs.link(secret, game.folder:path("mods/a/secret." .. name), true)) end
        end
        if has_links then assert(lfs.link(game.folder:path("private"), game.folder:path("mods/a/link"), true)) end
        local body = ("local dir = %q\n"):format(dir:gsub("ROOT", game.folder.root))
        for _, use in ipairs(USES) do
          body = body .. ("say(mod, select(2, pcall(function() %s end)) or 'it was read')\n"):format(use)
        end
        game:on_load("a", body)
        game:load_all()
        assert.equal(#USES, #game.heard)
        for _, diagnostic in ipairs(game.heard) do
          assert.matches("its own", diagnostic)
        end
      end)
    end

    it("a patch", function()
      game:write("base/secret.png", game:png(1, 2, 3))
      game:on_load(
        "bad",
        'mod:patch("base:fire", function(def) def:emitter(1).texture = "../../base/secret.png" end) -- here'
      )
      game:load()
      game:assert_off("bad", "is outside this mod's folder")
    end)

    it("an effect that is a link", function()
      if platform.LACKS_LINKS then pending(platform.LACKS_LINKS) end
      game:mod("a")
      game:write("mods/a/effects/keep", "")
      assert(lfs.link(game.folder:path("base/fire.lua"), game.folder:path("mods/a/effects/out.lua"), true))
      game:load_all()
      assert.matches("is a link that leaves", select(2, pcall(game.world.spawn, game.world, "a:out")))
    end)
  end)

  it("stays in its state when the game names its file by a path", function()
    game:mod("a")
    local path = game:write("mods/a/effects/probe.lua", "assert(io == nil)\n" .. Game.emitter(""))
    game:load_all()
    assert.equal("effect", game.world:preload(path))
    game.world:unload_mod("a")
    assert.matches('the mod "a" is off', select(2, pcall(game.world.preload, game.world, path)))
  end)
end)
