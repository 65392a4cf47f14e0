local parser = require("runtime.syntax.parser")

local SEED = tonumber(os.getenv("MOTE_SEED")) or 1

local function body(text)
  return assert(parser.parse(text)).body
end

local function expression(text)
  return body("return " .. text)[1].values[1]
end

-- A tree as plain data, without places and with each variable as its name.
local function shape(node)
  if type(node) ~= "table" then return node end
  if node.owner then return node.name end
  local copy = {}
  for key, value in pairs(node) do
    copy[key] = shape(value)
  end
  copy.line, copy.last_line, copy.from, copy.to = nil, nil, nil, nil
  return copy
end

local function number(value)
  return { kind = "number", value = value }
end

local function text(value)
  return { kind = "string", value = value }
end

local function name(word)
  return { kind = "name", name = word }
end

describe("the parser's tree", function()
  it("has each kind of expression", function()
    for source, expected in pairs {
      ["nil"] = { kind = "nil" },
      ["false"] = { kind = "boolean", value = false },
      ["..."] = { kind = "vararg" },
      ["(1)"] = { kind = "parentheses", inner = number(1) },
      ["not 'a'"] = { kind = "unary", operator = "not", operand = text("a") },
      ["1 ~= 2"] = { kind = "binary", operator = "~=", left = number(1), right = number(2) },
      ["a.b"] = { kind = "index", object = name("a"), key = text("b") },
      ["a[b]"] = { kind = "index", object = name("a"), key = name("b") },
      ["f(1, 2)"] = { kind = "call", callee = name("f"), arguments = { number(1), number(2) } },
      ["f{}"] = { kind = "call", callee = name("f"), arguments = { { kind = "table", fields = {} } } },
      ["a:b'c'"] = { kind = "method", object = name("a"), name = "b", arguments = { text("c") } },
      ["function(a, ...) end"] = { kind = "function", parameters = { "a" }, is_vararg = true, body = {} },
      ["{ a; b = 1, [2] = 3, }"] = {
        kind = "table",
        fields = {
          { value = name("a") },
          { key = text("b"), value = number(1) },
          { key = number(2), value = number(3) },
        },
      },
    } do
      assert.same(expected, shape(expression(source)), source)
    end
  end)

  it("has each kind of statement", function()
    local empty = { kind = "function", parameters = {}, is_vararg = false, body = {} }
    local method = { kind = "function", parameters = { "self", "c" }, is_vararg = false, body = {} }
    local member = { kind = "index", object = name("a"), key = text("b") }
    local clauses = { { condition = name("a"), body = {} }, { condition = name("b"), body = {} } }
    for source, expected in pairs {
      ["local a, b = 1"] = { kind = "local", variables = { "a", "b" }, values = { number(1) } },
      ["local function f() end"] = { kind = "local_function", variable = "f", value = empty },
      ["a, a.b = 1"] = { kind = "assign", targets = { name("a"), member }, values = { number(1) } },
      ["function a:b(c) end"] = { kind = "assign", targets = { member }, values = { method } },
      ["f()"] = { kind = "call_statement", call = { kind = "call", callee = name("f"), arguments = {} } },
      [";do ; end;"] = { kind = "do", body = {} },
      ["if a then elseif b then end"] = { kind = "if", clauses = clauses },
      ["if a then elseif b then else end"] = { kind = "if", clauses = clauses, otherwise = {} },
      ["for i = 1, 2, i do end"] = {
        kind = "numeric_for",
        variable = "i",
        first = number(1),
        limit = number(2),
        step = name("i"),
        body = {},
      },
      ["for k, v in k do end"] = { kind = "generic_for", variables = { "k", "v" }, values = { name("k") }, body = {} },
      ["while a do break end"] = { kind = "while", condition = name("a"), body = { { kind = "break" } } },
      ["repeat ::a:: ::b:: goto a until 1"] = {
        kind = "repeat",
        body = { { kind = "label", name = "a" }, { kind = "label", name = "b" }, { kind = "goto", label = "a" } },
        condition = number(1),
      },
      ["return;"] = { kind = "return", values = {} },
    } do
      assert.same({ expected }, shape(body(source)), source)
    end
  end)

  it("binds each name to the variable that is in scope", function()
    local chunk = assert(parser.parse([[
      local a <const> = 1
      local a = a
      do local a end
      local function f() return a, f, g end
      repeat local r until r
      local _ENV
      return g]]))
    local first, second, f = chunk.body[1].variables[1], chunk.body[2].variables[1], chunk.body[4]
    assert.equal(first, chunk.body[2].values[1].variable)
    assert.equal(chunk.body[1].values[1], first.value)
    assert.is_nil(second.value)
    assert.equal(chunk, second.owner)
    local results = f.value.body[1].values
    assert.equal(second, results[1].variable)
    assert.equal(f.variable, results[2].variable)
    assert.same(name("g"), shape(results[3]))
    assert.equal(chunk.body[5].body[1].variables[1], chunk.body[5].condition.variable)
    assert.equal(chunk.body[6].variables[1], chunk.body[7].values[1].environment)
  end)

  it("says where literals are in the text", function()
    local source = "#!lua\nreturn 0x10, [[a\nb]], t.key"
    local values, found = body(source)[1].values, {}
    for index, node in ipairs { values[1], values[2], values[3].key } do
      found[index] = { source:sub(node.from, node.to), node.line }
    end
    assert.same({ { "0x10", 2 }, { "[[a\nb]]", 2 }, { "key", 3 } }, found)
  end)

  it("gives functions the lines that Lua does", function()
    for _, source in ipairs {
      "f\n=\nfunction\n(\n)\nend\n\nreturn f",
      "\nfunction\nf\n(\n)\nend\n\nreturn f",
      "local\nfunction\nf\n(\n)\nend\n\nreturn f",
    } do
      local info, node = debug.getinfo(load(source, "", "t", {})()), assert(parser.parse(source)).functions[2]
      assert.same({ info.linedefined, info.lastlinedefined }, { node.line, node.last_line })
    end
  end)

  it("gives an operation the line on which Lua says that it failed", function()
    for _, source in ipairs { "a\n+\nb", "a\n..\nb", "a\n<\nb", "\n-\na", "\na\n.\nb", "a\n[\n1\n]", "\na(\n1\n)" } do
      local _, message = pcall(load("return " .. source, "=", "t", {}))
      assert.equal(tonumber(message:match("^:(%d+):")), expression(source).line, source)
    end
  end)
end)

describe("the parser's operators", function()
  local BINARY = { "or", "and", "<", ">", "<=", ">=", "~=", "==", "|", "~", "&", "<<", ">>", "..", "+", "-", "*", "/" }
  table.move({ "//", "%", "^" }, 1, 3, #BINARY + 1, BINARY)
  local PREFIXES = { "", "", "", "", "- ", "not ", "# ", "~ ", "- ~ " }

  local function bracketed(node)
    if node.kind == "unary" then return ("(%s %s)"):format(node.operator, bracketed(node.operand)) end
    if node.kind ~= "binary" then return node.name end
    return ("(%s %s %s)"):format(bracketed(node.left), node.operator, bracketed(node.right))
  end

  local function bytecode(source)
    return string.dump(assert(load("return " .. source)), true)
  end

  local function check(source)
    local explicit = bracketed(expression(source))
    assert(bytecode(source) == bytecode(explicit), source .. " is not " .. explicit)
  end

  it("bind in pairs as they do in the VM", function()
    for _, first in ipairs(BINARY) do
      for _, second in ipairs(BINARY) do
        check(("a %s b %s c"):format(first, second))
      end
    end
  end)

  it("bind in long mixtures as they do in the VM", function()
    math.randomseed(SEED)
    for _ = 1, 1000 do
      local words = {}
      for index = 1, 11 do
        words[index] = index % 2 == 0 and BINARY[math.random(#BINARY)]
          or PREFIXES[math.random(#PREFIXES)] .. "v" .. index
      end
      check(table.concat(words, " "))
    end
  end)
end)

describe("the parser's limits", function()
  it("do not hold for chains that lean left", function()
    for _, source in ipairs {
      "return a" .. ("+a"):rep(20000),
      "return a" .. (".b[1]():c''"):rep(5000),
      "if a then " .. ("elseif a then "):rep(20000) .. "end",
    } do
      assert.truthy(parser.parse(source))
    end
  end)

  it("refuse deep nesting", function()
    assert.same({ nil, "code is nested over 198 levels deep", 2 }, { parser.parse("return\n" .. ("("):rep(1 << 20)) })
  end)

  it("refuse a text of over 8 MB", function()
    assert.truthy(parser.parse((" "):rep(8 << 20)))
    assert.same({ nil, "the source is over the limit of 8 MB", 1 }, { parser.parse((" "):rep((8 << 20) + 1)) })
  end)
end)

describe("the parser's messages", function()
  it("say what is wrong, and where", function()
    for source, expected in pairs {
      ["if a then\n\nx = = 1"] = { "unexpected symbol near '='", 3 },
      ["do\n"] = { "'end' expected (to close 'do' at line 1) near <eof>", 2 },
      ["x = '\\q'"] = { "invalid escape sequence near '\\q'", 1 },
      ["x = \194\160"] = { "unexpected symbol near '<\\194>'", 1 },
      ["goto a; local b; ::a:: f()"] = { "goto a at line 1 jumps into the scope of local 'b'", 1 },
    } do
      assert.same(expected, { select(2, parser.parse(source)) })
    end
  end)
end)
