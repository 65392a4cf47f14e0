-- The cases themselves are in host/, and these are their files.
local hosts = require("spec.support.hosts")
local mote = require("mote")
local scratch = require("spec.support.scratch")

local function effect(body)
  return 'local mote = require "mote"\nreturn mote.effect {' .. body .. "}"
end

local PROBE = 'name = "probe", lifetime = 1, mass = 2, on_death = { event = "died" }'
local SQUARE = 'bursts = { { count = 1 } }, size = 1, sprite = "square", color = "#808080"'

local FILES = {
  ["steady.lua"] = effect([[params = { rate = 20, tint = "#ffffff" },
    emitters = { { name = "dots", rate = mote.param "rate", color = mote.param "tint", lifetime = 10 } }]]),
  ["probe.lua"] = effect(
    "params = { offset = { 0, 0, 0 } }, emitters = { { " .. PROBE .. ', offset = mote.param "offset" } }'
  ),
  ["homing.lua"] = effect(
    "emitters = { { " .. PROBE .. ", update = function(p, dt, env) p.position = env.nodes.home end } }"
  ),
  ["dust.lua"] = effect("emitters = { { " .. PROBE .. ', shape = mote.shape.mesh { mesh = "body" } } }'),
  ["given.lua"] = effect("emitters = { { " .. PROBE .. [[, attributes = { worth = 0 },
    init = function(p) p.position = mote.vec3(p.size, p.color.g, p.worth) end } }]]),
  ["lamp.lua"] = effect([[emitters = { { bursts = { { count = 1 } }, lifetime = 9, color = "#ff0000",
    light = { intensity = 3, range = 4 } } }]]),
  ["room.lua"] = effect(
    'effects = { { effect = "lamp.lua", name = "lamp", position = { 0, 2, 0 } } }, '
      .. "on_start = function(fx) fx.owner = 'a field of the script' end"
  ),
  ["flash.lua"] = effect(
    'emitters = { { bursts = { { count = 1 } }, lifetime = 0.09, on_death = { event = "died" } } }'
  ),
  ["launcher.lua"] = effect(
    'emitters = { { rate = 1 } }, effects = { { effect = "flash.lua", name = "shot", active = false } }'
  ),
  ["stillborn.lua"] = effect("emitters = { {} }, on_start = function(fx) fx:destroy() end"),
  ["square.lua"] = effect("emitters = { { " .. SQUARE .. " } }"),
  ["overlay.lua"] = effect("emitters = { { " .. SQUARE:gsub("808080", "00ff00") .. ", layer = 5 } }"),
  ["screen.lua"] = effect(
    'emitters = { { bursts = { { count = 1 } }, size = 1, texture = "host:camera", filter = "nearest" } }'
  ),
  ["lit.lua"] = effect("emitters = { { " .. SQUARE .. ", lit = true } }"),
  ["chatty.lua"] = [[
    local mote = require "mote"
    print("loading", 1, nil)
    return mote.effect {
      emitters = { { rate = 1 } },
      on_start = function(fx)
        print("starting %s")
        fx:task(function()
          mote.wait(0.1)
          print("awake")
          error("tired")
        end)
      end,
    }]],
}

local ARCHIVE = {
  ["game/rich.lua"] = effect([[emitters = { {
    bursts = { { count = require "../shared/amount" } }, texture = "../game/dot.png",
    shape = mote.shape.mesh { file = "triangle.obj" }, forces = { mote.force.field { field = mote.field "wind.fga" } },
    update = require "slow",
  } }]]),
  ["game/slow.lua"] = "return function(p, dt) p.velocity.x = p.velocity.x - dt end",
  ["game/typo.lua"] = effect("emitters = { {\nlifetme = 1 } }"),
  ["game/triangle.obj"] = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n",
  ["game/wind.fga"] = "1,1,1, 0,0,0, 1,1,1, 1,0,0,",
}

local function mod(name, body)
  return ('local mote = require "mote"\nreturn mote.mod { name = %q, version = "1.2",\n%s }'):format(name, body)
end

local MODS = {
  ["effects/puff.lua"] = effect(
    'emitters = { { name = "puff", bursts = { { count = 2 } }, texture = "../game/dot.png" } }'
  ),
  ["mods/more/mod.lua"] = mod(
    "more",
    [[on_load = function(mod)
      print("loaded")
      mod:patch("base:puff", function(def) def:emitter("puff").bursts = { { count = require "amount" } } end)
    end,
    on_signal = function(mod, name, data)
      data.self, data.world, data.twice = data, mod.world, data.list
      mod:send(name, data)
    end]]
  ),
  ["mods/more/amount.lua"] = "return 9",
  ["mods/more/effects/own.lua"] = effect('emitters = { { bursts = { { count = 4 } }, texture = "../dot.png" } }'),
  ["mods/broken/mod.lua"] = mod("broken", 'on_load = function() error("no") end'),
  ["signed/signed/mod.lua"] = mod(
    "signed",
    [[author = "Ada", description = "Puffs.", settings = { puffs = 1, label = "x" },
    on_signal = function(mod) for _ = 1, mod.settings.puffs do mod.world:spawn("base:puff") end end]]
  ),
  ["greedy/web/mod.lua"] = mod(
    "web",
    [[on_load = function(mod)
      local web = {}
      for _ = 1, 15 do web = { web, web, web, web, web, web, web, web } end
      mod:send("web", web)
    end,
    on_signal = function(mod) for _ = 1, 3 do mod.world:spawn("base:puff") end end]]
  ),
}
for _, name in ipairs { "a", "b" } do
  MODS["rivals/" .. name .. "/mod.lua"] = mod(name, 'on_load = function(mod) mod:replace("base:puff", "puff.lua") end')
  MODS["rivals/" .. name .. "/puff.lua"] = effect("emitters = { {} }")
end

local function filled_folder()
  local folder = scratch.folder()
  for name, text in pairs(FILES) do
    folder:write(name, text)
  end
  for archive, amount in pairs { ["first/"] = 3, ["second/"] = 7 } do
    for name, text in pairs(ARCHIVE) do
      folder:write(archive .. name, text)
    end
    folder:write(archive .. "shared/amount.lua", "return " .. amount)
    mote.image({ width = 2, height = 2 }):save(folder:path(archive .. "game/dot.png"))
  end
  for name, text in pairs(MODS) do
    folder:write("first/" .. name, text)
  end
  folder:write("first/mods/more/dot.png", folder:read("first/game/dot.png"))
  return folder
end

describe("libmote", function()
  local listing = hosts.run(scratch.folder(), "api_host")
  assert(listing.status == 0 and listing.out ~= "", listing.err)

  for case in listing.out:gmatch("%S+") do
    it((case:gsub("_", " ")), function()
      local ran = hosts.run(filled_folder(), "api_host", case)
      assert(
        ran.status == 0 and ran.err == "" and ran.out == "",
        ("exit %d\n%s%s"):format(ran.status, ran.out, ran.err)
      )
    end)
  end

  it("writes to stdout and stderr when it has no log", function()
    local ran = hosts.run(filled_folder(), "minimal_host", "chatty.lua out.png")
    assert.same({ status = 0, out = "loading\t1\tnil\nstarting %s\nawake\n", err = "chatty.lua:10: tired\n" }, ran)
  end)
end)
