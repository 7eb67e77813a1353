"""The classes of English words that stand in for a part-of-speech tagger."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = _words("a an the")
DETERMINERS = ARTICLES | _words("its our their my his her your both")
BE = _words("is are was were been being be")
AUXILIARIES = BE | _words("has have had does do did")
MODALS = _words("can could may might must shall should will would cannot ought")
NEGATIONS = _words("not never no neither nor none nothing nobody hardly rarely seldom")
ADVERBS = _words(
    """also still now currently already only just mainly mostly primarily heavily directly
    internally actually always really fully partly partially largely entirely originally itself
    indirectly extensively widely successfully finally recently explicitly additionally then
    all both each too often natively exclusively completely strongly loosely today again
    further therefore thus simply automatically thoroughly transitively officially since"""
)
PREPOSITIONS = _words(
    """about above across after against along alongside among around as at before behind below
    beneath between beyond by despite during except for from in inside instead into like near of
    off on onto out outside over per rather than through throughout to toward towards under
    underneath until up upon versus via vs with within without including using plus down"""
)
CLAUSE_OPENERS = _words("because but while whereas although though so since however yet")
COUNTS = _words("two three four five six seven eight nine ten several")
RELATIVES = _words("which that who")
FUNCTION_WORDS = (
    DETERMINERS
    | AUXILIARIES
    | MODALS
    | NEGATIONS
    | ADVERBS
    | PREPOSITIONS
    | CLAUSE_OPENERS
    | RELATIVES
    | COUNTS
    | _words(
        """and or i we you he she it they me him them this these those there here what where
        when why how whom whose if unless whether some any every many much more most few less
        several other others another such either one ones everything something anything
        everyone someone anyone everybody somebody anybody anymore everywhere anywhere
        elsewhere somewhere yesterday tomorrow tonight daily once twice well very etc please
        previously formerly sometimes later soon earlier last together us ours theirs mine
        themselves whatever whichever whenever wherever even ever first e.g i.e away
        various multiple"""
    )
)

# One of these anywhere in a statement means that it asserts nothing.
HEDGES = _words(
    """if unless whether suppose supposing assuming assume imagine maybe perhaps possibly probably
    hopefully ideally allegedly supposedly reportedly hypothetically presumably wish hope doubt
    wonder wondering unclear unsure untrue todo ? rumor rumour when whenever"""
)
# One of these puts the rest of its statement in doubt.
DOUBTS = _words(
    """think thinks thought believe believes believed guess suspect suspects claim claims claimed
    ensure sure propose proposed proposal idea goal planned suggestion recommendation someday
    previously formerly eventually tomorrow myth false wrong theory let pretend said says
    plan plans want wants expect expects deny denies denied evidence"""
)
CONDITIONS = _words("once until should had were provided given")
REPORTS = _words("note noted confirmed found learned learnt discovered shows showed remember means")

# "the Flask framework" is Flask.
CLASSIFIERS = _words(
    """library framework package module class interface protocol database crate gem
    toolkit language runtime project standard specification spec trait algorithm format plugin
    tool repository repo ticket issue bug codebase middleware component hook function program
    utility platform suite engine broker server cluster instance application app file header
    transport extension base abstract programming web queue cache backend bucket table
    monorepo dataset model theme image distribution kernel compiler daemon family"""
)
# "the billing service" is a thing; "the service" is whatever the text is about.
SELF_NOUNS = _words(
    """service library package module project app application tool system class component program
    server plugin framework platform implementation codebase repo repository crate software
    script backend frontend api utility extension ticket task issue suite product site"""
)
COMPONENTS = (
    SELF_NOUNS
    | CLASSIFIERS
    | _words("gateway pipeline team worker layer release flow cli client parser job migration")
) - _words("bug issue file base abstract programming web")
VAGUE = _words(
    """thing things stuff data information info way ways lot lots kind kinds sort type types number
    variety set range part parts bit piece pieces time times people person user users work
    approach approaches method methods technique techniques feature features functionality code
    file files example examples case cases use uses default defaults support attention care
    effort help improvement improvements change changes problem problems issue issues error
    errors bug bugs detail details result results value values content contents item items
    context situation circumstances weather luck need needs purpose reason reasons idea ideas
    fact facts question questions answer point step steps option options order place end rest
    following above latter former same whole version versions dependency dependencies tools
    libraries packages modules services components functions programs applications systems
    resources space memory money patience practice experience knowledge access permission
    approval review fix fixes day days week weeks month months year years hour hours minutes
    seconds morning life job plan process solution documentation docs test tests section
    principles logic updates setup configuration settings name names size load progress
    latest others mix combination collection series subset list amount input output term word
    developers customers author authors protocols classes
    everybody concepts definitions facilities functionalities success
    trust scratch top mind hand design nature"""
)
DATES = _words(
    """monday tuesday wednesday thursday friday saturday sunday january february march april june
    july august september october november december"""
)
# These say nothing of which thing is meant, and are dropped from the front of a phrase.
FILLERS = _words(
    """new old popular existing current latest standard simple small large big excellent famous
    well-known powerful lightweight legacy own shared main official upstream original classic
    plain pure modern good great open-source built-in underlying entire whole larger usual"""
)
UNSPECIFIC = _words(
    """same similar different certain specific particular proper appropriate correct right wrong
    following next previous little enough careful extra additional further better best common
    necessary real-time long-term short-term third-party up-to-date so-called related special"""
)
# Capitalised only because they open the sentence.
COMMON_OPENERS = _words(
    """unit integration regression smoke load stress building code test security performance
    team teams production staging development deployment search login checkout billing payment
    authentication logging caching monitoring storage frontend backend server client database
    version step phase road city function method system blood cross manual automated
    failing flaky typical future external internal remote local phone video api-level"""
)

_VERB_STEMS = _words(
    """run handle provide store send serve make take give keep get go work pass fail look seem
    offer allow let expose return write read create generate manage support add remove start
    stop own want say show become remain live sit come help enable perform produce emit accept
    deploy ship crash improve reduce save happen exist receive publish define describe explain
    see try need prefer like love hate know mean cover scale validate render convert maintain
    avoid install replace lack aim focus act"""
)
VERBS = (
    frozenset(stem + ("es" if stem.endswith(("s", "sh", "o")) else "s") for stem in _VERB_STEMS)
    | _words(
        """ran went took gave made got came said became broke wrote sent kept began fell grew saw
        passed failed crashed tries provide allow seem become remain exist happen are pass fail"""
    )
) - _words("stores")
PARTICIPLES = _words("written built made known found given taken running available")
BARE_VERBS = _VERB_STEMS | _words("stores logs caches processes reports checks builds restart")
ABBREVIATIONS = _words("e.g i.e vs mr mrs ms dr prof st cf approx fig")
NUMBERED = _words(
    """rfc pep iso ieee adr pr issue ticket bug task phase step chapter section figure table
    appendix milestone sprint release story epic"""
)
LATER = _words("later newer higher above greater")
PRONOUNS = _words("i we you he she it they there nobody nothing everyone someone")
SUBORDINATORS = RELATIVES | _words("because while whereas although though so where whose")
# "a Python library" is not Python.
LANGUAGES = _words(
    """c c++ c# python python3 java javascript typescript perl ruby rust go php haskell ocaml lua r
    fortran kotlin swift scala lisp tcl qt qt5 gtk gtk+"""
)
# Parts of hyphenated words that are ordinary English rather than names.
AFFIXES = _words(
    "non multi self cross high low built well pre in on of to time end ends level line"
)
PAIRS = frozenset((("drag", "drop"), ("copy", "paste"), ("search", "replace"), ("read", "write")))
