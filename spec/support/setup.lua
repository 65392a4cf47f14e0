-- Runs once before the specs. MOTE_BUILD names the folder that holds `mote` and `mote.so`.
local busted = require("busted")

package.cpath = (os.getenv("MOTE_BUILD") or "build") .. "/?.so;" .. package.cpath

local stage = require("spec.support.stage")
local scratch = require("spec.support.scratch")

busted.subscribe({ "test", "end" }, function()
  stage.clean_up()
  scratch.clean_up()
  return nil, true
end)
