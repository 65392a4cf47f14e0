-- A game is played twice. The second time it is saved, restored, reloaded and modded at random, and must not notice.
-- MOTE_SEED picks the interruptions, and MOTE_FUZZ multiplies the number of games.
local Game = require("spec.support.game")
local Modded = require("spec.support.modded")

local SEED, TIMES = tonumber(os.getenv("MOTE_SEED")) or 1, tonumber(os.getenv("MOTE_FUZZ")) or 1
local UPDATES, DT = 36, 1 / 20

local FILES = {
  ["base/tally.lua"] = [[local Tally = {}; Tally.__index = Tally
    function Tally.new() return setmetatable({ sum = 0 }, Tally) end
    function Tally:add(n) self.sum = (self.sum * 31 + n) % 1000003 end
    return Tally]],

  ["base/puff.lua"] = Game.effect(
    [[emitters = { { lifetime = 0.15, speed = 1, spread = 3, on_death = { event = "gone" } } },
    on_start = function(fx) fx:emitter(1):emit(2); fx:task(function() mote.wait(0.3); fx:emitter(1):emit(3) end) end]]
  ),

  -- A reload of its file would run its on_start again, so only saves that fail are made to it.
  ["base/gun.lua"] = Game.script([[local Tally, shots = require "tally", 0
    return mote.effect { params = { power = 1 },
      emitters = { { name = "shell", lifetime = 0.3, speed = mote.param "power", spread = 1, on_death = { event = "hit" } } },
      on_start = function(fx)
        local tally, shell, mount = Tally.new(), fx:emitter("shell"), fx.world:node {}
        fx.state.tally = tally
        shell:emit(4)
        fx.world:spawn("base:puff", { node = mount })
        fx:on("hit", function(e) tally:add(e.id) end)
        fx:task(function() mote.wait(0.2); shell:emit(7) end)
        fx:task(function()
          for round = 1, math.huge do
            shots = shots + 1
            fx:set("power", shots); shell:emit(round); mount:set_position { round, 0, 0 }; mote.wait(0.13)
            tally:add(shots); mote.wait()
          end
        end)
      end,
      on_event = function(fx, _, e)
        if e.id % 9 ~= 0 then return end
        fx:task(function() mote.wait(0.2); fx.world:spawn("base:puff", { position = e.position, once = true }) end)
      end,
    }]]),

  ["base/wind.lua"] = Game.script([[local air = mote.field { resolution = { 2, 2, 2 }, fill = { 0, 0, 0 } }
    return mote.effect {
      emitters = { { rate = 20, lifetime = 0.5, forces = { mote.force.field { field = air, size = 50 } } } },
      on_start = function(fx)
        fx.state.tally = { sum = 0 }
        fx.world:on("gone", function(e) fx.state.tally.sum = fx.state.tally.sum + e.id + 1 end)
        fx:task(function() for cell = 0, 7 do mote.wait(0.17); air:set(cell & 1, cell >> 1 & 1, cell >> 2, { cell, 1, 0 }) end end)
      end,
      on_reload = function() end,
    }]]),

  -- This mod is always on, and has a life of its own.
  ["mods/busy/mod.lua"] = Modded.manifest(
    "busy",
    [[on_load = function(mod)
      local fx, hits = mod.world:spawn("base:fire", { name = "mod's" }), 0
      fx:emitter(1):emit(5)
      mod.world:on("hit", function() hits = hits + 1 end)
      mod:task(function()
        while true do mote.wait(math.random() / 4); fx:emitter(1):emit(hits % 5); say(mod, hits) end
      end)
    end]]
  ),

  -- This one comes and goes, and changes only looks and its own objects.
  ["mods/tint/mod.lua"] = Modded.manifest(
    "tint",
    [[on_load = function(mod)
      for _, name in ipairs { "base:gun", "base:puff", "base:wind" } do
        mod:patch(name, function(def)
          local on_start = def.on_start
          def:emitter(1).color = "#00ff00"
          if name == "base:gun" then def.on_start = function(fx) on_start(fx); fx.world:node {} end end
        end)
      end
    end]]
  ),
}

local Run = {}
Run.__index = Run

function Run.new()
  local self = setmetatable({ log = {} }, Run)
  self:open()
  for _, name in ipairs { "gun", "wind", "gun" } do
    self.game.world:spawn("base:" .. name, { name = name })
  end
  return self
end

-- A new world, with its files in a new folder.
function Run:open()
  local game = Modded.new()
  for name, text in pairs(FILES) do
    game:write(name, text)
  end
  game:load_all()
  game.world:unload_mod("tint")
  for _, name in ipairs { "hit", "gone", "said" } do
    game.world:on(name, function(e)
      table.insert(self.log, ("%s %s"):format(name, name == "said" and e.what or ("%d %a"):format(e.id, e.position.x)))
      if self.saves_in_listener and name ~= "said" and not self.saved then self:save() end
    end)
  end
  self.game, self.is_tinted = game, false
end

function Run:save()
  self.saved = { bytes = self.game.world:save(), update = self.update, lines = #self.log }
end

function Run:restore()
  local saved = self.saved
  self.game.world:restore(saved.bytes)
  self.update, self.log, self.saved = saved.update, table.move(self.log, 1, saved.lines, 1, {}), nil
end

function Run:step()
  self.update = (self.update or 0) + 1
  local world = self.game.world
  if self.update == 20 then world:find("gun"):destroy() end
  world:update(DT)
end

function Run:outcome()
  for _, fx in ipairs(self.game.world:instances()) do
    table.insert(self.log, ("%s %a %s"):format(fx.name, fx:time(), fx.state.tally and fx.state.tally.sum))
    for _, p in ipairs(fx:emitter(1):particles()) do
      table.insert(self.log, ("%d %a %a %a"):format(p.id, p.age, p.position.x, p.position.y))
    end
  end
  return self.log
end

local INTERRUPTIONS = {
  function(run)
    run:save()
    run:restore()
  end,
  function(run)
    run:save()
    run.game.world:destroy()
    run:open()
    run:restore()
  end,
  function(run)
    run.saves_in_listener = math.random(2) == 1
    if not run.saves_in_listener then run:save() end
    for _ = 1, 3 do
      run:step()
    end
    run.saves_in_listener = nil
    if run.saved then run:restore() end
  end,
  function(run)
    local world = run.game.world
    run.is_tinted = not run.is_tinted
    world[run.is_tinted and "load_mod" or "unload_mod"](world, "tint")
  end,
  function(run)
    run.game:save("base/wind.lua", ("\n"):rep(math.random(9)) .. FILES["base/wind.lua"] .. "-- " .. math.random(1e9))
  end,
  function(run)
    local broken = FILES["base/gun.lua"]:gsub("shell:emit%(4%)", "%0; error(" .. math.random(1e9) .. ")")
    run.game:save("base/gun.lua", (broken:gsub("lifetime = 0.3", "lifetime = 9")))
  end,
}

describe("a game that is saved, restored, reloaded and modded", function()
  it(("goes on as one that is not, with seed %d"):format(SEED), function()
    local straight = Run.new()
    for _ = 1, UPDATES do
      straight:step()
    end
    local expected = straight:outcome()
    assert.is_true(#expected > 100)

    for game = 1, 4 * TIMES do
      math.randomseed(SEED, game)
      local run, done = Run.new(), {}
      repeat
        run:step()
        local kind = run.update < UPDATES - 4 and math.random(#INTERRUPTIONS + 2)
        if INTERRUPTIONS[kind] then
          done[#done + 1] = ("%d:%d"):format(run.update, kind)
          INTERRUPTIONS[kind](run)
        end
      until run.update == UPDATES
      local got = run:outcome()
      for line = 1, math.max(#expected, #got) do
        assert.equal(expected[line], got[line], ("line %d, after %s"):format(line, table.concat(done, " ")))
      end
    end
  end)
end)
