--- Reads a script again, to find a function or a line in it. This layer knows nothing of files, so it is given a reader.
local reading = {}

---@class mote.SourceReader
---@field file fun(path: string): string? the decoded text of a user's file
---@field embedded fun(path: string): string? the text of one of mote's own files, by its path in the repository

---@type mote.SourceReader?
local reader

---@param given mote.SourceReader
function reading.use(given)
  reader = given
end

--- The present text of the chunk that has this name.
---@param name string such as "@fire.lua"
---@return string?
function reading.text_of(name)
  local own, path = name:match("^=%[mote%] (.*)"), name:match("^@(.*)")
  if own then return reader and reader.embedded(own) end
  if path then return reader and reader.file(path) end
  -- The name of a chunk that was loaded from a string is, by default, that string.
  return name:sub(1, 1) ~= "=" and name or nil
end

return reading
