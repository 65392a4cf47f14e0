--- The files that a world has read, and whether they have changed since.
local core = require("runtime.script.native.core")
local letter_case = require("runtime.script.loading.letter_case")
local paths = require("runtime.script.loading.paths")
local vfs = require("runtime.script.loading.vfs")

--- A file's times move in ticks of some milliseconds, so one that is read this soon after a change may change again
--- and keep its stamp.
local UNSETTLED_SECONDS = 0.05

--- Some editors remove or empty a file before they write it. A watcher gives them this long.
local GRACE_SECONDS = 0.25

--- On Windows an editor may lock a file while it writes it. A watcher gives it this long. Each try to read a locked
--- file takes a while, so the tries get further apart, up to this.
local LOCK_SECONDS = 2

--- A watcher that has more files than this takes turns among them.
local FILES_PER_POLL = 32

---@class mote.File
---@field path string as messages show it
---@field content? string nil if it cannot be read
---@field reason? string why not
---@field hint? string to end a message about it, if it is missing
---@field version integer unique to this content of this file
---@field package stamp? integer
---@field package is_turned_back? boolean
---@field package turn integer
---@field package vacant_since? number
---@field package refused_stamp? integer that it had when it could not be read
---@field package retry_at? number

--- The version of each file that something was made from.
---@alias mote.Versions table<mote.File, integer>

---@class mote.Files
---@field file_system mote.FileSystem where they come from
---@field latest integer the newest version of any
---@field private known table<string, mote.File> for as long as something refers to them
---@field private polls integer
---@field private count integer
local Files = {}
Files.__index = Files

---@return mote.Files
function Files.new()
  local known = setmetatable({}, { __mode = "v" })
  return setmetatable({ file_system = vfs.current(), latest = 0, known = known, polls = 0, count = 0 }, Files)
end

--- How long the file has been gone, empty or unreadable.
---@param file mote.File
local function time_vacant(file)
  file.vacant_since = file.vacant_since or core.clock()
  return core.clock() - file.vacant_since
end

---@param file mote.File
---@param watching? boolean
function Files:refresh(file, watching)
  if file.is_turned_back then return end
  local stamp, size, age = vfs.stat(file.path)
  if stamp and stamp == file.stamp then return end
  if watching and file.content and (not stamp or size == 0) and time_vacant(file) < GRACE_SECONDS then return end
  if watching and stamp and stamp == file.refused_stamp and core.clock() < file.retry_at then return end

  local content, reason = vfs.read(file.path)
  if stamp and not content then
    file.refused_stamp, file.retry_at = stamp, core.clock() + math.min(time_vacant(file), LOCK_SECONDS)
    if watching and file.content and time_vacant(file) < LOCK_SECONDS then return end
  else
    file.refused_stamp, file.vacant_since = nil, nil
  end
  if not stamp and (file.content or file.version == 0) then file.hint = letter_case.hint(file.path) end
  file.stamp = content and math.abs(age) > UNSETTLED_SECONDS and stamp or nil
  file.reason = reason and reason .. (not stamp and file.hint or "")
  if content ~= file.content or file.version == 0 then
    self.latest = self.latest + 1
    file.content, file.version = content, self.latest
  end
end

--- A file as it is now.
---@param path string
---@return mote.File
function Files:get(path)
  local identity = paths.identity(path)
  local file = self.known[identity] or { path = path, version = 0, turn = self.latest }
  -- Where letter case is ignored, a host's reader may still know the file by only one of its spellings.
  if file.version > 0 and not file.content and vfs.stat(path) and not vfs.stat(file.path) then file.path = path end
  self.known[identity] = file
  self:refresh(file)
  return file
end

---@param watching? boolean
function Files:poll(watching)
  local turns = watching and self.count // FILES_PER_POLL + 1 or 1
  self.polls, self.count = self.polls + 1, 0
  for _, file in pairs(self.known) do
    self.count = self.count + 1
    if (file.turn + self.polls) % turns == 0 then self:refresh(file, watching) end
  end
end

--- Calls `f(...)`, during which files read as earlier versions of themselves.
---@param versions mote.Versions
---@param contents table<mote.File, string> of those
---@param f function
function Files.turn_back(versions, contents, f, ...)
  local present = {}
  local _ <close> = setmetatable({}, {
    __close = function()
      for file, was in pairs(present) do
        file.version, file.content, file.is_turned_back = was[1], was[2], was[3]
      end
    end,
  })
  for file, version in pairs(versions) do
    present[file] = { file.version, file.content, file.is_turned_back }
    file.version, file.content, file.is_turned_back = version, contents[file], true
  end
  f(...)
end

--- The files that have changed since these versions.
---@param versions mote.Versions
---@return mote.File[]
function Files.changed(versions)
  local changed = {}
  for file, version in pairs(versions) do
    if file.version ~= version then changed[#changed + 1] = file end
  end
  return changed
end

return Files
