--- Every look that mote takes at files. They are the system's, or those of the world whose call is under way.
local core = require("runtime.script.native.core")

local disk = {}

local LARGEST_FILE = 1 << 28

--- A source of files. Where one of these gives nil, the reason comes next.
---@class mote.Volume
---@field stat fun(path: string): integer?, any, number? a stamp that changes with the file, its size, and its age
---@field read fun(path: string, size: integer): string?, string?
---@field list fun(folder: string): string[]?, string? but for those whose names start with a dot
---@field real_path fun(path: string): string?
---@field has_stock? boolean whether the stock effects are read from it too

---@type mote.Volume
local current

local Volume = {}

--- Closing a volume goes back to it.
function Volume.__close(self)
  current = self
end

---@param functions mote.Volume
---@return mote.Volume
function disk.volume(functions)
  return setmetatable(functions, Volume)
end

disk.SYSTEM = disk.volume {
  stat = core.stat,
  list = core.list_folder,
  real_path = core.real_path,
  read = function(path)
    local file <close>, reason = io.open(path, "rb")
    if not file then return nil, reason and reason:match("[^:]*$"):sub(2) end
    return file:read("a")
  end,
}
current = disk.SYSTEM

---@return mote.Volume
function disk.current()
  return current
end

local function switch_and_call(volume, f, ...)
  local _ <close> = current
  current = volume
  return f(...)
end

--- Calls `f(...)`, during which files are those of `volume`.
---@param volume mote.Volume
---@param f function
---@return any ...
function disk.within(volume, f, ...)
  if volume == current then return f(...) end
  return switch_and_call(volume, f, ...)
end

--- The stock effects are part of mote's installation, and not of the game's archive.
local function volume_of(path)
  if current == disk.SYSTEM or current.has_stock then return current end
  return core.stock and (path .. "/"):find(core.stock .. "/", 1, true) == 1 and disk.SYSTEM or current
end

---@param path string
---@return integer? stamp
---@return any size or else the reason
---@return any age in seconds
function disk.stat(path)
  return volume_of(path).stat(path)
end

---@param folder string
---@return string[]? names
---@return string? reason
function disk.list(folder)
  return volume_of(folder).list(folder)
end

---@param path string
---@return string?
function disk.real_path(path)
  return volume_of(path).real_path(path)
end

---@param path string
---@return string? content
---@return string? reason
function disk.read(path)
  local stamp, size = disk.stat(path)
  if not stamp then return nil, size end
  if size > LARGEST_FILE then return nil, ("it is larger than %d MB"):format(LARGEST_FILE >> 20) end
  return volume_of(path).read(path, size)
end

--- A text file's content in UTF-8, or nil if it cannot be read.
---@param path string
---@return string?
function disk.read_text(path)
  local content = disk.read(path)
  return content and (core.decode_text(content))
end

--- The file of a Lua module that is installed on `package.path`.
---@param name string
---@return string?
function disk.find_module(name)
  local relative = name:gsub("%.", "/")
  for template in package.path:gmatch("[^;]+") do
    local path = template:gsub("%?", { ["?"] = relative })
    if disk.stat(path) then return path end
  end
end

--- Lua can load a C module only from the system's files.
---@param name string
---@return boolean
function disk.has_c_module(name)
  return current == disk.SYSTEM and package.searchpath(name, package.cpath) ~= nil
end

return disk
