--- Links an effect's emitters as parents and children, once all have been checked.
local actions = require("runtime.effect.schema.actions")
local errors = require("runtime.base.errors")
local parent_attributes = require("runtime.effect.parent_attributes")

local emitter_links = {}

--- MAX_CHANNELS in shaders/layout/children.glsl, less one for events.
local MAX_CHILD_EMITTERS = 8

--- The capacity of an emitter that can feed itself, if it states none.
local CYCLE_CAPACITY = { kind = "constant", size = 1, numbers = { 100000 } }

local FIELDS = { "while_alive", table.unpack(actions.MOMENTS) }

--- What linking adds to an emitter.
---@class mote.ChildState
---@field children string[] the names of the emitters that it feeds, in the order of its channels
---@field sends boolean whether it has events
---@field has_parents boolean
---@field followers table<string, true> the names of the children that may follow its particles
---@field is_followed? boolean whether there are any
---@field follow_depth? integer the longest line of ancestors that its particles follow, if they follow any
---@field reads_of_children table<string, mote.code.Input[]> the attributes that each child emitter reads of its parent
---@field ignores_quality? boolean whether it or a descendant is essential, or sends events
---@field leads_to_events? boolean whether it sends them, or a descendant of its particles does
---@field feeds_itself? boolean even through others
---@field inherits table<string, true> the fields of its look that some parent gives it

--- Whether an emitter has children or events.
---@param emitter mote.EmitterDefinition
---@return boolean
function emitter_links.has_triggers(emitter)
  return emitter.links.sends or emitter.links.children[1] ~= nil
end

--- Whether its newborn wait for the step to move them, since only the step collides and fires.
---@param emitter mote.EmitterDefinition
---@return boolean
function emitter_links.births_first(emitter)
  return emitter.colliders[1] ~= nil or emitter.links.has_parents or emitter_links.has_triggers(emitter)
end

--- The first field with an action in it.
---@param emitter mote.EmitterDefinition
---@return string?
function emitter_links.first_trigger(emitter)
  for _, name in ipairs(FIELDS) do
    if emitter[name][1] then return name end
  end
end

---@param refuse fun(message: string)
local function adopt(parent, name, inherit, named, refuse)
  local child = named[name]
  if not child then
    refuse(("there is no emitter named %s%s"):format(errors.show(name), errors.suggest(name, named)))
  end
  if child.stateless then refuse(("%s is stateless, so it cannot have parents"):format(child.label)) end
  child.links.has_parents = true
  for _, inherited in ipairs { "color", "size" } do
    if inherit[inherited] then child.links.inherits[inherited] = true end
  end
  local children = parent.links.children
  for _, known in ipairs(children) do
    if known == name then return end
  end
  if #children == MAX_CHILD_EMITTERS then
    refuse(("an emitter can feed at most %d others"):format(MAX_CHILD_EMITTERS))
  end
  children[#children + 1] = name
  parent.links.reads_of_children[name] = parent_attributes.read_by(child)
end

--- Makes a child follow, and puts its own followers after it. False if it would then follow itself.
local function deepen(child, depth, parent, named)
  if child == parent then return false end
  if (child.links.follow_depth or 0) >= depth then return true end
  child.links.follow_depth = depth
  for name in pairs(child.links.followers) do
    if not deepen(named[name], depth + 1, parent, named) then return false end
  end
  return true
end

---@param refuse fun(message: string)
local function add_follower(parent, name, moment, named, refuse)
  if moment == "on_death" then refuse("a parent that has died cannot be followed: leave `follow` out") end
  if not deepen(named[name], (parent.links.follow_depth or 0) + 1, parent, named) then
    refuse("with `follow`, an emitter cannot be its own ancestor: give each generation an emitter")
  end
  parent.links.followers[name], parent.links.is_followed = true, true
end

local function link_actions(emitter, written, reader, named)
  for _, moment in ipairs(FIELDS) do
    for index, action in ipairs(emitter[moment]) do
      emitter.links.sends = emitter.links.sends or action.event ~= nil
      local function refuse(message)
        local at, given = reader:at(written, moment), written[moment]
        if given[index] then
          at, given = at:at(given, index), given[index]
        end
        at:at(given, "emit"):fail("%s: %s", moment, message)
      end
      if action.emit then adopt(emitter, action.emit, action.inherit, named, refuse) end
      if action.follow then add_follower(emitter, action.emit, moment, named, refuse) end
    end
  end
end

local function link_code(emitter, named)
  for _, stage in ipairs { "init", "update" } do
    local tree = emitter[stage] or { emits = {}, sends = 0 }
    emitter.links.sends = emitter.links.sends or tree.sends > 0
    for _, call in ipairs(tree.emits) do
      adopt(emitter, call.name, {}, named, function(message)
        errors.raise_at(call.place, ("%s: %s: %s"):format(emitter.label, stage, message))
      end)
    end
  end
end

--- The emitters that one feeds, even through others.
---@return table<mote.EmitterDefinition, true>
local function descendants(from, named, found)
  for _, name in ipairs(from.links.children) do
    if not found[named[name]] then
      found[named[name]] = true
      descendants(named[name], named, found)
    end
  end
  return found
end

local function parents_of(child, emitters)
  local parents = {}
  for _, emitter in ipairs(emitters) do
    if emitter.links.reads_of_children[child.name] then parents[#parents + 1] = emitter end
  end
  return parents
end

--- Gives each emitter its `links`.
---@param emitters mote.EmitterDefinition[]
---@param written table[]
---@param readers mote.TableCursor[]
function emitter_links.link(emitters, written, readers)
  local named = {}
  for _, emitter in ipairs(emitters) do
    emitter.links =
      { children = {}, sends = false, has_parents = false, inherits = {}, followers = {}, reads_of_children = {} }
    if emitter.name then named[emitter.name] = emitter end
  end
  for index, emitter in ipairs(emitters) do
    link_actions(emitter, written[index], readers[index], named)
    link_code(emitter, named)
  end
  for _, emitter in ipairs(emitters) do
    local asks_for_parent = emitter.init and emitter.init.parent_place
    if asks_for_parent and not emitter.links.has_parents then
      local advice = 'name it in another emitter\'s action, as in on_death = { emit = "name" }'
      errors.raise_at(asks_for_parent, ("%s: init: it has no env.parent: %s"):format(emitter.label, advice))
    end
    if asks_for_parent then parent_attributes.check(emitter, parents_of(emitter, emitters)) end
    local fed = descendants(emitter, named, {})
    emitter.links.feeds_itself, emitter.links.leads_to_events = fed[emitter], emitter.links.sends
    emitter.links.ignores_quality = emitter.essential or emitter.links.sends
    for each in pairs(fed) do
      emitter.links.leads_to_events = emitter.links.leads_to_events or each.links.sends
      emitter.links.ignores_quality = emitter.links.ignores_quality or each.essential or each.links.sends
    end
    if not emitter.given.capacity and fed[emitter] then emitter.capacity = CYCLE_CAPACITY end
  end
end

return emitter_links
