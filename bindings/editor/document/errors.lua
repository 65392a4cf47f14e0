--- Why an edit cannot be made. The document turns one into `nil, reason`, and lets any other error through.
local Refusal = {}

---@param format string
---@return any never
function Refusal.raise(format, ...)
  error(setmetatable({ reason = format:format(...) }, Refusal))
end

return Refusal
