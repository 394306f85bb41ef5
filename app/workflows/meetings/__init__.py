"""From a finished meeting to minutes, tasks and a notice."""
