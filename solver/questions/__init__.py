"""The questions: checked settings in, frozen results out."""
