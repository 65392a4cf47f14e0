--- Notes what a table holds, and every table within it that is no handle of mote's, so that a failed hook can be
--- taken back.
local errors = require("runtime.base.errors")

---@param root any
---@return fun() restore in place, since other code may hold those tables
return function(root)
  local copies, waiting = {}, { type(root) == "table" and root or nil }
  while waiting[1] do
    local original = table.remove(waiting)
    if not copies[original] then
      copies[original] = {}
      for key, value in next, original do
        copies[original][key] = value
        local class = errors.class_of(value) or ""
        local is_plain = type(value) == "table" and (not class:find("^mote%.") or class:find("^mote%.vec%d$"))
        if is_plain then waiting[#waiting + 1] = value end
      end
    end
  end

  return function()
    for original, copy in pairs(copies) do
      for key in next, original do
        rawset(original, key, nil)
      end
      for key, value in pairs(copy) do
        rawset(original, key, value)
      end
    end
  end
end
