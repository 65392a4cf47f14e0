--- Finds the line on which a field of a table was written. Lua keeps no such record, so this looks through the source
--- for the table constructor that is most like the table.
local lexer = require("runtime.syntax.lexer")
local problem = require("runtime.base.errors")
local reading = require("runtime.syntax.source.reading")

local locate = {}

--- The texts of the scripts that are being loaded, by their chunks' names. Other files are read again.
---@type table<string, string>
locate.loading = {}

local LARGEST_SOURCE = 1 << 23
local JOINS = { ["and"] = true, ["or"] = true }

---@class mote.Mention
---@field name string
---@field line integer
---@field literal any

---@class mote.Constructor
---@field line integer
---@field position integer among the constructors of the list that holds it
---@field fields table<string, mote.Mention>

---@return any literal the value that starts at this token, if it is a whole field and needs no running
local function literal_at(tokens, at)
  local sign = tokens[at] and tokens[at].text == "-" and 1 or 0
  local token, after = tokens[at + sign], tokens[at + sign + 1]
  if not after or not (after.text:find("^[,;}]$") or after.kind == "name" and not JOINS[after.text]) then return nil end
  if token.kind == "number" then return (1 - 2 * sign) * token.value end
  if token.text == "true" or token.text == "false" then return token.text == "true" end
  return token.kind == "string" and token.value or nil
end

---@param source string
---@return mote.Constructor[]
---@return mote.Mention[] mentions of fields, in constructors and in assignments such as `smoke.rate = 5`
local function index_source(source)
  local tokens, found, open, mentions = lexer.tokens(source), {}, {}, {}
  for at, token in ipairs(tokens) do
    local inner = open[#open]
    if token.text == "{" then
      if inner then inner.children = inner.children + 1 end
      open[#open + 1] = { line = token.line, position = inner and inner.children or 0, fields = {}, children = 0 }
      found[#found + 1] = open[#open]
    elseif token.text == "}" then
      open[#open] = nil
    elseif token.text == "=" and at > 2 then
      local name, before = tokens[at - 1], tokens[at - 2].text
      local is_field = inner and before:find("^[{,;]$")
      local mention = { name = name.text, line = name.line, literal = literal_at(tokens, at + 1) }
      if is_field then inner.fields[name.text] = mention end
      if is_field or before == "." then mentions[#mentions + 1] = mention end
    end
  end
  return found, mentions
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

--- Searches the scripts of one call into mote. It reads them once, and only if it is asked something.
---@class mote.Locator
---@field callers mote.Place[]
---@field sources? { file: string, constructors: mote.Constructor[], mentions: mote.Mention[] }[]
local Locator = {}
Locator.__index = Locator

---@param callers? mote.Place[] with none, those on the stack
---@return mote.Locator
function locate.locator(callers)
  return setmetatable({ callers = callers or problem.callers(2) }, Locator)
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
    local text = not seen[file] and (locate.loading[file] or reading.read(file, LARGEST_SOURCE + 1))
    if text and #text <= LARGEST_SOURCE then
      local constructors, mentions = index_source(text)
      self.sources[#self.sources + 1] = { file = file, constructors = constructors, mentions = mentions }
    end
    seen[file] = true
  end
end

--- An effect keeps its locator for errors that come later, and need not keep all this with it.
function Locator:forget_sources()
  self.sources = nil
end

--- For a field that was assigned, or merged in from another table: the one place that can have given it this value.
---@private
---@return mote.Place?
function Locator:find_mention(key, value)
  local exact, possible = {}, {}
  for _, source in ipairs(self.sources) do
    for _, mention in ipairs(source.mentions) do
      local list = mention.name == key and (mention.literal == value and exact or mention.literal == nil and possible)
      if list then list[#list + 1] = { file = source.file, line = mention.line, on_disk = true } end
    end
  end
  return #exact == 1 and exact[1] or #exact == 0 and #possible == 1 and possible[1] or nil
end

--- Of equal matches it takes the nearest to the call.
---@param actual table
---@param key? any with none, or one that is not found, it gives the constructor's own line
---@param position? integer of the table, in the list that holds it
---@return mote.Place?
function Locator:find(actual, key, position)
  if not self.sources then self:read_sources() end
  local call, best, place, written = self.callers[1], 0.9, nil, nil
  for _, source in ipairs(self.sources) do
    for _, constructor in ipairs(source.constructors) do
      local score = likeness(constructor, actual, position)
      if call and call.file == source.file then score = score + 0.25 / (1 + math.abs(constructor.line - call.line)) end
      if score > best then
        best, written = score, constructor.fields[key]
        place = { file = source.file, line = (written or constructor).line, on_disk = true }
      end
    end
  end
  local value = rawget(actual, key)
  if value == nil or written and (written.literal == nil or written.literal == value) then return place end
  return self:find_mention(key, value) or place
end

return locate
