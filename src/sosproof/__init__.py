"""Machine-checked strategies and proofs for SOS games."""

__version__ = "0.1.0"
