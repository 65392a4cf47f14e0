--- The part of a snapshot that says what mods have set on an instance, so that it can still be taken back after a restore.
local Changes = require("runtime.script.mods.undo.changes")
local collections = require("runtime.base.collections")
local settings = require("runtime.script.mods.undo.settings")
local tree = require("runtime.script.nested.tree")
local types = require("runtime.effect.schema.types")

local saved_changes = {}

--- A layer. It has one of `value`, `node` and `placement`, or none where the game had set nothing.
---@class mote.SavedLayer
---@field mod string
---@field setting string
---@field key string
---@field is_destroy? boolean
---@field value? any
---@field node? integer the number of one that was bound
---@field placement? { parent: integer?, transform: string }
---@field is_under_owner? boolean the placement's parent is the instance that it is nested in

--- For a snapshot's schema.
---@param placement mote.Type of a node's parent and transform
---@return mote.Type
function saved_changes.layer_type(placement)
  local record = types.record {
    { "mod", types.string { required = true } },
    { "setting", types.option { options = collections.sorted_keys(settings), required = true } },
    { "key", types.string { required = true } },
    { "is_destroy", types.boolean {} },
    { "value", types.type("any", function(_, value)
      return value
    end) {} },
    { "node", types.integer { min = 1 } },
    { "placement", placement },
    { "is_under_owner", types.boolean {} },
  }
  return types.type("layer", function(_, value, reader)
    local layer = types.nested({ record = record }):check(value, reader)
    local expected = settings[layer.setting].type
    if layer.value == nil then return layer end
    if not expected then return reader:fail("%s has no plain value", layer.setting) end
    layer.value = expected:check(layer.value, reader)
    return layer
  end) {}
end

--- Lowest first, or nil if there are none.
---@param fx mote.Instance
---@param numbers table<table, integer> of the saved objects
---@param save_placement fun(address: lightuserdata): table
---@return mote.SavedLayer[]?
function saved_changes.save(fx, numbers, save_placement)
  if not fx._changes then return nil end
  local saved, stacks = {}, fx._changes.stacks
  for _, name in ipairs(collections.sorted_keys(stacks)) do
    for _, key in ipairs(collections.sorted_keys(stacks[name])) do
      for _, layer in ipairs(stacks[name][key]) do
        local each, before =
          { mod = layer.mod.name, setting = name, key = key, is_destroy = layer.is_destroy }, layer.before
        if settings[name].is_placement then
          each.placement = before and save_placement(fx._core:node_address(before))
          each.is_under_owner = before and tree.is_under_owner(fx, before) or nil
        elseif name == "binding" then
          each.node = numbers[before]
        else
          each.value = before
        end
        saved[#saved + 1] = each
      end
    end
  end
  return saved
end

---@param fx mote.Instance
---@param layer mote.SavedLayer
---@param objects table<integer, table>
local function value_of(fx, layer, objects)
  local core, nodes, placement = fx._core, fx.world._nodes, layer.placement
  local named = objects[placement and placement.parent or layer.node]
  local node = named and nodes[named._handle] == named and named or nil
  if layer.setting == "binding" then return node end
  if not settings[layer.setting].is_placement then return layer.value end
  if not placement and layer.setting ~= "placement" then return nil end
  local handle, parent = core:node(nil, {}), layer.is_under_owner and fx._link and fx._link.owner or node
  -- A parent that is too deep to take a child is left out.
  pcall(core.set_parent, core, handle, parent and parent._handle)
  if placement then core:restore_node(core:node_address(handle), placement.transform) end
  return handle
end

--- What was set by a mod that is now off is taken back at once.
---@param fx mote.Instance
---@param saved mote.SavedLayer[]
---@param objects table<integer, table> by their saved numbers
---@param find_mod fun(name: string): mote.Mod? one that is on
function saved_changes.restore(fx, saved, objects, find_mod)
  local changes = Changes.of(fx)
  ---@type any
  local absent = {}
  for _, layer in ipairs(saved) do
    local mod = find_mod(layer.mod)
    if mod and not mod.ownership:changes_of(fx) then mod = nil end
    local before = value_of(fx, layer, objects)
    changes:push(layer.setting, layer.key, { mod = mod or absent, before = before, is_destroy = layer.is_destroy })
  end
  changes:undo(absent)
end

return saved_changes
