--- Makes the folders that a new file needs.
local core = require("runtime.script.native.core")
local paths = require("runtime.script.loading.paths")

--- One that cannot be made shows when the file is written.
---@param path string of the file
---@return string[] made outermost first
return function(path)
  local made, root, parts = {}, paths.parts(path)
  for depth = 1, #parts - 1 do
    local folder = root .. table.concat(parts, "/", 1, depth)
    made[#made + 1] = core.make_folder(folder) and folder or nil
  end
  return made
end
