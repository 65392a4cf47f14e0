--- What Lua's `table` library lacks.
local collections = {}

--- One level deep, and with no metatable.
---@param original table
---@return table
function collections.copy(original)
  local copy = {}
  for key, value in pairs(original) do
    copy[key] = value
  end
  return copy
end

---@generic K
---@param map table<K, any>
---@param is_before? fun(a: K, b: K): boolean as for `table.sort`
---@return K[]
function collections.sorted_keys(map, is_before)
  local keys = {}
  for key in pairs(map) do
    keys[#keys + 1] = key
  end
  table.sort(keys, is_before)
  return keys
end

return collections
