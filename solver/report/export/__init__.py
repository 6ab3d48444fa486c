"""An almanac becomes pages, the pages become files, and the files are kept in a folder."""
