local Drive = require("spec.support.drive")
local mote = require("mote")
local packages = require("spec.support.packages")
local program = require("spec.support.program")
local scratch = require("spec.support.scratch")

-- Each of these colours is on the screen for one reason only.
local function car_paint(r, g, b)
  return r > 130 and g < 70 and b < 70
end
local function fire(r, g, b)
  return r > 235 and g > 120 and b < 100
end
local function plasma(r, g, b)
  return b > 235 and g > 170 and r < 150
end
local function rally_smoke(r, g, b)
  return r > 150 and b > 150 and g < 90
end
local function green(r, g, b)
  return g > 130 and g > r + 60 and g > b + 40
end
local function sand(r, g, b)
  return r > 140 and r > g + 15 and g > b + 10
end
local function error_text(r, g, b)
  return r == 255 and math.abs(g - 115) <= 1 and b == 102
end

describe("the example game #window", function()
  local function start(...)
    if not Drive.is_playable() then pending("Xvfb or xdotool is not installed") end
    local game = Drive.start(...)
    finally(function()
      game:close()
    end)
    game:wait_to_see("the car", car_paint)
    return game
  end

  -- The car starts in range of a stack of crates.
  it("scores with the flamethrower's events", function()
    local game = start("--no-mods")
    assert.is_false(game:shows(fire))
    game:press("keydown space")
    game:wait_to_see("fire", fire)
    game:wait_for_line("score")
    game:quit()
    assert.matches("^score 100: 100 for crates\n", game:log())
  end)

  it("shows an edit while it is driven, and plays on through a broken one", function()
    local game = start()
    game:press("keydown Up keydown Right")
    assert.is_false(game:shows(green))
    game:edit("effects/exhaust.lua", 'to = "#383c48"', 'to = "#00ff00"')
    game:wait_to_see("green exhaust", green)

    assert.is_false(game:shows(error_text))
    game:edit("effects/exhaust.lua", "lifetime", "lifetimé")
    game:wait_for_line("exhaust.lua:11:")
    game:wait_to_see("the error", error_text)
    game:press("keyup Up")
    game:wait_to_lose("the green exhaust", green)
    game:press("keydown Up")
    game:wait_to_see("the last good exhaust", green)
    game:edit("effects/exhaust.lua", "lifetimé", "lifetime")
    game:wait_to_lose("the error", error_text)
    game:quit()
  end)

  it("has a mod that replaces the flame, and still does damage", function()
    local game = start()
    assert.is_false(game:shows(plasma))
    game:press("keydown space")
    game:wait_to_see("plasma", plasma)
    game:wait_for_line("100 for crates")
    game:press("keyup space key 1")
    game:wait_for_line("plasma is off")
    game:wait_to_lose("the burning crates", fire)
    game:press("keydown space")
    game:wait_to_see("the game's own flame", fire)
    assert.is_false(game:shows(plasma))
    game:press("key 1")
    game:wait_to_see("plasma again", plasma)
    game:quit()
    assert.not_matches("error", game:log())
  end)

  it("has a mod that patches the tyres' smoke", function()
    local game = start()
    assert.is_false(game:shows(rally_smoke))
    game:press("keydown Shift_L keydown Up")
    game:wait_to_see("coloured smoke", rally_smoke)
    game:press("key 2")
    game:wait_for_line("rally is off")
    game:wait_to_lose("the coloured smoke", rally_smoke)
    game:press("key 2")
    game:wait_to_see("coloured smoke again", rally_smoke)
    game:quit()
    assert.not_matches("error", game:log())
  end)

  it("reloads a mod that is saved, and turns off one that runs away", function()
    local game = start()
    game:press("keydown Shift_L keydown Up")
    game:edit("mods/rally/mod.lua", 'mote.range("#ff50a0", "#c060ff")', '"#00ff00"')
    game:wait_to_see("green smoke", green)
    game:edit("mods/rally/mod.lua", "on_load", "on_update = function() while true do end end, on_load")
    game:wait_for_line("rally/mod.lua:10:")
    game:wait_to_lose("the green smoke", green)
    game:wait_to_see("the error", error_text)
    game:press("keyup Shift_L keyup Up keydown space")
    game:wait_to_see("another mod's plasma", plasma)
    game:quit()
  end)

  it("has a mod that hears of a collapse, and sends a bonus for each of its twelve wisps", function()
    local game = start()
    game:press("key 3")
    game:wait_for_line("wisps is off")
    game:press("keydown space")
    game:wait_for_line("score 100: 100 for crates")
    game:press("keyup space key 3")
    game:wait_for_line("wisps is on")
    -- The stack comes back, to be burnt again.
    game:press("keydown space")
    game:wait_for_line("score 200: 100 for crates")
    game:press("keyup space")
    game:wait_for_line("score 260: 5 for wisps")
    game:quit()
    assert.not_matches("error", game:log())
  end)

  -- Beside its panel, the menu halves the picture's values, and its embers only add to them. A snowflake that had moved
  -- would leave a darker pixel.
  it("stands still under its menu, whose own effects play", function()
    local folder = Drive.copy()
    local function picture(name, ...)
      local words = { "game", "--no-mods", "--size", "700x320", "--time", "0.2", "--picture", name, ... }
      assert.equal(0, program.run(folder, words, nil, Drive.PATH).status)
      return mote.image(folder:path(name))
    end
    local playing, paused, darker, brighter = picture("playing.png"), picture("paused.png", "--menu"), 0, 0
    for y = 40, 319 do
      for x = 0, 110 do
        local change = paused:pixel(x, y) - (playing:pixel(x, y) + 0.02 * 255) / 2
        darker, brighter = darker + (change < -2 and 1 or 0), brighter + (change > 20 and 1 or 0)
      end
    end
    assert.equal(0, darker)
    assert.is_true(brighter > 50)
  end)

  it("turns a mod off, changes level and quits from its menu", function()
    local game = start()
    game:press("key Escape")
    game:wait_to_lose("the car under the menu", car_paint)
    game:press("key Down key Down key Down key Return")
    game:wait_for_line("plasma is off")
    game:press("key Up key Up key Return")
    game:wait_for_line("level: Sandstorm Fort")
    game:wait_for("the sand", function()
      return game:count(sand) > 320 * 180 / 4 / 3
    end)
    game:press("keydown space")
    game:wait_for_line("score 100: 100 for crates")
    game:press("keyup space key Escape key Down key Down key Return")
    assert.equal(0, game.display:await_end())
    assert.not_matches("error", game:log())
  end)

  it("plays the files that are beside it", function()
    local folder = Drive.copy()
    assert(os.execute(("cp %s %s"):format(scratch.quote(Drive.PATH), scratch.quote(folder:path("game")))))
    folder:write("game/effects/exhaust.lua", 'error("the copy")')
    local result = program.run(folder, { "--picture", "out.png" }, nil, folder:path("game/drive"))
    assert.matches("exhaust.lua:1: the copy", result.out, 1, true)
  end)

  it("says what is wrong with its arguments, its folder or its display", function()
    local folder = Drive.copy()
    local function run(...)
      return program.run(folder, { ... }, nil, Drive.PATH)
    end
    for _, words in ipairs {
      { "--size", "12" },
      { "--size", "0x5" },
      { "--time", "nan" },
      { "--level", "3" },
      { "--picture" },
      { "-x" },
    } do
      local result = run(table.unpack(words))
      assert.equal(2, result.status)
      assert.matches("^usage: drive", result.err)
    end
    folder:write("game/effects/exhaust.lua", "\nreturn {")
    for message, result in pairs {
      ["there is no display"] = run("game"),
      ["nowhere/shaders/light.glsl"] = run("nowhere", "--picture", "out.png"),
      ["exhaust.lua:2:"] = run("game", "--picture", "out.png"),
    } do
      assert.equal(1, result.status)
      assert.matches(message, result.out, 1, true)
    end
  end)

  it("builds by itself against an installed mote, and draws a picture with no display #installed", function()
    local folder = Drive.copy()
    local build = packages.examples("docs/example-game.md", "Building it yourself", "sh")()
    local paths = packages.paths(packages.install(folder))
    packages.shell(
      folder,
      paths .. "cd game\n" .. build .. "build/drive --picture ../out.png --size 320x180 --time 0.5"
    )
    local image, seen = mote.image(folder:path("out.png")), { [car_paint] = 0, [plasma] = 0 }
    for at = 0, 320 * 180 - 1 do
      for test, count in pairs(seen) do
        if test(image:pixel(at % 320, at // 320)) then seen[test] = count + 1 end
      end
    end
    assert.is_true(seen[car_paint] > 50 and seen[plasma] > 10)
  end)
end)
