-- One system saves a game and plays on. The other restores it, in another folder, and must play on in the same way.
local program = require("spec.support.program")
local scratch = require("spec.support.scratch")
local snapshot_game = require("spec.support.snapshot_game")
local wine = require("spec.support.wine")

local FILES = {
  ["Base/Beacon.lua"] = [[
    local mote, tuning = require "mote", require "Parts.Tuning"
    return mote.effect {
      emitters = { { name = "light", rate = 10, lifetime = 100, speed = 1, spread = 1, mesh = "Parts\\Tile é.obj" } },
      on_start = function(fx)
        fx:task(function()
          local notes, large = [=[a text of
            two lines]=], 1 << 40
          for beat = 1, 1000 do
            mote.wait(tuning.period)
            fx.state.log = ("%d %d %d %.6f"):format(beat, large + beat, #notes, beat * 2 ^ (1 / 12) * 10 ^ -0.3 * 0.9 ^ 60)
          end
        end)
      end,
    }]],
  ["Base/Parts/Tuning.lua"] = "return { period = 0.25 }",
  ["Base/Parts/Tile é.obj"] = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n",
  ["mods/Échos/effects/Mist.lua"] = [[
    local mote = require "mote"
    return mote.effect { emitters = { { rate = 20, lifetime = 100, speed = 1, spread = 1 } } }]],
  ["mods/Échos/mod.lua"] = [[
    local mote = require "mote"
    return mote.mod {
      name = "echoes",
      on_load = function(mod)
        mod:patch("base:Beacon", function(def) def:emitter("light").rate = 30 end)
        mod:task(function()
          local mist = mod.world:spawn("echoes:Mist", { name = "mist" })
          for echo = 1, 1000 do
            mote.wait(0.3)
            mod:send("echo", { number = echo, name = mist.name })
          end
        end)
      end,
    }]],
  ["main.lua"] = [[
    local mote, game = require "mote", require "game"
    local modded, plain = mote.world(), mote.world()
    modded:mount("base", "Base")
    modded:load_mods("mods", { time = 5, load_time = 20, total_time = 5 })
    if arg[1] == "save" then
      modded:spawn("base:Beacon", { name = "beacon" })
      modded:prop { file = "Base/Parts/Tile é.obj", name = "tile" }
      for _ = 1, 20 do modded:update(0.05) end
      game.start(plain)
      game.play(plain, 1, 40)
    end
    for name, world in pairs { modded = modded, plain = plain } do
      local file <close> = assert(io.open(name, arg[1] == "save" and "wb" or "rb"))
      if arg[1] == "save" then file:write(world:save()) else world:restore(file:read("a")) end
    end
    modded:on("echo", function(data) print("echo", data.number, data.name) end)
    for _ = 1, 20 do modded:update(0.05) end
    local beacon = modded:find("beacon")
    print(beacon.state.log, beacon:emitter(1):count(), modded:find("mist"):emitter(1):count(), modded:find("tile").name)
    print(modded:errors()[1], plain:errors()[1])
    print(game.play(plain, 41, 50))]],
}

local SYSTEMS = {
  Linux = { folder = scratch.folder, line_end = "\n", run = program.run },
  Windows = {
    folder = wine.folder,
    line_end = "\r\n",
    run = function(folder, words)
      return wine.run(folder, "mote.exe", words)
    end,
  },
}

-- Gives the lines that it printed, and the folder.
local function play(system, step, saved_in)
  local folder = system.folder()
  for _, files in ipairs { snapshot_game.FILES, FILES } do
    for name, text in pairs(files) do
      folder:write(name, (text:gsub("\n", system.line_end)))
    end
  end
  for _, name in ipairs(saved_in and { "modded", "plain" } or {}) do
    folder:write(name, saved_in:read(name))
  end
  local result, lines = system.run(folder, { "script", "main.lua", step }), {}
  assert.same({ 0, "" }, { result.status, result.err })
  for line in result.out:gmatch("[^\n]+") do
    lines[#lines + 1] = line
  end
  return lines, folder
end

-- The two C libraries write numbers in hexadecimal differently, and may round a sine differently.
local function assert_same_line(expected, actual)
  local next_word = actual:gmatch("%S+")
  for word in expected:gmatch("%S+") do
    local other = next_word()
    if word:find("^-?0x") then
      assert.near(tonumber(word), tonumber(other), 1e-4, actual)
    else
      assert.equal(word, other, actual)
    end
  end
end

describe("a snapshot with mods, sleeping tasks and particles", function()
  for from, to in pairs { Linux = "Windows", Windows = "Linux" } do
    it(("from %s goes on under %s, whose scripts have other line ends"):format(from, to), function()
      local expected, folder = play(SYSTEMS[from], "save")
      assert.equal("echo\t4\tmist", expected[1])
      assert.matches("^%d 109951162778%d 31 0.00%d+\t60\t%d+\ttile$", expected[4])
      assert.equal("nil\tnil", expected[5])
      assert.is_true(#expected > 500)
      local actual = play(SYSTEMS[to], "restore", folder)
      assert.equal(#expected, #actual)
      for index, line in ipairs(expected) do
        assert_same_line(line, actual[index])
      end
    end)
  end
end)
