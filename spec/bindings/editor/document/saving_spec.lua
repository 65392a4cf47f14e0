local documents = require("spec.support.documents")
local lfs = require("lfs")
local platform = require("spec.support.platform")
local scratch = require("spec.support.scratch")

local Document, effect = documents.Document, documents.effect

local TEXT = effect([[

  emitters = {
    {
      name = "a",
      rate = 10, size = 1,
      blend = "add",
    },
    {
      name = "b",
      rate = 20, size = 1,
      blend = "add",
    },
  },
]])
local RATE = { "emitters", 1, "rate" }

local function with(...)
  local text, changes = TEXT, { ... }
  for index = 1, #changes, 2 do
    text = text:gsub(changes[index], changes[index + 1], 1)
  end
  return text
end

describe("saving a document", function()
  it("keeps a byte-order mark, UTF-16 and line endings", function()
    local function utf16(text, encoding)
      local unit, units = ({ ["UTF-16LE"] = "<I2", ["UTF-16BE"] = ">I2" })[encoding], {}
      if not unit then return "\u{feff}" .. text end
      for _, code in utf8.codes("\u{feff}" .. text) do
        local high, low = 0xd800 + ((code - 0x10000) >> 10), 0xdc00 + (code & 0x3ff)
        units[#units + 1] = code < 0x10000 and unit:pack(code) or unit:pack(high) .. unit:pack(low)
      end
      return table.concat(units)
    end
    local before = ("-- é 🔥\n" .. TEXT):gsub("\n", "\r\n")
    local after = before:gsub('"add",\r\n', '%0      texture = "é🔥.png",\r\n', 1)
    for _, encoding in ipairs { "UTF-8", "UTF-16LE", "UTF-16BE" } do
      local document, folder = documents.open(utf16(before, encoding))
      assert(document:set({ "emitters", 1, "texture" }, "é🔥.png"))
      assert(document:save())
      assert.equal(utf16(after, encoding), folder:read("effect.lua"))
    end
  end)

  it("replaces the file at one stroke, and keeps its mode and a link to it", function()
    if platform.LACKS_LINKS then pending(platform.LACKS_LINKS) end
    local folder = scratch.folder()
    local path = folder:write("real/fire.lua", TEXT)
    assert(os.execute("chmod 640 " .. path))
    assert(lfs.link("real/fire.lua", folder:path("link.lua"), true))
    local reader <close> = assert(io.open(path, "rb"))
    local document = assert(Document.open(folder:path("link.lua")))
    assert(document:set(RATE, 5))
    assert.same({ true, true, false }, { document:is_dirty(), document:save(), document:is_dirty() })
    assert.same({ with("10", "5"), TEXT }, { folder:read("real/fire.lua"), reader:read("a") })
    assert.equal("rw-r-----", lfs.attributes(path, "permissions"))
    assert.equal("link", lfs.symlinkattributes(folder:path("link.lua"), "mode"))
    assert.same({ "fire.lua" }, scratch.list(folder:path("real")))
    assert.same({ false, true }, { document:poll(), document:undo() })
  end)

  it("writes again a file that was removed, and says why if it cannot", function()
    local document, folder = documents.open(TEXT)
    assert(os.remove(document.path))
    assert(document:save())
    assert.equal(TEXT, folder:read("effect.lua"))
    assert(os.remove(document.path) and os.remove(folder.root))
    assert.matches("effect.lua: cannot be written: No such file", select(2, document:save()))
    assert.same({ TEXT, true }, { document.text, document:is_dirty() })
    assert.matches("effect.lua: cannot be read", select(2, Document.open(document.path)))
  end)
end)

describe("a change from outside", function()
  local document, folder
  before_each(function()
    document, folder = documents.open(TEXT)
  end)

  local function outside(text)
    folder:write("effect.lua", text)
    return document:poll()
  end

  it("appears at once, even if it is broken", function()
    assert.same({ false, true }, { document:poll(), outside(with("10", "11")) })
    assert.same({ 11, false }, { document:get(RATE).value, document:is_dirty() })
    assert.same({ true, 6 }, { outside(with("10", "")), document.problem.line })
    assert.is_nil(document:set(RATE, 1))
    assert.same({ true }, { outside(TEXT), document.problem })
  end)

  it("is merged with unsaved edits, on the same line too, and outlasts their undoing", function()
    assert(document:set(RATE, 5))
    assert.is_true(outside("-- new\n" .. with("size = 1", "size = 2")))
    assert.equal("-- new\n" .. with("10", "5", "size = 1", "size = 2"), document.text)
    assert.is_true(document:undo())
    assert.same({ folder:read("effect.lua"), false }, { document.text, document:is_dirty() })
    assert.is_true(document:redo())
    assert.equal(5, document:get(RATE).value)
  end)

  it("is not overwritten by a save that comes before a poll", function()
    assert(document:set({ "emitters", 1, "mass" }, 2))
    folder:write("effect.lua", with('"add",\n', "%0      spin = 3,\n"))
    assert(document:save())
    local emitter = documents.run(folder:read("effect.lua")).emitters[1]
    assert.same({ 2, 3 }, { emitter.mass, emitter.spin })
  end)

  for winner, rate in pairs { mine = "5", theirs = "7" } do
    it("that collides keeps both until the user chooses " .. winner, function()
      assert(document:set(RATE, 5) and document:set({ "emitters", 2, "rate" }, 21))
      local mine, theirs = document.text, with("10", "7", '"add"', '"alpha"')
      assert.same({ false, { line = 6, theirs = theirs } }, { outside(theirs), document.conflict })
      assert.matches("effect.lua:6: ", select(2, document:save()))
      assert.same({ mine, theirs }, { document.text, folder:read("effect.lua") })
      document:resolve(winner)
      assert(document:save())
      assert.equal(with("10", rate, "20", "21", '"add"', '"alpha"'), folder:read("effect.lua"))
      assert.same({ true, mine }, { document:undo(), document.text })
    end)
  end

  it("stops colliding when it is taken back", function()
    assert(document:set(RATE, 5))
    outside(with("10", "7"))
    outside(TEXT)
    assert.same({ 5 }, { document:get(RATE).value, document.conflict })
  end)

  it("collides if both add the same field", function()
    assert(document:set({ "emitters", 1, "mass" }, 2))
    outside(with('"a",', '"a", mass = 3,'))
    assert.is_table(document.conflict)
    document:resolve("theirs")
    assert.equal(3, documents.run(document.text).emitters[1].mass)
  end)

  it("is merged with edits to an emitter that either side has renamed", function()
    assert(document:set(RATE, 5) and document:set({ "emitters", 2, "name" }, "sparks"))
    outside(with('"a"', '"smoke"', "20", "21"))
    assert.same(
      { with('"a"', '"smoke"', "10", "5", '"b"', '"sparks"', "20", "21") },
      { document.text, document.conflict }
    )
  end)

  it("that cannot be merged says so, and undo brings back the side that lost", function()
    local theirs = with("10", "7", "20", "") .. "-- an hour's work\n"
    for winner, loser in pairs { mine = theirs, theirs = with("10", "5") } do
      document, folder = documents.open(TEXT)
      assert(document:set(RATE, 5))
      outside(theirs)
      assert.is_true(document.conflict.is_total)
      document:resolve(winner)
      assert(document:save())
      assert.same({ true, loser }, { document:undo(), document.text })
    end
  end)

  it("never lands in another emitter that looks the same", function()
    assert(document:move({ "emitters", 1 }, 2))
    outside(with('"add"', '"alpha"'))
    assert.is_table(document.conflict)
  end)
end)
