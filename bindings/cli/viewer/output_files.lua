--- Pictures that take their names together, once all are written. Closing it removes those that have not.
local problem = require("runtime.base.errors")

local NO_SUCH_FILE = 2

---@class mote.Staging
---@field private paths string[]
local Staging = {}
Staging.__index = Staging

local function draft_of(path)
  return path .. ".part"
end

---@return mote.Staging
function Staging.new()
  return setmetatable({ paths = {} }, Staging)
end

--- Raises now if the picture could not be written later.
---@param path string
---@return string draft where to write it
function Staging:reserve(path)
  local old <close>, reason, code = io.open(path, "r+b")
  if not old and code ~= NO_SUCH_FILE then problem.raise("cannot write %s", reason) end
  local draft <close>, draft_reason = io.open(draft_of(path), "wb")
  if not draft then problem.raise("cannot write %s%s", path, tostring(draft_reason):sub(#draft_of(path) + 1)) end
  self.paths[#self.paths + 1] = path
  return draft_of(path)
end

function Staging:commit()
  for _, path in ipairs(self.paths) do
    local renamed, reason = os.rename(draft_of(path), path)
    if not renamed then problem.raise("cannot write %s: %s", path, reason) end
  end
  self.paths = {}
end

function Staging:__close()
  for _, path in ipairs(self.paths) do
    os.remove(draft_of(path))
  end
end

return Staging
