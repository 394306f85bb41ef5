"""The Projects page and the pages of memory. Nothing here is imported until one of them is shown."""
