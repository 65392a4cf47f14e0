local snippets = require("spec.support.snippets")

local pairs_of = snippets.pairs_of

-- A float holds only 24 bits, so a wide integer is stored in halves.
local HALVES = "local function halves(n) return n & 0xffff, n >> 16 & 0xffff, n < 0 and 1 or 0 end"

describe("arithmetic on the GPU", function()
  it("floors // and % of small integers, and faults for a zero", function()
    snippets.assert_agree {
      rows = pairs_of("0 1 -1 2 7 -7 49 -49 1000"),
      "a + b, a - b, a * b, -a",
      "a // b, a % b",
      "math.fmod(a, b)",
      "a // b & 0xff, a % b & 0xff, math.fmod(a, b) & 0xff",
      "math.abs(a), math.min(a, b, 3), math.max(a, b), math.abs(a) & 3",
      "a < b and 1, a <= b and 1, a == b and 1, a ~= b and 1",
      "a > b and 1, a >= b and 1, math.ult(a, b) and 1",
      "local _ = a // b; return 1",
      "if a > 0 then return 1 // 0 end return 2",
    }
  end)

  it("is exact for integers of 32 bits with a sign", function()
    snippets.assert_agree {
      above = HALVES,
      rows = pairs_of("2147483647 -2147483647 16777217 16777216 -16777219 123456789 3 -5"),
      "halves(a // b)",
      "halves(a % b)",
      "halves(math.fmod(a, b))",
      "halves(a & b)",
      "halves(a | b)",
      "halves(a ~ b)",
      "halves(~a)",
      "halves(math.max(a, b))",
      "halves(math.abs(a))",
      "halves(a * b & 0xffffffff)",
      "halves(a % 4294967296)",
      "a < b and 1, a == b and 1, a >= b and 1, a - 1 < a and 1",
      "a // 2 - b // 2",
    }
  end)

  it("is exact up to 2^32 for integers that cannot be negative", function()
    snippets.assert_agree {
      above = HALVES .. [[
        local function scramble(h)
          h = (h ~ h >> 16) * 0x85ebca6b & 0xffffffff
          return (h ~ h >> 13) * 0xc2b2ae35 & 0xffffffff
        end]],
      rows = pairs_of("0 1 7 0x7fffffff 0x80000000 0x9e3779b1 0xffffffff"),
      "halves(scramble(scramble(a) ~ b))",
      "halves(a // b)",
      "halves(a % b)",
      "halves(a % -7)",
      "halves(a >> 3)",
      "halves(math.min(a, b))",
      "a < b and 1, a == b and 1, a > -1 and 1, a < 4294967296 and 1",
      "(a >> 8) / 16777216, a / 4294967296",
      "halves(p.id * 0x9e3779b1 >> 7 & 0xffffffff)",
      "local h = 0x811c9dc5; for i = 1, 4 do h = (h ~ a >> i) * 16777619 & 0xffffffff end return h % 1000, h >> 20",
    }
  end)

  it("shifts as Lua does", function()
    snippets.assert_agree {
      above = HALVES,
      rows = pairs_of("0 1 -1 -123456 0x7fffffff", "0 1 -1 5 -5 31 32 33 -32 -40 63 64 -64 1000"),
      "halves(a << b & 0xffffffff)",
      "halves(a >> b & 0xffffffff)",
      "a >> 60, 1 << (b & 15)",
    }
  end)

  it("keeps the sign of what a bit operator gives", function()
    snippets.assert_agree {
      rows = pairs_of("-4.0 -0.3 0.0 2.5", "9 3"),
      "(math.floor(a * 4) << 9) % 40",
      "(math.floor(a * 4) ~ b) % 9, math.min(math.floor(a * 4) | b, 5) % 7, ((math.floor(a * 4) ~ b) + 1) % 3",
      "0xdb5a049 >> (math.floor(a * 4) << 9) % 40",
      "(math.floor(a * 4) << b) // 7, (math.floor(a * 4) << b) * 0.5",
      "(math.floor(a * 4) << 9) * 0.5, (math.floor(a * 4) << 9) + 1 < 0 and 1",
    }
  end)

  it("takes whole floats as integers, and faults for others", function()
    snippets.assert_agree {
      rows = pairs_of("0.0 3.0 -8.0 2.5 1e30 1/0 0/0", "1.0 2.0"),
      "a & 7, 1 << b",
      "~a",
      "math.tointeger(a)",
      "2 ^ b | 1",
      "if b > 1 then return 2.5 | 1 end return 0",
    }
  end)

  it("divides floats exactly where the result is whole, and floors // and %", function()
    snippets.assert_agree {
      rows = pairs_of("0.0 1.0 -1.0 0.5 5.25 -5.25 49.0 -49.0 3.0 1e6"),
      "a // b, a % b, math.fmod(a, b)",
      "math.floor(a), math.ceil(a), math.modf(a)",
      "a / a, a * b / b, math.sqrt(a * a)",
      "a % (1 / 0), math.floor(a) // 2, math.floor(a) % 3",
    }
  end)

  it("floors // and % of vectors and colours, a component at a time", function()
    for _, numbers in ipairs { "0 3 -7", "0.5 5.25 -2.0" } do
      snippets.assert_agree {
        above = "local function parts(v) return v[1], v[2], v[3], v[4] end",
        rows = pairs_of(numbers),
        "parts(vec3(a, -a, 9) // b)",
        "parts(vec2(a, 1) % vec2(b, -4))",
        "parts(a % vec4(b, 2, -2, 3))",
        "parts(vec3(a) // { b, 2, -2 })",
        "parts(mote.color(a, b, 1.5) % 1)",
      }
    end
  end)

  it("keeps the floors of large floats exact", function()
    snippets.assert_agree {
      rows = pairs_of("16777216.0 1e8 -1e8 2e9 99999992.0", "7 -7 3"),
      "(math.floor(a) + 1) % 2, math.floor(a) % b, (math.floor(a) + b) - math.floor(a)",
      "math.floor(a) // b % 1000, math.floor(a) // b == 14285714 and 1, math.floor(a) // b == 14285713 and 1",
    }
  end)

  it("raises negative numbers and zero to powers, and whole powers exactly", function()
    snippets.assert_agree { rows = pairs_of("0.0 1.0 -1.0 2.0 -2.0 4.0 0.5", "0 1 2 3 -1 -2 7 20 63"), "a ^ b" }
    snippets.assert_agree {
      tolerance = 2e-5,
      rows = pairs_of("0.0 1.0 -1.0 1.5 -1.5 3.0 1/0", "0.5 -0.5 2.5 64.0 65.0 -3.0 1/0"),
      "a ^ b",
    }
  end)

  it("has the functions of math", function()
    snippets.assert_agree {
      tolerance = 2e-6,
      above = "local sin, m = math.sin, math",
      rows = pairs_of("0.0 0.125 0.4375 -0.75 0.998046875 1.0 -1.0 2.5", "0.0 0.25 -3.0 8.0"),
      "sin(a), m.cos(a), math.tan(a), math.exp(a)",
      "math.asin(a), math.acos(a), math.atan(a), math.atan(a, b)",
      "math.deg(a), math.rad(a), math.sqrt(a), a * math.pi",
      "math.log(a), math.log(a, 10), math.log(b, 2)",
      "math.floor(math.log(1000 + 0 * a, 10)), math.floor(math.log(8 + 0 * a, 2))",
    }
  end)

  it("has true infinities and NaNs", function()
    snippets.assert_agree {
      rows = pairs_of("0.0 1.0 1/0 -1/0 0/0"),
      "a ~= a and 1, a == a and 1, a == math.huge and 1, a < math.huge and 1",
      "a / b, a - b, math.modf(a)",
      "a < b and 1, a >= b and 1, not (a < b) and 1, a ~= b and 1",
      "local x = a / b; return x ~= x and 1",
    }
  end)

  it("has mote.math", function()
    snippets.assert_agree {
      tolerance = 2e-5,
      above = "local UP = { 0, 1 } local function parts(v) return v[1], v[2], v[3], v[4] end",
      rows = pairs_of("0.0 0.25 -1.5 3.0"),
      "mm.dot(vec3(a, b, 1), vec3(2, a, b)), mm.length(vec2(a, b)), mm.distance(vec3(a, b, 2), UP), mm.length(UP)",
      "parts(mm.cross(vec3(a, b, 1), UP))",
      "parts(mm.normalize(vec3(a, b, 0)))",
      "mm.mix(a, b, 1.5), mm.clamp(a, b, 1), mm.smoothstep(a, b, 0.25), mm.smoothstep(0, 1, a)",
      "parts(mm.mix(vec3(a), UP, b))",
      "parts(mm.clamp(vec4(a, b, 2, -2), -1, 1))",
      "parts(mm.mix(mote.color '#ff8000', { 0, 0, 1 }, a))",
      "parts(mm.smoothstep(0, 2, vec2(a, b)))",
      "mm.noise(a), mm.noise(a, b), mm.noise(vec2(a, b)), mm.noise(vec3(a, b, 1))",
      "parts(mm.curl(vec2(a, b)))",
    }
    snippets.assert_agree {
      rows = pairs_of("0.0 -0.5 7.75 -3e9 2^40 1/0"),
      "mm.hash(a), mm.hash(a, b, p.id, -2.5), mm.hash(vec2(a, b), 1), mm.hash(p.id * 0x9e3779b1)",
    }
  end)
end)
