--- Paths that part and end.
local Unit = require("runtime.compiler.unit")

local flow = {}

--- An arm in a loop is a protected call, and Lua allows only 200 of those within each other.
local LEVELS_PER_ARM = 6

---@param unit mote.code.Unit
---@return mote.code.State
function flow.copy_state(unit)
  local copy, count = {}, 0
  for key, entry in next, unit.state do
    copy[key], count = entry, count + 1
  end
  unit:spend(count / 16)
  return copy
end

--- The end of the present path.
---@param unit mote.code.Unit
---@param results? mote.code.Value[]
---@return mote.code.Edge
function flow.edge(unit, results)
  return { block = unit.block, state = unit.state, results = results, place = unit.place }
end

--- Follows one arm of a branch, or the body of a loop or a function.
---@param unit mote.code.Unit
---@param follow fun(unit: mote.code.Unit, call_frame: mote.code.CoordinateFrame, node: any): any
---@param call_frame mote.code.CoordinateFrame
---@param node any
---@return any result what `follow` gives, or nothing if the path is a dead end
function flow.arm(unit, follow, call_frame, node)
  local depth, loop_depth = unit.depth, unit.loop_depth
  local succeeded, result
  unit:descend(LEVELS_PER_ARM)
  if loop_depth == 0 then
    succeeded, result = true, follow(unit, call_frame, node)
  else
    succeeded, result = pcall(follow, unit, call_frame, node)
  end
  if not succeeded and result ~= Unit.DEAD_END then error(result, 0) end
  unit.depth, unit.loop_depth = depth, loop_depth
  return succeeded and result or nil
end

--- Ends the present block with a jump out of the innermost loop.
---@param unit mote.code.Unit
---@param loop mote.code.Loop
function flow.leave(unit, loop)
  local jump = { form = "break;", block = unit.block, place = unit.place }
  unit.block.jump = jump
  table.insert(loop.ir_node.sources, jump)
end

--- Drops the items that a list has gained.
---@param list any[]
---@param length integer
function flow.truncate(list, length)
  for index = #list, length + 1, -1 do
    list[index] = nil
  end
end

return flow
