--- Finds the line on which a field of a table was written. Lua keeps no such record, so this looks through the source
--- for the table constructor that is most like the table.
local lexer = require("runtime.compiler.lexer")
local problem = require("runtime.effect.problem")

local locate = {}

--- The texts of the scripts that are being loaded, by their chunks' names. Other files are read from the disk.
---@type table<string, string>
locate.loading = {}

local LARGEST_SOURCE = 1 << 23

---@class mote.Constructor
---@field line integer
---@field position integer among the constructors of the list that holds it
---@field fields table<string, { line: integer, literal: any }>

---@return any literal the value that starts at this token, if it is a whole field and needs no running
local function literal_at(tokens, at)
  local sign = tokens[at] and tokens[at].text == "-" and 1 or 0
  local token, after = tokens[at + sign], tokens[at + sign + 1]
  if not after or not after.text:find("^[,;}]$") then return nil end
  if token.kind == "number" then return (1 - 2 * sign) * (tonumber(token.text) or 0) end
  if token.text == "true" or token.text == "false" then return token.text == "true" end
  local chunk = token.kind == "string" and load("return " .. token.text, "", "t", {})
  return chunk and chunk() or nil
end

---@param source string
---@return mote.Constructor[]
local function constructors_in(source)
  local tokens, found, open = lexer.tokens(lexer.strip_preamble(source)), {}, {}
  for at, token in ipairs(tokens) do
    local inner = open[#open]
    if token.text == "{" then
      if inner then inner.children = inner.children + 1 end
      open[#open + 1] = { line = token.line, position = inner and inner.children or 0, fields = {}, children = 0 }
      found[#found + 1] = open[#open]
    elseif token.text == "}" then
      open[#open] = nil
    elseif token.text == "=" and inner and at > 2 and tokens[at - 2].text:find("^[{,;]$") then
      inner.fields[tokens[at - 1].text] = { line = tokens[at - 1].line, literal = literal_at(tokens, at + 1) }
    end
  end
  return found
end

local function likeness(constructor, actual, position)
  local score = constructor.position == position and 0.5 or 0
  for name, field in pairs(constructor.fields) do
    local value = rawget(actual, name)
    if value == nil then
      score = score - 2
    else
      score = score + (field.literal == nil and 2 or field.literal == value and 4 or -2)
    end
  end
  for name in next, actual do
    if type(name) == "string" and not constructor.fields[name] then score = score - 0.75 end
  end
  return score
end

local function read(path)
  local file <close> = io.open(path, "rb")
  return file and file:read(LARGEST_SOURCE)
end

--- Searches the scripts of one call into mote. It reads them once, and only if it is asked something.
---@class mote.Locator
---@field callers mote.Place[]
---@field sources? { file: string, constructors: mote.Constructor[] }[]
local Locator = {}
Locator.__index = Locator

---@return mote.Locator
function locate.locator()
  return setmetatable({ callers = problem.callers(2) }, Locator)
end

function Locator:read_sources()
  local files, modules, seen = {}, {}, {}
  for _, caller in ipairs(self.callers) do
    if caller.on_disk then files[#files + 1] = caller.file end
  end
  for file in pairs(locate.loading) do
    modules[#modules + 1] = file
  end
  table.sort(modules)
  table.move(modules, 1, #modules, #files + 1, files)

  self.sources = {}
  for _, file in ipairs(files) do
    local text = not seen[file] and (locate.loading[file] or read(file))
    if text then self.sources[#self.sources + 1] = { file = file, constructors = constructors_in(text) } end
    seen[file] = true
  end
end

--- An effect keeps its locator for errors that come later, and need not keep all this with it.
function Locator:forget_sources()
  self.sources = nil
end

--- Of equal matches it takes the nearest to the call.
---@param actual table
---@param key? any with none, or one that is not written there, it gives the constructor's own line
---@param position? integer of the table, in the list that holds it
---@return mote.Place?
function Locator:find(actual, key, position)
  if not self.sources then self:read_sources() end
  local call, best, place = self.callers[1], 0.9, nil
  for _, source in ipairs(self.sources) do
    for _, constructor in ipairs(source.constructors) do
      local score = likeness(constructor, actual, position)
      if call and call.file == source.file then score = score + 0.25 / (1 + math.abs(constructor.line - call.line)) end
      if score > best then
        best, place =
          score, { file = source.file, line = (constructor.fields[key] or constructor).line, on_disk = true }
      end
    end
  end
  return place
end

return locate
