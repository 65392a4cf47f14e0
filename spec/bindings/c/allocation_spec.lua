-- out_of_memory/main.c plays a scenario with one allocation refused, and fails for a crash or for anything that is lost.
local hosts = require("spec.support.hosts")
local mote = require("mote")
local scratch = require("spec.support.scratch")

local SEED, LUA_RUNS = math.tointeger(tonumber(os.getenv("MOTE_SEED"))) or 1, 500

-- Gives what the last run with nothing refused did, and how many refusals there were.
local function run_failing(arguments)
  local folder, dot = scratch.folder(), mote.image { width = 1, height = 1 }
  assert(os.execute("cp -R spec/fixtures/out_of_memory/. " .. scratch.quote(folder.root)))
  dot:set_pixel(0, 0, 255, 255, 255)
  dot:save(folder:path("base/dot.png"))
  local ran = hosts.run(folder, "out_of_memory_host", arguments)
  assert(
    ran.status == 0 and ran.err == "",
    ("out_of_memory_host %s\n%s%s"):format(arguments, ran.out:sub(-100), ran.err)
  )
  local counts = {}
  for count, name in ran.out:match("[^\n]*\n[^\n]*\n$"):gmatch("(%d+) (%a+)") do
    counts[name] = tonumber(count)
  end
  return counts
end

describe("libmote neither crashes nor leaks #slow", function()
  it("when each of its own allocations fails, over a world's whole life", function()
    local counts = run_failing("life 0")
    assert.is_true(counts.events > 0 and counts.messages > 0 and counts.reloads > 0 and counts.lit > 0)
    assert.equal(counts.requests, counts.refused)
    assert.is_true(counts.noticed > counts.refused / 2)
  end)

  it("when each fails among stateless, wrapped, sorted and trailing particles", function()
    local counts = run_failing("looks 0")
    assert.is_true(counts.lit > 0)
    assert.equal(counts.requests, counts.refused)
    assert.is_true(counts.noticed > counts.refused / 2)
  end)

  it("when each fails while a mesh is baked", function()
    local counts = run_failing("bake 0")
    assert.is_true(counts.requests > 10)
    assert.equal(counts.requests, counts.noticed)
  end)

  it("when 500 of Lua's fail", function()
    local counts = run_failing(("life 0 %d %d"):format(SEED, LUA_RUNS))
    -- The order of a table's keys differs from run to run, so a draw from the very end may not be reached.
    assert.is_true(counts.refused > LUA_RUNS * 0.95)
    assert.is_true(counts.noticed > LUA_RUNS / 2)
  end)
end)
