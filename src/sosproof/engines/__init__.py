"""The checking engines: explicit search, SAT, SMT and automata."""
