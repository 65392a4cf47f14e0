-- MOTE_PROGRAMS sets how many random programs are run, and MOTE_SEED which.
local batch = require("spec.support.programs.batch")
local generator = require("spec.support.programs.generator")

local SEED = tonumber(os.getenv("MOTE_SEED")) or 1
local ASKED = tonumber(os.getenv("MOTE_PROGRAMS"))
local PROGRAMS = ASKED or 300
-- llvmpipe's time to compile a shader grows faster than its size.
local IN_A_SHADER = ASKED and 50 or 20
-- One program that is ill-conditioned for every input, and 1% besides.
local MOST_DROPPED = batch.SAMPLES * (1 + IN_A_SHADER / 100)

describe("#slow random programs give the same on the GPU as in the Lua VM:", function()
  local all_dropped = 0

  teardown(function()
    if ASKED then print(("\n%d of %d samples were dropped"):format(all_dropped, PROGRAMS * batch.SAMPLES)) end
  end)

  for first = 1, PROGRAMS, IN_A_SHADER do
    local count = math.min(IN_A_SHADER, PROGRAMS - first + 1)

    it(("%d to %d of seed %d"):format(first, first + count - 1, SEED), function()
      math.randomseed(SEED, first)
      local programs, refused = {}, 0
      while #programs < count do
        local program = generator.program()
        if batch.accepts(program) then
          programs[#programs + 1] = program
        else
          refused = refused + 1
          assert.is_true(refused < IN_A_SHADER / 2, "too many programs are refused for their aliases")
        end
      end

      local dropped, reports = batch.run(programs)
      all_dropped = all_dropped + dropped
      if #reports > 0 then error(("MOTE_SEED=%d: %d differ. The first:\n%s"):format(SEED, #reports, reports[1]), 0) end
      assert.is_true(dropped <= MOST_DROPPED, ("%d samples were too ill-conditioned to compare"):format(dropped))
    end)
  end
end)
