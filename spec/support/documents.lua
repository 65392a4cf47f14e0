-- The editor's documents, and what the Lua VM makes of their text.
local scratch = require("spec.support.scratch")

require("mote")
package.loaded["runtime.script.native.core"] = debug.getregistry()["mote.require"]("runtime.script.native.core")
local Document = require("bindings.editor.document")

local documents = { Document = Document }

-- Gives the document, and the folder in which it is "effect.lua".
function documents.open(text)
  local folder = scratch.folder()
  return assert(Document.open(folder:write("effect.lua", text))), folder
end

function documents.effect(fields)
  return 'local mote = require "mote"\nreturn mote.effect {' .. fields .. "}\n"
end

local function recorder(name)
  return setmetatable({}, {
    __index = function(_, key)
      return recorder(name and name .. "." .. key or key)
    end,
    __call = function(_, ...)
      return Document.call(name, ...)
    end,
  })
end

-- Runs a text with a `mote` whose constructors only record their arguments.
function documents.run(text)
  local environment = { math = math, table = table }
  function environment.require()
    return recorder()
  end
  return assert(load(text, "=effect", "t", environment))().arguments[1]
end

-- Calls `visit(address, node)` for every field that is written out.
function documents.each(document, visit, address)
  address = address or {}
  local keys = {}
  for key in pairs(document:get(address).children) do
    keys[#keys + 1] = key
  end
  table.sort(keys, function(a, b)
    return tostring(a) < tostring(b)
  end)
  for _, key in ipairs(keys) do
    local below = { table.unpack(address) }
    below[#below + 1] = key
    visit(below, document:get(below))
    documents.each(document, visit, below)
  end
end

return documents
