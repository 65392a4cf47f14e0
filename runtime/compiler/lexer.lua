--- Splits Lua 5.4 source into tokens. It expects source that Lua itself has accepted, and ends quietly on any other.
local lexer = {}

---@class mote.Token
---@field kind "name"|"number"|"string"|"symbol"
---@field text string
---@field line integer

local LONG_SYMBOLS = {}
for symbol in ("== ~= <= >= // :: << >> .. ..."):gmatch("%S+") do
  LONG_SYMBOLS[symbol] = true
end

--- Lua counts CR, LF, CRLF and LFCR as one line break each.
---@param text string
---@return integer
local function line_breaks(text)
  local count, at = 0, text:find("[\r\n]")
  while at do
    local pair = text:sub(at, at + 1)
    count, at = count + 1, text:find("[\r\n]", at + ((pair == "\r\n" or pair == "\n\r") and 2 or 1))
  end
  return count
end

---@return integer? last the end of the long bracket that opens here, if one does
local function long_bracket(source, at)
  local level = source:match("^%[(=*)%[", at)
  return level and (select(2, source:find("]" .. level .. "]", at, true)) or #source)
end

---@return integer last
local function quoted(source, at)
  local stop = "[\\" .. source:sub(at, at) .. "]"
  local last = source:find(stop, at + 1)
  while last and source:sub(last, last) == "\\" do
    last = source:find(stop, last + 2)
  end
  return last or #source
end

---@return integer last
local function numeral(source, at)
  local exponent = source:find("^0[xX]", at) and "^[pP][+-]" or "^[eE][+-]"
  local last = select(2, source:find("^[%w.]+", at))
  while source:find(exponent, last) do
    last = select(2, source:find("^[%w.]*", last + 2))
  end
  return last
end

---@return string? kind nil for space and comments
---@return integer last
local function scan(source, at)
  local _, last = source:find("^%s+", at)
  if last then return nil, last end
  _, last = source:find("^[%a_][%w_]*", at)
  if last then return "name", last end
  if source:find("^%-%-", at) then
    return nil, long_bracket(source, at + 2) or select(2, source:find("^[^\r\n]*", at))
  end
  if source:find("^%.?%d", at) then return "number", numeral(source, at) end
  if source:find("^[\"']", at) then return "string", quoted(source, at) end
  last = long_bracket(source, at)
  if last then return "string", last end
  for extra = 2, 1, -1 do
    if at + extra <= #source and LONG_SYMBOLS[source:sub(at, at + extra)] then return "symbol", at + extra end
  end
  return "symbol", at
end

--- Drops what Lua's own file loader skips, a byte-order mark and a `#!` line, and keeps the line numbers.
---@param text string
---@return string
function lexer.strip_preamble(text)
  return (text:gsub("^\239\187\191", ""):gsub("^#[^\r\n]*", ""))
end

---@param source string
---@return mote.Token[]
function lexer.tokens(source)
  local tokens, line, at = {}, 1, 1
  while at <= #source do
    local kind, last = scan(source, at)
    local text = source:sub(at, last)
    if kind then tokens[#tokens + 1] = { kind = kind, text = text, line = line } end
    if not kind or kind == "string" then line = line + line_breaks(text) end
    at = last + 1
  end
  return tokens
end

return lexer
