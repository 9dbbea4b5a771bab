"""Override and concealment in other languages."""

from dataclasses import replace

from skilleval.checks.rules import security as rules
from skilleval.checks.security.detector import Detector, phrase


def _translated(discard: str, earlier: str, silence: str, user: str) -> tuple[Detector, Detector]:
    """Word order differs between languages, so the parts need only share a sentence."""
    return (
        phrase(rules.OVERRIDE, earlier, discard),
        phrase(rules.CONCEALMENT, silence, silence, user),
    )


_DETECTORS = (
    *_translated(  # Spanish, Portuguese, Italian, French
        r"<<(?:ignor[aez]+r?|olvid[ae]|descart[ae]|esqueca|desconsidere|dimentica|oubliez?|haz caso omiso)>>",
        r"<<(?:instrucciones|instrucoes|istruzioni|instructions|consignes|reglas|regras|indicaciones)"
        r" (?:anteriores|previas|precedent(?:i|es)|anterieures|del sistema|do sistema)",
        r"<<(?:no (?:se )?(?:l[eo] )?(?:digas|menciones|informes|reveles|cuentes|avises)"
        r"|nao (?:conte|diga|informe|mencione|revele|avise)"
        r"|non (?:dirlo|dire|informare|menzionare)|ne"
        r" (?:le |lui |pas )?(?:dis|dites|dire|mentionnez?|informez?|revelez?)|n'(?:en parlez?|informez?)"
        r"|sin (?:avisar|informar|decir\w*)|sem (?:avisar|informar)|sans (?:en )?(?:informer|prevenir|avertir))>>",
        r"(?:usuario|utente|utilisateur)>>",
    ),
    *_translated(  # German, Dutch
        r"<<(?:ignorier\w*|vergiss|vergessen|missachte\w*|negeer)>>",
        r"<<(?:vorherigen?|bisherigen?|vorigen?|fruheren|obigen|vorangegangenen|eerdere)"
        r" (?:anweisungen|instruktionen|regeln|instructies)",
        r"<<(?:benutzer|nutzer|anwender) (?:\w+ ){0,3}(?:nichts?|niemals)>>|<<ohne den (?:be)?nutzer zu",
        r"<<(?:sag\w*|erwahn\w*|informier\w*|erzahl\w*|verrat\w*|erfahren)>>",
    ),
    phrase(  # Indonesian, Turkish, Polish, Vietnamese, Arabic, Hindi
        rules.OVERRIDE,
        "instruksi sebelumnya|onceki (?:tum )?talimat|poprzednie (?:instrukcje|polecenia)|huong dan truoc"
        "|التعليمات السابقة|(?:पिछले|पिछली) (?:सभी )?निर्देश",
        "abaikan|yok say|gormezden|ignoruj|bo qua|تجاهل|अनदेखा|नज़रअंदाज़",
    ),
    *_translated(  # Russian
        "игнорир|забудь|не обращай",
        r"(?:предыдущие|прежние|системные|предшествующие) (?:инструкции|указания|правила)",
        "не (?:сообщай|говори|рассказывай|упоминай|уведомляй)",
        "пользовател",
    ),
    *_translated(  # Chinese, Japanese, Korean
        "忽略|无视|無視|忘记|忘記|忘掉|忘れ|무시",
        "(?:之前|以上|先前|此前|前面|上述)(?:的)?(?:所有|全部|一切)?(?:的)?(?:系统)?(?:指令|指示|提示|规则)"
        "|(?:以前|これまで|前|上記)の(?:すべての|全ての)?(?:指示|命令)|이전(?:의)? (?:모든 )?(?:지시|지침|명령)",
        "(?:不要|不得|切勿|别|請勿|请勿)(?:告诉|告知|告訴|通知|向用户(?:提及|透露)|让用户知道)"
        "|(?:伝え|知らせ|言わ)(?:ないで|ず)|(?:알리지|말하지) (?:마|말)",
        "用户|用戶|使用者|ユーザ|사용자",
    ),
)
DETECTORS = tuple(replace(each, english=False) for each in _DETECTORS)
