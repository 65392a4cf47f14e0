--- Reads Lua 5.4 source a token at a time. Classes of characters are spelt out, since `%a` and `%s` follow the locale.
local lexer = {}

local byte, find, match, sub = string.byte, string.find, string.match, string.sub

--- A text, and the token that has been reached in it.
---@class mote.Scanner
---@field text string
---@field kind string "name", "number", "string" or "<eof>"; a keyword or symbol is its own kind
---@field value any of a name, number or string
---@field from integer
---@field to integer
---@field line integer on which the token ends, which is the one that Lua blames
---@field first_line integer on which the latest string began
---@field previous_line integer on which the token before this one ended
---@field previous_to integer and the offset of its last byte

---@class mote.SyntaxError
---@field message string
---@field line integer
local SyntaxError = {}

local KEYWORDS = {}
for word in
  ([[and break do else elseif end false for function goto if in
     local nil not or repeat return then true until while]]):gmatch("%l+")
do
  KEYWORDS[word] = word
end

--- Symbols by their byte, and by their two bytes.
local SINGLES, PAIRS = {}, {}
for code = 0, 255 do
  SINGLES[code] = string.char(code)
end
for symbol in ("== ~= <= >= // :: << >> .. --"):gmatch("%S+") do
  PAIRS[byte(symbol) << 8 | byte(symbol, 2)] = symbol
end

local ESCAPES = { a = "\a", b = "\b", f = "\f", n = "\n", r = "\r", t = "\t", v = "\v" }
ESCAPES["\\"], ESCAPES['"'], ESCAPES["'"] = "\\", '"', "'"

local LF, CR, ZERO, NINE = byte("\n\r09", 1, 4)
local LONGEST_QUOTE = 40

--- Raises a mote.SyntaxError at the line that has been reached.
---@param scanner mote.Scanner
---@param message string
---@return any never
function lexer.fail(scanner, message)
  error(setmetatable({ message = message, line = scanner.line }, SyntaxError))
end

--- The same, and it quotes the token.
---@param scanner mote.Scanner
---@param message string
---@return any never
function lexer.fail_near(scanner, message)
  local token = sub(scanner.text, scanner.from, math.min(scanner.to, scanner.from + LONGEST_QUOTE - 1))
  local shown = token:gsub("[^ -~]", function(character)
    return "<\\" .. byte(character) .. ">"
  end)
  lexer.fail(scanner, message .. " near " .. (token == "" and "<eof>" or "'" .. shown .. "'"))
end

--- Calls `f`, and catches only syntax errors.
---@param f function
---@return any result
---@return mote.SyntaxError?
function lexer.attempt(f, ...)
  local ok, result = pcall(f, ...)
  if ok then return result end
  if getmetatable(result) ~= SyntaxError then error(result, 0) end
  return nil, result
end

---@return any never
local function malformed(scanner, message, from, to)
  scanner.from, scanner.to = from, to
  return lexer.fail_near(scanner, message)
end

--- Lua counts CR, LF, CRLF and LFCR as one line break each.
---@return integer after
local function pass_line_break(scanner, at)
  local first, second = byte(scanner.text, at, at + 1)
  scanner.line = scanner.line + 1
  return second == LF + CR - first and at + 2 or at + 1
end

--- Counts the lines of a stretch of the text.
---@return string stretch with LF for each line break
local function pass_lines(scanner, from, to)
  local stretch, lines, at = sub(scanner.text, from, to), {}, 1
  while true do
    local line, stop = match(stretch, "^([^\r\n]*)()", at)
    lines[#lines + 1] = line
    if stop > #stretch then return table.concat(lines, "\n") end
    at = pass_line_break(scanner, from + stop - 1) - from + 1
  end
end

---@param what "string"|"comment"
---@return string? content nil if no long bracket opens here
---@return integer to
local function long_bracket(scanner, from, what)
  local text, line = scanner.text, scanner.line
  local level, start = match(text, "^%[(=*)%[()", from)
  if not level then return nil, from end
  local close, to = find(text, "]" .. level .. "]", start, true)
  local content = pass_lines(scanner, start, (close or #text + 1) - 1)
  if not to then lexer.fail(scanner, ("unfinished long %s (starting at line %d)"):format(what, line)) end
  return byte(content) == LF and sub(content, 2) or content, to --[[@as integer]]
end

---@param at integer just after the backslash
---@return string? meaning nil if it is not an escape
---@return integer after
local function escape(scanner, at)
  local text = scanner.text
  local letter = sub(text, at, at)
  if ESCAPES[letter] then return ESCAPES[letter], at + 1 end
  if letter == "\n" or letter == "\r" then return "\n", pass_line_break(scanner, at) end
  if letter == "z" then
    local after = match(text, "^[ \t-\r]*()", at + 1)
    pass_lines(scanner, at + 1, after - 1)
    return "", after
  end
  if letter == "x" then
    local digits = match(text, "^%x%x", at + 1)
    return digits and string.char(tonumber(digits, 16)), at + 3
  end
  if letter == "u" then
    local digits, after = match(text, "^{(%x+)}()", at + 1)
    local code = digits and #match(digits, "^0*(.*)") <= 8 and tonumber(digits, 16)
    return code and code < 1 << 31 and utf8.char(code) or nil, after or at + 2
  end
  local digits = match(text, "^%d%d?%d?", at)
  if not digits then return nil, at + 1 end
  return SINGLES[tonumber(digits)], at + #digits
end

---@return string content
---@return integer to
local function quoted(scanner, from, quote)
  local text, pieces, at = scanner.text, {}, from + 1
  local plain = quote == '"' and '^([^"\\\r\n]*)()(.?)' or "^([^'\\\r\n]*)()(.?)"
  while true do
    local piece, stop, character = match(text, plain, at)
    pieces[#pieces + 1] = piece
    if character == quote then return table.concat(pieces), stop end
    if character ~= "\\" then malformed(scanner, "unfinished string", from, stop - 1) end
    piece, at = escape(scanner, stop + 1)
    if not piece then malformed(scanner, "invalid escape sequence", stop, at - 1) end
    pieces[#pieces + 1] = piece
  end
end

---@return number value
---@return integer to
local function numeral(scanner, from)
  local text = scanner.text
  local after = match(text, "^[0-9.A-Za-z_]*()", from)
  if find(text, find(text, "^0[xX]", from) and "^[pP][+-]" or "^[eE][+-]", after - 1) then
    after = match(text, "^[0-9.A-Za-z_]*()", after + 1)
  end
  return tonumber(sub(text, from, after - 1)) or malformed(scanner, "malformed number", from, after - 1), after - 1
end

--- Moves to the next token. It raises a mote.SyntaxError if that is malformed.
---@param scanner mote.Scanner
function lexer.advance(scanner)
  local text, at = scanner.text, scanner.to + 1
  local kind, value, from, to
  scanner.previous_line, scanner.previous_to = scanner.line, scanner.to
  repeat
    from, value, at = match(text, "^[ \t\v\f]*()([a-zA-Z_0-9]*)()", at)
    local first, second = byte(text, from, from + 1)
    if at > from then
      kind, to = KEYWORDS[value] or "name", at - 1
      if first <= NINE then
        kind, value, to = "number", numeral(scanner, from)
      end
    elseif first == LF or first == CR then
      at = pass_line_break(scanner, from)
    elseif not first then
      kind, to = "<eof>", from - 1
    else
      kind = second and PAIRS[first << 8 | second] or SINGLES[first]
      to = from + #kind - 1
      if kind == "--" then
        local comment, last = long_bracket(scanner, from + 2, "comment")
        kind, at = nil, comment and last + 1 or match(text, "^[^\r\n]*()", from)
      elseif kind == "." then
        if second and second >= ZERO and second <= NINE then
          kind, value, to = "number", numeral(scanner, from)
        end
      elseif kind == '"' or kind == "'" then
        scanner.first_line = scanner.line
        kind, value, to = "string", quoted(scanner, from, kind)
      elseif kind == "[" and find(text, "^[[=]", from + 1) then
        scanner.first_line = scanner.line
        kind, value, to = "string", long_bracket(scanner, from, "string")
        if not value then malformed(scanner, "invalid long string delimiter", from, from + 1) end
      elseif kind == ".." and byte(text, from + 2) == first then
        kind, to = "...", from + 2
      end
    end
  until kind
  ---@cast kind string
  scanner.kind, scanner.value, scanner.from, scanner.to = kind, value, from, to
end

--- Lua's own file loader skips a `#!` line. The line's end stays, so that lines keep their numbers.
---@return integer
local function shebang_length(text)
  return select(2, find(text, "^#[^\n]*")) or 0
end

---@param text string
---@return string text as `load` takes it
function lexer.strip_shebang(text)
  return sub(text, shebang_length(text) + 1)
end

--- A scanner that stands before the first token.
---@param text string
---@return mote.Scanner
function lexer.scanner(text)
  local to = shebang_length(text)
  return { text = text, kind = "", from = 0, to = to, line = 1, first_line = 1, previous_line = 1, previous_to = 0 }
end

return lexer
