--- Writes a value as Lua, in a file's own style.
local Refusal = require("bindings.editor.document.errors")
local lexer = require("runtime.syntax.lexer")
local value = require("bindings.editor.document.value")

local writing = {}

local WIDEST, DEEPEST = 110, 32
local ESCAPES = { ["\n"] = "\\n", ["\r"] = "\\r", ["\t"] = "\\t", ["\\"] = "\\\\", ['"'] = '\\"', ["'"] = "\\'" }

---@class mote.document.Style
---@field newline string
---@field step string one level of indentation
---@field quote string
---@field padding string inside the braces of a table on one line
---@field equals string
---@field comma string
---@field gap string between a constructor and its table
---@field spell fun(path: string): string

local function commonest(text, pattern, other)
  return select(2, text:gsub(pattern, "")) >= select(2, text:gsub(other, ""))
end

---@param tree mote.document.Tree
---@param offset integer where the text will go
---@return mote.document.Style
function writing.style(tree, offset)
  local text = tree.text
  local FINDERS = {
    newline = function()
      return text:match("\r\n?") and commonest(text, "\r", "[^\r]\n") and text:match("\r\n?") or "\n"
    end,
    step = function()
      return text:match("{[ \t]*[\r\n]+([ \t]+)") or "  "
    end,
    quote = function()
      return commonest(text, '= *"', "= *'") and '"' or "'"
    end,
    padding = function()
      return commonest(text, "{ ", "{[^%s}]") and " " or ""
    end,
    equals = function()
      return commonest(text, "%w = ", "%w=[^=]") and " = " or "="
    end,
    comma = function()
      return commonest(text, ", ", ",%S") and ", " or ","
    end,
    gap = function()
      return commonest(text, "%w {", "%w{") and " " or ""
    end,
  }
  local function spell(path)
    return tree.names:spell(path, offset)
  end
  -- Each is found when it is first needed, since a dragged number needs none.
  return setmetatable({ spell = spell }, {
    __index = function(style, key)
      style[key] = FINDERS[key]()
      return style[key]
    end,
  })
end

local function single(number)
  return math.abs(number) < 1e38 and string.unpack("f", string.pack("f", number)) or number
end

--- The fewest digits that `fits` accepts.
local function digits(number, fits)
  local text
  for count = 1, 17 do
    text = ("%." .. count .. "g"):format(number)
    if fits(tonumber(text)) then break end
  end
  local whole = math.abs(number) < 1e15 and math.tointeger(tonumber(text))
  return whole and ("%d"):format(whole) or text
end

--- A widget's 32-bit 0.3 is written as 0.3, and not as 0.300000011920929. Any other number is exact.
local function number_text(number)
  if math.type(number) == "integer" then return ("%d"):format(number) end
  local is_single = single(number) == number and number % 1 ~= 0
  return digits(number, function(read)
    return read == number or is_single and single(read) == number
  end)
end

local function string_text(text, quote)
  local special = utf8.len(text) and "[\0-\31\127\\" or "[\0-\31\127-\255\\"
  return quote
    .. text:gsub(special .. quote .. "]", function(character)
      return ESCAPES[character] or ("\\%03d"):format(character:byte())
    end)
    .. quote
end

--- Writes a number, an angle, a string or a boolean.
---@param style mote.document.Style
---@param as_degrees? boolean for a number, which is then kept to seven digits
---@return string text
---@return number|string|boolean literal what that means
---@return boolean? degrees
function writing.literal(given, style, as_degrees)
  local kind = value.kind(given)
  if kind == "string" then return string_text(given, style.quote), given end
  if kind == "boolean" then return tostring(given), given end
  local number = kind == "degrees" and given.degrees or given
  if type(number) ~= "number" or number ~= number then Refusal.raise("%s cannot be written in a file", number) end
  if math.abs(number) == math.huge then return (number < 0 and "-" or "") .. style.spell("math.huge"), number end
  local text
  if kind == "degrees" then
    text = number_text(number)
  elseif as_degrees and math.abs(number) < 1e300 then
    text = digits(math.deg(number), function(read)
      return math.abs(math.rad(read) - number) <= 1e-7 * math.abs(number)
    end)
  else
    text = number_text(number)
    return text, tonumber(text) or number
  end
  local radians = math.rad(tonumber(text) --[[@as number]])
  return ("%s(%s)"):format(style.spell("math.rad"), text), radians, true
end

--- All of a field that comes before its value.
---@param key string|integer
---@param style mote.document.Style
---@return string
function writing.key(key, style)
  if type(key) ~= "string" then return "" end
  local scanner = lexer.scanner(key)
  if key:find("^[A-Za-z_][A-Za-z0-9_]*$") then lexer.advance(scanner) end
  return (scanner.kind == "name" and key or "[" .. string_text(key, style.quote) .. "]") .. style.equals
end

local write

local function table_text(given, style, indent, depth, tall)
  local parts, inner, keys = {}, indent .. style.step, value.names(given)
  for index = #given, 1, -1 do
    table.insert(keys, 1, index)
  end
  for index, key in ipairs(keys) do
    parts[index] = writing.key(key, style) .. write(given[key], style, inner, depth + 1)
  end
  if #parts == 0 then return "{}" end
  local flat = table.concat(parts, style.comma)
  if not tall and #indent + #flat < WIDEST - 20 and not flat:find("[\r\n]") then
    return "{" .. style.padding .. flat .. style.padding .. "}"
  end
  local opening = style.newline .. inner
  return "{" .. opening .. table.concat(parts, "," .. opening) .. "," .. style.newline .. indent .. "}"
end

local function call_text(call, style, indent, depth)
  if not call.name:find("^[%l%d_.]+$") then Refusal.raise("mote has no constructor %q", call.name) end
  local callee, parts = style.spell("mote." .. call.name), {}
  for index, argument in ipairs(call.arguments) do
    parts[index] = write(argument, style, indent, depth + 1)
  end
  local only = #parts == 1 and value.kind(call.arguments[1])
  if only == "table" or only == "string" then return callee .. style.gap .. parts[1] end
  if #parts == 0 and call.name == "shape.point" then return callee end
  return callee .. "(" .. table.concat(parts, style.comma) .. ")"
end

function write(given, style, indent, depth, tall)
  if depth > DEEPEST then Refusal.raise("a value is nested over %d deep", DEEPEST) end
  local kind = value.kind(given)
  if kind == "code" then return given.text end
  if kind == "call" then return call_text(given, style, indent, depth) end
  if kind == "table" then return table_text(given, style, indent, depth, tall) end
  return (writing.literal(given, style))
end

---@param style mote.document.Style
---@param indent string of the line on which it starts
---@param tall? boolean whether a table takes a line for each field, even if it would fit on one
---@return string
function writing.value(given, style, indent, tall)
  return write(given, style, indent, 0, tall)
end

return writing
