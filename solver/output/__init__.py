"""The document model, one writer for each format, wording, and writing files."""
