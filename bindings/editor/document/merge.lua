--- Joins two changed copies of a text.
local Tree = require("bindings.editor.document.tree")
local difference = require("bindings.editor.document.difference")
local layout = require("bindings.editor.document.layout")

local merge = {}

local function is_insertion(change)
  return change.to < change.from
end

local function in_order(a, b)
  if a.from ~= b.from then return a.from < b.from end
  if a.to ~= b.to then return a.to < b.to end
  return a.side < b.side
end

--- Gathers the changes of both sides into stretches of the base, within which they overlap.
local function stretches(base, mine, theirs)
  local changes, all = {}, {}
  for side, text in pairs { mine = mine, theirs = theirs } do
    for _, change in ipairs(difference.between(base, text)) do
      changes[#changes + 1] = { from = change.from, to = change.to, text = change.text, side = side }
    end
  end
  table.sort(changes, in_order)
  for _, change in ipairs(changes) do
    local last = all[#all]
    local same_gap = last and is_insertion(last) and is_insertion(change) and last.from == change.from
    if not last or change.from > last.to and not same_gap then
      last = { from = change.from, to = change.to, mine = {}, theirs = {} }
      all[#all + 1] = last
    end
    last.to = math.max(last.to, change.to)
    local shift = last.from - 1
    table.insert(last[change.side], { from = change.from - shift, to = change.to - shift, text = change.text })
  end
  return all
end

---@return string text
---@return integer? collision the offset in the base of the first
local function join(base, mine, theirs, winner)
  local splices, collision = {}, nil
  for index, stretch in ipairs(stretches(base, mine, theirs)) do
    local old = base:sub(stretch.from, stretch.to)
    local my_text, their_text = layout.apply(old, stretch.mine), layout.apply(old, stretch.theirs)
    local text = my_text == old and their_text or my_text
    if my_text ~= old and their_text ~= old and my_text ~= their_text then
      local both = old == "" and not winner
      text = both and their_text .. my_text or winner == "theirs" and their_text or my_text
      if not both then collision = collision or stretch.from end
    end
    splices[index] = { from = stretch.from, to = stretch.to, text = text }
  end
  return layout.apply(base, splices), collision
end

--- A node's parts, by key. An item goes by its name, or else by its constructor.
---@return table<string, mote.document.Node> parts
---@return table<integer, string> named the keys of the items that have names, by their places
local function parts_of(node)
  local parts, named, seen = {}, {}, {}
  for place, entry in ipairs((node.inner or node).entries or node.arguments or {}) do
    local child, key = entry.node or entry, entry.key
    if type(key) ~= "string" then
      local name = child.children.name and child.children.name.text or child.name or ""
      seen[name] = (seen[name] or 0) + 1
      key = name .. "#" .. seen[name]
      named[place] = child.children.name and key
    end
    parts[key] = child
  end
  return parts, named
end

--- Notes what one text says at each path, and the line. An item with a new name, in the place of one that has gone, is
--- that one renamed.
---@param original? mote.document.Node the base's at the same path
local function note_fields(node, original, path, side, fields)
  local is_leaf = node.kind == "literal" or node.kind == "computed"
  fields[path] = fields[path] or {}
  fields[path][side] = is_leaf and node.text or node.name or node.kind
  fields[path].line = side == "theirs" and node.line or fields[path].line or node.line
  local parts, named = parts_of(node)
  local old_parts, old_named = parts_of(original or node)
  for place, key in pairs(named) do
    local old_key = old_named[place]
    if old_key and not old_parts[key] and not parts[old_key] then
      parts[old_key], parts[key] = parts[key], nil
    end
  end
  for key, child in pairs(parts) do
    note_fields(child, old_parts[key], path .. "/" .. key, side, fields)
  end
end

--- Texts can join cleanly and mean what neither side did: both add the same field, or one reorders emitters that are
--- much alike while the other edits one.
---@param texts { base: string, mine: string, theirs: string, joined: string }
---@param is_right fun(says: table): boolean given what each text says of one field
---@return integer? line of the first field that is wrong
---@return boolean? unknown whether one of the sides is not Lua
local function wrong_line(texts, is_right)
  local fields, first, original = {}, nil, nil
  for _, side in ipairs { "base", "mine", "theirs", "joined" } do
    local tree = Tree.new(texts[side])
    if tree.problem then return side == "joined" and tree.problem.line or nil, side ~= "joined" end
    original = original or tree.root
    note_fields(tree.root, original, "", side, fields)
  end
  for _, says in pairs(fields) do
    if not is_right(says) then first = math.min(first or says.line, says.line) end
  end
  return first
end

local function keeps_both(says)
  if says.mine == says.base then return says.joined == says.theirs end
  return says.joined == says.mine and (says.theirs == says.base or says.theirs == says.mine)
end

--- Keeps the changes of both.
---@param base string what both started from
---@param mine string
---@param theirs string
---@return string? text nil if they collide
---@return integer? line near the first collision
function merge.both(base, mine, theirs)
  if mine == base or mine == theirs then return theirs end
  if theirs == base then return mine end
  local text, collision = join(base, mine, theirs)
  local line = wrong_line({ base = base, mine = mine, theirs = theirs, joined = text }, keeps_both)
  if collision and not line then line = select(2, base:sub(1, collision - 1):gsub("\n", "")) + 1 end
  return not line and text or nil, line
end

--- Keeps the changes of both where they do not collide, and elsewhere the winner's. If those cannot be told apart, it
--- gives the winner's text.
---@param base string
---@param mine string
---@param theirs string
---@param winner "mine"|"theirs"
---@return string text
---@return true? is_total whether nothing is kept of the loser's
function merge.favouring(base, mine, theirs, winner)
  local texts = { base = base, mine = mine, theirs = theirs, joined = join(base, mine, theirs, winner) }
  local loser = winner == "mine" and "theirs" or "mine"
  local line, unknown = wrong_line(texts, function(says)
    return says.joined == says[winner] or says[winner] == says.base and says.joined == says[loser]
  end)
  if line or unknown then return texts[winner], true end
  return texts.joined
end

return merge
