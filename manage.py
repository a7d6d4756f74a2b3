#!/usr/bin/env python3
"""Run a Rackside command. Any Python can read this file, so an old one can say what is wrong."""

import sys

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.stderr.write(
            "Rackside needs Python 3.11 or later, and this is Python "
            + sys.version.split()[0]
            + ". Get a newer one at https://www.python.org/downloads/\n"
        )
        sys.exit(2)

    from rackside.bootstrap import ensure_environment

    ensure_environment(sys.argv)

    from rackside.cli import main

    main()
