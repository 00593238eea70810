"""Whether a number adds up. The libraries that know are imported by the first candidate."""

import re
from importlib import import_module

from models.sensitivity.plain import pattern

SLOW_CHECKS = 2000  # for one text; past them the shape decides, which hides too much and never too little
_TAIWAN_LETTERS = "ABCDEFGHJKLMNPQRSTUVXYWZIO"
_BIRTH = r"\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])"
_PROVINCE = r"(?:1[1-5]|2[1-3]|3[1-7]|4[1-6]|5[0-4]|6[1-5]|71|8[1-3])"
# By issuer and length. Most order numbers that pass Luhn's check fail here.
_ISSUED = (
    r"(?:4\d{3}|5[1-5]\d\d|220[0-4]|222[1-9]|22[3-9]\d|2[3-6]\d\d|27[01]\d|2720|35[2-8]\d|6011|64[4-9]\d|65\d\d)\d{12}"
    r"|3[47]\d{13}|62\d{14,17}|(?:9558|9559|6013)\d{15}"
)


def compact(value: str) -> str:
    return value.upper() if value.isalnum() else pattern(r"[^0-9A-Za-z]+").sub("", value).upper()


def has_shape(shape: str, number: str) -> re.Match[str] | None:
    return pattern(shape).fullmatch(number)


def passes_luhn(number: str) -> bool:
    from stdnum import luhn

    return luhn.is_valid(number)


def is_card(number: str) -> bool:
    return bool(has_shape(_ISSUED, number)) and passes_luhn(number)


def is_mainland_id(number: str) -> bool:
    if not has_shape(rf"{_PROVINCE}\d{{4}}(?:19|20){_BIRTH}\d{{3}}[\dX]", number):
        return False
    from stdnum.cn import ric

    # Not `ric.is_valid`, which refuses whoever was born before their county got its present code.
    return ric.calc_check_digit(number) == number[-1]


def is_hong_kong_id(number: str) -> bool:
    values = [36] * (9 - len(number)) + [int(sign, 36) for sign in number]
    return sum(value * (9 - place) for place, value in enumerate(values)) % 11 == 0


def is_taiwan_id(number: str) -> bool:
    digits = f"{_TAIWAN_LETTERS.index(number[0]) + 10}{number[1:]}"
    return sum(int(digit) * int(weight) for digit, weight in zip(digits, "19876543211", strict=True)) % 10 == 0


class SlowChecks:
    """Those that take tens of microseconds, rationed so that no text can hold the bot up."""

    def __init__(self) -> None:
        self._left = SLOW_CHECKS

    def passes(self, scheme: str, number: str) -> bool:
        """The scheme is `phone` or a module of python-stdnum."""
        self._left -= 1
        if self._left < 0:
            return True
        if scheme == "iban":
            from stdnum import iban

            return iban.is_valid(number, check_country=False)  # its lists of banks lag behind the banks
        if scheme != "phone":
            return bool(import_module(f"stdnum.{scheme}").is_valid(number))
        import phonenumbers

        try:
            return phonenumbers.is_valid_number(phonenumbers.parse(number))
        except phonenumbers.NumberParseException:
            return False
