--- The state at the top of a loop, which must hold on every pass.
---
--- A body is followed from a guess at this state. If what it leaves at its end does not fit the guess, that joins the
--- next guess, and the body is followed again.
local Unit = require("runtime.compiler.unit")
local merge = require("runtime.compiler.merge")
local numbers = require("runtime.compiler.types.numbers")
local references = require("runtime.compiler.types.references")
local words = require("runtime.compiler.types.words")

local loop_state = {}

---@class mote.code.LoopState
---@field state mote.code.State
---@field keys (mote.code.Slot|mote.code.Reference)[] those that the body is known to change
---@field last_id integer of the slots and references that are older than the loop
---@field variables table<mote.code.IrNode, true>
---@field steps table<mote.code.Number, { down: number, up: number }> how far a pass may take it out of range

--- A range that is guessed from growth is widened by this much, so that no index is taken to be in a table for it.
local MARGIN = 4096

--- The end of the range of an integer that moves towards it, and how far one pass moves it. `ends` are those seen so
--- far, oldest first, with signs such that more is further.
local function extrapolate(ends, passes)
  local step = math.max((ends[2] or ends[1]) - ends[1], 0)
  local reach = step > 0 and ends[1] + step * passes + MARGIN or ends[1]
  for index = 3, #ends do
    if ends[index] > reach + step then return words.HUGE, 0 end
  end
  return reach, step
end

local function widen(made, passes, merged, list)
  local lows, highs = {}, {}
  for _, number in ipairs(list) do
    if number then
      lows[#lows + 1], highs[#highs + 1] = -number.low, number.high
    end
  end
  local depth, down = extrapolate(lows, passes)
  local high, up = extrapolate(highs, passes)
  if merged.low >= 0 and depth > 0 then
    depth, down = 0.0, 0
  end
  local is_floored = merged.exact and words.magnitude(merged) == words.HUGE
  local is_exact = is_floored or merged.exact and math.max(depth + down, high + up) <= words.EXACT
  -- No pass can raise a slack that is already the most, nor a reach that is left out.
  merged.reach, merged.slack = nil, is_exact and 0 or numbers.MOST_SLACK
  words.bound(merged, -depth, high)
  merged.exact, made.steps[merged] = is_exact, { down = down, up = up }
  return merged
end

--- Makes a guess, and emits the copies that start its variables.
---@param unit mote.code.Unit
---@param states mote.code.State[] the one before the loop, and then the one that each earlier guess led to
---@param last_id integer
---@param passes number the most that the loop can make
---@return mote.code.LoopState
function loop_state.guess(unit, states, last_id, passes)
  local made = { state = {}, last_id = last_id, variables = {}, steps = {} }
  local join_point = { states = states, is_loop = true }
  function join_point.choose(type, ir_nodes)
    local first, is_alone = merge.first(ir_nodes)
    if is_alone and ir_nodes[1] then return first end
    local variable = Unit.variable(type)
    made.variables[variable] = true
    if ir_nodes[1] then unit:copy(unit.block, variable, ir_nodes[1]) end
    return variable
  end
  function join_point.on_number(merged, list)
    return widen(made, passes, merged, list)
  end

  for key, entry in next, states[1] do
    made.state[key] = entry
  end
  made.keys = merge.differences(unit, join_point, last_id, last_id)
  for _, key in ipairs(made.keys) do
    made.state[key] = merge.entry(unit, join_point, key)
  end
  return made
end

local NO_STEP = { down = 0, up = 0 }

local function number_fits(made, guess, merged)
  if (guess.int == nil) ~= (merged.int == nil) or (guess.base == nil) ~= (merged.base == nil) then return false end
  if (guess.pair == nil) ~= (merged.pair == nil) then return false end
  if not guess.int then return true end
  local step = made.steps[guess] or NO_STEP
  if guess.exact and not merged.exact then return false end
  return merged.low >= guess.low - step.down and merged.high <= guess.high + step.up
end

local function contents_fit(made, guess, merged)
  if guess.invalidated or merged.invalidated then return guess.invalidated ~= nil end
  for axis, part in ipairs(guess) do
    if not number_fits(made, part, merged[axis]) then return false end
  end
  return true
end

local function reference_fits(made, guess, merged)
  if guess.id <= made.last_id or not guess.origins or merged.frozen and not guess.frozen then return false end
  local older = 0
  for sign, reference in pairs { [1] = merged, [-1] = guess } do
    for _, origin in ipairs(reference.origins) do
      if origin.id <= made.last_id then older = older + sign end
    end
  end
  return older == 0 and contents_fit(made, guess.initial, merged.initial)
end

--- Whether a guess is no narrower than its merge with what the body leaves.
local function fits(made, guess, merged)
  if guess == merged then return true end
  if not guess or guess.kind ~= merged.kind then return false end
  if guess.kind == "optional" then return fits(made, guess.value, merged.value) end
  if guess.kind == "number" then return number_fits(made, guess, merged) end
  if guess.kind == "vector" then return reference_fits(made, guess, merged) end
  return guess.kind ~= "table" or #guess.candidates == #merged.candidates
end

local function reference_in(entry)
  local value = entry.kind == "optional" and entry.value or entry
  return value.kind == "vector" and value or nil
end

--- Whether every two variables that may share a reference at the end of the body are aliases in the guess.
local function aliases_fit(unit, made, state)
  local guessed, left = {}, {}
  for _, key in ipairs(made.keys) do
    if not key.class and reference_in(state[key]) then
      guessed[#guessed + 1], left[#left + 1] = reference_in(made.state[key]), reference_in(state[key])
    end
  end
  unit:spend(#left * #left)
  for a = 1, #left do
    for b = 1, a - 1 do
      local are_writable = not (guessed[a].frozen and guessed[b].frozen)
      if
        are_writable
        and references.may_be_same(left[a], left[b])
        and not references.may_be_same(guessed[a], guessed[b])
      then
        return false
      end
    end
  end
  return true
end

--- Variables take their next values all at once, as in `a, b = b, a`.
local function emit_copies(unit, made, copies)
  for _, copy in ipairs(copies) do
    local ir_node = copy.ir_node
    local may_read_variable = made.variables[ir_node] or ir_node[1] and not ir_node.block
    if may_read_variable then copy.ir_node = unit:emit(copy.variable.type, "%s", ir_node) end
  end
  for _, copy in ipairs(copies) do
    unit:copy(unit.block, copy.variable, copy.ir_node)
  end
end

--- Leads the present path, which is at the end of the body, back to the top.
---@param unit mote.code.Unit
---@param made mote.code.LoopState
---@return boolean holds false if the guess was too narrow
function loop_state.close(unit, made)
  local holds, copies = true, {}
  local join_point = { states = { made.state, unit.state }, reopened = {} }
  function join_point.choose(_, ir_nodes)
    local variable, ir_node = ir_nodes[1], ir_nodes[2]
    if ir_node and ir_node ~= variable then
      holds = holds and made.variables[variable] == true
      copies[#copies + 1] = { variable = variable, ir_node = ir_node }
    end
    return variable or ir_node
  end

  local is_guessed = {}
  for _, key in ipairs(made.keys) do
    local reference = not key.class and reference_in(made.state[key])
    if reference and reference.origins and reference.id > made.last_id then join_point.reopened[reference] = true end
    is_guessed[key] = true
  end
  for _, key in ipairs(merge.differences(unit, join_point, made.last_id, made.last_id)) do
    if not is_guessed[key] then return false end
  end
  for _, key in ipairs(made.keys) do
    local check = key.class and contents_fit or fits
    if not check(made, made.state[key], merge.entry(unit, join_point, key)) then return false end
  end
  if not holds or not aliases_fit(unit, made, unit.state) then return false end
  emit_copies(unit, made, copies)
  return true
end

return loop_state
