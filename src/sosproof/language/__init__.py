"""Text in, checked claims out."""
