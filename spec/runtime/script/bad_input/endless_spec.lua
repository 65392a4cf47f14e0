local Game = require("spec.support.game")
local test_worlds = require("spec.support.test_worlds")

describe("an endless loop is stopped at its line, and the effect runs on:", function()
  local STEADY = "emitters = { { rate = 10, lifetime = 9 } },\n"
  local game, fx
  before_each(function()
    game = Game.new()
    fx = game:spawn("fire.lua", Game.effect(STEADY))
    test_worlds.shorten_time_limit()
  end)

  local function check()
    game:run(1)
    game:assert_error("fire.lua", "endless loop")
    assert.equal(10, fx:emitter(1):count())
  end

  for name, loop in pairs {
    ["while loading"] = "while true do end",
    ["around pcall"] = "while true do pcall(function() while true do end end) end",
    ["in a coroutine"] = "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
    ["in an xpcall's handler"] = "local function spin() while true do end end xpcall(spin, spin)",
    ["in a method that matches"] = '("a "):rep(400):match("(.-) (.-) (.-) (.-) (.-);")',
    ["in string.find, under pcall"] = 'pcall(string.find, ("a"):rep(100), ("a*"):rep(30) .. "b"); string.len("")',
    ["in a plain search"] = '("a"):rep(4e6 // 1):find(("a"):rep(2e6 // 1) .. "b", 1, true)',
    ["in gmatch"] = 'for _ in ("a"):rep(100):gmatch((".-"):rep(30) .. "b") do end',
    ["in gsub"] = 'string.gsub(("a"):rep(100), ("[a-z]+"):rep(30) .. "b", "")',
    ["in a replacement"] = '("a"):rep(1000000):gsub("", ("%0"):rep(500000))',
    ["in string.rep"] = '(""):rep(math.maxinteger)',
    ["in string.pack"] = 'string.pack("c2000000000", "")',
    ["in table.move"] = "table.move({}, 1, math.maxinteger - 1, 2)",
    ["in table.insert"] = "table.insert(setmetatable({}, { __len = function() return 1 << 60 end }), 1, 0)",
    ["in table.remove"] = "table.remove(setmetatable({}, { __len = function() return 1 << 60 end }), 1)",
    ["in table.concat"] = 'table.concat(setmetatable({}, { __index = type }), "", 1, math.maxinteger)',
    ["in table.sort"] = "table.sort(setmetatable({}, "
      .. "{ __len = function() return 1 << 30 end, __index = rawlen, __newindex = rawequal }))",
    ["of slow calls"] = 'local long = ("a"):rep(1 << 22); while true do long:upper() end',
  } do
    it(name, function()
      game:save("fire.lua", "\n" .. loop .. " -- here")
      check()
    end)
  end

  local BACKTRACKING = 'string.match(("a"):rep(100), ("a*"):rep(30) .. "b") -- here\n'
  for where, body in pairs {
    ["a hook"] = "%s",
    ["a task"] = "fx:task(function() mote.wait(0.1)\n%s end)",
  } do
    it("in a pattern in " .. where, function()
      game:save(
        "fire.lua",
        Game.effect(
          STEADY
            .. "on_update = function(fx) if fx.state.ran then return end; fx.state.ran = true\n"
            .. body:format(BACKTRACKING)
            .. " end"
        )
      )
      check()
    end)
  end

  it("in a pattern in the game's own listener, whose library is then as it was", function()
    local match, sort = string.match, table.sort
    game.world:on("end", function()
      return (string.match(("a"):rep(100), ("a*"):rep(30) .. "b"))
    end)
    game:spawn("pop.lua", Game.emitter("bursts = { { count = 1 } }, lifetime = 0.1, on_death = { event = 'end' }"))
    game:run(1)
    assert.matches("endless_spec.lua:%d+: .*endless loop", tostring(game.announced[1]))
    assert.same({ 10, match, sort }, { fx:emitter(1):count(), string.match, table.sort })
  end)

  it("in on_start, around tasks that end at once", function()
    game:save("fire.lua", Game.effect(STEADY .. "on_start = function(fx) while true do fx:task(type) end end -- here"))
    check()
  end)

  it("in a task that forgets to wait", function()
    local task = "fx:task(function() mote.wait(0.1)\nwhile true do fx:time() end -- here\nend)"
    game:edit("fire.lua", Game.effect(STEADY .. "on_start = function(fx) " .. task .. " end"))
    check()
  end)

  it("in the on_update of a crowd, of which only two try it, until it is mended", function()
    for _ = 1, 20 do
      game.world:spawn(game.folder:path("fire.lua"))
    end
    local hook = STEADY .. "on_update = function(fx) fx.state.tries = (fx.state.tries or 0) + 1\n%s -- here\nend"
    local function tries()
      local sum = 0
      for _, each in ipairs(game.world:instances()) do
        sum = sum + (each.state.tries or 0)
      end
      return sum
    end
    game:edit("fire.lua", Game.effect(hook:format("repeat until false")))
    check()
    assert.equal(2, tries())
    game:edit("fire.lua", Game.effect(hook:format("")))
    game.world:update(0.1)
    assert.equal(2 + 21, tries())
  end)
end)

describe("the usual time limit #slow", function()
  it("stops an endless loop too", function()
    local game = Game.new()
    game:spawn("fire.lua", Game.effect("emitters = {}"))
    game:save("fire.lua", "while true do end -- here")
    game:run(1)
    game:assert_error("fire.lua", "endless loop")
  end)
end)
