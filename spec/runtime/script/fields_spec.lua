local assets = require("spec.support.assets")
local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")
local scratch = require("spec.support.scratch")

local function from_file(name, bytes)
  return mote.field(scratch.folder():write(name, bytes))
end

local function assert_refused(words, f, ...)
  local ok, message = pcall(f, ...)
  assert.is_false(ok)
  assert.matches(words, message, 1, true)
end

describe("a field from a function", function()
  it("has its outermost cells at 0 and 1, so that it holds a product of the axes exactly", function()
    local field = mote.field {
      resolution = { 2, 3, 5 },
      fill = function(x, y, z)
        return { x * y * z, 2 * y, 4 * z }
      end,
    }
    assert.same({ 2, 3, 5 }, field.resolution)
    particle_lists.assert_vector({ 0.375, 1, 3 }, field:get(1, 1, 3), 0)
    particle_lists.assert_vector({ 0.3 * 0.6 * 0.9, 1.2, 3.6 }, field:sample { 0.3, 0.6, 0.9 }, 1e-7)
    particle_lists.assert_vector({ 0, 2, 2 }, field:sample(mote.vec3(-4, 7, 0.5)), 0)
  end)

  it("may be 2D, and hold numbers", function()
    local field = mote.field { resolution = { 3, 3 } }
    field:set(1, 1, 8)
    field:set(2, 2, 0, 4)
    assert.same({ 8, 4, 0 }, { field:get(1, 1), field:get(2, 2, 0), field:get(0, 1) })
    assert.same({ 2, 3 }, { field:sample(0.25, 0.25), field:sample(mote.vec2(0.75, 0.75)) })
  end)

  it("takes a vector in any spelling", function()
    for _, fill in ipairs {
      { 1, 2 },
      { x = 1, y = 2, z = 0 },
      mote.vec2(1, 2),
      function()
        return 1, 2, 0
      end,
    } do
      particle_lists.assert_vector({ 1, 2, 0 }, mote.field({ resolution = { 2, 2 }, fill = fill }):get(1, 1), 0)
    end
  end)

  it("refuses what it cannot hold, and cells that it does not have", function()
    local field = mote.field { resolution = { 2, 3, 4 }, fill = { 0, 0, 0 } }
    assert_refused("get: j must be a whole number from 0 to 2, not 3", field.get, field, 0, 3, 0)
    assert_refused("get: i must be a whole number from 0 to 1, not 0.5", field.get, field, 0.5, 0, 0)
    assert_refused("get: k must be a whole number from 0 to 3, not nil", field.get, field, 0, 0)
    assert_refused("the value is 1, but this field holds finite vectors", field.set, field, 0, 0, 0, 1)
    assert_refused("the value is { 1, NaN }", field.set, field, 0, 0, 0, { 1, 0 / 0 })
    assert_refused("the value is { 1, 2, 3, 4 }", field.set, field, 0, 0, 0, mote.vec4(1, 2, 3, 4))
    assert_refused('the value is { 1, "2" }', field.set, field, 0, 0, 0, { 1, "2" })
    particle_lists.assert_vector({ 0, 0, 0 }, field:get(0, 0, 0), 0)
    assert_refused("sample: needs a vector", field.sample, field, "middle")
    assert_refused("with a colon", field.sample, { 0, 0, 0 })
    assert_refused("two or three counts of cells", mote.field, { resolution = 8 })
    assert_refused("resolution[2] must be at least 1", mote.field, { resolution = { 8, 0 } })
    assert_refused("up to 68 million numbers", mote.field, { resolution = { 1000, 1000, 1000 } })
    assert_refused("for cell (1, 0, 0), fill gave inf", mote.field, {
      resolution = { 2, 2 },
      fill = function(x)
        return 1 / (1 - x)
      end,
    })
  end)
end)

describe("an .fga", function()
  local CLEAN = assets.fga({ 2, 3, 4 }, function(i, j, k)
    return i + 0.5, -j, k * 100
  end)

  it("has x fastest, however it was written", function()
    for _, text in ipairs {
      CLEAN,
      (CLEAN:gsub("\n", "")),
      (CLEAN:gsub("\n", "\r\n\r\n")),
      (CLEAN:gsub(",\n", "\n")),
      (CLEAN:gsub(",", " , ")),
      (CLEAN:gsub("^2,3,4", "2.000000,3.000000,4.000000")),
      "\239\187\191# wind\n" .. CLEAN:gsub("\n", " # 1,2\n"),
    } do
      local field = from_file("wind.FGA", text)
      assert.same({ 2, 3, 4 }, field.resolution)
      assert.same({ min = mote.vec3(-1, -2, -3), max = mote.vec3(4, 5, 6) }, field.bounds)
      particle_lists.assert_vector({ 1.5, 0, 0 }, field:get(1, 0, 0), 0)
      particle_lists.assert_vector({ 0.5, -2, 300 }, field:get(0, 2, 3), 0)
    end
  end)

  it("is refused with its file and line", function()
    for text, words in pairs {
      [""] = "wind.fga:1: the file ends before the nine numbers",
      [CLEAN:sub(1, -6)] = "wind.fga:27: the file has fewer numbers than the 72 that 2x3x4 vectors need",
      [CLEAN .. "1,"] = "wind.fga:28: the file has more numbers",
      [CLEAN:gsub("1%.5", "NaN", 1)] = 'wind.fga:5: "NaN" is not a number',
      ["250,250,250,0,0,0,1,1,1,5"] = "fewer numbers",
      ["1000,1000,1000,"] = "wind.fga:1: 1000x1000x1000 cells are too many",
      ["2,-2,2,"] = "must be a whole number from 1 to 16384, not -2",
      ["2,2.5,2,"] = "not 2.5",
    } do
      assert_refused(words, from_file, "wind.fga", text)
    end
    assert_refused("absent.fga: cannot be read", mote.field, "absent.fga")
  end)
end)

describe("a height map", function()
  it("has the file's own numbers, from the top left, in any kind of PNG", function()
    for _, picture in ipairs {
      { type = "grey", { 0, 51 }, { 255, 102 } },
      { type = "grey", depth = 16, { 0, 13107 }, { 65535, 26214 } },
      { type = "grey_alpha", { 0, 9, 51, 9 }, { 255, 0, 102, 9 } },
      { type = "rgb", { 0, 0, 0, 51, 51, 51 }, { 255, 255, 255, 102, 102, 102 } },
      { type = "rgb", depth = 16, { 0, 0, 0, 13107, 13107, 13107 }, { 65535, 65535, 65535, 26214, 26214, 26214 } },
      { type = "palette", palette = "\102\102\102\0\0\0\255\255\255\51\51\51", { 1, 3 }, { 2, 0 } },
    } do
      picture.width = 2
      local field = from_file("hills.png", assets.png(picture))
      for cell, height in ipairs { 0, 0.2, 1, 0.4 } do
        assert.near(height, field:get((cell - 1) % 2, (cell - 1) // 2), 1e-7)
      end
    end
  end)

  it("keeps all 16 bits", function()
    local field = from_file("hills.png", assets.png { type = "grey", depth = 16, width = 2, { 30000, 30001 } })
    assert.near(1 / 65535, field:get(1, 0) - field:get(0, 0), 1e-7)
  end)

  it("is refused if it is cut short or too large", function()
    local whole = assets.png { type = "grey", width = 2, { 0, 51 } }
    assert_refused("hills.png: the image is corrupt", from_file, "hills.png", whole:sub(1, 45))
    assert_refused(
      "cells are too many",
      from_file,
      "hills.png",
      assets.png { type = "grey", width = 9000, height = 9000 }
    )
  end)
end)
