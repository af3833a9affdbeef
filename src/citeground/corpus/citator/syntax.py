"""The phrases that can stand around a cue, in a sentence's outline."""

from citeground.corpus.citator.words import CASE, listed, pattern

_ADVERB = listed("adverbs")
_ADVERBS = rf"(?>(?: ,? \s {_ADVERB} )*) ,? \s"
_NOUN = f"(?: {listed('precedent')} | {listed('portion')} | <q> )"
_SO_FAR = r"(?: to \s the | in \s? so | so \s far )"

# the <0> case    <0>'s holding
_ITEM = rf"{CASE} (?>(?: (?: 's? )? \s {_NOUN} )?) (?! ' )"
# In "<0>, overruling <1>, and <2>, overruling <3>", the third starts a new clause.
_NEXT_ITEM = rf"""(?: (?: the | our ) \s (?: \w+ \s )?? (?: {_NOUN} \s in \s )? | in \s )? {_ITEM}
                  (?! ,? \s \(? (?: {_ADVERB} \s )* (?: overrul | revers | vacat | disapprov ) ing )"""
# <0>, <1>, and our decision in <2>. A semicolon with no "and" to follow starts the next citation of a string.
_LIST = rf"""{_ITEM} (?: (?: ; \s? {_NEXT_ITEM} )* ; \s and \s {_NEXT_ITEM}
                       | (?: (?: ,? \s (?: and | as \s well \s as ) | , ) \s {_NEXT_ITEM} )* )"""
_MODIFIER = r"(?! (?: and | or | because | for | as | by | with | when ) \b ) [\w']+ \s"
# "our prior holding in ", "that portion of the opinion in ", "the rule announced in "
_WRAPPER = rf"""(?: (?: {_MODIFIER} ){{0,4}}? {_NOUN} \s
                    (?: (?! and \b | as \b ) [\w']+ \s ){{0,3}}? (?: in | of | from ) \s ){{0,2}}
                (?: the \s | both \s )?"""
_POINTER = rf"""(?P<pointer> it | they | them | both | the \s latter (?: \s {_NOUN} )?
                  | (?: that | this | those | these | such | its | their ) \s (?: \w+ \s )?? {_NOUN} )"""
# ", in part, on other grounds"    " and remanded sub nom."    " two years later"
_MANNER = rf"""(?>(?: ,? \s (?: {_ADVERB} | {listed("in_part")} | on \s (?: an )? other \s grounds? | as \s moot
                              | per \s curiam | en \s banc | mem\. | and \s remanded | sub \s nom\.?
                              | (?: \w+ \s ){{1,3}} later ) )*)"""
_LAW = r"(?: an? \s | the \s )? (?: \w+ \s )? (?: statute | rule | regulation | amendment | congress | <law> )"

LISTS = pattern(_LIST)
PORTION = pattern(listed("portion"))
EMPHATIC = pattern(listed("emphatic"))
IN_PARENTHESES = pattern(r"\( [^()]* \Z")
LONGEST_WRAPPER = 120

# After the cue

OBJECT = pattern(
    rf"""{_ADVERBS} (?: (?P<wrapper> {_WRAPPER} ) (?P<list> {_LIST} )
                      | {_POINTER} \b (?! \s (?: in | of ) \s (?! part ) ) )"""
)
# In "we overrule <0>, and <1> controls", the list ends too late.
OWN_VERB = pattern(r",? \s (?: is | are | was | were | has | controls | governs | held | remains | applies ) \b")
ADJECTIVE = pattern(rf"(?<= > ) \s (?! {listed('after_a_name')} ) [a-z]")
CLAUSE_END = pattern(r" , \s (?: and | but ) \s (?! < ) | ; | \Z")
# " by statute"    " by this Court in <1>"    ", <1>"
AGENT = pattern(
    rf"""{_MANNER} (?: ,? \s by \s (?P<statute> {_LAW} )
                     | ,? \s (?: by | in ) ,? \s (?: (?: this | the ) \s (?: supreme \s )? court \s in \s )?
                       {_WRAPPER} (?P<case> {CASE} )
                     | (?: , \s | \s (?<! ed \s ) | (?<= grounds ) \s | (?<= nom\. ) \s ) (?P<next> {CASE} ) )"""
)
BY_ANOTHER = pattern(
    rf"""{_MANNER} \s by \s
         (?! (?: this | our | the | today's ) \s (?: decision | opinion | holding | court ) (?! \s in \s < ) )
       | {_MANNER} \s in \s (?: <\?> | the \s \S+ \s case )"""
)

# Before the cue

# "is hereby ", "must be regarded as ", "has since been ", "should be, and now are, ", "are disapproved and "
PASSIVE = pattern(
    rf"""\b (?: (?P<modal> must | should | will | shall ) {_ADVERBS} be
                (?P<done> ,? \s and \s (?: \w+ \s ){{0,2}} (?: is | are ) )?
              | (?P<present> is | are | stands? ) | was | were | ha(?: s | ve | d ) {_ADVERBS} been )
         (?: \s (?: regarded | considered | deemed | treated | taken ) (?: \s as | \s to \s be )? )?
         {_ADVERBS} (?: \w+ed \s and {_ADVERBS} )? \Z"""
)
# "we now ", "we reverse the judgment and ", "the Court later "
THE_COURT = pattern(
    rf"""\b (?: we | us | (?: this | today's | our ) \s (?: court | opinion | decision | holding )
              | (?P<they> the \s (?: supreme \s )? court ) )
         (?: \s [^;]*? \b (?: and | to ) )?? (?: {_ADVERBS} (?: must | do | have | has | should | will ) )?
         {_ADVERBS} \Z"""
)
# "<1>, which had "
A_CASE = pattern(
    rf"(?P<case> {CASE} ) (?: \s (?: case | decision | court ) )? ,? (?: \s which )? (?: \s ha[sd] )? {_ADVERBS} \Z"
)
# "In <1>, we"    "<1>, where we"
IN_A_CASE = pattern(
    rf"""(?: ^ | \b (?: but | and | then | later | ago ) ,? \s | , \s ) in \s (?: the \s )? (?P<case> {CASE} ) [^<;]* \Z
       | (?P<where> {CASE} ) ,? \s (?: where | in \s which ) \s [^<;]* \Z"""
)
LATER_CASES = pattern(
    rf"""\b (?: later | subsequent | intervening | recent ) \s (?: cases | decisions | case \s law )
         (?: \s ha(?: s | ve ) )? {_ADVERBS} \Z"""
)
# "<0>, aff'd in part, "    "<0>; <1> (both "
CITED = pattern(
    rf"""(?: (?P<other> {CASE} ) (?: [;,] | ,? \s and ) \s )? (?P<case> {CASE} ) (?: , | \s \( ) \s?
         (?: (?: aff'd | affirmed ) \s in \s part ,? \s (?: and \s )? )? (?P<both> both \s )? (?: {_ADVERB} \s )* \Z"""
)
# "<1>, "    "<1> (recognizing "
HOST = pattern(
    rf"""(?P<case> {CASE} ) (?: , \s | \s \( ) (?: {_ADVERB} \s )*
         (?P<reports> (?: recogniz | not ) ing \s (?: the \s )? )? \Z"""
)
POINTS_BACK = pattern(rf"\b {_POINTER} (?: ,? \s {_ADVERB} )* ,? \s \Z")
WE_CONCLUDE = pattern(rf"\b we \b .* {listed('concluding')}")
WE_CONFIRM = pattern(rf"\b we {_ADVERBS} {listed('concluding')} \s that \s [^<;]* \Z")
WHICH = pattern(rf"(?P<case> {CASE} ) ,? \s which \s \Z")
# Only a decision, and no wrapper around it, is reversed: "the conviction in <0> was reversed" is what <0> did.
BARE_CASE = pattern(rf"(?: ^ | , \s | that \s ) {CASE} ,? \s (?: which \s )? \Z")

# Before or after a list of cases

MEASURE = pattern(rf"{listed('measure')} \s (?: what \s (?: was | we ) \s \w+ \s in \s | {_WRAPPER} ) \Z")
REASON = pattern(rf"\b (?: since | because | extent | far \s as ) \s (?: that \s )? {_WRAPPER} \Z")
OPENING = pattern(rf"(?: ^ | [,;:(—] \s? | {listed('openers')} \s ) (?P<wrapper> {_WRAPPER} ) \Z")
# What may lie between a subject and its verb: an aside, or a first verb.
ASIDE = pattern(
    rf"""(?: (?: ,? \s and \s (?: its | their | other | similar | any ) (?: \s \w+ ){{1,4}}? )?
             (?: ,? \s {_ADVERB} )* ,?
           | ,? \s (?: that | which ) \b [^;<]* ,
           | , \s (?: which | being | itself | {_SO_FAR} | decided | upon | on \s which | relied | cited | an? ) \b
             [^;]* ,
           | \s (?: which | that | {_SO_FAR} | suggesting | holding | indicating ) \b [^;,]* ,?
           | ,? \s (?: is | are | was | were | cannot | has | have ) \b [^;<]* \b and (?: \s {_ADVERB} )* ) \s"""
)
# In "After <0>, <1> is no longer good law", the list starts too soon.
AFTER_A_MEASURE = pattern(rf"{CASE} , \s {CASE} (?: \s and \s {CASE} )? \Z")
