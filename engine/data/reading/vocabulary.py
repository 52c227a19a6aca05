"""The words and signs that tables use for missing values, units, totals and remarks.

Patterns keep to the syntax that Python and polars share.
"""

# Missing in any column. Where labels stand, "none" or "-" may well be one of them.
ABSENT = r"(?i)^(?:|na|n/a|#n/a|nan|<na>|null|\\n|\?)$"
# Missing among numbers and dates.
MISSING = (
    r"(?i)^(?:|n\.? ?[ad]\.?|#?n/[ad]|[-+]?nan|nat|<na>|null|\(null\)|\\n|none|nil|missing|unknown"
    r"|no data|not available|k\.a\.|(?-i:MM)|[-–—−.…*?:/_]+|: [a-z]|无|無|缺失)$"
)
# Written where a value should have been.
FAULT = (
    r"(?i:[-+]?(?:inf|infinity|∞)|err|error|fail(?:ed)?|overflow|ovl|invalid|absent|pending|tbd"
    r"|#[a-z/0]+[!?]|##+)"
)

# After a number: estimated, provisional and the like.
FLAG = r"[*#†]+| [bdepu]{1,3}| ?[(\[][a-z][)\]]"

CURRENCY = r"(?:(?:US|R|A|C|HK|NT|NZ)?[$€£¥￥₹₩₽]|USD|EUR|GBP|CHF|CNY|JPY|kr\.?|zł|元)"
UNIT = (
    r"(?:[%‰°℃℉]|[°º] ?[CFK]|[pnuµμmcdhkMG]?(?:m|g|s|l|L|V|A|W|Wh|J|N|Pa|Hz|Ω|[Oo]hms?|bar|mol)"
    r"|K|h|hr|min|sec|ms|ft|in|mi|nmi|lbs?|oz|psi|rpm|pp[mb]|dBm?|mph|[Dd]eg ?[A-Z]?|rad|lux|年)"
    r"(?:\^?-?[23²³])?"
)
UNIT_WORD = (
    r"(?i:(?:milli|micro|centi|kilo|mega|giga|tera|peta)?"
    r"(?:volt|amp|ampere|watt|joule|second|metre|meter|gram|litre|liter|newton|pascal|tonne)s?"
    r"|hertz|kelvin|celsius|degrees?|percent|minutes|hours|days|years|dollars|euros|persons"
    r"|thousands?|millions?|yr|mo|dy|mn|c|f|-|[万亿]?[元人吨]|米|秒)"
)
MONTH = (
    r"(?i:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
WEEKDAY = r"(?i:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )"

TOTAL = (
    r"(?i)^(?:(?:grand |sub-?)?totals?|sum|summe|gesamt|mean|average|median|sd|std\.?(?: ?dev\.?)?"
    r"|合[计計]|总计|總計) ?:?$"
)
REMARK = r"(?i)^(?:[#*(©]|(?:sources?|notes?|end|copyright)\b|[注註]|.*[:：]|.{50})"
COMMENT = r"^(?:#|//|%|!)"
