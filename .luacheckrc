std = "lua54"
max_line_length = false -- StyLua owns the layout
exclude_files = { "build*" }
files["spec"] = { std = "+busted" }
