--- The system's files, with the editor's own texts in place of some, so that the ordinary reload plays unsaved work.
local paths = require("runtime.script.loading.paths")
local vfs = require("runtime.script.loading.vfs")

--- So old that nothing doubts its stamp.
local AGE = 60

---@class mote.Unsaved
---@field file_system mote.FileSystem
---@field stamp integer of the latest change
---@field private files table<string, { text: string, stamp: integer }> by identity
local Unsaved = {}
Unsaved.__index = Unsaved

---@return mote.Unsaved
function Unsaved.new()
  local files, identities, system = {}, {}, vfs.SYSTEM
  local function find(path)
    identities[path] = identities[path] or paths.identity(path)
    return files[identities[path]]
  end
  local file_system = vfs.file_system {
    has_stock = true,
    list = system.list,
    real_path = system.real_path,
    stat = function(path)
      local file = find(path)
      if file then return file.stamp, #file.text, AGE end
      return system.stat(path)
    end,
    read = function(path, size)
      local file = find(path)
      if file then return file.text end
      return system.read(path, size)
    end,
  }
  return setmetatable({ files = files, file_system = file_system, stamp = 0 }, Unsaved)
end

---@param path string
---@param text? string with none, the file on disk shows again
function Unsaved:put(path, text)
  self.stamp = self.stamp + 1
  self.files[paths.identity(path)] = text and { text = text, stamp = self.stamp }
end

return Unsaved
