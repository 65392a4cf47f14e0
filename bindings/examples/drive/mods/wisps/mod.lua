-- Adds a behaviour: burnt crates let out wisps, which chase the car, and each one that reaches it scores.
local mote = require "mote"

local POINTS = 5

return mote.mod {
  name = "wisps",
  version = "1.0",
  on_load = function(mod)
    mod.world:preload "wisps:swarm"
    mod.world:on("caught", function()
      mod:send("bonus", { points = POINTS })
    end)
  end,
  on_signal = function(mod, name, data)
    if name ~= "collapse" then return end
    mod.world:spawn("wisps:swarm", {
      position = data.position,
      nodes = { car = mod.world:find "car" },
      once = true,
    })
  end,
}
