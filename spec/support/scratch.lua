-- Folders for specs to write in. Each is removed when its test ends.
local lfs = require("lfs")
local platform = require("spec.support.platform")

local scratch = {}

local Folder = {}
Folder.__index = Folder

local folders = {}

-- One word for the shell.
function scratch.quote(text)
  if platform.IS_WINDOWS then return '"' .. text:gsub("\\+$", "%0%0") .. '"' end
  return "'" .. text:gsub("'", [['\'']]) .. "'"
end

-- `under` is where to make it. On Windows, that has a space and letters that no one code page holds.
function scratch.folder(under)
  under = under or platform.IS_WINDOWS and assert(os.getenv("MOTE_WINDOWS_SCRATCH"))
  local path
  repeat
    path = os.tmpname()
    os.remove(path)
    if under then path = ("%s/%s"):format(under, path:match("[^/\\]*$"):gsub("%.", "_")) end
  until not lfs.attributes(path)
  assert(lfs.mkdir(path))
  folders[#folders + 1] = path
  return setmetatable({ root = path }, Folder)
end

function Folder:path(name)
  return self.root .. "/" .. name
end

-- Makes the folders on the way, and gives the file's path.
function Folder:write(name, content)
  for slash in name:gmatch("()/") do
    lfs.mkdir(self:path(name:sub(1, slash - 1)))
  end
  local file <close> = assert(io.open(self:path(name), "wb"))
  assert(file:write(content))
  return self:path(name)
end

function Folder:read(name)
  local file <close> = assert(io.open(self:path(name), "rb"))
  return file:read("a")
end

-- The names in a folder, in order.
function scratch.list(path)
  local names = {}
  for name in lfs.dir(path) do
    if name ~= "." and name ~= ".." then names[#names + 1] = name end
  end
  table.sort(names)
  return names
end

-- Removes a file, or a folder with all that is in it. It does not follow links.
function scratch.remove(path)
  if lfs.symlinkattributes(path, "mode") ~= "directory" then return os.remove(path) end
  for _, name in ipairs(scratch.list(path)) do
    scratch.remove(path .. "/" .. name)
  end
  return lfs.rmdir(path)
end

function scratch.clean_up()
  for index, path in ipairs(folders) do
    scratch.remove(path)
    folders[index] = nil
  end
end

return scratch
