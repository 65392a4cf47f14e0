--- Adds, removes and reorders the entries of a table as a person would, with their commas, lines and comments.
local lexer = require("runtime.syntax.lexer")

local layout = {}

--- Puts `text` in place of the bytes `from` to `to`, of which there are none if `to` is `from - 1`.
---@alias mote.document.Splice { from: integer, to: integer, text: string }

local function splice(from, to, text)
  return { from = from, to = to, text = text }
end

local function insertion(at, text)
  return splice(at, at - 1, text)
end

---@param text string
---@param splices mote.document.Splice[] in order, and apart
---@return string
function layout.apply(text, splices)
  local pieces, at = {}, 1
  for _, change in ipairs(splices) do
    pieces[#pieces + 1], at = text:sub(at, change.from - 1) .. change.text, change.to + 1
  end
  return table.concat(pieces) .. text:sub(at)
end

local function line_start(text, offset)
  while offset > 1 and not text:find("^[\r\n]", offset - 1) do
    offset = offset - 1
  end
  return offset
end

--- The indentation of the line that holds an offset.
---@param text string
---@param offset integer
---@return string
function layout.indent(text, offset)
  return text:match("^[ \t]*", line_start(text, offset))
end

---@return integer? offset of the comma or semicolon after an entry
local function separator_of(text, entry)
  local scanner = lexer.scanner(text)
  scanner.to = entry.to
  lexer.advance(scanner)
  return (scanner.kind == "," or scanner.kind == ";") and scanner.from or nil
end

--- Where an entry lies, if it has its lines to itself.
---@class mote.document.Lines
---@field above integer the start of the comments directly above it
---@field first integer the start of its first line
---@field tail integer just after its separator
---@field ending integer its last line's break
---@field after integer the start of the next line

---@return mote.document.Lines?
local function lines_of(text, node, index)
  local entry = node.entries[index]
  local first, separator = line_start(text, entry.from), separator_of(text, entry)
  local tail = (separator or entry.to) + 1
  local rest, ending, after = text:match("^[ \t]*([^\r\n]*)()\r?\n?()", tail)
  if text:sub(first, entry.from - 1):find("%S") or text:sub(entry.to + 1, tail - 2):find("%S") then return nil end
  if rest ~= "" and (not rest:find("^%-%-") or rest:find("^%-%-%[=*%[")) then return nil end
  local above, floor = first, index > 1 and node.entries[index - 1].to or node.from
  while not text:sub(floor + 1, first):find("%-%-%[=*%[") do
    local previous = line_start(text, above - (text:sub(above - 2, above - 1) == "\r\n" and 2 or 1))
    if previous <= floor or not text:find("^[ \t]*%-%-", previous) then break end
    above = previous
  end
  return { above = above, first = first, tail = tail, ending = ending, after = after }
end

local function into_empty(text, node, style, write)
  local inside, indent = text:sub(node.from + 1, node.to - 1), layout.indent(text, node.from)
  local written, last_line = write(indent .. style.step), line_start(text, node.to)
  local line = indent .. style.step .. written .. "," .. style.newline
  if last_line > node.from and not text:sub(last_line, node.to - 1):find("%S") then
    return { insertion(last_line, line) }
  end
  if inside:find("%S") then return { insertion(node.to, written .. style.padding) } end
  local lines = written:find("[\r\n]") and style.newline .. line .. indent
  return { splice(node.from + 1, node.to - 1, lines or style.padding .. written .. style.padding) }
end

---@param text string
---@param node mote.document.Node a table
---@param position integer that the new entry takes among the table's entries
---@param style mote.document.Style
---@param write fun(indent: string): string
---@return mote.document.Splice[]
function layout.insert(text, node, position, style, write)
  if #node.entries == 0 then return into_empty(text, node, style, write) end
  local index = math.max(position - 1, 1)
  local neighbour = node.entries[index]
  local indent, lines = layout.indent(text, neighbour.from), lines_of(text, node, index)
  local separator, written = separator_of(text, neighbour), write(indent)
  local mark = separator and text:sub(separator, separator) or ","
  if not lines then
    if position == 1 then return { insertion(neighbour.from, written .. style.comma) } end
    return { insertion(neighbour.to + 1, style.comma .. written) }
  end
  if position == 1 then return { insertion(lines.above, indent .. written .. mark .. style.newline) } end
  if separator then return { insertion(lines.after, indent .. written .. mark .. style.newline) } end
  return { insertion(neighbour.to + 1, mark), insertion(lines.after, indent .. written .. style.newline) }
end

local function is_bare(text, from, to)
  return not text:sub(from, to):find("[^%s,;]")
end

--- An item takes the comments above it along. A field leaves them, since they often head a group.
---@param text string
---@param node mote.document.Node a table
---@param position integer among its entries
---@return mote.document.Splice[]
function layout.remove(text, node, position)
  local previous, entry, following = table.unpack(node.entries, position - 1, position + 1)
  local lines, separator = lines_of(text, node, position), separator_of(text, entry)
  if lines then
    local removal = splice(math.type(entry.key) and lines.above or lines.first, lines.after - 1, "")
    local last = not separator and previous and separator_of(text, previous)
    return last and { splice(last, last, ""), removal } or { removal }
  end
  if previous and is_bare(text, previous.to + 1, entry.from - 1) then
    local starts_line = text:sub(previous.to, entry.from):find("[\r\n]")
    if not (following and starts_line) then return { splice(previous.to + 1, entry.to, "") } end
  end
  if following and is_bare(text, entry.to + 1, following.from - 1) then
    return { splice(entry.from, following.from - 1, "") }
  end
  if is_bare(text, node.from + 1, entry.from - 1) and is_bare(text, entry.to + 1, node.to - 1) then
    return { splice(node.from + 1, node.to - 1, "") }
  end
  return { splice(entry.from, entry.to, ""), separator and splice(separator, separator, "") }
end

--- Separators stay where they are, and comments go with their entries.
---@param text string
---@param node mote.document.Node a table
---@param places integer[] positions among its entries, in order
---@param sources integer[] the position of the entry that goes to each
---@return mote.document.Splice[]
function layout.reorder(text, node, places, sources)
  local lines, own_lines, splices = {}, true, {}
  for _, place in ipairs(places) do
    lines[place] = lines_of(text, node, place)
    own_lines = own_lines and lines[place] ~= nil
  end
  for index, place in ipairs(places) do
    local old, new = node.entries[place], node.entries[sources[index]]
    local here, there = lines[place], lines[sources[index]]
    if own_lines then
      splices[#splices + 1] = splice(here.above, old.to, text:sub(there.above, new.to))
      splices[#splices + 1] = splice(here.tail, here.ending - 1, text:sub(there.tail, there.ending - 1))
    else
      splices[#splices + 1] = splice(old.from, old.to, text:sub(new.from, new.to))
    end
  end
  return splices
end

return layout
