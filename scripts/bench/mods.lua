--- What small mods cost: to load, to hold, and in each frame. Each has a module, an effect with per-particle Lua, a patch,
--- a task, and hooks for updates and signals. Then what a frame costs in which one runs away.
local measure = require("scripts.bench.measure")
local mote = require("mote")

local BASE_EFFECTS = 20

local BASE = [[
local mote = require "mote"
return mote.effect { emitters = { { name = "embers", rate = 100, speed = 2, spread = 0.3, blend = "add" } } }
]]

local FILES = {
  ["tuning.lua"] = "return { lift = NUMBER / 10, every = 2 }",
  ["effects/puff.lua"] = [[
local mote, tuning = require "mote", require "tuning"
return mote.effect { emitters = { {
  bursts = { { count = 20 } }, lifetime = mote.range(0.5, 1), speed = 1, spread = math.pi,
  color_over_life = mote.gradient { "#ffffff", "#ffffff00" },
  update = function(p, dt) p.velocity.y = p.velocity.y + tuning.lift * dt end,
} } }
]],
  ["mod.lua"] = [[
local mote, tuning = require "mote", require "tuning"
return mote.mod {
  name = "modNUMBER",
  version = "1.0",
  on_load = function(mod)
    mod.state.time, mod.state.beats = 0, 0
    mod.world:preload "modNUMBER:puff"
    mod:patch("base:TARGET", function(def) def:emitter("embers").size = 0.1 + NUMBER / 1000 end)
    mod:task(function()
      while true do mote.wait(tuning.every); mod.state.beats = mod.state.beats + 1 end
    end)
  end,
  on_update = function(mod, dt) mod.state.time = mod.state.time + dt end,
  on_signal = function(mod, name, data) mod.state.speed = data.speed end,
}
]],
}

local RUNAWAYS = {
  "while true do pcall(function() while true do end end) end",
  "local t = {}; while true do t[#t + 1] = {} end",
  '("a"):rep(100):find(("a*"):rep(30) .. "b")',
  'while true do mod.world:spawn "base:1" end',
}

local IS_WINDOWS = package.config:sub(1, 1) == "\\"

local function quoted(path)
  if IS_WINDOWS then return '"' .. path:gsub("/", "\\") .. '"' end
  return "'" .. path:gsub("'", [['\'']]) .. "'"
end

local function make_folders(path)
  assert(os.execute((IS_WINDOWS and "mkdir " or "mkdir -p ") .. quoted(path)))
end

local function write(path, text)
  local file <close> = assert(io.open(path, "w"))
  assert(file:write(text))
end

local function write_mod(folder, number)
  make_folders(folder .. "/effects")
  for name, text in pairs(FILES) do
    write(folder .. "/" .. name, (text:gsub("NUMBER", number):gsub("TARGET", number % BASE_EFFECTS + 1)))
  end
end

--- Of the whole process, so the driver's share is in it. Only Linux tells.
local function resident_bytes()
  collectgarbage()
  local file <close> = io.open("/proc/self/status")
  return file and 1024 * tonumber(file:read("a"):match("VmRSS:%s*(%d+)"))
end

local function cpu_ms(frames, work)
  local start = mote.thread_clock()
  for _ = 1, frames do
    work()
  end
  return (mote.thread_clock() - start) * 1000 / frames
end

local function slowest_runaway(world, root)
  local slowest = 0
  for number, code in ipairs(RUNAWAYS) do
    local folder = ("%s/runaway%d"):format(root, number)
    make_folders(folder .. "/bad")
    local text = 'return require("mote").mod { name = "bad%d", on_update = function(mod) %s end }'
    write(folder .. "/bad/mod.lua", text:format(number, code))
    world:load_mods(folder)
    local start = mote.clock()
    world:update(measure.DT)
    slowest = math.max(slowest, mote.clock() - start)
    assert(#world:errors() == number, "a runaway mod was not turned off")
  end
  return slowest * 1000
end

---@param count integer
return function(count)
  return function(name, settings)
    local root, world = os.tmpname(), mote.world { on_error = function() end }
    assert(os.remove(root))
    write_mod(root .. "/first/mod0", 0)
    for number = 1, count do
      write_mod(("%s/mods/mod%d"):format(root, number), number)
    end
    world:mount("base", root)
    for number = 1, BASE_EFFECTS do
      write(("%s/%d.lua"):format(root, number), BASE)
      world:preload("base:" .. number)
    end
    local function update()
      world:update(measure.DT)
    end

    -- One that is not timed compiles the shaders that all of them share.
    world:load_mods(root .. "/first", { load_time = math.huge })
    world:unload_mod("mod0")
    local frames, compiles = 10 * measure.frames(settings), world:stats().shader_compiles
    local bare_ms, bytes, start = cpu_ms(frames, update), resident_bytes(), mote.clock()
    world:load_mods(root .. "/mods")
    local load_ms = (mote.clock() - start) * 1000
    bytes, compiles = bytes and resident_bytes() - bytes, world:stats().shader_compiles - compiles

    local update_ms = cpu_ms(frames, update)
    local signal_ms = cpu_ms(frames // 10, function()
      world:signal("crash", { speed = 3 })
    end)
    assert(not world:errors()[1], tostring(world:errors()[1]))
    local runaway_ms = slowest_runaway(world, root)
    os.execute((IS_WINDOWS and "rmdir /s /q " or "rm -r ") .. quoted(root))

    local result = measure.finish(name, { world = world }, settings, update_ms / 1000)
    result.mods, result.load_ms, result.bytes, result.shader_compiles = count, load_ms, bytes, compiles
    result.no_mods_ms, result.signal_ms, result.runaway_ms = bare_ms, signal_ms, runaway_ms
    return result
  end
end
