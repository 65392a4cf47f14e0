--- The attributes that a child's `init` reads from `env.parent`.
local actions = require("runtime.effect.schema.actions")
local attributes = require("runtime.effect.schema.attributes")
local errors = require("runtime.base.errors")

local parent_attributes = {}

--- Every four take one more trigger record, and a particle's tally counts up to 255 records.
local MOST_READ = 16

local GLSL_TYPES = { float = "float", boolean = "bool", vec2 = "vec2", vec3 = "vec3", vec4 = "vec4", color = "vec4" }

local ACTION_FIELDS = { "while_alive", table.unpack(actions.MOMENTS) }

--- Whether an action of an emitter, which may not have been checked yet, names this child.
local function names_child(written, name)
  for _, field in ipairs(ACTION_FIELDS) do
    local given = type(written[field]) == "table" and written[field] or {}
    for _, action in ipairs(given[1] and given or { given }) do
      if type(action) == "table" and action.emit == name then return true end
    end
  end
  return false
end

--- The types of the attributes that an emitter's parents may have. Who calls `p:emit` is not known until all are
--- compiled, so each emitter with code counts too, after those whose actions name it.
---@param written table the child
---@param reader mote.TableCursor at the child, in its effect's list of emitters
---@return table<string, mote.CodeType>
function parent_attributes.types(written, reader)
  local found, emitters = {}, reader.table or {}
  for _, by_action in ipairs { true, false } do
    for index, other in ipairs(emitters) do
      local may_be_parent = by_action and names_child(other, written.name)
        or not by_action and (other.init or other.update)
      if may_be_parent and other.attributes ~= nil then
        local at = reader.parent:at(emitters, index)
        at.label, at.name, at.params = "emitter " .. errors.show(other.name or index), "", reader.params
        for _, attribute in ipairs(attributes.field {}:check(other.attributes, at:at(other, "attributes"))) do
          found[attribute.name] = found[attribute.name] or attribute.type
        end
      end
    end
  end
  return found
end

--- Those that it reads, in the order in which its parents send them.
---@param child mote.EmitterDefinition
---@return mote.code.Input[]
function parent_attributes.read_by(child)
  local read = {}
  for _, variable in ipairs(child.init and child.init.inputs or {}) do
    if variable.input.root == "parent_attribute" then read[#read + 1] = variable.input end
  end
  return read
end

---@param emitter mote.EmitterDefinition
---@param name string
---@return mote.Attribute?
function parent_attributes.find(emitter, name)
  for _, attribute in ipairs(emitter.attributes) do
    if attribute.name == name then return attribute end
  end
end

--- Raises unless some parent has each attribute that a child reads, and all that have it agree on its type.
---@param child mote.EmitterDefinition
---@param parents mote.EmitterDefinition[]
function parent_attributes.check(child, parents)
  local function refuse(format, ...)
    errors.raise_at(child.init.parent_place, child.label .. ": init: " .. format:format(...))
  end
  local read = parent_attributes.read_by(child)
  if #read > MOST_READ then refuse("it reads %d of its parent's attributes, and the most is %d", #read, MOST_READ) end
  for _, input in ipairs(read) do
    local shown, is_found = errors.show(input.name), false
    for _, parent in ipairs(parents) do
      local attribute = parent_attributes.find(parent, input.name)
      if attribute and GLSL_TYPES[attribute.type] ~= input.type then
        refuse("the attribute %s of %s has another type elsewhere in the effect: rename one", shown, parent.label)
      end
      is_found = is_found or attribute ~= nil
    end
    if not is_found then refuse("none of its parents has an attribute %s", shown) end
  end
end

return parent_attributes
