local documents = require("spec.support.documents")
local lfs = require("lfs")

local Document, effect, open = documents.Document, documents.effect, documents.open
local call = Document.call

local function edited(before, method, ...)
  local document = open(effect(before))
  assert(document[method](document, ...))
  return document.text:match("mote.effect {(.*)}\n$")
end

describe("reading a document", function()
  local TEXT = [[
local m = require "mote"
local range, force = m.range, m.force
local ONCE, TWICE, CHANGED = { 0, -2, 0 }, 3, 1
CHANGED = 2
local function glowing(strength, emitter)
  emitter.blend, emitter.layer = "add", emitter.layer or strength
  return emitter
end
local function opaque(emitter) return setmetatable(emitter, {}) end
return m.effect { emitters = {
  { rate = -1e2, lifetime = math.huge, spread = math.rad(25), loop = false, speed = range(1, 2),
    forces = { force.gravity(ONCE), force.drag { amount = 4 } }, size = TWICE, mass = TWICE, spin = CHANGED,
    delay = 1 +
      2 },
  glowing(2, { name = 'b', blend = "alpha", layer = 5 }),
  opaque { name = "c" },
} }
]]
  local function get(...)
    return open(TEXT):get { "emitters", ... }
  end

  it("gives literals, and constructors under any name", function()
    assert.same({ -100, math.huge, false }, { get(1, "rate").value, get(1, "lifetime").value, get(1, "loop").value })
    assert.same({ math.rad(25), true }, { get(1, "spread").value, get(1, "spread").degrees })
    assert.same({ "call", "range", 2 }, { get(1, "speed").kind, get(1, "speed").name, get(1, "speed", 2).value })
    assert.same(call("force.drag", { amount = 4 }), get(1, "forces", 2).value)
    assert.equal("absent", get(1, "atlas", "rows").kind)
  end)

  it("follows only a local that is assigned once and used once", function()
    assert.same({ -2, 3 }, { get(1, "forces", 1, 2).value, get(1, "forces", 1, 2).line })
    assert.same({ "computed", "computed" }, { get(1, "size").kind, get(1, "spin").kind })
    assert.same(
      { "computed", 13, "1 +\n      2" },
      { get(1, "delay").kind, get(1, "delay").line, get(1, "delay").text }
    )
  end)

  it("sees through a helper that returns its table, but for the fields that it sets", function()
    assert.same({ "b", 5 }, { get(2, "name").value, get(2, "layer").value })
    assert.same({ "computed", 6 }, { get(2, "blend").kind, get(2, "blend").line })
    assert.same({ "computed", 16 }, { get(3, "name").kind, get(3, "name").line })
  end)

  it("refuses what cannot be written, and changes nothing", function()
    local document = open(TEXT)
    for reason, edit in pairs {
      ["line 12"] = { { "emitters", 1, "size" }, 1 },
      ["line 6"] = { { "emitters", 2, "blend" }, "cutout" },
      ["line 16"] = { { "emitters", 3, "rate" }, 1 },
      ["nan"] = { { "emitters", 1, "speed" }, call("range", 5, 0 / 0) },
      ["no place 9"] = { { "emitters", 9 }, {} },
      ["not a table"] = { { "emitters", 1, "rate", "x" }, 1 },
    } do
      assert.matches(reason, select(2, document:set(edit[1], edit[2])), 1, true)
    end
    assert.same(
      { TEXT, false, 1 },
      { document.text, document:can_undo(), document:get({ "emitters", 1, "speed", 1 }).value }
    )
  end)

  it("takes a file that is broken, or is no effect, as computed", function()
    for _, text in ipairs { "return {", "", "return 1", "return require('mote').effect(make())" } do
      local document = open(text)
      assert.equal("computed", document:get({ "emitters", 1 }).kind)
      assert.is_nil(document:set({ "params", "heat" }, 1))
      assert.is_nil(document:remove {})
    end
  end)
end)

describe("an edit", function()
  -- stylua: ignore
  for name, case in pairs {
    ["rewrites only the literals that differ"] = { " a = mote.range(--[[low]] 1.0, 2) ", " a = mote.range(--[[low]] 1.0, -0.5) ", "set", { "a" }, call("range", 1, -0.5) },
    ["keeps degrees"] = { " a = math.rad(25) ", " a = math.rad(31.5) ", "set", { "a" }, math.rad(31.5) },
    ["writes a widget's float briefly"] = { " a = 1 ", " a = 0.3 ", "set", { "a" }, (("f"):unpack(("f"):pack(0.3))) },
    ["keeps the quotes, and text as text"] = { " a = 'x' ", [[ a = '\'\n"\\' ]], "set", { "a" }, "'\n\"\\" },
    ["adds parentheses that become necessary"] = { ' a = mote.color "#fff" ', " a = mote.color (1) ", "set", { "a", 1 }, 1 },
    ["adds a field on the same line"] = { " a = 1 ", ' a = 1, ["end"] = { x = 2 } ', "set", { "end", "x" }, 2 },
    ["adds a field in a tight style"] = { "a={1,2},c={3}", "a={1,2},c={3},b={4,5}", "set", { "b" }, { 4, 5 } },
    ["adds a line after a comment"] = { "\n\ta = 1 -- one\n", "\n\ta = 1, -- one\n\tb = 2\n", "set", { "b" }, 2 },
    ["adds an argument"] = { ' a = mote.param "x" ', ' a = mote.param("x", { at = "birth" }) ', "set", { "a", 2, "at" }, "birth" },
    ["adds a stop between others"] = { " a = { 1.0, --[[c]] 3.0 } ", " a = { 1.0, 2, --[[c]] 3.0 } ", "set", { "a" }, { 1, 2, 3 } },
    ["leaves computed parts"] = { " a = { X, 1 } ", " a = { X, 2 } ", "set", { "a", 2 }, 2 },
    ["removes a line"] = { "\n  -- look\n  a = 1, -- one\n  b = 2,\n", "\n  -- look\n  b = 2,\n", "remove", { "a" } },
    ["removes from a line"] = { " a = 1, b = f(), c = 3 ", " a = 1, c = 3 ", "remove", { "b" } },
    ["inserts first"] = { " a = {\n  -- x\n  1,\n} ", " a = {\n  0,\n  -- x\n  1,\n} ", "insert", { "a", 1 }, 0 },
    ["inserts into a list that is absent"] = { "", " a = { mote.force.drag(1) } ", "insert", { "a", 1 }, call("force.drag", 1) },
    ["moves comments with an item"] = { " a = {\n  -- x\n  1, -- one\n  2\n} ", " a = {\n  2,\n  -- x\n  1 -- one\n} ", "move", { "a", 1 }, 2 },
    ["copies"] = { ' a = { f, { name = "x", b = f } } ', ' a = { f, { name = "x", b = f }, { name = "y", b = f } } ', "copy", { "a", 2 }, { name = "y" } },
  } do
    it(name, function()
      assert.equal(case[2], edited(case[1], table.unpack(case, 3)))
    end)
  end

  it("uses the file's own names for constructors, where they are in scope", function()
    local document = open('local a = 1\nlocal m = require "mote"\nlocal f = m.force\nreturn m.effect { a = a }')
    assert(document:set({ "a" }, call("range", 1, 2)))
    assert(document:set({ "b" }, { call("force.drag", 1), call("shape.point") }))
    assert.matches('local a = require("mote").range(1, 2)', document.text, 1, true)
    assert.matches("b = { f.drag(1), m.shape.point }", document.text, 1, true)
  end)

  it("writes out the locals in a copy, so that both stay editable", function()
    local document = open("local UP = { 0, 1 }\nlocal one = { to = UP }\n" .. effect(" emitters = { one } "))
    assert(document:copy { "emitters", 1 })
    assert(document:set({ "emitters", 1, "to", 2 }, 5))
    assert.same({ { to = { 0, 5 } }, { to = { 0, 1 } } }, documents.run(document.text).emitters)
  end)

  it("does not tie a new value to a local that happens to hold the same", function()
    local document = open("local life = math.huge\n" .. effect(" a = life, b = 1 "))
    assert(document:set({ "b" }, math.huge) and document:set({ "a" }, 2))
    assert.same({ a = 2, b = math.huge }, documents.run(document.text))
  end)

  it("keeps a helper's call in a copy", function()
    local helper = "local function big(n, t) t.size = n return t end\nlocal one = big(2, { rate = 1 })\n"
    local document = open(helper .. effect(" emitters = { one } "))
    assert(document:copy({ "emitters", 1 }, { rate = 3 }))
    assert.same({ { size = 2, rate = 1 }, { size = 2, rate = 3 } }, documents.run(document.text).emitters)
  end)

  it("cuts no list short that ends in several values", function()
    local document = open(effect(" a = { 1, table.unpack { 2, 3 } } "))
    assert.is_nil(document:insert({ "a", 3 }, 4))
    assert.is_nil(document:move({ "a", 2 }, 1))
    assert(document:set({ "a", "smooth" }, true))
    assert.same({ 1, 2, 3, smooth = true }, documents.run(document.text).a)
  end)

  it("parses nothing during a drag, which is undone as one step", function()
    local document = open(effect(" a = mote.curve { { 0, 1 }, { 1, 2 } }, b = 1 "))
    local original = document.text
    assert(document:set({ "b" }, 2))
    local before, parse = document.text, spy.on(require("runtime.syntax.parser"), "parse")
    document:begin_step()
    for step = 1, 20 do
      assert(document:set({ "a" }, call("curve", { { 0, step / 8 }, { 1, -step } })))
    end
    document:end_step()
    parse:revert()
    assert.spy(parse).was_not_called()
    assert.same({ true, before }, { document:undo(), document.text })
    assert.same({ true, original, false }, { document:undo(), document.text, document:is_dirty() })
    assert.same({ false, true, true, false }, { document:undo(), document:redo(), document:redo(), document:redo() })
    assert.equal(effect(" a = mote.curve { { 0, 2.5 }, { 1, -20 } }, b = 2 "), document.text)
  end)
end)

describe("renaming an emitter", function()
  local FAMILY = [[ emitters = {
    { name = "rocket", on_death = { emit = 'NAME', event = "spark" }, while_alive = { emit = "NAME", rate = 1 } },
    { name = "NAME", on_collide = { { emit = "rocket" }, { emit = "NAME" } } }, -- spark
  } ]]
  local BEFORE = FAMILY:gsub("NAME", "spark")

  it("renames it in the actions that emit it, and nowhere else, as one step", function()
    local document = open(effect(BEFORE))
    assert(document:rename(2, "ember"))
    assert.equal(effect((FAMILY:gsub("NAME", "ember"))), document.text)
    document:undo()
    assert.equal(effect(BEFORE), document.text)
  end)

  it("leaves the actions while two emitters have one name", function()
    local document = open(effect(BEFORE))
    assert(document:rename(2, "rocket"))
    assert(document:rename(2, "spark"))
    assert.equal(effect(BEFORE), document.text)
  end)

  it("leaves the actions when the name is taken out", function()
    assert.equal(BEFORE:gsub('name = "spark", ', ""), edited(BEFORE, "rename", 2, nil))
  end)
end)

describe("a set and a set back", function()
  local OTHERS = { number = 12.75, string = "other" }

  local function check(document, structures)
    local original, count = document.text, 0
    documents.each(document, function(address, node)
      if node.kind == "computed" or node.kind ~= "literal" and not structures then return end
      local old = node.value
      assert(document:set(address, OTHERS[type(old)] or not old))
      assert.not_equal(original, document.text)
      assert(document:set(address, old))
      assert.equal(original, document.text)
      count = count + 1
    end)
    return count
  end

  for _, folder in ipairs { "scripts/effects/", "scripts/effects/fireball/" } do
    for name in lfs.dir(folder) do
      -- The ice ball is a variant, and all of a variant's fields are computed.
      if name:find("%.lua$") and name ~= "iceball.lua" then
        it("leaves each literal of " .. name .. " byte for byte as it was", function()
          assert.is_true(check(assert(Document.open(folder .. name))) > 10)
        end)
      end
    end
  end

  it("restores any spelling", function()
    local fields = " a = { 1e3, 0x10, .50, - 1, 2.0, math.pi, -math.huge, math.rad( 5 ), [[\nx]], '\\65', --[[c]] 1 },"
    assert.equal(15, check(open(effect(fields .. " b = mote.range( 1 ,2 ) ")), true))
  end)
end)
