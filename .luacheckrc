std = "lua54"
max_line_length = false -- StyLua owns the layout
exclude_files = { "build*", "node_modules" }
files["spec"] = { std = "+busted" }
files["bindings/love"] = { std = "luajit+love" }
files["bindings/examples/love"] = { std = "luajit+love" }
files["bindings/examples/love/effects"] = { std = "lua54" }
files["bindings/luals"] = { unused = false, unused_args = false }
