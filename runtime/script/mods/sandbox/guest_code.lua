--- mote's own Lua that runs in each mod's state, compiled once for all of them.
local core = require("runtime.script.native.core")

local START, PRIVILEGED = "runtime.script.mods.sandbox.guest.start", "runtime.script.mods.sandbox.guest.privileged"

local compiled

--- Gives the bytecode of guest/start.lua, and that of all that it requires, by name.
---@return string
---@return table<string, string>
return function()
  if compiled then return compiled[START], compiled end
  local made, names = {}, { START }
  for _, name in ipairs(names) do
    local path = name:gsub("%.", "/") .. ".lua"
    local text = not made[name] and name ~= PRIVILEGED and assert(core.embedded_text(path))
    if text then
      made[name] = string.dump(assert(load(text, "=[mote] " .. path, "t")))
      for required in text:gmatch('require%("([%w_.]+)"%)') do
        names[#names + 1] = required
      end
    end
  end
  compiled = made
  return made[START], made
end
