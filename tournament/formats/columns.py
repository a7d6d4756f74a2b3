"""What a column of a sheet can be taken for."""

from enum import StrEnum

from rackside.base.plain.i18n import Phrase, phrase


class Column(StrEnum):
    """The values are stored, and are typed after `--column`."""

    IGNORE = "ignore"
    NOTE = "note"
    NAME = "name"
    GIVEN = "given-name"
    FAMILY = "surname"
    RATING = "rating"
    DIVISION = "division"
    CLASS = "class"
    TEAM = "team"
    SCHOOL = "school"
    AGE = "age"
    GRADE = "grade"
    DEVIATION = "deviation"
    CAREER_GAMES = "career-games"
    LAST_PLAYED = "last-played"
    MEMBER = "member"
    CONTACT = "contact"
    ROUND = "round"
    TABLE = "table"
    STARTED = "started"
    KIND = "kind"

    @property
    def label(self) -> Phrase:
        return _LABELS[self]


_LABELS = {
    Column.IGNORE: phrase("Not used"),
    Column.NOTE: phrase("Note"),
    Column.NAME: phrase("Name"),
    Column.GIVEN: phrase("Given name"),
    Column.FAMILY: phrase("Surname"),
    Column.RATING: phrase("Rating"),
    Column.DIVISION: phrase("Division"),
    Column.CLASS: phrase("Class"),
    Column.TEAM: phrase("Team"),
    Column.SCHOOL: phrase("School"),
    Column.AGE: phrase("Age"),
    Column.GRADE: phrase("Grade"),
    Column.DEVIATION: phrase("Deviation"),
    Column.CAREER_GAMES: phrase("Career games"),
    Column.LAST_PLAYED: phrase("Last played"),
    Column.MEMBER: phrase("Member number"),
    Column.CONTACT: phrase("Contact"),
    Column.ROUND: phrase("Round"),
    Column.TABLE: phrase("Table"),
    Column.STARTED: phrase("Who started"),
    Column.KIND: phrase("Bye or forfeit"),
}
