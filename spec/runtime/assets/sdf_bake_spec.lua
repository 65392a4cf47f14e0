local assets = require("spec.support.assets")

local SEED = tonumber(os.getenv("MOTE_SEED")) or 1

-- Gives the distance as a function of a point, and the width of a cell.
local function bake(text)
  local grid = assert(assets.read("distances", text))
  local b = { grid:bounds() }
  return function(x, y, z)
    return grid:sample((x - b[1]) / (b[4] - b[1]), (y - b[2]) / (b[5] - b[2]), (z - b[3]) / (b[6] - b[3]))
  end,
    (b[4] - b[1]) / (grid:size() - 1)
end

local function between(low, high)
  return low + (high - low) * math.random()
end

local function tilt(at)
  local x, y = 0.8 * at[1] - 0.6 * at[2], 0.6 * at[1] + 0.8 * at[2]
  return x, 0.96 * y - 0.28 * at[3], 0.28 * y + 0.96 * at[3]
end

local LOW, HIGH = { -1, -0.5, -0.75 }, { 1, 0.5, 0.75 }

local function from_box(at)
  local outside, deepest = 0, -math.huge
  for axis = 1, 3 do
    local beyond = math.abs(at[axis]) - HIGH[axis]
    outside, deepest = outside + math.max(beyond, 0) ^ 2, math.max(deepest, beyond)
  end
  return deepest > 0 and math.sqrt(outside) or deepest
end

local function assert_box(text, move)
  local distance, cell = bake(text)
  for _ = 1, 5000 do
    local at = {}
    for axis = 1, 3 do
      at[axis] = between(LOW[axis] - 1.5 * cell, HIGH[axis] + 1.5 * cell)
    end
    assert.near(from_box(at), distance(move(at)), 0.7 * cell)
  end
  for _ = 1, 500 do
    assert.near(0, distance(move { between(-0.9, 0.9), 0.5, between(-0.65, 0.65) }), 0.01 * cell)
  end
end

describe("a mesh's distances", function()
  before_each(function()
    math.randomseed(SEED)
  end)

  it("are a box's, and exact on its faces", function()
    assert_box(assets.box(LOW, HIGH), table.unpack)
    assert_box(assets.box(LOW, HIGH, tilt), tilt)
  end)

  it("do not depend on winding, or on faces that are doubled", function()
    local box = assets.box(LOW, HIGH, tilt)
    assert_box(box:gsub("f (%S+) (%S+) (%S+) (%S+)", "f %4 %3 %2 %1", 3) .. box:match("f [^\n]*\n$"), tilt)
  end)

  it("are a sphere's, with faces smaller than the cells", function()
    local function on_sphere(around, down)
      local turn, drop = around / 200 * 2 * math.pi, down / 100 * math.pi
      return { math.sin(drop) * math.cos(turn), math.cos(drop), math.sin(drop) * math.sin(turn) }
    end
    local faces = {}
    for index = 0, 200 * 100 - 1 do
      local i, j = index % 200, index // 200
      faces[index + 1] =
        assets.face { on_sphere(i, j), on_sphere(i + 1, j), on_sphere(i + 1, j + 1), on_sphere(i, j + 1) }
    end
    local distance, cell = bake(table.concat(faces))
    for _ = 1, 5000 do
      local at, radius = on_sphere(between(0, 200), between(0, 100)), between(0.8, 1.05)
      local tolerance = 0.05 * cell + 0.03 * math.abs(radius - 1)
      assert.near(radius - 1, distance(at[1] * radius, at[2] * radius, at[3] * radius), tolerance)
    end
  end)

  it("keep a box solid that has a crack in it", function()
    local lid = assets.face { { -1, -0.5, 0.755 }, { 1, -0.5, 0.755 }, { 1, 0.5, 0.755 }, { -1, 0.5, 0.755 } }
    assert.near(-0.4, bake(assets.box(LOW, HIGH):gsub("f [^\n]*\n$", "") .. lid)(0, 0.1, 0), 0.01)
  end)

  it("leave an open box hollow, with walls that have no gap", function()
    local distance, cell = bake((assets.box(LOW, HIGH, tilt):gsub("f [^\n]*\n$", "")))
    assert.near(0.4, distance(tilt { 0, 0.1, 0 }), cell)
    for _ = 1, 5000 do
      assert.is_true(distance(tilt { between(-1, 1), -0.5, between(-0.75, 0.75) }) < 0)
    end
  end)

  it("leave no gap in a wall of any thickness", function()
    for _, thickness in ipairs { 0.001, 0.015, 0.025, 0.035, 0.04 } do
      local distance, cell = bake(assets.box({ -1, -thickness / 2, -1 }, { 1, thickness / 2, 1 }, tilt))
      for _ = 1, 5000 do
        local x, z = between(-0.98, 0.98), between(-0.98, 0.98)
        assert.is_true(distance(tilt { x, 0, z }) < 0)
        assert.is_true(distance(tilt { x, thickness / 2 + cell, z }) > 0)
      end
    end
  end)

  it("leave no gap where a thin floor meets a solid", function()
    local corners = {}
    for index, at in ipairs { { -2, -0.5, -2 }, { 2, -0.5, -2 }, { 2, -0.5, 2 }, { -2, -0.5, 2 } } do
      corners[index] = { tilt(at) }
    end
    local distance, cell = bake(assets.box(LOW, HIGH, tilt) .. assets.face(corners))
    for _ = 1, 5000 do
      assert.is_true(distance(tilt { between(0.9, 1.2), -0.5, between(-1, 1) }) < 0)
    end
    assert.near(0, distance(tilt { 0, 0.5, 0 }), 0.01 * cell)
  end)

  it("are near zero on the cow's skin, and negative in its body", function()
    local file <close> = assert(io.open(assets.shared("meshes/spot_quadrangulated.obj", pending), "rb"))
    local text = file:read("a")
    local distance, cell = bake(text)
    local total, count = 0, 0
    for x, y, z in text:gmatch("\nv (%S+) (%S+) (%S+)") do
      local off = math.abs(distance(tonumber(x), tonumber(y), tonumber(z)))
      assert.is_true(off < 0.8 * cell)
      total, count = total + off, count + 1
    end
    assert.is_true(count > 2900 and total / count < 0.1 * cell)
    assert.is_true(distance(0, 0, 0.2) < -0.1)
  end)
end)
