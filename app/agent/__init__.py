"""The loop, the gate and the journal. This room knows no particular tool."""
