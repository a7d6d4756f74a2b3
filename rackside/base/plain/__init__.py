"""The part of the base that needs no Django, for the rules, the pairers and the formats."""
