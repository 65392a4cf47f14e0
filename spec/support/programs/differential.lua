-- The tests of random programs. MOTE_PROGRAMS sets how many are run, and MOTE_SEED which.
local assert = require("luassert")
local batch = require("spec.support.programs.batch")
local busted = require("busted")
local generator = require("spec.support.programs.generator")

local SEED = tonumber(os.getenv("MOTE_SEED")) or 1
local ASKED = tonumber(os.getenv("MOTE_PROGRAMS"))

local function accepted_programs(stage, count, most_refused)
  local programs, refused = {}, 0
  while #programs < count do
    local program = generator.program()
    if batch.accepts(stage, program) then
      programs[#programs + 1] = program
    else
      refused = refused + 1
      assert.is_true(refused < most_refused, "too many programs are refused for their aliases")
    end
  end
  return programs
end

-- Call it in a `describe`, with a stage of batch.lua and the number of programs to run by default.
return function(stage, usual)
  local total, all_dropped = ASKED or usual, 0
  -- llvmpipe's time to compile a shader grows faster than its size.
  local in_a_shader = ASKED and 50 or 20
  -- One program that is ill-conditioned for every input, and 1% besides.
  local most_dropped = batch.SAMPLES * (1 + in_a_shader / 100)

  busted.teardown(function()
    if ASKED then print(("\n%d of %d samples were dropped"):format(all_dropped, total * batch.SAMPLES)) end
  end)

  for first = 1, total, in_a_shader do
    local count = math.min(in_a_shader, total - first + 1)

    busted.it(("%d to %d of seed %d"):format(first, first + count - 1, SEED), function()
      math.randomseed(SEED, first)
      local dropped, reports = batch.run(stage, accepted_programs(stage, count, in_a_shader / 2))
      all_dropped = all_dropped + dropped
      if #reports > 0 then error(("MOTE_SEED=%d: %d differ. The first:\n%s"):format(SEED, #reports, reports[1]), 0) end
      assert.is_true(dropped <= most_dropped, ("%d samples were too ill-conditioned to compare"):format(dropped))
    end)
  end
end
