"""A person's data as a whole: exporting it, erasing it, and how long it is kept."""
