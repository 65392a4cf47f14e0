--- Where the widgets are, by name, for a program that drives the editor. Unless one asks, nothing is noted.
local core = require("runtime.script.native.core")
local ui = require("bindings.editor.ui.imgui")

local test_hooks = {}

--- Left, top, right and bottom. Set it to a table to have the next frame's noted there.
---@type table<string, number[]>?
test_hooks.boxes = nil

--- Names the last widget, or else a box.
---@param name string
---@param ... number
function test_hooks.note(name, ...)
  if test_hooks.boxes then test_hooks.boxes[name] = ... and { ... } or { ui.item_box() } end
end

--- Replaces a file with a line for each: its name, a tab, and its numbers.
---@param path string
function test_hooks.write(path)
  local lines = {}
  for name, numbers in pairs(test_hooks.boxes) do
    lines[#lines + 1] = ("%s\t%s\n"):format(name:gsub("%c", " "), table.concat(numbers, " "))
  end
  assert(core.put_file(path, table.concat(lines)))
end

return test_hooks
