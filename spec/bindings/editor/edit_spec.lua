local Editing = require("spec.support.editing")
local json = require("dkjson")
local lfs = require("lfs")
local mote = require("mote")
local program = require("spec.support.program")
local scratch = require("spec.support.scratch")

local EFFECT = [[
-- Sparks, with a layout of their own.
local mote = require "mote"

local height = 0.5

return mote.effect {
  emitters = {
    {
      name     = "sparks",
      bursts   = { { count = 40 } },
      lifetime = 1000, -- so that all stay
      shape    = mote.shape.sphere { radius = height * 2 },
      sprite   = "square",
      size     = 0.20,
      color_over_life = mote.gradient { { 0, '#0000ff' }, { 0.5, '#0000ff' }, { 1, '#0000ff00' } },
    },
  },
}
]]

local function replaced(text, old, new)
  local from, to = assert(text:find(old, 1, true))
  return text:sub(1, from - 1) .. new .. text:sub(to + 1)
end

describe("mote edit #window", function()
  local folder, editing
  before_each(function()
    folder = scratch.folder()
    folder:write("sparks.lua", EFFECT)
  end)

  local function need_editor()
    local lacks = Editing.lacks()
    if lacks then pending("it needs " .. lacks) end
  end

  -- With only the written fields on show, all of them fit in the window.
  local function open()
    need_editor()
    editing = Editing.open(folder, "sparks.lua")
    finally(function()
      editing:close()
    end)
    editing:click("Defaults")
  end

  local function has_recovery_file()
    for name in lfs.dir(folder.root) do
      if name:find("%.unsaved$") then return true end
    end
    return false
  end

  local function wait_for_count(emitter, count)
    editing:wait_for(count .. " particles", function(seen)
      return seen["tally " .. emitter] and seen["tally " .. emitter][1] == count
    end)
  end

  local function blue_pixels()
    local count = 0
    editing.display:scan(function(x, _, r, g, b)
      if x > 300 and x < 600 and b > 240 and r + g < 16 then count = count + 1 end
    end)
    return count
  end

  local function first_error(seen)
    for name in pairs(seen) do
      if name:find("^error: ") then return name end
    end
  end

  it("names a file that is not there, and says so when there is no display", function()
    need_editor()
    assert.matches("^fire.lua: cannot be read", program.run(folder, { "edit", "fire.lua" }).err)
    local result = program.run(folder, { "edit", "sparks.lua" })
    assert.equal(1, result.status)
    assert.matches("there is no display", result.err, 1, true)
  end)

  it("saves a drag and a gradient's edit, and nothing of an emitter that was added and undone", function()
    open()
    wait_for_count(1, 40)
    assert.same({ 12 }, editing:find("emitters.1.shape.radius computed"))
    local compiles, before = editing:find("frame")[3], blue_pixels()
    editing:drag("emitters.1.size", 60, 0, function()
      editing:wait_for("larger sprites", function()
        return blue_pixels() > 1.3 * before
      end)
    end)
    local bar = editing:find("emitters.1.color_over_life bar")
    editing:drag("emitters.1.color_over_life key 2", (bar[3] - bar[1]) / 4, 0)
    assert.equal(compiles, editing:find("frame")[3])

    editing:click("Add")
    editing:find("tally 2")
    editing:press("ctrl+z")
    assert.is_nil(editing:look()["emitter 2"])
    wait_for_count(1, 40)
    assert.equal(EFFECT, folder:read("sparks.lua"))
    editing:click("Save")

    local saved = folder:read("sparks.lua")
    local size, time = saved:match("size     = ([%d.]+),"), saved:match("{ ([%d.]+), '#0000ff' }, { 1,")
    assert.near(0.32, tonumber(size), 0.02)
    assert.near(0.76, tonumber(time), 0.02)
    assert.equal(replaced(replaced(EFFECT, "0.20", size), "{ 0.5,", "{ " .. time .. ","), saved)
    assert.equal("", folder:read("edit.log"))
  end)

  it("drags a number of particles by whole ones, and carries a new name to the actions", function()
    local parent = replaced(EFFECT, "bursts   = { { count = 40 } }", 'capacity = 40, on_death = { emit = "sparks" }')
    folder:write("sparks.lua", parent)
    open()
    editing:drag("emitters.1.capacity", 33, 0)
    editing:click("emitters.1.name", 0.9)
    editing:press("x")
    editing:press("ctrl+q")
    assert.equal(0, editing:leave_by("Save and quit"), folder:read("edit.log"))
    local saved = folder:read("sparks.lua")
    local capacity = saved:match("capacity = (%d+),")
    assert.near(70, tonumber(capacity), 10)
    assert.equal(replaced(parent, "40", capacity):gsub('"sparks"', '"sparksx"'), saved)
  end)

  it("asks before it quits with unsaved work", function()
    open()
    editing:click("Copy")
    editing:press("ctrl+q")
    editing:click("Cancel")
    assert.is_nil(editing:look().Discard)
    assert.equal(EFFECT, folder:read("sparks.lua"))
    editing:press("ctrl+q")
    assert.equal(0, editing:leave_by("Save and quit"), folder:read("edit.log"))
    assert.matches('name     = "sparks 2"', folder:read("sparks.lua"), 1, true)
  end)

  it("takes a name that is still being typed when it saves or quits", function()
    open()
    local function type_on(letter, shortcut)
      editing:click("emitters.1.name", 0.9)
      editing:press(letter)
      editing:press(shortcut)
    end
    type_on("x", "ctrl+s")
    editing:wait_for("the save", function()
      return folder:read("sparks.lua") ~= EFFECT
    end)
    assert.equal(replaced(EFFECT, '"sparks"', '"sparksx"'), folder:read("sparks.lua"))
    type_on("y", "ctrl+q")
    assert.equal(0, editing:leave_by("Save and quit"), folder:read("edit.log"))
    assert.equal(replaced(EFFECT, '"sparks"', '"sparksxy"'), folder:read("sparks.lua"))
  end)

  it("reads a comma in a number as the decimal point, and keeps one in a name", function()
    open()
    for field, keys in pairs { size = { "0", "comma", "5" }, name = { "comma" } } do
      editing:click("emitters.1." .. field, 0.9)
      for _, key in ipairs(keys) do
        editing:press(key)
      end
      editing:press("Return")
    end
    editing:press("ctrl+s")
    assert.equal(replaced(replaced(EFFECT, "0.20", "0.5"), '"sparks"', '"sparks,"'), folder:read("sparks.lua"))
  end)

  it("asks about unsaved work when its terminal is closed", function()
    open()
    editing:click("Copy")
    assert(os.execute("kill -HUP " .. editing.display.processes[1].id))
    assert.equal(0, editing:leave_by("Save and quit"), folder:read("edit.log"))
    assert.matches('"sparks 2"', folder:read("sparks.lua"), 1, true)
  end)

  it("offers the edits and strokes of an editor that was killed", function()
    local original = 'local mote = require "mote"\nreturn mote.effect { emitters = { { forces = {} } } }\n'
    folder:write("sparks.lua", original)
    open()
    editing:click("emitters.1.forces")
    editing:click("choice field")
    editing:drag("emitters.1.forces.1.field canvas", 30, 0)
    editing:close()
    os.remove(folder:path("landmarks"))
    editing = Editing.open(folder, "sparks.lua")
    editing:click("Restore")
    assert.is_nil(first_error(editing:look()))
    assert.equal(original, folder:read("sparks.lua"))
    editing:press("ctrl+q")
    assert.equal(0, editing:leave_by("Save and quit"), folder:read("edit.log"))
    assert.matches('field = "sparks-field.fga"', folder:read("sparks.lua"), 1, true)
    assert.is_true(mote.field(folder:path("sparks-field.fga")):sample(0.55, 0.5, 0.2).x > 0.3)
    assert.is_false(has_recovery_file())
  end)

  it("mutes, scrubs and discards without touching the file", function()
    open()
    editing:wait_for("sprites", function()
      return blue_pixels() > 0
    end)
    editing:click("muted 1")
    editing:wait_for("no sprites", function()
      return blue_pixels() == 0
    end)
    editing:click("ruler", 0.5)
    local time = editing:find("time")[1]
    assert.near(30, time, 0.5)
    editing:press("Left")
    assert.near(time - 1 / 60, editing:find("time")[1], 1e-6)
    wait_for_count(1, 40)
    editing:click("Remove")
    editing:press("ctrl+q")
    assert.is_true(has_recovery_file())
    assert.equal(0, editing:leave_by("Discard"), folder:read("edit.log"))
    assert.is_false(has_recovery_file())
    assert.equal(EFFECT, folder:read("sparks.lua"))
  end)

  it("shows a text editor's changes, plays on through its errors, and asks when the two collide", function()
    open()
    editing:drag("emitters.1.size", 30, 0)
    local theirs = replaced(EFFECT, '"square"', '"sqare"')
    folder:write("sparks.lua", theirs)
    assert.matches('sparks.lua:13: .*"sqare"', editing:wait_for("the error", first_error))
    wait_for_count(1, 40)

    theirs = replaced(
      replaced(EFFECT, "0.20", "0.05"),
      "    },\n",
      "    },\n    { bursts = { { count = 7 } }, lifetime = 1000, prewarm = 1 },\n"
    )
    folder:write("sparks.lua", theirs)
    editing:click("Keep mine")
    editing:find("tally 2")
    assert.is_nil(first_error(editing:look()))
    editing:press("ctrl+s")
    local saved = folder:read("sparks.lua")
    local size = saved:match("size     = ([%d.]+),")
    assert.near(0.26, tonumber(size), 0.02)
    assert.equal(replaced(theirs, "0.05", size), saved)
  end)

  it("says that its file has gone, and writes it again", function()
    open()
    assert(os.remove(folder:path("sparks.lua")))
    assert.matches("sparks.lua: cannot be read: No such file", editing:wait_for("the notice", first_error), 1, true)
    editing:press("ctrl+s")
    assert.same({ EFFECT }, { folder:read("sparks.lua"), first_error(editing:look()) })
  end)

  it("opens a file that does not load, plays it once it is mended, and takes a typed number", function()
    folder:write("sparks.lua", replaced(EFFECT, "= 0.5", "= = 0.5"))
    open()
    assert.matches("sparks.lua:4: ", editing:wait_for("the error", first_error), 1, true)
    folder:write("sparks.lua", EFFECT)
    wait_for_count(1, 40)
    editing:click("emitters.1.bursts.1.count")
    for _, key in ipairs { "2", "5", "Return", "r", "ctrl+s" } do
      editing:press(key)
    end
    wait_for_count(1, 25)
    assert.equal(replaced(EFFECT, "40", "25"), folder:read("sparks.lua"))
  end)

  it("paints a vector field, undoes a stroke, and saves an .fga", function()
    folder:write("sparks.lua", 'local mote = require "mote"\nreturn mote.effect { emitters = { { forces = {} } } }\n')
    open()
    editing:click("emitters.1.forces")
    editing:click("choice field")
    editing:drag("emitters.1.forces.1.field canvas", 30, 0)
    editing:drag("emitters.1.forces.1.field canvas", 0, 30)
    editing:press("ctrl+z")
    assert.is_nil(lfs.attributes(folder:path("sparks-field.fga")))
    editing:press("ctrl+s")
    assert.is_nil(first_error(editing:look()))
    assert.matches('mote.force.field { field = "sparks-field.fga" }', folder:read("sparks.lua"), 1, true)
    local field = mote.field(folder:path("sparks-field.fga"))
    local middle = field:sample(0.55, 0.5, 0.2)
    assert.is_true(middle.x > 0.3)
    assert.same({ 0, 0, 0 }, { middle.y, middle.z, field:sample(0.1, 0.9, 0.5).x })
  end)

  it("opens every stock effect, and shows each of its emitters", function()
    need_editor()
    assert(os.execute("cp -r scripts/effects/. " .. scratch.quote(folder.root)))
    folder:write("shown.lua", EFFECT)
    -- A window that is tall enough for most fields, and too narrow for a picture that would take long to draw.
    editing = Editing.open(folder, "shown.lua", 480, 1400)
    finally(function()
      editing:close()
    end)
    editing:press("space")
    editing:press("r")
    local shown = 0
    for name in lfs.dir("scripts/effects") do
      if name:find("%.lua$") then
        local version = editing:find("document")[1]
        -- It stays under its own name too, since another may be a variant of it.
        folder:write("next.lua", folder:read(name))
        assert(os.rename(folder:path("next.lua"), folder:path("shown.lua")))
        local seen = editing:wait_for(name, function(seen)
          return seen.document[1] > version and seen
        end)
        for index = 1, seen.document[2] do
          local row = editing:find("emitter " .. index)
          editing:send(("mousemove %d %d click 1"):format(row[1] + 5, row[2] + 5), 2)
          seen = editing:look()
          assert(seen["muted " .. index], name .. " does not play emitter " .. index)
          assert.is_nil(first_error(seen))
          shown = shown + 1
        end
      end
    end
    assert.is_true(shown > 30)
    assert.equal(0, editing.display:stop(), folder:read("edit.log"))
  end)

  it("is measured with no display, and compiles nothing in a drag", function()
    need_editor()
    local result = program.run(folder, { "bench", "editor", "--frames", "3", "--json", "--pictures", folder.root })
    assert.equal(0, result.status, result.err)
    local case = assert(json.decode(result.out)).cases[1]
    assert.same({ 20, 0 }, { case.emitters, case.shader_compiles })
    assert.near(20 * 200 * 1.25, case.particles, 250)
    assert.matches("^\137PNG", folder:read("mote-bench-editor.png"))
  end)
end)
