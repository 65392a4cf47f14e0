local batch = require("spec.support.programs.batch")
local differential = require("spec.support.programs.differential")

describe("#slow random programs give the same on the GPU as in the Lua VM:", function()
  differential(batch.IN_INIT, 300)
end)
