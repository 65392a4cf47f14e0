-- Holds the parser to Lua's own. MOTE_FUZZ multiplies the number of random cases, and prints how many there were.
local lexer = require("runtime.syntax.lexer")
local lfs = require("lfs")
local parser = require("runtime.syntax.parser")
local scratch = require("spec.support.scratch")

local SEED = tonumber(os.getenv("MOTE_SEED")) or 1
local FUZZ = tonumber(os.getenv("MOTE_FUZZ"))
local HAS_LUAC = os.execute("command -v luac5.4 >/dev/null")

-- stylua: ignore
local WORDS = {
  "and", "break", "do", "else", "elseif", "end", "false", "for", "function", "goto", "if", "in", "local", "nil", "not",
  "or", "repeat", "return", "then", "true", "until", "while", "+", "-", "*", "//", "^", "#", "~", "<<", "==", "<", ">",
  "=", "(", ")", "{", "}", "[", "]", "::", ";", ":", ",", ".", "..", "...", "a", "_ENV", "1", "''", "<const>", "<close>",
  "::a::", "goto a", "\n",
}

-- stylua: ignore
local SCRAPS = {
  "'", '"', "\\", "\\x", "\\u{", "}", "\\z", "\\25", "[", "[[", "[=[", "]", "]]", "]=]", "=", "-", "--", "+", ".", "0",
  "0x", "1", "6", "7FFFFFF", "e", "E", "p", "f", "n", "_", " ", "\t", "\v", "\f", "\n", "\r", "\0", "\255", "#",
}

-- stylua: ignore
local STATEMENTS = {
  "goto a", "goto b", "::a::", "::b::", "break", ";", "f()", "return", "local x", "local y", "local x <const> = 1",
  "local y <close>", "local x <close>, y <close>", "local _ENV <const> = t", "x = 1", "t.x, y = ...", "f { x = 1 }",
  "do @ end", "do @ end", "while x do @ end", "repeat @ until x", "if x then @ end", "if x then @ else @ end",
  "for x = 1, 2 do @ end", "for x, y in f do @ end", "function x() @ end", "function y:z(x, ...) @ end",
  "local function y() @ end", "f(function(...) @ end)",
}

local function pick(list)
  return list[math.random(#list)]
end

local function add_lua_files(folder, paths)
  for name in lfs.dir(folder) do
    local path = folder .. "/" .. name
    if name:find("%.lua$") then
      paths[#paths + 1] = path
    elseif not name:find("^%.") and not name:find("^build") and lfs.attributes(path, "mode") == "directory" then
      add_lua_files(path, paths)
    end
  end
end

local function corpus()
  local paths, texts = {}, {}
  add_lua_files(".", paths)
  for _, module in ipairs { "busted.core", "luassert.assert" } do
    add_lua_files(assert(package.searchpath(module, package.path)):match("^(.*)/"), paths)
  end
  table.sort(paths)
  for index, path in ipairs(paths) do
    local file <close> = assert(io.open(path, "rb"))
    texts[index] = file:read("a")
  end
  return texts, paths
end

-- An oracle gives Lua's message for each text, which is empty if Lua accepts it.
local function ask_load(texts)
  local messages = {}
  for index, text in ipairs(texts) do
    messages[index] = select(2, load(lexer.strip_shebang(text), "=text", "t")) or ""
  end
  return messages
end

local function ask_luac(texts)
  local folder, messages = scratch.folder(), {}
  for index, text in ipairs(texts) do
    folder:write(tostring(index), text)
  end
  local loop = "cd %s && for i in $(seq %d); do luac5.4 -p $i 2>&1; printf '\\0'; rm $i; done"
  local output <close> = assert(io.popen(loop:format(scratch.quote(folder.root), #texts)))
  for message in output:read("a"):gmatch("([^\0]*)\0") do
    messages[#messages + 1] = message
  end
  return messages
end

local ask_lua = HAS_LUAC and ask_luac or ask_load

-- Gives how many were accepted. Lua names no line when it runs out of C stack.
local function compare(texts, oracle)
  local accepted, messages = 0, oracle(texts)
  assert.equal(#texts, #messages)
  for index, text in ipairs(texts) do
    local chunk, message, line = parser.parse(text)
    local expected = messages[index]
    local expected_line = tonumber(expected:match(":(%d+):")) or line
    if (chunk ~= nil) ~= (expected == "") or line ~= expected_line then
      error(("%q\nLua: %s\nthe parser: %s: %s"):format(text, expected, line, message))
    end
    accepted = accepted + (chunk and 1 or 0)
  end
  return accepted
end

local function fuzz(count, oracle, make)
  math.randomseed(SEED)
  local rounds, accepted = FUZZ or 1, 0
  for _ = 1, rounds do
    local texts = {}
    for index = 1, count do
      texts[index] = make()
    end
    accepted = accepted + compare(texts, oracle)
  end
  assert(accepted > rounds * count / 200 and accepted < rounds * count * 0.9, "the cases are too one-sided")
  if FUZZ then print(("%d cases, of which %d are Lua"):format(rounds * count, accepted)) end
end

local function mutate(text)
  local from = math.random(#text + 1)
  local word_from, word_to = text:find("[%w_]+", from)
  local line_from, line_to = text:find("\n[^\n]*", from)
  local choice, to, insert = math.random(7), from - 1, ""
  if choice == 1 then
    to = from + math.random(0, 8)
  elseif choice == 2 then
    insert = math.random(4) == 1 and string.char(math.random(0, 255)) or pick(SCRAPS)
  elseif choice == 3 then
    insert = " " .. pick(WORDS) .. " "
  elseif choice == 4 and word_from then
    from, to, insert = word_from, word_to, pick(WORDS)
  elseif choice == 5 and line_from then
    from, to = line_from, line_to
  elseif choice == 6 and line_from then
    from, to, insert = line_from, line_from - 1, "\n" .. pick(STATEMENTS):gsub("@", "")
  else
    local start = math.random(#text + 1)
    insert = text:sub(start, start + math.random(40))
  end
  return text:sub(1, from - 1) .. insert .. text:sub(to + 1)
end

local function soup(pieces, most, gap)
  local list = {}
  for index = 1, math.random(most) do
    list[index] = pick(pieces)
  end
  return table.concat(list, gap)
end

local function program(depth)
  return (
    soup(STATEMENTS, 3, "\n"):gsub("@", function()
      return depth > 0 and "\n" .. program(depth - 1) .. "\n" or ""
    end)
  )
end

describe("the parser", function()
  it("accepts every Lua file of mote and of busted", function()
    local texts, paths = corpus()
    assert(#texts > 200)
    for index, text in ipairs(texts) do
      assert.is_nil((select(2, parser.parse(text))), paths[index])
    end
  end)

  it("agrees with Lua on mutations of those files", function()
    local texts = corpus()
    fuzz(600, ask_lua, function()
      local text = pick(texts)
      for _ = 1, pick { 1, 1, 2, 3 } do
        text = mutate(text)
      end
      return text
    end)
  end)

  it("agrees with Lua on strings, numerals and comments", function()
    fuzz(8000, ask_load, function()
      local frame = pick { { "", "" }, { "'", "'" }, { '"\\u{', '}"' }, { "0", "" }, { "[[", "]]" }, { "1 --", "" } }
      return "return " .. frame[1] .. soup(SCRAPS, 6, "") .. frame[2]
    end)
  end)

  it("agrees with Lua on any order of tokens", function()
    fuzz(8000, ask_load, function()
      return pick { "", "return ", "local a ", "a = { ", "for a ", "function a " } .. soup(WORDS, 5, " ")
    end)
  end)

  it("agrees with Lua on jumps, labels, attributes and varargs", function()
    fuzz(4000, ask_load, function()
      return program(math.random(3))
    end)
  end)

  it("agrees with Lua on the most locals that a function may have", function()
    local texts = {}
    for count = 193, 201 do
      for _, last in ipairs { "", "for i\n=\n1, 2 do end", "for k\n,\nv\nin f do end", "local function\nf\n() end" } do
        texts[#texts + 1] = ("local a\n"):rep(count) .. last
      end
      texts[#texts + 1] = "function a:b(" .. ("c,\n"):rep(count) .. "...) end"
      texts[#texts + 1] = ("do local a end\n"):rep(count) .. ("local b <const> = 1\n"):rep(count)
    end
    compare(texts, ask_lua)
  end)

  -- What is left of the C stack for `load` depends on its caller, so only luac can judge this.
  local it_with_luac = HAS_LUAC and it or pending
  it_with_luac("agrees with luac on the deepest nesting", function()
    local texts = {}
    for _, depth in ipairs { 98, 99, 100, 195, 196, 197, 198, 199 } do
      local labels = {}
      for index = 1, depth do
        labels[index] = "::a" .. index .. "::"
      end
      texts[#texts + 1] = table.concat(labels)
      for _, parts in ipairs {
        { "", "do ", "", " end" },
        { "", "if a then ", "", " end" },
        { "", "while a do ", "if a then break end", " end" },
        { "", "function a() ", "", " end" },
        { "", "return function() ", "", " end" },
        { "", "a, ", "a = 1", "" },
        { "a = ", "(", "1", ")" },
        { "a = ", "{", "", "}" },
        { "a = ", "a[", "1", "]" },
        { "a = ", "- ", "1", "" },
        { "a = ", "a ^ ", "a", "" },
        { "a = ", "a .. ", "a", "" },
      } do
        texts[#texts + 1] = parts[1] .. parts[2]:rep(depth) .. parts[3] .. parts[4]:rep(depth)
      end
    end
    compare(texts, ask_luac)
  end)
end)
