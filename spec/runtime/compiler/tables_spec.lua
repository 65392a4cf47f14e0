local snippets = require("spec.support.snippets")

describe("constant tables on the GPU", function()
  it("give inherited entries, and one whose key is false", function()
    snippets.assert_agree {
      above = [[
        local BASE = setmetatable({ 5, 6 }, { __index = { [4] = 8 } })
        local OWN, SIGNS = setmetatable({ 1 }, { __index = BASE }), { [false] = -1 }]],
      rows = { "1", "2", "3", "4", "5" },
      "OWN[a]",
      "SIGNS[false]",
    }
  end)

  it("are refused where a metamethod would have to run", function()
    local above = [[
      local class = { __eq = function() return true end, __index = function() return 1 end }
      local A, B = setmetatable({}, class), {}
      local HEIR = setmetatable({}, { __index = A })]]
    assert.matches("`__eq` cannot run", select(2, pcall(snippets.check, "p.lit = B == A", above)))
    assert.matches("__index function", select(2, pcall(snippets.check, "p.size = HEIR[p.id]", above)))
  end)
end)
