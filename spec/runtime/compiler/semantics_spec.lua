local mote = require("mote")
local snippets = require("spec.support.snippets")
local test_worlds = require("spec.support.test_worlds")

local ROWS = { "0, 0", "1, 2", "2, 1", "3, 3", "-1, 4", "5, -2" }
local PARTS = "local function parts(v) return v[1], v[2], v[3], v[4] end "

describe("per-particle Lua on the GPU", function()
  it("has Lua's truth, and values that may be nil or false", function()
    snippets.assert_agree {
      rows = ROWS,
      above = "local OFF, SETTINGS = false, {}",
      "a and b, a or b, a > b and a or b, not a and 1",
      "a > b and 1, (a > b and 1 or nil), (a > 0 and b > 0 or a == 0) and 1",
      "local x = a > b and a; return x == nil and 1, x == false and 1, x == a and 1, x ~= 2 and 1",
      "local x; if a > 1 then x = a end return x, x or 9, x == nil and 1",
      "local x; if a > 1 then x = a end return x + 1",
      "local x = a > b and b; return -x",
      "local x; if a > b then x = 1 else x = 2.5 end return x",
      "local x = OFF and 1; x = x or a; return x, SETTINGS.gain or 3",
      "local v = a > b and vec2(a, b); if v and v.x > 2 or b == 4 then return 1 end return v and v.y",
      "local flag; if a > 0 then flag = b > 1 end return flag == nil and 1, flag == false and 1, flag == true and 1",
      "local n = a > b and 1 or nil; return (n and 5) == nil and 1, ((a > b) == (b > 1)) and 1",
    }
  end)

  it("keeps what a particle had when it left a loop that others go on with", function()
    local world, emitter = test_worlds.spawn {
      bursts = { { count = 200 } },
      attributes = { drawn = 0 },
      init = function(p)
        for _ = 1, 100 do
          p.position = mote.vec3(9 * math.random(), 0.15, 9 * math.random())
          p.drawn = mote.math.noise(p.position)
          if mote.math.noise(p.position) > 0.2 then break end
        end
      end,
    }
    world:update(0.01)
    assert.equal(200, emitter:count())
    for _, particle in ipairs(emitter:particles()) do
      assert.is_true(particle.drawn > 0.2)
    end
  end)

  it("scopes locals, and calls functions in every way", function()
    snippets.assert_agree {
      rows = ROWS,
      above = [[
        local K <const> = 4
        local function two(x) return x, x * 2 end
        local function none() end
        local function sign(x) if x < 0 then return -1 elseif x == 0 then return end return 1, 2 end
        local function apply(f, x) return f(f(x)) end
        local function scale_by(k) return function(x) return x * k end end
        local function compose(f, g) return function(x) return f(g(x)) end end
        local chain = compose(compose(scale_by(2), math.abs), scale_by(-3))
        local Spring = { __index = { pull = function(self, x) return self.k * x end } }
        local spring = setmetatable({ k = 3 }, Spring)]],
      "local a = a + 1; do local a = a * 2; b = a end local a = a + K; return a, b",
      "local float, vec3, gl_Position, v1, fault = a, b, 3, 4, 5; return float, vec3, gl_Position + v1, fault",
      "a, b = b, a; return a, b",
      "two(a), two(b)",
      "(two(a)), none()",
      "local x, y, z = two(a); return x, y, z, none()",
      "sign(a)",
      "apply(math.abs, a), apply(function(x) return x + b end, a), chain(a), spring:pull(b)",
      "apply(function(x) return apply(math.abs, x - b) + 1 end, a)",
      "local k = 1; local function f() return k end k = a; return f()",
      "if a > 0 then if b > 1 then return 1 end a = a + 10 end do if a == 0 then return 2 end end return a, b",
      "local function bump(q) q.size = q.size + 1; return true end p.size = 0; local _ = a > b and bump(p); return p.size",
    }
  end)

  it("loops as the VM does", function()
    snippets.assert_agree {
      rows = ROWS,
      above = [[
        local function find(n) for i = 1, 4 do for j = 1, 4 do if i * j == n then return i, j end end end return 0 end
        local function next_of(last, i) if i == 1 then return 5 end return last + 1 end]],
      "local x = 0; for i = 1, 4 do x = x + i * 0.5 end return x",
      "local n = 0; for _ = 0, 1, 0.1 do n = n + 1 end for _ = 1, 0 do n = 99 end return n",
      "local n, last = 0; for i = a, b do n, last = n + 1, i end return n, last",
      "local n, last = 0; for i = 7, a, b do n, last = n + 1, i end return n, last",
      "local n, last = 0; for x = 0.5, a, 0.25 do n, last = n + 1, x end return n, last",
      "local n = 0; for i = 1, a + 0.5 do n = n + (i & 1) end return n",
      "local n = 0; for i = 1, 3 do i = i * 10; n = n + i; a = 100 end return n",
      "local n = 0; for i = 1, a do a = a + 1; n = n + i end return n",
      "local x, y, z = 1, 2, 3; for _ = 1, a do x, y, z = y, z, x end return x, y, z",
      "local n = 0; for i = 1, 9 do if i > a then break end for j = 1, 9 do if j > b then break end n = n + 1 end end return n",
      "find(a * b)",
      "local n = 0; for i = 1, 3 do n = n + find(i + a) end return n",
      "for i = 1, 3 do return i + a end",
      "local best; for i = 1, 4 do local d = (i - a) ^ 2; if not best or d < best then best = d end end return best",
      "local last, sum = nil, 0; for i = 1, a do if i > 1 then sum = sum + last.x end last = vec2(i, b) end return sum",
      "local last; for i = 1, 3 do last = next_of(last, i) end return last",
      "local x, y, z = 0, 0, 0; for _ = 1, a do z = y; y = x; x = x + 0.5 end return x, y, z",
      "local n = 1; for _ = 1, 19 do n = n * 3 end return n % 1000, (n + a) % 7",
      "local n = 0; for _ = 1, a do n = n + 4095 end return n",
      "local seen = false; for i = 1, a do if seen then return i end seen = i == b end return 0",
      "local n = 0; for _ = 1, a * 1e30 do n = n + 1; if n == 7 then break end end return n",
    }
  end)

  it("makes as many passes as the VM where a float's last value lands on the limit", function()
    local rows = {}
    for n = 1, 100 do
      rows[n] = ("%d, %s"):format(n, n % 2 == 0 and "1 / 0" or "0 / 0")
    end
    local function count(bounds)
      return ("local n = 0; for _ = %s do n = n + 1; if n == 2000 then break end end return n"):format(bounds)
    end
    for _, bounds in ipairs {
      { "0, a, 0.1", "a, 0.3, -0.7", "1e6 + 0.01, 1000000 + a // 10, 0.01", "0.1, b, 0.1", "0.5, b, 0.25" },
      {
        "0, 1, 1 / a",
        "math.pi, -math.pi, 2 * math.pi / -a",
        "0, a, a / 7",
        "0.5, 100, (a << 50) / 2 ^ 51",
        "0.1, a, b",
      },
    } do
      local group = { rows = rows }
      for index, each in ipairs(bounds) do
        group[index] = count(each)
      end
      snippets.assert_agree(group)
    end
  end)

  it("ends a loop over floats at a param, as the VM does", function()
    local update = snippets.update "p.passes = 0; for _ = 0, env.params.limit, 0.1 do p.passes = p.passes + 1 end"
    local emitter = { bursts = { { count = 1 } }, lifetime = 9, attributes = { passes = 0 }, update = update }
    local world = test_worlds.world()
    local fx = world:spawn(mote.effect { params = { limit = 0 }, emitters = { emitter } })
    for tenths = 1, 30 do
      local p = mote.particle {}
      update(p, 1 / 64, mote.env { params = { limit = tenths / 10 } })
      fx:set("limit", tenths / 10)
      world:update(1 / 64)
      assert.equal(p.passes, fx:emitter(1):particles()[1].passes)
    end
  end)

  it("reads constant tables by indices that are known only at run time", function()
    snippets.assert_agree {
      rows = ROWS,
      above = PARTS
        .. [[
        local LIST, FLAGS, FROM_ZERO = { 10, 20.5, 30 }, { true, false, true }, { [0] = 5, 6, [3] = 8 }
        local POINTS, COLORS = { vec2(1, 2), vec2(3, 4) }, { mote.color(1, 0, 0.5), mote.color(0, 1, 0, 0.25) }
        local WELLS = { { at = vec3(1, 2, 3), pull = { by = 2 } }, { at = vec3(4, 5, 6), pull = { by = 3 }, extra = 7 } }
        local GRID, STEPS = { { 1, 2, 3 }, { 4 }, { 5, 6 } }, { { 1, 0 }, { 0, 1, 2 } }
        local PAIRS = { { vec2(1, 2), 3 }, { vec2(4, 5), 6 } }
        local AGAIN = { WELLS[2], WELLS[1], WELLS[2] }]],
      "LIST[a], LIST[a] or 0, #LIST, LIST[a / 2]",
      "LIST[a] * 2",
      "LIST[2], LIST[7], FROM_ZERO[a], LIST[a > b and a]",
      "FLAGS[a] and 1, FLAGS[a] == nil and 1",
      "parts(POINTS[a])",
      "parts(COLORS[a % 2 + 1])",
      "WELLS[a].at.y, WELLS[a].pull.by, WELLS[a].extra",
      "AGAIN[a].pull.by, AGAIN[a] == WELLS[2] and 1",
      "PAIRS[a][1].y, PAIRS[a][2]",
      "GRID[a][b], #GRID[a], GRID[a][1]",
      "local t = a > b and LIST or FROM_ZERO; return t[1], t[b], t == LIST and 1",
      "parts(vec3(1) + STEPS[a])",
      "local sum = 0; for i = 1, #GRID do for j = 1, #GRID[i] do sum = sum + GRID[i][j] * a end end return sum",
      "local near; for i = 1, #WELLS do if WELLS[i].at.x <= a then near = WELLS[i] end end return near and near.pull.by",
    }
  end)

  it("has the VM's vectors and colours", function()
    snippets.assert_agree {
      rows = ROWS,
      above = PARTS .. "local UP, NAMED, RED = { 0, 1 }, { x = 1, y = 2 }, mote.color(1, 0, 0)",
      "parts(-vec3(a, b, 1) * 2 + UP - vec3(b) / 4)",
      "parts(8 / vec4(1, 2, 4, 8) * { a, b, 1, 2 })",
      "parts(vec3(vec2(a, b)) + vec3() + vec3(NAMED) + vec3(UP) + vec3(a, nil, b))",
      "parts(vec2(vec4(a, b, 3, 4)))",
      "parts(RED * a + mote.color(0, b, 0) - vec4(1) + { 1, 2, 3 })",
      "parts(mote.color(vec3(a, b, 1)))",
      "vec2(a, b) == vec2(b, a) and 1, vec2(a, 0) == vec3(a, 0, 0) and 1, #vec3(a), vec3(4, 5, 6)[a]",
      "local v = vec3(); v[a % 3 + 1] = b; v[1] = v[1] + 1; return parts(v)",
      "p.color = vec3(a, b, 1); p.color.g = 0.5; return parts(p.color)",
      "p.velocity = UP; p.position = { a, b, 1 }; return parts(p.velocity + p.position)",
    }
  end)

  it("writes through aliases, and copies into the fields of p", function()
    snippets.assert_agree {
      rows = ROWS,
      above = PARTS .. "local ZERO = vec3() local function flatten(v, y) if y > 1 then v.y = y end return v end",
      "local v = p.velocity; v.x = a; return parts(p.velocity)",
      "flatten(p.velocity, a).z = b; return parts(p.velocity)",
      "local v = vec3(a); p.velocity = v; v.x = 9; p.velocity.y = 8; return v.y, parts(p.velocity)",
      "local old = p.velocity; p.velocity = vec3(a); old.x = 7; return old.x, parts(p.velocity)",
      "p.velocity = ZERO; p.velocity.x = a; return ZERO.x, parts(p.velocity)",
      "if a > b then p.velocity = vec3(a) end p.velocity.y = b; return parts(p.velocity)",
      "for i = 1, a do if i == b then p.velocity = p.velocity * 2 end p.velocity.y = p.velocity.y + 1 end return parts(p.velocity)",
      "for _ = 1, a do p.velocity.x = p.velocity.x + 1; p.velocity = p.velocity * 2 end return parts(p.velocity)",
      "local v, w = vec2(1), nil; w = v; for i = 1, a do w.x = w.x + i end return parts(v)",
      "local sum = ZERO; for i = 1, 3 do sum = sum + i end sum.y = a; return parts(sum)",
      "local v, w = vec2(1), vec2(2); for _ = 1, a do v, w = w, v + 1 end return v.x, w.x",
      "local v = a > b and vec2(1) or vec2(2); local w = v; w.x = 5; return parts(v)",
      "p.velocity = vec3(a); p.position, p.velocity = p.velocity, p.position; return p.position.x, p.velocity.x",
    }
  end)

  it("keeps fractions of a millimetre 2,000 km from the origin", function()
    local update = snippets.update [[
      for _ = 1, 4 do p.position = p.position + vec3(0.0001, 0, 0) end
      if p.id == 1 then p.position = env.to_world { 0.25, 0, 0 } end
      if p.id == 2 then p.position.x = mm.mix(p.position, env.origin + 1, 0.125).x end
      p.way = vec3((p.position - env.origin).x, env:to_local(p.position).x, p.position.x > env.origin.x and 1 or 0)]]
    local fields = { bursts = { { count = 3 } }, attributes = { way = mote.vec3() }, update = update }
    local world, emitter = test_worlds.spawn(fields, { position = { 2e6 + 0.3, 0, 0 } })
    world:update(1 / 64)
    for index, expected in ipairs { 0.0004, 0.25, 0.0004 * 0.875 + 0.125 } do
      local particle = emitter:particles()[index]
      assert.near(expected, particle.position.x - (2e6 + 0.3), 1e-5)
      assert.near(expected, particle.way.x, 1e-5)
      assert.near(expected, particle.way.y, 1e-5)
      assert.equal(1, particle.way.z)
    end
  end)

  it("draws math.random evenly in its three forms, and anew at each call", function()
    local update = snippets.update "p.rolls = vec4(math.random(), math.random(), math.random(6), math.random(-2, 1))"
    local fields = { bursts = { { count = 3000 } }, attributes = { rolls = mote.vec4() }, update = update }
    local world, emitter = test_worlds.spawn(fields)
    world:update(1 / 64)
    local sum, products, faces, offsets = mote.vec4(), 0, {}, {}
    for _, particle in ipairs(emitter:particles()) do
      local rolls = particle.rolls
      sum, products, faces[rolls.z], offsets[rolls.w] = sum + rolls, products + rolls.x * rolls.y, true, true
    end
    assert.same({ true, true, true, true, true, true }, faces)
    assert.same({ [-2] = true, [-1] = true, [0] = true, true }, offsets)
    assert.near(0.5, sum.x / 3000, 0.02)
    assert.near(0.25, products / 3000, 0.02)
    assert.near(3.5, sum.z / 3000, 0.15)
  end)
end)

describe("a fault on the GPU", function()
  local function survivors(body, count)
    local world = test_worlds.world { on_error = function() end }
    local fx =
      world:spawn(mote.effect { emitters = { { bursts = { { count = count } }, update = snippets.update(body) } } })
    test_worlds.run(world, 4 / 60)
    local ids, messages = {}, {}
    for index, particle in ipairs(fx:emitter(1):particles()) do
      ids[index] = particle.id
    end
    for _, found in ipairs(world:errors()) do
      messages[found.line] = found.message
    end
    return ids, messages
  end

  it("kills the particle, and names the line", function()
    local ids, messages = survivors("p.size = 1\n p.size = 5 // p.id\n p.size = math.random(0, p.id - 1)", 3)
    assert.same({ 1, 2 }, ids)
    assert.matches("n//0", messages[2])
    assert.is_nil(messages[3])

    ids, messages = survivors("p.size = math.random(p.id)", 3)
    assert.same({ 1, 2 }, ids)
    assert.matches("interval is empty", messages[1])
  end)

  it("ends loops that pass the cap together, even if nothing uses them", function()
    local ids, messages = survivors("for _ = 1, 63 do\n for _ = 1, 63 + p.id do end end\n for _ = 1, 1 do end", 3)
    assert.same({ 0, 1 }, ids)
    assert.matches("4096 passes", messages[2])
  end)

  it("ends a loop whose bound is huge, infinite or NaN", function()
    assert.same({ 0 }, (survivors("for _ = 1, p.id * 1e30 do p.size = p.size + 1 end", 2)))
    -- As in the VM, a loop that counts up to NaN makes no pass, and one that counts down to it has no end.
    assert.same({ 0, 2 }, (survivors("for _ = 1, p.id / (p.id // 2) do p.size = p.size + 1 end", 3)))
    assert.same({ 1, 2 }, (survivors("for _ = 1, p.id / (p.id // 2), -1 do p.size = p.size + 1 end", 3)))
  end)
end)
