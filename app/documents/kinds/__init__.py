"""One module for each kind of file, with a function `read(data, reading)`. Only the worker imports these."""
