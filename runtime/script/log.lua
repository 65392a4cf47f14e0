--- The errors of hooks, tasks and reloads. Each is announced once, and stays until its file loads cleanly.
local protected = require("runtime.script.hooks.protected")

local MAX_ERRORS = 100

---@class mote.Log
---@field write fun(error: mote.Error) for those that no listener takes
---@field private entries { error: mote.Error, asset: any, from_load: boolean? }[]
---@field private listener? fun(error: mote.Error)
local Log = {}
Log.__index = Log

local function to_stderr(failure)
  io.stderr:write(protected.in_full(failure), "\n")
end

---@param failure mote.Error
local function copy_of(failure)
  return protected.error(failure.file, failure.line, failure.message, failure.traceback)
end

---@param listener? fun(error: mote.Error)
---@return mote.Log
function Log.new(listener)
  return setmetatable({ entries = {}, listener = listener, write = to_stderr }, Log)
end

--- A hook that fails on the same line in every frame, or in every instance, is one error.
---@param failure mote.Error
---@param asset? mote.Asset|mote.Mod|string|table or the key of an asset
---@param from_load? boolean
function Log:add(failure, asset, from_load)
  for _, entry in ipairs(self.entries) do
    if entry.error.file == failure.file and entry.error.line == failure.line and entry.from_load == from_load then
      return
    end
  end
  if #self.entries == MAX_ERRORS then table.remove(self.entries, 1) end
  self.entries[#self.entries + 1] = { error = failure, asset = asset, from_load = from_load }
  local ok, second = protected.call(self.listener or self.write, copy_of(failure))
  if not ok then
    self.write(failure)
    self.write(second)
  end
end

---@private
---@param matches fun(entry: table): boolean?
function Log:remove(matches)
  for index = #self.entries, 1, -1 do
    if matches(self.entries[index]) then table.remove(self.entries, index) end
  end
end

--- For an effect or a scene that has no asset yet. It replaces the error of the last try.
---@param failure mote.Error
---@param key string|table as `Asset.key_of` gives it
function Log:add_failed_load(failure, key)
  self:forget_load_errors(key)
  self:add(failure, key, true)
end

--- For a caller that raises the error of a failed load in its turn.
---@param key string|table
---@return mote.Error?
function Log:take_failed_load(key)
  for index, entry in ipairs(self.entries) do
    if entry.asset == key and entry.from_load then return table.remove(self.entries, index).error end
  end
end

--- Adds one that must be announced, though its line has had an error already.
---@param failure mote.Error
---@param mod mote.Mod
function Log:replace(failure, mod)
  self:remove(function(entry)
    return not entry.from_load and entry.error.file == failure.file and entry.error.line == failure.line
  end)
  self:add(failure, mod)
end

--- The errors of hooks and tasks that lie in these files, once the files have been replaced.
---@param versions mote.Versions
function Log:forget_files(versions)
  local replaced = {}
  for file in pairs(versions) do
    replaced[file.path] = true
  end
  self:remove(function(entry)
    return not entry.from_load and replaced[entry.error.file]
  end)
end

--- Before an asset's hooks start afresh.
---@param asset mote.Asset|mote.Mod
function Log:forget_run_errors(asset)
  self:remove(function(entry)
    return entry.asset == asset and not entry.from_load
  end)
end

--- After another try, whose own errors take their place.
---@param asset mote.Asset|string|table or the key of one
function Log:forget_load_errors(asset)
  self:remove(function(entry)
    return entry.asset == asset and entry.from_load
  end)
end

---@return mote.Error[]
function Log:list()
  local list = {}
  for index, entry in ipairs(self.entries) do
    list[index] = copy_of(entry.error)
  end
  return list
end

return Log
