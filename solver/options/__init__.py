"""From what people type, or pass as arguments, to checked settings."""
