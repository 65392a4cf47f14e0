--- Files that take their names together, once all are written. Closing it removes those that have not.
local core = require("runtime.script.native.core")
local errors = require("runtime.base.errors")

local NO_SUCH_FILE = 2

---@class mote.OutputFiles
---@field private paths string[]
local OutputFiles = {}
OutputFiles.__index = OutputFiles

local function draft_of(path)
  return path .. ".part"
end

---@return mote.OutputFiles
function OutputFiles.new()
  return setmetatable({ paths = {} }, OutputFiles)
end

--- Writes a file under a temporary name. It raises now if the file could not take its own name later.
---@param path string
---@param bytes? string with none, the caller writes them later
---@return string draft the temporary name
function OutputFiles:reserve(path, bytes)
  local old <close>, reason, code = io.open(path, "r+b")
  if not old and code ~= NO_SUCH_FILE then errors.raise("cannot write %s", reason) end
  local saved, draft_reason = core.save_file(draft_of(path), bytes or "")
  if not saved then errors.raise("cannot write %s: %s", path, draft_reason) end
  self.paths[#self.paths + 1] = path
  return draft_of(path)
end

function OutputFiles:commit()
  for _, path in ipairs(self.paths) do
    local renamed, reason = os.rename(draft_of(path), path)
    if not renamed then errors.raise("cannot write %s: %s", path, reason) end
  end
  self.paths = {}
end

function OutputFiles:__close()
  for _, path in ipairs(self.paths) do
    os.remove(draft_of(path))
  end
end

return OutputFiles
