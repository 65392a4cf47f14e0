local mote = require("mote")
local snippets = require("spec.support.snippets")
local test_worlds = require("spec.support.test_worlds")

local pairs_of = snippets.pairs_of

-- A float holds only 24 bits, so an integer is stored in quarters.
local QUARTERS = "local function quarters(n) return n & 0xffff, n >> 16 & 0xffff, n >> 32 & 0xffff, n >> 48 end "

local EDGES = "0 1 -1 7 -1000 0x7fffffff 0x80000000 0xffffffff 0x100000000 -0x100000000 0x100000001 (1<<53)+1 "
  .. "0x9e3779b97f4a7c15 0x5851f42d4c957f2d math.maxinteger math.mininteger"

describe("integers of 64 bits on the GPU", function()
  it("wrap in sums and products", function()
    snippets.assert_agree {
      above = QUARTERS,
      rows = pairs_of(EDGES),
      "quarters(a + b)",
      "quarters(a - b)",
      "quarters(a * b)",
      "quarters(-a)",
      "quarters(math.abs(a))",
      "a + b, a - b, a * b, -a",
      "math.abs(a), a * 3 < 0 and 1, a + 1 > a and 1, math.abs(a) >= 0 and 1",
    }
  end)

  it("are divided exactly", function()
    math.randomseed(1)
    local rows = pairs_of(EDGES)
    for _ = 1, 400 do
      local divisor = math.random(0) // (1 << math.random(0, 62))
      local multiple = math.random(0) // (divisor == 0 and 1 or divisor) * divisor
      rows[#rows + 1] = ("%d, %d"):format(multiple + math.random(-1, 1), divisor)
    end
    snippets.assert_agree {
      above = QUARTERS,
      rows = rows,
      "quarters(a // b)",
      "quarters(a % b)",
      "quarters(math.fmod(a, b))",
      "quarters((a & 0xffffffff) // b)",
      "quarters(-(a & 0xffffffff) % b)",
    }
  end)

  it("have bit operators and shifts", function()
    snippets.assert_agree {
      above = QUARTERS,
      rows = pairs_of(EDGES, "0 1 -1 5 31 32 33 -31 -32 -33 63 -63 64 -64 0x100000001 math.mininteger"),
      "quarters(a << b)",
      "quarters(a >> b)",
      "quarters(a & b ~ ~a)",
      "quarters(a | b << 32)",
      "a >> 1, (a & 0xffffffff) << 31, (a & 0xffffffff) << 32, (a & 0xffff) - 9 >> 1",
    }
  end)

  it("are compared with each other and with floats, without rounding", function()
    snippets.assert_agree {
      above = QUARTERS,
      rows = pairs_of(EDGES),
      "a < b and 1, a <= b - 1 and 1, a == b and 1, math.ult(a, b) and 1",
      "quarters(math.max(a, b))",
      "a < 2 ^ 31 and 1, a <= 2 ^ 32 - 1 and 1, a < 2 ^ 63 and 1, a > 4294967295.5 and 1",
    }
    snippets.assert_agree {
      rows = pairs_of(EDGES, "0.5 -1.0 2^31 2^32 2^53 2^63 -2^63 1/0 0/0"),
      "a < b and 1, a <= b and 1, a == b and 1, b < a and 1",
    }
  end)

  it("come from floats, and are divided by them", function()
    snippets.assert_agree {
      above = QUARTERS,
      rows = pairs_of("0.0 -0.5 2^32 -2^32 3e9 -5*2^40 2^62 -3*2^59", "7 -1000 16777213"),
      "quarters(math.floor(a) + b)",
      "quarters(math.ceil(a) * 0x9e3779b97f4a7c15)",
      "quarters(a | 1)",
      "math.floor(a) % b, math.fmod(math.floor(a), b), math.floor(a) * 0x9e3779b97f4a7c15",
    }
    snippets.assert_agree {
      tolerance = 2e-7,
      rows = pairs_of(EDGES, "1000.0 -7.0 2.5 2^32 1/0 0.0"),
      "a % b, math.fmod(a, b), (a & 0xffffffff) // b",
      "math.floor(a % 2 ^ 32) % 1000, math.floor(a % (2 ^ 31 - 1)) & 0xffff",
    }
  end)

  it("keep the last digit of what cancels", function()
    snippets.assert_agree {
      rows = pairs_of("16777217 0x100000001 (1<<60)+1", "0 3"),
      "(a + b) - a, a * 3 - (a + a) - a, (b + (1 << 60) + 1) - (1 << 60)",
      "local n = a; for _ = 1, 16 do n = n - (1 << 20) end return n, n == 1 and 1",
    }
  end)

  it("count loops, are carried through them, and index tables", function()
    snippets.assert_agree {
      above = QUARTERS .. "local LIST = { 10, 1 << 40, -0x123456789 } ",
      rows = pairs_of(EDGES, "1 -1 3 1<<62"),
      "local n, last = 0, 0; for i = a, a + b * 2, b do n, last = n + 1, i; if n > 9 then break end end return n, last & 0xffff",
      "local n = 0; for _ = a, b > 0 and 1 / 0 or -1 / 0, b do n = n + 1; if n > 9 then break end end return n",
      "local h = 0xcbf29ce484222325; for i = 0, 7 do h = (h ~ a >> i * 8 & 0xff) * 0x100000001b3 end return quarters(h)",
      "local x, y = b & 3, -1; for _ = 1, 3 do x, y = y, x * a end return quarters(x)",
      "LIST[a], LIST[a - b], (LIST[a % 3 + 1] + b) % 1000",
      "mm.hash(a), mm.hash(a * b), mm.hash(a >> 32, a // 1000)",
    }
  end)

  it("are picked evenly by math.random, from any interval", function()
    local update = snippets.update [[
      local any, offset = math.random(0), math.random(-(3 << 40), (3 << 40) - 1)
      p.rolls = vec4(any >> 62, any >> 30 & 3, offset // (1 << 40), math.random(1 << 40, (1 << 40) + 2) - (1 << 40))]]
    local fields = { bursts = { { count = 3000 } }, attributes = { rolls = mote.vec4() }, update = update }
    local world, emitter = test_worlds.spawn(fields)
    world:update(1 / 64)
    for axis, interval in ipairs { { 0, 3 }, { 0, 3 }, { -3, 2 }, { 0, 2 } } do
      local counts, total = {}, 0
      for _, particle in ipairs(emitter:particles()) do
        counts[particle.rolls[axis]] = (counts[particle.rolls[axis]] or 0) + 1
      end
      for value = interval[1], interval[2] do
        assert.near(3000 / (interval[2] - interval[1] + 1), counts[value], 100)
        total = total + counts[value]
      end
      assert.equal(3000, total)
    end
  end)

  it("cost nothing where one word is enough", function()
    for _, body in ipairs {
      "p.size = (p.id * 2654435761 & 0xffffffff) % 1000 + p.id // 7",
      "p.size = mm.hash(p.id * 0x9e3779b97f4a7c15, math.floor(p.age) + 1) + math.floor(p.age) % 3 * 2",
      "local h = p.id; for i = 1, 4 do h = (h ~ h >> 16) * 0x85ebca6b + i & 0xffffffff end p.size = h / 2 ^ 32",
      "for i = 1, math.floor(p.age) do p.size = p.size + i * i + math.random(6) end",
    } do
      assert.same({}, snippets.write(body).libraries, body)
    end
    assert.same({ "lua_wide" }, snippets.write("p.size = p.id * 2654435761 % 1000").libraries)
  end)
end)
