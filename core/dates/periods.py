"""Resolve words to a period of whole days: "last March", "上周", "25/03/2024", "since 2026-03-01"."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from core.dates import chinese, english, errors, numeric, parser
from core.dates.fields import Direction, Parts, Period, PeriodMention, Phrase
from core.dates.moments import matching_days
from core.dates.normalise import fold, pattern
from core.dates.rules import add_months
from core.i18n import Refusal

EARLIEST = datetime(1971, 1, 1, tzinfo=UTC)
LATEST = datetime(3000, 1, 1, tzinfo=UTC)
_FIRST_YEAR = 1900

# Of two phrases that are equally long the first wins, so a period's own rows come before those that it shares.
_PERIODS = (*numeric.PERIODS, *english.PERIODS, *chinese.PERIODS)
_BARE_PERIODS = (*numeric.BARE_PERIODS, *english.BARE_PERIODS, *chinese.BARE_PERIODS)
_IN_ANY_TEXT = (*_PERIODS, *numeric.DATES, *english.DATES, *chinese.DATES)
_IN_A_TIME = (*_IN_ANY_TEXT, *_BARE_PERIODS)
WITH_CLOCKS = (*_PERIODS, *parser.PHRASES, *_BARE_PERIODS)

# The words beside a date, for which "#" stands, that leave one end of its period open.
_SINCE = r"\b(?:since|after|now|onwards?)\b|# ?(?:\.\.|~|起)|以来|[之以]后|至今|现在"
_BEFORE = "before|[之以]前|# ?前"
_UNTIL = r"until|till|up to|(?:\.\.|~) ?#|截[至止]|为止"

# In a sentence these are more often something else: "he sat", "open 24/7".
_NO_DATE = r"(?:on |this )?(?:(?!today)[a-z]{3,5}|\d+/\d+)"
_REPEATED = r"(?:\bevery |\beach |每个?)$"
_DAY_FIELDS = {"day", "weekdays", "days_on", "delay", "named"}
_MONTH_FIELDS = {"month", "months_on"}
_YEAR_FIELDS = {"year", "years_on"}


def named_by(words: str, now: datetime, zone: ZoneInfo, prefer: Direction) -> Period:
    """Return the period that these words name as a whole, or raise a Refusal."""
    text = fold(words).strip()
    if len(text) > parser.LONGEST:
        raise errors.too_long(parser.LONGEST)
    runs = list(_dates_in(text, _IN_A_TIME))
    rest = text
    for run in reversed(runs):
        rest = f"{rest[: run.start]}#{rest[run.end :]}"
    if not runs or pattern(r"\d").search(rest):
        raise errors.unread_period(words)
    try:
        since, until = _midnights(_range([run.parts for run in runs], now.astimezone(zone).date(), prefer), zone)
    except Refusal:  # its own words are advice for a reminder
        raise errors.unread_period(words) from None
    if len(runs) == 1:
        if pattern(_SINCE).search(rest):
            return Period(since, LATEST)
        if pattern(_BEFORE).search(rest):
            return Period(EARLIEST, since)
        if pattern(_UNTIL).search(rest):
            return Period(EARLIEST, until)
    return Period(since, until)


def mentioned_in(sentence: str, now: datetime, zone: ZoneInfo) -> PeriodMention | None:
    """Return the past period that a sentence names. Of several, a date by the calendar wins, and then the shortest."""
    text = fold(sentence)
    found = []
    for run in _dates_in(text, _IN_ANY_TEXT):
        if _speaks_of_the_past(text, run):
            with suppress(Refusal):  # such as 31 February
                since, until = _midnights(days_of(run.parts, now.astimezone(zone).date(), Direction.PAST), zone)
                words = sentence[run.start : run.end]
                dated = bool(run.parts.month or run.parts.year) and "year" not in words
                found.append(PeriodMention(since, until, words, dated))
    return min(found, key=lambda mention: (not mention.dated, mention.until - mention.since), default=None)


def days_of(parts: Parts, today: date, prefer: Direction) -> tuple[date, date]:
    """Return the first day of the period, and the day after its last. The finest unit that was said sets its length."""
    parts.check()
    if parts.year is not None and not _FIRST_YEAR <= parts.year <= today.year + errors.YEARS:
        raise errors.no_such_date()
    if parts.weekdays and len(parts.weekdays) > 1:
        return _hull([days_of(replace(parts, weekdays=frozenset({day})), today, prefer) for day in parts.weekdays])
    first, end = _nearest(parts, today, parts.direction or prefer)
    if parts.direction and first <= today < end:  # "last Monday", said on a Monday
        outside = first - timedelta(1) if parts.direction is Direction.PAST else end
        return _nearest(parts, outside, parts.direction)
    return first, end


def _nearest(parts: Parts, today: date, prefer: Direction) -> tuple[date, date]:
    count = parts.count or 1
    if parts.said & _DAY_FIELDS:
        first = matching_days(parts, today, prefer)[0]
        return first, first + timedelta(count)
    if parts.weeks_on is not None and not parts.said & (_MONTH_FIELDS | _YEAR_FIELDS):
        first = today + timedelta(weeks=parts.weeks_on, days=-today.weekday())
        return first, first + timedelta(weeks=count)
    if parts.said & _MONTH_FIELDS:
        first = matching_days(replace(parts, day=1, weeks_on=None), today.replace(day=1), prefer)[0]
        return first, add_months(first, count)
    if parts.said & _YEAR_FIELDS:
        first = date(parts.year or today.year + (parts.years_on or 0), 1, 1)
        return first, add_months(first, 12 * count)
    raise errors.which_day()


def _range(ends: list[Parts], today: date, prefer: Direction) -> tuple[date, date]:
    """Cover all the dates. One end tells what the other lacks: "3月1日到15日", "1 May to 5 May 2024"."""
    month = next((end for end in ends if end.said & _MONTH_FIELDS), Parts())
    for index, end in enumerate(ends):
        if end.said == {"day"}:
            ends[index] = replace(end, month=month.month, months_on=month.months_on)
    spans = [days_of(end, today, prefer) for end in ends]
    lacks_year = [bool(end.month) and not end.said & _YEAR_FIELDS for end in ends]
    if len(ends) == 2 and lacks_year == [True, False] and ends[1].said & _YEAR_FIELDS:
        spans[0] = days_of(ends[0], spans[1][1] - timedelta(1), Direction.PAST)
    elif len(ends) == 2 and lacks_year[1] and ends[0].month:
        spans[1] = days_of(ends[1], spans[0][0], Direction.FUTURE)
    return _hull(spans)


def _hull(spans: list[tuple[date, date]]) -> tuple[date, date]:
    return min(first for first, _ in spans), max(end for _, end in spans)


def _midnights(days: tuple[date, date], zone: ZoneInfo) -> Period:
    return Period(*(datetime.combine(day, time(), zone) for day in days))


def _dates_in(text: str, phrases: Sequence[Phrase]) -> Iterator[parser.PhraseRun]:
    return parser.runs(text, 0, phrases, several=True)


def _speaks_of_the_past(text: str, run: parser.PhraseRun) -> bool:
    parts = run.parts
    steps = (parts.days_on, parts.weeks_on, parts.months_on, parts.years_on)
    if parts.direction is Direction.FUTURE or any(step and step > 0 for step in steps):
        return False
    if parts.repeating or parser.precedes(_REPEATED, text, run):
        return False
    # A day with no month may number anything: "the 3rd of them", "5号".
    return parts.said != {"day"} and not pattern(_NO_DATE).fullmatch(text, run.start, run.end)
