from rackside.base.plain.i18n import Phrase, phrase


def test_a_phrase_is_filled_in_when_it_is_shown():
    assert (
        str(phrase("%(name)s has %(count)d", name="100%(count)d", count=3)) == "100%(count)d has 3"
    )


def test_a_phrase_from_a_file_cannot_fail_or_swell():
    assert str(Phrase("%(x)999999999d %(y)s 5%", {"x": 1})) == "%(x)999999999d %(y)s 5%"
