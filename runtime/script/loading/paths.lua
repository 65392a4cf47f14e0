--- Paths as scripts write them: relative to the script, with either slash.
local core = require("runtime.script.native.core")
local errors = require("runtime.base.errors")
local vfs = require("runtime.script.loading.vfs")

local paths = {}

--- Drops `.` and doubled slashes. A `..` stays, since only the file system knows where it leads after a link.
---@param path string
---@return string
function paths.tidy(path)
  local parts = {}
  for part in path:gmatch("[^/]+") do
    if part ~= "." then parts[#parts + 1] = part end
  end
  return (path:find("^/") and "/" or "") .. table.concat(parts, "/")
end

--- The parts of the folder that holds this one. For a link, that is the folder that holds its target.
---@param parts string[]
---@return string[]
local function above(parts)
  local real = vfs.real_path("/" .. table.concat(parts, "/"))
  local name = table.remove(parts)
  local real_above = real and name and vfs.real_path("/" .. table.concat(parts, "/"))
  if not (real and real_above) or paths.tidy(real_above .. "/" .. name) == real then return parts end
  parts = {}
  for part in real:gmatch("([^/]+)/") do
    parts[#parts + 1] = part
  end
  return parts
end

--- One name for a file, however its path is spelt.
---@param path string
---@return string
function paths.identity(path)
  local parts = {}
  for part in (path:find("^/") and path or core.working_folder() .. "/" .. path):gmatch("[^/]+") do
    if part == ".." then
      parts = above(parts)
    elseif part ~= "." then
      parts[#parts + 1] = part
    end
  end
  return "/" .. table.concat(parts, "/")
end

---@param script string? with none, the path is left relative to the working folder
---@param path string
---@return string
function paths.beside(script, path)
  path = path:gsub("\\", "/")
  return paths.tidy(path:find("^/") and path or (script and script:match("^.*/") or "") .. path)
end

--- The same for a file to read. One that is not beside the script may be in the working folder, as when its name
--- comes from the command line.
---@param script string?
---@param path string
---@return string
function paths.locate(script, path)
  local beside, here = paths.beside(script, path), paths.beside(nil, path)
  return beside ~= here and not vfs.stat(beside) and vfs.stat(here) and here or beside
end

local function calling_script()
  local caller = errors.callers(1)[1]
  return caller and caller.on_disk and caller.file or nil
end

--- Resolves a path that the user's running code has passed.
---@param path string
---@return string
function paths.from_caller(path)
  return paths.beside(calling_script(), path)
end

--- The same for a file to read.
---@param path string
---@return string
function paths.find(path)
  return paths.locate(calling_script(), path)
end

return paths
