--- Renames an emitter, and with it the actions that emit it. A name that code gives is left, for the check to report.
local MOMENTS = require("runtime.effect.schema.actions").MOMENTS

local ACTION_FIELDS = { "while_alive", table.unpack(MOMENTS) }

---@param tree mote.document.Tree
---@return integer how many emitters have that name
local function bearers(tree, name)
  local count = 0
  for index = 1, tree:find({ "emitters" }).count do
    if tree:find({ "emitters", index, "name" }).value == name then count = count + 1 end
  end
  return count
end

---@param tree mote.document.Tree
---@return mote.document.Address[]
local function mentions(tree, name)
  local found = {}
  local function consider(address)
    if tree:find(address).value == name then found[#found + 1] = address end
  end
  for index = 1, tree:find({ "emitters" }).count do
    for _, field in ipairs(ACTION_FIELDS) do
      consider { "emitters", index, field, "emit" }
      for place = 1, tree:find({ "emitters", index, field }).count do
        consider { "emitters", index, field, place, "emit" }
      end
    end
  end
  return found
end

--- Where two emitters share the old name or the new, an action could mean either, so it stays.
---@param edit mote.document.Edit
---@param index integer
---@param name? string
return function(edit, index, name)
  local address = { "emitters", index, "name" }
  local old = edit.tree:find(address).value
  local is_clear = name and type(old) == "string" and bearers(edit.tree, old) == 1 and bearers(edit.tree, name) == 0
  for _, mention in ipairs(is_clear and mentions(edit.tree, old) or {}) do
    edit:set(mention, name)
  end
  edit:set(address, name)
end
