--- What the generators share.
local text = {}

---@param path string
---@return string
function text.read(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read("a")
end

--- Returns a function that adds a line, and one that returns all of the lines so far.
---@return fun(line: string) add
---@return fun(): string finish
function text.lines()
  local lines = {}
  return function(line)
    lines[#lines + 1] = line
  end, function()
    return table.concat(lines, "\n") .. "\n"
  end
end

--- The manual's links lead nowhere from a language server's help.
---@param help string
---@return string
function text.unlinked(help)
  return (help:gsub(" See %b[]%b()%.", ""):gsub("%[([^%]]*)%]%b()", "%1"))
end

return text
