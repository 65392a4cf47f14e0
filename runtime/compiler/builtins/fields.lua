--- The methods of a `mote.field`. To the rest of the compiler a field is a constant table, so it can be chosen at run time.
local inputs = require("runtime.compiler.inputs")
local numbers = require("runtime.compiler.types.numbers")
local references = require("runtime.compiler.types.references")
local tables = require("runtime.compiler.types.tables")
local values = require("runtime.compiler.types.values")
local vectors = require("runtime.compiler.types.vectors")

---@type table<string, mote.code.Builtin>
local methods = {}

local MOST_CANDIDATES = 64

---@return mote.Grid[]
local function grids_of(unit, value)
  local grids = value.candidates or { value }
  for _, grid in ipairs(grids) do
    if not unit.context.library.resources.is_grid(grid) then
      unit:refuse("call sample with a colon, as in field:sample(...)")
    end
    if grid.holds ~= grids[1].holds then
      unit:refuse("this field may hold numbers or vectors: give all fields that are chosen among at run time one type")
    end
  end
  if #grids > MOST_CANDIDATES then
    unit:refuse("%d fields can be chosen among at run time, not %d: make them layers of one", MOST_CANDIDATES, #grids)
  end
  return grids
end

local function place_of(unit, value, grids)
  local place
  for _, grid in ipairs(grids) do
    local own = unit.grid_asset_indices[grid] or inputs.resource(unit.context.library.resources.of_grid(grid))
    unit.grid_asset_indices[grid] = own
    place = place and unit:emit("uint", "%s == %s ? %s : %s", value.which, tables.number(unit, grid), own, place) or own
  end
  return place
end

function methods.sample(unit, arguments, name)
  local use = "call " .. name .. " with"
  local grid = values.need(unit, arguments[1] or values.NIL, use)
  local grids, point = grids_of(unit, grid), values.need(unit, arguments[2] or values.NIL, use)
  if point.kind == "number" then
    point = { kind = "list", parts = { point, arguments[3] or values.NIL, arguments[4] or values.NIL } }
  end
  local place, uvw = place_of(unit, grid, grids), vectors.pack(unit, vectors.point(unit, point, use))
  if grids[1].holds == "numbers" then return numbers.float(unit:emit("float", "number_at(%s, %s).w", place, uvw)) end
  local found = unit:emit("vec3", "field_at(%s, %s, false)", place, uvw)
  return references.new(unit, references.CLASSES.vec3, vectors.unpack(found, 3))
end

function methods.get(unit)
  unit:refuse("field:get cannot run on the GPU: use field:sample, in which cell i of n is at i / (n - 1)")
end

function methods.set(unit)
  unit:refuse("field:set cannot run on the GPU, where all particles share the field: call it from a hook or a task")
end

return methods
