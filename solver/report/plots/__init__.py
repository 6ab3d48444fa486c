"""Results become pictures as plain data. Only `draw` and `panels` import matplotlib."""
