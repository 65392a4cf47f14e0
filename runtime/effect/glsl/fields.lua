--- How generated code names a particle's fields, and gives them their first values.
local attributes = require("runtime.effect.schema.attributes")
local layout = require("runtime.effect.layout")

local fields = {}

--- GLSL's name for each type.
fields.TYPES = { float = "float", boolean = "bool", vec2 = "vec2", vec3 = "vec3", vec4 = "vec4", color = "vec4" }

local AXES = { ".x", ".y", ".z", ".w" }

---@type table<string, string>
local BIRTH_VALUES = {}
for _, name in ipairs(layout.BIRTH_VALUES) do
  BIRTH_VALUES[name] = ("p.birth_values[BIRTH_VALUE_%s]"):format(name:upper())
end

---@param name string
---@return string
function fields.built_in(name)
  return BIRTH_VALUES[name] or ("p." .. name)
end

---@param index integer from 0
---@return string
function fields.attribute(index)
  return "p.attribute" .. index
end

---@param stored mote.Layout
---@param name string from runtime/effect/trigger_state.lua
---@return string
function fields.note(stored, name)
  return "p.note" .. layout.find(stored, "note", name, "float", 1)
end

---@param whole string an expression of this type
---@param type mote.CodeType
---@param component integer
---@return string
function fields.component(whole, type, component)
  return attributes.SIZES[type] == 1 and whole or whole .. AXES[component]
end

---@param out mote.Writer
---@param attribute mote.Attribute
---@return string
function fields.default(out, attribute)
  local value = out:value(attribute.default, "attributes." .. attribute.name)
  if attribute.type == "boolean" then return value .. " != 0.0" end
  if attribute.type == "float" then return ("unending(%s)"):format(value) end
  return attribute.type == "vec2" and value .. ".xy" or value
end

--- Sets a particle's size, colour or frame from the emitter's field, in the components that have no column.
---@param out mote.Writer
---@param emitter mote.EmitterDefinition
---@param stored mote.Layout
---@param name string
function fields.pick_stored_look(out, emitter, stored, name)
  local type, live = attributes.BUILT_IN[name].type, ""
  for component = 1, attributes.SIZES[type] do
    if not layout.find(stored, "trait", name, type, component) then live = live .. AXES[component]:sub(2) end
  end
  if live == "" then return end
  local swizzle = #live < attributes.SIZES[type] and "." .. live or ""
  out:line("    p.%s%s = %s%s;", name, swizzle, out:value(emitter[name], name), swizzle)
end

return fields
