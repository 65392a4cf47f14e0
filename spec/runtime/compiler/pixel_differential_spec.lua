local differential = require("spec.support.programs.differential")
local in_pixel = require("spec.support.programs.in_pixel")

describe("#slow random programs give the same in `pixel` as in the Lua VM:", function()
  differential(in_pixel, 20)
end)
