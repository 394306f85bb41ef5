"""What becomes of the profile when the person edits it, and when a change meets their edits."""

import hashlib

from app.protocol.difference import sections
from app.protocol.profile import SORTS, Pattern, Profile, Sort
from app.workflows.team.directives.wording import one_line


def changes(before: Profile, after: Profile) -> set[tuple[str, str, bool]]:
    """Those that a person would see: each by its heading, its text and whether it is new."""
    old, new = ({(name, text) for name, texts in sections(it).items() for text in texts} for it in (before, after))
    return {(*line, line in new) for line in old ^ new}


def edited(shown: Profile, typed: Profile) -> Profile:
    """Only the lists and the hours are taken from the view. Which are the person's own follows from what differs."""
    before, result = _by_id(shown), _emptied(shown)
    known = {each.id: each for each in (*shown.dropped, *shown.candidates)} | {id: it for id, (_, it) in before.items()}
    by_text = {_words(each): each for each in known.values()}
    named = {each.id for sort in SORTS for each in typed.of(sort) if one_line(each.text)}
    ids: set[str] = set()
    for sort in SORTS:
        for each in typed.of(sort):
            text = one_line(each.text)
            if not text or any(_words(each) == _words(other) for other in result.of(sort)):
                continue
            same = by_text.get(_words(each))
            was = known.get(each.id) or (same if same and same.id not in named else Pattern(id=each.id, text=text))
            id = was.id if was.id not in ("", *ids) else _new_id(text, {*known, *named, *ids})
            untouched = id in before and before[id][0] == sort and one_line(was.text) == text
            result.of(sort).append(was if untouched else was.model_copy(update={"id": id, "text": text, "own": True}))
            ids.add(id)
    listed = {_words(each) for sort in SORTS for each in result.of(sort)}
    gone = [*shown.dropped, *(each for _, each in before.values())]
    for id, (_, each) in before.items():
        if id in ids and not each.own:  # if it was reworded, the same messages must not bring back its first words
            gone.append(each.model_copy(update={"id": _new_id(f"{id} {each.text}", {*known, *named, *ids})}))
    result.dropped = [each for each in gone if each.id not in ids and _words(each) not in listed]
    result.candidates = [each for each in shown.candidates if each.id not in ids]
    text = one_line(typed.hours.text)
    if text != one_line(shown.hours.text):
        result.hours = shown.hours.model_copy(update={"text": text, "own": True})
    elif not typed.hours.own:  # they give the hours back to the runs
        result.hours = shown.hours.model_copy(update={"own": False})
    return result


def rebased(base: Profile, change: Profile, now: Profile) -> Profile:
    """Makes the change from `base` to the profile as it is now. What the person wrote or removed stays so."""
    before, changed, result = _by_id(base), _by_id(change), _emptied(with_counts(now, change))
    for sort in SORTS:
        for each in now.of(sort):
            new_sort, new = changed.get(each.id, (None, None))
            if each.own or (not new and each.id not in before):
                result.of(sort).append(each)
            elif new and new_sort == sort:
                reworded = each.id in before and before[each.id][1].text != new.text
                result.of(sort).append(each.model_copy(update={"text": new.text}) if reworded else each)
    present, settled = _by_id(now), [*now.dropped, *(each for _, each in _by_id(result).values())]
    ids, words = {each.id for each in settled}, {_words(each) for each in settled}
    for id, (sort, each) in changed.items():
        if id not in ids and _words(each) not in words and (id in present or id not in before):
            result.of(sort).append(each.model_copy(update={"text": one_line(each.text), "own": False}))
            words.add(_words(each))
    if not now.hours.own and change.hours.text != base.hours.text:
        result.hours = result.hours.model_copy(update={"text": change.hours.text})
    return with_counts(result, change)


def with_counts(profile: Profile, counted: Profile) -> Profile:
    """With the other's working fields, which nobody is asked about."""
    result = profile.model_copy(deep=True)
    news = {each.id: each for each in (*counted.dropped, *(it for _, it in _by_id(counted).values()))}
    settled = [*result.dropped, *(each for _, each in _by_id(result).values())]
    for each in settled:
        if new := news.get(each.id):
            each.seen, each.last = new.seen, new.last
    ids = {each.id for each in settled}
    result.candidates = [each for each in counted.candidates if each.id not in ids]
    result.hours = counted.hours.model_copy(update={"text": profile.hours.text, "own": profile.hours.own})
    return result


def _by_id(profile: Profile) -> dict[str, tuple[Sort, Pattern]]:
    return {each.id: (sort, each) for sort in SORTS for each in profile.of(sort)}


def _emptied(profile: Profile) -> Profile:
    return profile.model_copy(update={sort: [] for sort in SORTS})


def _words(pattern: Pattern) -> str:
    return one_line(pattern.text).casefold()


def _new_id(text: str, taken: set[str]) -> str:
    """The same in a preview as when it is stored."""
    id = text
    while (id := hashlib.sha256(id.encode()).hexdigest()[:8]) in taken:
        pass
    return id
