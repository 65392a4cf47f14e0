local documents = require("spec.support.documents")
local mote = require("mote")

local OpenFields = require("bindings.editor.open_fields")
local PaintedField = require("bindings.editor.field_painting")
local Unsaved = require("bindings.editor.unsaved")

describe("painted fields", function()
  it("keep the strokes of two forces that spell one file differently", function()
    local document, folder = documents.open(documents.effect(""))
    local path = folder:write("wind.fga", PaintedField.blank(2))
    local open_fields = OpenFields.new(document, Unsaved.new())
    for cell, name in pairs { [0] = "wind.fga", [7] = "./wind.fga" } do
      local open_file = open_fields:open(name)
      open_file.painted_field:mix(cell, { 1, 0, 0 }, 1)
      open_fields:painted(open_file, true)
    end
    assert(open_fields:save())
    local field = mote.field(path)
    assert.same({ 1, 1 }, { field:sample(0, 0, 0).x, field:sample(1, 1, 1).x })
  end)
end)
