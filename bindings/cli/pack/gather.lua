--- Reads the files of a mod's folder that belong in its zip.
local contents = require("runtime.script.mods.zips.contents")
local errors = require("runtime.base.errors")
local path_rules = require("runtime.script.loading.path_rules")
local paths = require("runtime.script.loading.paths")
local vfs = require("runtime.script.loading.vfs")

--- What editors and systems leave behind, in lower case. `vfs.list` has already left out the names that start with a dot.
local LITTER = { "~$", "^~%$", "^#.*#$", "^thumbs%.db$", "^desktop%.ini$", "^__macosx$", "^icon\r$", "%.blend%d+$" }
for extension in ("bak orig rej swp swo tmp part unsaved"):gmatch("%S+") do
  LITTER[#LITTER + 1] = "%." .. extension .. "$"
end

---@class mote.PackedFile
---@field name string from the mod's folder
---@field bytes string

---@class mote.Gathering
---@field folder string
---@field root string its real path
---@field output string? the real path of the zip, if there is one already
---@field room number the bytes that may still be read
---@field files mote.PackedFile[]
---@field taken table<string, string> the names so far, by their lower case
---@field visits integer to files and folders

local function is_litter(name)
  for _, pattern in ipairs(LITTER) do
    if name:lower():find(pattern) then return true end
  end
  return false
end

---@param self mote.Gathering
local function add_file(self, name, path, size)
  local problem = not utf8.len(name) and "is not in UTF-8"
    or name:find("\\") and "has a backslash"
    or path_rules.unportable(name)
    or self.taken[name:lower()] and ("differs from %s only in letter case"):format(self.taken[name:lower()])
  if problem then errors.raise("%s: this name would not work on every system: it %s", path, problem) end
  self.room = self.room - size
  if self.room < 0 then errors.raise("%s: with this file, the mod is over the size that --zip-size allows", path) end
  local bytes, reason = vfs.read(path)
  if not bytes then return errors.raise("%s: cannot be read: %s", path, reason) end
  self.files[#self.files + 1], self.taken[name:lower()] = { name = name, bytes = bytes }, name
end

---@param self mote.Gathering
---@param name string of a file or a folder, from the mod's, which is itself ""
---@param around table<string, true> the real paths of the folders that lead to it
local function add(self, name, around)
  local path = paths.tidy(self.folder .. "/" .. name)
  local real = name == "" and self.root or vfs.real_path(path)
  if real and real == self.output then return end
  self.visits = self.visits + 1
  if self.visits > contents.MOST_ENTRIES then
    errors.raise("%s: a mod has at most %d files and folders", self.folder, contents.MOST_ENTRIES)
  end
  if not real or around[real] or name ~= "" and not paths.within(self.root, real) then
    io.stderr:write(path, ": warning: left out, since it is a link that leads to nothing else in the mod's folder\n")
    return
  end
  local stamp, size = vfs.stat(path)
  if stamp then return add_file(self, name, path, size) end
  local names, reason = vfs.list(real)
  if not names then return errors.raise("%s: cannot be read: %s", path, reason) end
  table.sort(names)
  around[real] = true
  for _, inner in ipairs(names) do
    if not is_litter(inner) then add(self, name == "" and inner or name .. "/" .. inner, around) end
  end
  around[real] = nil
end

--- It raises for a file that cannot go in.
---@param folder string
---@param output string the zip's path
---@param most number bytes
---@return mote.PackedFile[] in order
return function(folder, output, most)
  local root = assert(vfs.real_path(folder))
  local self = { folder = folder, root = root, output = vfs.real_path(output), room = most, files = {}, taken = {} }
  self.visits = 0
  add(self, "", {})
  return self.files
end
