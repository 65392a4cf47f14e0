--- Writes what per-particle Lua adds to a particle: its attributes, and what p:emit and p:send ask for.
local actions = require("runtime.effect.table.actions")
local emitter_links = require("runtime.effect.emitter_links")
local layout = require("runtime.effect.layout")
local parent_attributes = require("runtime.effect.parent_attributes")
local orientation = require("runtime.effect.table.orientation")
local schema = require("runtime.effect.schema.attributes")
local trigger_state = require("runtime.effect.trigger_state")

local attributes = {}

local TYPES = { float = "float", boolean = "bool", vec2 = "vec2", vec3 = "vec3", vec4 = "vec4", color = "vec4" }
local AXES = { ".x", ".y", ".z", ".w" }

---@param index integer from 0
---@return string
function attributes.member(index)
  return "p.attribute" .. index
end

---@param out mote.Writer
---@param attribute mote.Attribute
local function default_of(out, attribute)
  local value = out:value(attribute.default, "attributes." .. attribute.name)
  if attribute.type == "boolean" then return value .. " != 0.0" end
  if attribute.type == "float" then return ("unending(%s)"):format(value) end
  return attribute.type == "vec2" and value .. ".xy" or value
end

--- An expression for an attribute's first value, which is its default unless an `emit` gave it one.
---@param out mote.Writer
---@param attribute mote.Attribute
---@return string
function attributes.default(out, attribute)
  local column = out.stored.columns[layout.find(out.stored, "attribute", attribute.name, attribute.type, 1) + 1]
  local given = ("given_vector(GIVEN_ATTRIBUTES + %du)"):format(column.index)
  local padding = ({ vec2 = ", 0.0, 0.0", vec3 = ", 0.0" })[attribute.type] or ""
  return ("%s(given_or(%s, vec4(%s%s)))"):format(TYPES[attribute.type], given, default_of(out, attribute), padding)
end

--- An expression for one of `env.parent`'s attributes.
---@param emitter mote.EmitterDefinition the child
---@param name string
---@return string
function attributes.of_parent(emitter, name)
  for index, input in ipairs(parent_attributes.read_by(emitter)) do
    if input.name == name then return ("%s(parent_attribute(%du))"):format(input.type, index - 1) end
  end
  error("no parent's attribute is named " .. name)
end

--- Defines the macros that the kernels expand. Columns count from the first attribute's, so that the code stays the same
--- when an edit adds other columns.
---@param out mote.Writer
---@param emitter mote.EmitterDefinition
---@param stored mote.Layout
function attributes.declare(out, emitter, stored)
  local members, loads, stores, updates = {}, {}, {}, {}
  for index, attribute in ipairs(emitter.attributes) do
    members[index] = ("%s attribute%d;"):format(TYPES[attribute.type], index - 1)
  end
  for _, column in ipairs(stored.columns) do
    if column.kind == "attribute" then
      local member = attributes.member(column.index) .. (schema.SIZES[column.type] > 1 and AXES[column.component] or "")
      local place = ("emitter.first_attribute + %du"):format(#loads)
      local written = emitter.update and emitter.update.writes[column.name]
      local load = column.type == "boolean" and "%s = %s != 0u;" or "%s = uintBitsToFloat(%s);"
      table.insert(loads, load:format(member, ("COLUMN(%s)"):format(place)))
      table.insert(stores, ("SET_COLUMN(%s, floatBitsToUint(float(%s)));"):format(place, member))
      if written and written[column.component] then table.insert(updates, stores[#stores]) end
    end
  end
  if orientation.flags(emitter) == 0 then out:line("#define HAS_NO_POSE") end
  out:line("#define ATTRIBUTES %s", table.concat(members, " "))
  out:line("#define LOAD_ATTRIBUTES %s", table.concat(loads, " "))
  out:line("#define STORE_ATTRIBUTES %s", table.concat(stores, " "))
  out:line("#define STORE_UPDATED_ATTRIBUTES %s", table.concat(updates, " "))
  if not emitter_links.has_triggers(emitter) then return end
  out:line("#define REQUEST_CHANNELS %du", 1 + #emitter.links.children)
  out:line(
    "#define MOST_SENT %du",
    math.max(trigger_state.most_sent(emitter.init), trigger_state.most_sent(emitter.update), 1)
  )
end

--- The end of `run_init` or `run_update`, which leaves what it has asked for in the particle's notes.
---@param out mote.Writer
---@param emitter mote.EmitterDefinition
---@param stored mote.Layout
---@param stage "init"|"update"
function attributes.keep_requests(out, emitter, stored, stage)
  local function keep(name, value)
    local column = stored.columns[layout.find(stored, "note", name, "float", 1) + 1]
    out:line("    SET_COLUMN(emitter.first_note + %du, floatBitsToUint(%s));", column.index, value)
  end
  for _, call in ipairs(emitter[stage].emits) do
    keep(trigger_state.requested(stage, call.name), ("requested[%d]"):format(actions.channel(emitter, call.name)))
  end
  for index = 1, trigger_state.most_sent(emitter[stage]) do
    if index == 1 then keep(trigger_state.sent(stage), "float(sent_count)") end
    local name, value = trigger_state.event(stage, index)
    keep(name, ("sent[%d].x"):format(index - 1))
    keep(value, ("sent[%d].y"):format(index - 1))
  end
end

return attributes
