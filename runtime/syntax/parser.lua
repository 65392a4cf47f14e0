--- Parses all of Lua 5.4 into the tree of `tree.lua`. It accepts what `luac5.4 -p` does, and blames the same line.
---
--- It leaves out the limits that only bytecode has. For one function these are 255 registers, 255 upvalues, 32,767
--- declarations of locals, as many labels or unresolved jumps, 131,071 inner functions, and the length of a jump.
local lexer = require("runtime.syntax.lexer")
local scopes = require("runtime.syntax.parser.scopes")
local slices = require("runtime.base.slices")
local statements = require("runtime.syntax.parser.statements")

local parser = {}

--- In bytes.
parser.LARGEST_TEXT = 1 << 23

---@return mote.syntax.Chunk
local function chunk(text)
  local parse = lexer.scanner(text) --[[@as mote.Parse]]
  parse.depth, parse.visible, parse.functions, parse.statements = 0, {}, {}, statements
  local node =
    { kind = "function", line = 0, last_line = 0, parameters = {}, is_vararg = true, functions = parse.functions }
  scopes.enter_function(parse, node)
  lexer.advance(parse)
  node.body = statements(parse)
  if parse.kind ~= "<eof>" then lexer.fail_near(parse, "<eof> expected") end
  scopes.leave_function(parse)
  return node
end

---@param text string it may start with a `#!` line, as a file may
---@return mote.syntax.Chunk?
---@return string? message
---@return integer? line
function parser.parse(text)
  if #text > parser.LARGEST_TEXT then
    return nil, ("the source is over the limit of %d MB"):format(parser.LARGEST_TEXT >> 20), 1
  end
  local node, failure = lexer.attempt(chunk, text)
  if failure then return nil, failure.message, failure.line end
  return node
end

--- The same, for a parse that a running script has set off. The watchdog's hook would double its time, and blame the
--- script for a long one. A parse always ends, so it runs on a thread that has no hook. It pauses when its caller's
--- slice is over.
---@param text string
---@return mote.syntax.Chunk?
---@return string? message
function parser.parse_unwatched(text)
  local node, message
  local thread = coroutine.create(function()
    node, message = parser.parse(text)
  end)
  debug.sethook(thread)
  while not slices.resume(thread, slices.timer()) do
    slices.pause(true)
  end
  return node, message
end

return parser
