--- What the compiler knows of a Lua value, and the kinds of it that need no module of their own.
local Unit = require("runtime.compiler.unit")
local errors = require("runtime.base.errors")

local values = {}

--- | kind | fields |
--- |---|---|
--- | nil | `holder` and `key`, if it was read from a table |
--- | boolean | `ir_node`; `constant`, if it comes of comparing constants |
--- | number | see mote.code.Number |
--- | vector | see mote.code.Reference |
--- | table | `candidates`, the VM's tables that it may be; `which`, the number of the one that it is |
--- | function | `raw`, the VM's; or `node` and `call_frame`, if it was made in the code; or `name` and `call`, a builtin |
--- | string | `text` |
--- | list | `parts`: a `{ x, y, z }` that is written where a vector is wanted |
--- | object | `name`, `index`, `assign`: p, env and their like |
--- | optional | `present`, whether it is true; `is_nil`; `value`, what it is if it is true |
---@class mote.code.Value
---@field kind string
---@field [string] any

local TRUE, FALSE = Unit.TRUE, Unit.FALSE

values.NIL = { kind = "nil" }
values.TRUE = { kind = "boolean", ir_node = TRUE }

--- The false that stands for "no value", which a variable of any type may hold.
values.FALSE = { kind = "boolean", ir_node = FALSE }

values.NO_STRINGS = "strings cannot be used on the GPU: use numbers or booleans"
values.NO_TABLES = "tables cannot be built on the GPU: use locals or mote.vec3(x, y, z), "
  .. "or build the table outside the function"

---@param ir_node mote.code.IrNode
---@return mote.code.Value
function values.boolean(ir_node)
  return { kind = "boolean", ir_node = ir_node }
end

--- A result that depends on the numbers in the script. It prunes no branch, so that editing them compiles nothing.
---@param truth boolean
---@return mote.code.Value
function values.uniform_boolean(truth)
  return { kind = "boolean", ir_node = { type = "bool", datum = truth }, constant = truth }
end

---@param present mote.code.IrNode
---@param is_nil mote.code.IrNode
---@param value mote.code.Value?
---@return mote.code.Value
function values.optional(present, is_nil, value)
  if present == TRUE then return value or values.TRUE end
  if is_nil == TRUE then return values.NIL end
  if present == FALSE and is_nil == FALSE then return values.FALSE end
  if is_nil == FALSE and value == values.TRUE then return values.boolean(present) end
  return { kind = "optional", present = present, is_nil = is_nil, value = value }
end

--- Any value, in the IR nodes of an optional one.
---@param value mote.code.Value
---@return mote.code.IrNode present
---@return mote.code.IrNode is_nil
---@return mote.code.Value? value
function values.split(value)
  local kind = value.kind
  if kind == "optional" then return value.present, value.is_nil, value.value end
  if kind == "boolean" then return value.ir_node, FALSE, value.ir_node ~= FALSE and values.TRUE or nil end
  if kind == "nil" then return FALSE, TRUE, nil end
  return TRUE, FALSE, value
end

---@param unit mote.code.Unit
---@param ir_node mote.code.IrNode
---@return mote.code.IrNode
function values.invert(unit, ir_node)
  return ir_node == TRUE and FALSE or ir_node == FALSE and TRUE or unit:emit("bool", "!%s", ir_node)
end

---@param unit mote.code.Unit
---@param a mote.code.IrNode
---@param b mote.code.IrNode
---@return mote.code.IrNode
function values.both(unit, a, b)
  if a == TRUE or b == FALSE then return b end
  if b == TRUE or a == FALSE then return a end
  return unit:emit("bool", "%s && %s", a, b)
end

---@param unit mote.code.Unit
---@param a mote.code.IrNode
---@param b mote.code.IrNode
---@return mote.code.IrNode
function values.either(unit, a, b)
  if a == FALSE or b == TRUE then return b end
  if b == FALSE or a == TRUE then return a end
  return unit:emit("bool", "%s || %s", a, b)
end

--- Lua's `not`.
---@param unit mote.code.Unit
---@param value mote.code.Value
---@return mote.code.Value
function values.negate(unit, value)
  if value.kind == "boolean" and value.constant ~= nil then return values.uniform_boolean(not value.constant) end
  return values.boolean(values.invert(unit, (values.split(value))))
end

--- The type, as a message names it.
---@param value mote.code.Value
---@return string
function values.show(value)
  local kind = value.kind
  if kind == "optional" then return values.show(value.value or values.NIL) end
  if kind == "nil" or kind == "object" then return value.name or kind end
  return "a " .. (kind == "vector" and value.class.name or kind == "list" and "table" or kind)
end

local function explain_nil(value)
  if not value.holder then return "give it a value first" end
  local names = {}
  for name in next, value.holder do
    if type(name) == "string" then names[name] = true end
  end
  return ("the table has no field %s%s"):format(errors.show(value.key), errors.suggest(value.key, names))
end

--- Refuses a string. One that spells a colour has advice of its own.
---@param unit mote.code.Unit
---@param text string
---@param otherwise? string the refusal for any other
---@return any never
function values.refuse_string(unit, text, otherwise)
  if not text:find("^#%x+$") then unit:refuse(otherwise or values.NO_STRINGS) end
  return unit:refuse("a string is not a colour on the GPU: write mote.color(%s) in its place", errors.show(text))
end

--- The value itself, where Lua would raise for a nil or a false.
---@param unit mote.code.Unit
---@param value mote.code.Value
---@param use string such as "do arithmetic on"
---@return mote.code.Value
function values.need(unit, value, use)
  local kind = value.kind
  if kind == "string" then values.refuse_string(unit, value.text) end
  if kind ~= "optional" and kind ~= "nil" and value.ir_node ~= FALSE then return value end
  if not value.value then
    unit:refuse_nil("cannot %s %s: %s", use, kind == "boolean" and "false" or "nil", explain_nil(value))
  end
  unit:check(value.present, ("attempt to %s a value that is nil or false"):format(use))
  return value.value
end

---@param unit mote.code.Unit
---@param value mote.code.Value
---@param use string
---@return mote.code.Number
function values.need_number(unit, value, use)
  if value.kind ~= "number" then value = values.need(unit, value, use) end
  if value.kind ~= "number" then unit:refuse("cannot %s %s: a number is needed here", use, values.show(value)) end
  return value --[[@as mote.code.Number]]
end

--- Refuses what a variable cannot hold.
---@param unit mote.code.Unit
---@param value mote.code.Value
---@return mote.code.Value
function values.storable(unit, value)
  if value.kind == "string" then values.refuse_string(unit, value.text) end
  if value.kind == "list" then unit:refuse(values.NO_TABLES) end
  return value
end

---@param unit mote.code.Unit
---@param what string
---@param a mote.code.Value
---@param b mote.code.Value
---@return any never
function values.refuse_change(unit, what, a, b)
  local advice = "keep to one type, with a second variable for the other, or nil for no value"
  return unit:refuse("%s changes type, from %s to %s: %s", what, values.show(a), values.show(b), advice)
end

return values
