--- Calls, each of which is written out in place.
local Unit = require("runtime.compiler.unit")
local flow = require("runtime.compiler.flow")
local merge = require("runtime.compiler.merge")
local source = require("runtime.syntax.source")
local values = require("runtime.compiler.types.values")

local calls = {}

local MOST_CALLS_DEEP = 40

--- Matches the names of the chunks that are built into mote, and of those among them that only use it, as benchmarks do.
local OWN_CHUNK, OWN_SCRIPT = "^=%[mote%] ", "^=%[mote%] scripts/"

local RECURSION = "%s calls itself, and recursion cannot run on the GPU: use a `for` loop"
local NOT_PER_PARTICLE = "%s cannot run on the GPU: of mote's functions, only vec2, vec3, vec4, color, hsv, rotation "
  .. "and those of mote.math can. For a random number, use math.random"

--- One call that is being followed.
---@class mote.code.CoordinateFrame
---@field callee mote.code.Value
---@field arguments mote.code.Value[]
---@field node mote.syntax.Function
---@field file string
---@field free fun(name: mote.syntax.Expression): any
---@field outer? mote.code.CoordinateFrame the one in which the function was made, if the code made it
---@field caller? mote.code.CoordinateFrame
---@field slots table<mote.syntax.Variable, mote.code.Slot>
---@field returns mote.code.Edge[]
---@field done mote.code.IrNode whether it has returned
---@field loop? mote.code.Loop the innermost that is open in this call

calls.NO_VARARGS = "varargs (`...`) cannot be used on the GPU: name each parameter"

---@param unit mote.code.Unit
---@param call_frame mote.code.CoordinateFrame
---@param variable mote.syntax.Variable
---@param value mote.code.Value
function calls.declare(unit, call_frame, variable, value)
  local slot = { id = unit:new_id(), name = "`" .. variable.name .. "`" }
  local may_name_texture = value.kind == "string" and unit.context.stage == "pixel"
  call_frame.slots[variable], unit.state[slot] = slot, may_name_texture and value or values.storable(unit, value)
end

local function brings_other_function(call_frame, arguments)
  for index, argument in ipairs(arguments) do
    if argument.kind == "function" and argument ~= call_frame.arguments[index] then return true end
  end
  return false
end

--- A helper may run within itself if it is given another function, as in `twice(function(x) return twice(g, x) end, 1)`.
local function check_depth(unit, caller, callee, arguments, name)
  local depth, is_within_itself = 1, false
  while caller do
    if caller.callee == callee then
      if not brings_other_function(caller, arguments) then unit:refuse(RECURSION, name) end
      is_within_itself = true
    end
    caller, depth = caller.caller, depth + 1
  end
  if depth <= MOST_CALLS_DEEP then return end
  if is_within_itself then unit:refuse(RECURSION, name) end
  unit:refuse("calls may be nested %d deep, and this one is deeper: use fewer layers of helpers", MOST_CALLS_DEEP)
end

--- Why a function cannot be followed, if it is one of mote's own.
---@param raw function
---@param name string
---@return string?
function calls.refusal_of_own(raw, name)
  local chunk = debug.getinfo(raw, "S").source
  return chunk:find(OWN_CHUNK) and not chunk:find(OWN_SCRIPT) and NOT_PER_PARTICLE:format(name) or nil
end

---@return mote.code.CoordinateFrame
local function new_call_frame(unit, caller, callee, arguments, name)
  local home = callee.call_frame
  if not home then
    local refusal = calls.refusal_of_own(callee.raw, name)
    if refusal then unit:refuse("%s", refusal) end
    local found, reason = source.find(callee.raw)
    home = found or unit:refuse("cannot call %s on the GPU: %s", name, reason)
  end
  return {
    callee = callee,
    arguments = arguments,
    node = callee.node or home.node,
    file = home.file,
    free = home.free,
    outer = callee.call_frame,
    caller = caller,
    slots = {},
    returns = {},
    done = Unit.variable("bool"),
  }
end

--- Joins the paths that have returned, and the one that ran off the end.
local function finish(unit, call_frame, goes_on, last_id)
  local edges = call_frame.returns
  for _, edge in ipairs(edges) do
    unit:copy(edge.block, call_frame.done, Unit.TRUE)
  end
  if goes_on then edges[#edges + 1] = flow.edge(unit, {}) end
  if #edges == 0 then error(Unit.DEAD_END) end
  for _, edge in ipairs(not call_frame.caller and unit.deliver and edges or {}) do
    unit.block, unit.state, unit.place = edge.block, edge.state, edge.place
    unit.deliver(unit, edge.results)
    edge.results = {}
  end
  unit.place = edges[#edges].place
  local results = merge.join(unit, edges, last_id, "the function's result")
  for _, slot in next, call_frame.slots do
    unit.state[slot] = nil
  end
  return results
end

---@param unit mote.code.Unit
---@param caller mote.code.CoordinateFrame?
---@param callee mote.code.Value
---@param arguments mote.code.Value[]
---@param name string how a refusal names the callee
---@return mote.code.Value[] results
function calls.call(unit, caller, callee, arguments, name)
  if callee.kind ~= "function" then callee = values.need(unit, callee, "call " .. name .. ", which is") end
  if callee.kind ~= "function" then
    unit:refuse("cannot call %s, which is %s: only functions can be called", name, values.show(callee))
  end
  if callee.call then return { callee.call(unit, arguments, callee.name) } end

  check_depth(unit, caller, callee, arguments, name)
  local call_frame = new_call_frame(unit, caller, callee, arguments, name)
  local block, place, last_id = unit.block, unit.place, unit.last_id
  for index, parameter in ipairs(call_frame.node.parameters) do
    calls.declare(unit, call_frame, parameter, arguments[index] or values.NIL)
  end
  if call_frame.node.is_vararg then
    unit:at(call_frame, call_frame.node.line)
    unit:refuse(calls.NO_VARARGS)
  end
  unit:copy(block, call_frame.done, Unit.FALSE)
  local results = finish(unit, call_frame, flow.arm(unit, unit.run, call_frame, call_frame.node.body), last_id)
  unit.block, unit.place = block, place
  return results
end

return calls
