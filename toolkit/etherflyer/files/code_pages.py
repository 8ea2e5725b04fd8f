"""The code page in which this computer's programs save text that is not Unicode."""

import locale
import os

WESTERN = "cp1252"
# The languages for which Windows uses each of its other code pages. The first to match counts.
_LANGUAGES = {
    "cp1250": ("bs_", "cs_", "hr_", "hu_", "pl_", "ro_", "sk_", "sl_", "sq_"),
    "cp1251": ("be_", "bg_", "mk_", "ru_", "sr_", "uk_"),
    "cp1253": ("el_",),
    "cp1254": ("tr_",),
    "cp1255": ("he_",),
    "cp1256": ("ar_", "fa_", "ur_"),
    "cp1257": ("et_", "lt_", "lv_"),
    "cp1258": ("vi_",),
    "cp874": ("th_",),
    "cp932": ("ja_",),
    "cp949": ("ko_",),
    "big5hkscs": ("zh_TW", "zh_HK"),
    "gb18030": ("zh_",),
}


def own_code_page() -> str:
    """Windows names its own. A Mac or Linux has none, so it takes that of its language."""
    # The two Chinese code pages are read as the larger sets that the detector knows.
    named = locale.getencoding().replace("cp936", "gb18030").replace("cp950", "big5hkscs")
    if named in (WESTERN, *_LANGUAGES):
        return named
    language = os.environ.get("LC_ALL") or os.environ.get("LANG", "")
    return next((page for page, each in _LANGUAGES.items() if language.startswith(each)), WESTERN)
