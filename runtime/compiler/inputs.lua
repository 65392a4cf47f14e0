--- Values that the host provides. It is asked only for those that the finished code reads.
local numbers = require("runtime.compiler.types.numbers")
local references = require("runtime.compiler.types.references")
local values = require("runtime.compiler.types.values")
local vectors = require("runtime.compiler.types.vectors")
local words = require("runtime.compiler.types.words")

local inputs = {}

---@class mote.code.Input
---@field root string
---@field name? string
---@field type string GLSL's
---@field far? boolean if so, the host gives a base and a rest
---@field resource? mote.Resource if so, the host gives its place

--- The GLSL value itself.
---@param root string
---@param name string?
---@param type string GLSL's
---@return mote.code.IrNode
function inputs.ir_node(root, name, type)
  return { input = { root = root, name = name, type = type } }
end

--- The asset index of a field, as an input.
---@param resource mote.Resource
---@return mote.code.IrNode
function inputs.resource(resource)
  return { input = { root = "resource", type = "uint", resource = resource } }
end

---@param unit mote.code.Unit
---@param root string
---@param name string?
---@param type string as a field's description has it
---@param far? boolean
---@param frozen? string why a vector cannot be written
---@return mote.code.Value
function inputs.new(unit, root, name, type, far, frozen)
  local class = references.CLASSES[type]
  if class then
    local ir_node = inputs.ir_node(root, name, class.glsl)
    ir_node.input.far = far
    return references.new(
      unit,
      class,
      vectors.unpack(ir_node, class.size, far and { form = "%s_base", ir_node } or nil),
      frozen
    )
  end
  if type == "boolean" then return values.boolean(inputs.ir_node(root, name, "bool")) end
  if type == "float" then return numbers.float(inputs.ir_node(root, name, "float")) end
  local bits = inputs.ir_node(root, name, "uint")
  return words.attach(numbers.float { form = "float(%s)", bits }, { form = "int(%s)", bits }, nil, 0.0, words.WORD - 1)
end

return inputs
