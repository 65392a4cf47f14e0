--- A mod's zip as a folder: "mods/frost.zip/effects/mist.lua" is a file in it. Such paths start at the folder that has
--- its mod.lua, so they stay the same when a new version has another folder around that.
local contents = require("runtime.script.mods.zips.contents")
local names = require("runtime.script.mods.zips.names")
local paths = require("runtime.script.loading.paths")
local vfs = require("runtime.script.loading.vfs")

--- As in loading/files.lua: a file that is read this soon after a change may change again and keep its stamp.
local UNSETTLED_SECONDS = 0.05

--- A zip stays in memory, so it may be larger than its mod's files by only this much.
local BYTES_OF_HEADERS = 16 << 20

local MISSING = "the zip has no such file"

---@class mote.Archive
---@field private path string
---@field private most number the bytes that it may unpack to
---@field private stamp? integer of the zip, as it was last read
---@field private bytes? string the same, until it has a stamp that can be trusted
---@field private reason? string why that cannot be used
---@field private found? mote.ZipContents of the last version that could, on which a running mod goes on
local Archive = {}
Archive.__index = Archive

--- Those that some mod holds, by their file system and their path's identity.
---@type table<mote.FileSystem, table<string, mote.Archive>>
local open = setmetatable({}, { __mode = "k" })

---@private
function Archive:refresh()
  local stamp, size, age = vfs.stat(self.path)
  if stamp and stamp == self.stamp then return end
  if stamp and size > self.most + BYTES_OF_HEADERS then
    self.reason, self.bytes, self.stamp = contents.excess(size, self.most), nil, nil
    return
  end
  local bytes, reason = vfs.read(self.path)
  if bytes and bytes ~= self.bytes then
    local found
    found, self.reason = contents.read(bytes, self.most)
    self.found = found or self.found
  elseif not bytes then
    self.reason = "cannot be read: " .. tostring(reason)
  end
  self.stamp = bytes and stamp and math.abs(age) > UNSETTLED_SECONDS and stamp or nil
  self.bytes = not self.stamp and bytes or nil
end

--- Why the zip, as it now is, cannot be loaded.
---@param most number the bytes that it may unpack to
---@return string?
function Archive:fault(most)
  self:refresh()
  return self.reason or contents.excess(self.found.size, most)
end

--- While the zip is broken, only its mod.lua is missing. So the mod tells of that once, and again starts when it is mended.
---@package
---@param key string
---@return mote.ZipEntry?
---@return string? reason
function Archive:entry(key)
  self:refresh()
  if not self.found or self.reason and key == names.key("mod.lua") then return nil, self.reason end
  local entry = not self.found.folders[key] and self.found.files[key]
  if entry and not entry.refusal then return entry end
  return nil, entry and "it " .. entry.refusal or MISSING
end

--- The functions of a file system, for one path.
---@package
---@param within string that path, from the zip on
---@return mote.FileSystem
function Archive:view(within)
  local key, view = names.key(within), {}
  function view.stat()
    local entry, reason = self:entry(key)
    if not entry then return nil, reason end
    return entry.checksum | entry.size << 32, entry.size, math.huge
  end
  function view.read()
    local entry, reason = self:entry(key)
    local content = entry and self.found.zip:read(entry.offset, entry.size)
    return content, not content and (reason or "out of memory") or nil
  end
  function view.list()
    self:refresh()
    local list = self.found and self.found.folders[key]
    if not list then return nil, self.reason or MISSING end
    return table.move(list, 1, #list, 1, {})
  end
  function view.real_path()
    local real = (self:entry(key) or view.list()) and vfs.real_path(self.path)
    return real and paths.tidy(real .. "/" .. within) or nil
  end
  return view
end

--- A zip has no links, so `..` is the folder above by name.
---@param rest string
---@return string? nil if it leaves the zip
local function without_dots(rest)
  local parts = {}
  for part in rest:gmatch("[^/]+") do
    if part == ".." and not parts[1] then return nil end
    if part == ".." then
      parts[#parts] = nil
    elseif part ~= "." then
      parts[#parts + 1] = part
    end
  end
  return table.concat(parts, "/")
end

function vfs.find_archive(path)
  local known = open[vfs.current()]
  if not known then return nil end
  path = paths.slashed(path)
  for slash in path:gmatch("%.[Zz][Ii][Pp]()/") do
    ---@cast slash +integer, -string
    local archive = known[paths.identity(path:sub(1, slash - 1))]
    local within = archive and without_dots(path:sub(slash))
    if within then return archive:view(within) end
  end
end

--- Makes a zip's files readable, for as long as what this gives is held.
---@param path string
---@param most number the bytes that it may unpack to
---@return mote.Archive? nil unless that is a file, and is named as a zip
function Archive.open(path, most)
  if not path:lower():find("%.zip$") then return nil end
  local file_system, identity = vfs.current(), paths.identity(path)
  open[file_system] = open[file_system] or setmetatable({}, { __mode = "v" })
  local self = vfs.stat(path) and (open[file_system][identity] or setmetatable({ most = 0 }, Archive))
  open[file_system][identity] = self
  if not self then return nil end
  if most > self.most then
    self.most, self.stamp, self.bytes = most, nil, nil
  end
  self.path = path
  return self
end

return Archive
