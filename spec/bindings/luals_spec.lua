local lfs = require("lfs")
local mote = require("mote")
local test_worlds = require("spec.support.test_worlds")

local function read(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read("a")
end

-- Each class's `parent`, and the types of its own `members`.
local classes, holders = {}, {}
for name in lfs.dir("bindings/luals") do
  local class
  for line in (name:find("%.lua$") and read("bindings/luals/" .. name) or ""):gmatch("[^\n]+") do
    if line:find("^%-%-%-@class") then
      class = { parent = line:match(": (mote%S*)$"), members = {} }
      classes[line:match("@class ([%w.]+)")] = class
    end
    local field, type = line:match("^%-%-%-@field ([%w_]+)%?? (.*)")
    local holder, method = line:match("^function (%w+)%.([%w_]+)")
    if field then class.members[field] = type end
    if line:find("^local") then holders[line:match("^local (%w+)")] = class end
    local held = holder and holders[holder].members or {}
    if method then held[method] = "fun(" end
  end
end

local function names(set)
  local list = {}
  for name in pairs(set) do
    if not name:find("^_") then list[#list + 1] = name end
  end
  table.sort(list)
  return list
end

local function members(name, pattern)
  local class = assert(classes[name], name)
  local found = class.parent and members(class.parent, pattern) or {}
  for member, type in pairs(class.members) do
    found[member] = type:find(pattern or "") and true or nil
  end
  return found
end

-- Visits every table that the module's own code can reach, but for that of snapshots, which users never write.
local function each_table(value, visit, seen)
  if seen[value] or type(value) ~= "table" and type(value) ~= "function" then return end
  seen[value] = true
  if type(value) == "table" then
    visit(value)
    for _, part in next, value do
      each_table(part, visit, seen)
    end
  elseif not debug.getinfo(value, "S").source:find("/snapshot/") then
    for index = 1, debug.getinfo(value, "u").nups do
      local name, upvalue = debug.getupvalue(value, index)
      if name ~= "_ENV" then each_table(upvalue, visit, seen) end
    end
  end
end

describe("the language server's definitions", function()
  local tables = {}
  setup(function()
    each_table(mote, function(found)
      tables[#tables + 1] = found
    end, { [_G] = true })
  end)

  it("have just the members of the module, and of the tables that it gives", function()
    local world = test_worlds.world()
    for class, real in pairs {
      mote = mote,
      ["mote.Shapes"] = mote.shape,
      ["mote.Forces"] = mote.force,
      ["mote.Colliders"] = mote.collider,
      ["mote.Math"] = mote.math,
      ["mote.Cameras"] = mote.camera,
      ["mote.Env"] = mote.env(),
      ["mote.Stats"] = world:stats(),
      ["mote.Device"] = world:device(),
    } do
      assert.same(names(real), names(members(class)), class)
    end
    local particle = mote.particle()
    local declared = members("mote.TestParticle")
    for method in pairs(members("mote.TestParticle", "^fun%(")) do
      assert.is_function(particle[method])
      declared[method] = nil
    end
    assert.same(names(particle), names(declared))
  end)

  it("have just the methods of each object", function()
    local world, emitter, fx = test_worlds.spawn {}
    local size = { width = 1, height = 1 }
    for class, object in pairs {
      World = world,
      Instance = fx,
      Emitter = emitter,
      Node = world:node(),
      Prop = world:prop { shape = "box" },
      Light = world:light { kind = "point" },
      Surrounding = world:add_force(mote.force.drag()),
      Scene = world:play(mote.scene {}),
      Task = fx:task(function() end),
      Listener = fx:on("hit", print),
      Camera = mote.camera(),
      MatrixCamera = mote.camera.matrices { projection = { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1 } },
      Target = mote.target(size),
      Image = mote.image(size),
      Field = mote.field { resolution = { 2, 2 } },
    } do
      assert.same(names(getmetatable(object)), names(members("mote." .. class, "^fun%(self")), class)
    end
  end)

  it("have just what a mod may use", function()
    local access
    for _, found in ipairs(tables) do
      local world = rawget(found, "mote.world")
      if type(world) == "table" and rawget(world, "instances") and rawget(found, "mote.event") then access = found end
    end
    for class, name in pairs { ModWorld = "world", Mod = "loaded_mod", Event = "event", Field = "field" } do
      local declared = members("mote." .. class)
      declared.state = nil -- which stays in the mod's own Lua state
      assert.same(names(access["mote." .. name]), names(declared), class)
    end
  end)

  it("have a class for each table of options that is checked", function()
    local declared, count = {}, 0
    for class in pairs(classes) do
      declared[table.concat(names(members(class)), " ")] = true
    end
    local Record = getmetatable(debug.getregistry()["mote.require"]("runtime.effect.schema.emitter").EMITTER)
    local missing = {}
    for _, found in ipairs(tables) do
      local fields = getmetatable(found) == Record and table.concat(names(found.fields), " ")
      if fields and not declared[fields] then missing[fields] = true end
      count = count + (fields and 1 or 0)
    end
    assert.is_true(count > 50)
    -- The first is the record of `mesh = { file = }`, and the second that of a light in a snapshot.
    missing.file = nil
    missing["angle color direction ground_color intensity kind range shadow_distance shadow_resolution shadows softness"] =
      nil
    assert.same({}, missing)
  end)
end)
