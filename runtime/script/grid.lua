--- `mote.field`: a grid of numbers or vectors, whose outermost cells lie at 0 and 1. It belongs to no world.
local Loader = require("runtime.script.loading.loader")
local arguments = require("runtime.script.arguments")
local collections = require("runtime.base.collections")
local core = require("runtime.script.native.core")
local errors = require("runtime.base.errors")
local field_edits = require("runtime.script.field_edits")
local mounts = require("runtime.script.loading.mounts")
local paths = require("runtime.script.loading.paths")
local protected = require("runtime.script.hooks.protected")
local readers = require("runtime.script.loading.readers")
local resources = require("runtime.effect.schema.resources")
local types = require("runtime.effect.schema.types")
local vector = require("runtime.math.vector")

local grids = {}

--- MOTE_MAX_FIELD_SIDE in runtime/assets/grid.h.
local MAX_SIDE = 16384

local PATH, SIDE = types.path {}, types.integer { min = 1, max = MAX_SIDE }

local RESOLUTION = types.type("resolution", function(_, value, reader)
  local sides = type(value) == "table" and vector.components(value) or {}
  local count = collections.list_length(sides)
  if count ~= 2 and count ~= 3 then reader:refuse("two or three counts of cells, as in { 32, 32, 32 }", value) end
  local checked = { 1, 1, 1 }
  for axis = 1, count do
    checked[axis] = SIDE:check(sides[axis], reader:at(sides, axis))
  end
  return checked
end)

local FILL = types.type("fill", function(_, value, reader)
  if type(value) == "function" then return value end
  if type(value) ~= "number" and type(value) ~= "table" then
    reader:refuse("a function, a number or a vector", value)
  end
  return function()
    return value
  end
end)

local OPTIONS = types.record { { "resolution", RESOLUTION { required = true } }, { "fill", FILL { default = 0 } } }

---@class mote.Grid
---@field bounds? { min: mote.Vector, max: mote.Vector } those that its .fga states
---@field _cells mote.core.Resource
---@field _path? string of its file
---@field _content? string the bytes that it was read from
local Grid = resources.Grid

local function refuse_value(what, holds, value, ...)
  local parts = type(value) == "table" and vector.components(value) or { value, ... }
  local shown = {}
  for index = 1, math.min(#parts, 4) do
    shown[index] = errors.show(parts[index])
  end
  local whole = #shown > 1 and "{ " .. table.concat(shown, ", ") .. " }" or errors.show(value)
  errors.raise("%s %s, but this field holds finite %s", what, whole, holds)
end

local function value_of(x, y, z)
  return y and vector.vec3(x, y, z) or x
end

local function index_along(self, call, axis, given)
  local index, count = type(given) == "number" and math.tointeger(given), self.resolution[axis]
  if index and index >= 0 and index < count then return index end
  local format = "%s: %s must be a whole number from 0 to %d, not %s"
  return errors.raise(format, call, ("ijk"):sub(axis, axis), count - 1, errors.show(given))
end

local function cell_of(self, call, i, j, k)
  local size = self.resolution
  if k == nil and size[3] == 1 then k = 0 end
  i, j, k = index_along(self, call, 1, i), index_along(self, call, 2, j), index_along(self, call, 3, k)
  return i + size[1] * (j + size[2] * k)
end

--- Interpolates. Past 0 and 1 it keeps the values at its edges.
---@param u mote.VectorLike|number
---@param v? number
---@param w? number
---@return number|mote.Vector
function Grid:sample(u, v, w)
  local point = type(u) == "table" and vector.components(u) or { u, v, w }
  local x, y, z = point[1], point[2], point[3]
  if type(x) ~= "number" or type(y or 0) ~= "number" or type(z or 0) ~= "number" then
    errors.raise("sample: needs a vector from 0 to 1, or up to three numbers, not %s", errors.show(u))
  end
  return value_of(self._cells:sample(x, y or 0, z or 0))
end

---@param i integer
---@param j integer
---@param k? integer
---@return number|mote.Vector
function Grid:get(i, j, k)
  return value_of(self._cells:get(cell_of(self, "get", i, j, k)))
end

--- Every world that uses the field sees it at its next update or draw. In 2D, `k` may be left out.
---@param i integer
---@param j integer
---@param k any
---@param value? number|mote.VectorLike
function Grid:set(i, j, k, value, ...)
  if value == nil and self.resolution[3] == 1 then
    k, value = 0, k
  end
  field_edits.before_edit(self)
  if self._cells:set(cell_of(self, "set", i, j, k), value, ...) then return end
  refuse_value("set: the value is", self.holds, value, ...)
end

arguments.define_class(Grid, "mote.field")

--- Gives a field the cells of its file as that now is. Its edits are lost.
---@param grid mote.Grid
---@param content string the file's
---@param original mote.core.Resource what was read from that
---@return mote.Error?
function grids.refill(grid, content, original)
  local cells, reason = original:copy()
  if not cells then return protected.error(grid._path, 0, reason) end
  grid._cells, grid._content, grid.resolution = cells, content, { cells:size() }
  field_edits.forget(grid)
  if grid.holds == "numbers" then return nil end
  grid.bounds = { min = vector.vec3(cells:bounds()), max = vector.vec3(select(4, cells:bounds())) }
end

local function from_file(path)
  local form, file = resources.form_of(path), Loader.depend_on(path)
  local grid = setmetatable({ holds = form == "vectors" and "vectors" or "numbers", _path = file.path }, Grid)
  local original, failure = readers.read(file, form)
  if original then failure = grids.refill(grid, file.content, original) end
  if failure then errors.raise("mote.field: %s", tostring(failure)) end
  return grid
end

--- The first cell says whether the field holds numbers or vectors.
local function from_function(size, fill)
  local a, b, c = fill(0.0, 0.0, 0.0)
  local holds = (type(a) == "table" or b ~= nil) and "vectors" or "numbers"
  local cells, reason = core.grid(size[1], size[2], size[3], holds == "vectors")
  if not cells then return errors.raise("mote.field: %s", reason) end
  local cell, x, y, z = cells:fill(fill, a, b, c)
  if cell then refuse_value(("mote.field: for cell %s, fill gave"):format(cell), holds, x, y, z) end
  return setmetatable({ holds = holds, resolution = size, _cells = cells }, Grid)
end

--- A field from the bytes that its cells' `pack` gave, or nil if they make none.
---@param holds "numbers"|"vectors"
---@param size integer[]
---@param bytes string
---@return mote.Grid?
function grids.unpack(holds, size, bytes)
  if #size ~= 3 or #bytes ~= 4.0 * size[1] * size[2] * size[3] * (holds == "vectors" and 3 or 1) then return nil end
  local cells = core.grid(size[1], size[2], size[3], holds == "vectors")
  return cells and cells:unpack(bytes) and setmetatable({ holds = holds, resolution = size, _cells = cells }, Grid)
    or nil
end

--- A field belongs to no world, so only a script that a world is loading can name that world's mounts.
---@param written string
local function find_file(written)
  local world = Loader.active() and Loader.active().world or { _mounts = { mote = core.stock } }
  local path, reason = mounts.find_file(world, written, paths.find(written))
  return path or errors.raise("mote.field: %s", reason)
end

local function make(source)
  if type(source) == "string" then
    return from_file(find_file(types.argument("mote.field", "the path", PATH, source)))
  end
  local options = types.options("mote.field", OPTIONS, source)
  return from_function(options.resolution, options.fill)
end

--- Reads an .fga or a height map, or calls `fill(x, y, z)` for each cell.
---@param source string|{ resolution: integer[], fill: function|number|mote.VectorLike|nil }
---@return mote.Grid
function grids.new(source)
  local grid = make(source)
  local script = Loader.note_made("fields", grid)
  if script then field_edits.track(grid, script) end
  return grid
end

return grids
