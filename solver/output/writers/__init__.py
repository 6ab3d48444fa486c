"""A module for each format. Each has `write(document, notation)`; xlsx has `workbook` instead."""
