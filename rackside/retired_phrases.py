"""Phrases that a release stored and that no code makes. Listing them keeps their translations."""

from rackside.base.plain.i18n import phrase

RETIRED = (
    phrase("Began the record again"),
    phrase("Kept the result that was entered"),
    phrase("has had the fewest byes, and the others pair best this way"),
    phrase("in the leading group of a prize flight"),
    phrase("near in rating"),
    phrase("near in share of wins"),
    phrase("Round %(round)d: cleared %(a)s against %(b)s"),
    phrase("Round %(round)d: %(a)s %(x)d, %(b)s %(y)d"),
    phrase("Round %(round)d: corrected to %(a)s %(x)d, %(b)s %(y)d"),
    phrase("Round %(round)d: %(a)s started against %(b)s"),
    phrase("Round %(round)d: began the record of %(a)s and %(b)s again"),
    phrase("Round %(round)d: recording %(a)s and %(b)s"),
    phrase("Round %(round)d: swapped the seats of %(a)s and %(b)s"),
    phrase("Round %(round)d: took the record of %(a)s and %(b)s off their pairing"),
    phrase("Round %(round)d: the record of %(a)s and %(b)s took the event’s rules"),
    phrase("Round %(round)d: %(a)s and %(b)s started as recorded"),
    phrase("Round %(round)d: took the result of %(a)s and %(b)s from their record"),
    phrase("Round %(round)d: kept the result of %(a)s and %(b)s, not their record’s"),
    phrase("Round %(round)d: corrected the score of %(name)s"),
    phrase("Round %(round)d: swapped the scores in the game of %(name)s"),
    phrase("Round %(round)d: %(name)s started"),
    phrase("Round %(round)d: %(name)s did not turn up"),
    phrase("Round %(round)d: %(name)s forfeited"),
)
