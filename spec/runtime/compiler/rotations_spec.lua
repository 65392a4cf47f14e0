local snippets = require("spec.support.snippets")

local ABOVE = [[
  local rotation = mote.rotation
  local QUARTER = rotation({ 0, 0, 2 }, math.pi / 2)
  local TURNS = { QUARTER, rotation({ 1, 1, 0 }, 1) }
  local function parts(v) return v.x, v.y, v.z end]]

describe("mote.rotation on the GPU", function()
  it("turns vectors and composes as in the VM, and faults for a zero axis", function()
    snippets.assert_agree {
      above = ABOVE,
      rows = { "0, 0", "1, 0.5", "-2.5, 3", "7, -1" },
      tolerance = 1e-4,
      "parts(QUARTER * vec3(a, b, 1))",
      "parts(rotation({ 0, 1, 0 }, a) * { 1, b, 2 })",
      "parts(rotation(vec3(a, b, 0), 2) * vec2(1, 2))",
      "local r = rotation(vec2(1, 2), a) * QUARTER; return r.x, r.y, r.z, r.w",
      "parts(TURNS[p.id % 2 + 1] * vec3(a))",
      "parts((a > 0 and QUARTER or TURNS[2]) * vec3(1, 2, 3))",
      "local r = QUARTER; for i = 1, b do r = r * rotation({ 1, 0, 0 }, i) end return parts(r * vec3(1, 2, 3))",
      "rotation({ 0, 1, 0 }, a) == rotation({ 0, 1, 0 }, b) and 1, QUARTER[4]",
    }
  end)

  it("is refused in other arithmetic", function()
    for body, words in pairs {
      ["p.velocity = p.velocity * QUARTER"] = "on the left of `*`",
      ["local r = QUARTER + QUARTER"] = "on the left of `*`",
      ["local r = -QUARTER"] = "on the left of `*`",
      ["local r = QUARTER * 2"] = "multiply a mote.rotation by a number",
      ["local r = mm.mix(QUARTER, TURNS[2], dt)"] = "with a mote.rotation",
      ["p.color = QUARTER"] = "to a mote.rotation",
    } do
      assert.matches(words, select(2, pcall(snippets.check, body, ABOVE)), 1, true)
    end
  end)
end)
