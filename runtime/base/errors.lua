--- Words errors for the person who wrote the script: where, what, and what to do.
local errors = {}

--- A control character or a great length in a user's text must not garble the message around it.
local LONGEST_QUOTE = 200

---@class mote.Place
---@field file string
---@field line integer
---@field on_disk boolean false for a chunk that was loaded from a string

--- The functions through which another Lua state calls this one. Each gives the user's lines over there.
---@type table<function, fun(most: integer): mote.Place[]>
errors.borders = setmetatable({}, { __mode = "k" })

--- The user's lines on the stack, innermost first.
---@param most integer
---@param thread? thread
---@return mote.Place[]
function errors.callers(most, thread)
  local places = {}
  for level = 0, 200 do
    local frame = debug.getinfo(thread or coroutine.running(), level, "Slf")
    if not frame or #places == most then break end
    local beyond = errors.borders[frame.func] and errors.borders[frame.func](most - #places)
    if beyond and beyond[1] then return table.move(beyond, 1, #beyond, #places + 1, places) end
    if frame.currentline > 0 and not frame.source:find("^=%[mote%] ") then
      local file = frame.source:match("^@(.*)")
      places[#places + 1] = { file = file or frame.short_src, line = frame.currentline, on_disk = file ~= nil }
    end
  end
  return places
end

---@param place mote.Place?
---@param message string
function errors.raise_at(place, message)
  error(place and ("%s:%d: %s"):format(place.file, place.line, message) or message, 0)
end

--- Raises at the line of the user's call.
---@param format string
---@return any never
function errors.raise(format, ...)
  errors.raise_at(errors.callers(1)[1], format:format(...))
end

--- The name of a value's class, such as "mote.range", if it has one.
---@param value any
---@return string?
function errors.class_of(value)
  local class = getmetatable(value)
  local name = type(class) == "table" and rawget(class, "__name")
  return type(name) == "string" and name or nil
end

--- A value as a message shows it.
---@param value any
---@return string
function errors.show(value)
  if type(value) == "string" then
    local shown = value:sub(1, LONGEST_QUOTE):gsub("%c", function(c)
      return "\\" .. c:byte()
    end)
    return '"' .. shown .. (#value > LONGEST_QUOTE and '..."' or '"')
  end
  if value ~= value then return "NaN" end
  if value == nil or type(value) == "number" or type(value) == "boolean" then return tostring(value) end
  return "a " .. (errors.class_of(value) or type(value))
end

--- Edits, with a swap of neighbours as one.
local function distance(a, b)
  local older, old = {}, {}
  for j = 0, #b do
    old[j] = j
  end
  for i = 1, #a do
    local new = { [0] = i }
    for j = 1, #b do
      new[j] = math.min(old[j] + 1, new[j - 1] + 1, old[j - 1] + (a:byte(i) == b:byte(j) and 0 or 1))
      if i > 1 and j > 1 and a:byte(i) == b:byte(j - 1) and a:byte(i - 1) == b:byte(j) then
        new[j] = math.min(new[j], older[j - 2] + 1)
      end
    end
    older, old = old, new
  end
  return old[#b]
end

--- Words to end a message about a name that is not among the keys of `known`.
---@param name any
---@param known table<string, any>
---@return string
function errors.suggest(name, known)
  if type(name) ~= "string" then return "" end
  local wanted, nearest, least = name:sub(1, 64):lower(), nil, math.huge
  for candidate in pairs(known) do
    local far = distance(wanted, candidate:sub(1, 64):lower())
    if candidate:find(wanted, 1, true) or wanted:find(candidate, 1, true) then far = far / 2 end
    if far < least or (far == least and candidate < nearest) then
      nearest, least = candidate, far
    end
  end
  return nearest and (" (did you mean %s?)"):format(errors.show(nearest)) or ""
end

return errors
