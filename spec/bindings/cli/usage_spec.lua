local program = require("spec.support.program")
local scratch = require("spec.support.scratch")

local COMMANDS = { "run", "render", "check", "script", "bench" }

describe("the program", function()
  local function mote(line)
    local words = {}
    for word in line:gmatch("%S+") do
      words[#words + 1] = word
    end
    return program.run(scratch.folder(), words)
  end

  it("gives the module's version", function()
    assert.same({ status = 0, out = "mote " .. require("mote").version .. "\n", err = "" }, mote("--version"))
  end)

  it("lists its commands, and each has help of its own", function()
    local help = mote("--help")
    assert.equal(0, help.status)
    for _, name in ipairs(COMMANDS) do
      assert.matches("\n  " .. name .. " ", help.out)
      local own = mote(name .. " --help")
      assert.equal(0, own.status)
      assert.matches("^usage: mote " .. name, own.out)
    end
  end)

  for line, words in pairs {
    [""] = "usage: mote COMMAND",
    ["rendr a.lua"] = 'did you mean "render"?',
    ["check"] = "usage: mote check FILE...",
    ["script"] = "usage: mote script FILE",
    ["run a.lua b.lua"] = "usage: mote run FILE",
    ["run a.lua --frames 0"] = "--frames needs a whole number, 1 or more",
    ["run a.lua --frames many"] = "--frames needs a whole number, 1 or more",
    ["render a.lua --tme 1"] = 'did you mean "--time"?',
    ["render a.lua --time"] = "--time needs a value",
    ["render a.lua --time -1"] = "--time needs seconds",
    ["render a.lua --size 640"] = "WIDTHxHEIGHT",
    ["render a.lua --seed 1.5"] = "--seed needs a whole number",
    ["render a.lua -o a.lua"] = "would overwrite",
    ["render a.lua -o ./a.lua"] = "would overwrite",
    ["bench --json=yes"] = "takes no value",
    ["bench stpe"] = 'did you mean "step"?',
  } do
    it(("exits with 2 for `mote %s`"):format(line), function()
      local result = mote(line)
      assert.matches(words, result.err, 1, true)
      assert.same({ 2, "" }, { result.status, result.out })
    end)
  end
end)
