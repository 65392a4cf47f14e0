--- The lists in an emitter's table that say where columns get their first values: at a birth, and in a reload.
local constants = require("runtime.effect.table.constants")
local layout = require("runtime.effect.layout")
local records = require("runtime.effect.table.records")
local writer = require("runtime.effect.glsl.writer")

local columns = {}

local C = constants.numbers

--- Lists the columns that hold params from birth. Each has a texel: the column, the param's place in the row, and its
--- component.
---@param out mote.TablePacker
---@return integer address
---@return integer count
function columns.add_born_params(out)
  local first = #out.texels
  for number, column in ipairs(out.stored.columns) do
    if column.kind == "param" then
      out:set_words(out:reserve(1), number - 1, writer.index_in(out.row.params, column.name), column.component - 1)
    end
  end
  return first, #out.texels - first
end

---@param stored mote.Layout
---@param previous mote.Layout
local function is_unchanged(stored, previous)
  for number, column in ipairs(stored.columns) do
    if previous.numbers[column.key] ~= number - 1 then return false end
  end
  return #stored.columns == #previous.columns
end

---@param column mote.Column
---@return integer origin a FROM_ constant
---@return integer operand an old column, a birth value's number, or the address of a record
local function origin_of(out, emitter, column, previous)
  if previous.numbers[column.key] then return C.FROM_OLD_COLUMN, previous.numbers[column.key] end
  if column.kind == "kept" then return C.FROM_PAGE, writer.index_in(layout.BIRTH_VALUES, column.name) end
  if column.kind == "state" and column.name == "rotation" then return C.FROM_FRAME, 0 end
  if column.kind == "trait" then
    return C.FROM_VALUE, out:add_record(records.COLUMN, records.value(emitter[column.name], column.name))
  end
  local source
  if column.kind == "param" then
    source = records.value({ kind = "param", size = column.type == "float" and 1 or 4, name = column.name }, "")
  elseif column.kind == "attribute" then
    source = records.value(emitter.attributes[column.index + 1].default, "attributes." .. column.name)
  end
  return C.FROM_NEWBORN_VALUE, out:add_record(records.COLUMN, source)
end

--- Lists how to fill each column of the living particles, with a texel for each: the column, its origin, that origin's
--- operand, and its component. Params go first, since other values may read them.
---@param out mote.TablePacker
---@param emitter mote.EmitterDefinition
---@param previous? mote.Layout
---@return integer address 0 if the columns can stay as they are
---@return integer count
function columns.add_migration(out, emitter, previous)
  local list = out.stored.columns
  if not previous or #list == 0 or is_unchanged(out.stored, previous) then return 0, 0 end
  local first, count = out:reserve(#list), 0
  for _, takes_params in ipairs { true, false } do
    for number, column in ipairs(list) do
      if (column.kind == "param") == takes_params then
        local origin, operand = origin_of(out, emitter, column, previous)
        out:set_words(first + count, number - 1, origin, operand, column.component - 1)
        count = count + 1
      end
    end
  end
  return first, count
end

return columns
