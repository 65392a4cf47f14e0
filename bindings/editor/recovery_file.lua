--- The form of unsaved work on disk. Each text is whole, after a line that gives its role and its length, so that a
--- person can also copy it out with a text editor.
local recovery_file = {}

local HEADER = "Unsaved work of `mote edit`, in format 1, from time "
local ROLES, LAST_LINE = { "field", "base", "text" }, "==== end\n"

--- The effect's text, or a painted field's.
---@class mote.UnsavedText
---@field field? string the field's name, as the effect writes it
---@field base? string the file's text that the edits started from. A new field has none
---@field text string

---@param work mote.UnsavedText[]
---@param time integer
---@return string
function recovery_file.write(work, time)
  local parts = { HEADER, time, "\n" }
  for _, each in ipairs(work) do
    for _, role in ipairs(ROLES) do
      if each[role] then parts[#parts + 1] = ("==== %s, %d bytes\n"):format(role, #each[role]) .. each[role] .. "\n" end
    end
  end
  return table.concat(parts) .. LAST_LINE
end

---@param bytes string
---@return mote.UnsavedText[]? work nothing if it is damaged
---@return integer? time
function recovery_file.read(bytes)
  local digits, at = bytes:match("^" .. HEADER .. "(%d+)\n()")
  local time, work, each = digits and math.tointeger(tonumber(digits)), {}, {}
  if not time or time >> 40 > 0 then return nil end
  while bytes:sub(at, at + #LAST_LINE) ~= LAST_LINE do
    local role, length, start = bytes:match("^==== (%l+), (%d+) bytes\n()", at)
    if not role or tonumber(length) > #bytes then return nil end
    at = start + tonumber(length) + 1
    each[role] = bytes:sub(start, at - 2)
    if role == "text" then
      if not (each.field or each.base) then return nil end
      work[#work + 1], each = each, {}
    end
  end
  return work, time
end

return recovery_file
