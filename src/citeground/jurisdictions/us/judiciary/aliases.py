"""What a text may call its own forum, besides "this Court"."""

from citeground.jurisdictions.us.judiciary.federal_courts import circuit_over, is_federal
from citeground.jurisdictions.us.judiciary.places import in_prose
from citeground.jurisdictions.us.tables import own_table
from citeground.model.forum import Forum


def aliases(forum: Forum) -> dict[str, str]:
    found = {}
    if is_federal(forum) and (circuit := circuit_over(forum)):
        found[rf"(?:the )?(?:{own_table('hierarchy')['circuit_names'][circuit]}) Circuit"] = "this circuit"
    if forum.region:
        state = in_prose(forum.region)
        if is_federal(forum):
            found[rf"the (?:\w+ )?District of {state.removeprefix('District of ')}"] = "this district"
        else:
            found[rf"(?:all |the |an? )?{state} (?:state |trial )?courts?"] = "this court"
        found[rf"(?<=in ){state}"] = "this state"
    return found
