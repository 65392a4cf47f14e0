local snippets = require("spec.support.snippets")

local UPVALUES = "local count, UP, T, NAMES = 0, vec3(0, 1, 0), { speed = 1, 2, 3 }, { 'a', 'b' } "
  .. "local INKS = { '#ff0000', '#00ff00' } local MIXED, STEPS = { 1, true }, { math.sin, math.cos }"

-- Each case is a statement, and then what its refusal must say. The statement is put on line 2.
local function refuses(what, cases)
  it("refuses " .. what, function()
    for _, case in ipairs(cases) do
      local succeeded, message = pcall(snippets.check, "local c = p.age > 1\n" .. case[1] .. "\n", UPVALUES)
      assert.is_false(succeeded, case[1])
      assert.matches("snippet.lua:2: update: ", message, 1, true)
      for index = 2, #case do
        assert.matches(case[index], message, 1, true)
      end
    end
  end)
end

describe("the compiler", function()
  refuses("strings", {
    { 'local s = "x"', "strings cannot", "use numbers" },
    { 'if NAMES[1] == "a" then p:kill() end', "strings cannot" },
    { 'p.size = "1" + 1', "strings cannot" },
    { "p.size = #NAMES[p.id]", "strings cannot" },
    { "p.size = p.age .. 1", "`..`" },
    { 'p.color = "#ff0000"', 'write mote.color("#ff0000")' },
    { 'p.color = c and "#ff0000" or "#00ff00"', 'write mote.color("#ff0000")' },
    { 'p.color = mm.mix("#ff0000", p.color, dt)', 'write mote.color("#ff0000")' },
    { "p.color = mote.color(INKS[p.id])", 'write mote.color("#ff0000")' },
    { "for i = 1, #NAMES do p.size = env.params[NAMES[i]] end", "a statement for each name" },
    { 'p.color = mote.color "red"', '"#rrggbb"' },
  })

  refuses("table building", {
    { "local t = {}", "tables cannot be built", "outside the function" },
    { "local t = { 1, 2, 3 }", "tables cannot be built" },
    { "local t = { x = 1 }", "tables cannot be built" },
    { "p.size = ({ 1, 2 })[p.id]", "tables cannot be built" },
  })

  refuses("what might not end", {
    { "while c do end", "`while`", "for _ = 1, n" },
    { "repeat until c", "`repeat`", "for _ = 1, n" },
    { "goto on ::on::", "`goto`", "`break`" },
    { "for _, x in ipairs(T) do end", "generic `for`", "for i = 1, #list" },
    { "local function f(n) return n > 0 and f(n - 1) or 0 end p.size = f(p.id)", "`f` calls itself", "`for` loop" },
    { "local function f(g) return f(function() return g() end) end f(math.random)", "`f` calls itself", "`for` loop" },
    { "for _ = 1, 4097 do end", "4096 passes" },
    { "for _ = 1, math.huge do if c then break end end", "4096 passes" },
    { "for _ = 1, 100 do for _ = 1, 100 do end end", "4096 passes" },
    { "for _ = 1, 3000 do end for _ = 1, 3000 do end", "4096 passes" },
  })

  refuses("varargs and <close>", {
    { "local function f(...) end f(1)", "varargs", "name each parameter" },
    { "local x <close> = nil", "<close>", "plain `local`" },
  })

  refuses("writes to what is shared", {
    { "count = count + 1", "upvalue `count`", "attribute of p" },
    { "total = 1", "global `total`", "`local`" },
    { "local n = 0; local function f() n = 1 end f()", "upvalue `n`", "return it" },
    { "T.speed = 2", "write to a table", "attribute of p" },
    { "UP.x = 1", "upvalue", "mote.vec3(v)" },
    { "local v = UP; v.x = 1", "upvalue" },
    { "local v = c and UP or vec3(); v.x = 1", "upvalue" },
    { "local v = vec3(); for _ = 1, p.id do v.x = 1; v = UP end", "upvalue" },
    { "env.time = 0", "write to env" },
    { "env.params.gain = 0", "write to env.params" },
    { "env.origin.x = 0", "belongs to env" },
    { "p.id = 1", "cannot write to p.id", "birth number" },
  })

  refuses("a read that a write through another name may have changed", {
    { "local v = c and p.velocity or vec3(); v.x = 0", "p.velocity", "another name", "write to a copy" },
    { "local a, b = vec3(), vec3(); local v = c and a or b; a.x = 1; p.size = v.x", "another name" },
    { "local a, b = vec3(), vec3(); for _ = 1, p.id do a.x = 1; p.size = b.x; a = vec3(); b = a end", "another name" },
    { "local a, b = vec3(), vec3(); for _ = 1, p.id do a.x = 1; a = b end p.size = b.x", "another name" },
  })

  refuses("changes of type", {
    { "local x = 1; x = true", "`x` changes type, from a number to a boolean", "second variable" },
    { "local x = false; if c then x = 1 end", "from a boolean to a number" },
    { "local x = 1; if c then x = p.velocity end", "from a number to a mote.vec3" },
    { "local x; if c then x = vec2() else x = vec3() end", "`x` changes type" },
    { "local x = c and 1 or p.color", "the result of `or` changes type" },
    { "local function f() if c then return 1 end return UP end p.size = f()", "result changes type" },
    { "p.size = MIXED[p.id]", "a number or a boolean" },
    { "p.size = STEPS[p.id](1)", "chosen at run time" },
    { "p.size = (c and math.sin or math.cos)(1)", "chosen at run time" },
  })

  refuses("values of the wrong type", {
    { "p.size = p.velocity", "set p.size to a mote.vec3", "a number is needed" },
    { "p.velocity = 1", "set p.velocity to a number" },
    { "p.lit = 1", "true or false" },
    { "p.velocity = p.velocity + vec2()", "combine a mote.vec3 with a mote.vec2" },
    { "p.size = c + 1", "arithmetic on a boolean" },
    { "p.lit = p.velocity < 1", "compare a mote.vec3" },
    { "p.size = math.sin(p.velocity)", "call math.sin with a mote.vec3" },
    { "p.size = mm.length(1)", "call mote.math.length with a number" },
    { "p.size = p.age.x", "index a number" },
    { "p.age()", "cannot call `p.age`" },
    { "local x; for _ = 1, 3 do p.size = x + 1 end", "arithmetic on nil" },
  })

  refuses("functions that are written in C", {
    { "print(p.age)", "print cannot run", "emitter:particles()" },
    { "p.size = os.clock()", "`os.clock`", "written in C" },
    { "p.lit = math.type(p.age)", "math.type", "x % 1 == 0" },
    { "math.randomseed(1)", "math.randomseed", "seed" },
  })

  refuses("mote's other functions, at the line that calls them", {
    { "p.size = mote.range(1, 2)", "`mote.range` cannot run", "math.random" },
    { "mote.wait(1)", "`mote.wait` cannot run" },
  })

  refuses("other engines' names for the fields of p, and says what to write", {
    { "p.alpha = 0.5", 'p has no field "alpha": write p.color.a.', "`attributes`" },
    { "p.opacity = 0.5", "write p.color.a" },
    { "p.size = p.speed", "write mote.math.length(p.velocity)" },
    { "p.pos.x = 0", "write p.position" },
    { "p.Y = 0", "write p.position.y" },
    { "p.size = p.life", "p.lifetime", "p.age" },
    { "p.rotation = 1", "write p.angle" },
    { "p.scale = 1", "write p.size" },
    { "p:destroy()", "write p:kill()" },
    { "p.color.alpha = 0.5", "it has r, g, b, a" },
  })

  refuses("names that it does not know, and offers the nearest", {
    { "p.velocty.x = 0", 'p has no field "velocty" (did you mean "velocity"?)', "`attributes`" },
    { "p.haet = 0", '(did you mean "heat"?)' },
    { "p.size = env.tme", '(did you mean "time"?)' },
    { "p.size = env.params.gian", '(did you mean "gain"?)', "`params`" },
    { "p.size = math.sine(1)", 'math has no field "sine" (did you mean "sin"?)' },
    { "p.size = mm.lenght(UP)", 'mote.math has no field "lenght" (did you mean "length"?)' },
    { "p.size = math.clamp(dt, 0, 1)", "use mote.math.clamp" },
    { "p.size = mm.lerp(0, 1, dt)", "use mote.math.mix" },
    { "p.size = mm.sin(dt)", "use math.sin" },
    { "p.size = T.sped * 2", '(did you mean "speed"?)' },
    { "p.size = p.color.x", "it has r, g, b, a" },
    { "p.size = p.velocity:length()", "it has x, y, z,", "mote.math" },
    { "p.size = gravity", "global `gravity` is not defined" },
    { "p.size = env.camera.x", "read it in `look`" },
    { "p.kill()", "p:kill()" },
  })

  it("names the file and the line of a helper that is at fault", function()
    local above = 'local helper = load("return function(x)\\n\\n while x do end end")()'
    local _, message = pcall(snippets.check, "helper(p.age)", above)
    assert.matches('^%[string "return function%(x%)..."%]:3: update: `while`', message)
  end)

  it("refuses recursion through another function", function()
    local above = "local odd; local function even(n) return n == 0 or odd(n - 1) end\n"
      .. "function odd(n) return n ~= 0 and even(n - 1) end"
    local _, message = pcall(snippets.check, "p.lit = even(p.id)", above)
    assert.matches("snippet.lua:2: update: `even` calls itself", message, 1, true)
  end)

  it("does not look into a branch that a constant turns off", function()
    assert.same({}, snippets.check("if DEBUG then print(p.age) end", "local DEBUG = false").reads)
  end)
end)

describe("the compiler's limits", function()
  local function assert_refused(words, body, above)
    local succeeded, message = pcall(snippets.check, body, above)
    assert.is_false(succeeded)
    assert.matches("snippet.lua:%d+: update: .*" .. words, message)
  end

  local function layers(count, body)
    return "local function f(x) return x + 1 end "
      .. ("local g = f; local function f(x) " .. body .. " end "):rep(count)
  end

  it("stop helpers that multiply #slow", function()
    assert_refused("too much code", "p.size = f(p.age)", layers(35, "return g(g(x))"))
    assert_refused("too much code", "f(p.age)", layers(35, "g(); g()"):gsub("x %+ 1", ""))
    assert_refused("too much code", ("p.size = p.size * dt + dt * dt - dt / dt\n"):rep(12000))
    assert_refused("too much code, at over 150000", ("dt = -dt\n"):rep(160000))
    assert_refused("too much code", ("for _ = 1, p.id do p.size = p.size + 1 "):rep(30) .. ("end "):rep(30))
  end)

  it("stop deep calls and long chains", function()
    assert_refused("nested 40 deep", "p.size = f(p.age)", layers(50, "return g(x)"))
    assert_refused("nested too deeply", "p.size = dt" .. (" + dt"):rep(20000))
    assert_refused("nested too deeply", "if dt > 1" .. (" and dt > 1"):rep(20000) .. " then end")
    assert_refused("nested too deeply", "p.size = T" .. (".t"):rep(20000), "local T = {}; T.t = T")
    assert_refused("nested too deeply", "if dt > 1 then " .. ("elseif dt > 1 then "):rep(1000) .. "end")
    assert_refused("nested too deeply", "for _ = 1, 2 do " .. ("if dt > 1 then "):rep(150) .. ("end "):rep(151))
  end)

  it("stop tables that do not fit, and read only what is used of others", function()
    local above = "local T = { self = {} }; T.self[1] = T; for i = 1, %d do T[i] = i / 2 end"
    assert_refused("4096 numbers", "p.size = T[p.id]", above:format(100000))
    assert_refused("4096 numbers", "p.size = T[p.id]", "local T = { 1, [1e6] = 2 }")
    assert.equal(4 * 4000, #snippets.write("p.size = T[p.id] + T[p.id + p.id]", above:format(4000)).values)
    assert.equal(4, #snippets.write("p.size = T.self[p.id].self[1][7]", above:format(100000)).values)
  end)

  it("allow a loop at the cap in each arm of a branch", function()
    local loop = "for _ = 1, 4096 do p.size = p.size + 1 end"
    assert.is_true(snippets.check(("if p.lit then %s else %s end"):format(loop, loop)).has_loops)
  end)
end)
