-- Patches an effect: the tyres give clouds of coloured smoke.
local mote = require "mote"

return mote.mod {
  name = "rally",
  version = "1.0",
  author = "The mote project",
  description = "The tyres give clouds of coloured smoke.",
  settings = { rate = 45 }, -- which the game may override
  on_load = function(mod)
    -- The function gets a copy of the definition, so the game's own comes back when this mod is turned off.
    mod:patch("base:tyre", function(def)
      local smoke = def:emitter "smoke"
      smoke.color = mote.range("#ff50a0", "#c060ff")
      smoke.rate = mote.param("skid", { from = 0, to = mod.settings.rate })
      smoke.size = mote.range(2.8, 4)
    end)
  end,
}
