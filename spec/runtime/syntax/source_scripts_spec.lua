-- The sources of functions in scripts that mote itself has run.
local mote = require("mote")
local program = require("spec.support.program")
local scratch = require("spec.support.scratch")

local own_require = debug.getregistry()["mote.require"]
local Files = own_require("runtime.script.loading.files")
local Loader = own_require("runtime.script.loading.loader")
local source = own_require("runtime.syntax.source")

local function run(path)
  local script, failure = Loader.new(Files.new(), mote):load(path)
  assert(not failure, tostring(failure))
  return script
end

-- What a function's source says that it returns, and where it is.
local function describe_source(f)
  local found = assert(source.find(f))
  local node = found.node.body[1].values[1]
  return { node.value or found.free(node), found.file, found.node.line }
end

local function utf16(text)
  return "\255\254" .. text:gsub(".", "%0\0")
end

describe("a function from a world's script", function()
  local folder
  before_each(function()
    folder = scratch.folder()
  end)

  it("is found however the file was saved", function()
    local text = "\r\nreturn function() return 1 end"
    for index, content in ipairs { "#!/usr/bin/mote" .. text, "\239\187\191" .. text, utf16(text) } do
      local path = folder:write(index .. ".lua", content)
      assert.same({ 1, path, 2 }, describe_source(run(path).value))
    end
  end)

  it("is found after many later versions of its file, and after the file has gone", function()
    local scripts = {}
    for version = 1, 100 do
      scripts[version] = run(folder:write("a.lua", ("return function() return %d end"):format(version)))
    end
    os.remove(folder:path("a.lua"))
    collectgarbage()
    collectgarbage()
    for _, version in ipairs { 1, 50, 100 } do
      assert.equal(version, describe_source(scripts[version].value)[1])
    end
  end)

  it("is found in a module, and sees that module's globals", function()
    local module = folder:write("helper.lua", "SIZE = 2\nreturn function() return SIZE end")
    local script = run(folder:write("a.lua", "SIZE = 1 return (require 'helper')"))
    folder:write("helper.lua", "")
    assert.same({ 2, module, 2 }, describe_source(script.value))
  end)

  it("is found in a chunk that the script loaded under any name", function()
    local script = run(folder:write(
      "a.lua",
      [[local list, pieces = {}, { "return funct", "ion() return 0 end" }
        for index = 1, 100 do
          list[index] = load("return function() return " .. index .. " end", index % 2 == 1 and "=made" or "@made.lua")()
        end
        list.read = load(function() return table.remove(pieces, 1) end)()
        return list]]
    ))
    collectgarbage()
    collectgarbage()
    assert.same({ 1, "made", 1 }, describe_source(script.value[1]))
    assert.same({ 2, "made.lua", 1 }, describe_source(script.value[2]))
    assert.same({ 0, "(load)", 1 }, describe_source(script.value.read))
  end)

  it("leaves nothing behind over 1,000 reloads", function()
    local loader = Loader.new(Files.new(), mote)
    local function reload(from, to)
      for version = from, to do
        local text = ("return load('return function() return %d end', '=made')() --%s"):format(version, ("-"):rep(2000))
        assert(source.find(loader:load(folder:write("a.lua", text)).value))
      end
      for _ = 1, 4 do
        collectgarbage()
      end
      return collectgarbage("count")
    end
    local before = reload(1, 100)
    assert(reload(101, 1100) - before < 300)
  end)
end)

describe("a script's load", function()
  it("is otherwise Lua's", function()
    local script_load = run(scratch.folder():write("a.lua", "return load")).value
    assert.equal(_G, script_load("return _ENV")())
    assert.is_nil(script_load("return _ENV", "name", "t", nil)())
    assert.equal(3, script_load(string.dump(load("return 3")))())
    assert.same({ load("x =", "=name") }, { script_load("x =", "=name") })
    assert.same({ load("return", "=name", "b") }, { script_load("return", "=name", "b") })
  end)

  it("blames the script for a bad argument", function()
    local _, failure = Loader.new(Files.new(), mote):load(scratch.folder():write("a.lua", "\nload({})"))
    assert.equal(2, failure.line)
    assert.matches("^bad argument #1", failure.message)
  end)
end)

describe("a function in a program that `mote script` runs", function()
  it("is found after its file has changed", function()
    local folder = scratch.folder()
    folder:write("helper.lua", "return function() return 2 end")
    folder:write(
      "main.lua",
      [[#!/usr/bin/env mote
        local source = debug.getregistry()["mote.require"]("runtime.syntax.source")
        local functions = { function() return 1 end, (require "helper") }
        os.remove("main.lua")
        os.remove("helper.lua")
        for _, f in ipairs(functions) do
          local found = assert(source.find(f))
          print(found.file, found.node.line, found.node.body[1].values[1].value)
        end]]
    )
    local expected = { status = 0, out = "main.lua\t3\t1\nhelper.lua\t1\t2\n", err = "" }
    assert.same(expected, program.run(folder, { "script", "main.lua" }))
  end)
end)
