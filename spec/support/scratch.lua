-- Folders for specs to write in. Each is removed when its test ends.
local lfs = require("lfs")

local scratch = {}

local Folder = {}
Folder.__index = Folder

local folders = {}

-- One word for the shell.
function scratch.quote(text)
  return "'" .. text:gsub("'", [['\'']]) .. "'"
end

function scratch.folder()
  local path = os.tmpname()
  assert(os.remove(path))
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

function scratch.clean_up()
  for index, path in ipairs(folders) do
    os.execute("rm -rf " .. scratch.quote(path))
    folders[index] = nil
  end
end

return scratch
