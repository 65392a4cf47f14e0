-- Makes each edit both to a document and to the tables that the Lua VM gave for its text, and compares them.
local documents = require("spec.support.documents")

local Document = documents.Document
local SEED = tonumber(os.getenv("MOTE_SEED")) or 1
local ROUNDS = 40 * (tonumber(os.getenv("MOTE_FUZZ")) or 1)

local function pick(list)
  return list[math.random(#list)]
end

local NAMES = { "a", "b", "c", "end", "two words" }
local LEAVES = { 0, -3, 0.1, 1e-7, 1e20, 1 / 3, math.huge, -math.huge, true, false, "", "]]\"'\\\n\r\0é", "\255" }

local function random_value(depth)
  local form = math.random(depth > 2 and 1 or 5)
  if form <= 2 then return pick(LEAVES) end
  if form == 3 then return Document.call("range", pick(LEAVES), random_value(depth + 1)) end
  local parts = {}
  for index = 1, math.random(0, 3) do
    parts[index] = random_value(depth + 1)
  end
  if math.random(2) == 1 then parts[pick(NAMES)] = random_value(depth + 1) end
  return form == 4 and parts or Document.call("force.drag", parts)
end

local GAPS =
  { "", " ", " ", "\n", "\n  ", "\n\t", " -- }, note\n", "\n  -- above\n  ", " --[[ , ]] ", "\n--[[\n-- x ]]\n" }
local SPELLINGS = { "1", "-2.50", "0x10", "'x'", "[[\ny]]", "true", "(4)", "mote.range(1,--[[]]2)", "mote.param'p'" }

local function random_text(depth, locals)
  if depth > 0 and math.random(4) <= depth then return pick(SPELLINGS) end
  local parts, free, tidy = {}, { "a", "b", "c" }, math.random(2) == 1 and pick(GAPS)
  for index = 1, math.random(depth == 0 and 3 or 0, 4) do
    local key = free[1] and math.random(2) == 1 and table.remove(free) .. pick { "=", " = " } or ""
    parts[index] = (tidy or pick(GAPS)) .. key .. random_text(depth + 1, locals) .. (tidy and "" or pick(GAPS))
  end
  local last = parts[1] and pick { "", "," } or ""
  local text = "{" .. table.concat(parts, pick { ",", ",", ";" }) .. last .. (tidy or pick(GAPS)) .. "}"
  if depth == 0 or math.random(4) > 1 then return text end
  locals[#locals + 1] = ("local v%d = %s\n"):format(#locals, pick { "", "mote.curve " } .. text)
  return "v" .. #locals - 1
end

local function random_file()
  local locals = {}
  local fields = random_text(0, locals)
  local text = 'local mote = require "mote"\n' .. table.concat(locals) .. "return mote.effect " .. fields
  return (text:gsub("\n", pick { "\n", "\r\n" }))
end

local function copy_of(value)
  if type(value) ~= "table" then return value end
  local copy = {}
  for key, part in pairs(value) do
    copy[key] = copy_of(part)
  end
  return setmetatable(copy, getmetatable(value))
end

-- A table somewhere in the model, and its address.
local function random_table(model)
  local address, found = {}, model
  while true do
    local key = pick { 1, 2, 3, "a", "b", "c" }
    local part = found[key]
    if Document.kind(part) == "call" then part = #part.arguments == 1 and part.arguments[1] end
    if Document.kind(part) ~= "table" and math.random(3) == 1 then return found, address end
    if Document.kind(part) == "table" then
      found, address[#address + 1] = part, key
    end
  end
end

local function random_edit(document, model)
  local list, address = random_table(model)
  local action, value = pick { "set", "set", "set", "insert", "remove", "copy", "move" }, random_value(1)
  local named = (action == "set" or action == "remove") and math.random(2) == 1
  local places = #list + ((action == "set" or action == "insert") and 1 or 0)
  if places == 0 and not named then return end
  local key = named and pick(NAMES) or math.random(places)
  address[#address + 1] = key
  if action == "move" then
    value = math.random(#list)
    table.insert(list, value, table.remove(list, key))
  elseif action == "copy" then
    value = nil
    table.insert(list, key + 1, copy_of(list[key]))
  elseif action == "insert" then
    table.insert(list, key, copy_of(value))
  elseif action == "remove" and not named then
    table.remove(list, key)
  else
    if action == "remove" then value = nil end
    list[key] = copy_of(value)
  end
  local before, done, reason = document.text, document[action](document, address, value)
  local story = ("%s %s\n%s\n%s"):format(action, table.concat(address, "."), before, reason or document.text)
  assert(done, story)
  assert.same(model, documents.run(document.text), story)
  assert.same(model, document:get({}).value.arguments[1], story)
end

describe("random edits of random layouts", function()
  it("mean to the Lua VM what was asked for, and are undone byte for byte", function()
    for round = 1, ROUNDS do
      math.randomseed(SEED, round)
      local text = random_file()
      local document, model = documents.open(text), documents.run(text)
      for _ = 1, 15 do
        random_edit(document, model)
      end
      local edited = document.text
      assert(not edited:find("\r") or not edited:find("[^\r]\n"), edited)
      for _, way in ipairs { { document.undo, text }, { document.redo, edited } } do
        repeat
        until not way[1](document)
        assert.equal(way[2], document.text)
      end
    end
  end)

  it("merge, when each side sets other literals of a stock effect", function()
    local file <close> = assert(io.open("scripts/effects/campfire.lua", "rb"))
    local text, addresses = file:read("a"), {}
    documents.each(documents.open(text), function(address, node)
      addresses[#addresses + 1] = type(node.value) == "number" and address or nil
    end)
    for round = 1, ROUNDS // 4 do
      math.randomseed(SEED, round)
      local mine, both = documents.open(text), documents.open(text)
      local theirs = assert(Document.open(mine.path))
      for _, address in ipairs(addresses) do
        local side, number = ({ mine, theirs })[math.random(6)], math.random(-9, 9) / 2
        assert(not side or side:set(address, number) and both:set(address, number))
      end
      assert(theirs:save())
      assert(mine:save())
      assert.equal(both.text, mine.text)
    end
  end)
end)
