-- The programs that open a window. They share Wine's display, so they are in one file, and take turns.
local Display = require("spec.support.display")
local Editing = require("spec.support.editing")
local Game = require("spec.support.game")
local mote = require("mote")
local scratch = require("spec.support.scratch")
local wine = require("spec.support.wine")

-- Starts mote.exe, which is killed when the spec ends.
local function start(folder, words, variables, finally)
  local display = setmetatable({ name = wine.DISPLAY, processes = {} }, Display)
  display:start(wine.command(folder, "mote.exe", words, variables) .. " >edit.log 2>&1")
  finally(function()
    if display.processes[1] then os.execute("kill -KILL " .. display.processes[1].id) end
    display:close()
  end)
  return display
end

-- The editor gives places within its window, and Wine chooses where that is.
local function find_window(editing)
  editing:xdotool("mousemove 640 400")
  local mouse = editing:wait_for("the mouse", function(seen)
    return seen.mouse[1] > 0 and seen.mouse
  end)
  function editing.xdotool(self, words)
    local x, y = words:match("^mousemove (%d+) (%d+)$")
    Editing.xdotool(self, x and ("mousemove %d %d"):format(x + 640 - mouse[1], y + 400 - mouse[2]) or words)
  end
end

describe("on Windows", function()
  it("the editor saves a drag into a file with CRLF, and shows a save by another program", function()
    local folder = wine.folder()
    local text = Game.emitter("\nbursts = { { count = 40 } }, lifetime = 1000,\nsize = 0.20,"):gsub("\n", "\r\n")
    folder:write("effets/étincelles.lua", text)
    local words = { "edit", "effets\\Étincelles.lua", "--size", "1000x700", "--bloom", "0" }
    local display = start(folder, words, { MOTE_EDITOR_LANDMARKS = "landmarks" }, finally)
    local editing = setmetatable({ folder = folder, display = display }, Editing)
    local function wait_for_count(count)
      editing:wait_for(count .. " particles", function(seen)
        return seen["tally 1"] and seen["tally 1"][1] == count
      end)
    end
    wait_for_count(40)
    find_window(editing)
    editing:click("Defaults")
    editing:drag("emitters.1.size", 60, 0)
    editing:press("ctrl+s")

    local saved = folder:read("effets/étincelles.lua")
    local size = saved:match("size = ([%d.]+),")
    assert.near(0.32, tonumber(size), 0.02)
    assert.equal(text:gsub("0%.20", size), saved)
    assert.same({ "étincelles.lua" }, scratch.list(folder:path("effets")))

    folder:write("effets/étincelles.lua", (saved:gsub("40", "70")))
    editing:settle()
    editing:press("r")
    wait_for_count(70)
    assert.equal("", folder:read("edit.log"))
  end)

  it("the example game finds its files, draws, and runs its mods", function()
    local folder = wine.folder()
    local result = wine.run(folder, "drive.exe", { "--picture", "out.png", "--size", "320x180", "--time", "6" })
    assert.equal(0, result.status, result.err)
    assert.matches("5 for wisps", result.out, 1, true)
    assert.not_matches("error:", result.out .. result.err, 1, true)
    local picture, colors, count = mote.image(folder:path("out.png")), {}, 0
    for x = 0, picture.width - 1 do
      local color = table.concat({ picture:pixel(x, picture.height // 2) }, " ")
      if not colors[color] then count = count + 1 end
      colors[color] = true
    end
    assert.is_true(count > 20)
  end)
end)
