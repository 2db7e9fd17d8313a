"""Files, tables and numbers, as people save them and as programs read them."""
