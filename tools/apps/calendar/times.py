"""A calendar's times in a person's words, and back. Unlike a reminder's, they may be whole days, or past."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from core import dates
from core.dates import moments, parser, periods, recurrences, rrules
from core.dates.fields import DAY, LAST, WEEK, Duration, Parts, readings
from core.dates.format import say_date, say_repeat
from core.dates.normalise import fold, pattern
from core.dates.rules import RepeatRule, series, wall_clock
from core.i18n import ArgumentError, Refusal, Translator, clip
from tools.apps.calendar.events import MOST_DAYS, WEEKDAYS, Span, day_of, moment

USUAL_LENGTH = timedelta(hours=1)
_PARTS_OF_DAY = {"morning": (6, 12), "noon": (11, 14), "afternoon": (12, 18), "evening": (17, 24), "night": (18, 24)}


_CLOCK = (
    r"(?:[上下中]午|[早晚]上)?(?:\d\d?(?::\d\d)? ?[ap]m|\d\d?:\d\d|[\d一二两三四五六七八九十]{1,3}点(?:半|\d\d分?)?)"
)
_TO = r"(?: (?:to|until|till|through|-) | ?(?:\.\.|[~到至]) ?)"
_HOURS = rf"(?:from |从)?(?<![\da-z:/.-])({_CLOCK}|\d\d?)(?:{_TO}|-)({_CLOCK})(?![\d:-])"


def _ends(words: str) -> tuple[str, str]:
    """A start and an end that were said as one: "Friday 3-4pm", "明天下午2点到4点", "Jan 10 to Jan 12"."""
    if span := re.fullmatch(r"\s*(\d{4}-[^/\s]+)/((?:\d{4}-|P)\S+)\s*", words):  # as ISO 8601 writes it
        return span[1], span[2]
    with suppress(Refusal):
        if (whole := _parts(words)).closes and whole.every and not whole.every.whole_days:
            return words, ""  # the hours of "every 2 hours from 9 to 5" are not its length
    with suppress(Refusal):
        if hours := pattern(_HOURS).search(fold(words)):
            start = words[: hours.start()] + _opening(*hours.groups()) + words[hours.end() :]
            _parts(start)  # "Jan 2 - 3pm" is one time
            return start, hours[2]
        if days := pattern(rf"(?:from |从)?(.+?){_TO}(.+)").fullmatch(fold(words).strip()):
            first, last = map(_parts, days.groups())
            if first.dated and last.dated and not (first.repeating or last.repeating) and first.timed == last.timed:
                return days[1], days[2]
    return words, ""


def _opening(start: str, end: str) -> str:
    """In "7-9pm" the pm is said once for both, and in "11-1pm" it is not."""
    first, last = re.fullmatch(r"(\d+)(:\d+)?", start), re.fullmatch(r"(\d+)[:\d ]*([ap]m)", end)
    if first and last and int(first[1]) <= 12 and int(first[1]) % 12 <= int(last[1]) % 12:
        return start + last[2]
    return f"{start}:00" if start.isdecimal() else start


def _parts(words: str) -> Parts:
    parts = parser.whole(words)
    parts.check()
    return parts


def _day(parts: Parts, today: date) -> date:
    return moments.matching_days(parts, today)[0] if parts.dated else today


def _is_timed(parts: Parts) -> bool:
    return parts.timed or parts.part_of_day is not None


def _at(parts: Parts, day: date, zone: ZoneInfo) -> datetime:
    midnight = datetime.combine(day, datetime.min.time(), parts.zone or zone)
    return moment(midnight + readings(parts)[0], zone)


def window(words: str, days: int, now: datetime, zone: ZoneInfo) -> Span:
    """A week, a month, a day or a part of one, or the hour from a time. `days` gives that many from its first day."""
    today = now.astimezone(zone).date()
    start_words, end_words = _ends(words)
    if end_words:
        span = _until(window(start_words, 0, now, zone).start, end_words, USUAL_LENGTH, now, zone)
        if span.end - span.start > timedelta(MOST_DAYS):
            raise _too_many_days()
        return span
    parts = dates.localised(_stretch(words), zone)
    if parts.repeating or parts.limited or parts.also:
        raise ArgumentError("Give one day, week or month, such as tomorrow, next week or 2027-01-31.")
    if parts.timed and parts.delay and not days:
        start = moments.resolve(parts, now, zone)
        return Span(start, start + USUAL_LENGTH)
    first, end = periods.days_of(parts, today, dates.Direction.FUTURE) if parts.dated else (today, today + timedelta(1))
    if (end - first).days > MOST_DAYS:
        raise _too_many_days()
    if days:
        return Span(first, first + timedelta(days))
    if parts.timed:
        start = _at(parts, first, zone)
        return Span(start, start + USUAL_LENGTH)
    if parts.part_of_day:
        midnight = datetime.combine(first, datetime.min.time())
        return Span(*(moment(midnight + timedelta(hours=hour), zone) for hour in _PARTS_OF_DAY[parts.part_of_day]))
    return Span(first, end)


def _stretch(words: str) -> Parts:
    """Read a period, which may have a time of day. No words mean today."""
    text = fold(words).strip()
    if text in ("", "now", "现在"):
        return Parts(days_on=0)
    parts = parser.whole(re.sub(r"(?<=\d)t00:00(:00)?$", "", text), periods.WITH_CLOCKS)  # as models write a day
    parts.check()
    return parts


def _too_many_days() -> Refusal:
    return ArgumentError("Ask for 1 to {most} days at a time.", most=MOST_DAYS)


def new(start: str, end: str, now: datetime, zone: ZoneInfo) -> tuple[Span, str]:
    """Return the first occurrence and the RRULE. A day with no time is the whole day."""
    start, said_end = _ends(start)
    end = end.strip() or said_end
    parts = dates.localised(_parts(start), zone)
    if parts.repeating and parts.named:
        raise ArgumentError(
            "A calendar's series cannot follow public holidays, working days or lunar dates. "
            "Set a reminder, which can, or add each date as an event, or say “every Monday to Friday”."
        )
    is_timed = _is_timed(parts) or bool(parts.rrule and re.search("BYHOUR|HOURLY|MINUTELY", parts.rrule))
    rule = ""
    first: date
    if parts.repeating:
        first, stored = recurrences.resolve(parts, now, zone)
        rule = _rule(parts, start, stored) + _ending(parts, stored, first, is_timed, zone=zone)
    elif is_timed:
        first = dates.moment(start, now, zone)
    elif parts.limited:
        raise ArgumentError("Give the last day, or the length, as the end.")
    else:
        first = _day(parts, day_of(now, zone))
    if not is_timed:
        first = day_of(first, zone)
    return _until(first, end, USUAL_LENGTH if is_timed else timedelta(1), now, zone), rule


def moved(old: Span, to: str, end: str, now: datetime, zone: ZoneInfo) -> Span:
    """What is not said stays: the day, the time of day, the length."""
    to, said_end = _ends(to)
    end, parts = end.strip() or said_end, _parts(to)
    if parts.repeating or parts.limited or parts.also:
        raise ArgumentError("Give one new time. To move every occurrence, set series.")
    if parts.delay and parts.timed and not parts.clock:  # from now, or from when it was?
        raise ArgumentError("Give the new time itself, such as 16:00.")
    start = _day(parts, day_of(now, zone)) if parts.dated else day_of(old.start, zone)
    if _is_timed(parts):
        start = _at(parts, start, zone)
    elif isinstance(old.start, datetime):
        start = moment(datetime.combine(start, old.start.astimezone(zone).time()), zone)
    return _until(start, end, USUAL_LENGTH if old.all_day and _is_timed(parts) else old.end - old.start, now, zone)


def _until(start: date, words: str, usual: timedelta, now: datetime, zone: ZoneInfo) -> Span:
    if not words.strip():
        return Span(start, start + usual)
    parts, end = _parts(words), None
    since = day_of(start if parts.said.isdisjoint({"days_on", "weeks_on", "months_on", "years_on"}) else now, zone)
    if parts.said == {"delay"} and parts.delay:
        if not parts.delay.months and (isinstance(start, datetime) or parts.delay.whole_days):
            end = start + timedelta(seconds=parts.delay.seconds)
    elif isinstance(start, datetime) and parts.clock:
        end = _at(parts, _day(parts, since), zone) if parts.dated else moments.resolve(parts, start, zone)
    elif not isinstance(start, datetime) and not _is_timed(parts):
        end = _day(parts, since) + timedelta(1)
    if end is None or end <= start or parts.repeating:
        raise ArgumentError(
            "The end must be a length, or come after the start: both with a time of day, or both without."
        )
    return Span(start, end)


def _ending(parts: Parts, stored: str, first: datetime, is_timed: bool, zone: ZoneInfo) -> str:
    """Return the end of an RRULE. RFC 5545 wants a date for whole days, and else a time in UTC."""
    until = RepeatRule.read(stored).until
    if until is None:
        return ""
    if parts.times and not (parts.until or parts.lasting):
        return f";COUNT={len(list(series(stored, first, zone)))}"
    if not is_timed:
        return f";UNTIL={until:%Y%m%d}"
    return f";UNTIL={until.replace(tzinfo=zone).astimezone(UTC):%Y%m%dT%H%M%SZ}"


def _rule(parts: Parts, words: str, stored: str) -> str:
    """Return a repeat as an RRULE, without its end."""
    if parts.rrule:
        return parts.rrule
    if parts.excepted:
        parts = replace(parts, weekdays=(parts.weekdays or frozenset(range(7))) - parts.excepted, each_weekday=True)
    if not (parts.also or parts.closes):
        return _days_rule(parts, words)
    cron, *others = RepeatRule.read(stored).patterns
    if others or not cron[0].isdigit():  # one RRULE cannot hold 08:00 and 20:30
        raise _cannot_repeat(words)
    minutes, hours, *_ = cron.split()
    daily = replace(parts, every=Duration(DAY)) if parts.closes else parts
    return f"{_days_rule(daily, words)};BYHOUR={hours};BYMINUTE={minutes}"


def _cannot_repeat(words: str) -> Refusal:
    return ArgumentError("An event cannot repeat as “{words}”. Try “every Monday at 9”.", words=clip(words, 60))


def _days_rule(parts: Parts, words: str) -> str:
    seconds, months = (parts.every.seconds, int(parts.every.months)) if parts.every else (WEEK, 0)
    days = ",".join(WEEKDAYS[day] for day in sorted(parts.weekdays or ()))
    if seconds and seconds % WEEK and not parts.each_weekday and len(parts.weekdays or ()) == 1:
        days = ""  # "every day starting Monday"
    if parts.cron:
        raise _cannot_repeat(words)
    if seconds % DAY or (seconds and (months or parts.nth)) or (months and days and not parts.nth):
        raise _cannot_repeat(words)
    if months and not months % 12 and not parts.nth and parts.day != LAST:
        return f"FREQ=YEARLY;INTERVAL={months // 12}"
    if months:
        pick = f";BYDAY={-1 if parts.nth == LAST else parts.nth}{days}" if parts.nth else ""
        return f"FREQ=MONTHLY;INTERVAL={months}{pick}{';BYMONTHDAY=-1' * (parts.day == LAST)}"
    if days or not seconds % WEEK:
        return f"FREQ=WEEKLY;INTERVAL={max(1, int(seconds // WEEK))}{f';BYDAY={days}' * bool(days)}"
    return f"FREQ=DAILY;INTERVAL={int(seconds // DAY)}"


def told(span: Span, zone: ZoneInfo, t: Translator) -> str:
    """Say a span with its dates, and without the zone, which a list states once."""
    if span.all_day:
        first, last = (say_date(day_of(each, zone), t) for each in (span.start, span.end - timedelta(1)))
        return t("{days}, all day", days=first if first == last else f"{first} – {last}")
    start, end = (each.astimezone(zone) for each in span.moments(zone))
    first, last = (f"{say_date(each.date(), t)} {each:%H:%M}" for each in (start, end))
    if span.start == span.end:
        return first
    return f"{first}–{end:%H:%M}" if start.date() == end.date() else f"{first} – {last}"


def with_zone(span: Span, zone: ZoneInfo, t: Translator) -> str:
    return f"{told(span, zone, t)} ({dates.zone_name(zone)})"


def repeats(span: Span, rule: str, zone: ZoneInfo, t: Translator) -> str:
    """Say how an event's RRULE repeats, and when it ends."""
    fields = rrules.fields_of(rule)
    count = fields.pop("COUNT", None)
    until = fields.pop("UNTIL", None)
    start = wall_clock(moment(span.start, zone), zone)
    last = None
    if until:
        last = datetime.fromisoformat(until)
        last = wall_clock(last, zone) if last.tzinfo else datetime.combine(last, time(23, 59, 59))
    stored = RepeatRule((f"{rrules.written(fields)} from {start.isoformat()}",), until=last)
    said = say_repeat(str(stored), zone, t)
    return t("{repeat}, {count} times", repeat=said, count=count) if count else said
