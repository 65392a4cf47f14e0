local Editing = require("spec.support.editing")
local scratch = require("spec.support.scratch")

local EFFECT = [[
local mote = require "mote"

return mote.effect {
  emitters = {
    { rate = 40, shape = mote.shape.cylinder { arc = 4 }, size = 0.3, mesh = mote.mesh.ring { outer = 0.50 } },
  },
}
]]

describe("a built-in mesh in the editor #window", function()
  it("has fields that can be dragged", function()
    local lacks, folder = Editing.lacks(), scratch.folder()
    if lacks then pending("it needs " .. lacks) end
    folder:write("rings.lua", EFFECT)
    local editing = Editing.open(folder, "rings.lua")
    finally(function()
      editing:close()
    end)
    editing:click("Defaults")
    editing:drag("emitters.1.mesh.outer", 60, 0)
    editing:click("Save")
    local saved = folder:read("rings.lua")
    assert.is_true(tonumber(saved:match("outer = ([%d.]+)")) > 0.6)
    assert.equal(EFFECT, (saved:gsub("outer = [%d.]+", "outer = 0.50")))
    assert.equal("", folder:read("edit.log"))
  end)
end)
