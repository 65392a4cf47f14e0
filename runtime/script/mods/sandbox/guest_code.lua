--- mote's own Lua that runs in each mod's state, compiled once for all of them.
local core = require("runtime.script.native.core")

local PRIVILEGED = "runtime.script.mods.sandbox.guest.privileged"

---@type table<string, table<string, string>>
local compiled = {}

--- Gives the bytecode of a module, and that of all that it requires, by name.
---@param first string
---@return table<string, string>
return function(first)
  if compiled[first] then return compiled[first] end
  local made, names = {}, { first }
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
  compiled[first] = made
  return made
end
