"""Estimates of NASPA ratings, and performance ratings."""

from rackside.base.plain.i18n import phrase

RATING_SYSTEMS = {
    "nsa2008": phrase("NASPA, 2008 rules"),
    "naspa2024": phrase("NASPA, 2024 rules"),
    "naspa-csw": phrase("NASPA, Collins"),
    "nsa2008 lct": phrase("NASPA club tournament, 2008 rules"),
    "naspa2024 lct": phrase("NASPA club tournament, 2024 rules"),
    "naspa-csw lct": phrase("NASPA club tournament, Collins"),
    "none": phrase("No estimates"),
}
