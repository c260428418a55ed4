"""What a comparison needs of a rewritten test's rows: their identities, under each scheme."""

from collections.abc import Sequence
from dataclasses import replace

from rowcall.analysis.model import Grain
from rowcall.analysis.roles import Role
from rowcall.evidence import first_format, groups, traces
from rowcall.evidence.asking import Steps
from rowcall.evidence.model import Evidence, Identity, Layout, Naming, Scheme
from rowcall.evidence.naming import ABSENT, Namer
from rowcall.evidence.plan import Plan
from rowcall.evidence.request import Fetched, Request
from rowcall.sql.carrying import Term


class Identifier:
    def __init__(self, request: Request, namers: Sequence[Namer]) -> None:
        self._request, self._analysis, self._namers = request, request.analysis, namers
        self._of_groups: Naming | None = None
        recorded = request.recorded
        self._old = (
            first_format.Reader(request, self._namers)
            if recorded and recorded.first_format
            else None
        )

    def choose_group_key(self) -> Steps[None]:
        if not self._namers:
            self._of_groups = yield from groups.naming_of(self._request)

    def terms(self) -> list[Term]:
        """What to fetch beside the columns that are shown."""
        naming = [
            term
            for namings in self._namings()
            for namer, own in zip(self._namers, namings, strict=True)
            for term in namer.terms(namer.columns_of(own))
        ]
        return [*naming, *(self._old.terms() if self._old else ())]

    def trace_expressions(self, plan: Plan) -> list[str]:
        return [
            text for home in self._homes(plan) for text in home.expressions(self._request.around)
        ]

    def identified(
        self, evidence: Evidence, plan: Plan, fetched: Fetched
    ) -> Steps[Evidence | None]:
        """None where more columns have to be fetched to name the rows."""
        request = self._request
        namings = (self._of_groups,) if self._of_groups else self._namings()[0]
        today = Scheme(namings, request.masks(evidence.columns))
        identities, by_source = [], []
        for scheme in dict.fromkeys([today, *self._followed()]):
            layouts = []
            for namer, naming in zip(self._namers, scheme.namings, strict=False):
                layouts.append((yield from namer.layouts(naming, plan, evidence.rows)))
            if scheme is today:
                by_source = layouts
                if (yield from self._widened(layouts, evidence, plan)):
                    return None
            identities.append((yield from self._identity(scheme, layouts, evidence, plan)))
        evidence = replace(evidence, identities=tuple(identities))
        if self._old:
            evidence = replace(
                evidence, first_format=(yield from self._old.reading(evidence, plan))
            )
        if not self._namers:
            home = next(iter(self._homes(plan)), None)
            return (yield from traces.with_home(evidence, home, fetched, request))
        return (
            yield from traces.with_records(evidence, self._homes(plan), by_source, fetched, request)
        )

    def _namings(self) -> list[tuple[Naming, ...]]:
        """Today's, and then each recorded one that the tables still have the columns for."""
        today = tuple(namer.naming() for namer in self._namers)
        return [today, *(scheme.namings for scheme in self._followed() if self._namers)]

    def _followed(self) -> list[Scheme]:
        schemes = self._request.recorded.schemes if self._request.recorded else ()
        return [
            scheme
            for scheme in schemes
            if not self._namers
            or (
                len(scheme.namings) == len(self._namers)
                and all(map(Namer.can_follow, self._namers, scheme.namings))
            )
        ]

    def _homes(self, plan: Plan) -> list[traces.Home]:
        if self._of_groups:
            names = {output.term: output.name for output in plan.outputs}
            return [groups.home_of(self._of_groups, self._request, names)]
        return [traces.home_in(namer, namer.naming(), plan) for namer in self._namers]

    def _widened(
        self, layouts: Sequence[Sequence[Layout]], evidence: Evidence, plan: Plan
    ) -> Steps[bool]:
        widened = False
        for namer, own in zip(self._namers, layouts, strict=True):
            naming = namer.naming()
            needs_more = None in own
            if naming.steady is None and not (needs_more or evidence.is_whole):
                # The rows that were not fetched may share their key.
                is_unique = yield from namer.is_unique(naming.key)
                needs_more = not is_unique and (yield from namer.shared(naming.key, plan)) != {}
            widened |= needs_more and namer.widen()
        return widened

    def _identity(
        self, scheme: Scheme, by_source: Sequence[Sequence[Layout]], evidence: Evidence, plan: Plan
    ) -> Steps[Identity]:
        request = self._request
        if self._analysis.grain is Grain.RECORD:
            layouts = list(map(_together, zip(*by_source, strict=True)))
            is_personal = any(naming.left_out == "personal" for naming in scheme.namings)
            refusal = "personal" if is_personal and not request.around.private_salt else "anonymous"
            identity = Identity(scheme, layouts, refusal)
            pairs = zip(self._namers, scheme.namings, strict=True)
            naming = [
                n for namer, each in pairs for n in namer.positions(namer.columns_of(each), plan)
            ]
        else:
            listed = groups.left_out(next(iter(scheme.namings), None), self._analysis.groups)
            naming = [
                position
                for position, output in enumerate(plan.outputs)
                if output.role in (Role.KEY, Role.GROUP) and output.term not in listed
            ]
            identity = request.identity_by_groups(scheme, evidence.columns, evidence.rows, naming)
        if evidence.is_whole or None in identity.layouts:
            return identity
        fields = {
            position: namer.field(output.term.column)
            for namer in self._namers
            for position, output in enumerate(plan.outputs)
            if output.term.column and output.term.origin == namer.source.origin
        }
        checksum = yield from traces.checksum(request, plan.sql, evidence, naming, fields)
        return replace(identity, checksum=checksum)


def _together(layouts: Sequence[Layout]) -> Layout:
    """A row is named once each record in it is."""
    if len(layouts) == 1 and layouts[0] is not ABSENT:
        return layouts[0]
    present = [layout for layout in layouts if layout is not ABSENT]
    if not present or None in present:
        return None
    return tuple(position for layout in present for position in layout or ())
