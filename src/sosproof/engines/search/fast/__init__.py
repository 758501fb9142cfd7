"""The fast searches. Start at solver.py; docs/trust.md argues the reasoning about parts.

Their source is plain Python, which runs as it stands on small questions. Only `compiler` imports Numba.
"""
