-- The expected values are those of the same task in a world that is never restored.
local Game = require("spec.support.game")
local mote = require("mote")
local test_worlds = require("spec.support.test_worlds")

local SEED = tonumber(os.getenv("MOTE_SEED")) or 1

local function effect_with(body)
  return Game.script(([[local total, shared = 0, { n = 0 }
    local Counter = {}; Counter.__index = Counter
    function Counter:tick(by) mote.wait(0.1); self.n = self.n + by; return self.n, by end
    local function pause(...) mote.wait(); return ... end
    local function tail(seconds) return mote.wait(seconds) end
    return mote.effect { on_start = function(fx)
      local function note(...)
        local words = table.pack(...)
        for index = 1, words.n do words[index] = tostring(words[index]) end
        fx.state.log = (fx.state.log or "") .. ("%%.2f %%s; "):format(fx:time(), table.concat(words, ","))
      end
      fx:task(function(_, ...) %s end, 7, nil, 9)
    end }]]):format(body))
end

-- With `restores`, each update starts from a snapshot, in the same world or in a new one.
local function log_of(path, updates, restores)
  local world = test_worlds.world()
  world:spawn(path, { name = "a" })
  for _ = 1, updates do
    if restores then
      local saved = world:save()
      if restores == "elsewhere" then
        world:destroy()
        world = test_worlds.world()
      end
      world:restore(saved)
    end
    world:update(0.1)
  end
  assert.same({}, world:errors())
  return world:find("a").state.log
end

local function assert_goes_on(body, updates)
  local path = Game.new():write("a.lua", effect_with(body))
  local expected = log_of(path, updates)
  assert.is_string(expected)
  assert.equal(expected, log_of(path, updates, "here"), body)
  assert.equal(expected, log_of(path, updates, "elsewhere"), body)
end

describe("a restored task goes on", function()
  for name, body in pairs {
    ["from the right one of several waits on a line, and then stays ended"] = [[note(1); mote.wait(0.2); note(2); mote.wait(0.2); note(3)]],
    ["in numeric loops"] = [[for i = 1, 2 do for x = 0.5, -0.5, -0.5 do mote.wait(); note(i, x) end end]],
    ["in a loop that reads its state"] = [[fx.state.n = 0
      while fx.state.n < 4 do fx.state.n = fx.state.n + 1; mote.wait(0.15); note(fx.state.n) end]],
    ["in ipairs, and in pairs with each key once"] = [[for i, v in ipairs { "a", "b" } do mote.wait(); note(i, v) end
      local keys, sum = {}, 0
      for n = 1, 5 do keys[{}] = 10 ^ n end
      for _, v in pairs(keys) do mote.wait(); sum = sum + v end
      note(sum)]],
    ["with its varargs, and in the middle of an expression"] = [[note(1 + pause(2) * pause(3), pause(...))
      note(select("#", pause(pause(...)))); tail(math.max(0.1, 0.2)); note(...)]],
    ["in methods, with their metatables"] = [[local c = setmetatable({ n = 0 }, Counter)
      for i = 1, 3 do note(c:tick(i)); note(getmetatable(c) == Counter) end]],
    ["under pcall"] = [[note(pcall(function() mote.wait(); mote.wait(); error("no", 0) end))
      note(pcall(pause, 1, 2)); note(pcall(mote.wait, 0.2))]],
    ["sharing its locals with closures and other tasks"] = [[local n, adders = 0, {}
      fx:task(function() for _ = 1, 6 do n = n + 100; mote.wait() end end)
      for i = 1, 4 do adders[i] = function() n = n + i; i = i + 1 end; mote.wait(); adders[1](); note(n, i) end]],
    ["with its script's own variables"] = [[for _ = 1, 4 do
      total, shared.n, seen = total + 1, shared.n + 2, (seen or 0) + 3; mote.wait(); note(total, shared.n, seen) end]],
    ["through gotos and repeats"] = [[local n = 0
      ::again:: repeat local m = n; mote.wait(); n = m + 1; note(n) until n % 2 == 0
      if n < 5 then goto again end]],
    ["with a coroutine of its own"] = [[local co = coroutine.create(function(a) while true do a = a + coroutine.yield(a) end end)
      for i = 1, 4 do note(coroutine.resume(co, i)); mote.wait() end]],
    ["with the library's functions and mote's methods in locals"] = [[local insert, time, list = table.insert, fx.time, {}
      for _ = 1, 3 do mote.wait(); insert(list, time(fx)); note(#list) end]],
    ["with handles that have ended"] = [[local node, task = fx.world:node {}, fx:task(function() end)
      node:destroy(); mote.wait(); task:cancel(); note(select(2, pcall(node.destroy, node)):match("has been destroyed"))]],
  } do
    it(name, function()
      assert_goes_on(body, 9)
    end)
  end

  it(("in random programs, with seed %d"):format(SEED), function()
    math.randomseed(SEED)
    local function expression(depth)
      local forms =
        { "a", "b", "total", "pause(%s)", "(%s + %s) %% 97", "math.max(%s, pause(%s))", "select('#', %s, ...)" }
      local form = forms[math.random(depth > 2 and 3 or #forms)]
      return depth > 2 and form or form:format(expression(depth + 1), expression(depth + 1))
    end
    local FORMS = {
      "a = E",
      "total = E",
      "note(E, E)",
      "local b = E; B",
      "for a = 1, 2 do B end",
      "for _, b in ipairs { 3, 4 } do B end",
      "if E % 2 == 0 then B else B end",
      "do local function f(a, ...) B return a end; b = f(E, 5) end",
      "pcall(function(...) B end, 1)",
      "fx:task(function(...) B end)",
    }
    local function block(depth)
      local statements = {}
      for index = 1, 2 do
        statements[index] = FORMS[math.random(depth > 2 and 3 or #FORMS)]:gsub("%u", function(part)
          return part == "E" and expression(0) or block(depth + 1)
        end)
      end
      return table.concat(statements, "; ") .. "; note(a, b);"
    end
    for _ = 1, 12 do
      assert_goes_on("local a, b = 1, 2; note(0); " .. block(0), 8)
    end
  end)

  it("and says on which line it fails", function()
    local game = Game.new()
    local long = ("note(1)\n"):rep(150)
    game:spawn("a.lua", effect_with(long .. "mote.wait(0.2)\n" .. long .. "local gone\nnote(gone.x) -- here\n"))
    game.world:restore(game.world:save())
    game:run(0.3)
    game:assert_error("a.lua", "local 'gone'")
  end)

  it("that an event started, with that event", function()
    local game = Game.new()
    local text = [[emitters = { { bursts = { { count = 1 } }, offset = { 4, 0, 0 }, on_birth = { event = "born" } } },
      on_event = function(fx, _, e) fx:task(function() mote.wait(0.5); fx.state.x = e.fx == fx and e.position.x end) end]]
    game:spawn("a.lua", Game.effect(text), { name = "a" })
    game:run(0.3)
    game.world:restore(game.world:save())
    game:run(0.2)
    assert.is_nil(game.world:find("a").state.x)
    game:run(0.1)
    assert.equal(4, game.world:find("a").state.x)
  end)

  it("from its own call to save, which gives the same bytes", function()
    local game = Game.new()
    local path =
      game:write("a.lua", effect_with("while true do mote.wait(1); fx.state.saved = fx.world:save(); note() end"))
    local fx = game.world:spawn(path, { name = "a" })
    game:run(1.5, 10)
    local other = test_worlds.world()
    other:restore(fx.state.saved)
    other:update(0.1)
    assert.same({ "1.00 ; ", fx.state.saved }, { other:find("a").state.log, other:find("a").state.saved })
  end)

  it("after a change to another part of its file", function()
    local game = Game.new()
    local text = effect_with("note(1); mote.wait(0.2); note(2); mote.wait(0.2); note(3)")
    game:spawn("a.lua", text, { name = "a" })
    game:run(0.3, 10)
    local saved, other = game.world:save(), test_worlds.world()
    game:write("a.lua", "\n\n" .. text:gsub("mote.effect {", "%0 emitters = { { rate = 5 } },"))
    other:restore(saved)
    test_worlds.run(other, 1, 10)
    assert.equal("0.00 1; 0.20 2; 0.40 3; ", other:find("a").state.log)
  end)

  it("or else is reported, if there is an on_reload that does not start it again", function()
    local game = Game.new()
    local text = [[on_start = function(fx) fx:task(function() for _ in ("ab"):gmatch(".") do mote.wait(1) end end) end,
      on_reload = function() end -- here]]
    game:spawn("a.lua", Game.effect(text))
    game.world:restore(game.world:save())
    game:assert_error("a.lua", "a task or a listener could not be restored")
  end)

  it("unless on_reload starts it again, as programs do for a snapshot that has no tasks", function()
    local game = Game.new()
    local text =
      [[local function start(fx) fx:task(function() while true do mote.wait(); fx.state.n = fx.state.n + 1 end end) end
      return mote.effect { on_start = function(fx) fx.state.n = 0; start(fx) end,
        on_reload = function(fx, why) if why == "restore" then start(fx) end end }]]
    game:spawn("a.lua", Game.script(text), { name = "a" })
    game:run(0.5, 10)
    game.world:restore(game.world:save())
    game:run(0.5, 10)
    assert.equal(10, game.world:find("a").state.n)
  end)
end)

describe("on_start runs again in a restore, with no emits,", function()
  local function assert_restarts(first, second)
    local game = Game.new()
    local text = [[emitters = { { lifetime = 9 } }, on_start = function(fx)
      fx.state.starts = (fx.state.starts or 0) + 1; fx:emitter(1):emit(5); fx:task(function() %s end) end]]
    game:spawn("a.lua", Game.effect(text:format(first)), { name = "a" })
    game:run(0.1)
    local saved, other = game.world:save(), test_worlds.world()
    game:write("a.lua", Game.effect(text:format(second or first)))
    other:restore(saved)
    test_worlds.run(other, 0.1)
    assert.same({ 2, 5, {} }, { other:find("a").state.starts, other:find("a"):emitter(1):count(), other:errors() })
  end

  it("if its code has changed", function()
    assert_restarts("mote.wait(1)", "mote.wait(2)")
  end)

  it("if its task holds what only C knows", function()
    assert_restarts([[for _ in ("a b"):gmatch("%a") do mote.wait(1) end]])
  end)

  it("if it left such a thing in a variable of its script", function()
    assert_restarts("numbers = coroutine.wrap(print)")
  end)

  it("if its task has a variable to close", function()
    assert_restarts("local _ <close> = setmetatable({}, { __close = function() end }); mote.wait(1)")
  end)
end)

describe("a scene that restores", function()
  it("keeps its own variables and the task that calls, and gets new handles", function()
    local game = Game.new()
    local text = [[local slots, loads, ship = {}, 0, nil
      return mote.scene { on_start = function(scene)
        ship = scene.world:node {}
        scene:task(function() while true do mote.wait(); ship:set_position(ship:world_position() + mote.vec3(1, 0, 0)) end end)
        scene:task(function()
          mote.wait(0.3); slots[1] = scene.world:save()
          for _ = 1, 2 do mote.wait(0.2); loads = loads + 1; scene.world:restore(slots[1]) end
          scene.state.result = { loads, ship:world_position().x }
        end)
      end }]]
    local scene = game:play("scene.lua", Game.script(text))
    game:run(2, 10)
    assert.same({ { 2, 3 }, {} }, { scene.state.result, game.world:errors() })
    assert.equal(mote.vec3(0, 2, 8), mote.vec3(scene.camera.position))
  end)
end)
