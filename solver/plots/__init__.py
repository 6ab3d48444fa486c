"""Pictures. Results become plain data, and only `draw` and `panels` import matplotlib."""
