--- What bindings/import/codecs.c gives. Each reason completes a sentence about the bytes.
---@class mote.Codecs
---@field parse_xml fun(text: string, open: function, close: function, add_text: function): failure: any, line: integer?
---@field parse_json fun(text: string): any nothing if it is not JSON
---@field inflate fun(bytes: string, most: integer): string?, string? of zlib or gzip
---@field measure_image fun(bytes: string): width: integer?, height_or_reason: any
---@field decode_tiff fun(bytes: string, most_side: integer): mote.core.Image?, string?
local codecs = debug.getregistry()["mote.codecs"]

return codecs
