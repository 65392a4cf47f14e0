--- Follows statements. Each tells whether its path goes on.
local Unit = require("runtime.compiler.unit")
local calls = require("runtime.compiler.calls")
local expressions = require("runtime.compiler.expressions")
local flow = require("runtime.compiler.flow")
local loops = require("runtime.compiler.loops")
local members = require("runtime.compiler.types.members")
local merge = require("runtime.compiler.merge")
local numbers = require("runtime.compiler.types.numbers")
local slices = require("runtime.base.slices")
local values = require("runtime.compiler.types.values")

local statements = {}

---@type table<string, fun(unit: mote.code.Unit, call_frame: mote.code.CoordinateFrame, node: mote.syntax.Statement): boolean>
local KINDS = {}

local BOUNDED_LOOP = "write `for _ = 1, n do ... end`, and leave it with `break`"
local NO_GOTO = "`goto` and labels cannot be used on the GPU: use `if`, `break` or `return`"

for kind, reason in pairs {
  ["while"] = "`while` might never end, so it cannot run on the GPU: " .. BOUNDED_LOOP,
  ["repeat"] = "`repeat` might never end, so it cannot run on the GPU: " .. BOUNDED_LOOP,
  ["goto"] = NO_GOTO,
  label = NO_GOTO,
  generic_for = "a generic `for`, as with ipairs or pairs, cannot run on the GPU: write `for i = 1, #list do`",
} do
  KINDS[kind] = function(unit)
    return unit:refuse(reason)
  end
end

--- After a statement that may have returned, keeps the rest of its list from running if it did.
local function skip_if_done(unit, call_frame, block)
  if call_frame.loop then
    local here = unit.block
    unit.block = unit:branch(call_frame.done)
    flow.leave(unit, call_frame.loop)
    unit.block = here
  else
    unit.block = block
    unit.block = unit:branch(values.invert(unit, call_frame.done))
  end
end

---@param unit mote.code.Unit
---@param call_frame mote.code.CoordinateFrame
---@param body mote.syntax.Statement[]
---@return boolean goes_on
function statements.run(unit, call_frame, body)
  local block, returns = unit.block, call_frame.returns
  unit:descend(1)
  local goes_on = true
  for _, node in ipairs(body) do
    local count = #returns
    unit:at(call_frame, node.line)
    unit:spend(1)
    slices.pause()
    goes_on = KINDS[node.kind](unit, call_frame, node)
    -- In a loop a return is a `break`, which needs passing on only from a loop within.
    if #returns > count and (node.kind == "numeric_for" and call_frame.loop or goes_on and not call_frame.loop) then
      skip_if_done(unit, call_frame, block)
    end
    if not goes_on then break end
  end
  unit.depth = unit.depth - 1
  return goes_on
end

KINDS["local"] = function(unit, call_frame, node)
  local list = expressions.list(unit, call_frame, node.values)
  unit:at(call_frame, node.line)
  for index, variable in ipairs(node.variables) do
    if variable.attribute == "close" then unit:refuse("<close> cannot be used on the GPU: write a plain `local`") end
    calls.declare(unit, call_frame, variable, list[index] or values.NIL)
  end
  return true
end

function KINDS.local_function(unit, call_frame, node)
  calls.declare(unit, call_frame, node.variable, expressions.evaluate(unit, call_frame, node.value))
  return true
end

local function type_of(value)
  if value.kind == "optional" then value = value.value or values.NIL end
  return value.kind ~= "nil" and value ~= values.FALSE and (value.class or value.kind) or nil
end

local function assign_variable(unit, call_frame, target, value)
  local slot = target.variable and call_frame.slots[target.variable]
  if not target.variable then
    unit:refuse("cannot write to the global `%s`: declare it with `local`, or use an attribute of p", target.name)
  elseif not slot then
    local advice = "use a local of this function and return it, or keep it in an attribute of p"
    unit:refuse("cannot write to the upvalue `%s`: %s", target.name, advice)
  end
  local old, new = type_of(unit.state[slot]), type_of(values.storable(unit, value))
  if old and new and old ~= new then values.refuse_change(unit, slot.name, unit.state[slot], value) end
  unit.state[slot] = value
end

function KINDS.assign(unit, call_frame, node)
  local objects, keys = {}, {}
  for index, target in ipairs(node.targets) do
    if target.kind == "index" then
      objects[index] = expressions.evaluate(unit, call_frame, target.object)
      keys[index] = expressions.evaluate(unit, call_frame, target.key)
    end
  end
  local list = expressions.list(unit, call_frame, node.values)
  -- The VM assigns from right to left.
  for index = #node.targets, 1, -1 do
    local target, value = node.targets[index], list[index] or values.NIL
    unit:at(call_frame, target.line)
    if objects[index] then
      members.write(unit, objects[index], keys[index], value)
    else
      assign_variable(unit, call_frame, target, value)
    end
  end
  return true
end

function KINDS.call_statement(unit, call_frame, node)
  expressions.call(unit, call_frame, node.call)
  return true
end

KINDS["do"] = function(unit, call_frame, node)
  return statements.run(unit, call_frame, node.body)
end

local NOTHING = {}

KINDS["if"] = function(unit, call_frame, node)
  local block, last_id, edges, most_passes = unit.block, unit.last_id, {}, 0
  local function follow(body)
    local before = unit.passes
    if flow.arm(unit, statements.run, call_frame, body) then edges[#edges + 1] = flow.edge(unit) end
    most_passes, unit.passes = math.max(most_passes, unit.passes), before
  end

  local last = node.otherwise or NOTHING
  for _, clause in ipairs(node.clauses) do
    local condition = flow.arm(unit, expressions.condition, call_frame, clause.condition)
    if not condition or condition.ir_node == Unit.TRUE then
      last = condition and clause.body
      break
    elseif condition.ir_node ~= Unit.FALSE then
      local state, yes, no = flow.copy_state(unit), unit:branch(condition.ir_node)
      unit.block = yes
      follow(clause.body)
      unit.block, unit.state = no, state
    end
  end
  if last then follow(last) end

  unit.block, unit.passes = block, most_passes
  if #edges == 0 then return false end
  unit:at(call_frame, node.line)
  merge.join(unit, edges, last_id)
  return true
end

function KINDS.numeric_for(unit, call_frame, node)
  local bounds = {}
  for index, bound in ipairs { node.first, node.limit, node.step } do
    local value = expressions.evaluate(unit, call_frame, bound)
    unit:at(call_frame, node.line)
    bounds[index] = values.need_number(unit, value, "bound a `for` with")
  end
  return loops.run(unit, call_frame, node, bounds[1], bounds[2], bounds[3] or numbers.constant(1))
end

KINDS["return"] = function(unit, call_frame, node)
  local results = expressions.list(unit, call_frame, node.values)
  unit:at(call_frame, node.line)
  local is_delivered = unit.deliver and not call_frame.caller
  for _, result in ipairs(is_delivered and NOTHING or results) do
    values.storable(unit, result)
  end
  table.insert(call_frame.returns, flow.edge(unit, results))
  if call_frame.loop then flow.leave(unit, call_frame.loop) end
  return false
end

KINDS["break"] = function(unit, call_frame)
  table.insert(call_frame.loop.exits, flow.edge(unit))
  flow.leave(unit, call_frame.loop)
  return false
end

return statements
