--- Explains why a path that works on Windows finds nothing where letter case matters.
local errors = require("runtime.base.errors")
local paths = require("runtime.script.loading.paths")
local vfs = require("runtime.script.loading.vfs")

local letter_case = {}

--- Words to end a message about a missing file, if a name in its path is there in another case. Otherwise they are empty.
---@param path string
---@return string
function letter_case.hint(path)
  local root, parts = paths.parts(path)
  for depth = paths.rules.is_windows and 0 or #parts, 1, -1 do
    local folder = root .. table.concat(parts, "/", 1, depth - 1)
    local names, wanted, found = vfs.list(folder == "" and "." or folder), parts[depth], nil
    for _, name in ipairs(names or {}) do
      if name == wanted then return "" end
      if #name == #wanted and name:lower() == wanted:lower() and (not found or name < found) then found = name end
    end
    if found then return (" (letter case matters here, and the name is %s)"):format(errors.show(found)) end
    if names then break end
  end
  return ""
end

return letter_case
