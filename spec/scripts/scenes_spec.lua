local mote = require("mote")
local scratch = require("spec.support.scratch")
local test_worlds = require("spec.support.test_worlds")

local FEW = {
  blizzard = { amount = 0.02 },
  crawlers = { count = 2000 },
  galaxy = { count = 2000 },
  lorenz = { rate = 200, glow = 100 },
}

-- With few particles, since nothing is born before the first update.
local function play(name, width, height, path)
  local world = test_worlds.world()
  local scene = world:play(path or ("scripts/scenes/%s.lua"):format(name), { width = width, height = height })
  local fx = world:instances()[1]
  for param, value in pairs(FEW[name] or {}) do
    fx:set(param, value)
  end
  return scene, fx
end

local function capture(scene, background)
  return scene.world:capture {
    width = scene.width,
    height = scene.height,
    camera = scene.camera,
    background = background,
  }
end

local function share(image, matches)
  local count = 0
  for y = 0, image.height - 1 do
    for x = 0, image.width - 1 do
      if matches(image:pixel(x, y)) then count = count + 1 end
    end
  end
  return count / (image.width * image.height)
end

describe("a scene of per-particle Lua #slow", function()
  for _, name in ipairs { "tilemap", "crawlers", "galaxy", "lorenz" } do
    it(name .. " lights the picture, and keeps its particles through a reload", function()
      local folder = scratch.folder()
      assert(os.execute("cp -R scripts/scenes scripts/effects " .. scratch.quote(folder.root)))
      local file = "scenes/" .. name .. ".lua"
      local scene, fx = play(name, 160, 120, folder:path(file))
      test_worlds.run(scene.world, 0.5, 30)
      assert.is_true(share(capture(scene), function(r, g, b)
        return r + g + b > 30
      end) > 0.03)

      local before = fx:emitter(1):particles()
      folder:write(file, folder:read(file) .. "-- saved again\n")
      assert.equal(1, scene.world:reload())
      assert.same(before, fx:emitter(1):particles())
      assert.same({ {}, 0, 1 }, { scene.world:errors(), scene.world:stats().dropped, #scene.world:instances() })
    end)
  end
end)

describe("the tilemap scene #slow", function()
  local scene, map

  before_each(function()
    scene, map = play("tilemap", 241, 163)
    map:set("sparkle", 0)
  end)

  local function look(x, y, zoom, background)
    scene.state.view = { corner = mote.vec2(x, y), zoom = zoom }
    scene.world:update(1 / 60)
    return capture(scene, background)
  end

  -- By the colour in the middle of a tile, counted from the picture's top left.
  local function kind_shown(image, column, row, zoom)
    local r, _, b = image:pixel((column + 0.5) * zoom // 1, (row + 0.5) * zoom // 1)
    if b - r > 45 then return "diamond" end
    if r - b > 80 then return "gold" end
    return b > r and "rock" or "dirt"
  end

  it("lets no background through, at any zoom or place", function()
    local function is_not_opaque(_, _, _, alpha)
      return alpha < 255
    end
    for index, zoom in ipairs { 4, 4.013, 5.37, 7.984, 11.5, 23.171, 64, 99.99, 256 } do
      for _, far in ipairs { 0.5, -3.777, 1e6 + 0.123 } do
        assert.equal(0, share(look(far * index, -far / index, zoom, "#00000000"), is_not_opaque))
      end
    end
  end)

  it("shows the tile that mote.math.hash picks, near and far", function()
    map:set("rock", 0.25)
    map:set("gold", 0.25)
    map:set("diamond", 0.25)
    local kinds = { "diamond", "gold", "rock", "dirt" }
    for _, corner in ipairs { { 0, 0 }, { -7, -5 }, { 1000000, -1000003 }, { -2000000001, 123456789 } } do
      local image = look(corner[1], corner[2], 16)
      for cell = 0, 15 * 10 - 1 do
        local column, row = cell % 15, cell // 15
        local roll = mote.math.hash(corner[1] + column, corner[2] + row)
        assert.equal(kinds[roll * 4 // 1 + 1], kind_shown(image, column, row, 16))
      end
    end
  end)

  -- A sprite is placed to 1/128 of a pixel, which moves a sharp edge by a few levels.
  it("shows a cell the same from two places", function()
    for _, far in ipairs { 0, 1024000 } do
      local first, second = look(far - 2.5, -far - 1.25, 16), look(far + 0.75, -far + 0.5, 16)
      for y = 0, 99, 3 do
        for x = 0, 159, 3 do
          assert.near(0, mote.math.distance({ first:pixel(x + 52, y + 28) }, { second:pixel(x, y) }), 10)
        end
      end
    end
  end)

  it("has each kind by its chance", function()
    scene.width, scene.height = 660, 660
    for _, chances in ipairs { { rock = 0.5, gold = 0.1, diamond = 0.02 }, { rock = 0, gold = 0.3, diamond = 0.6 } } do
      for kind, chance in pairs(chances) do
        map:set(kind, chance)
      end
      local image, counts = look(-30, -30, 11), { dirt = 0, rock = 0, gold = 0, diamond = 0 }
      for cell = 0, 3599 do
        local kind = kind_shown(image, cell % 60, cell // 60, 11)
        counts[kind] = counts[kind] + 1
      end
      for kind, chance in pairs(chances) do
        assert.near(chance, counts[kind] / 3600, 0.025)
      end
    end
  end)

  it("zooms about the pointer, follows a drag, and takes chances from keys", function()
    local view = scene.state.view
    local function assert_under(x, y, cell)
      scene.world:update(1 / 60)
      assert.near(0, mote.math.distance(cell, view.corner + mote.vec2(x, y) / view.zoom), 1e-9)
    end
    local cell, zoom, gold = view.corner + mote.vec2(100, 40) / view.zoom, view.zoom, map:get("gold")
    scene:send_mouse { x = 100, y = 40, wheel = 3 }
    assert.is_true(view.zoom > zoom)
    assert_under(100, 40, cell)
    scene:send_mouse { x = 100, y = 40, button = 1, down = true }
    scene:send_mouse { x = 10, y = 90 }
    scene:send_mouse { x = 10, y = 90, button = 1, down = false }
    scene:send_mouse { x = 200, y = 0 }
    assert_under(10, 90, cell)
    scene:send_key("g", true)
    assert.is_true(map:get("gold") > gold)
  end)
end)

describe("the crawlers scene #slow", function()
  it("keeps every crawler in the window, when they scatter and when it shrinks", function()
    local scene, swarm = play("crawlers", 640, 360)
    scene:send_mouse { x = 600, y = 20, button = 1, down = true }
    for step = 1, 12 do
      if step == 7 then
        scene.width, scene.height = 200, 300
      end
      test_worlds.run(scene.world, 0.2, 30)
      local crawlers, strays = swarm:emitter(1):particles(), 0
      for _, crawler in ipairs(crawlers) do
        local x, y = crawler.position.x, crawler.position.y
        if x < -0.01 or y < -0.01 or x > scene.width + 0.01 or y > scene.height + 0.01 then strays = strays + 1 end
      end
      assert.same({ 2000, 0 }, { #crawlers, strays })
    end
  end)

  it("gathers them at the mouse", function()
    local scene, swarm = play("crawlers", 640, 360)
    for _, mouse in ipairs { { x = 130, y = 120 }, { x = 500, y = 240 } } do
      scene:send_mouse(mouse)
      test_worlds.run(scene.world, 7, 30)
      local near = 0
      for _, crawler in ipairs(swarm:emitter(1):particles()) do
        if mote.math.distance(crawler.position, { mouse.x, mouse.y }) < 110 then near = near + 1 end
      end
      assert.is_true(near > 1500)
    end
  end)
end)

describe("the lorenz scene #slow", function()
  it("stays on both wings of the attractor at 30 Hz", function()
    local scene, fx = play("lorenz", 160, 120)
    test_worlds.run(scene.world, 5, 30)
    local settled, left = 0, 0
    for _, particle in ipairs(fx:emitter(1):particles()) do
      local place = particle.position
      if particle.age > 4 then
        assert.is_true(math.abs(place.x) < 22 and math.abs(place.z) < 30 and place.y > 0 and place.y < 52)
        settled, left = settled + 1, left + (place.x < 0 and 1 or 0)
      end
    end
    assert.near(8 * 200, settled, 2)
    assert.near(0.5, left / settled, 0.2)
  end)
end)

describe("the waterfall scene #slow", function()
  it("brings its water over the rocks and down to the pool", function()
    local scene, fx = play("waterfall", 160, 120)
    test_worlds.run(scene.world, 0.1)
    local lowest, on_ledges = math.huge, 0
    for _, p in ipairs(fx:emitter("stream"):particles()) do
      lowest = math.min(lowest, p.position.y)
      if p.position.y < 4 and math.abs(p.velocity.y) < 1 then on_ledges = on_ledges + 1 end
    end
    assert.near(0.2, lowest, 0.2)
    assert.is_true(on_ledges > 200)
    local foam, splashes, off_rocks = fx:emitter("foam"):particles(), fx:emitter("splashes"):particles(), 0
    for _, p in ipairs(foam) do
      assert.near(0.1, p.position.y, 0.25)
    end
    for _, p in ipairs(splashes) do
      if p.position.y > 2 then off_rocks = off_rocks + 1 end
    end
    assert.is_true(#foam > 100 and off_rocks > 20 and #splashes - off_rocks > 20)
    assert.is_true(share(capture(scene), function(r, g, b)
      return math.min(r, g, b) > 150
    end) > 0.005)
    assert.same({ {}, 0 }, { scene.world:errors(), scene.world:stats().dropped })
  end)
end)

describe("the targets scene #slow", function()
  local DIGITS = {
    ["####.##.##.####"] = 0,
    [".#.##..#..#.###"] = 1,
    ["###..#####..###"] = 2,
    ["###..####..####"] = 3,
    ["#.##.####..#..#"] = 4,
    ["####..###..####"] = 5,
    ["####..####.####"] = 6,
    ["###..#..#..#..#"] = 7,
    ["####.#####.####"] = 8,
    ["####.####..####"] = 9,
  }

  -- At this size a lamp is 6 pixels from the next.
  local function play_targets()
    return (play("targets", 250, 250))
  end

  local function score_shown(scene)
    local image, score = capture(scene), 0
    for digit = 0, 4 do
      local lamps = ""
      for lamp = 0, 14 do
        local _, green = image:pixel(71 + 24 * digit + 6 * (lamp % 3), 15 + 6 * (lamp // 3))
        lamps = lamps .. (green > 180 and "#" or ".")
      end
      score = score * 10 + DIGITS[lamps]
    end
    return score
  end

  it("scores each hit by its target, and shows the sum", function()
    local scene, points = play_targets(), 0
    local by_height = { [-1.2] = 1, [0.6] = 5, [2.1] = 25 }
    scene.world:on("hit", function(e)
      for height, worth in pairs(by_height) do
        for _, radius in ipairs { 0.95, 0.7, 0.45 } do
          if math.abs(e.position.y - e.normal.y * radius - height) < 0.003 then points = points + worth end
        end
      end
    end)
    test_worlds.run(scene.world, 4.4, 30)
    assert.is_true(points > 100)
    assert.same({ points, points }, { scene.state.score, score_shown(scene) })
    assert.same({ {}, 0 }, { scene.world:errors(), scene.world:stats().dropped })
  end)

  it("has a lamp pattern for every digit", function()
    local scene = play_targets()
    for _, score in ipairs { 12345, 67890 } do
      scene.state.board:set("score", score)
      scene.world:update(1 / 60)
      assert.equal(score, score_shown(scene))
    end
  end)

  it("scores nothing while the mouse aims at the floor", function()
    local scene = play_targets()
    scene:send_mouse { x = 125, y = 249 }
    test_worlds.run(scene.world, 1, 30)
    local score = scene.state.score
    test_worlds.run(scene.world, 1, 30)
    assert.equal(score, scene.state.score)
    for _, bolt in ipairs(scene.state.gun:emitter("bolts"):particles()) do
      assert.is_true(bolt.velocity.y < -10)
    end
  end)
end)

describe("the blizzard scene #slow", function()
  it("blows its snow along, and lays it on the land", function()
    local land = dofile("scripts/scenes/blizzard/land.lua")
    local scene, fx = play("blizzard", 160, 120)
    test_worlds.run(scene.world, 0.1)
    local flakes, lying, drift = fx:emitter("flakes"):particles(), 0, 0
    for _, p in ipairs(flakes) do
      local height = p.position.y - land.height_at(p.position.x, p.position.z)
      if math.abs(height) < 0.01 and mote.math.length(p.velocity) == 0 then lying = lying + 1 end
      drift = drift + p.velocity.x
    end
    assert.is_true(lying > #flakes / 2)
    assert.is_true(drift / (#flakes - lying) > 1)
    assert.same({ {}, 0 }, { scene.world:errors(), scene.world:stats().dropped })
  end)
end)
