--- Makes a mod's globals safe. It removes what reaches outside, and writes in Lua the loops that C would run with no
--- look at the budget. library.c has done the rest.
local privileged = require("runtime.script.mods.sandbox.guest.privileged")

local globals = _G --[[@as table]]
local own_collect = collectgarbage
local concat, sort, to_integer = table.concat, table.sort, math.tointeger
local create, resume, close, status = coroutine.create, coroutine.resume, coroutine.close, coroutine.status
local tables, strings, coroutines = globals.table, globals.string, globals.coroutine

globals.dofile, globals.loadfile, globals.warn, strings.dump = nil, nil, nil, nil

local function check(call, position, is_right, wanted)
  if not is_right then error(("bad argument #%d to '%s' (%s)"):format(position, call, wanted), 3) end
  return is_right
end

local function move(from, first, last, to, into)
  local is_backward = into == from and to > first and to <= last
  for step = is_backward and last - first or 0, is_backward and 0 or last - first, is_backward and -1 or 1 do
    into[to + step] = from[first + step]
  end
  return into
end

function tables.move(from, first, last, to, into)
  check("move", 1, type(from) == "table", "table expected")
  check("move", 5, into == nil or type(into) == "table", "table expected")
  first = check("move", 2, to_integer(first), "integer expected")
  last = check("move", 3, to_integer(last), "integer expected")
  to = check("move", 4, to_integer(to), "integer expected")
  if last < first then return into or from end
  check("move", 3, last - first >= 0, "too many elements to move")
  return move(from, first, last, to, into or from)
end

function tables.insert(list, ...)
  local count, place, value = select("#", ...), ...
  check("insert", 1, type(list) == "table", "table expected")
  local length = #list
  if count == 1 then
    list[length + 1] = place
    return
  end
  if count ~= 2 then error("wrong number of arguments to 'insert'", 2) end
  place = check("insert", 2, to_integer(place), "integer expected")
  check("insert", 2, place >= 1 and place - 1 <= length, "position out of bounds")
  move(list, place, length, place + 1, list)[place] = value
end

function tables.remove(list, place)
  check("remove", 1, type(list) == "table", "table expected")
  local length = #list
  place = place == nil and length or check("remove", 2, to_integer(place), "integer expected")
  check("remove", 2, place == length or place >= 1 and place - 1 <= length, "position out of bounds")
  local removed = list[place]
  move(list, place + 1, length, place, list)[place > length and place or length] = nil
  return removed
end

function tables.concat(list, separator, first, last)
  check("concat", 1, type(list) == "table", "table expected")
  first = first == nil and 1 or check("concat", 3, to_integer(first), "integer expected")
  last = last == nil and #list or check("concat", 4, to_integer(last), "integer expected")
  local pieces = {}
  for index = first, last do
    local piece = list[index]
    if type(piece) ~= "string" and type(piece) ~= "number" then
      error(("invalid value (%s) at index %d in table for 'concat'"):format(type(piece), index), 2)
    end
    pieces[#pieces + 1] = piece .. ""
  end
  return concat(pieces, separator)
end

function tables.sort(list, before)
  check("sort", 1, type(list) == "table", "table expected")
  check("sort", 2, before == nil or type(before) == "function", "function expected")
  sort(list, function(a, b)
    if before then return before(a, b) end
    return a < b
  end)
end

local function unwrap(thread, ok, ...)
  if ok then return ... end
  if status(thread) ~= "dead" then error(..., 2) end
  local is_clean, failure = close(thread)
  error(is_clean and ... or failure, 0)
end

function coroutines.wrap(f)
  local thread = create(f)
  return function(...)
    return unwrap(thread, resume(thread, ...))
  end
end

--- The collector's pace is not the mod's to set.
function globals.collectgarbage(option)
  if option == "count" then return own_collect("count") end
  if option == nil or option == "collect" then own_collect("step") end
  return 0
end

--- It takes only text. A chunk is named by that text, where the compiler finds it, and so can pass for no file.
function globals.load(text, _, _, ...)
  if type(text) == "function" then
    local pieces = {}
    for piece in text do
      if piece == "" then break end
      pieces[#pieces + 1] = piece
    end
    text = tables.concat(pieces)
  end
  check("load", 1, type(text) == "string", "string expected")
  return privileged.compile(text, text, select("#", ...) == 0 and globals or ...)
end

return globals
