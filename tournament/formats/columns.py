"""What a column of a sheet can be taken for."""

from enum import StrEnum

from rackside.base.plain.i18n import Phrase, phrase


class Column(StrEnum):
    """The values are stored, and are typed after `--column`."""

    IGNORE = "ignore"
    NOTE = "note"
    NAME = "name"
    GIVEN = "given-name"
    SECOND_GIVEN = "second-given-name"
    FAMILY = "surname"
    SECOND_FAMILY = "second-surname"
    RATING = "rating"
    DIVISION = "division"
    CLASS = "class"
    TEAM = "team"
    SCHOOL = "school"
    AGE = "age"
    GRADE = "grade"
    GRADE_AND_CLASS = "grade-and-class"
    DEVIATION = "deviation"
    CAREER_GAMES = "career-games"
    LAST_PLAYED = "last-played"
    MEMBER = "member"
    CONTACT = "contact"
    SPELLING = "spelling"
    PARTNER = "partner"
    PARTNER_GIVEN = "partner-given-name"
    PARTNER_FAMILY = "partner-surname"
    PARTNER_AGE = "partner-age"
    PARTNER_GRADE = "partner-grade"
    STARTER = "starter"
    OPPONENT = "opponent"
    WINNER = "winner"
    LOSER = "loser"
    SCORE = "score"
    OPPONENT_SCORE = "opponent-score"
    WINNER_SCORE = "winner-score"
    LOSER_SCORE = "loser-score"
    SCORES = "scores"
    WINNER_SCORES = "scores-winner-first"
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
    Column.SECOND_GIVEN: phrase("Second given name"),
    Column.FAMILY: phrase("Surname"),
    Column.SECOND_FAMILY: phrase("Second surname"),
    Column.RATING: phrase("Rating"),
    Column.DIVISION: phrase("Division"),
    Column.CLASS: phrase("Class"),
    Column.TEAM: phrase("Team"),
    Column.SCHOOL: phrase("School"),
    Column.AGE: phrase("Age"),
    Column.GRADE: phrase("Grade"),
    Column.GRADE_AND_CLASS: phrase("Grade, and class too"),
    Column.DEVIATION: phrase("Deviation"),
    Column.CAREER_GAMES: phrase("Career games"),
    Column.LAST_PLAYED: phrase("Last played"),
    Column.MEMBER: phrase("Member number"),
    Column.CONTACT: phrase("Contact"),
    Column.SPELLING: phrase("Name in rating files"),
    Column.PARTNER: phrase("Partner"),
    Column.PARTNER_GIVEN: phrase("Partner’s given name"),
    Column.PARTNER_FAMILY: phrase("Partner’s surname"),
    Column.PARTNER_AGE: phrase("Partner’s age"),
    Column.PARTNER_GRADE: phrase("Partner’s grade"),
    Column.STARTER: phrase("Player who started"),
    Column.OPPONENT: phrase("Opponent"),
    Column.WINNER: phrase("Winner"),
    Column.LOSER: phrase("Loser"),
    Column.SCORE: phrase("Score"),
    Column.OPPONENT_SCORE: phrase("Opponent score"),
    Column.WINNER_SCORE: phrase("Winner’s score"),
    Column.LOSER_SCORE: phrase("Loser’s score"),
    Column.SCORES: phrase("Both scores"),
    Column.WINNER_SCORES: phrase("Both scores, the winner’s first"),
    Column.ROUND: phrase("Round"),
    Column.TABLE: phrase("Table"),
    Column.STARTED: phrase("Who started"),
    Column.KIND: phrase("Bye or forfeit"),
}
