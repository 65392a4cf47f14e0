local assets = require("spec.support.assets")
local snippets = require("spec.support.snippets")

local code, compiler = assets.require("runtime.effect.code"), assets.require("runtime.compiler.compiler")

local TEXTURES = { { name = "mask" }, { name = "noise" } }

-- The typed tree of a `pixel` whose body starts on line 2.
local function check(body, above)
  local emitter = {
    attributes = { { name = "heat", type = "float" } },
    lifetime = { kind = "constant", numbers = { 1 } },
    textures = TEXTURES,
    pixel = snippets.load((above or "") .. " return function(p, px, env)\n" .. body .. "\nend"),
  }
  code.compile(emitter, {}, { params = {}, label = "emitter" })
  return emitter.pixel
end

local function glsl_of(body, above)
  return compiler.write(check(body, above), {
    values = "words",
    first_fault = 1,
    input = function(root, name)
      return root .. "_" .. name, "rest"
    end,
    output = function(name)
      return "out_" .. name
    end,
  }).body
end

local function assert_refused(cases)
  for body, words in pairs(cases) do
    local succeeded, message = pcall(check, body)
    assert.is_false(succeeded, body)
    assert.matches("snippet.lua:2: emitter: pixel: ", message, 1, true)
    assert.matches(words, message, 1, true)
  end
end

describe("compiling `pixel`", function()
  it("asks the host only for what the result depends on", function()
    local tree = check("local unused = px.view; return px.color * px.uv.x * p.heat, px.depth_gap + env.camera.x")
    assert.same({ color = true, uv = true, depth_gap = true }, tree.px)
    assert.same({ heat = true }, tree.reads)
    assert.same({}, tree.writes)
    assert.is_false(tree.kills)
  end)

  it("finds a texture by a name in a literal, a local, an upvalue or a helper's argument", function()
    local above = 'local NAME = "noise"; local function read(px, name) return px:sample(name, px.uv) end'
    for _, body in ipairs {
      'return px:sample("noise", px.uv)',
      'local name = "noise"; for _ = 1, 2 do if px.uv.x > 0 then return px:sample(name, { 0, 1 }) end end',
      "return px:sample(NAME, px.uv)",
      'return read(px, "noise")',
    } do
      assert.matches("sample_texture(1u, ", glsl_of(body, above), 1, true)
    end
    assert.matches("sample_texture(0u, ", glsl_of('return read(px, "mask")', above), 1, true)
  end)

  it("draws nothing on a path that returns nil, false or nothing", function()
    for _, body in ipairs { "", "return nil", "return false", "if p.age > 1 then return px.color end" } do
      assert.is_true(check(body).kills, body)
    end
    assert.is_true(check("return p.age > 1 and px.color").kills)
  end)

  it("takes another form of colour on each path", function()
    local body = "if p.age > 1 then return { 1, 0, 0 }, 2 elseif p.age > 0 then return px.normal end return vec4(1)"
    assert.equal(3, select(2, glsl_of(body):gsub("out_color =", "")))
  end)

  it("refuses a result of the wrong type, at the line of its return", function()
    assert_refused {
      ["if p.age > 1 then return 1 end\nreturn px.color"] = "cannot return a number as the colour",
      ["return px.uv"] = "cannot draw a pixel with a mote.vec2: a mote.color is needed here",
      ["return p.age > 1"] = "cannot draw a pixel with a boolean",
      ['return "#ff0000"'] = 'write mote.color("#ff0000")',
      ["return px"] = "cannot draw a pixel with px",
      ["return px.color, px.color"] = "cannot set the intensity to a mote.color",
    }
  end)

  it("refuses to change the particle", function()
    assert_refused {
      ["p.heat = 1"] = "cannot write to p.heat: `pixel` only reads p",
      ["p.color.a = 0"] = "`pixel` only reads p",
      ["p:kill()"] = "return nil to draw nothing",
      ['p:emit("sparks")'] = "`pixel` only draws",
      ['p:send("hit")'] = "`pixel` only draws",
      ["px.color = p.color"] = "return the colour to draw",
    }
  end)

  it("refuses a texture or a field that is not there, and offers the nearest", function()
    assert_refused {
      ['return px:sample("nose", px.uv)'] = 'there is no texture named "nose" (did you mean "noise"?)',
      ["return px:sample(px.uv)"] = "px:sample needs a name",
      ['return px:sample("noise", px.position)'] = "a mote.vec2 is needed here",
      ['return px.sample("noise", px.uv)'] = "call it with a colon",
      ["return px.colour"] = 'px has no field "colour" (did you mean "color"?)',
      ["for _ = 1, 5000 do end"] = "4096 passes",
    }
  end)
end)
