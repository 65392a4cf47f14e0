-- A mod's library is partly mote's own. It must answer as Lua's does.
local Modded = require("spec.support.modded")

local PROGRAM = [==[
local function outcome(ok, ...)
  local parts = { tostring(ok) }
  for index = 1, ok and select("#", ...) or 0 do parts[index + 1] = tostring((select(index, ...))) end
  return table.concat(parts, " ")
end

local function all_matches(...)
  local found = {}
  for a, b in string.gmatch(...) do found[#found + 1] = a .. "," .. tostring(b) end
  return table.concat(found, ";")
end

local function on_list(name, list, ...)
  local result = outcome(pcall(table[name], list, ...)):gsub("table: %w+", "")
  for index = -3, 12 do result = result .. " " .. tostring(list[index]) end
  return result
end

return function(case)
  local text, pattern, a, b, c = case.text, case.pattern, case.a, case.b, case.c
  local function list() return { text:byte(1, 6) } end
  local co = coroutine.wrap(function(x) error(coroutine.yield(x + 1), 0) end)
  return {
    outcome(pcall(string.find, text, pattern, a)), outcome(pcall(string.find, text, pattern, a, true)),
    outcome(pcall(string.match, text, pattern, a)), outcome(pcall(all_matches, text, pattern, a)),
    outcome(pcall(string.gsub, text, pattern, "<%0>", b)), outcome(pcall(string.rep, text, a, pattern)),
    on_list("insert", list(), a, 0), on_list("insert", list(), a), on_list("remove", list(), a),
    on_list("move", list(), a, b, c), on_list("concat", list(), "-", a, b), on_list("sort", list()),
    outcome(pcall(co, a)), select(2, pcall(co, "stop")), outcome(pcall(co)),
    outcome(xpcall(error, function(e) return e end, text)), outcome(pcall(load("return ...", "n", "t", {}), a)),
  }
end]==]

local PIECES = "a b . %a %d %s %W %z % [ab] [^a] [a-c] [%d(] []] [ ] * + - ? ( ) () ^ $ %1 %2 %0 %b() %b %f[a] %f \0"

describe("a mod's library", function()
  it("agrees with Lua's on seeded patterns, lists and coroutines", function()
    math.randomseed(tonumber(os.getenv("MOTE_SEED")) or 1)
    local pieces, characters = {}, { "a", "a", "b", "1", " ", "(", ")", "]", "\0" }
    for piece in PIECES:gmatch("%S+") do
      pieces[#pieces + 1] = piece
    end
    local function some(of, most)
      local chosen = {}
      for index = 1, math.random(0, most) do
        chosen[index] = of[math.random(#of)]
      end
      return table.concat(chosen)
    end
    local function number()
      return math.random(5) > 1 and math.random(-2, 8) or nil
    end

    local game, expected = Modded.new(), assert(load(PROGRAM))()
    game:write("mods/a/program.lua", PROGRAM)
    game:mod("a", 'on_signal = function(mod, _, case) say(mod, require("program")(case)) end')
    game:load_all { time = math.huge }
    for _ = 1, 2000 * (tonumber(os.getenv("MOTE_FUZZ")) or 1) do
      local case = { text = some(characters, 10), pattern = some(pieces, 6), a = number(), b = number(), c = number() }
      game.heard = {}
      game.world:update(0)
      game.world:signal("go", case)
      assert.same({ case, expected(case) }, { case, game.heard[1] })
    end
  end)
end)
