local Love = require("spec.support.love")
local mesa = require("spec.support.mesa")

-- A particle says where it was born, and the param that it found.
local EFFECT = [[
return require("mote").effect {
  params = { heat = 1, wind = { 0, 0, 0 }, tint = "#ffffff" },
  emitters = { {
    name = "dots", lifetime = 1, plane = "xy", velocity = { 10, 0, 0 },
    init = function(p, env) p:send("born", env.params.heat * 1) end,
  } },
}
]]

local GAME = [[
local mote = require "mote.love"; local world = mote.newWorld()
local function settle() for _ = 1, 3 do world:update(1e-9) end end
local function failure(call) print((select(2, pcall(call)))) end
]]

describe("the binding for LÖVE #installed", function()
  local love
  before_each(function()
    love = Love.open()
    love.folder:write("game/effects/dots.lua", EFFECT)
  end)
  after_each(function()
    love:close()
  end)

  local function lines(main, settings)
    local found = {}
    for line in love:run(GAME .. main, settings):gmatch("[^\n]+") do
      found[#found + 1] = line:gsub("\t", " ")
    end
    return found
  end

  it("loads in the background, and counts the instances in view", function()
    local said = lines([[
      world:preload("effects/dots.lua", { wait = false })
      print(world:getLoadingCount())
      while world:getLoadingCount() > 0 do world:update(0) end
      world:spawn("effects/dots.lua", 5, 6):emit("dots", 1)
      world:spawn("effects/dots.lua", -900, 6):emit("dots", 1)
      world:setResolution(0.5)
      settle()
      world:draw()
      print(world:getVisibleCount())
      print((pcall(function() world:setResolution(0.7) world:draw() end)))
    ]])
    assert.same({ "1", "1", "false" }, said)
  end)

  it("spawns, moves, sets params, emits and hears events", function()
    local said = lines([[
      local fx = world:spawn("effects/dots.lua", 5, 6, { params = { heat = 3 }, angle = math.pi / 2, scale = 2 })
      world:on("born", function(e) print(e.name, e.instance == fx, e.x, e.y, math.floor(e.vy + 0.5), e.value) end)
      fx:emit("dots", 1)
      settle()
      fx:setPosition(50, 60)
      fx:setAngle(-math.pi / 2)
      fx:setScale(3)
      fx:set("heat", 4)
      fx:emit("dots", 1)
      fx:emit("dots", 1, 7, 8)
      settle()
      world:on("born", nil)
      fx:emit("dots", 1)
      settle()
      mote.call("mote_sync", world.id)
      print(world:getCount())
      fx:moveTo(1, 2)
      print(fx:getPosition())
      fx:set("wind", 1, 2)
      print(fx:get("wind"))
      fx:set("tint", "#ff0000")
      print(fx:get("tint"))
      fx:set("tint", { 0, 1, 0, 0.5 })
      print(fx:get("tint"))
      print(fx:isFinished(), fx:release(), fx:release(), fx:isFinished(), world:release(), world:release())
    ]])
    assert.same({
      "born true 5 6 20 3",
      "born true 50 60 -30 4",
      "born true 7 8 -30 4",
      "4",
      "1 2",
      "1 2 0",
      "1 0 0 1",
      "0 1 0 0.5",
      "false true false true true false",
    }, said)
  end)

  it("gives births on a skinned mesh, with the data of an emit", function()
    love.folder:write(
      "game/dust.lua",
      [[local mote = require "mote"
      return mote.effect { emitters = { { name = "dust", shape = mote.shape.mesh { mesh = "body" },
        attributes = { worth = 0 }, init = function(p) p:send("born", p.worth + p.size + p.color.g) end } } }]]
    )
    local said = lines([[
      local ones = { { 1 }, { 1 }, { 1 } }
      local lists = { positions = { { 1, 0 }, { 1.001, 0 }, { 1, 0.001 } }, triangles = { { 1, 2, 3 } },
        joints = ones, weights = ones }
      local mesh, fx = world:newMesh(lists), world:spawn("dust.lua")
      world:on("born", function(e) print(("%.1f %.1f %g %g"):format(e.x, e.y, e.vx, e.value)) end)
      fx:bindMesh("body", mesh)
      mesh:setBones { love.math.newTransform(10, 20, math.pi / 2) }
      fx:emit("dust", 1, nil, nil, { vx = 4, color = { 0, 1, 0 }, size = 20, attributes = { worth = 300 } })
      settle()
      failure(function() mesh:setBones {} end)
      lists.weights = { { 1 }, { 0 }, { 1 } }
      failure(function() world:newMesh(lists) end)
      print(mesh:release(), mesh:release())
    ]])
    assert.equal("10.0 21.0 4 321", said[1])
    assert.matches("^main.lua:%d+: set_bones: the mesh's joints name bone 1, but the count of matrices is 0", said[2])
    assert.matches("^main.lua:%d+: mote_make_mesh: weights%[2%] sum to zero", said[3])
    assert.equal("true false", said[4])
  end)

  it("finds nested effects, and lists the lights of particles", function()
    love.folder:write(
      "game/lamp.lua",
      [[return require("mote").effect { emitters = { { bursts = { { count = 1 } }, color = "#ff0000",
        light = { intensity = 3, range = 4 } } } }]]
    )
    love.folder:write(
      "game/room.lua",
      'return require("mote").effect { effects = { { effect = "lamp.lua", name = "lamp" } } }'
    )
    local said = lines([[
      local room = world:spawn("room.lua", 5, 6)
      print(room:getEffect("lamp"):getOwner() == room, room:getEffect("candle"), room:getOwner())
      settle()
      for _, light in ipairs(world:getParticleLights()) do
        print(("%g %g %.2f %g %g %g"):format(light.x, light.y, light.color[1], light.color[2], light.intensity, light.range))
      end
    ]])
    assert.same({ "true nil nil", "5 6 1.00 0 3 4" }, said)
  end)

  it("pushes, pauses, hides, stops and restarts", function()
    love.folder:write(
      "game/fall.lua",
      [[return require("mote").effect { emitters = { {
      bursts = { { count = 1, every = 2 } }, lifetime = 1, mass = 2, size = 40, on_death = { event = "end" } } } }]]
    )
    local said = lines([[
      local function run(seconds) for _ = 1, seconds * 8 do world:update(1 / 8) end end
      world:preload("fall.lua")
      local fx = world:spawn("fall.lua")
      world:on("end", function(e) print(("%.2f %.2f"):format(e.x, e.y)) end)
      world:setGravity(0, 10)
      world:setForce(8, 0)
      run(0.5)
      fx:setPaused(true)
      run(4)
      shoot("shown", function() world:draw() end)
      fx:setVisible(false)
      shoot("hidden", function() world:draw() end)
      fx:setPaused(false)
      fx:stop()
      run(4)
      print(fx:isFinished())
      fx:restart()
      run(1.5)
    ]])
    assert.same({ "2.00 5.00", "true", "2.00 5.00" }, said)
    assert.is_true(love:picture("shown"):pixel(1, 1) > 200)
    assert.equal(0, (love:picture("hidden"):pixel(1, 1)))
  end)

  it("reloads each of two saves in one second, and lists a broken one", function()
    local said = lines([[
      local function save(from, to)
        local text = love.filesystem.read("effects/dots.lua"):gsub(from, to)
        local file = io.open("game/effects/dots.lua", "wb")
        file:write(text)
        file:close()
        print(world:reload())
      end
      local fx = world:spawn("effects/dots.lua")
      world:on("born", function(e) print(e.value) end)
      print(world:reload())
      save("%* 1", "* 2")
      save("%* 2", "* 3")
      save("lifetime", "lifetmie")
      local problem = world:getErrors()[1]
      print(problem.file, problem.line)
      fx:emit("dots", 1)
      settle()
    ]])
    assert.matches("lifetmie", table.remove(said, 1))
    assert.same({ "0", "1", "1", "0", "effects/dots.lua 4", "3" }, said)
  end)

  it("watches files from a loop that LuaJIT compiles", function()
    local said = lines([[
      world = mote.newWorld { watch = true }
      local fx = world:spawn("effects/dots.lua")
      for _ = 1, 2000 do world:update(0) end
      local file = io.open("game/effects/dots.lua", "wb")
      file:write('return require("mote").effect { params = { heat = 9 }, emitters = { {} } }')
      file:close()
      repeat world:update(0) until fx:get("heat") ~= 1
      print(fx:get("heat"), jit.status() == true)
    ]])
    assert.same({ "9 true" }, said)
  end)

  it("loads from any folder of a game", function()
    love:write([[require("libraries.mote.love").newWorld():spawn("effects/dots.lua") print "spawned"]])
    assert.equal("spawned", love:shell("mkdir game/libraries; mv prefix/share/lua/5.1/mote game/libraries; love game"))
  end)

  it("loads a game's mods through mote.h", function()
    love.folder:write("game/mods/extra/mod.lua", 'return require("mote").mod { name = "extra", version = "1.0" }')
    love.folder:write("game/mods/extra/effects/dots.lua", EFFECT)
    local main = 'mote.call("mote_load_mods", world.id, "mods", nil) print(world:spawn("extra:dots"):get("heat"))'
    assert.same({ "1" }, lines(main))
  end)

  it("frees a world that is dropped", function()
    local said = lines([[
      local ffi = require "ffi"
      local dropped = ffi.new("MoteWorldId", mote.newWorld().id)
      collectgarbage()
      collectgarbage()
      world:update(0)
      print((pcall(mote.call, "mote_sync", dropped)), (pcall(mote.call, "mote_sync", world.id)))
    ]])
    assert.same({ "false true" }, said)
  end)

  it("raises at the game's own line, and goes on", function()
    local said = lines([[
      local fx = world:spawn("effects/dots.lua")
      failure(function() world:spawn("effects/missing.lua") end)
      failure(function() world:spawn("effects/dots.lua", 0, 0, { angel = 1 }) end)
      failure(function() fx:moveTo("left", 0) end)
      failure(function() fx:set("haet", 1) end)
      failure(function() fx:emit("sparks", 1) end)
      failure(function() world:update() end)
      failure(function() world:draw("left") end)
      failure(function() mote.newWorld { meter = 0 } end)
      failure(function() fx:release() fx:stop() end)
      failure(function() love.window.close() love.window.setMode(64, 64) world:update(0) end)
      mote.newWorld():spawn("effects/dots.lua")
    ]])
    local expected = { "missing", "angel", "x must", "haet", "sparks", "mote_update", "number", "meter", "", "setMode" }
    for index, words in ipairs(expected) do
      assert.matches(("^main.lua:%d: .*%s"):format(4 + index, words), said[index])
    end
  end)

  it("says what to do with no libmote", function()
    love:write('require("mote.love").newWorld() print "made"')
    assert.matches("LD_LIBRARY_PATH", love:shell("mv prefix/lib prefix/away; ! love game; mv prefix/away prefix/lib"))
  end)

  it("takes the fragment back end in a 3.3 core context, or when it is asked to", function()
    love:write([[
      local mote = require "mote.love"
      print(select(2, love.graphics.getRendererInfo()), mote.newWorld():getBackend())
      print(pcall(mote.newWorld, { backend = "compute" }))
    ]])
    local said = love:shell(mesa.exports(mesa["3.3"]) .. "love game")
    assert.matches("^3%.3 %(Core Profile%)[^\n]*\tfragment\nfalse\t[^\n]*compute back end needs OpenGL 4%.3", said)
    assert.equal("fragment", love:run('print(require("mote.love").newWorld({ backend = "fragment" }):getBackend())'))
  end)

  -- The first result of getRendererInfo is all that tells LÖVE 12's renderers apart.
  it("says what to do when LÖVE draws with Vulkan", function()
    local said = love:run([[
      love.graphics.getRendererInfo = function() return "Vulkan", "1.3.0", "a vendor", "a GPU" end
      print(pcall(function() require("mote.love").newWorld() end))
    ]])
    assert.matches(
      '^false\tmain.lua:2: mote needs OpenGL, but LÖVE is drawing with Vulkan: .*renderers = { "opengl" }',
      said
    )
  end)

  it("can ask for the compatibility profile", function()
    love:write(
      "print(select(2, love.graphics.getRendererInfo()))",
      'require("mote.love").requestCompatibilityProfile()'
    )
    assert.matches("Compatibility Profile", love:shell("love game"))
  end)
end)
