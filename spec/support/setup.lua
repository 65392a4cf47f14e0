-- Runs once before the specs. MOTE_BUILD names the folder that holds `mote` and `mote.so`.
local busted = require("busted")

local build = require("spec.support.program").PATH:match("^(.*)/")
package.cpath = build .. (require("spec.support.platform").IS_WINDOWS and "/?.dll;" or "/?.so;") .. package.cpath

-- The specs stay out of the user's own program cache. tools/specs gives each file an empty one.
require("environment").set("MOTE_CACHE", os.getenv("MOTE_CACHE") or build .. "/program-cache")

-- `./dev test --gl` names an older OpenGL, to which Mesa is held from the start.
local older_gl = os.getenv("MOTE_SPEC_GL")
for name, value in pairs(older_gl and assert(require("spec.support.mesa")[older_gl], "no such OpenGL") or {}) do
  require("environment").set(name, value)
end

local scratch = require("spec.support.scratch")
local specialising = require("spec.support.specialising")
local test_worlds = require("spec.support.test_worlds")

-- `./dev test --all` renames the driver to reach the hardware paths. That would prove nothing if the driver ignored it.
if os.getenv("force_gl_renderer") then
  assert(not test_worlds.world():device().software, "force_gl_renderer is set, and mote still takes its software paths")
end

-- Some specs require the compiler from its files. That copy reads scripts as the one in the module does.
local vfs = debug.getregistry()["mote.require"]("runtime.script.loading.vfs")
require("runtime.syntax.source.reading").use { file = vfs.read_text, embedded = vfs.read_text }

busted.subscribe({ "test", "end" }, function()
  test_worlds.clean_up()
  specialising.restore()
  scratch.clean_up()
  return nil, true
end)
