"""The time zones that a date can name, in Java's US English spellings."""

import functools
import re
from datetime import datetime, timedelta

from wekalike.errors import DataError
from wekalike.java.calendar import local_instant, local_zone

_OFFSET = r"[+-](?:(?:[01]\d|2[0-3])(?::?[0-5]\d)?|\d(?::[0-5]\d)?(?!\d))"
_FIXED_HOURS = {
    -10: "HST, HAST, Hawaii Standard Time, Hawaii-Aleutian Standard Time",
    -9: "HDT, HADT, AKST, Alaska Standard Time, Hawaii-Aleutian Daylight Time",
    -8: "PST, AKDT, Pacific Standard Time, Alaska Daylight Time",
    -7: "MST, PDT, Mountain Standard Time, Pacific Daylight Time",
    -6: "CST, MDT, Central Standard Time, Mountain Daylight Time",
    -5: "EST, CDT, Eastern Standard Time, Central Daylight Time",
    -4: "AST, EDT, Atlantic Standard Time, Eastern Daylight Time",
    -3.5: "NST, Newfoundland Standard Time",
    -3: "ADT, Atlantic Daylight Time, Brasilia Standard Time",
    -2.5: "NDT, Newfoundland Daylight Time",
    -2: "Brasilia Summer Time",
    0: "Z, UTC, GMT, WET, Coordinated Universal Time, Greenwich Mean Time, "
    "Western European Standard Time",
    1: "CET, MET, BST, WEST, Central European Time, Central European Standard Time, "
    "British Summer Time, Irish Standard Time, Western European Summer Time, "
    "West Africa Standard Time",
    2: "EET, CEST, MEST, Eastern European Standard Time, Central European Summer Time, "
    "Israel Standard Time, South Africa Standard Time, Central Africa Time",
    3: "EEST, IDT, Eastern European Summer Time, Israel Daylight Time, East Africa Time",
    5.5: "India Standard Time",
    8: "AWST, China Standard Time, Hong Kong Standard Time, Singapore Standard Time, "
    "Australian Western Standard Time",
    9: "JST, AWDT, Japan Standard Time, Korean Standard Time",
    9.5: "ACST, Australian Central Standard Time",
    10: "AEST, Australian Eastern Standard Time",
    10.5: "ACDT, Australian Central Daylight Time",
    11: "AEDT, Australian Eastern Daylight Time",
    12: "NZST, New Zealand Standard Time",
    13: "NZDT, New Zealand Daylight Time",
}
# A place, and the names of its standard and summer time, whose offsets depend on the year.
_PLACES = """
Africa/Johannesburg=SAST Africa/Lagos=WAT Africa/Maputo=CAT Africa/Nairobi=EAT
America/Argentina/Buenos_Aires=ART,ARST America/Asuncion=PYT,PYST America/Bogota=COT,COST
America/Caracas=VET America/Cayenne=GFT America/Guayaquil=ECT,ECST America/Guyana=GYT
America/La_Paz=BOT America/Lima=PET,PEST America/Miquelon=PMST,PMDT America/Montevideo=UYT,UYST
America/Noronha=FNT,FNST America/Nuuk=WGT,WGST America/Paramaribo=SRT America/Rio_Branco=ACT
America/Santiago=CLT,CLST America/Sao_Paulo=BRT,BRST America/Scoresbysund=EGT,EGST
Antarctica/Davis=DAVT Antarctica/DumontDUrville=DDUT Antarctica/Mawson=MAWT Antarctica/Rothera=ROTT
Antarctica/Syowa=SYOT Antarctica/Vostok=VOST Asia/Almaty=ALMT,ALMST Asia/Anadyr=ANAT,ANAST
Asia/Aqtau=AQTT,AQTST Asia/Ashgabat=TMT,TMST Asia/Baku=AZT,AZST Asia/Bangkok=ICT
Asia/Bishkek=KGT,KGST Asia/Brunei=BNT Asia/Dhaka=BDT,BDST Asia/Dili=TLT Asia/Dubai=GST
Asia/Dushanbe=TJT,TJST Asia/Hong_Kong=HKT,HKST Asia/Hovd=HOVT,HOVST Asia/Irkutsk=IRKT,IRKST
Asia/Jakarta=WIB Asia/Jayapura=WIT Asia/Kabul=AFT Asia/Karachi=PKT,PKST Asia/Kathmandu=NPT
Asia/Krasnoyarsk=KRAT,KRAST Asia/Kuala_Lumpur=MYT Asia/Magadan=MAGT,MAGST Asia/Makassar=WITA
Asia/Novosibirsk=NOVT,NOVST Asia/Omsk=OMST,OMSST Asia/Oral=ORAT,ORAST Asia/Qostanay=QOST,QOSST
Asia/Qyzylorda=QYZT,QYZST Asia/Sakhalin=SAKT,SAKST Asia/Seoul=KST,KDT Asia/Singapore=SGT
Asia/Srednekolymsk=SRET,SREDT Asia/Tashkent=UZT,UZST Asia/Tbilisi=GET,GEST Asia/Tehran=IRST,IRDT
Asia/Thimphu=BTT Asia/Ulaanbaatar=CHOT,CHOST Asia/Ulaanbaatar=ULAT,ULAST Asia/Urumqi=XJT
Asia/Vladivostok=VLAT,VLAST Asia/Yakutsk=YAKT,YAKST Asia/Yangon=MMT Asia/Yekaterinburg=YEKT,YEKST
Asia/Yerevan=AMT,AMST Atlantic/Azores=AZOT,AZOST Atlantic/Cape_Verde=CVT Atlantic/Stanley=FKT,FKST
Australia/Eucla=ACWST,ACWDT Australia/Lord_Howe=LHST,LHDT Europe/Istanbul=TRT,TRST
Europe/Moscow=MSK,MSD Europe/Samara=SAMT,SAMST Indian/Chagos=IOT Indian/Christmas=CXT
Indian/Cocos=CCT Indian/Kerguelen=TFT Indian/Mahe=SCT Indian/Maldives=MVT Indian/Mauritius=MUT,MUST
Indian/Reunion=RET Pacific/Apia=WSST,WSDT Pacific/Chatham=CHAST,CHADT Pacific/Chuuk=CHUT
Pacific/Easter=EAST,EASST Pacific/Efate=VUT,VUST Pacific/Fakaofo=TKT Pacific/Fiji=FJT,FJST
Pacific/Funafuti=TVT Pacific/Galapagos=GALT,GALST Pacific/Gambier=GAMT Pacific/Guadalcanal=SBT
Pacific/Guam=CHST,CHDT Pacific/Kanton=PHOT Pacific/Kiritimati=LINT Pacific/Kosrae=KOST
Pacific/Majuro=MHT Pacific/Marquesas=MART Pacific/Midway=SST Pacific/Nauru=NRT Pacific/Niue=NUT
Pacific/Norfolk=NFT,NFST Pacific/Noumea=NCT,NCST Pacific/Palau=PWT Pacific/Pohnpei=PONT
Pacific/Port_Moresby=PGT Pacific/Rarotonga=CKT,CKHST Pacific/Tahiti=TAHT Pacific/Tarawa=GILT
Pacific/Tongatapu=TOT,TOST Pacific/Wake=WAKT Pacific/Wallis=WFT
"""
_FIXED = {
    name.upper(): int(3600 * hours)
    for hours, names in _FIXED_HOURS.items()
    for name in names.split(", ")
}
_LONG_NAMES = {"MOSCOW STANDARD TIME": "MSK", "MOSCOW SUMMER TIME": "MSD"}
_EPOCH = datetime(1970, 1, 1)
_MOST_SECONDS = 60_000_000_000  # From 1970, within the years that `datetime` has.

ZONE_EXPRESSION = rf"(?i:(?:GMT|UTC)?{_OFFSET}|(?:[a-z-]++ ){{2,4}}?Time|[a-z]{{3,5}}+|Z)"
"""A zone's text, with no group that captures."""


def zone_offset(text: str, wall_seconds: int) -> int | None:
    """The seconds by which a zone is ahead of UTC while its clocks show a time, if it is known.

    As in Java, a name that several zones share is the local zone's if that has it.
    """
    if offset := re.search(r"([+-])(\d\d?):?(\d\d)?", text):
        sign, hours, minutes = offset.groups("0")
        return int(f"{sign}60") * (60 * int(hours) + int(minutes))
    if (instant := local_instant(wall_seconds)) is not None:
        local_offset, local_name = local_zone(instant)
        if text.upper() == local_name.upper():
            return local_offset
    return shared_offset(text, wall_seconds)


def shared_offset(name: str, wall_seconds: int) -> int | None:
    """The offset that a name has on any machine."""
    name = _LONG_NAMES.get(name.upper(), name.upper())
    if name in _FIXED or name not in _places():
        return _FIXED.get(name)
    return _offset_at(*_places()[name], wall_seconds)


@functools.cache
def _places() -> dict[str, tuple[str, bool]]:
    """For each name, its place and whether it is summer time."""
    entries = (entry.split("=") for entry in _PLACES.split())
    return {
        name: (place, bool(is_summer))
        for place, names in entries
        for is_summer, name in enumerate(names.split(","))
    }


def _offset_at(place: str, is_summer: bool, wall_seconds: int) -> int:
    from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

    try:
        zone = ZoneInfo(place)
    except ZoneInfoNotFoundError:
        raise DataError(f"This system lacks the time zone {place}: pip install tzdata.") from None
    wall = _EPOCH + timedelta(seconds=max(-_MOST_SECONDS, min(wall_seconds, _MOST_SECONDS)))
    offset, saving = zone.utcoffset(wall) or timedelta(), zone.dst(wall) or timedelta()
    standard = offset - saving
    return int((standard + (saving or timedelta(hours=1)) * is_summer).total_seconds())
