local lfs = require("lfs")
local scratch = require("spec.support.scratch")
local source = require("runtime.syntax.source")

local SEED = tonumber(os.getenv("MOTE_SEED")) or 1

-- The first thing that a function returns, as it is written, and the function's source.
local function result_of(f)
  local found = assert(source.find(f))
  return found.node.body[#found.node.body].values[1], found
end

-- For a function that returns a literal or a free name: checks that its source says what the VM does.
local function check(f)
  local node, found = result_of(f)
  local value = node.value
  if node.kind == "name" then value = found.free(node) end
  assert.equal(tostring((f())), tostring(value))
  return found
end

local function refusal(f)
  local found, reason = source.find(f)
  assert.is_nil(found)
  return reason
end

local function collect()
  for _ = 1, 4 do
    collectgarbage()
  end
  return collectgarbage("count")
end

local function crowd_out_recent_texts()
  for index = 1, 100 do
    local text = "return " .. index
    source.keeper()(load(text, "=filler"), text)
  end
  collect()
end

describe("finding a function's source", function()
  it("works for a function of a spec", function()
    local line, answer = debug.getinfo(1, "l").currentline, 42
    local found = check(function()
      return answer
    end)
    assert.equal(line + 1, found.node.line)
    assert.matches("source_spec%.lua$", found.file)
  end)

  it("says so when memory runs out, and finds the function once there is some", function()
    local f = load("return 'starved'")
    local failing = stub(_G, "load").returns(nil, "not enough memory")
    local ok, message = pcall(source.find, f)
    failing:revert()
    assert.same({ false, "not enough memory" }, { ok, message })
    check(f)
  end)

  it("tells apart functions on one line that differ only in a constant", function()
    local list = {}
    for index, literal in ipairs { "1", "2", "1.0", "0.1", "0.2", "1e300", "'1'", "true", "false", "nil" } do
      list[index] = ("function() return %s end"):format(literal)
    end
    for _, f in ipairs(load("return { " .. table.concat(list, ", ") .. " }")()) do
      check(f)
    end
  end)

  it("tells apart nested functions on one line", function()
    local a, b = load(
      "return function() return function() return 1 end end, " .. "function() return function() return 2 end end"
    )()
    for _, outer in ipairs { a, b } do
      assert.equal(result_of(outer), check(outer()).node)
    end
  end)

  it("tells apart functions that differ only in the names of their upvalues", function()
    local a, b = load(
      "local function f(x) return function() return x end end "
        .. "local function g(y) return function() return y end end return f(1), g(2)"
    )()
    assert.equal(string.dump(a, true), string.dump(b, true))
    check(a)
    check(b)
  end)

  it("tells apart functions that differ only in what their inner ones capture", function()
    local a, b = load(
      "return function(x, y) return function() return x, y end end, "
        .. "function(y, x) return function() return x, y end end"
    )()
    assert.equal("x", source.find(a).node.parameters[1].name)
    assert.equal("y", source.find(b).node.parameters[1].name)
  end)

  it("gives each of two equal functions its own line", function()
    local a, b = load("return function() return 1 end,\nfunction() return 1 end")()
    assert.same({ 1, 2 }, { check(a).node.line, check(b).node.line })
  end)

  it("finds the functions of an installed library on their own lines", function()
    for _, module in ipairs { "pl.tablex", "pl.stringx", "pl.utils", "luassert.util" } do
      for name, f in pairs(require(module)) do
        local info = type(f) == "function" and debug.getinfo(f)
        if info and info.what == "Lua" then
          local node = assert(source.find(f)).node
          local expected = { info.linedefined, info.lastlinedefined, info.nparams }
          assert.same(expected, { node.line, node.last_line, #node.parameters }, name)
        end
      end
    end
  end)

  it("reads a function with many lines, constants and long strings", function()
    local lines = {}
    for index = 1, 300 do
      lines[index] = ("local _ = '%s', %d.5, 1 << 40"):format(("x"):rep(index), index)
    end
    check(load("return function() do " .. table.concat(lines, " end\n\ndo ") .. " end return 7 end")())
  end)

  it("works in a file with a #! line, a byte-order mark or CRLF", function()
    local folder = scratch.folder()
    for index, start in ipairs { "#!/usr/bin/lua\n", "\239\187\191\n", "\239\187\191#!lua\r\n", "-- a\r\n" } do
      local path = folder:write(index .. ".lua", start .. "return function()\r\nreturn 5 end")
      local found = check(dofile(path))
      assert.same({ path, 2, 3 }, { found.file, found.node.line, found.node.last_line })
    end
  end)

  it("works through a relative path, and remembers the text when the directory changes", function()
    local folder, home = scratch.folder(), lfs.currentdir()
    folder:write("lib/near.lua", "return function() return 1 end, function() return 2 end")
    finally(function()
      lfs.chdir(home)
    end)
    lfs.chdir(folder.root)
    local a, b = dofile("lib/near.lua")
    assert.equal("lib/near.lua", check(a).file)
    lfs.chdir(home)
    check(b)
  end)

  it("asks for mote's own files", function()
    local text = "return function() return 3 end"
    check(load(text, "=[mote] " .. scratch.folder():write("case.lua", text))())
  end)
end)

describe("a file that changes", function()
  local function version(number)
    return ("return function() return %d end, function() return %d.5 end"):format(number, number)
  end

  it("still gives the functions of each version that was read", function()
    local folder, later = scratch.folder(), {}
    for number = 1, 3 do
      local first, second = dofile(folder:write("a.lua", version(number)))
      check(first)
      later[number] = second
    end
    os.remove(folder:path("a.lua"))
    collect()
    for _, f in ipairs(later) do
      check(f)
    end
  end)

  it("gives a function that has only moved", function()
    local folder = scratch.folder()
    local f = dofile(folder:write("a.lua", "local a = 1 return function() return a end"))
    folder:write("a.lua", "local b = 2\nlocal a = 3 return function() return a end")
    assert.equal(2, check(f).node.line)
  end)

  it("never gives other code", function()
    local folder, original = scratch.folder(), "local x = 2 local c <const> = 3 return function() return c, x end"
    for _, edit in ipairs { { "3", "4" }, { "3", "3.0" }, { "x", "y" }, { " end", "" }, { ".+", "" } } do
      local f = dofile(folder:write("a.lua", original))
      folder:write("a.lua", (original:gsub(edit[1], edit[2])))
      assert.matches("a.lua no longer holds this function: load the file again", refusal(f), 1, true)
    end
  end)

  it("keeps a text for as long as its keeper, and no longer", function()
    local keepers, text = { source.keeper() }, version(7)
    local chunk = load(text, "=owned")
    keepers[1](chunk, text)
    crowd_out_recent_texts()
    check((chunk()))
    keepers[1] = nil
    crowd_out_recent_texts()
    assert.matches("keeps no text", refusal((chunk())))
  end)

  it("keeps only so many texts for one keeper", function()
    local keep, functions = source.keeper(), {}
    for number = 1, 10000 do
      local chunk = load(version(number), "=many")
      keep(chunk, version(number))
      functions[number] = chunk()
    end
    collect()
    check(functions[6000])
    assert.matches("keeps no text", refusal(functions[1]))
  end)

  it("leaks nothing over 1,000 versions", function()
    local function reload(from, to)
      for number = from, to do
        local text = version(number) .. (" "):rep(2000)
        local chunk = load(text, "@reloaded.lua")
        source.keeper()(chunk, text)
        assert(source.find((chunk())))
      end
      return collect()
    end
    local before = reload(1, 100)
    assert(reload(101, 1100) - before < 300)
  end)
end)

describe("a function with no source", function()
  local TEXT = "return function() return 1 end"

  it("is refused with what to do", function()
    assert.matches("written in C.*write a Lua function", refusal(print))
    assert.matches("stripped bytecode.*load it from its Lua text", refusal(load(string.dump(load(TEXT), true))()))
    assert.matches("keeps no text.*no chunk name", refusal(load(TEXT, "=name")()))
    assert.matches("keeps no text.*no chunk name", refusal(load(TEXT, "name")()))
    local folder = scratch.folder()
    for _, path in ipairs { folder:path("absent.lua"), folder.root } do
      assert.matches("cannot be read.*no chunk name", refusal(load(TEXT, "@" .. path)()))
    end
  end)

  it("is refused unread if it has over 150,000 instructions, with those of the functions in it", function()
    local half = "local function f(x) " .. ("x = -x "):rep(80000) .. "end "
    local function unreadable(body)
      return load("return function() " .. body .. " end", "=name")()
    end
    assert.matches("keeps no text", refusal(unreadable(half)))
    assert.matches("too much code, at over 150000 of Lua's instructions", refusal(unreadable(half .. half)))
  end)

  it("is refused if its text is over 8 MB", function()
    local text = TEXT .. (" "):rep(8 << 20)
    assert.matches("over the limit of 8 MB", refusal(load(text)()))
    assert.matches("over the limit of 8 MB", refusal(dofile(scratch.folder():write("big.lua", text))))
  end)
end)

describe("a free name", function()
  it("has an upvalue's present value", function()
    local f, set = load("local a = 1 return function() return a end, function(b) a = b end")()
    local node, found = result_of(f)
    set(false)
    assert.is_false(found.free(node))
  end)

  it("is a global of the function's own environment", function()
    check(load("return function() return math end", nil, "t", setmetatable({}, { __index = _G }))())
    check(load("return function() return math end", nil, "t", { math = 1 })())
    check(load("return function() return _ENV end", nil, "t", {})())
    check(load("local _ENV = { a = 2 } return function() return a end")())
  end)

  it("is nil if a strict environment has no such global", function()
    local node, found =
      result_of(load("return function() return a end", nil, "t", setmetatable({}, { __index = error }))())
    assert.is_nil(found.free(node))
  end)

  it("is a constant that hides an upvalue, or is made from one that is hidden", function()
    check(load("local a = 1 local a <const> = 2 return function() return a end")())
    check(load("local a <const> = 1 local b <const> = a + 1 local a = 5 return function() local _ = a return b end")())
  end)

  it("is a constant of any length or depth", function()
    check(load("local a <const> = 1" .. ("+1"):rep(20000) .. " return function() return a end")())
    check(
      load("local a <const> = 1 " .. ("local a <const> = a + a + 1 "):rep(150) .. "return function() return a end")()
    )
  end)

  it("is any constant that Lua works out as it compiles", function()
    local LEAVES = { "1", "2", "7", "0", "0.5", "3.0", "k", "k", "v", "nil", "true", "false", "'s'" }
    local FORMS = { "(- @)", "(~ @)", "(not @)", "(@ and @)", "(@ or @)", "(@ and @ or @)", "(@ == @)" }
    for operator in ("+ - * / // % ^ & | ~ << >> .."):gmatch("%S+") do
      FORMS[#FORMS + 1] = "(@ " .. operator .. " @)"
    end
    local function random(depth)
      if depth == 0 or math.random(4) == 1 then return LEAVES[math.random(#LEAVES)] end
      return (FORMS[math.random(#FORMS)]:gsub("@", function()
        return random(depth - 1)
      end))
    end

    math.randomseed(SEED)
    local folded = 0
    for _ = 1, 1000 * (tonumber(os.getenv("MOTE_FUZZ")) or 1) do
      local text = "local v = 4 local k <const> = -3 local c <const> = %s return function() return c end"
      local ok, f = pcall(load(text:format(random(3))))
      if ok then check(f) end
      if ok and not debug.getupvalue(f, 1) then folded = folded + 1 end
    end
    assert(folded > 200)
  end)
end)
