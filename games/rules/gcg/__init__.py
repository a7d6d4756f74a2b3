"""GCG, the game record that Quackle, Macondo and Woogles share."""
