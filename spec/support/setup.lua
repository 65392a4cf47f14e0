-- Runs once before the specs. MOTE_BUILD names the folder that holds `mote` and `mote.so`.
local busted = require("busted")

local build = require("spec.support.program").PATH:match("^(.*)/")
package.cpath = build .. "/?.so;" .. package.cpath

-- Not the user's own cache, for this process or for those that it starts.
require("environment").set("MOTE_CACHE", build .. "/program-cache")

local stage = require("spec.support.stage")
local scratch = require("spec.support.scratch")

busted.subscribe({ "test", "end" }, function()
  stage.clean_up()
  scratch.clean_up()
  return nil, true
end)
