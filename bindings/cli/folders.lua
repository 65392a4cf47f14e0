--- Makes the folders that a new file needs.
local core = require("runtime.script.native.core")

--- One that cannot be made shows when the file is written.
---@param path string of the file
---@return string[] made outermost first
return function(path)
  local made = {}
  for slash in path:gmatch(".()/") do
    made[#made + 1] = core.make_folder(path:sub(1, slash - 1)) and path:sub(1, slash - 1) or nil
  end
  return made
end
