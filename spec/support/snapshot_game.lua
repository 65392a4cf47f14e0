-- A game that uses all that a snapshot must hold. Its text is run both by the specs and by another process.
local snapshot_game = {}

snapshot_game.FILES = {
  ["rockets.lua"] = [[
    local mote = require "mote"
    return mote.effect {
      params = { brood = 12, tint = "#ff8040" },
      emitters = {
        { name = "rocket", rate = 90, rate_per_meter = 5, lifetime = mote.range(0.2, 0.9), speed = 4, spread = 2.5,
          inherit_velocity = 0.5, color = mote.param "tint", attributes = { fuel = 1 },
          forces = { mote.force.attract { node = "magnet", strength = 2 } },
          update = function(p, dt)
            p.fuel = p.fuel - dt * math.random()
            if p.collided then p:send("bounce", p.fuel) end
          end,
          while_alive = { emit = "smoke", rate = 20 },
          on_death = { emit = "spark", count = mote.param "brood", inherit = { velocity = 0.5, color = true }, event = "burst" } },
        { name = "spark", lifetime = mote.range(0.05, 3), speed = 4, spread = 3, blend = "add",
          init = function(p) p:emit("smoke", 0.1) end,
          update = function(p) if math.random() < 0.04 then p:kill() end end,
          on_collide = { event = "hit", chance = 0.3 } },
        { name = "smoke", rate = 40, lifetime = 0.5, capacity = 500 },
        { name = "stars", stateless = true, rate = 30, lifetime = 2, speed = 1, spread = 3 },
      },
      on_start = function(fx) fx.state.bursts = 0 end,
      on_reload = function() end,
      on_event = function(fx, name) if name == "burst" then fx.state.bursts = fx.state.bursts + 1 end end,
    }]],
  ["game.lua"] = [[
    local mote = require "mote"
    local game = {}

    function game.start(world)
      world:set_gravity { 0, -9, 0 }
      local ship = world:node { name = "ship", position = { 5000, 1, 0 } }
      local magnet = world:node { parent = ship, position = { 1, 2, 0 } }
      local hills = mote.field { resolution = { 9, 9 }, fill = function(x, y) return math.sin(9 * x) * y end }
      world:add_collider(mote.collider.heightmap { field = hills, size = { 40, 1, 40 }, position = { 5000, -1, 0 }, bounce = 0.5 })
      world:add_force(mote.force.turbulence { strength = 3, speed = 2 }, { node = ship })
      world:spawn("rockets.lua"):set_visible(false)
      for index = 1, 3 do
        world:spawn("rockets.lua", { name = "r" .. index, node = ship, nodes = { magnet = magnet }, params = { brood = 5 * index } })
      end
      world:instances()[1]:destroy()
      world:find("r2"):emitter("rocket"):attach(magnet)
      world:find("r3"):set_time_scale(0.7)
    end

    -- What the game does between two updates.
    function game.act(world, frame)
      world:find("ship"):set_position { 5000 + math.sin(frame / 9), 1, frame / 50 }
      if frame % 7 == 0 then world:find("r1"):emitter("rocket"):emit(4.5) end
      if frame % 13 == 0 then world:find("r1"):emitter("stars"):emit(2) end
      if frame % 40 == 0 then world:spawn("rockets.lua", { position = { 5000, 3, 0 } }) end
      if frame % 50 == 0 then world:find("r2"):emitter("stars"):set_active(frame % 100 == 0) end
    end

    -- Gives every event and then every particle, to the last bit.
    function game.play(world, first, last)
      local lines = {}
      local function note(a, b, c, u, v)
        lines[#lines + 1] = ("%s %s %a %a %a %a %a %a %a"):format(a, b, c, u.x, u.y, u.z, v.x, v.y, v.z)
      end
      local listeners = {}
      for index, name in ipairs { "burst", "hit", "bounce" } do
        listeners[index] = world:on(name, function(e) note(name, e.id, e.value, e.position, e.velocity) end)
      end
      for frame = first, last do
        world:update(frame % 11 == 0 and 0.1 or 1 / 60)
        game.act(world, frame)
      end
      for _, listener in ipairs(listeners) do listener:cancel() end
      for _, fx in ipairs(world:instances()) do
        lines[#lines + 1] = ("%s %a %d"):format(fx.name, fx:time(), fx.state.bursts)
        for _, emitter in ipairs(fx:emitters()) do
          for _, p in ipairs(emitter:particles()) do note(emitter.name, p.id, p.age + (p.fuel or 0), p.position, p.velocity) end
        end
      end
      return table.concat(lines, "\n")
    end

    return game]],
  ["resume.lua"] = [[
    local world, game = require("mote").world(), require("game")
    world:restore(io.open("saved", "rb"):read("a"))
    io.write(game.play(world, 101, 200))]],
}

-- Writes the files, and gives the module of game.lua.
function snapshot_game.install(folder)
  for name, text in pairs(snapshot_game.FILES) do
    folder:write(name, text)
  end
  return dofile(folder:path("game.lua"))
end

return snapshot_game
