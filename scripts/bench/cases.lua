--- The cases of `mote bench`. Those that are `on_request` run only when they are named.
local crowds = require("scripts.bench.crowds")
local fountains = require("scripts.bench.fountains")
local game = require("scripts.bench.game")
local groups = require("scripts.bench.groups")
local instances = require("scripts.bench.instances")
local levels = require("scripts.bench.levels")
local materials = require("scripts.bench.materials")
local start = require("scripts.bench.start")

local MEBI = 1 << 20

---@type { name: string, on_request: boolean?, run: fun(name: string, settings: mote.BenchSettings): table? }[]
return {
  -- It measures how far the process grows, so it goes before others have left freed memory to use.
  { name = "mods", run = require("scripts.bench.mods")(100) },
  { name = "variety", run = game.variety },
  { name = "kinds", run = game.kinds(500) },
  { name = "level", run = game.level() },
  { name = "level-half", run = game.level { resolution = 0.5 } },
  { name = "level-160", run = game.level { width = 160 } },
  { name = "groups", run = groups.three_calls(300) },
  { name = "unseen", run = game.unseen() },
  { name = "unseen-asleep", run = game.unseen(true) },
  { name = "overdraw", run = game.overdraw() },
  { name = "overdraw-half", run = game.overdraw { resolution = 0.5 } },
  { name = "material", run = materials.material },
  { name = "distort", run = materials.distort },
  { name = "decals", run = materials.decals },
  { name = "step", run = crowds.step(16 * MEBI, MEBI) },
  { name = "lua-step", run = crowds.lua_step(16 * MEBI, MEBI) },
  { name = "collide", run = require("scripts.bench.collide")(16 * MEBI, MEBI) },
  { name = "compile", run = require("scripts.bench.compile") },
  { name = "1m-2px", run = fountains.single(1e6, 2) },
  { name = "100k-2px", run = fountains.single(1e5, 2) },
  { name = "20k-32px", run = fountains.single(2e4, 32) },
  { name = "swarm", run = fountains.swarm },
  { name = "instances", run = instances(125, 80) },
  { name = "stateless", run = crowds.cloud(150e6, 2e6, true) },
  { name = "children", run = require("scripts.bench.children")(1e6, 5e4) },
  { name = "events", run = require("scripts.bench.events")(10000) },
  { name = "sorted", run = require("scripts.bench.sorted")(1e6, 1e5) },
  { name = "trails", run = require("scripts.bench.trails")(5e4, 2e3) },
  { name = "ring", run = require("scripts.bench.ring")(20e6, 4e5) },
  { name = "skinned", run = require("scripts.bench.skinned")(1e6, 1e5) },
  { name = "embed", run = require("scripts.bench.embed") },
  {
    name = "editor",
    run = function(name, settings)
      return settings.measure_editor(name, settings)
    end,
  },
  { name = "reload", run = require("scripts.bench.reload") },
  { name = "clear", run = levels.clear },
  { name = "levels", run = levels.changes },
  { name = "100m-1px", run = crowds.cloud(100e6, 2e6) },

  { name = "start", run = start.waiting, on_request = true },
  { name = "start-background", run = start.background, on_request = true },
  { name = "kinds-5000", run = game.kinds(5000), on_request = true },
  { name = "stateless-250m", run = crowds.cloud(250e6, 5e6, true), on_request = true },
  { name = "250m-1px", run = crowds.cloud(250e6, 5e6), on_request = true },
  { name = "4m-2px", run = fountains.single(4e6, 2), on_request = true },
  { name = "step-tenth", run = crowds.step(1.6 * MEBI, 0.1 * MEBI), on_request = true },
  { name = "10m-1px", run = crowds.cloud(10e6, 2e5), on_request = true },
  { name = "instances-tenth", run = instances(40, 25), on_request = true },
  { name = "splat-limit", run = fountains.splat_limit, on_request = true },
}
