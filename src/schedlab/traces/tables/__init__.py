"""The canonical tables, one for each kind of trace. Every format gives one of them."""
