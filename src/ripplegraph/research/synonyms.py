"""What people call the relations that Wikidata names in its own way."""

from collections.abc import Iterator

# Without a leading "has", "is" or "was". "<" marks one that is said of the other end.
_SYNONYMS = {
    "award_received": "won won_prize award awarded received",
    "educated_at": "studied_at graduated_from alumni_of alma_mater attended",
    "employer": "works_at worked_at works_for worked_for employed_by <employs <employed",
    "place_of_birth": "born_in birth_place birthplace",
    "place_of_death": "died_in death_place",
    "residence": "lives_in lived_in",
    "country_of_citizenship": "citizen_of citizenship nationality",
    "sex_or_gender": "gender",
    "spouse": "married_to <married_to",
    "doctoral_advisor": "advisor academic_advisor supervised_by <supervised <advised",
    "doctoral_student": "supervised advised <advisor <academic_advisor <supervised_by",
    "influenced_by": "<influenced <influences",
    "notable_work": "known_for wrote authored created designed invented",
    "author": "written_by <wrote <authored",
    "developer": "developed_by <developed <develops",
    "designed_by": "designer <designed",
    "discoverer_or_inventor": "invented_by discovered_by <invented <discovered",
    "founded_by": "founder <founded",
    "director": "directed_by <directed",
    "cast_member": "starring <acted_in <starred_in",
    "member_of_sports_team": "plays_for played_for",
    "headquarters_location": "headquartered_in based_in",
    "located_in_the_administrative_territorial_entity": "located_in",
    "country": "located_in",
    "programmed_in": "written_in implemented_in programming_language",
    "depends_on_software": "depends_on requires",
    "instance_of": "type a an",
}


def synonyms_of(relation: str) -> Iterator[tuple[str, bool]]:
    """Each with whether it points the same way."""
    for each in _SYNONYMS.get(relation, "").split():
        yield each.removeprefix("<"), not each.startswith("<")
