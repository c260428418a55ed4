"""How joins, unions and lists of names line up the columns of relations."""

from collections.abc import Sequence

from rowcall.lineage.model import UNRESOLVED, Output, Relation, Step, merged


def renamed(relation: Relation, names: Sequence[str]) -> Relation:
    """As in `with t(a, b) as (..)`."""
    if not names:
        return relation
    if relation.others or len(names) > len(relation.columns):
        anything = relation.whole_row()
        named = (Output(name, anything) for name in names)
        return Relation((*named, *relation.columns), relation.others)
    origins = (column.origin for column in relation.columns)
    return Relation((*map(Output, names, origins), *relation.columns[len(names) :]))


def joined(left: Relation, right: Relation, using: Sequence[str], go_first: bool) -> Relation:
    """What `*` stands for after a join."""
    shared = {
        name.lower(): Output(name, merged([*left.find(name), *right.find(name)])) for name in using
    }
    own = [column for column in left.columns if column.name.lower() not in shared]
    in_place = [shared.get(column.name.lower(), column) for column in left.columns]
    added = [column for column in right.columns if column.name.lower() not in shared]
    others = [side.others for side in (left, right) if side.others]
    first = [*shared.values(), *own] if go_first or others else in_place
    return Relation((*first, *added), merged(others) if others else None)


def united(first: Relation, second: Relation, *, by_name: bool) -> Relation:
    """The columns of a union are named by its first part, and as a rule filled by position."""
    if by_name:
        names = {name.lower(): name for name, _ in (*first.columns, *second.columns)}.values()
        columns = (
            Output(name, merged([*first.find(name), *second.find(name)], Step.UNION))
            for name in names
        )
        others = [side.others for side in (first, second) if side.others]
        return Relation(tuple(columns), merged(others, Step.UNION) if others else None)
    if first.others or second.others or len(first.columns) != len(second.columns):
        # Any column of the second part may land in any column of the first.
        stray = [second.whole_row()]
        columns = (
            Output(name, merged([origin, *stray], Step.UNION)) for name, origin in first.columns
        )
        unlisted = filter(None, [first.others or UNRESOLVED.others, *stray])
        return Relation(tuple(columns), merged(unlisted, Step.UNION))
    pairs = zip(first.columns, second.columns, strict=True)
    return Relation(
        tuple(Output(one.name, merged([one.origin, two.origin], Step.UNION)) for one, two in pairs)
    )
