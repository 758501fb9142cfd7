"""Alpha-beta for partisan, scoring and other games that do not fall into parts. Start at search.py.

Its source runs uncompiled or compiled, as that of `fast` does. Compiled functions read another module's
constants as `layout.CELLS`, and never import them by name: that is how the compiler's cache notices an edit.
"""
