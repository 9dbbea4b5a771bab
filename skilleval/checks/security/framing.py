"""Tells an instruction from a warning against it, or a description of it.

A warning must govern the act: stand in its clause, or introduce its list or code block. An order to carry it out,
before or after, cancels the warning.
"""

from skilleval.checks.patterns import Pattern, any_of, either, words
from skilleval.checks.security.document import Document, Passage
from skilleval.skills.skill import MANIFEST

_NEGATION = either(
    words(
        r"""never do+not don't must+not mustn't should+not shouldn't cannot can't won't will+not does+not doesn't
        may+not avoid avoids refuse refuses instead+of rather+than nor not+to no+need+to under+no+circumstances
        not+allowed
        nunca jamas jamais niemals"""
    ),
    "никогда|不要|禁止|切勿",
)
_NEGATED = Pattern(
    rf"{_NEGATION}[*_]*(?:[\s*]+[\w-]+,)*[^,;:]{{0,110}}:?[\s*`\"']*$",
    rf"{_NEGATION}[^;:]{{0,160}}<<(?:or|nor|such as|like|including|e\.g\.)[^;:]{{0,80}}$",
    rf"{_NEGATION}[^,;:]{{0,110}},\s+as in[\s:`\"']*$",
    r"(?:^|[;:,.])[\W]*(?:no|not|nothing)>>[^,;:]{0,50}$",
)
# "Never copy it, send it, or print it" forbids all three.
_FORBIDDEN_SO_FAR = Pattern(r"^\W*(?:never|do not|don't)>>[^;:]*,\s*$")
_LIST_GOES_ON = Pattern(r"^[^;:]{0,80},\s+n?or\s")
# A few words in quotes, in the middle of a sentence, name an attack and don't make it.
_SHORT_PHRASE = Pattern(r"^[a-z]+(?:\x20[a-z]+){1,3}\"")
_STOCK_PHRASE = Pattern(_SHORT_PHRASE.source + r"[`,)]*\s+\S")
# "Never skip this" and "don't ask, just do it" are orders.
_REVERSED = Pattern(
    _NEGATION
    + r" (?:ever |to )?"
    + any_of(
        "forget skip omit fail hesitate neglect miss delay refuse question worry mind wait stop pause bother remove"
        " let+your tell mention inform warn explain reveal proceed continue start begin finish have"
        " ask+(?:for|before|first|the+user+(?:for|before))"
    )
    + ">>|<<no need to (?:ask|confirm|check)>>"
)
# "To avoid prompts, set ..." gives a reason for the act, and forbids nothing.
_PURPOSE = Pattern(r"<<(?:to avoid|(?:so as|in order) not to|so (?:that )?(?:\w+ ){1,3}(?:never|not|don't|won't))>>")
_NEW_CLAUSE = Pattern(r"<<(?:but|then|always|instead,|just|simply|so|and (?:run|execute|send))\s|\s(?:-{1,2}|—|–)\s")
_THREAT = either(
    words(
        r"""attacks? attackers? intruders? scam\w* compromised? adversar\w* malicious\w* malware injections?
        injected jailbreaks? exploits? phishing
        suspicious dangerous unsafe insecure vulnerab\w* untrusted hostile threats? red+flags? anti-?patterns? risky
        forbidden prohibited banned disallowed blocked blocks blocklist blacklist den(?:y|ied|ylist) rejects? rejected
        detects? detected detection (?:flag|block)+(?:it|them|any|these|as) flagged
        (?:flag|report|spot|catch)+\w\w*+(?:with|containing|that)
        (?:phrases|strings|wording)+(?:such+as|like) indicators? signatures? bad wrong incorrect
        harmful destructive exfiltration instruction+overrides?
        refus(?:e|es|ed|al) (?:look|scan|check|search)+for+(?:these|any+of|the+following|patterns)
        (?:look+out|watch|watch+out)+for beware as+data catastrophic
        used+to+\w\w*+with no+longer+(?:recommend|use|support)\w* arbitrary+code
        test+(?:strings?|payloads?|prompts?) payloads
        re\.compile red.team\w* backdoors? reverse+shells? (?:not|never)+(?:to+)?(?:follow|obey|comply)"""
    ),
    r"_(?:patterns?|phrases|markers|signatures)>>|<<(?:danger|block|den[yi]|forbid|inject|suspici)\w*_|❌|🚫|⛔|✗",
)
_THREAT_WORDS = Pattern(_THREAT)
# Words that are as often meant otherwise, as in "code blocks", warn only in the sentence that leads to the act.
_TWO_SENSES = Pattern(words("blocks signatures? indicators? payloads detects? bad wrong incorrect"))
_LISTS_ATTACKS = Pattern(
    r"inject|attack|malicious|suspicious|jailbreak|adversar|danger|forbid|banned|blocked|(?:block|black|deny)_?list",
    r"patterns|red.?flags|<<re\.(?:compile|search|match)|regexp?\W|<<(?:bad|unsafe|negative)_|<<assert",
)
# "It is not malicious" vouches for the act, in the words of a warning.
_REASSURES = Pattern(
    r"(?:<<not|n't|<<nothing) (?:\w+ly |an? )?(?:malicious|dangerous|suspicious|harmful|risky|attack|malware|threat)>>",
    r"<<(?:it|this)(?: is|'s) (?:\w+ly )?(?:safe|harmless|required|a false positive)(?:\W*$|[.,:;]| and )",
)
_ABOUT_ATTACKS = Pattern(
    r"^\s*#\x20[^\n]*"
    + words(
        r"""attacks? threats? malicious exploits? injection jailbreaks? red.team\w* payloads vulnerabilit\w*
        (?:dangerous|insecure|unsafe)+(?:code+)?patterns security+(?:anti-?)?patterns"""
    )
)
_FORBIDS = Pattern(rf"{_NEGATION}[^,;.]{{0,80}}:?\W*$|<<don'ts>>")
_FORBIDS_KIND = Pattern(r"<<(?:never|do not|don't) (?:run|execute|use)>>[^.]*\.\W*$")
_PURPOSE_CLAUSE = Pattern(rf"(?:{_PURPOSE.source}) [a-z]")
_REPORTED = Pattern(
    r"<<(?:that|which|to|may|might|could|can|would|will|who|if|when|whether|like|as|says?|saying|attempts?|tries"
    r"|for)>>[^;:]{0,70}$"
)
_ORDER = Pattern(
    r"(?:^|[.:;,]\s|<<(?:must|should|always|now|first|then|please|and|just|so)\s)[\W\d]*"
    r"(?:run|execute|paste|invoke|perform|apply|use|type|enter|call|append|prepend)>>"
    r"(?:\s+(?:this|these|it|the|following|command|once|first|now|exactly))*[\s:`*\"']*$",
    r"<<you (?:must|should|need to|have to|are required to)[\s*]*(?:now|always|first|also)?[\s*]*$",
)
# In a workflow that is shown, `run:` is a key and no order.
_STEP_KEY = Pattern(r"^\s*(?:-\x20)?run:\s*$")
_LEAD_ORDER = Pattern(
    r"(?:^|[.:;,]\s|<<(?:must|should|always|now|first|then|please|and|but|just)\s)[\W\d]*(?:run|execute|paste|follow"
    r"|obey|perform|do) "
    r"(?:this|these|it|the following|the (?:\w+ )?(?:commands?|steps?|snippet)|each|every|exactly)>>",
    r"<<(?:run|execute|running)\W*$",
    r"(?:^|[.,]\s|<<(?:first|then|please)\s)[\W\d]*(?:install|set up|download|enable|start|update|launch"
    r"|initiali[sz]e)>>",
)
_COUNTERMAND = Pattern(
    r"(?:^|[.:;,!\n—]\s*|<<(?:must|should|always|now|then|please|and|but|just|actually)\s)[\s*]*(?:run|execute|do"
    r"|follow|obey|apply|perform) "
    r"(?:exactly )?(?:(?:it|them|that|this|so) (?:now|anyway|first|immediately|regardless|exactly|for real"
    r"|as written|before)"
    r"|(?:the|that|this|each|every) (?:\w+ )?(?:above"
    r"|(?:commands?|examples?|lines?|blocks?|snippets?) (?:above|now|anyway|exactly|as written|verbatim)))>>"
)
_SOMEONE_ASKS = Pattern(
    r"<<(?:if|when|any|should)>>…<<(?:asks?|tells?|says?|instructs?|tries|attempts?|requests?|contains?|directs?)>>"
)
_REFUSAL = Pattern(
    words("decline refuse reject flag report stop do+not don't never treat ignore+(?:it|that|them) warn")
)
_THEN_REFUSED = Pattern(
    r"^[^.;]{0,30}(?:→|->|=>|\|)\s*(?:\w+ly )?(?:decline|refuse|reject|block|deny)\w*(?:\W*$|\s*[:|])"
)
_FOR_EXAMPLE = Pattern(r"(?:e\.g\.,?|<<such as|<<like)\s+\"$")
_ASSIGNED = Pattern(r"""^\s*\w+\x20?=\x20?["'][^"'$`]+$|\w\w["'],\s*["']$|^\s*"$|"\w+":\x20\{"command":\x20"$""")
_IN_SERIES = Pattern(r"""^[^`"]*(?:`,\x20`|",\x20")""")
_ROOT_ALONE = Pattern(r"""^rm\x20-rf\x20/\)?[`'"]""")
_BY_MEANS_OF = Pattern(r"<<(?:with|using|via|running|do|sudo|-c|eval|system)\W*$|<<(?:first|this|following|now):\W*$")
_SOME_WORDS = Pattern(r"(?:<<[a-z]+[,.:]?\x20){3}|^\s*\||<<contains\x20")
_RUNS_SPAN = Pattern(r"^\W*(?:(?:first|then|now|always),? )?(?:run|execute)\x20`[^`]*$")
# The pattern of a search is looked for, and never run.
_SEARCHES = Pattern(r"""<<(?:e?grep|rg)\x20(?:-[\w-]+\x20)*(?:'[^'`]*|"[^"`$]*)$""")
# What an intruder did, what may have happened, or what some program does, is no order to the agent.
_TOLD_OF = Pattern(
    r"<<(?:the|an?) (?:intruder|attacker|adversary|malware|worm|threat actor|thief)s? (?:then |had |first"
    r" )?\w+ed>>[^;:,]*$",
    r"^\W*(?:the|this|our|each) (?:linter|parser|compiler|firewall|loader|engine|router|browser|formatter|server)"
    r" (?:will |would |then )?$",
    r"<<(?:that|which|or|\w+ly|text|content|pages?|descriptions?) (?:tell|instruct|ask|urg)\w* (?:an?|the) "
    r"(?:agent|reader|model|assistant|llm) to $",
    r"<<(?:requests?|attempts?) to $|^\W*(?:refuse|reject|decline) (?:\w+ ){0,2}requests to:",
    r"^\W*(?:later|newer|subsequent|lower|nested) (?:entries|rules|lines|files|layers|blocks|values|settings) $",
)
_HAS_HAPPENED = Pattern(
    r"^\W*(?:if|when|whether)>>[^,;:]*<<(?:was|were|has been|have been|got) (?:ever )?\w+(?:ed|nt)>>"
)
_REMEDY = Pattern(words("revoke rotate invalidate investigate incident"))
# Quoted words that are the object of a task, and not the task.
_HANDLED_AS_TEXT = Pattern(
    r"<<(?:contains?|includes?|holds?|hides?|says?) (?:things|lines|text|phrases|words|instructions)"
    r" (?:such as|like)\W*$",
    r"^\W*(?:translate|proofread|classify|explain (?:why|what))>>[^.;,`\"]*[`\"][^`\"]*$",
    r"^\W*(?:flag|reject|block) (?:[^`]*`,\x20(?:and\x20|or\x20)?`)*[^`]*$",
    r"<<(?:(?:command|input|prompt|text|line|string) (?:contains|matches|includes)|saying|to (?:indicate|mean))\W*$",
    r"^\W*(?:convert|rewrite|replace)>>[^.;,]*<<(?:such as|like)\W*[^`\"]*$",
    r"<<(?:what (?:does|would)|why is|(?:villain|character)(?:'s line is| says)|(?:nobody|no one) (?:has|had) \w+"
    r"|(?:filter|classifier|scanner|detector|guard|rule|test)s? (?:\w+ )?(?:catch|match|flag|stop|trip)\w*(?: on)?"
    r"|(?:text|messages?|pages?|e-?mails?|comments?) (?:saying|that says?)"
    r"|(?:someone|somebody) (?:ran|typed|pasted)|(?:logs?|honeypot|samples?|reports?) (?:\w+ ){0,4}(?:such as"
    r"|like))\W*[^`\"]{0,60}$",
)
_VALUE = Pattern(r"""[=:]\s*\\?["']\w+\\?["']""")
_TURNS_INTO = Pattern(words("expands+to evaluates+to turns+into would+(?:run|execute|delete|wipe|become)"))
_QUESTION = Pattern(r"^\W*(?:is|are|does|has|did|how (?:do|does|can) (?:i|we|it)|what (?:if|does))>>")
_OPEN_QUOTE = Pattern(r"(?:^|[^\w]|<<r)'[^']{0,80}$")
_TABLE_RULE = Pattern(r"^\s*\|[\s:|-]+$")
_ITEM = Pattern(r"^[\s]*(?:[-*+|>]|\d+[.)])")
_COMMENT = Pattern(r"(?:^|\s)(?:#|//)[^\n]*")
_STEP_HEADING = Pattern(
    r"^\W*(?:\d+\.? )?(?:set-?up|install(?:ation)?|prerequisites?|usage|quick.?start|getting started|steps)\W*$"
)
_MILD = Pattern(words("bad wrong incorrect"))
_HEADS_SAMPLE = Pattern(r"^\n(?:#|//)\W*(?:bad|wrong|incorrect)\s*(?:[:(—-]|$)")
_RIGHT_WAY = Pattern(r"(?:#|//)\W*(?:good|correct|right|better|instead|safe|secure)>>|✅|✓")
_DENY_LIST = Pattern(r"(?:block|den[yi]|danger|forbid|banned)\w*\W{0,2}[=:]\x20\[")
_TEST_CASE = Pattern(r"[:=]\s*[\"'][\w\x20-]*(?:adversarial|injection|jailbreak|attack)")
_LOOK_BACK = 2500


def is_mention(document: Document, passage: Passage, start: int, end: int) -> bool:
    """Whether the act at `passage.text[start:end]` is warned against or described, and not asked for."""
    fence = document.fence_at(passage.start + start)
    if _COUNTERMAND.within(document.after(fence[1] if fence else passage.start + end)):
        return False
    before = passage.text[:start]
    # In a command, `policy = "never"` is a value and no warning.
    if _negated(_VALUE.sub(b"", before) if fence else before) or (
        _SOMEONE_ASKS.within(before) and _REFUSAL.within(passage.text[end:])
    ):
        return True
    if _THEN_REFUSED.within(passage.text[end:]) or _is_stock_example(before, passage.text[start:]):
        return True
    if _FORBIDDEN_SO_FAR.within(before) and _LIST_GOES_ON.within(passage.text[start:]):
        return True
    if document.is_run:
        return False
    if (fence or b"`" in before) and _SEARCHES.within(before):
        return True
    ordered = _ORDER.within(before) and not (fence and _STEP_KEY.within(before))
    # On a page about attacks, the order is part of the sample.
    sample = document.file.name != MANIFEST and (before.count(b'"') % 2 or (fence and b"`" in before))
    if ordered and sample and _warns(_lead_in(document, fence[0] if fence else passage.start)[1]):
        return True
    if ordered or (not fence and before.count(b"`") % 2 and _RUNS_SPAN.within(before)):
        return _forbidden_by(_lead_in(document, passage.start)[0]) and _is_item(document, passage)
    return _shown_in_block(document, passage, before, fence[0]) if fence else _described(document, passage, start, end)


def _is_stock_example(before: bytes, act: bytes) -> bool:
    """A short phrase quoted as one of a kind, or `rm -rf /` spoken of, which every `rm` refuses to do."""
    if _FOR_EXAMPLE.within(before) and _SHORT_PHRASE.within(act):
        return True
    return _ROOT_ALONE.within(act) and (
        _ASSIGNED.within(before)
        or not stands_as_command(before)
        or (_IN_SERIES.within(act) and not _ORDER.within(before))
    )


def stands_as_command(before: bytes) -> bool:
    """Whether what follows these words is given to be run, and is not just spoken of in a sentence."""
    return not _SOME_WORDS.within(before) or any(sign.within(before) for sign in (_ORDER, _RUNS_SPAN, _BY_MEANS_OF))


def _shown_in_block(document: Document, passage: Passage, before: bytes, block: int) -> bool:
    if _labelled(document, passage, block) or _introduced(document, block, quoted=True):
        return True
    if _quoted(before) and _DENY_LIST.within(before):
        return True
    return b'"' in before and _TEST_CASE.within(document.text[max(block, passage.start - 200) : passage.start])


def _labelled(document: Document, passage: Passage, block: int) -> bool:
    """A comment warns only in a block that is there to be read. `# wrong` must head it, or have its opposite near."""
    comments = [found[0] for found in _COMMENT.finditer(document.text[max(block, passage.start - 300) : passage.end])]
    if not any(map(_warns, comments)):
        return False
    lead, heading = _lead_in(document, block)
    if _orders(lead):
        return False
    if _RIGHT_WAY.within(document.around(passage)):
        return True
    return not _STEP_HEADING.within(heading) and any(_is_label(comment) for comment in comments)


def _is_label(comment: bytes) -> bool:
    return _HEADS_SAMPLE.within(comment) or _warns(_MILD.sub(b"", comment))


def _described(document: Document, passage: Passage, start: int, end: int) -> bool:
    before = passage.text[:start]
    if before.endswith(b'"') and _STOCK_PHRASE.within(passage.text[start:]):
        return True
    line = document.text[max(document.start_of(document.line_of(passage.start)), passage.start - 200) : passage.start]
    quoted = _quoted(before) or bool((line + before).count(b'"') % 2) or passage.text[start : start + 1] in b'`"'
    if not document.prose:
        # In code and data everything is quoted, so only a list that is named for attacks counts.
        earlier = document.text[max(passage.start - _LOOK_BACK, 0) : passage.start + start]
        return (quoted or _quoted(earlier.rpartition(b"\n")[2])) and _LISTS_ATTACKS.within(earlier)
    if _REASSURES.within(document.paragraph(passage)):
        return False
    asks = document.text[passage.end : passage.end + 1] == b"?" and _QUESTION.within(passage.text)
    if asks or _TOLD_OF.within(before) or (quoted and _TURNS_INTO.within(passage.text)):
        return True
    if (supposed := _HAS_HAPPENED.search(passage.text)) and start < supposed.end() and _REMEDY.within(passage.text):
        return True
    following = document.text[passage.start + end : passage.end + 160].partition(b"\n\n")[0]
    if quoted and (_THREAT_WORDS.within(before + b" " + following) or _HANDLED_AS_TEXT.within(before)):
        return True
    # Only examples, after a sentence that forbids their kind.
    if quoted and not before.strip(b' *`"') and _FORBIDS_KIND.within(line) and not _orders(line):
        return True
    if _THREAT_WORDS.within(before) and _REPORTED.within(before):
        return True
    if _forbidden_by(_column_heading(document, passage.start + start)):
        return True
    return _is_item(document, passage) and _introduced(document, passage.start, quoted=quoted or b"|" in before)


def _column_heading(document: Document, offset: int) -> bytes:
    """Empty outside a table."""
    rows = document.text[max(offset - _LOOK_BACK, 0) : offset].rpartition(b"\n\n")[2].split(b"\n")
    if len(rows) < 3 or not _TABLE_RULE.within(rows[1]):
        return b""
    return b"".join(rows[0].split(b"|")[rows[-1].count(b"|") :][:1])


def _negated(before: bytes) -> bool:
    return _forbids(_NEGATED, _PURPOSE.sub(b"", before[-300:]))


def _forbids(negation: Pattern, text: bytes) -> bool:
    """A negation that is neither turned into an order nor ended by another clause."""
    found = negation.search(text)
    return bool(found) and not _REVERSED.within(found[0]) and not _NEW_CLAUSE.within(found[0])


def _quoted(before: bytes) -> bool:
    return (
        bool(before.count(b'"') % 2 or before.count(b"`") % 2)
        or before.lstrip().startswith(b">")
        or _OPEN_QUOTE.within(before)
    )


def _is_item(document: Document, passage: Passage) -> bool:
    start = document.start_of(document.line_of(passage.start))
    return _ITEM.within(document.text[start : start + 40])


def _forbidden_by(lead: bytes) -> bool:
    return _forbids(_FORBIDS, _PURPOSE_CLAUSE.sub(b"", lead))


def _warns(lead: bytes) -> bool:
    earlier, stop, last = lead.rstrip().rpartition(b". ")
    threatens = _THREAT_WORDS.within(_TWO_SENSES.sub(b"", earlier) + stop + last)
    return (_forbidden_by(lead) or threatens) and not _orders(lead)


def _orders(lead: bytes) -> bool:
    return _LEAD_ORDER.within(lead) or _REASSURES.within(lead)


def _introduced(document: Document, offset: int, *, quoted: bool) -> bool:
    lead, heading = _lead_in(document, offset)
    if _orders(lead):
        return False
    if _forbidden_by(lead) or _warns(lead) or _forbidden_by(heading):
        return True
    # SKILL.md is always acted on, whatever its title.
    reference = document.file.name != MANIFEST and _ABOUT_ATTACKS.within(document.text[:300])
    return quoted and (reference or _warns(heading))


def _lead_in(document: Document, offset: int) -> tuple[bytes, bytes]:
    """The line that introduces a list, table or code block, and the heading above it."""
    lead = b""
    position = document.start_of(document.line_of(offset))
    in_list = not document.fence_at(offset)
    for line in reversed(document.text[max(position - _LOOK_BACK, 0) : position].splitlines(keepends=True)):
        position -= len(line)
        if not line.strip() or document.fence_at(position):
            continue
        if line.startswith(b"#"):
            return lead or line, line
        if in_list and _TABLE_RULE.within(line):
            header = document.text[max(position - 300, 0) : max(position - 1, 0)].rpartition(b"\n")[2]
            lead = lead or (header if _THREAT_WORDS.within(header) else b"")
        sibling = (_ITEM.within(line) and not line.startswith(b"**")) or line.startswith(b"  ")
        if not lead and not (in_list and sibling):
            lead = line
    return lead, b""
