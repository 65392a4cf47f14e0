--- Finds the line on which a field of a table was written. Lua keeps no such record, so this looks through the source
--- for the table constructor that is most like the table. A relative path in an effect starts from the script that this
--- finds, so a change to what it finds can break effects that users have stored.
local errors = require("runtime.base.errors")
local parser = require("runtime.syntax.parser")
local reading = require("runtime.syntax.source.reading")
local slices = require("runtime.base.slices")
local syntax = require("runtime.syntax.tree")

local locate = {}

--- The texts of the scripts that are being loaded, by their chunks' names. Other files are read again.
---@type table<string, string>
locate.loading = {}

---@class mote.Mention
---@field name string
---@field line integer
---@field literal any
---@field defines_function boolean whether its value is written as `function ... end`

---@class mote.Constructor
---@field line integer
---@field from integer its offset in the text
---@field outer? mote.Constructor the one that it is written in
---@field position integer among the constructors in `outer`
---@field children integer how many have it as their `outer`
---@field fields table<string, mote.Mention>

local LITERALS = { number = true, string = true, boolean = true }

---@param node? mote.syntax.Expression
---@return any literal its value, if that needs no running
local function literal_of(node)
  if not node then return nil end
  if node.kind == "unary" and node.operator == "-" and node.operand.kind == "number" then return -node.operand.value end
  if LITERALS[node.kind] then return node.value end
end

local function in_source_order(a, b)
  return a.from < b.from
end

--- A mention is a field's bare name just before an `=`, with the value just after it. So a key in brackets is none, and
--- an assignment has one at most, as in `smoke.rate = 5`.
---@param source string
---@return mote.Constructor[]
---@return mote.Mention[]
local function index_source(source)
  local found, mentions = {}, {}
  local function is_mention(key)
    if not key or key.kind ~= "string" then return false end
    local in_brackets, names_function = not source:find("^[%a_]", key.from), source:find("^%s*%(", key.to + 1)
    return not in_brackets and not names_function
  end
  local function mention(key, value)
    local defines_function = value.kind == "function"
    mentions[#mentions + 1] =
      { name = key.value, line = key.line, literal = literal_of(value), defines_function = defines_function }
    return mentions[#mentions]
  end
  syntax.walk(parser.parse_unwatched(source) or {}, function(node, outer)
    local key = node.kind == "assign" and node.targets[#node.targets].key
    if is_mention(key) then mention(key, node.values[1]) end
    if node.kind ~= "table" then return outer end
    local constructor = { line = node.line, from = node.from, outer = outer, position = 0, children = 0, fields = {} }
    for _, field in ipairs(node.fields) do
      if is_mention(field.key) then constructor.fields[field.key.value] = mention(field.key, field.value) end
    end
    found[#found + 1] = constructor
    return constructor
  end)
  table.sort(found, in_source_order)
  for _, constructor in ipairs(found) do
    local outer = constructor.outer
    if outer then
      outer.children = outer.children + 1
      constructor.position = outer.children
    end
  end
  return found, mentions
end

local function is_from_another_file(value, file)
  local defined_in = type(value) == "function" and debug.getinfo(value, "S").source:match("^@(.*)")
  return defined_in and defined_in ~= file
end

local function likeness(constructor, file, actual, position)
  local score = constructor.position == position and 0.5 or 0
  for name, field in pairs(constructor.fields) do
    local value = rawget(actual, name)
    if value == nil then
      score = score - 2
    elseif field.defines_function and is_from_another_file(value, file) then
      -- This still counts a little, since a script may replace a function after it has made the table.
      score = score + 1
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
  return setmetatable({ callers = callers or errors.callers(2) }, Locator)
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
    local text = not seen[file] and (locate.loading[file] or reading.text_of("@" .. file))
    if text then
      slices.pause()
      local constructors, mentions = index_source(text)
      self.sources[#self.sources + 1] = { file = file, constructors = constructors, mentions = mentions }
    end
    seen[file] = true
  end
end

--- The script that every place is in, if there is only one. Nothing is read to find this.
---@return string?
function Locator:only_file()
  local file = self.callers[1] and self.callers[1].on_disk and self.callers[1].file or nil
  for _, caller in ipairs(self.callers) do
    if caller.on_disk and caller.file ~= file then return nil end
  end
  for other in pairs(locate.loading) do
    if other ~= file then return nil end
  end
  return file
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
      local score = likeness(constructor, source.file, actual, position)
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
