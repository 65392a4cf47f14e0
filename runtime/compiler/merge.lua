--- Makes one value, or one state, of those that several paths bring to the same point.
local Unit = require("runtime.compiler.unit")
local numbers = require("runtime.compiler.types.numbers")
local references = require("runtime.compiler.types.references")
local tables = require("runtime.compiler.types.tables")
local values = require("runtime.compiler.types.values")

local merge = {}

--- A local variable in one call, or a field of p.
---@class mote.code.Slot
---@field id integer
---@field name string as a refusal shows it

--- The value in each slot, and the contents of each reference that has been written.
---@alias mote.code.State table<mote.code.Slot|mote.code.Reference, any>

--- A point where paths meet. In the lists that go with it, `false` is for a path that brings nothing.
---@class mote.code.JoinPoint
---@field states mote.code.State[] one for each path
---@field choose mote.code.Chooser
---@field is_loop? boolean if so, later paths come from an earlier pass, and no value of theirs can be used as it is
---@field reopened? table<mote.code.Value, true> values that are merged even if every path brings the same
---@field on_number? fun(merged: mote.code.Number, list: (mote.code.Number|false)[]): mote.code.Number

--- The first of a list that is not false, and whether it can stand for them all.
---@generic T
---@param list (T|false)[]
---@return T? first
---@return boolean is_alone
function merge.first(list)
  local first
  for index = 1, #list do
    local item = list[index]
    if item and first and item ~= first then return first, false end
    first = first or item
  end
  return first or nil, true
end

local function needs_no_merge(join_point, list, first, is_alone)
  return is_alone and (list[1] or not join_point.is_loop) and not (join_point.reopened and join_point.reopened[first])
end

local function merge_numbers(join_point, list)
  local first, is_alone = merge.first(list)
  if needs_no_merge(join_point, list, first, is_alone) then return first end
  local merged = numbers.one_of(list, join_point.choose)
  return join_point.on_number and merged.int and join_point.on_number(merged, list) or merged
end

---@return mote.code.Contents
local function merge_contents(join_point, list, size)
  for _, contents in ipairs(list) do
    if contents and contents.invalidated then return contents end
  end
  local merged = {}
  for axis = 1, size do
    local parts = {}
    for index, contents in ipairs(list) do
      parts[index] = contents and contents[axis]
    end
    merged[axis] = merge_numbers(join_point, parts)
  end
  return merged
end

local function merge_references(unit, join_point, list, class)
  local contents = {}
  for index, reference in ipairs(list) do
    contents[index] = reference and (join_point.states[index][reference] or reference.initial)
  end
  return references.alias(unit, list, class, merge_contents(join_point, contents, class.size))
end

local function merge_tables(unit, join_point, list, first)
  local candidates, seen, ir_nodes = {}, {}, {}
  for index, value in ipairs(list) do
    ir_nodes[index] = value and tables.which(unit, value)
    for _, raw in ipairs(value and value.candidates or {}) do
      if not seen[raw] then candidates[#candidates + 1] = raw end
      seen[raw] = true
    end
  end
  unit:spend(#candidates / 4)
  -- Columns are kept by their list of candidates.
  if #candidates == #first.candidates then candidates = first.candidates end
  return { kind = "table", candidates = candidates, which = join_point.choose("int", ir_nodes) }
end

--- For values that are neither nil nor false.
local function merge_present(unit, join_point, list, what)
  local first, is_alone = merge.first(list)
  if not first or needs_no_merge(join_point, list, first, is_alone) then return first end
  for _, value in ipairs(list) do
    if value and (values.storable(unit, value).kind ~= first.kind or value.class ~= first.class) then
      values.refuse_change(unit, what, first, value)
    end
  end
  if first.kind == "number" then return merge_numbers(join_point, list) end
  if first.kind == "vector" then return merge_references(unit, join_point, list, first.class) end
  if first.kind == "table" then return merge_tables(unit, join_point, list, first) end
  if not is_alone then
    unit:refuse("%s is %s that is chosen at run time: use each in its own branch of an `if`", what, values.show(first))
  end
  return first
end

---@param unit mote.code.Unit
---@param join_point mote.code.JoinPoint
---@param list mote.code.Value[] one for each path
---@param what string how a refusal names it
---@return mote.code.Value
function merge.values(unit, join_point, list, what)
  local present, is_nil, inner = {}, {}, {}
  for index, value in ipairs(list) do
    local payload
    present[index], is_nil[index], payload = values.split(value)
    inner[index] = payload or false
  end
  local value = merge_present(unit, join_point, inner, what)
  return values.optional(join_point.choose("bool", present), join_point.choose("bool", is_nil), value)
end

local function by_id(a, b)
  return a.id < b.id
end

--- The slots and references on which the paths differ, in an order that is the same in every run.
---@param unit mote.code.Unit
---@param join_point mote.code.JoinPoint
---@param last_slot integer the id beyond which slots are out of scope
---@param last_reference number the same for references
---@return (mote.code.Slot|mote.code.Reference)[]
function merge.differences(unit, join_point, last_slot, last_reference)
  local keys, seen, first, count = {}, {}, join_point.states[1], 0
  local function compare(state, other)
    for key, value in next, state do
      count = count + 1
      if other[key] ~= value and not seen[key] and key.id <= (key.class and last_reference or last_slot) then
        seen[key], keys[#keys + 1] = true, key
      end
    end
  end
  for index = 2, #join_point.states do
    compare(join_point.states[index], first)
    compare(first, join_point.states[index])
  end
  unit:spend(count / 16)
  table.sort(keys, by_id)
  return keys
end

--- What a slot or a reference holds where the paths meet.
---@param unit mote.code.Unit
---@param join_point mote.code.JoinPoint
---@param key mote.code.Slot|mote.code.Reference
---@return any
function merge.entry(unit, join_point, key)
  local list = {}
  for index, state in ipairs(join_point.states) do
    list[index] = state[key] or key.initial
  end
  return key.class and merge_contents(join_point, list, key.class.size)
    or merge.values(unit, join_point, list, key.name)
end

--- A path's end.
---@class mote.code.Edge
---@field block mote.code.Block
---@field state mote.code.State
---@field results? mote.code.Value[]
---@field place? mote.code.Place

--- A join point: its variables are set at the ends of the paths that meet there, like phi nodes.
---@param unit mote.code.Unit
---@param edges mote.code.Edge[]
---@return mote.code.JoinPoint
function merge.join_point(unit, edges)
  local states = {}
  for index, edge in ipairs(edges) do
    states[index] = edge.state
  end
  local function choose(type, ir_nodes)
    local first, is_alone = merge.first(ir_nodes)
    if is_alone then return first end
    local variable = Unit.variable(type)
    for index, ir_node in ipairs(ir_nodes) do
      if ir_node then unit:copy(edges[index].block, variable, ir_node) end
    end
    return variable
  end
  return { states = states, choose = choose }
end

local function merge_results(unit, join_point, edges, what)
  local results, count = {}, 0
  for _, edge in ipairs(edges) do
    count = math.max(count, edge.results and #edge.results or 0)
  end
  for position = 1, count do
    local list = {}
    for index, edge in ipairs(edges) do
      list[index] = edge.results[position] or values.NIL
    end
    results[position] = merge.values(unit, join_point, list, what)
  end
  return results
end

--- Goes on from where some paths meet.
---@param unit mote.code.Unit
---@param edges mote.code.Edge[] at least one
---@param last_slot integer the id beyond which slots are out of scope
---@param what? string how a refusal names the results
---@return mote.code.Value[] results
function merge.join(unit, edges, last_slot, what)
  local state, results = edges[1].state, edges[1].results or {}
  if #edges > 1 then
    local join_point, merged = merge.join_point(unit, edges), {}
    results = merge_results(unit, join_point, edges, what)
    for _, key in ipairs(merge.differences(unit, join_point, last_slot, math.huge)) do
      merged[key] = merge.entry(unit, join_point, key)
    end
    for key, entry in next, merged do
      state[key] = entry
    end
  end
  unit.state = state
  return results
end

return merge
