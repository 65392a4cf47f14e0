local lexer = require("runtime.syntax.lexer")

-- stylua: ignore
local SAMPLES = {
  name = { "x", "_", "end", "a1_b", "e1", "x0" },
  number = { "1", "0.5", ".5", "3.", "1e9", "1E-3", "2.5e+10", "0xfe", "0xE", "0x.8p-1", "0XA.bP+2" },
  string = {
    '""', "'\"'", '"a\\"b"', '"\\\\"', "'--'", '"{"', '"a\\\nb"', '"a\\\r\nb"', '"a\\z \n\n b"', '"é"',
    "[[]]", "[[a\r\n\nb]]", "[==[ ]] ]=] \n]==]",
  },
  symbol = {
    "+", "-", "*", "/", "//", "%", "^", "#", "&", "~", "|", "<<", ">>", "==", "~=", "<=", ">=", "<", ">", "=",
    "(", ")", "{", "}", "[", "]", "::", ";", ":", ",", ".", "..", "...",
  },
}
local KINDS = { "name", "number", "string", "symbol" }
local GAPS = {
  " ",
  "\t",
  "\n",
  "\r",
  "\r\n",
  "\n\r",
  " \n\n ",
  " -- a 'b\n",
  " --[[ \n ]]",
  " --[=[ ]] \r\n]=]",
  " --[ a\r",
  " --\n",
}

local function pick(list)
  return list[math.random(#list)]
end

local TOKEN_KINDS = { name = "name", number = "number", string = "string" }

-- All the tokens of a text, up to the first malformed one. A keyword counts as a name.
local function tokens(source)
  local scanner, list = lexer.scanner(source), {}
  lexer.attempt(function()
    lexer.advance(scanner)
    while scanner.kind ~= "<eof>" do
      list[#list + 1] = {
        kind = TOKEN_KINDS[scanner.kind] or scanner.kind:find("^%l+$") and "name" or "symbol",
        text = source:sub(scanner.from, scanner.to),
        value = scanner.value,
        line = scanner.kind == "string" and scanner.first_line or scanner.line,
      }
      lexer.advance(scanner)
    end
  end)
  return list
end

local function texts(source)
  local list = {}
  for index, token in ipairs(tokens(source)) do
    list[index] = token.text
  end
  return list
end

describe("the lexer", function()
  before_each(function()
    math.randomseed(1)
  end)

  it("gives back any tokens, whatever lies between them", function()
    for _ = 1, 300 do
      local source, expected = " ", {}
      for index = 1, 20 do
        local kind = pick(KINDS)
        expected[index] = { kind, pick(SAMPLES[kind]) }
        source = source .. expected[index][2] .. pick(GAPS)
      end
      local found = {}
      for index, token in ipairs(tokens(source)) do
        found[index] = { token.kind, token.text }
      end
      assert.same(expected, found, source)
    end
  end)

  it("counts lines as Lua does", function()
    for _ = 1, 200 do
      local source, expected, found = "", {}, {}
      for _ = 1, 10 do
        source = source
          .. "note()"
          .. pick(GAPS)
          .. "_ ="
          .. pick(GAPS)
          .. pick(SAMPLES.string)
          .. pick(GAPS)
          .. pick(GAPS)
      end
      local function note()
        expected[#expected + 1] = debug.getinfo(2, "l").currentline
      end
      assert(load(source, "=sample", "t", { note = note }))()
      for _, token in ipairs(tokens(source)) do
        if token.text == "note" then found[#found + 1] = token.line end
      end
      assert.same(expected, found, source)
    end
  end)

  it("splits tokens that touch", function()
    assert.same({ "a", "=", "0xe", "+", "1e+1", "-", "-" }, texts("a=0xe+1e+1- -"))
    assert.same({ "t", "[", "i", "]", ".", "x", "..", "'s'", "..", "..." }, texts("t[i].x..'s'.. ..."))
    assert.same({ "f", "[[s]]", "<=", "#", "t" }, texts("f[[s]]<=#t--end"))
  end)

  it("ends on any bytes, and gives pieces of them in order", function()
    local pieces = { "[", "=", "]", "-", '"', "'", "\\", "\n", "\r", "0", "x", "e", "p", ".", "+", "\0", "\255" }
    for _ = 1, 2000 do
      local source, at = "", 1
      for _ = 1, math.random(12) do
        source = source .. pick(pieces)
      end
      for _, text in ipairs(texts(source)) do
        assert(#text > 0, source)
        at = select(2, assert(source:find(text, at, true))) + 1
      end
    end
  end)

  it("gives strings and numbers the values that Lua does", function()
    -- stylua: ignore
    local literals = {
      [['\a\b\f\n\r\t\v\\\"\'']], [["\0\65\0651\255\x00\xfF"]], [["\u{0}\u{e9}\u{000000010FFFF}\u{7FFFFFFF}"]],
      "[[\r\na\n\rb\r\rc\n]]", "[[\n\n]]", "'a\\\n\rb'", "'\\z'",
      "9223372036854775807", "9223372036854775808", "0xffffffffffffffffff", "1e999", "007", "0x1p4", "5e0",
    }
    table.move(SAMPLES.string, 1, #SAMPLES.string, #literals + 1, literals)
    table.move(SAMPLES.number, 1, #SAMPLES.number, #literals + 1, literals)
    for _, literal in ipairs(literals) do
      local expected = load("return " .. literal)()
      assert.equal(("%q"):format(expected), ("%q"):format(tokens(literal)[1].value), literal)
    end
  end)

  it("strips a #! line, and keeps the lines", function()
    assert.equal("\nreturn #t", lexer.strip_shebang("#!/usr/bin/lua\r\nreturn #t"))
  end)
end)
