--- The parser's steps through the tokens. Each raises a mote.SyntaxError if what it needs is not there.
local lexer = require("runtime.syntax.lexer")

local advance = lexer.advance

local cursor = {}

--- Lua's parser recurses in C, where 200 levels are allowed. This many are left to it in `luac`.
local DEEPEST = 198

--- The state of one parse.
---@class mote.Parse: mote.Scanner
---@field depth integer
---@field scope mote.FunctionScope
---@field visible table<string, mote.syntax.Variable>
---@field functions mote.syntax.Function[]
---@field statements fun(parse: mote.Parse): mote.syntax.Statement[] for expressions, which hold functions' bodies

--- Passes the token if it is of this kind.
---@param parse mote.Parse
---@param kind string
---@return boolean
function cursor.accept(parse, kind)
  if parse.kind ~= kind then return false end
  advance(parse)
  return true
end

---@param parse mote.Parse
---@param kind string
function cursor.expect(parse, kind)
  if parse.kind ~= kind then lexer.fail_near(parse, ("'%s' expected"):format(kind)) end
  advance(parse)
end

--- Passes the token that closes a construct.
---@param parse mote.Parse
---@param kind string
---@param opener string
---@param line integer of the opener
function cursor.close(parse, kind, opener, line)
  if parse.kind ~= kind then
    local origin = line == parse.line and "" or (" (to close '%s' at line %d)"):format(opener, line)
    lexer.fail_near(parse, ("'%s' expected%s"):format(kind, origin))
  end
  advance(parse)
end

---@param parse mote.Parse
---@return string name
---@return integer line
function cursor.name(parse)
  if parse.kind ~= "name" then lexer.fail_near(parse, "<name> expected") end
  local name, line = parse.value, parse.line
  advance(parse)
  return name, line
end

--- Goes one level deeper, where Lua's parser would. The caller restores `depth`.
---@param parse mote.Parse
---@return integer depth as it was
function cursor.descend(parse)
  local depth = parse.depth
  if depth == DEEPEST then lexer.fail(parse, ("code is nested over %d levels deep"):format(DEEPEST)) end
  parse.depth = depth + 1
  return depth
end

return cursor
