-- A game that offers one effect as "base:fire", and has a folder of mods.
local Game = require("spec.support.game")
local assert = require("luassert")

local Modded = setmetatable({}, Game)
Modded.__index = Modded

Modded.FIRE = Game.effect([[params = { heat = 1 },
  emitters = { { name = "embers", rate = 10, lifetime = 100, size = 1, sprite = "square", color = "#ff0000" } }]])

-- So that a slow machine, or a sanitizer, turns off no honest mod.
Modded.AMPLE = { time = 5, load_time = 20, total_time = 5 }

function Modded.new(options)
  local game = setmetatable(Game.new(options), Modded)
  game:write("base/fire.lua", Modded.FIRE)
  game:write("mods/read me.txt", "Put mods here.")
  game.world:mount("base", game.folder:path("base"))
  game.heard = {}
  game.world:on("said", function(data)
    game.heard[#game.heard + 1] = data.what
  end)
  return game
end

-- The text of a mod.lua. It adds no lines before `fields`. `say(mod, what)` adds to `game.heard`.
function Modded.manifest(name, fields)
  local say = 'local function say(mod, what) mod:send("said", { what = what }) end; '
  return Game.script(("%sreturn mote.mod { name = %q, %s\n}"):format(say, name, fields or ""))
end

function Modded:mod(name, fields)
  return self:write("mods/" .. name .. "/mod.lua", Modded.manifest(name, fields))
end

function Modded:on_load(name, body, fields)
  return self:mod(name, (fields or "") .. " on_load = function(mod) " .. body .. "\nend")
end

function Modded:load(budget)
  return self.world:load_mods(self.folder:path("mods"), budget or Modded.AMPLE)
end

-- The same for mods that must all load.
function Modded:load_all(budget)
  for _, mod in ipairs(self:load(budget)) do
    assert.is_nil(mod.error)
  end
  assert.same({}, self.world:errors())
end

function Modded:entry(name)
  for _, mod in ipairs(self.world:mods()) do
    if mod.name == name then return mod end
  end
end

function Modded:assert_on(name)
  assert.same({ true }, { self:entry(name).enabled, self:entry(name).error })
end

-- The mod is off, for an error with these words at the marked line of this file of its own.
function Modded:assert_off(name, words, file)
  local entry, path = self:entry(name), ("mods/%s/%s"):format(name, file or "mod.lua")
  assert.is_false(entry.enabled)
  assert.matches(words, entry.error, 1, true)
  local place = ("%s:%d: mod %q is off: "):format(
    self.folder:path(path),
    Game.marked_line(self.folder:read(path)),
    name
  )
  assert.equal(place, entry.error:sub(1, #place))
  assert.equal(entry.error, tostring(self.announced[#self.announced]))
end

-- How many particles an instance's first emitter gains in a second.
function Modded:rate_of(fx)
  local before = fx:emitter(1):count()
  self:run(1, 10)
  return fx:emitter(1):count() - before
end

return Modded
