"""The words and signs that tables use for missing values, units, totals and remarks.

Patterns keep to the syntax that Python and polars share.
"""

import re

# Missing in any column. Where labels stand, "none" or "-" may well be one of them.
ABSENT = r"(?i)^(?:|na|n/a|#n/a|nan|<na>|null|\\n|\?)$"
ERROR = r"#(?:DIV/0|VALUE|REF|NAME|NUM|NULL|SPILL|CALC)[!?]|Err:\d+"  # of a spreadsheet's formula
# Missing among numbers and dates.
MISSING = (
    r"(?i)^(?:|n\.? ?[ad]\.?|#?n/[ad]|[-+]?nan|nat|<na>|null|\(null\)|\\n|none|nil|missing|unknown"
    r"|no data|not available|k\.a\.|(?-i:MM)|[-–—−.…*?:/_]+|: [a-z]|无|無|缺失)$"
)
# Written where a value should have been.
FAULT = (
    r"(?i:[-+]?(?:inf|infinity|∞)|err|error|fail(?:ed)?|overflow|ovl|invalid|absent|pending|tbd"
    r"|#[a-z/0]+[!?]|err:\d+|##+|[<>] ?(?:l?lo[dq]|[mr]?dl)|bdl|blq|n\.n\.|trace|nd ?\([^)]*\))"
)

# After a number: estimated, provisional and the like, a footnote, or its uncertainty.
FLAG = r"[*#†]+| [bdepu]{1,2}| ?[(\[][A-Za-z][)\]]|[(\[][0-9]{1,2}[)\]]| ?± ?[0-9.,]+"
BOUND = r"(?:[<>]=?|[≤≥＜＞])"  # before a number: a detection limit
FLAG_LETTERS = "(?:[abcdefprsuz]{1,2}|[bdepu]{3}|[EPRUJ])"  # estimated, provisional, revised, …
PREFIXES = dict(
    zip("pnuµμmcdhkKMGT", (-12, -9, -6, -6, -6, -3, -2, -1, 2, 3, 3, 6, 9, 12), strict=True)
)
FACTORS = {letter: power for letter, power in PREFIXES.items() if abs(power) > 2}  # powers of ten
FACTORS |= {"thousand": 3, "Tsd.": 3, "万": 4, "million": 6, "Mio.": 6, "亿": 8}
FACTORS |= {"billion": 9, "Mrd.": 9, "bn": 9, "B": 9}
SUFFIX = f"(?:{'|'.join(map(re.escape, FACTORS))}|{FLAG_LETTERS})"
VALUE_START = r"[-+(.,$€£¥<>≤≥ ]*\d"

CURRENCY = r"(?:(?:US|R|A|C|HK|NT|NZ)?[$€£¥￥₹₩₽]|USD|EUR|GBP|CHF|CNY|JPY|kr\.?|zł|Kč|руб\.?|元|円)"
ZERO_DASH = "\u2012"  # stands for a dash that Excel padded as a zero, once the padding is gone
ACCOUNTING_ZERO = rf"^(?:({CURRENCY})\s*[-–—]+|[-–—]+\s*({CURRENCY})|{ZERO_DASH})$"
PREFIX = f"[{''.join(PREFIXES)}]"
BASE_UNIT = "(?:m|g|s|l|L|V|A|W|Wh|Ah|J|N|Pa|Hz|Ω|Ω|[Oo]hms?|bar|mol|eV|bps)"
UNIT = (
    rf"(?:[%‰°℃℉]|[°º] ?[CFK]|{PREFIX}?{BASE_UNIT}"
    r"|[pnuµμm][FHM]|[kKMGT]i?B|K|h|hrs?|hours?|mins?|secs?|days?|weeks?"
    r"|ft|in|mi|nmi|lbs?|oz|psi|rpm|pp[mb]|dBm?|mph|[Dd]eg ?[A-Z]?|rad|lux|年)"
    r"(?:\^?-?[23²³])?"
)
COMPOUND_UNIT = f"{UNIT}(?:/{UNIT})?"
UNIT_WORD = (
    r"(?i:(?:milli|micro|centi|kilo|mega|giga|tera|peta)?"
    r"(?:volt|amp|ampere|watt|joule|second|metre|meter|gram|litre|liter|newton|pascal|tonne)s?"
    r"|hertz|kelvin|celsius|degrees?|percent|minutes|hours|days|years|dollars|euros|persons"
    r"|thousands?|millions?|yr|mo|dy|mn|c|f|-|[万亿]?[元人吨]|米|秒)"
)
MONTH = (
    r"(?i:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
WEEKDAY = r"(?i:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )"

# 13:05, 1:05 PM, 03:20.5, -102:00:00, and with days: "2 days 03:00:00", 2.03:00:00, 2-03:00:00.
CLOCK = (
    r"(?P<sign>[-+]?)(?:(?P<days>[0-9]+)(?: ?(?:days?|d),? ?(?P<plus>\+?)|[-.:]))??"
    r"(?P<a>[0-9]{1,6}):(?P<b>[0-5][0-9])(?::(?P<c>[0-5][0-9]))?(?P<fraction>[.,][0-9]+|:[0-9]{3})?"
    r" ?(?:(?P<half>[AaPp])\.? ?[Mm]\.?)?"
)
_AMOUNT = r"[0-9]+(?:[.,][0-9]+)?"
# 1h 30m 15s, "2 min 5 s", PT1H30M.
WORDED_TIME = (
    rf"(?i:(?P<minus>-?)P?(?:(?P<d>{_AMOUNT}) ?(?:days?|d|天),? ?)?T?"
    rf"(?:(?P<h>{_AMOUNT}) ?(?:hours?|hrs?|h|小时|時間),? ?)?"
    rf"(?:(?P<m>{_AMOUNT}) ?(?:minutes?|mins?|m|分钟?),? ?)?"
    rf"(?:(?P<s>{_AMOUNT}) ?(?:seconds?|secs?|s|秒))?(?:(?P<ms>{_AMOUNT}) ?ms)?)"
)

# What a line under the header says of each column: 16N and 1S are a width and a type.
TYPE = (
    r"(?i)\d*[nsd]|<\w+>|[ifu](?:8|16|32|64)|(?:u?int|float)\d*|integer|double|real|numeric|number"
    r"|str|string|text|object|char|bool|boolean|date|datetime|continuous|discrete|categorical"
)
TOTAL_WORD = (
    r"(?i)^(?:(?:grand |sub-?)?totals?|sum|summe|gesamt|mean|average|median|sd|std\.?(?: ?dev\.?)?"
    r"|合[计計]|总计|總計)"
)
TOTAL = TOTAL_WORD + " ?:?$"
REMARK = r"(?i)^(?:[#*(©]|(?:sources?|notes?|end|copyright)\b|[注註]|.*[:：]|.{50})"
COMMENT = r"^(?:#|//|%|!)"
