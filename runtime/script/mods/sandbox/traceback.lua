--- Writes the traceback of a mod's error. Players pass it on to the mod's author, so each file is named from the mod's
--- folder, and nothing shows where that is.
local paths = require("runtime.script.loading.paths")

---@param mod mote.Mod
---@param frames string as a Traceback in sandbox.h has them
---@param is_cut boolean
---@return string? nil if none of the mod's code was running
return function(mod, frames, is_cut)
  if frames == "" then return nil end
  local lines = { "stack traceback:" }
  for path, line, first_line, name in frames:gmatch("([^\0]*)\0(%d+)\0(%d+)\0([^\0]*)\0") do
    local file = paths.within(mod.folder, path) or select(2, paths.split(path))
    local what = first_line == "0" and "main chunk"
      or name:find("^[%a_][%w_]*$") and ("function '%s'"):format(name)
      or ("function <%s:%s>"):format(file, first_line)
    lines[#lines + 1] = ("%s:%s: in %s"):format(file, line, what)
  end
  lines[#lines + 1] = is_cut and "..." or nil
  return table.concat(lines, "\n\t")
end
