--- Reads a script again, to find a function or a line in it. The bindings put their own way to files in its place.
local reading = {}

---@param path string
---@param most integer bytes, past which it may stop
---@return string?
function reading.read(path, most)
  local file <close> = io.open(path, "rb")
  local size = file and file:seek("end")
  if not (file and size and file:seek("set")) then return nil end
  return size == 0 and "" or file:read(math.min(size, most))
end

return reading
