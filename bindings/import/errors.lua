--- Why a file cannot be imported. Any other error out of a reader is a fault of ours.
---@class mote.Refusal
---@field message string
---@field line? integer
local Refusal = {}

---@param line integer?
---@param format string
---@return any never
function Refusal.raise_at(line, format, ...)
  error(setmetatable({ line = line, message = format:format(...) }, Refusal))
end

---@param format string
---@return any never
function Refusal.raise(format, ...)
  Refusal.raise_at(nil, format, ...)
end

return Refusal
