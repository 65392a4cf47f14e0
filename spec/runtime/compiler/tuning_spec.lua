local snippets = require("spec.support.snippets")

describe("editing a number", function()
  local NUMBERS = { "2", "2.5", "1", "0", "-1", "3", "1e-3", "1000", "(math.pi / 2)" }

  -- `@` marks the number. A second item goes above the function.
  for _, case in ipairs {
    { "p.size = p.age * @ + 2" },
    { "p.size = p.age ^ (@) % (@) // (@)" },
    { "p.size = k * dt", "local k = @" },
    { "p.size = k * dt", "local k <const> = @" },
    { "local k = @; p.velocity = p.velocity * k + vec3(0, @, 1) * dt" },
    { "p.size = p.lit and @ or 2" },
    { "p.size = (p.lit and @ or 2) * 3 + 1" },
    { "p.size = scale(p.age, @)", "local function scale(x, by) return x * (by + 1) end" },
    { "for i = 1, 4 do p.size = p.size + (i * @ + 1) end" },
    { "local n = @; for _ = 1, 8 do n = n + @ end p.size = n" },
    { "p.size = T[p.id % 3 + 1] + T[2]", "local T = { 1, @, 3 }" },
    { "p.velocity = T[p.id].way", "local T = { { way = { 1, 2 } }, { way = { @, 0 } } }" },
    { "if k > 1 then p.size = 1 elseif p.id < k then p:kill() end", "local k = @" },
    { "p.size = p.id * @ + @" },
    { "p.size = math.floor(p.age * @) * @ + 1" },
    { "p.size = math.max(@, math.min(p.id, 5), math.abs(p.age))" },
    { "p.size = mm.clamp(p.age, 0, @) + mm.hash(p.id, @) + mm.smoothstep(@, 1, p.age) + mm.noise(p.age, @)" },
    { "p.size = math.sin(env.time * @ + p.id * @) + (env.time - (@)) % (@) + math.floor(env.time * @) * @" },
    { "if env.time > @ then p.size = mm.noise(p.position * @ + env.time / (@)) end" },
    { "p.color = mote.color(1, @, 0); p.position.y = p.position.y - (@)" },
  } do
    it("compiles nothing in " .. case[1] .. " " .. (case[2] or ""), function()
      local first
      for _, number in ipairs(NUMBERS) do
        local written = snippets.write(case[1]:gsub("@", number), ((case[2] or ""):gsub("@", number)))
        first = first or written
        assert.equal(first.body, written.body, number)
        assert.equal(#first.values, #written.values)
        if number == "0" and not case[1]:find("T%[") then assert.are_not.equal(first.values, written.values) end
      end
    end)
  end

  it("puts it in the words, as a 32-bit float", function()
    assert.equal(string.pack("ff", 2.5, 1 / 0), snippets.write("p.size = dt * (5 / 2) + math.huge").values)
  end)
end)

describe("compiled code", function()
  it("is the same after comments are added and locals are renamed", function()
    local before = snippets.write("local a = 6 // p.id; p.size = a")
    local after = snippets.write("-- A comment.\nlocal other = 6 // p.id\n\np.size = other")
    assert.equal(before.body, after.body)
  end)

  it("gives the Lua line of each line of GLSL", function()
    local written, line = snippets.write("local x = dt\n\nx = math.tan(x)\np.size = x"), 0
    for text in written.body:gmatch("[^\n]*") do
      line = line + 1
      assert.matches("snippet.lua$", written.lines[line].file)
      if text:find("tan") then assert.equal(3, written.lines[line].line) end
    end
  end)

  it("reads and writes only what it can use", function()
    local code = snippets.check [[
      local unused = p.mass * env.time
      for _ = 1, 4 do unused = unused + p.angle end
      p.velocity = p.velocity
      p.color.a = p.heat * env.params["two words"]
      p.size = 1]]
    assert.same({ heat = true }, code.reads)
    assert.same({ color = { [4] = true }, size = { true } }, code.writes)
    assert.same({}, code.env)
    assert.same({ false, false, {} }, { code.kills, code.has_loops, code.faults })
  end)

  it("counts the passes of loops and the library's long functions among its instructions", function()
    local function count(term)
      return snippets.check(("for i = 1, 50 do p.size = p.size + %s end"):format(term)).most_instructions
    end
    assert.is_true(count("i") > 50 and count("i") < 50 * 20)
    for _, term in ipairs { "mm.noise(i)", "mm.curl(vec3(i)).x", "p.id * i % 7", "env.time % i", "(p.id << i) % dt" } do
      assert.is_true(count(term) > 50 * 100, term)
    end
  end)

  it("says what else it needs", function()
    local code = snippets.check("for _ = 1, dt.time do\n p.velocity = dt.to_local(dt.camera) end p:kill()", "", "look")
    assert.same({ time = true, frame = true, camera = true }, code.env)
    assert.same({ velocity = true }, code.reads)
    assert.same({ true, true, 1 }, { code.kills, code.has_loops, code.faults[1].line })
  end)
end)
