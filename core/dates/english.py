"""English phrases for times, matched against folded text.

`PHRASES` are read in every time. `PERIODS` are read besides where a period is wanted, and `BARE_PERIODS` only in words
that are known to be one, since "may" or "2024" in a sentence can be anything. The other tables follow the same plan.
"""

from dataclasses import replace
from re import Match

from core.dates import almanac, errors
from core.dates.fields import (
    DAY,
    END_OF_WORK,
    HOUR,
    LAST,
    MINUTE,
    WEEK,
    WEEKEND,
    WORKDAYS,
    Clock,
    Direction,
    Duration,
    PartOfDay,
    Parts,
    Phrase,
    ago,
    from_today,
    opening,
    up_to_today,
    weekday_range,
)
from core.dates.normalise import MONTH, ONE_TO_NINE, TEN_AND_UP, amount, number, pattern, uncaptured

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "last": LAST, "other": 2}
_LATER_ORDINALS = (
    "sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth "
    "eighteenth nineteenth twentieth"
)
_ORDINALS |= {word: value for value, word in enumerate(_LATER_ORDINALS.split(), 6)} | {"thirtieth": 30}
_FIXED_DAYS = {
    "christmas eve": (12, 24),
    "christmas": (12, 25),
    "boxing day": (12, 26),
    "new year'?s eve": (12, 31),
    r"(?<!\bin\s)(?<!\bin\sthe\s)new year(?:'?s)?": (1, 1),  # "in the new year" names no day
    "valentine'?s": (2, 14),
    "hallowe'?en": (10, 31),
}
_MOVING_DAYS = {
    "easter(?: sunday)?": "Easter Sunday",
    "easter monday": "Easter Monday",
    "good friday": "Good Friday",
    "thanksgiving": "Thanksgiving Day",
    "(?:lunar|chinese) new year(?:'?s)?|spring festival": almanac.lunar(1, 1),
    "(?:lunar|chinese) new year(?:'?s)? eve": almanac.lunar(12, 30),
    "lantern festival": almanac.lunar(1, 15),
    "dragon boat festival": almanac.lunar(5, 5),
    "mid(?:-| )autumn(?: festival)?": almanac.lunar(8, 15),
}
_NEAR = {"last": -1, "this": 0, "the": 0, "next": 1}
_PARTS_OF_DAY: dict[str, PartOfDay] = {
    "morning": "morning",
    "afternoon": "afternoon",
    "evening": "evening",
    "night": "night",
}
_SPANS = {
    "mo": Duration(months=1),
    "s": Duration(1),
    "m": Duration(MINUTE),
    "h": Duration(HOUR),
    "d": Duration(DAY),
    "w": Duration(WEEK),
    "f": Duration(2 * WEEK),
    "q": Duration(months=3),
    "y": Duration(months=12),
    "a": Duration(months=12),
}

_WORD = f"(?:{TEN_AND_UP}|{ONE_TO_NINE})"
_UNIT = "(?:sec(?:ond)?s?|min(?:ute)?s?|h(?:ou)?rs?|days?|w(?:ee)?ks?|fortnights?|months?|y(?:ea)?rs?)"
_HALF = " and a half"
_TERM = (
    rf"(?:(\d{{1,30}}(?:\.\d{{1,9}})?)({_HALF})? ?({_UNIT}|mo|[smhdwy])(?![a-z])"
    rf"|(?:(half(?: an?)?|a half|(?:a )?quarter of an)|({_WORD}|an?)({_HALF})?)(?: |-)({_UNIT})\b)({_HALF}(?! h))?"
)
_PLAIN_TERM = uncaptured(_TERM)
_LENGTH = rf"({_PLAIN_TERM}(?:(?:,? and | ?){_PLAIN_TERM}){{0,4}})"
_DAY = r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun)days?|mon|tues?|weds?|thu(?:rs?)?|fri|sat|sun)\b"
_THROUGH = "(?: ?- ?| (?:to|through|thru) )"
_DAY_LIST = rf"({_DAY}(?:(?:{_THROUGH}|,? (?:and|&) | ?[,/] ?| ){_DAY}){{0,6}})"
_ORDINAL = (
    f"(?:(?:twenty|thirty)(?:-| ))?(?:first|second|third|fourth|fifth|thirtieth|{'|'.join(_LATER_ORDINALS.split())})"
)
_DATE = rf"(\d\d?(?:st|nd|rd|th)?|{_ORDINAL})\b(?![:.]\d| ?[ap]\.?m\b)"
_YEAR = r"(?:,? (?:in |of )?(\d{4,30}))?"
_NTH = "(first|second|third|fourth|fifth|last|[1-5](?:st|nd|rd|th))"
_PART_OF_DAY = "(morning|afternoon|evening|night)"
_EVERY = "(?:of )?(?:every|each)"
_AT = "(?:(?:at|by|around)(?: around| about)? |@ ?)"
_HOUR = rf"(?P<hour>\d\d?|{_WORD})"
_MINUTES = rf"(?:[:.](?P<minute>\d\d)(?::(?P<second>\d\d))?| (?P<spoken>{TEN_AND_UP}|oh {ONE_TO_NINE}))?"
_MERIDIEM = r"(?: ?(?P<meridiem>[ap])(?:\.m\.?|m\b))"
_OCLOCK = "(?: ?o'? ?clock)"
_END = rf"(?![:.]\d| ?{_UNIT}\b|%)(?: sharp)?"
_MORE_TIME = uncaptured(rf"(?=[.,]? ?(?:$|:|\d|@|(?:at|of|to|every|each|next|this|noon)\b|{_PART_OF_DAY}|{MONTH}))")
_COUNT = rf"(\d{{1,3}}|{_WORD}|(?:a )?(?:few|couple of)|an?)"
_CALENDAR_UNIT = "(day|week|month|year)s?"
_IN = "(?:in|of|during|early|late|this)"
_FULL_YEAR = r"((?:19|20)\d\d)"
_DAY_WORD = rf"(?:\d|to[dmn]|next|this|noon|{_DAY}|{MONTH})"
_WORKDAY = "(?:work(?:ing)? ?|business )day"
_PLAIN_CLOCK = rf"(?:(?:\d\d?|{_WORD})(?:[:.]\d\d)?(?: ?[ap]\.?m\b\.?| o'?clock)?|noon|midday|midnight)"
_A_DAY = uncaptured(rf"(?:the |next |this )?(?:{_DAY_WORD}|{'|'.join([*_FIXED_DAYS, *_MOVING_DAYS])})")
_TIMES = rf"(once|twice|thrice|(?:\d{{1,9}}|{_WORD})(?: times|x))"
# What `parser` will not leave at the edge of a reminder's text, next to the time.
_TIME_WORDS = (
    rf"(?:after|before) (?:next|last|that|this|the|\d+|{_WORD})",
    "(?:next|last|this|in|in the) (?:but|time|term|quarter|spring|summer|autumn|fall|winter|new year)",
    f"(?:first|last) thing|(?:next|last) {_UNIT}",
    "late|early|sharp|ish|or so|onwards?|o'?clock|[ap][.]?m|twice|thrice|times|eve|noon|midnight",
    r"(?:in |of )?20\d\d",
    rf"(?:{_ORDINAL}|\d\d?(?:st|nd|rd|th))(?= of| ?$)",
    rf"the (?:{_ORDINAL}|\d\d?(?:st|nd|rd|th)|following|{_UNIT})",
    f"(?!second ){_UNIT}",
    rf"(?:and|or|to|past) (?:again|then|half|{_WORD}|the (?:\d\w*|{_ORDINAL}))",
    f"mid(?:-| )?(?:{uncaptured(_PART_OF_DAY)}|week|month|{uncaptured(MONTH)})",
    "and a (?:bit|half)|two thousand|twenty twenty",
    "during|while|whenever|only|apart from|skipping|not on|for (?:the rest|a few|a while)",
    "(?:on|at|in) (?:the )?(?:school (?:days?|nights?)|term|bank holidays?|public|odd|even|holidays?)",
    "at (?:dawn|dusk|sunrise|sunset)",
)
TIME_WORD = "|".join(_TIME_WORDS)
_SEASON = "(?:spring|summer|autumn|fall|winter|term|semester|holidays?|vacation)"
_STRETCH = uncaptured(f"(?:{MONTH}|{_SEASON}|weekend|new year)")
# At the end of a reminder's text, these may be its day, where none was read.
DAY_WORDS = (
    rf"(?:in|during|over|throughout|all|next|this|(?:early|mid|late)-?) ?(?:the )?{_STRETCH}"
    r"|on (?:pay ?day|(?:alternate|odd|even) \w+)|(?:once|twice|\w+ times) (?:a|per) \w+"
)
# These may be its time of day, where none was read.
HOUR_WORDS = (
    r"(?:first|last) thing|late|early|at (?:dawn|dusk|sunrise|sunset)|(?:at|around|by|before|after) \w+ ?time"
    "|(?:before|after) (?:school|class|work|breakfast|lunch|dinner|supper|bed)"
)
_SOONER_OR_LATER = "(?:after|before|earlier|later|ahead|in advance|notice|warning)"
# These ask for a second reminder.
AGAIN_WORDS = rf"and again\b.{{0,30}}|{_UNIT}'?s? {_SOONER_OR_LATER}(?: too| as well)?"
# These may limit a repeat.
LIMIT_WORDS = (
    r"(?:while|when|whenever|as long as) (?:i|we|he|she|they|it)\b.{1,30}|(?:apart from|other than|skipping) .{1,30}"
    rf"|(?:save|bar|not(?: on| at)?|only(?: on| at)?) (?:{_DAY}|week(?:day|end)s|holidays)"
    rf"|(?:{_DAY}|week(?:day|end)s) only|"
    "twice|thrice|for (?:the rest of .{1,20}|a (?:few|couple of) \\w+|a while|now)|during .{1,30}|in term time"
    "|(?:on|at|in) (?:the )?(?:school|work|odd|even|alternate) (?:days|nights|weeks|holidays)|all (?:week|month|year)"
)
TIME_WORD_BEFORE = (
    f"late|early|mid|alternate|following|coming|before|after|within|twice|end of|start of|{_UNIT} (?:to|of|from)"
)


def _span(unit: str) -> Duration:
    return _SPANS.get(unit[:2]) or _SPANS[unit[0]]


def _length(words: str) -> Duration:
    total = Duration()
    for term in pattern(_TERM).finditer(words):
        digits, half, short_unit, fraction, word, word_half, unit, last_half = term.groups()
        count = (0.5 if "half" in fraction else 0.25) if fraction else amount(digits or word)
        total += _span(short_unit or unit) * (count + (0.5 if half or word_half or last_half else 0))
    return total


def _ordinal(word: str) -> int:
    if compound := pattern("(twenty|thirty)(?:-| )(.+)").fullmatch(word):
        return number(compound[1]) + _ordinal(compound[2])
    return _ORDINALS.get(word) or int(word.rstrip("stndrh"))


def _weekdays(words: str) -> frozenset[int]:
    days: set[int] = set()
    for first, last in pattern(rf"({_DAY})(?:{_THROUGH}({_DAY}))?").findall(words):
        days |= weekday_range(_DAYS.index(first[:3]), _DAYS.index((last or first)[:3]))
    return frozenset(days)


def _named_days(match: Match[str]) -> Parts:
    """A plural or a range, such as Mondays or Mon-Fri, repeats without saying so."""
    repeats = pattern(f"days|{_THROUGH}").search(match[1])
    return Parts(weekdays=_weekdays(match[1]), each_weekday=True if repeats else None)


def _month(name: str, year: str | None = None) -> Parts:
    return Parts(month=_MONTHS.index(name[:3]) + 1, year=int(year) if year else None)


def _date(month: str, day: str, year: str | None) -> Parts:
    return _month(month, year) | Parts(day=_ordinal(day))


def _count(words: str | None) -> int | None:
    """None for "a few", and 1 where no count was said."""
    return None if words and pattern("few|couple").search(words) else number(words or "1")


def _clock(match: Match[str]) -> Parts:
    found = match.groupdict()
    hour, half = found["hour"], found.get("meridiem")
    minute = number(found.get("minute") or (found.get("spoken") or "").removeprefix("oh"))
    literal = hour.startswith("0") or (len(hour) == 2 and bool(found.get("minute")))
    clock = Clock(number(hour), minute, number(found.get("second")), literal)
    return Parts(clock=clock, meridiem=None if not half else "am" if half == "a" else "pm")


def _around_the_hour(match: Match[str]) -> Parts:
    minutes = {"half": 30, "quarter": 15}.get(match[1]) or number(match[1])
    hour = number(match["hour"])
    clock = Clock(hour, early=minutes) if match[2] == "to" else Clock(hour, minutes)
    return replace(_clock(match), clock=clock)


def _near(match: Match[str]) -> Parts:
    step = _NEAR[match[1]]
    return {"week": Parts(weeks_on=step), "month": Parts(months_on=step), "year": Parts(years_on=step)}[match[2]]


def _after_a_day(previous: Parts | None) -> bool:
    return previous is not None and not previous.timed


def _after_a_clock(previous: Parts | None) -> bool:
    return previous is not None and previous.clock is not None


def _after_a_repeat(previous: Parts | None) -> bool:
    return previous is not None and previous.repeating


def _after_a_date(previous: Parts | None) -> bool:
    return previous is not None and bool(previous.said & {"day", "days_on"})


def _times(words: str) -> int:
    return {"once": 1, "twice": 2, "thrice": 3}.get(words) or number(pattern("(?: times|x)$").sub("", words))


def _plain_clock(words: str) -> Parts:
    if match := pattern(f"{_HOUR}{_MINUTES}{_OCLOCK}?{_MERIDIEM}?").match(words):
        return _clock(match)
    return Parts(clock=Clock(24 if words == "midnight" else 12, literal=True))


def _hours(match: Match[str]) -> Parts:
    return _plain_clock(match[1]) | Parts(closes=_plain_clock(match[2]))


def _shift(match: Match[str]) -> Parts | None:
    length = _length(match[1]) if match[1] else Duration(DAY)
    if length.months or not length.whole_days or length.days > 1000:
        return None
    return Parts(shift=-length.days if match[2] == "before" else length.days)


def _holiday(name: str, parts: Parts) -> tuple[Phrase, ...]:
    """A name alone, as in "Christmas shopping", is a day only beside more of the time."""
    day = f"(?:the )?(?:{name})(?: day)?"
    return (
        Phrase(f"(?:on|at) {day}|{day}(?:(?<=eve)|(?<=day)|(?<=festival)|{_MORE_TIME})", lambda m: parts),
        Phrase(day, lambda m: parts, after=_needs_a_day),
    )


def _needs_a_day(previous: Parts | None) -> bool:
    return previous is not None and (previous.shift is not None or previous.every == Duration(months=12))


def _after_next(match: Match[str]) -> Parts:
    steps = {"week": Parts(weeks_on=2), "month": Parts(months_on=2), "year": Parts(years_on=2)}
    if match[1] == "weekend":
        return Parts(weeks_on=2, weekdays=frozenset({5}))
    return steps.get(match[1]) or Parts(weeks_on=2, weekdays=_weekdays(match[1]))


def _part_of_each_day(match: Match[str]) -> Parts:
    """ "Friday mornings" repeats without saying so."""
    return Parts(weekdays=_weekdays(match[1]), each_weekday=True, part_of_day=_PARTS_OF_DAY[match[2]])


BARE_HOUR = (Phrase(rf"{_HOUR}{_MINUTES}{_END}", _clock),)
CLOCKS = (
    Phrase(rf"{_AT}?(?:a )?(\d\d?|{_WORD}) min(?:ute)?s? (to) {_HOUR}{_MERIDIEM}?{_END}", _around_the_hour),
    Phrase(rf"{_AT}?(half)() (?=\d|{_WORD}\b){_HOUR}{_MERIDIEM}?{_END}", _around_the_hour),
    Phrase(rf"(?<=and\x20){_HOUR}{_MINUTES}{_END}", _clock, after=_after_a_clock),
    Phrase(rf"(?<=,\x20){_HOUR}{_MINUTES}(?=,? (?:and )?\d| ?$)", _clock, after=_after_a_clock),
    Phrase(
        f"{_AT}?(?:(?:the )?(?:end of (?:the )?(?:work(?:ing)? ?)?day|close of business)|eod)",
        lambda m: Parts(clock=Clock(END_OF_WORK, literal=True)),
    ),
    Phrase(
        f"(?:in the )?(?:late|early)(?: in the)? {_PART_OF_DAY}(?= at)",
        lambda m: Parts(part_of_day=_PARTS_OF_DAY[m[1]]),
    ),
    Phrase(rf"{_AT}{_HOUR}{_MINUTES}{_OCLOCK}?{_MERIDIEM}?{_END}", _clock),
    Phrase(rf"{_HOUR}{_MINUTES}{_OCLOCK}?{_MERIDIEM}{_END}", _clock),
    Phrase(rf"{_HOUR}{_MINUTES}(?:{_OCLOCK}|(?= (?:in the|this) {_PART_OF_DAY}| tonight| at night| tomorrow))", _clock),
    Phrase(rf"(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d))?{_END}", _clock),
    Phrase(
        rf"{_AT}?(?:a )?(half|quarter|\d\d?|{_WORD})(?: min(?:ute)?s?)? (past) {_HOUR}{_MERIDIEM}?", _around_the_hour
    ),
    # Only these few, since "9 to 5" is a range.
    Phrase(rf"{_AT}?(?:a )?(quarter|five|ten|twenty(?:-five)?|2[05]) (to) {_HOUR}{_MERIDIEM}?", _around_the_hour),
    Phrase(f"{_AT}?(?:12 )?(?:noon|midday)", lambda m: Parts(clock=Clock(12, literal=True))),
    Phrase(f"{_AT}?(?:12 )?midnight", lambda m: Parts(clock=Clock(24, literal=True))),
    Phrase(f"(?:in the|at) {_PART_OF_DAY}", lambda m: Parts(part_of_day=_PARTS_OF_DAY[m[1]])),
    Phrase(f"{_PART_OF_DAY}", lambda m: Parts(part_of_day=_PARTS_OF_DAY[m[1]]), after=_after_a_day),
)
DATES = (
    Phrase("today", lambda m: Parts(days_on=0)),
    Phrase("tonight|tonite", lambda m: Parts(days_on=0, part_of_day="night")),
    Phrase(f"(this|last) {_PART_OF_DAY}", lambda m: Parts(days_on=_NEAR[m[1]], part_of_day=_PARTS_OF_DAY[m[2]])),
    Phrase("((?:the )?day after )?(?:tomm?orr?ow|tmrw?|tmw)", lambda m: Parts(days_on=2 if m[1] else 1)),
    Phrase("((?:the )?day before )?yesterday", lambda m: Parts(days_on=-2 if m[1] else -1)),
    Phrase(f"(?:on |this (?:coming )?){_DAY_LIST}", _named_days),
    Phrase(rf"(?!(?:sat|sun|wed)\b(?!{_MORE_TIME}|{_THROUGH}|(?:[,/]| and)? ?{_DAY})){_DAY_LIST}", _named_days),
    Phrase(
        f"(?:on )?(next|last) ({_DAY})(?! (?:of|in) )", lambda m: Parts(weeks_on=_NEAR[m[1]], weekdays=_weekdays(m[2]))
    ),
    Phrase(f"(?:on |in |of )?(?:the )?({_DAY}|weekend|week|month|year) after next", _after_next),
    Phrase(f"(?:the )({_ORDINAL})", lambda m: Parts(day=_ordinal(m[1])), after=_after_a_day),
    Phrase("(?:this|(?:on|at) the) weekend", lambda m: Parts(weekdays=frozenset({5}))),
    Phrase("next weekend", lambda m: Parts(weeks_on=1, weekdays=frozenset({5}))),
    Phrase("(?:of )?(this|next|last) (week|month|year)", _near),
    Phrase("of (?:the )?month", lambda m: Parts()),
    Phrase(f"(?:on )?{MONTH} ?(?:the )?{_DATE}{_YEAR}", lambda m: _date(m[1], m[2], m[3])),
    Phrase(f"(?:on )?(?:the )?{_DATE} (?:of )?{MONTH}{_YEAR}", lambda m: _date(m[2], m[1], m[3])),
    Phrase(f"(?:in|of|next) {MONTH}", lambda m: _month(m[1])),
    Phrase(rf"on (?:the|day) {_DATE}(?: day)?(?! (?:floor|try|page|line))", lambda m: Parts(day=_ordinal(m[1]))),
    Phrase(rf"(?:on )?(?:the )?(\d\d?(?:st|nd|rd|th)|first)(?: day)?{_MORE_TIME}", lambda m: Parts(day=_ordinal(m[1]))),
    Phrase(r"(?:the )?(\d\d?)(?:st|nd|rd|th)", lambda m: Parts(day=int(m[1])), after=_after_a_day),
    Phrase(
        r"(?:(?:on|at) )?(?:the )?(?:last day(?= of| at| ?$)|end(?= of (?:\w+ )?(?:month|quarter)))",
        lambda m: Parts(day=LAST),
    ),
    Phrase(
        f"(?:on )?(?:the )?{_NTH} ({_DAY})(?= (?:of|in) )",
        lambda m: Parts(nth=_ordinal(m[1]), weekdays=_weekdays(m[2])),
    ),
    Phrase(f"on the {_NTH} ({_DAY})", lambda m: Parts(nth=_ordinal(m[1]), weekdays=_weekdays(m[2]))),
)
NAMED_DAYS = (
    *(row for name, (month, day) in _FIXED_DAYS.items() for row in _holiday(name, Parts(month=month, day=day))),
    *(row for name, named in _MOVING_DAYS.items() for row in _holiday(name, Parts(named=named))),
    Phrase(
        f"(?:in |of )?{_FULL_YEAR}", lambda m: Parts(year=int(m[1])), after=lambda p: bool(p and (p.named or p.month))
    ),
    Phrase(
        r"(?:on )?lunar (\d\d?)[/-](\d\d?)",
        lambda m: Parts(named=almanac.lunar(int(m[1]), int(m[2])), lunar_year=True),
    ),
    Phrase(
        rf"(?:on )?(?:the )?{_DATE}(?: day)? of the {_DATE} lunar month",
        lambda m: Parts(named=almanac.lunar(_ordinal(m[2]), _ordinal(m[1])), lunar_year=True),
    ),
    Phrase(f"(?:(?:at|by) )?(?:the )?end of {MONTH}", lambda m: _month(m[1]) | Parts(day=LAST)),
    Phrase("(?:(?:at|by) )?(?:the )?end of (?:the |this )?year", lambda m: Parts(month=12, day=31)),
    Phrase(
        "(?:(?:at|by) )?(?:the )?end of (the |this |next )?week",
        lambda m: Parts(weeks_on=1 if m[1] and "next" in m[1] else None, weekdays=frozenset({4})),
    ),
    Phrase("of (?:the |this |(next) )?quarter", lambda m: Parts(quarter=True, months_on=3 if m[1] else 0)),
    Phrase(f"(?:on )?(?:the )?{_NTH} {_WORKDAY}", lambda m: Parts(working=True, nth=_ordinal(m[1]))),
    Phrase(f"(?:on )?(?:the )?next {_WORKDAY}", lambda m: Parts(working=True, workdays_on=1)),
    Phrase(rf"in ([1-9]\d{{0,2}}|{_WORD}) {_WORKDAY}s?", lambda m: Parts(working=True, workdays_on=number(m[1]))),
)
ENDS = (Phrase(MONTH + r"(?! ?\d)", lambda m: Parts(problem=errors.which_day())),)
EXCEPTIONS = (Phrase("(?:the |at )?weekends?", lambda m: Parts(weekdays=WEEKEND)),)
_DELAYS = (
    Phrase(f"(?:^|(?<=me\\x20))by(?= (?!\\d){_A_DAY})", lambda m: Parts()),
    Phrase(f"in a couple(?: of)? ({_UNIT})", lambda m: Parts(delay=_span(m[1]) * 2)),
    Phrase(f"(?:{_LENGTH}|the day) (from|after|before|on)(?= (?!now|today){_A_DAY})", _shift),
    Phrase(rf"(?:(?:in|after) (?:about )?|\+){_LENGTH}(?:'? time| from now)?", lambda m: Parts(delay=_length(m[1]))),
    Phrase(r"in (\d\d?)h([0-5]\d)", lambda m: Parts(delay=Duration(int(m[1]) * HOUR + int(m[2]) * MINUTE))),
    Phrase(f"{_LENGTH} (?:from (?:now|today)|later)", lambda m: Parts(delay=_length(m[1]))),
    Phrase(f"{_LENGTH} ago", lambda m: Parts(delay=_length(m[1]) * -1)),
    Phrase(_LENGTH, lambda m: Parts(delay=_length(m[1])), after=opening),
)
_REPEATS = (
    Phrase("bi-?weekly", lambda m: Parts(every=Duration(2 * WEEK))),
    Phrase(f"(?:on )?{_DAY_LIST} {_PART_OF_DAY}s", _part_of_each_day),
    Phrase(
        f"(?:in the )?{_PART_OF_DAY}s",
        lambda m: Parts(every=Duration(DAY), part_of_day=_PARTS_OF_DAY[m[1]]),
        after=opening,
    ),
    Phrase(f"{_PART_OF_DAY}s", lambda m: Parts(part_of_day=_PARTS_OF_DAY[m[1]]), after=_after_a_repeat),
    Phrase(
        f"(?:on )?week(day|end)(?= {_PART_OF_DAY}s)",
        lambda m: Parts(each_weekday=True, weekdays=WORKDAYS if m[1] == "day" else WEEKEND),
    ),
    Phrase(f"{_EVERY} {_WORKDAY}s?|(?:on )?{_WORKDAY}s", lambda m: Parts(each_weekday=True, working=True)),
    Phrase(f"{_EVERY} quarter|quarterly", lambda m: Parts(every=Duration(months=3), quarter=True)),
    Phrase(f"{_EVERY}(?= (?:{'|'.join([*_FIXED_DAYS, *_MOVING_DAYS])}))", lambda m: Parts(every=Duration(months=12))),
    Phrase(f"{_TIMES} (?:(?:a|per|every|each) day|daily)", lambda m: Parts(every=Duration(DAY), per_day=_times(m[1]))),
    Phrase(f"(?:once )?{_EVERY} {_LENGTH}", lambda m: Parts(every=_length(m[1]))),
    Phrase(f"(?:{_EVERY}|once an?) ({_UNIT}|quarter)", lambda m: Parts(every=_span(m[1]))),
    Phrase(f"{_EVERY} (other|second|third|2nd|3rd) ({_UNIT})", lambda m: Parts(every=_span(m[2]) * _ordinal(m[1]))),
    Phrase("hourly|daily|weekly|fortnightly|monthly|quarterly|yearly|annually", lambda m: Parts(every=_span(m[0]))),
    Phrase("everyday", lambda m: Parts(every=Duration(DAY))),
    Phrase(
        f"{_EVERY} {_PART_OF_DAY}|nightly",
        lambda m: Parts(every=Duration(DAY), part_of_day=_PARTS_OF_DAY[m[1] or "night"]),
    ),
    Phrase(f"{_EVERY} {_DAY_LIST}", lambda m: Parts(each_weekday=True, weekdays=_weekdays(m[1]))),
    Phrase(
        f"(?:every other|(?:on )?alternate) {_DAY_LIST}",
        lambda m: Parts(every=Duration(2 * WEEK), weekdays=_weekdays(m[1])),
    ),
    Phrase(
        f"every {_NTH} ({_DAY}) of (?:the|each|every) month",
        lambda m: Parts(every=Duration(months=1), nth=_ordinal(m[1]), weekdays=_weekdays(m[2])),
    ),
    Phrase(
        f"{_EVERY} week ?days?|(?:on )?weekdays",
        lambda m: Parts(each_weekday=True, weekdays=WORKDAYS),
    ),
    Phrase(f"{_EVERY} weekends?|(?:on |at )?weekends", lambda m: Parts(each_weekday=True, weekdays=WEEKEND)),
    Phrase(f"every {MONTH} {_DATE}", lambda m: _date(m[1], m[2], None) | Parts(every=Duration(months=12))),
    Phrase(
        r"every (\d\d?)(?:st|nd|rd|th)(?: of the month|(?= at| ?$))",
        lambda m: Parts(every=Duration(months=1), day=int(m[1])),
    ),
    Phrase(
        rf"(?:starting|beginning)(?: from)?(?: now)?|from(?: now)?(?= ?$| {_DAY_WORD})",
        lambda m: Parts(starting=True),
    ),
)
_LIMITS = (
    Phrase("(?:up )?(?:until|till?)|ending(?: on)?", lambda m: Parts(opens="until", limit=m[0])),
    Phrase("through|thru", lambda m: Parts(opens="until")),
    Phrase("to", lambda m: Parts(opens="until"), after=_after_a_date),
    Phrase("(?:except|excluding|but not)(?: on| for)?", lambda m: Parts(opens="except", limit=m[0])),
    Phrase(f"for (?:the next )?{_LENGTH}", lambda m: Parts(lasting=_length(m[1])), after=_after_a_clock),
    Phrase(f"for (?:the next )?{_LENGTH}", lambda m: Parts(lasting=_length(m[1])), after=_after_a_repeat),
    Phrase(
        f"for (?:the next )?{_LENGTH}", lambda m: Parts(lasting=_length(m[1])) if _length(m[1]).whole_days else None
    ),
    Phrase("for the next (week|fortnight|month|year)", lambda m: Parts(lasting=_span(m[1]))),
    Phrase(rf"(?:for )?(\d{{1,9}}|{_WORD}) (?:times|doses)(?: in (?:all|total))?", lambda m: Parts(times=number(m[1]))),
    Phrase(f"(?:from|between) ({_PLAIN_CLOCK})(?: (?:to|and|until|till?) | ?- ?)({_PLAIN_CLOCK}){_END}", _hours),
    Phrase(f"({_PLAIN_CLOCK})(?: to | ?- ?)({_PLAIN_CLOCK}){_END}", _hours, after=_after_a_repeat),
    Phrase(
        "(?:during|in) (?:work(?:ing)?|office|business) hours",
        lambda m: Parts(clock=Clock(9, literal=True), closes=Parts(clock=Clock(END_OF_WORK, literal=True))),
    ),
)
_UNSUPPORTED = (
    Phrase("unless", lambda m: Parts(limit=m[0])),
    Phrase(
        rf"bi-?monthly|(?:twice|(?:\d\d?|{_WORD}) times) (?:(?:an?|per|every) {_UNIT}|weekly|monthly)"
        rf"|every (?:(?:few|several|couple(?: of)?|\d\d?-\d\d?) {_UNIT}|{_NTH} {_DAY})",
        lambda m: Parts(problem=errors.odd_repeat()),
    ),
    Phrase(
        rf"{_LENGTH} (?:before(?:hand)?|early|earlier|in advance)|in a few {_UNIT}",
        lambda m: Parts(problem=errors.unread(m[0])),
    ),
    Phrase(
        f"(?:on )?(?:lunar{_MORE_TIME}|(?:mother|father)'?s day)|on [a-z']{{2,20}} birthday",
        lambda m: Parts(problem=errors.unknown_day(m[0])),
    ),
)
PHRASES = (*CLOCKS, *DATES, *NAMED_DAYS, *_DELAYS, *_REPEATS, *_LIMITS, *_UNSUPPORTED)

_SATURDAY_AND_SUNDAY = Parts(weekdays=frozenset({5}), count=2)
_LATEST = Parts(direction=Direction.PAST)
PERIODS = (
    Phrase(f"(?:{_IN} )?{MONTH},? ?(?:of )?{_FULL_YEAR}", lambda m: _month(m[1], m[2])),
    Phrase(f"{MONTH}(?=,? (?:of )?(?:last|this) year)", lambda m: _month(m[1])),
    Phrase(f"{_IN} {MONTH}(?! ?(?:the )?{_DATE})", lambda m: _month(m[1])),
    Phrase(f"last {MONTH}", lambda m: _month(m[1]) | _LATEST),
    Phrase(f"next {MONTH}", lambda m: _month(m[1]) | Parts(direction=Direction.FUTURE)),
    Phrase(f"(?:in|of|during) {_FULL_YEAR}", lambda m: Parts(year=int(m[1]))),
    # "The last week of May" is looked for in all of May.
    Phrase("(?:the )?last (?:week(?:end)?|month|year)(?= of)", lambda m: Parts()),
    Phrase(f"(?:on )?last ({_DAY})", lambda m: Parts(weekdays=_weekdays(m[1])) | _LATEST),
    Phrase("(?:this |(?:on|at) the )?weekend", lambda m: _SATURDAY_AND_SUNDAY),
    Phrase("last weekend", lambda m: _SATURDAY_AND_SUNDAY | _LATEST),
    Phrase("next weekend", lambda m: _SATURDAY_AND_SUNDAY | Parts(weeks_on=1)),
    Phrase(f"{_COUNT} {_CALENDAR_UNIT} ago", lambda m: ago(_span(m[2]), _count(m[1]))),
    Phrase(f"(?:past|the last) (?:{_COUNT} )?{_CALENDAR_UNIT}", lambda m: up_to_today(_span(m[2]), _count(m[1]))),
    Phrase(f"last {_COUNT} {_CALENDAR_UNIT}", lambda m: up_to_today(_span(m[2]), _count(m[1]))),
)
BARE_PERIODS = (
    Phrase(MONTH, lambda m: _month(m[1])),
    Phrase(f"(?:the )?(?:next|coming) {_LENGTH}", lambda m: from_today(_length(m[1]))),
)
