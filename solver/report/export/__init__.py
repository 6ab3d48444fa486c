"""Solved games become pages, the pages become files, and the files are kept in a folder.

To add a page, write a function that returns an `ExportPage`, and call it in `files.pages`.
"""
