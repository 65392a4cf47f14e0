--- Every look that mote takes at files. They are the system's, or those of the world whose call is under way.
local core = require("runtime.script.native.core")

local vfs = {}

local LARGEST_FILE = 1 << 28

--- A source of files. Where one of these gives nil, the reason comes next.
---@class mote.FileSystem
---@field stat fun(path: string): integer?, any, number? a stamp that changes with the file, its size, and its age
---@field read fun(path: string, size: integer): string?, string?
---@field list fun(folder: string): string[]?, string? but for those whose names start with a dot
---@field real_path fun(path: string): string?
---@field has_stock? boolean whether the stock effects are read from it too

---@type mote.FileSystem
local current

local FileSystem = {}

--- When a file system is closed as a to-be-closed variable, it becomes the current one again.
function FileSystem.__close(self)
  current = self
end

---@param functions mote.FileSystem
---@return mote.FileSystem
function vfs.file_system(functions)
  return setmetatable(functions, FileSystem)
end

vfs.SYSTEM = vfs.file_system {
  stat = core.stat,
  list = core.list_folder,
  real_path = core.real_path,
  read = function(path)
    return core.read_file(path, LARGEST_FILE)
  end,
}
current = vfs.SYSTEM

---@return mote.FileSystem
function vfs.current()
  return current
end

local function switch_and_call(file_system, f, ...)
  local _ <close> = current
  current = file_system
  return f(...)
end

--- Calls `f(...)`, during which files are those of `file_system`.
---@param file_system mote.FileSystem
---@param f function
---@return any ...
function vfs.within(file_system, f, ...)
  if file_system == current then return f(...) end
  return switch_and_call(file_system, f, ...)
end

--- Gives the file system of a path that leads into a mod's zip. mods/zips/archive.lua sets it.
---@type (fun(path: string): mote.FileSystem?)?
vfs.find_archive = nil

--- The stock effects are part of mote's installation, and not of the game's archive.
local function file_system_of(path)
  local archive = vfs.find_archive and vfs.find_archive(path)
  if archive then return archive end
  if current == vfs.SYSTEM or current.has_stock then return current end
  return core.stock and (path .. "/"):find(core.stock .. "/", 1, true) == 1 and vfs.SYSTEM or current
end

---@param path string
---@return integer? stamp
---@return any size or else the reason
---@return any age in seconds
function vfs.stat(path)
  return file_system_of(path).stat(path)
end

---@param folder string
---@return string[]? names
---@return string? reason
function vfs.list(folder)
  return file_system_of(folder .. "/").list(folder)
end

---@param path string
---@return string?
function vfs.real_path(path)
  return file_system_of(path).real_path(path)
end

---@param path string
---@return string? content
---@return string? reason
function vfs.read(path)
  local stamp, size = vfs.stat(path)
  if not stamp then return nil, size end
  if size > LARGEST_FILE then return nil, ("it is larger than %d MB"):format(LARGEST_FILE >> 20) end
  return file_system_of(path).read(path, size)
end

--- A text file's content in UTF-8, or nil if it cannot be read.
---@param path string
---@return string?
function vfs.read_text(path)
  local content = vfs.read(path)
  return content and (core.decode_text(content))
end

--- The file of a Lua module that is installed on `package.path`.
---@param name string
---@return string?
function vfs.find_module(name)
  local relative = name:gsub("%.", "/")
  for template in package.path:gmatch("[^;]+") do
    local path = template:gsub("%?", { ["?"] = relative })
    if vfs.stat(path) then return path end
  end
end

--- Lua can load a C module only from the system's files.
---@param name string
---@return boolean
function vfs.has_c_module(name)
  return current == vfs.SYSTEM and package.searchpath(name, package.cpath) ~= nil
end

return vfs
