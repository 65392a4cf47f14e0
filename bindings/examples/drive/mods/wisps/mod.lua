-- Adds a behaviour: burnt crates let out wisps, which chase the car, and each one that reaches it scores.
local mote = require "mote"

return mote.mod {
  name = "wisps",
  version = "1.0",
  author = "The mote project",
  description = "Burnt crates let out wisps, which chase the car and score.",
  settings = { points = 5 }, -- which the game may override
  on_load = function(mod)
    mod.world:preload "wisps:swarm"
    mod.world:on("caught", function()
      mod:send("bonus", { points = mod.settings.points })
    end)
  end,
  on_signal = function(mod, name, data)
    if name == "collapse" then
      local nodes = { car = mod.world:find "car" }
      mod.world:spawn("wisps:swarm", { name = "wisps", position = data.position, nodes = nodes, once = true })
    elseif name == "level" then
      -- The game clears only what is its own.
      for _, fx in ipairs(mod.world:instances()) do
        if fx.name == "wisps" then fx:destroy() end
      end
    end
  end,
}
