"""The encoding that a locale's name stands for. A guest's locale may not be installed here to be asked."""

import re

# In the GNU C library, a name without an encoding is UTF-8 unless its locale is older than UTF-8's spread.
_OLD_LANGUAGES = (
    "aa af an ar ast be bg br bs ca cs cy da de el en es et eu fi fo fr ga gd gl gv he hr hsb hu id is it ja "
    "ka kk kl ko ku kw lg lt lv mg mi mk ms mt nb nl nn oc om pl pt ro ru sk sl so sq st sv tg th tl tr uk "
    "uz wa xh yi zh zu"
)
_NEWER_LOCALES = "aa_ER aa_ET ar_IN ar_SS en_AG en_IL en_IN en_NG en_ZM es_CU nl_AW om_ET so_ET sq_MK"


def is_utf8(locale: str) -> bool:
    if "utf" in locale.lower():
        return True
    bare = re.fullmatch(r"(([a-z]{2,3})(?:_[A-Z]{2})?)(?:@\w+)?", locale)
    return bare is not None and (bare[1] in _NEWER_LOCALES.split() or bare[2] not in _OLD_LANGUAGES.split())
