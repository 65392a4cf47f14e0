--- The schema's fields of children and events.
local types = require("runtime.effect.schema.types")
local values = require("runtime.effect.schema.values")

local actions = {}

--- MAX_CHILDREN_PER_TRIGGER in shaders/layout/children.glsl.
local MAX_CHILDREN_PER_TRIGGER = 65536
local MAX_ACTIONS = 8

--- The fields that hold actions.
actions.MOMENTS = { "on_birth", "on_collide", "on_death" }

local function number(description)
  return values.per_particle(types.number(description))
end

--- A number, for which `true` is 1 and `false` is none.
local function share(description)
  local as_number = number(description)
  local function check(_, value, reader)
    if value == false then return nil end
    return as_number:check(value == true and 1 or value, reader)
  end
  return setmetatable({ check = check, kind = "boolean or number" }, { __index = as_number })
end

actions.INHERIT = types.record {
  { "velocity", share { help = "The share of the parent's that is added to the child's own." } },
  { "color", types.boolean { default = false, help = "Multiplies the child's `color` by the parent's." } },
  { "size", share { min = 0, help = "Replaces the child's `size` with this share of the parent's." } },
  {
    "normal",
    types.boolean { default = false, help = "In a collision, turns the child's +Y axis to the surface's normal." },
  },
}

local INHERIT = types.nested { record = actions.INHERIT, default = {}, help = "See [Inheriting](#inheriting)." }

local FOLLOW = types.boolean { default = false, help = "The children move with their parent, for as long as it lives." }

actions.ACTION = types.record {
  { "emit", types.string { help = "The name of the emitter that gives the children." } },
  {
    "count",
    number {
      default = 1,
      min = 0,
      max = MAX_CHILDREN_PER_TRIGGER,
      help = "Children. A fraction is the chance of one more.",
    },
  },
  { "inherit", INHERIT },
  { "follow", FOLLOW },
  { "event", types.string { help = "The name of an event to send to Lua." } },
  { "chance", number { min = 0, max = 1, help = "That the action happens at all. The default is always." } },
}

actions.WHILE_ALIVE = types.record {
  { "emit", types.string { required = true, help = "The name of the emitter that gives the children." } },
  { "rate", number { default = 0, min = 0, help = "Children for each second of the parent's life." } },
  { "rate_per_meter", number { default = 0, min = 0, help = "Children for each metre that the parent moves." } },
  { "inherit", INHERIT },
  { "follow", FOLLOW },
}

---@class mote.Action
---@field emit? string
---@field event? string
---@field follow boolean
---@field count? mote.Value
---@field chance? mote.Value
---@field rate? mote.Value
---@field rate_per_meter? mote.Value
---@field inherit { velocity: mote.Value?, size: mote.Value?, color: boolean, normal: boolean }

local ACTION = types.type("table", function(_, written, reader)
  local action = actions.ACTION:check(written, reader)
  if action.emit then return action end
  if not action.event then reader:fail('%s does nothing: give it emit = "emitter" or event = "name"', reader.name) end
  for _, name in ipairs { "count", "inherit", "follow" } do
    if written[name] ~= nil then reader:at(written, name):fail("%s has `%s`, which needs `emit`", reader.name, name) end
  end
  return action
end) { record = actions.ACTION }

local WHILE_ALIVE_ACTION = types.type("table", function(_, written, reader)
  local trail = actions.WHILE_ALIVE:check(written, reader)
  if written.rate == nil and written.rate_per_meter == nil then
    reader:fail("%s does nothing: give it `rate` or `rate_per_meter`", reader.name)
  end
  return trail
end) { record = actions.WHILE_ALIVE }

--- It gives a list.
local function one_or_list(item, help)
  local list = types.list { item = item, most = MAX_ACTIONS, default = {}, help = help }
  local function check(_, value, reader)
    if type(value) == "table" and (rawget(value, 1) ~= nil or next(value) == nil) then
      return list:check(value, reader)
    end
    return { item:check(value, reader) }
  end
  return setmetatable({ check = check, kind = "table, or list" }, { __index = list })
end

---@type [string, mote.Type][]
actions.FIELDS = {
  { "on_birth", one_or_list(ACTION, "[Actions](#actions), where it starts.") },
  { "on_collide", one_or_list(ACTION, "Actions, where it first strikes a collider in a step.") },
  { "on_death", one_or_list(ACTION, "Actions, where its life ends or it is killed.") },
  { "while_alive", one_or_list(WHILE_ALIVE_ACTION, "Children along its path. See [While alive](#while-alive).") },
}

return actions
