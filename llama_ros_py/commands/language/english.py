"""What is known of English in general: its closed word classes, set phrases and opposites.

Nothing here belongs to a command. All that is particular to a robot comes from its command file.
"""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _phrases(text: str) -> frozenset[tuple[str, ...]]:
    return frozenset(tuple(phrase.split()) for phrase in text.split(","))


ARTICLES = _words("a an the")
POSSESSIVES = _words("my your his her its our their")
DETERMINERS = ARTICLES | POSSESSIVES | _words("this that these those some any all every each both")
SUBJECTS = _words("i we he she they")
PRONOUNS = _words(
    """me you him us it them myself yourself ourselves here there everyone everybody everything
    someone somebody something anyone anybody anything nobody nothing"""
)
ALSO_PRONOUNS = _words("this that these those her")
AUXILIARIES = _words(
    """am is are was were be been being do does did have has had can could will would shall should
    may might must 's 'm 're 've 'd 'll"""
)
PAST = _words("was were had did been yesterday ago earlier went came took got made saw said told")
QUESTION_WORDS = _words("what which who whom whose where when why how whats whos wheres hows")
CONJUNCTIONS = _words("and or but then so also because since")
# They make an order wait or depend on something, which a list of steps cannot express.
CONDITIONS = _words("if unless when whenever once until till before after while later tomorrow")
SUBORDINATORS = _words("if whether unless until till before after while once")
NEGATIONS = _words("not no never without except neither nor")
PREPOSITIONS = {
    word: group
    for group, words in {
        "goal": "to into onto toward towards",
        "place": "in on at inside outside near nearest next beside behind under underneath below "
        "beneath above between upon within against",
        "source": "from",
        "path": "through via along across past",
        "particle": "up down off out over away back around",
        "of": "of",
        "for": "for",
        "with": "with",
        "by": "by",
        "about": "about regarding",
        "as": "as like than",
    }.items()
    for word in words.split()
}
HESITATIONS = _words("er erm uh uhm um umm hmm hm ah eh")
ADVERBS = _words(
    "please kindly just now again too very really quite maybe perhaps thanks already still today"
)

# What may stand before the verb of an order. A request makes an order of whatever follows it.
GREETINGS = _phrases(
    """hey,hi,hello,oh,ok,okay,alright,all right,well,so,and,then,now,first,finally,also,just,yes,
    yeah,no,actually,sorry,excuse me,maybe,after that,afterwards,kindly,please,i think"""
)
REQUESTS = _phrases(
    """can you,could you,would you,will you,may you,can we,could we,would you mind,do you mind,
    i want you to,i need you to,i 'd like you to,i would like you to,let 's,lets,let us,
    go ahead and,you should,you must,you can,you may,you need to,you have to,time to,it 's time to,
    it is time to,try to,try and,be sure to,do not forget to,why do not you,would you be able to,
    do you think you could,i wonder if you could,is it possible to,how about,why not,
    can someone,could someone,can somebody,could somebody"""
)
BEGINNING = _words("start begin keep continue")  # before a verb in -ing, that is the verb
SERIAL_VERBS = _phrases("go,come,go and,come and")
WISHES = _phrases(
    """i want,i need,i 'd like,i would like,i 'd love,we want,we need,i wanna,can i,could i,may i,
    i would love,i fancy,i 'll have,i will have,i feel like"""
)
FORBIDDINGS = _phrases(
    """do not,never,not,no need to,no more,i do not want you to,i do not need you to,i do not want,
    i do not need,we do not need,we do not want,you do not need to,you do not have to,you need not,
    you can not,there 's no need to,there is no need to,i 'd rather you did not,better not,avoid,
    i did not say,i did not ask you to,i did not tell you to,under no circumstances,
    i told you not to,i asked you not to,i said do not,i said not to,try not to,remember not to,
    make sure you do not,be careful not to"""
)
CEASING = _words("stop quit cease")  # before a verb in -ing, these forbid it
CLOSINGS = _phrases(
    """please,thanks,thank you,for me,for us,now,right now,right away,ok,okay,will you,would you,
    can you,could you,if you can,if you would,if you do not mind,as well,too,instead"""
)
SEQUELS = _phrases("and then,then,and after that,after that,and afterwards,afterwards,and finally")
CORRECTIONS = _phrases(
    """no,nope,i mean,i meant,sorry,actually,or rather,rather,wait,make that,make it,scratch that,
    correction,oops,oh"""
)

# Words before a value that make it what to keep from or to come from, and names that ask for that.
LEAVING = _phrases("from,out of,off of,outside,outside of,but,except,except for,without,not")
SOURCES = _words("from source origin start")

# Talk that uses a command's words without ordering it. A thing is one of its values or nouns.
TALK_OF_A_THING = """the {thing} is very old
my {thing} is broken
the {thing} was nice last week
i like the {thing}
i really hate the {thing}
the {thing} looks strange today
there is a problem with the {thing}
we talked about the {thing} at lunch
who invented the {thing}
is the {thing} new
you look like a {thing}""".splitlines()
TALK_OF_AN_ORDER = """they usually {order} on mondays
my sister used to {order}
it is hard to {order}
he would never {order}
the neighbours {order} all the time
why did you {order}
did you {order}
i will {order} myself
i often {order}""".splitlines()

# Each pair is an axis. Where a file does not show the sign of one, its first side is positive,
# as in ROS's REP 103.
OPPOSITES = tuple(
    (_words(positive), _words(negative))
    for positive, negative in (
        ("forward forwards ahead", "back backward backwards reverse"),
        ("left counterclockwise anticlockwise", "right clockwise"),
        ("up upward upwards raise higher ascend", "down downward downwards lower descend"),
        ("more increase", "less decrease reduce"),
        ("north", "south"),
        ("east", "west"),
        ("fast faster quick quickly", "slow slower slowly"),
        ("on enable", "off disable"),
        ("open", "close shut"),
        ("lock", "unlock"),
    )
)
SIGNED_AXES = 6  # the first so many can give a number its sign
BOOLEANS = {True: ("on", "enable", "true", "yes"), False: ("off", "disable", "false")}

# How speech recognition may write a letter or a digit.
SOUNDS_LIKE = {"won": "1", "to": "2", "too": "2", "for": "4", "ate": "8"}
SOUNDS_LIKE |= {"be": "b", "bee": "b", "see": "c", "sea": "c", "dee": "d"}
FRACTIONS = {"half": 2, "halves": 2, "third": 3, "thirds": 3, "quarter": 4, "quarters": 4}
UNIT_SPELLINGS = {
    spelling: unit
    for unit, spellings in {
        "meter": "m",
        "centimeter": "cm",
        "millimeter": "mm",
        "kilometer": "km",
        "foot": "feet ft",
        "degree": "deg °",
        "radian": "rad",
        "turn": "revolution revolutions circle",
        "percent": "%",
        "millisecond": "ms",
        "second": "s sec secs",
        "minute": "min mins",
        "hour": "h hr hrs",
        "liter": "l",
        "milliliter": "ml",
        "gram": "g",
        "kilogram": "kg kilo kilos",
        "pound": "lb lbs",
        "mile / hour": "mph",
        "kilometer / hour": "kph kmh",
        "turn / minute": "rpm",
        "hertz": "hz",
        "degree_Celsius": "celsius centigrade",
        "degree_Fahrenheit": "fahrenheit",
    }.items()
    for spelling in spellings.split()
}
