--- One change to a document's text, made of the smallest rewrites that give it. Each method may raise a refusal.
local Refusal = require("bindings.editor.document.errors")
local Tree = require("bindings.editor.document.tree")
local layout = require("bindings.editor.document.layout")
local value = require("bindings.editor.document.value")
local writing = require("bindings.editor.document.writing")

---@class mote.document.Edit
---@field tree mote.document.Tree
---@field spellings table<string, { value: any, text: string }> how each field was first written, by its address
local Edit = {}
Edit.__index = Edit

local LITERALS = { number = true, string = true, boolean = true, degrees = true }

---@param tree mote.document.Tree
---@param spellings table
---@return mote.document.Edit
function Edit.new(tree, spellings)
  return setmetatable({ tree = tree, spellings = spellings }, Edit)
end

local function below(address, key)
  local longer = table.move(address, 1, #address, 1, {})
  longer[#longer + 1] = key
  return longer
end

local function split(address)
  return table.move(address, 1, #address - 1, 1, {}), address[#address]
end

local function refuse_computed(node)
  if node.kind == "computed" then Refusal.raise("this is computed at line %d: change it there", node.line) end
end

--- The last entry with a key is the one that counts.
local function position_of(node, key)
  for position = #node.entries, 1, -1 do
    if node.entries[position].key == key then return position end
  end
end

---@private
function Edit:apply(splices)
  local tree = Tree.new(layout.apply(self.tree.text, splices))
  if tree.problem then Refusal.raise("this would break line %d: %s", tree.problem.line, tree.problem.message) end
  self.tree = tree
end

---@private
---@return mote.document.Node
function Edit:table_at(address)
  local node = self.tree:find(address)
  refuse_computed(node)
  node = node.inner or node
  if node.kind ~= "table" then Refusal.raise("%s is not a table", table.concat(address, ".")) end
  return node
end

--- Adds an entry, which is given as a value, or as a function from indentation to text.
---@private
function Edit:add(node, key, given)
  local position = #node.entries + 1
  if math.type(key) then
    if key < 1 or key > node.count + 1 then Refusal.raise("a list of %d has no place %d", node.count, key) end
    position = position_of(node, key) or (position_of(node, key - 1) or 0) + 1
  end
  if node.spreads and position > #node.entries then
    if math.type(key) then refuse_computed(node.children[node.count]) end
    position = #node.entries
  end
  local style, sibling = writing.style(self.tree, node.from), math.type(key) and node.children[math.max(key - 1, 1)]
  local tall = sibling and sibling.kind == "table" and sibling.text:find("^{[ \t]*[\r\n]") ~= nil
  self:apply(layout.insert(self.tree.text, node, position, style, function(indent)
    if type(given) == "function" then return given(indent) end
    return writing.key(key, style) .. writing.value(given, style, indent, tall)
  end))
end

---@private
function Edit:add_field(address, given)
  local above, key = split(address)
  local parent = self.tree:find(above)
  if math.type(key) and key ~= parent.count + 1 then
    Refusal.raise("a list of %d has no place %d", parent.count, key)
  end
  if parent.kind == "absent" then return self:set(above, { [key] = given }) end
  if parent.kind ~= "call" or parent.inner then return self:add(self:table_at(above), key, given) end
  local call = parent.value
  if not math.type(key) and parent.count > 0 then Refusal.raise("this mote.%s has no named fields", call.name) end
  call.arguments[parent.count + 1] = math.type(key) and given or not math.type(key) and { [key] = given }
  self:set(above, call)
end

---@private
---@param text? string that is known to mean `given`
function Edit:replace(node, given, text)
  local source, style = self.tree.text, writing.style(self.tree, node.from)
  local literal, degrees
  if text then
    literal, degrees = given, type(given) == "number" and text:find("(", 1, true) and true or nil
  elseif LITERALS[value.kind(given)] then
    local quote = node.kind == "literal" and source:match("^['\"]", node.from)
    if quote then style.quote = quote end
    text, literal, degrees = writing.literal(given, style, node.degrees)
  else
    text = writing.value(given, style, layout.indent(source, node.from))
  end
  local padded = node.bare and not text:find("^[{'\"[]") and "(" .. text .. ")" or text
  if source:find("^[%w_.]", node.to + 1) then padded = padded .. " " end
  local in_place = node.kind == "literal" and LITERALS[type(literal)] and not (text .. node.text):find("[\r\n]")
  if in_place and padded == text then return self.tree:respell(node, text, literal, degrees) end
  self:apply { { from = node.from, to = node.to, text = padded } }
end

--- Items are added or removed at the first that differs, so that the others keep their spelling and comments.
---@private
function Edit:set_table(address, given)
  local old, first = self:table_at(address).value, 1
  while first <= math.min(#old, #given) and value.same(old[first], given[first]) do
    first = first + 1
  end
  for _ = #given + 1, #old do
    self:remove(below(address, first))
  end
  for index = first, first + #given - #old - 1 do
    self:add(self:table_at(address), index, given[index])
  end
  for _, name in ipairs(value.names(old)) do
    if given[name] == nil then self:remove(below(address, name)) end
  end
  for index, item in ipairs(given) do
    self:set(below(address, index), item, true)
  end
  for _, name in ipairs(value.names(given)) do
    self:set(below(address, name), given[name], true)
  end
end

local function has_one_table(call)
  return #call.arguments == 1 and value.kind(call.arguments[1]) == "table"
end

--- Whether all of a node's parts are written within it, so that its text can stand for its value.
local function is_whole(node)
  for _, child in pairs(node.arguments or node.children) do
    if child.from < node.from or child.to > node.to or not is_whole(child) then return false end
  end
  return true
end

---@param address mote.document.Address
---@param is_part? boolean whether this is part of setting something larger, which may replace what is computed
function Edit:set(address, given, is_part)
  local node, kind = self.tree:find(address), value.kind(given)
  local old = node.value
  if value.same(old, given) then return end
  if given == nil then return self:remove(address) end
  if node.kind == "absent" and not node.from then return self:add_field(address, given) end
  if node.kind == "computed" then
    local parent = self.tree:find(address, math.max(#address - 1, 0))
    if not is_part or node.from < (parent.inner or parent).from or parent == node then refuse_computed(node) end
  end

  local key = table.concat(address, "\0")
  local first = self.spellings[key]
  if not first and is_whole(node) then self.spellings[key] = { value = old, text = node.text } end
  local same_call = kind == "call" and node.name == given.name
  local is_back = first and value.same(first.value, given) and is_whole(node)
  if kind == "table" and node.kind == "table" then
    self:set_table(address, given)
  elseif same_call and node.inner and has_one_table(given) then
    self:set_table(address, given.arguments[1])
  elseif same_call and not node.inner and not has_one_table(given) and node.count == #given.arguments then
    for index, argument in ipairs(given.arguments) do
      self:set(below(address, index), argument, true)
    end
  elseif not is_back then
    self:replace(node, given)
  end
  node = self.tree:find(address)
  if is_back and node.text ~= first.text then self:replace(node, first.value, first.text) end
end

---@param address mote.document.Address
function Edit:remove(address)
  local above, key = split(address)
  local node, parent = self.tree:find(address), self.tree:find(above)
  if node.kind == "absent" then return end
  if parent.kind == "call" and not parent.inner and key == parent.count then
    local call = parent.value
    call.arguments[key] = nil
    return self:set(above, call)
  end
  parent = self:table_at(above)
  local position = position_of(parent, key)
  if not position or parent.entries[position].node ~= node then refuse_computed(node) end
  if not position then Refusal.raise("the effect itself cannot be removed") end
  self:apply(layout.remove(self.tree.text, parent, position))
  if not math.type(key) then self:remove(address) end
end

---@param address mote.document.Address of the place that the new item takes
function Edit:insert(address, given)
  local above, index = split(address)
  if not math.type(index) then Refusal.raise("only a list has places") end
  if self.tree:find(above).kind == "absent" then return self:set(address, given) end
  self:add(self:table_at(above), index, given)
end

local function reindent(text, old, new)
  if old == new or text:find("%[=*%[") or text:find("\\[\r\n]") then return text end
  return (text:gsub("\n" .. old .. "([^\r\n])", "\n" .. new .. "%1"))
end

--- An entry's value, with each local that only it uses written out. A second use would make that computed.
---@private
function Edit:unshared(entry, indent)
  local text, node, from, to = self.tree.text, entry.node, entry.value_from, entry.to
  local origin = text:sub(from, to):find("^[%w_]+$") and node.kind ~= "computed" and node.origin
  if origin and not self.tree.names.shadows then
    from, to = origin.from, origin.to
  end
  local splices = {}
  for _, part in ipairs(node.from >= from and (node.inner or node).entries or {}) do
    local written = self:unshared(part, layout.indent(text, part.value_from))
    if part.from > from then
      splices[#splices + 1] = { from = part.value_from - from + 1, to = part.to - from + 1, text = written }
    end
  end
  return reindent(layout.apply(text:sub(from, to), splices), layout.indent(text, from), indent)
end

---@private
function Edit:item_at(address)
  local above, index = split(address)
  local list = self:table_at(above)
  local position = math.type(index) and position_of(list, index)
  if not position then Refusal.raise("a list of %d has no item %s", list.count, index) end
  return list, index, list.entries[position]
end

---@param address mote.document.Address
function Edit:copy(address)
  local list, index, entry = self:item_at(address)
  self:add(list, index + 1, function(indent)
    return self:unshared(entry, indent)
  end)
end

---@param address mote.document.Address
---@param target integer
function Edit:move(address, target)
  local list, index = self:item_at(address)
  self:item_at(below(split(address), target))
  local low, high, places = math.min(index, target), math.max(index, target), {}
  if list.spreads and high == list.count then refuse_computed(list.children[high]) end
  for item = low, high do
    places[#places + 1] = position_of(list, item)
  end
  local sources = table.move(places, 1, #places, 1, {})
  table.insert(sources, target - low + 1, table.remove(sources, index - low + 1))
  self:apply(layout.reorder(self.tree.text, list, places, sources))
end

return Edit
