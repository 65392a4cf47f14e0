local canvas = require("spec.support.canvas")
local mote = require("mote")
local test_worlds = require("spec.support.test_worlds")

local HALF_RED, HALF_BLUE = { 1, 0, 0, 0.5 }, { 0, 0, 1, 0.5 }

local function assert_over(front, image)
  local near, far = canvas.byte(0.5), canvas.byte(0.25)
  canvas.assert_pixel(front == "red" and { near, 0, far } or { far, 0, near }, image, 32, 32)
end

-- The first born is red.
local function pair(fields)
  return canvas.square(test_worlds.with({
    bursts = {},
    init = function(p)
      p.color = p.id == 0 and mote.color(1, 0, 0, 0.5) or mote.color(0, 0, 1, 0.5)
    end,
  }, fields))
end

describe("sorting", function()
  for _, stateless in ipairs { false, true } do
    it(
      ("blends the nearer over the farther, born in either order, %s"):format(stateless and "stateless" or "stored"),
      function()
        for front, depths in pairs { red = { 1, -1 }, blue = { -1, 1 } } do
          local world, fx = canvas.world { pair { sort = "depth", stateless = stateless } }
          for _, z in ipairs(depths) do
            fx:emitter(1):emit(1, { position = { 0, 0, z } })
          end
          world:update(0)
          assert_over(front, canvas.capture(world))
          local behind = mote.camera { position = { 0, 0, -100 }, height = 64 }
          assert_over(front == "red" and "blue" or "red", canvas.capture(world, { camera = behind }))
        end
      end
    )
  end

  it("goes across instances that overlap, by depth or by age, whatever their own order", function()
    for sort, front in pairs { depth = "red", age = "blue" } do
      local effect = mote.effect {
        params = { tint = HALF_RED, z = { 0, 0, 0 } },
        emitters = { canvas.square { sort = sort, color = mote.param("tint"), offset = mote.param("z") } },
      }
      local world = test_worlds.world()
      world:spawn(
        effect,
        { position = { 0, 0, sort == "age" and 0 or -9 }, params = { z = { 0, 0, sort == "age" and 0 or 20 } } }
      )
      world:update(0.1)
      world:spawn(effect, { params = { tint = HALF_BLUE } })
      world:update(0.1)
      assert_over(front, canvas.capture(world))
    end
  end)

  it("takes children in the update of their birth", function()
    local world, fx = canvas.world {
      { size = 0, on_birth = { emit = "child" } },
      pair { name = "child", sort = "depth" },
    }
    fx:emitter(1):emit(1, { position = { 0, 0, 1 } })
    fx:emitter(1):emit(1, { position = { 0, 0, -1 } })
    world:update(0.01)
    assert_over("red", canvas.capture(world))
  end)

  it("takes as many dispatches and draws for 1,000 instances as for 10 #compute", function()
    local effect, work = mote.effect { emitters = { canvas.square { sort = "depth", size = 1 } } }, {}
    for index, count in ipairs { 10, 1000 } do
      local world = test_worlds.world()
      for x = 1, count do
        world:spawn(effect, { position = { x / 100, 0, x % 7 } })
      end
      world:update(0.01)
      canvas.capture(world)
      work[index] = { world:stats().dispatches, world:stats().draws }
    end
    assert.same(work[1], work[2])
  end)

  -- Each particle is placed by its rank in the CPU's sort, and covers its own pixel and the next. So a pixel shows its
  -- own particle only if that was drawn after the one before. The second picture covers the pairs that a row's end parts.
  describe("agrees with a stable sort on the CPU", function()
    local SIDE = 1024
    local ranks = mote.field { resolution = { SIDE + 1, SIDE + 1 } }
    local hash = mote.math.hash

    -- Of either sign, over many powers of two, and with ties. Every seventh is out of sight.
    local function depth_of(id)
      return (hash(id) * 4096 // 1 - 2048) * (1 << id % 11) / 65536
    end

    local effect = mote.effect {
      params = { shift = 0 },
      emitters = {
        {
          lifetime = math.huge,
          sort = "depth",
          sprite = "square",
          size = 2,
          aspect = 0.5,
          look = function(p, env)
            local rank = ranks:sample(p.id % SIDE / SIDE, p.id // SIDE / SIDE)
            local place = rank + env.params.shift
            p.position = mote.vec3(place % SIDE + 1, place // SIDE + 0.5, depth_of(p.id))
            p.color = mote.color(rank % 2, 1, 0, p.id % 7 == 6 and 0 or 1)
          end,
        },
      },
    }

    for _, count in ipairs { 1, 63, 64, 65, 255, 256, 257, 4095, 4096, 4097, 8193, 131071, 131073 } do
      it(("for %d"):format(count), function()
        local order, depths = {}, {}
        for id = 0, count - 1 do
          depths[id] = depth_of(id)
          if id % 7 ~= 6 then order[#order + 1] = id end
        end
        table.sort(order, function(a, b)
          return depths[a] < depths[b] or depths[a] == depths[b] and a < b
        end)
        for rank, id in ipairs(order) do
          ranks:set(id % SIDE, id // SIDE, rank - 1)
        end
        local world = test_worlds.world()
        local fx = world:spawn(effect)
        fx:emitter(1):emit(count)
        world:update(0)
        local rows = count // SIDE + 2
        local camera =
          mote.camera { position = { SIDE / 2, rows / 2, 33 }, target = { SIDE / 2, rows / 2, 0 }, height = rows }
        for shift = 0, 1 do
          fx:set("shift", shift)
          local image, wrong = world:capture { width = SIDE, height = rows, camera = camera }, 0
          for rank = 0, #order - 1 do
            local r, g = image:pixel((rank + shift) % SIDE, rows - 1 - (rank + shift) // SIDE)
            if r ~= rank % 2 * 255 or g ~= 255 then wrong = wrong + 1 end
          end
          assert.equal(0, wrong)
        end
      end)
    end
  end)
end)
