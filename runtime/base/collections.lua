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

--- An order for `table.sort`, from the least value of this field to the greatest.
---@param field string
---@return fun(a: table, b: table): boolean
function collections.ascending(field)
  return function(a, b)
    return a[field] < b[field]
  end
end

--- The length of a table that holds a list and nothing else.
---@param value table
---@return integer?
function collections.list_length(value)
  local count, last = 0, 0
  for key in pairs(value) do
    if math.type(key) ~= "integer" or key < 1 then return nil end
    count, last = count + 1, math.max(last, key)
  end
  return count == last and count or nil
end

return collections
