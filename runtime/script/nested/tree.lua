--- An instance and those that are nested in it. Each is an ordinary instance of its own effect, and the C runtime knows
--- only that its node is under its owner's. This passes settings down the tree, and answers for the whole of it.
local Names = require("runtime.script.names")
local arguments = require("runtime.script.arguments")
local task = require("runtime.script.hooks.task")
local tint = require("runtime.script.tint")

local tree = {}

--- Twice task.lua's slack, so that an owner's wait never ends just before that of a task within it.
local MARGIN = 2e-7

local NONE = {}

--- What a nested instance has more than another. Times are on its owner's clock.
---@class mote.Link
---@field owner mote.Instance
---@field key? string of its entry, unless `spawn` made it
---@field made_at number
---@field delay number when it starts
---@field waited number how far its wait has got
---@field share? number of this update that it plays, if it starts in it
---@field params table<string, mote.NestedParam>
---@field applied table<string, string> what its entry or its owner last set, packed, by field or by param
---@field paused? boolean these three are its own, before its owner's are taken into account
---@field hidden? boolean
---@field time_scale number

---@class mote.Instance
---@field _link? mote.Link
---@field _nested? mote.Instance[] oldest first
---@field _paused? boolean these two are its own, before its group's are taken into account, if it has no link
---@field _time_scale? number
---@field _priority? number unless it is 0
---@field _total? integer how many are nested in it at any depth

--- A copy, since hooks may end some or add more.
---@param fx mote.Instance
---@return mote.Instance[]
function tree.children(fx)
  return table.move(fx._nested or NONE, 1, #(fx._nested or NONE), 1, {})
end

--- It and all that are nested in it, owners first.
---@param fx mote.Instance
---@return mote.Instance[]
function tree.all(fx)
  local all = { fx }
  for _, each in ipairs(all) do
    table.move(each._nested or NONE, 1, #(each._nested or NONE), #all + 1, all)
  end
  return all
end

--- The newest that has this name.
---@param fx mote.Instance
---@param name string
---@param passes? fun(child: mote.Instance): boolean
---@return mote.Instance?
function tree.find(fx, name, passes)
  for index = #(fx._nested or NONE), 1, -1 do
    local child = fx._nested[index]
    if child._local_name == name and not Names.is_hidden(child) and (not passes or passes(child)) then return child end
  end
end

---@param fx mote.Instance
---@return mote.Instance root
---@return integer depth 0 for one that has no owner
function tree.root(fx)
  local depth = 0
  while fx._link do
    fx, depth = fx._link.owner, depth + 1
  end
  return fx, depth
end

--- Whether another is the same instance, or is nested in it at any depth.
---@param fx mote.Instance
---@param other mote.Instance
---@return boolean
function tree.holds(fx, other)
  return other == fx or other._link ~= nil and tree.holds(fx, other._link.owner)
end

--- The nearest of the instances above it that has not been destroyed.
---@param fx mote.Instance
---@return mote.Instance?
function tree.living_owner(fx)
  local owner = fx._link and fx._link.owner
  return owner and (owner._behaviour.alive and owner or tree.living_owner(owner))
end

--- Whether the parent of a node, which may be its own, is its owner.
---@param fx mote.Instance
---@param handle integer the node's
---@return boolean
function tree.is_under_owner(fx, handle)
  local core, link = fx._core, fx._link
  return link ~= nil and select(2, core:save_node(core:node_address(handle))) == core:node_address(link.owner._handle)
end

--- What has been set on the instance itself.
---@param fx mote.Instance
---@return boolean hidden
---@return boolean paused
---@return number time_scale
function tree.own_settings(fx)
  local link = fx._link
  if link then return link.hidden == true, link.paused == true, link.time_scale end
  return fx._core:instance_flags(fx._handle), fx._paused == true, fx._time_scale or 1
end

--- Works out whether it and those within it are hidden or paused, and their time scales.
---@param fx mote.Instance
function tree.refresh(fx)
  local link, core, behaviour = fx._link, fx._core, fx._behaviour
  if link then
    local above = link.owner._behaviour
    behaviour.paused = link.paused or behaviour.is_dormant or above.paused
    behaviour.time_scale = math.min(link.time_scale * above.time_scale * (link.share or 1), arguments.TIME_SCALE.max)
    core:set_hidden(fx._handle, link.hidden or behaviour.is_dormant or core:instance_flags(link.owner._handle))
  else
    behaviour.paused = fx._paused or fx._group.paused or nil
    behaviour.time_scale = math.min((fx._time_scale or 1) * fx._group.time_scale, arguments.TIME_SCALE.max)
  end
  core:set_paused(fx._handle, behaviour.paused == true)
  core:set_time_scale(fx._handle, behaviour.time_scale)
  for _, child in ipairs(fx._nested or NONE) do
    tree.refresh(child)
  end
end

--- Call when one of the three settings has been changed. The runtime itself keeps `hidden` for one that has no owner.
---@param fx mote.Instance
---@param name "hidden"|"paused"|"time_scale"
---@param value any
function tree.note(fx, name, value)
  if fx._link then
    fx._link[name] = value
  elseif name ~= "hidden" then
    fx["_" .. name] = value
  end
  tree.refresh(fx)
end

--- Works out its priority, and that of those within it. One whose effect has none takes its owner's. A mod's patch
--- does not change it.
---@param fx mote.Instance
function tree.refresh_priority(fx)
  local draft = assert(fx._behaviour.asset.current)
  local own = (draft.script or draft).value.priority
  local priority = own ~= 0 and own or fx._link and fx._link.owner._priority or nil
  if priority == fx._priority then return end
  fx._priority = priority
  fx._core:set_priority(fx._handle, priority or 0)
  for _, child in ipairs(fx._nested or NONE) do
    tree.refresh_priority(child)
  end
end

---@param fx mote.Instance
---@return boolean
function tree.is_stopped(fx)
  return (select(2, fx._core:instance_flags(fx._handle)))
end

--- One that is `once` counts until it has ended, so that its `on_finish` and its tasks come before its owner's end.
---@param fx mote.Instance
---@return boolean
function tree.finished(fx)
  if fx._behaviour.is_dormant then return tree.is_stopped(fx) end
  if not fx._core:finished(fx._handle) then return false end
  for _, child in ipairs(fx._nested or NONE) do
    if child._once and not child._behaviour.is_dormant or not tree.finished(child) then return false end
  end
  return true
end

--- Whether any Lua may yet give it births.
---@param fx mote.Instance
---@return boolean
function tree.is_active(fx)
  for _, each in ipairs(tree.all(fx)) do
    if each._behaviour:is_active() then return true end
  end
  return false
end

--- As `task.last_wake`, with the tasks of those within it.
---@param fx mote.Instance
---@return number?
function tree.last_wake(fx)
  local last = task.last_wake(fx._behaviour)
  for _, child in ipairs(fx._nested or NONE) do
    local link = assert(child._link)
    local wake = not link.paused and link.time_scale > 0 and tree.last_wake(child)
    if wake then
      last = math.max(last or 0, fx._behaviour.clock + (wake + MARGIN - child._behaviour.clock) / link.time_scale)
    end
  end
  return last
end

--- Adds the owners of the instances that have finished in an update, which may now have finished too. Each comes after
--- all that are nested in it.
---@param finished mote.Instance[]
function tree.add_owners(finished)
  local is_nested = false
  for _, fx in ipairs(finished) do
    local owner = fx._link and fx._link.owner
    if owner and not owner._finishing then
      finished[#finished + 1], owner._finishing = owner, true
    end
    is_nested = is_nested or owner ~= nil
  end
  if not is_nested then return end
  local depths = {}
  for _, fx in ipairs(finished) do
    depths[fx] = select(2, tree.root(fx))
  end
  table.sort(finished, function(a, b)
    if depths[a] ~= depths[b] then return depths[a] > depths[b] end
    return a._serial < b._serial
  end)
end

--- Makes the next update look at whether its owner has finished.
---@param fx mote.Instance
function tree.remind_owner(fx)
  local owner = assert(fx._link).owner
  if not owner._finishing then fx._core:forget_finish(owner._handle) end
end

local function count(owner, change)
  while owner do
    owner._total = (owner._total or 0) + change
    owner = owner._link and owner._link.owner
  end
end

---@param fx mote.Instance that has none nested in it yet
---@param link mote.Link
function tree.join(fx, link)
  local owner = link.owner
  fx._link, owner._nested = link, owner._nested or {}
  table.insert(owner._nested, fx)
  count(owner, 1)
  tint.apply(fx)
end

--- It keeps its link, so that its owner still hears the events that it has sent.
---@param fx mote.Instance that has none nested in it any more
function tree.leave(fx)
  local owner = assert(fx._link).owner
  for index = #owner._nested, 1, -1 do
    if owner._nested[index] == fx then
      table.remove(owner._nested, index)
      break
    end
  end
  count(owner, -1)
end

return tree
