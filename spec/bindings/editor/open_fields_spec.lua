local documents = require("spec.support.documents")
local mote = require("mote")

local Canvas = require("bindings.editor.field_painting")
local Canvases = require("bindings.editor.open_fields")
local Unsaved = require("bindings.editor.unsaved")

describe("painted fields", function()
  it("keep the strokes of two forces that spell one file differently", function()
    local document, folder = documents.open(documents.effect(""))
    local path = folder:write("wind.fga", Canvas.blank(2))
    local canvases = Canvases.new(document, Unsaved.new())
    for cell, name in pairs { [0] = "wind.fga", [7] = "./wind.fga" } do
      local sheet = canvases:open(name)
      sheet.canvas:mix(cell, { 1, 0, 0 }, 1)
      canvases:painted(sheet, true)
    end
    assert(canvases:save())
    local field = mote.field(path)
    assert.same({ 1, 1 }, { field:sample(0, 0, 0).x, field:sample(1, 1, 1).x })
  end)
end)
