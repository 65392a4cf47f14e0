--- Builds meshes out of grids of points, and saves them as OBJ files.
local Obj = {}
Obj.__index = Obj

--- `io` looks for a relative path in the working folder, and images beside the script.
local FOLDER = arg[0]:match "^.*[/\\]" or ""

function Obj.new()
  return setmetatable({ lines = {}, count = 0 }, Obj)
end

--- Skins a grid. Its front is the side from which columns run rightwards and rows upwards.
---@param columns integer
---@param rows integer
---@param point fun(column: integer, row: integer): number, number, number from 0 to `columns`, and to `rows`
---@param is_globe? boolean gives it a texture's coordinates, and the normals of a unit sphere
function Obj:grid(columns, rows, point, is_globe)
  local lines, first = self.lines, self.count + 1
  for row = 0, rows do
    for column = 0, columns do
      local place = ("%.4f %.4f %.4f"):format(point(column, row))
      lines[#lines + 1] = "v " .. place
      if is_globe then lines[#lines + 1] = ("vn %s\nvt %.4f %.4f"):format(place, column / columns, row / rows) end
    end
  end
  for cell = 0, columns * rows - 1 do
    local low = first + cell + cell // columns
    local corners = ("%d %d %d %d"):format(low, low + 1, low + columns + 2, low + columns + 1)
    lines[#lines + 1] = "f " .. (is_globe and corners:gsub("%d+", "%0/%0/%0") or corners)
  end
  self.count = self.count + (columns + 1) * (rows + 1)
  return self
end

---@param path string from the running script's folder
function Obj:save(path)
  local file <close> = assert(io.open(FOLDER .. path, "wb"))
  assert(file:write(table.concat(self.lines, "\n"), "\n"))
end

return Obj
