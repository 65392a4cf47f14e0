--- The names of a zip's entries, as each system's tools write them.
local extra_fields = require("runtime.script.mods.zips.extra_fields")
local paths = require("runtime.script.loading.paths")

local names = {}

--- Code page 437 from byte 128 on. The format says that a name is in this, unless it is in UTF-8.
local OLD_LETTERS = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»"
  .. "░▒▓│┤╡╢╖╕╣║╗╝╜╛┐└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u{a0}"

--- macOS stores "é" as "e" and then an accent, and a script has it as one character. This maps the first form to the
--- second, for the letters of Latin-1.
local COMPOSED = {}
for accent, letters in pairs {
  ["\u{300}"] = "AÀEÈIÌOÒUÙaàeèiìoòuù",
  ["\u{301}"] = "AÁEÉIÍOÓUÚYÝaáeéiíoóuúyý",
  ["\u{302}"] = "AÂEÊIÎOÔUÛaâeêiîoôuû",
  ["\u{303}"] = "AÃNÑOÕaãnñoõ",
  ["\u{308}"] = "AÄEËIÏOÖUÜaäeëiïoöuüyÿ",
  ["\u{30a}"] = "AÅaå",
  ["\u{327}"] = "CÇcç",
} do
  for plain, accented in letters:gmatch("(.)(..)") do
    COMPOSED[plain .. accent] = accented
  end
end

local function old_letter(byte)
  return OLD_LETTERS:match(utf8.charpattern, utf8.offset(OLD_LETTERS, byte:byte() - 127))
end

local function composed(name)
  return (name:gsub("[A-Za-z]\xcc[\x80-\xbf]", COMPOSED))
end

--- In UTF-8, with `/` between folders.
---@param entry mote.ZipEntry
---@return string
function names.of(entry)
  local name = extra_fields.unicode_name(entry) or entry.name
  if not utf8.len(name) then name = name:gsub("[\x80-\xff]", old_letter) end
  return composed((name:gsub("\\", "/")))
end

--- What a file is found by. Letter case counts where it would in a folder.
---@param name string
---@return string
function names.key(name)
  return paths.fold(composed(name))
end

return names
