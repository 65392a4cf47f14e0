--- The numeric `for`, and the cap on its passes.
local Unit = require("runtime.compiler.unit")
local comparisons = require("runtime.compiler.types.comparisons")
local errors = require("runtime.base.errors")
local float_loops = require("runtime.compiler.float_loops")
local flow = require("runtime.compiler.flow")
local loop_state = require("runtime.compiler.loop_state")
local merge = require("runtime.compiler.merge")
local numbers = require("runtime.compiler.types.numbers")
local values = require("runtime.compiler.types.values")
local words = require("runtime.compiler.types.words")

local loops = {}

--- For one call, over all its loops together.
local MOST_PASSES = 4096

local PAST_THE_CAP = "the loops of one call may make %d passes in all, and this one goes past that: "
  .. "lower its bounds, or spread the work over several frames"

local TOO_SLOW = "this may run %d operations for each pixel, and the most for a mod is %d: "
  .. "shorten its loops, or work values out in `look` and keep them in attributes"

--- Each guess at a header is wider than the last, so few are needed unless a value moves down a long chain of locals.
local MOST_GUESSES = 64

--- One attempt at a loop.
---@class mote.code.Loop
---@field ir_node mote.code.IrNode
---@field exits mote.code.Edge[]
---@field toll mote.code.IrNode the statement that counts a pass against the cap
---@field fault mote.code.IrNode for passing the cap
---@field is_static boolean

---@class mote.code.Bounds
---@field first mote.code.Number
---@field limit mote.code.Number
---@field step mote.code.Number
---@field count? integer if it is known now

--- As the VM would make, but no more than one past the cap.
local function count_passes(first, limit, step)
  local count = 0
  for _ = first, limit, step do
    count = count + 1
    if count > MOST_PASSES then break end
  end
  return count
end

---@return mote.code.Bounds
local function bounds_of(unit, first, limit, step)
  local bounds = { first = first, limit = limit, step = step }
  numbers.check_not_zero(unit, step, "'for' step is zero")
  if first.constant and limit.constant and step.constant then
    bounds.count = step.constant == 0 and 0 or count_passes(first.constant, limit.constant, step.constant)
    unit:spend(bounds.count / 64)
  end
  return bounds
end

local function exit_if(unit, loop, condition)
  local block = unit.block
  unit.block = unit:branch(condition)
  loop.exits[#loop.exits + 1] = { block = unit.block, state = flow.copy_state(unit) }
  flow.leave(unit, loop)
  unit.block = block
end

--- Whether a loop over integers is done. As in the VM, its variable never wraps.
local function is_past(unit, bounds, pass, counter)
  local step, limit = bounds.step, bounds.limit
  local above = values.invert(unit, comparisons.at_most(unit, counter, limit).ir_node)
  local below = comparisons.less(unit, counter, limit).ir_node
  if words.reach(counter) >= words.HUGE then
    local has_stepped = unit:emit("bool", "%s > 0", pass.int)
    local fell = comparisons.less(unit, counter, numbers.subtract(unit, counter, step)).ir_node
    above = values.either(unit, above, values.both(unit, has_stepped, fell))
    below = values.either(unit, below, values.both(unit, has_stepped, values.invert(unit, fell)))
  end
  return unit:emit("bool", "%s > 0.0 ? %s : %s", step.float, above, below)
end

--- Emits the loop's top, and gives the value of its variable.
---@return mote.code.Loop, mote.code.Number
local function open(unit, bounds)
  local is_over_floats = not bounds.count and not (bounds.first.int and bounds.step.int)
  local is_done = is_over_floats and float_loops.prepare(unit, bounds, MOST_PASSES)
  local ir_node = unit:emit("int", nil)
  ir_node.body, ir_node.sources = unit:new_block(ir_node), {}
  ir_node.most_passes = bounds.count or MOST_PASSES
  unit.block = ir_node.body
  local loop = { ir_node = ir_node, exits = {}, is_static = bounds.count ~= nil }
  unit.loops[#unit.loops + 1] = loop

  local pass = words.integer(unit, ir_node, nil, 0.0, math.max(bounds.count or MOST_PASSES + 1, 1) - 1.0)
  local counter = numbers.add(unit, bounds.first, numbers.multiply(unit, pass, bounds.step))
  -- An infinite step would make NaN of the first value.
  if not bounds.step.int and math.abs(bounds.step.constant or math.huge) == math.huge then
    counter = numbers.select(unit, values.boolean(unit:emit("bool", "%s == 0", ir_node)), bounds.first, counter)
  end
  if not bounds.count then
    exit_if(unit, loop, is_done and is_done(pass, counter) or is_past(unit, bounds, pass, counter))
  end
  if bounds.count == 0 then exit_if(unit, loop, Unit.TRUE) end
  loop.fault = unit:fault_number(PAST_THE_CAP:format(MOST_PASSES))
  loop.toll = unit:emit(nil, "if (lua_overruns(%s, fault, %s)) break;", unit.budget, loop.fault)
  return loop, counter
end

--- Follows the body once, from a guess at the header. Gives the loop, and the state to widen the guess by if need be.
---@return mote.code.Loop, mote.code.State?
local function attempt(unit, call_frame, node, bounds, guess)
  unit.state = guess.state
  unit.state = flow.copy_state(unit)
  local loop, counter = open(unit, bounds)
  local inner = setmetatable({ loop = loop }, { __index = call_frame })
  local slot = { id = unit:new_id(), name = ("`%s`"):format(node.variable.name) }
  call_frame.slots[node.variable], unit.state[slot] = slot, counter

  unit.loop_depth = unit.loop_depth + 1
  local goes_on = flow.arm(unit, unit.run, inner, node.body)
  unit.loop_depth = unit.loop_depth - 1
  unit:at(call_frame, node.line)
  if not goes_on then return loop end

  -- A loop that is sure to run ends at the bottom, so that what follows sees only what the body has left.
  if bounds.count and bounds.count > 0 then
    exit_if(unit, loop, unit:emit("bool", "%s == %s", loop.ir_node, Unit.literal(bounds.count - 1)))
  end
  return loop, not loop_state.close(unit, guess) and unit.state or nil
end

--- Follows the body until the header holds, and drops all that the earlier attempts emitted.
---@return mote.code.Loop
local function settle(unit, call_frame, node, bounds, last_id)
  local block, states, deferred_error = unit.block, { unit.state }, unit.deferred_error
  local lengths = { [block] = #block, [unit.roots] = #unit.roots, [unit.loops] = #unit.loops }
  lengths[call_frame.returns] = #call_frame.returns
  for _ = 1, MOST_GUESSES do
    unit.passes = 0
    local guess = loop_state.guess(unit, states, last_id, bounds.count or MOST_PASSES)
    local loop, wider = attempt(unit, call_frame, node, bounds, guess)
    unit.block = block
    if not wider then return loop end
    states[#states + 1], unit.deferred_error = wider, deferred_error
    for list, length in next, lengths do
      flow.truncate(list, length)
    end
  end
  return unit:refuse("the types in this loop do not settle: give its variables values of their final types before it")
end

---@param unit mote.code.Unit
---@param call_frame mote.code.CoordinateFrame
---@param node mote.syntax.Statement
---@param first mote.code.Number
---@param limit mote.code.Number
---@param step mote.code.Number
---@return boolean goes_on
function loops.run(unit, call_frame, node, first, limit, step)
  local bounds, last_id, before = bounds_of(unit, first, limit, step), unit.last_id, unit.passes
  local loop = settle(unit, call_frame, node, bounds, last_id)
  if unit.deferred_error and unit.loop_depth == 0 then errors.raise_at(nil, unit.deferred_error) end
  unit.passes = before + (bounds.count and bounds.count * (1 + unit.passes) or unit.passes)
  if unit.passes > MOST_PASSES then unit:refuse(PAST_THE_CAP, MOST_PASSES) end
  if #loop.exits == 0 then return false end
  merge.join(unit, loop.exits, last_id)
  return true
end

--- Starts the count of passes. It must come before any loop.
---@param unit mote.code.Unit
function loops.start_budget(unit)
  unit.budget, unit.most_passes = Unit.variable("int"), Unit.literal(MOST_PASSES)
  unit:copy(unit.block, unit.budget, unit.most_passes)
end

--- Makes every loop count its passes, if any has a bound that is known only at run time.
---@param unit mote.code.Unit
function loops.enforce_budget(unit)
  local are_static = true
  for _, loop in ipairs(unit.loops) do
    are_static = are_static and loop.is_static
  end
  for _, loop in ipairs(are_static and {} or unit.loops) do
    unit.roots[#unit.roots + 1] = loop.toll
  end
end

local function instructions_under(code, cap)
  local total = 0
  for passes, count in pairs(code.instructions_by_passes) do
    total = total + math.min(passes, cap) * count
  end
  return total
end

--- Halves the cap until one call cannot run more instructions than `most`. It refuses code that its constant bounds, or
--- its length, take past that. The code must then be listed again.
---@param unit mote.code.Unit
---@param code mote.code.GlslOutput
---@param most integer
function loops.lower_cap(unit, code, most)
  local cap = MOST_PASSES
  while instructions_under(code, cap) > most do
    if cap // 2 < math.max(unit.passes, 1) then unit:refuse(TOO_SLOW, instructions_under(code, cap), most) end
    cap = cap // 2
  end
  unit.most_passes.form = Unit.literal(cap).form
  for _, loop in ipairs(unit.loops) do
    loop.fault.fault = unit:fault_number(PAST_THE_CAP:format(cap)).fault
    loop.ir_node.most_passes = math.min(loop.ir_node.most_passes, cap)
  end
end

return loops
