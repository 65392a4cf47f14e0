--- Turns the bytes of a .pex, a .plist or a .wfx into an effect. It writes nothing.
local Refusal = require("bindings.import.errors")
local Script = require("bindings.import.script")
local Settings = require("bindings.import.designer.settings")
local core = require("runtime.script.native.core")
local errors = require("runtime.base.errors")
local multifile = require("bindings.import.wfx.multifile")
local parse_xml = require("bindings.import.xml")
local write_design = require("bindings.import.designer.designer")
local write_wfx = require("bindings.import.wfx.wfx")

local MOST_XML = 8 << 20

local PLAYERS = { pex = "Starling", plist = "cocos2d", wfx = "Wfx" }
local ROOTS = { particleemitterconfig = "pex", plist = "plist" }

---@class mote.Import
---@field name string of the file, with no folder
---@field bytes string
---@field stem string the output's name, with no folder or ending
---@field may_write? fun(name: string, bytes: string): boolean whether a texture may have a name
---@field y_down? boolean
---@field read_beside fun(name: string): string?

--- What the bytes are, whatever they are called, and their root if they are XML.
local function recognise(bytes, ending)
  if bytes == "" then Refusal.raise("it is empty") end
  if multifile.is_one(bytes) then return "wfx" end
  if bytes:find("^bplist") then
    Refusal.raise("it is a binary .plist: make it XML with `plutil -convert xml1` or `plistutil`")
  end
  local text, reason = core.decode_text(bytes)
  if not text then return Refusal.raise("%s", reason) end
  if not text:sub(1, 4096):find("^[%s\0]*<") then
    Refusal.raise("it is not a .%s: it does not start as %s does", ending, ending == "wfx" and "a Multifile" or "XML")
  end
  if #bytes > MOST_XML then Refusal.raise("it is larger than %d MiB, the limit for XML", MOST_XML >> 20) end
  local root = parse_xml(text)
  return ROOTS[root.name] or Refusal.raise(
    "it is not a .%s: it is XML that holds %s",
    ending,
    errors.show(root.written)
  ),
    root
end

--- It raises a mote.Refusal for a file that it cannot take.
---@param import mote.Import
---@return mote.Script
return function(import)
  local ending = (import.name:match("%.([^.]*)$") or ""):lower()
  if not PLAYERS[ending] then Refusal.raise("its name needs to end in .pex, .plist or .wfx") end
  local format, root = recognise(import.bytes, ending)
  if format ~= ending then Refusal.raise("it is named .%s, but it is a .%s: rename it", ending, format) end

  local script = Script.new(import.stem, import.may_write)
  script.about[1] = ("Imported from %s, an effect for %s."):format(import.name, PLAYERS[format])
  if root then
    write_design {
      settings = (format == "pex" and Settings.of_pex or Settings.of_plist)(root),
      is_starling = format == "pex",
      up = import.y_down and -1 or 1,
      read_beside = import.read_beside,
      script = script,
    }
  else
    if import.y_down then Refusal.raise("it is a 3D effect, and --y-down is for 2D ones") end
    write_wfx(import.bytes, script)
  end
  return script
end
