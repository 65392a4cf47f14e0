--- Follows expressions.
local Unit = require("runtime.compiler.unit")
local calls = require("runtime.compiler.calls")
local constants = require("runtime.compiler.types.constants")
local flow = require("runtime.compiler.flow")
local members = require("runtime.compiler.types.members")
local merge = require("runtime.compiler.merge")
local numbers = require("runtime.compiler.types.numbers")
local operators = require("runtime.compiler.types.operators")
local values = require("runtime.compiler.types.values")

local expressions = {}

---@type table<string, fun(unit: mote.code.Unit, call_frame: mote.code.CoordinateFrame, node: mote.syntax.Expression): mote.code.Value>
local KINDS = {}

---@param unit mote.code.Unit
---@param call_frame mote.code.CoordinateFrame
---@param node mote.syntax.Expression
---@return mote.code.Value
local function evaluate(unit, call_frame, node)
  unit:descend(1)
  local value = KINDS[node.kind](unit, call_frame, node)
  unit.depth = unit.depth - 1
  return value
end
expressions.evaluate = evaluate

local function name_of(node)
  if node.kind == "name" then return node.name end
  if node.kind ~= "index" or node.key.kind ~= "string" then return nil end
  return (node.object.kind == "name" and node.object.name .. "." or "") .. node.key.value:sub(1, 64)
end

--- All the results of a call.
---@param unit mote.code.Unit
---@param call_frame mote.code.CoordinateFrame
---@param node mote.syntax.Expression
---@return mote.code.Value[]
function expressions.call(unit, call_frame, node)
  local callee, object, name
  unit:descend(1)
  if node.kind == "method" then
    object, name = evaluate(unit, call_frame, node.object), node.name
    unit:at(call_frame, node.line)
    callee = members.read(unit, object, { kind = "string", text = name })
  else
    callee, name = evaluate(unit, call_frame, node.callee), name_of(node.callee)
  end
  local arguments = expressions.list(unit, call_frame, node.arguments)
  if object then table.insert(arguments, 1, object) end
  unit:at(call_frame, node.line)
  local results = calls.call(unit, call_frame, callee, arguments, name and "`" .. name .. "`" or "this function")
  unit.depth = unit.depth - 1
  return results
end

--- The values of a list of expressions, of which the last may give any number.
---@param unit mote.code.Unit
---@param call_frame mote.code.CoordinateFrame
---@param nodes mote.syntax.Expression[]
---@return mote.code.Value[]
function expressions.list(unit, call_frame, nodes)
  local list, count = {}, #nodes
  for index = 1, count do
    local node = nodes[index]
    if index == count and (node.kind == "call" or node.kind == "method") then
      local results = expressions.call(unit, call_frame, node)
      return table.move(results, 1, #results, index, list)
    end
    list[index] = evaluate(unit, call_frame, node)
  end
  return list
end

--- `and` and `or`. `follow` gives the value of an operand.
local function logical(unit, call_frame, node, follow)
  local left, is_and = follow(unit, call_frame, node.left), node.operator == "and"
  local truth, is_nil, value = values.split(left)
  if truth == (is_and and Unit.FALSE or Unit.TRUE) then return left.ir_node == Unit.FALSE and values.FALSE or left end
  if truth == (is_and and Unit.TRUE or Unit.FALSE) then return follow(unit, call_frame, node.right) end

  unit:at(call_frame, node.line)
  local block, last_id, yes, no = unit.block, unit.last_id, unit:branch(truth)
  local kept = is_and and values.optional(Unit.FALSE, is_nil) or value or values.TRUE
  local edges = { { block = is_and and no or yes, state = flow.copy_state(unit), results = { kept } } }
  unit.block = is_and and yes or no
  local right = flow.arm(unit, follow, call_frame, node.right)
  unit:at(call_frame, node.line)
  if right then edges[2] = flow.edge(unit, { values.storable(unit, right) }) end
  unit.block = block
  return merge.join(unit, edges, last_id, "the result of `" .. node.operator .. "`")[1]
end

local function is_logical(node)
  return node.operator == "and" or node.operator == "or"
end

--- Only whether an expression is true, so that the operands of `and` and `or` may be of any types.
---@param unit mote.code.Unit
---@param call_frame mote.code.CoordinateFrame
---@param node mote.syntax.Expression
---@return mote.code.Value boolean
function expressions.condition(unit, call_frame, node)
  if node.kind == "parentheses" then return expressions.condition(unit, call_frame, node.inner) end
  unit:descend(1)
  local value = is_logical(node) and logical(unit, call_frame, node, expressions.condition)
    or evaluate(unit, call_frame, node)
  unit.depth = unit.depth - 1
  return value.kind == "boolean" and value or values.boolean((values.split(values.storable(unit, value))))
end

function KINDS.binary(unit, call_frame, node)
  if is_logical(node) then return logical(unit, call_frame, node, evaluate) end
  local left, right = evaluate(unit, call_frame, node.left), evaluate(unit, call_frame, node.right)
  unit:at(call_frame, node.line)
  return operators.BINARY[node.operator](unit, left, right)
end

function KINDS.unary(unit, call_frame, node)
  local operand = (node.operator == "not" and expressions.condition or evaluate)(unit, call_frame, node.operand)
  unit:at(call_frame, node.line)
  return operators.UNARY[node.operator](unit, operand)
end

function KINDS.name(unit, call_frame, node)
  local variable, home = node.variable, call_frame
  while variable and home do
    local slot = home.slots[variable]
    if slot and unit.state[slot] then return unit.state[slot] end
    if slot then
      unit:at(call_frame, node.line)
      unit:refuse("`%s` belongs to a call that has returned: pass it as an argument", node.name)
    end
    home = home.outer
  end
  unit:at(call_frame, node.line)
  local raw = call_frame.free(node)
  if raw == nil and not variable then
    unit:refuse("the global `%s` is not defined: check its spelling, or declare it with `local`", node.name)
  end
  return constants.wrap(unit, raw)
end

function KINDS.index(unit, call_frame, node)
  local object, key = evaluate(unit, call_frame, node.object), evaluate(unit, call_frame, node.key)
  unit:at(call_frame, node.line)
  return members.read(unit, object, key)
end

function KINDS.call(unit, call_frame, node)
  return expressions.call(unit, call_frame, node)[1] or values.NIL
end
KINDS.method = KINDS.call

function KINDS.parentheses(unit, call_frame, node)
  return evaluate(unit, call_frame, node.inner)
end

function KINDS.table(unit, call_frame, node)
  local items = {}
  unit:at(call_frame, node.line)
  for index, field in ipairs(node.fields) do
    if field.key or index > 4 then unit:refuse(values.NO_TABLES) end
    items[index] = field.value
  end
  local parts = expressions.list(unit, call_frame, items)
  unit:at(call_frame, node.line)
  for _, part in ipairs(parts) do
    if (part.value or part).kind ~= "number" then unit:refuse(values.NO_TABLES) end
  end
  if #parts < 2 or #parts > 4 then unit:refuse(values.NO_TABLES) end
  return { kind = "list", parts = parts }
end

function KINDS.vararg(unit, call_frame, node)
  unit:at(call_frame, node.line)
  return unit:refuse(calls.NO_VARARGS)
end

KINDS["function"] = function(_, call_frame, node)
  return { kind = "function", node = node, call_frame = call_frame }
end

KINDS["nil"] = function()
  return values.NIL
end

function KINDS.boolean(_, _, node)
  return values.boolean(node.value and Unit.TRUE or Unit.FALSE)
end

function KINDS.number(_, _, node)
  return numbers.constant(node.value)
end

function KINDS.string(_, _, node)
  return { kind = "string", text = node.value }
end

return expressions
