local documents = require("spec.support.documents")
local lfs = require("lfs")

local OpenFields = require("bindings.editor.open_fields")
local PaintedField = require("bindings.editor.field_painting")
local Recovery = require("bindings.editor.recovery")
local Unsaved = require("bindings.editor.unsaved")
local recovery_file = require("bindings.editor.recovery_file")

local RATE = { "emitters", 1, "rate" }

local function effect(rate, size)
  return documents.effect(('emitters = { { rate = %d, size = %d, field = "wind.fga" } }'):format(rate, size))
end

describe("unsaved work", function()
  local folder
  before_each(function()
    folder = select(2, documents.open(effect(1, 1)))
    folder:write("wind.fga", PaintedField.blank(2))
  end)

  -- An editor with no window. One that is dropped has been killed.
  local function start()
    local document = assert(documents.Document.open(folder:path("effect.lua")))
    local fields = OpenFields.new(document, Unsaved.new())
    return { document = document, fields = fields, recovery = Recovery.open(document, fields) }
  end

  local function edit(editor, rate, clock, is_dragging)
    assert(editor.document:set(RATE, rate))
    editor.recovery:keep(clock or 0, is_dragging)
    return editor
  end

  local function paint(editor, name)
    local open_file = editor.fields:open(name)
    open_file.painted_field:mix(0, { 1, 2, 3 }, 1)
    editor.fields:painted(open_file, true)
    editor.recovery:keep(0)
    return open_file.text
  end

  local function restored()
    local editor = start()
    editor.recovery:accept_offer()
    editor.fields:poll()
    editor.recovery:keep(0)
    return editor
  end

  local function files_kept()
    local count = 0
    for name in lfs.dir(folder.root) do
      count = count + (name:find("%.unsaved$") and 1 or 0)
    end
    return count
  end

  it("comes back as edits that can be undone, and changes no file until they are saved", function()
    local painted = paint(edit(start(), 2), "wind.fga")
    local editor = restored()
    assert.same({ effect(2, 1), painted }, { editor.document.text, editor.fields:open("wind.fga").text })
    assert.same({ effect(1, 1), PaintedField.blank(2) }, { folder:read("effect.lua"), folder:read("wind.fga") })
    editor.fields:travel(true)
    editor.document:undo()
    assert.is_false(editor.document:is_dirty() or editor.fields:is_dirty())
  end)

  it("outlives a second kill, and leaves no file once it is saved", function()
    local first = start()
    local name = first.fields:create()
    assert(first.document:set({ "emitters", 1, "field" }, name))
    local painted = paint(first, name)
    restored()
    assert.equal(1, files_kept())
    local editor = restored()
    assert(editor.fields:save() and editor.document:save())
    editor.recovery:keep(0)
    assert.same({ first.document.text, painted, 0 }, { folder:read("effect.lua"), folder:read(name), files_kept() })
  end)

  it("is on disk within a second of a change in a drag", function()
    local editor = edit(edit(start(), 2, 10, true), 3, 10.1, true)
    editor.recovery:keep(11, true)
    assert.equal(effect(3, 1), restored().document.text)
  end)

  it("is merged with what was saved after it", function()
    edit(start(), 2)
    folder:write("effect.lua", effect(1, 5))
    assert.equal(effect(2, 5), restored().document.text)
  end)

  it("cannot be saved over newer work until the user has chosen", function()
    paint(edit(start(), 2), "wind.fga")
    folder:write("effect.lua", effect(3, 1))
    folder:write("wind.fga", PaintedField.blank(3))
    local editor = restored()
    assert.is_nil(editor.document:save())
    assert.is_nil(editor.fields:save())
    assert.same({ effect(3, 1), PaintedField.blank(3) }, { folder:read("effect.lua"), folder:read("wind.fga") })
    editor.document:resolve("theirs")
    editor.fields:resolve("theirs")
    editor.recovery:keep(0)
    assert.equal(0, files_kept())
  end)

  it("is not offered if the files already have it", function()
    local editor = edit(start(), 2)
    paint(editor, "wind.fga")
    assert(editor.fields:save() and editor.document:save())
    assert.same({ {}, 0 }, { start().recovery.offers, files_kept() })
  end)

  it("is offered at every start until it is discarded", function()
    edit(start(), 2)
    start().recovery:keep(0)
    start().recovery:discard_offer()
    assert.equal(0, files_kept())
  end)

  it("of two editors is kept apart, even if one is told to discard the other's", function()
    local first, second = edit(start(), 2), start()
    second.recovery:discard_offer()
    edit(second, 3)
    first.recovery:keep(1)
    local texts = {}
    for _, offer in ipairs(start().recovery.offers) do
      texts[offer.work[1].text] = true
    end
    assert.same({ [effect(2, 1)] = true, [effect(3, 1)] = true }, texts)
  end)

  it("that cannot be written is reported, and tried again", function()
    local editor = start()
    assert(lfs.mkdir(editor.recovery.path))
    assert.matches("cannot be kept in", edit(editor, 2).recovery.problem)
    assert(lfs.rmdir(editor.recovery.path))
    editor.recovery:keep(1)
    assert.is_nil(editor.recovery.problem)
    assert.equal(effect(2, 1), restored().document.text)
  end)

  it("is read back whatever its bytes, and never from a file that is cut short", function()
    local work = { { base = "", text = "\0\r\n==== end\n" }, { field = "a\nb.fga", text = "==== text, 1 bytes\n" } }
    local bytes = recovery_file.write(work, 77)
    assert.same({ work, 77 }, { recovery_file.read(bytes) })
    for length = 0, #bytes - 1 do
      assert.is_nil(recovery_file.read(bytes:sub(1, length)))
    end
  end)
end)
