--- Finds the syntax tree of a Lua function. A text counts as its source only if it compiles to the function's own
--- bytecode, which tells apart functions that share a line, and shows when a file has changed.
local free = require("runtime.syntax.source.free")
local lexer = require("runtime.syntax.lexer")
local parser = require("runtime.syntax.parser")
local prototypes = require("runtime.syntax.source.prototypes")
local reading = require("runtime.syntax.source.reading")
local texts = require("runtime.syntax.source.texts")

local source = {}

--- A function that stands for one in another Lua state has an entry here, which copies that one with its upvalues. The
--- copy is for reading, and must never run.
---@type table<function, fun(): function>
source.function_copiers = setmetatable({}, { __mode = "k" })

--- Far past what the compiler takes. It is known before the parse, which for such a function would take seconds.
local MOST_INSTRUCTIONS = 150000

local WRITTEN_IN_C = "it is written in C, so it has no Lua source: write a Lua function that does the same"
local STRIPPED = "it was loaded from stripped bytecode, so it has no source: load it from its Lua text"
local TOO_LARGE = "its source, %s, is over the limit of %d MB: move the function to a smaller file"
local TOO_LONG = "it is too much code, at over %d of Lua's instructions: repeat its steps with a `for` loop"
local CHANGED = "%s no longer holds this function: load the file again, or let a world load it, which keeps the text"
local UNREADABLE = "its source, %s, cannot be read: keep the file where it was loaded from, "
  .. "or, if it came from a string, call load(text) with no chunk name"
local LOST = "it was loaded under the chunk name %s, and Lua keeps no text for such a chunk: "
  .. "call load(text) with a string and no chunk name, or put the function in a file"

--- What is known of one text.
---@class mote.Analysis
---@field text string
---@field prototypes mote.Prototype[] none if it is not Lua
---@field chunk? mote.syntax.Chunk once it has been needed

--- By text, for as long as a function that was found in it lives.
---@type table<string, mote.Analysis>
local analyses = setmetatable({}, { __mode = "v" })

---@class mote.Source
---@field node mote.syntax.Function
---@field file string as errors should show it
---@field free fun(name: mote.syntax.Name): any the present value of a name in `node` that is declared outside it
---@field package analysis mote.Analysis
---@field package kept mote.KeptText so that the other functions of its file can be found after the file has changed

---@type table<function, mote.Source>
local found = setmetatable({}, { __mode = "k" })

---@return mote.Analysis
local function analyse(text)
  local analysis = analyses[text]
  if analysis then return analysis end
  local compiled, message = load(text, "=", "t")
  -- A text that only lacked memory must not be remembered as one that is not Lua.
  if message == "not enough memory" then error(message, 0) end
  analysis = { text = text, prototypes = compiled and prototypes.of(compiled) or {} }
  analyses[text] = analysis
  return analysis
end

--- One search, through texts in the order of their likelihood.
---@class mote.SourceSearch
---@field wanted mote.Prototype
---@field analysis? mote.Analysis of the best match so far
---@field index? integer of that match among the text's functions

--- A function that is unchanged and has moved will do, if none is found on its own lines.
---@param search mote.SourceSearch
---@return boolean is_exact
local function look_in(search, text)
  local analysis = analyse(text)
  for index, prototype in ipairs(analysis.prototypes) do
    if prototypes.alike(prototype, search.wanted) then
      local is_exact = prototype.lines == search.wanted.lines
      if is_exact or not search.analysis then
        search.analysis, search.index = analysis, index
      end
      if is_exact then return true end
    end
  end
  return false
end

---@param search mote.SourceSearch
---@param name string a chunk's
---@param file string
---@return string? reason why there is no match, should there be none
local function look_everywhere(search, name, file)
  local too_large = TOO_LARGE:format(file, parser.LARGEST_TEXT >> 20)
  local reason
  for _, kept in ipairs(texts.named(name)) do
    if #kept.text > parser.LARGEST_TEXT then
      reason = too_large
    elseif look_in(search, kept.text) then
      return nil
    end
  end
  local text, is_file = reading.text_of(name), name:sub(1, 1) == "@"
  if not text then return reason or (is_file and UNREADABLE or LOST):format(file) end
  if #text > parser.LARGEST_TEXT then return too_large end
  look_in(search, lexer.strip_shebang(text))
  return reason or (is_file and CHANGED or LOST):format(file)
end

--- Keeps the text that a chunk was compiled from, for as long as the keeper itself lives.
---@alias mote.SourceKeeper fun(chunk: function|string, text: string) takes the chunk or its name

---@return mote.SourceKeeper
function source.keeper()
  local hold = texts.holder()
  return function(chunk, text)
    local name = type(chunk) == "string" and chunk or debug.getinfo(chunk --[[@as function]], "S").source
    if name ~= text then hold(texts.keep(name, text)) end
  end
end

--- The function to read in place of this one.
---@param f function
---@return function
function source.original(f)
  return source.function_copiers[f] and source.function_copiers[f]() or f
end

---@param f function
---@return mote.Source?
---@return string? reason for the user, to follow words that name the function
---@return mote.code.Place? place with a reason that lies in the function itself
function source.find(f)
  if found[f] then return found[f] end
  local info = debug.getinfo(f, "S")
  if info.what == "C" then return nil, WRITTEN_IN_C end
  if info.source == "=?" then return nil, STRIPPED end

  local file = info.source:match("^[@=](.*)") or info.short_src
  local search = { wanted = prototypes.of(f)[1] }
  if search.wanted.instructions > MOST_INSTRUCTIONS then
    return nil, TOO_LONG:format(MOST_INSTRUCTIONS), { file = file, line = info.linedefined }
  end
  local reason = look_everywhere(search, info.source, file)
  local analysis = search.analysis
  if not analysis then return nil, reason end

  analysis.chunk = analysis.chunk or assert(parser.parse_unwatched(analysis.text))
  found[f] = {
    node = analysis.chunk.functions[search.index],
    file = file,
    free = free.reader(f),
    analysis = analysis,
    kept = texts.keep(info.source, analysis.text),
  }
  return found[f]
end

return source
