"""Folding old history into one root snapshot.

The new store is built beside the old one while pushes go on. They are held only while the last few are replayed, in
the transaction that switches to it. A crash before that leaves a folder to sweep, and changes nothing.
"""

from app.forge.cell import rewriting
from app.forge.cell.ground import Ground, State
from app.forge.cell.large import Large
from app.forge.disk import make_durably
from app.forge.terms import Limits

UNUSED_MS = 7 * 24 * 3600 * 1000
"""A large file that no change has named for so long after its upload is let go."""


def due(folded: int, number: int, limits: Limits) -> bool:
    return number - folded > limits.compact_after


def compact(ground: Ground, large: Large, state: State) -> None:
    """The caller holds the repository's upkeep."""
    limits, shelf = ground.limits, ground.shelf(state)
    folded = state.number - min(limits.compact_keep, limits.compact_after - 1)
    last, *recent = rewriting.entries(ground.sql, state.id, folded - 1, state.number)
    archived = rewriting.entries(ground.sql, state.id, state.folded - 1, state.folded)
    with shelf.scratch(state.live) as scratch:
        if archived:
            shelf.need(state.archive)
        make_durably(shelf.packs(state.archive))
        shelf.keep(scratch, [last.commit_id, *(f"^{each.tree}" for each in archived)], state.archive)
        live = shelf.new_store("live")
        line = rewriting.replay(scratch, "", [rewriting.root(last), *recent])
        shelf.keep(scratch, [tip := line[-1].commit_id], live)
        shelf.retire(state.live)
        with ground.sql.transaction() as statements:
            now = ground.locked(statements, state.id)
            if now.live != state.live:
                return
            if late := rewriting.entries(statements, state.id, state.number, now.number):
                line += rewriting.replay(scratch, tip, late)
                shelf.keep(scratch, [line[-1].commit_id, f"^{tip}"], live)
            if [each.tree for each in line] != [each.tree for each in (last, *recent, *late)]:
                raise RuntimeError(f"Compaction would have changed the files of {state.id}")
            rewriting.store(statements, state.id, line)
            statements.run(
                "UPDATE repositories SET head = ?, folded = ?, former = live, live = ? WHERE id = ?",
                *(line[-1].commit_id, folded, live, state.id),
            )
            large.doom_unused(statements, state.id, ground.now_ms() - UNUSED_MS)
    large.clear_doomed(state.id)
    shelf.repack(state.archive)
