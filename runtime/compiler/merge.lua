--- Makes one value, or one state, of those that several paths bring to the same point.
local Unit = require("runtime.compiler.unit")
local cells = require("runtime.compiler.types.references")
local numbers = require("runtime.compiler.types.numbers")
local tables = require("runtime.compiler.types.tables")
local values = require("runtime.compiler.types.values")

local merge = {}

--- A local variable in one call, or a field of p.
---@class mote.code.Slot
---@field id integer
---@field name string as a refusal shows it

--- The value in each slot, and the contents of each cell that has been written.
---@alias mote.code.State table<mote.code.Slot|mote.code.Cell, any>

--- A point where paths meet. In the lists that go with it, `false` is for a path that brings nothing.
---@class mote.code.Site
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

local function needs_no_merge(site, list, first, is_alone)
  return is_alone and (list[1] or not site.is_loop) and not (site.reopened and site.reopened[first])
end

local function merge_numbers(site, list)
  local first, is_alone = merge.first(list)
  if needs_no_merge(site, list, first, is_alone) then return first end
  local merged = numbers.one_of(list, site.choose)
  return site.on_number and merged.int and site.on_number(merged, list) or merged
end

---@return mote.code.Contents
local function merge_contents(site, list, size)
  for _, contents in ipairs(list) do
    if contents and contents.stale then return contents end
  end
  local merged = {}
  for axis = 1, size do
    local parts = {}
    for index, contents in ipairs(list) do
      parts[index] = contents and contents[axis]
    end
    merged[axis] = merge_numbers(site, parts)
  end
  return merged
end

local function merge_cells(unit, site, list, class)
  local contents = {}
  for index, cell in ipairs(list) do
    contents[index] = cell and (site.states[index][cell] or cell.initial)
  end
  return cells.twin(unit, list, class, merge_contents(site, contents, class.size))
end

local function merge_tables(unit, site, list, first)
  local candidates, seen, terms = {}, {}, {}
  for index, value in ipairs(list) do
    terms[index] = value and tables.which(unit, value)
    for _, raw in ipairs(value and value.candidates or {}) do
      if not seen[raw] then candidates[#candidates + 1] = raw end
      seen[raw] = true
    end
  end
  unit:spend(#candidates / 4)
  -- Columns are kept by their list of candidates.
  if #candidates == #first.candidates then candidates = first.candidates end
  return { kind = "table", candidates = candidates, which = site.choose("int", terms) }
end

--- For values that are neither nil nor false.
local function merge_present(unit, site, list, what)
  local first, is_alone = merge.first(list)
  if not first or needs_no_merge(site, list, first, is_alone) then return first end
  for _, value in ipairs(list) do
    if value and (values.storable(unit, value).kind ~= first.kind or value.class ~= first.class) then
      values.refuse_change(unit, what, first, value)
    end
  end
  if first.kind == "number" then return merge_numbers(site, list) end
  if first.kind == "vector" then return merge_cells(unit, site, list, first.class) end
  if first.kind == "table" then return merge_tables(unit, site, list, first) end
  if not is_alone then
    unit:refuse("%s is %s that is chosen at run time: use each in its own branch of an `if`", what, values.show(first))
  end
  return first
end

---@param unit mote.code.Unit
---@param site mote.code.Site
---@param list mote.code.Value[] one for each path
---@param what string how a refusal names it
---@return mote.code.Value
function merge.values(unit, site, list, what)
  local present, is_nil, inner = {}, {}, {}
  for index, value in ipairs(list) do
    local payload
    present[index], is_nil[index], payload = values.split(value)
    inner[index] = payload or false
  end
  local value = merge_present(unit, site, inner, what)
  return values.optional(site.choose("bool", present), site.choose("bool", is_nil), value)
end

local function by_id(a, b)
  return a.id < b.id
end

--- The slots and cells on which the paths differ, in an order that is the same in every run.
---@param unit mote.code.Unit
---@param site mote.code.Site
---@param last_slot integer the id beyond which slots are out of scope
---@param last_cell number the same for cells
---@return (mote.code.Slot|mote.code.Cell)[]
function merge.differences(unit, site, last_slot, last_cell)
  local keys, seen, first, count = {}, {}, site.states[1], 0
  local function compare(state, other)
    for key, value in next, state do
      count = count + 1
      if other[key] ~= value and not seen[key] and key.id <= (key.class and last_cell or last_slot) then
        seen[key], keys[#keys + 1] = true, key
      end
    end
  end
  for index = 2, #site.states do
    compare(site.states[index], first)
    compare(first, site.states[index])
  end
  unit:spend(count / 16)
  table.sort(keys, by_id)
  return keys
end

--- What a slot or a cell holds where the paths meet.
---@param unit mote.code.Unit
---@param site mote.code.Site
---@param key mote.code.Slot|mote.code.Cell
---@return any
function merge.entry(unit, site, key)
  local list = {}
  for index, state in ipairs(site.states) do
    list[index] = state[key] or key.initial
  end
  return key.class and merge_contents(site, list, key.class.size) or merge.values(unit, site, list, key.name)
end

--- A path's end.
---@class mote.code.Edge
---@field block mote.code.Block
---@field state mote.code.State
---@field results? mote.code.Value[]
---@field place? mote.code.Place

--- A site whose variables are set at the ends of some paths.
---@param unit mote.code.Unit
---@param edges mote.code.Edge[]
---@return mote.code.Site
function merge.site(unit, edges)
  local states = {}
  for index, edge in ipairs(edges) do
    states[index] = edge.state
  end
  local function choose(type, terms)
    local first, is_alone = merge.first(terms)
    if is_alone then return first end
    local variable = Unit.variable(type)
    for index, term in ipairs(terms) do
      if term then unit:copy(edges[index].block, variable, term) end
    end
    return variable
  end
  return { states = states, choose = choose }
end

local function merge_results(unit, site, edges, what)
  local results, count = {}, 0
  for _, edge in ipairs(edges) do
    count = math.max(count, edge.results and #edge.results or 0)
  end
  for position = 1, count do
    local list = {}
    for index, edge in ipairs(edges) do
      list[index] = edge.results[position] or values.NIL
    end
    results[position] = merge.values(unit, site, list, what)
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
    local site, merged = merge.site(unit, edges), {}
    results = merge_results(unit, site, edges, what)
    for _, key in ipairs(merge.differences(unit, site, last_slot, math.huge)) do
      merged[key] = merge.entry(unit, site, key)
    end
    for key, entry in next, merged do
      state[key] = entry
    end
  end
  unit.state = state
  return results
end

return merge
