--- An XML document as a tree, with every name in lower case.
local Refusal = require("bindings.import.errors")
local codecs = require("bindings.import.codecs")

local MOST_ELEMENTS = 10000

---@class mote.Element
---@field [integer] mote.Element
---@field name string
---@field written string the name, in the file's own case
---@field attributes table<string, string>
---@field text string
---@field line integer

---@param text string decoded
---@return mote.Element root
return function(text)
  local document, count = {}, 0
  local open, pieces = { document }, { {} }
  local function open_element(name, written, line)
    count = count + 1
    if count > MOST_ELEMENTS then error(("it has more than %d XML elements"):format(MOST_ELEMENTS), 0) end
    local element = { name = name:lower(), written = name, attributes = {}, line = line }
    for key, value in pairs(written) do
      element.attributes[key:lower()] = value
    end
    table.insert(open[#open], element)
    open[#open + 1], pieces[#pieces + 1] = element, {}
  end
  local function close_element()
    table.remove(open).text = table.concat(table.remove(pieces))
  end
  local function add_text(piece)
    table.insert(pieces[#pieces], piece)
  end

  -- XML allows nothing before its declaration, but an editor may leave blank lines there.
  local blank, rest = text:match("^(%s*)(.*)$")
  local declaration, body = rest:match("^(<%?xml[^>]*>)(.*)$")
  -- Text editors change the encoding and leave the declaration, so it counts only where the text is not Unicode.
  if declaration and utf8.len(rest) then declaration = declaration:gsub("[^\r\n]", "") end
  local failure, line =
    codecs.parse_xml((declaration or "") .. blank .. (body or rest), open_element, close_element, add_text)
  if failure then Refusal.raise_at(line, "%s", failure) end
  return document[1]
end
