--- An effect's text, read as the fields that it writes out.
local Names = require("bindings.editor.document.names")
local parser = require("runtime.syntax.parser")
local value = require("bindings.editor.document.value")

--- The keys that lead from the effect to a field, such as `{ "emitters", 2, "forces", 1, "strength" }`. A key goes into
--- a call's table if that is its only argument, and otherwise counts its arguments.
---@alias mote.document.Address (string|integer)[]

--- A node is good until the document next changes.
---@class mote.document.Node
---@field kind "absent"|"literal"|"table"|"call"|"computed" a literal is a number, a string or a boolean
---@field value any as `set` takes it, with a mote.document.Code for each computed part; nil if absent
---@field text? string as it is written
---@field line? integer
---@field name? string of a call: "range", "shape.disc", "vec3"
---@field degrees? boolean whether a literal is written as `math.rad(25)`. Its value is in radians
---@field children table<string|integer, mote.document.Node> of a table or a call, by the keys of addresses
---@field count integer how many of those are numbered
---@field entries? mote.document.Entry[] of a table, in the order written
---@field arguments? mote.document.Node[] of a call
---@field inner? mote.document.Node a call's only argument, if that is a table
---@field bare? boolean whether it is an argument with no parentheses
---@field origin? mote.document.Node all of the value of the local that it was reached through
---@field spreads? boolean whether a table's last item may stand for several
---@field from integer the offset of its first byte
---@field to integer and of its last

--- A field or item of a table, from its key to the end of its value. The value may be a local, whose node is elsewhere.
---@class mote.document.Entry
---@field key string|integer
---@field node mote.document.Node
---@field from integer
---@field value_from integer
---@field to integer

---@class mote.document.Tree
---@field text string
---@field root mote.document.Node
---@field names mote.document.Names
---@field problem? { line: integer, message: string } why the text is not Lua
---@field private spans table[] all that have offsets
---@field private node_class table
local Tree = {}
Tree.__index = Tree

local DEEPEST = 64
local NO_CHILDREN = {}
local ABSENT = { kind = "absent", children = NO_CHILDREN, count = 0 }
local CONSTANTS = { ["math.huge"] = math.huge, ["math.pi"] = math.pi }
local REGISTRIES = { shape = true, force = true, collider = true, mesh = true }
local CONSTRUCTORS = {}
for name in ("effect range choice param curve gradient wave vec2 vec3 vec4 color hsv rotation field"):gmatch("%S+") do
  CONSTRUCTORS[name] = true
end

local function value_of(node)
  if node.kind == "computed" then return value.code(node.text) end
  if node.kind == "absent" then return nil end
  local parts = {}
  for key, child in pairs(node.arguments or node.children) do
    parts[key] = child.value
  end
  return node.kind == "call" and value.call(node.name, table.unpack(parts)) or parts
end

local function constructor_name(path)
  local name = path and path:match("^mote%.(.+)")
  return name and (CONSTRUCTORS[name] or REGISTRIES[name:match("^(%l+)%.[%l_]+$")]) and name or nil
end

---@return number?
---@return boolean? degrees
local function number_of(names, expression)
  if expression.kind == "number" then return expression.value end
  if expression.kind == "unary" and expression.operator == "-" then
    local number, degrees = number_of(names, expression.operand)
    return number and -number, degrees
  end
  if expression.kind == "call" and #expression.arguments == 1 and names:path(expression.callee) == "math.rad" then
    local degrees = number_of(names, expression.arguments[1])
    return degrees and math.rad(degrees), true
  end
  return expression.kind == "index" and CONSTANTS[names:path(expression)] or nil
end

---@private
---@return mote.document.Node
function Tree:node(kind, expression)
  local node = { kind = kind, line = expression.line, from = expression.from, to = expression.to }
  node.children, node.count, self.spans[#self.spans + 1] = NO_CHILDREN, 0, node
  return setmetatable(node, self.node_class)
end

---@private
function Tree:read_table(expression, depth)
  for _, field in ipairs(expression.fields) do
    local kind = field.key and field.key.kind
    if kind and kind ~= "string" or not kind and field.value.kind == "nil" then return nil end
  end
  local node = self:node("table", expression)
  node.children, node.entries = {}, {}
  for index, field in ipairs(expression.fields) do
    if not field.key then node.count = node.count + 1 end
    local key, child = field.key and field.key.value or node.count, self:read(field.value, depth)
    local entry = { key = key, node = child, from = field.from, value_from = field.value.from, to = field.value.to }
    node.children[key], node.entries[index], self.spans[#self.spans + 1] = child, entry, entry
    node.spreads = index == #expression.fields and not field.key and self.names:spreads(field.value)
  end
  return node
end

---@private
function Tree:read_constructor(name, expression, depth)
  local node, arguments = self:node("call", expression), {}
  for index, argument in ipairs(expression.arguments or {}) do
    if argument.kind == "nil" then return nil end
    arguments[index] = self:read(argument, depth)
    arguments[index].bare = arguments[index].to == expression.to
  end
  node.name, node.arguments, node.children, node.count = name, arguments, arguments, #arguments
  if #arguments == 1 and arguments[1].kind == "table" then
    node.inner, node.children, node.count = arguments[1], arguments[1].children, arguments[1].count
  end
  return node
end

---@private
function Tree:read_helped(expression, depth)
  local presets = {}
  local argument = self.names:helped(expression, presets)
  local node = argument and self:read(argument, depth)
  if not node or node.kind ~= "table" then return nil end
  node.bare = node.bare or node.to == expression.to
  for key, preset in pairs(presets) do
    if not preset.optional then node.children[key] = self:node("computed", preset.value) end
  end
  return node
end

---@private
---@param expression mote.syntax.Expression
---@param depth integer
---@return mote.document.Node
function Tree:read(expression, depth)
  local kind, node = expression.kind, nil
  local literal, degrees = number_of(self.names, expression)
  if literal or kind == "string" or kind == "boolean" then
    node = self:node("literal", expression)
    node.value, node.degrees = literal or expression.value, degrees
  elseif kind == "nil" then
    node = self:node("absent", expression)
  elseif depth < DEEPEST then
    local followed = expression.inner or self.names:follow(expression)
    local name = constructor_name(self.names:path(expression.callee or expression))
    if followed then
      node = self:read(followed, depth + 1)
      node.origin = self:node("computed", followed)
    elseif kind == "table" then
      node = self:read_table(expression, depth + 1)
    elseif name and (kind == "call" or name == "shape.point") then
      node = self:read_constructor(name, expression, depth + 1)
    elseif kind == "call" then
      node = self:read_helped(expression, depth + 1)
    end
  end
  return node or self:node("computed", expression)
end

---@param text string
---@return mote.document.Tree
function Tree.new(text)
  local self = setmetatable({ text = text, spans = {}, node_class = {} }, Tree)
  function self.node_class.__index(node, key)
    if key == "value" then return value_of(node) end
    if key == "text" then return self.text:sub(node.from, node.to) end
  end
  local chunk, message, line = parser.parse(text)
  local last = chunk and chunk.body[#chunk.body]
  local result = last and last.kind == "return" and last.values[1]
  self.problem = not chunk and { line = line, message = message } or nil
  if chunk and result then
    self.names = Names.new(chunk)
    self.root = self:read(result, 0)
  end
  if not result or self.root.name ~= "effect" then
    self.root = self:node("computed", result or { line = line or 1, from = 1, to = 0 })
  elseif not self.root.inner then
    self.root = self:node("computed", self.root.arguments[1] or result)
  end
  return self
end

--- All that is within a computed node is that node.
---@param address mote.document.Address
---@param length? integer how many of its keys to take
---@return mote.document.Node
function Tree:find(address, length)
  local node = self.root
  for index = 1, length or #address do
    if node.kind == "computed" then break end
    local spread = (node.inner or node).spreads and math.type(address[index]) and node.children[node.count]
    node = node.children[address[index]] or spread or ABSENT
  end
  return node
end

--- Rewrites a literal with no parse. Neither text may hold a line break.
---@param node mote.document.Node
---@param text string
---@param literal number|string|boolean what the text means
---@param degrees? boolean
function Tree:respell(node, text, literal, degrees)
  local last, growth = node.to, #text - (node.to - node.from + 1)
  self.text = self.text:sub(1, node.from - 1) .. text .. self.text:sub(last + 1)
  node.value, node.degrees = literal, degrees
  if growth == 0 then return end
  for _, span in ipairs(self.spans) do
    if span.to >= last then
      span.to = span.to + growth
      if span.from > last then span.from = span.from + growth end
      local value_from = rawget(span, "value_from")
      if value_from and value_from > last then span.value_from = value_from + growth end
    end
  end
end

return Tree
