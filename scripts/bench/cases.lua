--- The cases of `mote bench`. Those that are `on_request` run only when they are named.
local crowds = require("scripts.bench.crowds")
local fountains = require("scripts.bench.fountains")
local instances = require("scripts.bench.instances")

local MEBI = 1 << 20

---@type { name: string, on_request: boolean?, run: fun(name: string, settings: mote.BenchSettings): table }[]
return {
  { name = "step", run = crowds.step(16 * MEBI, MEBI) },
  { name = "1m-2px", run = fountains.single(1e6, 2) },
  { name = "100k-2px", run = fountains.single(1e5, 2) },
  { name = "20k-32px", run = fountains.single(2e4, 32) },
  { name = "swarm", run = fountains.swarm },
  { name = "instances", run = instances(125, 80) },
  -- These two go last: see "Order" in docs/benchmarks.md.
  { name = "reload", run = require("scripts.bench.reload") },
  { name = "100m-1px", run = crowds.cloud(100e6, 2e6) },

  { name = "4m-2px", run = fountains.single(4e6, 2), on_request = true },
  { name = "step-tenth", run = crowds.step(1.6 * MEBI, 0.1 * MEBI), on_request = true },
  { name = "10m-1px", run = crowds.cloud(10e6, 2e5), on_request = true },
  { name = "instances-tenth", run = instances(40, 25), on_request = true },
  { name = "splat-limit", run = fountains.splat_limit, on_request = true },
}
